package table

import (
	"bytes"
	"strconv"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
	"tableserver/internal/store"
)

// A game is stored as JSON parts under these keys, split so that a move rewrites little.
// Each holds facts as they stand, never commands to run again. docs/storage.md lists them.
const (
	housePart   = "house"
	shoePart    = "shoe"
	roundPart   = "round"
	matchesPart = "matches"
	seatPart    = "seat/"    // and its number
	accountPart = "account/" // and the player's id
	pursePart   = "purse/"   // and the player's id
	chatPart    = "chat/"    // and the line's number modulo chatLinesKept
)

type storedRound struct {
	Number     int                 `json:"number"`
	Phase      engine.Phase        `json:"phase"`
	TurnNumber int                 `json:"turn_number,omitempty"`
	Turn       engine.Turn         `json:"turn,omitzero"`
	Dealer     engine.Cards        `json:"dealer,omitempty"`
	Decisions  []protocol.Decision `json:"decisions,omitempty"`
	Dealt      int                 `json:"dealt,omitempty"`
	Discards   int                 `json:"discards,omitempty"`
	Queue      []string            `json:"queue,omitempty"`
}

type storedSeat struct {
	Player  string            `json:"player"`
	Bet     engine.Chips      `json:"bet,omitempty"`
	Side    engine.SideStakes `json:"side,omitzero"`
	Entropy string            `json:"entropy,omitempty"`
	Leaving bool              `json:"leaving,omitempty"`
	Playing *engine.Seat      `json:"playing,omitempty"`
}

// saved is what the store holds, and what this step has for it so far.
type saved struct {
	house   house
	shoe    *shoe
	round   []byte
	matches []byte
	seats   [protocol.MaxSeats + 1][]byte

	change store.Change
}

// changes gives all that differs from the last call, which the caller must commit or else drop the game.
func (g *game) changes() store.Change {
	s := &g.saved
	if s.house != g.house {
		s.house = g.house
		s.put(housePart, protocol.Encode(&g.house))
	}
	if s.shoe != g.shoe {
		s.shoe = g.shoe
		s.put(shoePart, protocol.Encode(g.shoe))
	}
	if encoded := protocol.Encode(g.storedRound()); !bytes.Equal(encoded, s.round) {
		s.round = encoded
		s.put(roundPart, encoded)
	}
	if g.matches != (matches{}) || s.matches != nil {
		if encoded := protocol.Encode(&g.matches); !bytes.Equal(encoded, s.matches) {
			s.matches = encoded
			s.put(matchesPart, encoded)
		}
	}
	for number, seat := range &g.seats {
		var encoded []byte
		if seat != nil {
			encoded = protocol.Encode(g.storedSeat(seat))
		}
		if !bytes.Equal(encoded, s.seats[number]) {
			s.seats[number] = encoded
			s.put(seatPart+strconv.Itoa(number), encoded)
		}
	}
	for _, p := range g.present {
		if p.savedAccount != p.account {
			p.savedAccount = p.account
			s.put(accountPart+p.id, protocol.Encode(&p.account))
		}
		if p.savedPurse != p.purse {
			p.savedPurse = p.purse
			s.put(pursePart+p.id, protocol.Encode(&p.purse))
		}
	}
	change := s.change
	s.change = store.Change{}
	return change
}

func (g *game) storedRound() *storedRound {
	round := &storedRound{
		Number: g.roundNumber, Phase: g.round.Phase, TurnNumber: g.turnNumber, Turn: g.round.Turn,
		Dealer: g.round.Dealer, Decisions: g.decisions, Queue: g.queue,
	}
	if g.cards != nil {
		round.Dealt, round.Discards = g.cards.Dealt(), g.cards.Discards()
	}
	return round
}

func (g *game) storedSeat(s *seat) *storedSeat {
	return &storedSeat{Player: s.player.id, Bet: s.bet, Side: s.side, Entropy: s.entropy, Leaving: s.leaving, Playing: g.round.Seat(s.number)}
}

func (s *saved) put(key string, value []byte) {
	s.change.Parts = append(s.change.Parts, store.Part{Key: key, Value: value})
}

func (s *saved) log(log store.Log, number int, record any) {
	s.change.Entries = append(s.change.Entries, store.Entry{Log: log, Number: number, Body: protocol.Encode(record)})
}

func (s *saved) keepChat(line chatLine) {
	s.put(chatPart+strconv.Itoa(line.Number%chatLinesKept), protocol.Encode(line))
}

func (s *saved) forget(p *player) {
	s.put(accountPart+p.id, nil)
	s.put(pursePart+p.id, nil)
}
