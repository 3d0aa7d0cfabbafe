package protocol

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"tableserver/internal/engine"
)

// MaxSeats is the most seats that a table can have.
const MaxSeats = 7

const (
	maxBet           = 1_000_000
	maxStartingChips = 1_000_000_000
	maxSeconds       = 3600
)

// Settings is what a host chooses besides the rules. The password is kept apart, as it is never shown.
type Settings struct {
	Name           string       `json:"name"`
	Seats          int          `json:"seats"`
	SeatsPerPlayer int          `json:"seats_per_player"`
	MinBet         engine.Chips `json:"min_bet"`
	MaxBet         engine.Chips `json:"max_bet"`
	StartingChips  engine.Chips `json:"starting_chips"`
	Rebuys         bool         `json:"rebuys"`
	BetSeconds     int          `json:"bet_seconds"`
	TurnSeconds    int          `json:"turn_seconds"`
	PauseSeconds   int          `json:"pause_seconds"`
	Coach          bool         `json:"coach"`
}

// DefaultSettings are those of a table that asks for none.
func DefaultSettings() Settings {
	return Settings{
		Seats: MaxSeats, SeatsPerPlayer: 3,
		MinBet: 5 * engine.Chip, MaxBet: 500 * engine.Chip, StartingChips: 1000 * engine.Chip, Rebuys: true,
		BetSeconds: 15, TurnSeconds: 30, PauseSeconds: 4,
	}
}

func (s *Settings) set(key string, raw json.RawMessage) error {
	switch key {
	case "name":
		return setTableName(&s.Name, raw)
	case "seats":
		return setWhole(&s.Seats, key, raw, 1, MaxSeats, 1)
	case "seats_per_player":
		return setWhole(&s.SeatsPerPlayer, key, raw, 1, MaxSeats, 1)
	case "min_bet":
		return setWhole(&s.MinBet, key, raw, 1, maxBet, engine.Chip)
	case "max_bet":
		return setWhole(&s.MaxBet, key, raw, 1, maxBet, engine.Chip)
	case "starting_chips":
		return setWhole(&s.StartingChips, key, raw, 1, maxStartingChips, engine.Chip)
	case "rebuys":
		return decodeValue(&s.Rebuys, key, raw, "true or false")
	case "bet_seconds":
		return setWhole(&s.BetSeconds, key, raw, 1, maxSeconds, 1)
	case "turn_seconds":
		return setWhole(&s.TurnSeconds, key, raw, 0, maxSeconds, 1)
	case "pause_seconds":
		return setWhole(&s.PauseSeconds, key, raw, 0, maxSeconds, 1)
	case "coach":
		return decodeValue(&s.Coach, key, raw, "true or false")
	}
	return fmt.Errorf("%.40q is not a setting; the settings are name, seats, seats_per_player, min_bet, max_bet, "+
		"starting_chips, rebuys, bet_seconds, turn_seconds, pause_seconds, coach, password", key)
}

func (s *Settings) validate() error {
	if s.MaxBet < s.MinBet {
		return fmt.Errorf("max_bet (%v) must be at least min_bet (%v)", s.MaxBet, s.MinBet)
	}
	if s.StartingChips < s.MinBet {
		return fmt.Errorf("starting_chips (%v) must be at least min_bet (%v)", s.StartingChips, s.MinBet)
	}
	return nil
}

func decodeValue(value any, key string, raw json.RawMessage, accepts string) error {
	if string(raw) == "null" || json.Unmarshal(raw, value) != nil {
		return fmt.Errorf("%s must be %s", key, accepts)
	}
	return nil
}

func setWhole[T int | engine.Chips](value *T, key string, raw json.RawMessage, least, most float64, unit T) error {
	var number float64
	if string(raw) == "null" || json.Unmarshal(raw, &number) != nil ||
		number < least || number > most || number != float64(int(number)) {
		return fmt.Errorf("%s must be a whole number from %.0f to %.0f, not %.40s", key, least, most, raw)
	}
	*value = T(number) * unit
	return nil
}

func setTableName(name *string, raw json.RawMessage) (err error) {
	if err := decodeValue(name, "name", raw, "text"); err != nil {
		return err
	}
	if *name = CleanText(*name); *name != "" {
		*name, err = cleanLine("name", *name, maxTableNameLength)
	}
	return err
}

// CleanPassword evens out what keyboards do to the same password: spaces around it, and how accents are encoded.
func CleanPassword(password string) string { return norm.NFC.String(strings.TrimSpace(password)) }

func parsePassword(raw json.RawMessage) (*string, error) {
	var typed string
	if err := decodeValue(&typed, "password", raw, "text"); err != nil {
		return nil, err
	}
	password := CleanPassword(typed)
	if (password == "" && typed != "") || uniseg.GraphemeClusterCount(password) > maxPasswordLength {
		return nil, fmt.Errorf(`password must be 1 to %d characters besides spaces, or "" for none`, maxPasswordLength)
	}
	return &password, nil
}
