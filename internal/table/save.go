package table

import (
	"bytes"
	"slices"
	"strconv"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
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

var seatParts = func() (keys [protocol.MaxSeats + 1]string) {
	for number := range keys {
		keys[number] = seatPart + strconv.Itoa(number)
	}
	return keys
}()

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

// keptSeat has the memory for its Playing, from round to round.
type keptSeat struct {
	storedSeat
	playing engine.Seat
}

// saved is what the store holds, and what this step has for it so far.
type saved struct {
	house    house
	shoe     *shoe
	round    []byte
	roundNow storedRound
	matches  []byte
	seats    [protocol.MaxSeats + 1]*keptSeat
	// unsavedSeats are those of seats that the store has yet to get.
	unsavedSeats [protocol.MaxSeats + 1]bool
	thisDraft    *draft
}

func (s *saved) draft() *draft {
	if s.thisDraft == nil {
		s.thisDraft = drafts.Get().(*draft)
	}
	return s.thisDraft
}

// changes gives all that differs from the last call, which the caller must commit or else drop the game.
func (g *game) changes() *draft {
	s := &g.saved
	d := s.draft()
	s.thisDraft = nil
	if s.house != g.house {
		s.house = g.house
		d.put(housePart, protocol.Encode(&g.house))
	}
	if s.shoe != g.shoe {
		s.shoe = g.shoe
		d.put(shoePart, protocol.Encode(g.shoe))
	}
	s.roundNow = g.storedRound()
	if encoded := encode(d, &s.roundNow); !bytes.Equal(encoded, s.round) {
		s.round = append(s.round[:0], encoded...)
		d.put(roundPart, encoded)
	}
	if g.matches != (matches{}) || s.matches != nil {
		if encoded := protocol.Encode(&g.matches); !bytes.Equal(encoded, s.matches) {
			s.matches = encoded
			d.put(matchesPart, encoded)
		}
	}
	g.noteSeats()
	for number, kept := range &s.seats {
		if s.unsavedSeats[number] && kept == nil {
			d.put(seatParts[number], nil)
		} else if s.unsavedSeats[number] {
			d.put(seatParts[number], encode(d, &kept.storedSeat))
		}
	}
	clear(s.unsavedSeats[:])
	for _, p := range g.present {
		if p.savedAccount != p.account {
			p.savedAccount = p.account
			d.put(accountPart+p.id, encode(d, &p.account))
		}
		if p.savedPurse != p.purse {
			p.savedPurse = p.purse
			d.put(pursePart+p.id, encode(d, &p.purse))
		}
	}
	g.present = slices.DeleteFunc(g.present, func(p *player) bool { return !g.isShown(p) })
	return d
}

func (g *game) storedRound() storedRound {
	round := storedRound{
		Number: g.roundNumber, Phase: g.round.Phase, TurnNumber: g.turnNumber, Turn: g.round.Turn,
		Dealer: g.round.Dealer, Decisions: g.decisions, Queue: g.queue,
	}
	if g.cards != nil {
		round.Dealt, round.Discards = g.cards.Dealt(), g.cards.Discards()
	}
	return round
}

func (g *game) storedSeat(s *seat) storedSeat {
	return storedSeat{Player: s.player.id, Bet: s.bet, Side: s.side, Entropy: s.entropy, Leaving: s.leaving, Playing: g.round.Seat(s.number)}
}

// noteSeats finds the seats that have changed, which must be both stored and shown afresh.
func (g *game) noteSeats() {
	s := &g.saved
	for number, seat := range &g.seats {
		if seat == nil && s.seats[number] != nil {
			s.seats[number], s.unsavedSeats[number] = nil, true
		} else if seat != nil && s.keepSeat(number, g.storedSeat(seat)) {
			seat.shown, s.unsavedSeats[number] = nil, true
		}
	}
}

// keepSeat notes a seat as it now is, and reports whether it has changed.
func (s *saved) keepSeat(number int, now storedSeat) bool {
	if s.seats[number] == nil {
		s.seats[number] = new(keptSeat)
	}
	kept, playing := s.seats[number], now.Playing
	if now.Playing = kept.Playing; kept.storedSeat == now && playing.Equal(kept.Playing) {
		return false
	}
	kept.storedSeat = now
	if kept.Playing = nil; playing != nil {
		kept.Playing = &kept.playing
		kept.playing.CopyFrom(playing)
	}
	return true
}

func (s *saved) keepChat(line chatLine) {
	s.draft().put(chatPart+strconv.Itoa(line.Number%chatLinesKept), protocol.Encode(line))
}

func (s *saved) forget(p *player) {
	s.draft().put(accountPart+p.id, nil)
	s.draft().put(pursePart+p.id, nil)
}
