package table

import (
	"iter"
	"slices"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

type seat struct {
	number  int
	player  *player
	bet     engine.Chips
	side    engine.SideStakes
	entropy string
	// leaving is a seat whose hands stand, and which is freed when the table is cleared.
	leaving bool
	// shown is the last view of the seat, which noteSeats drops when the seat has changed.
	shown *protocol.Seat
}

// taken yields the taken seats in order. The loop may free them.
func (g *game) taken() iter.Seq[*seat] {
	return func(yield func(*seat) bool) {
		for _, s := range &g.seats {
			if s != nil && !yield(s) {
				return
			}
		}
	}
}

func (g *game) seatCount(p *player) (count int) {
	for s := range g.taken() {
		if s.player == p {
			count++
		}
	}
	return count
}

func (g *game) firstSeatOf(p *player) *seat {
	for s := range g.taken() {
		if s.player == p {
			return s
		}
	}
	return nil
}

// firstFreeSeat is 0 if there is none.
func (g *game) firstFreeSeat() int {
	return slices.Index(g.seats[1:g.settings().Seats+1], nil) + 1
}

// ownSeat is the seat that a command names, or else the player's only one.
func (g *game) ownSeat(p *player, command *protocol.Command) (*seat, error) {
	if number := command.Seat; number != nil {
		if *number < 1 || *number > protocol.MaxSeats || g.seats[*number] == nil || g.seats[*number].player != p {
			return nil, protocol.Refuse(protocol.NotSeated, "seat %d is not yours", *number)
		}
		return g.seats[*number], nil
	}
	switch g.seatCount(p) {
	case 0:
		return nil, protocol.Refuse(protocol.NotSeated, "you have no seat; sit first")
	case 1:
		return g.firstSeatOf(p), nil
	default:
		return nil, protocol.Refuse(protocol.BadMessage, `you have several seats, so %s needs "seat"`, command.Type)
	}
}

// wantedSeat is the free seat that a command names, or else the first.
func (g *game) wantedSeat(command *protocol.Command) (int, error) {
	switch number := command.Seat; {
	case number == nil && g.firstFreeSeat() == 0:
		return 0, protocol.Refuse(protocol.TableFull, "every seat is taken; queue for the next one")
	case number == nil:
		return g.firstFreeSeat(), nil
	case *number < 1 || *number > g.settings().Seats:
		return 0, protocol.Refuse(protocol.BadMessage, "seat must be from 1 to %d", g.settings().Seats)
	case g.seats[*number] != nil:
		return 0, protocol.Refuse(protocol.SeatTaken, "seat %d is taken", *number)
	default:
		return *number, nil
	}
}

func (g *game) sit(p *player, command *protocol.Command) error {
	own, _ := g.ownSeat(p, command)
	if command.Seat == nil {
		own = g.firstSeatOf(p)
	}
	if own != nil {
		own.leaving = false
	} else if err := g.takeSeat(p, command); err != nil {
		return err
	}
	p.SittingOut, p.missedRounds = false, 0
	return nil
}

func (g *game) takeSeat(p *player, command *protocol.Command) error {
	number, err := g.wantedSeat(command)
	if bot := g.botSeatToGiveUp(); err != nil && command.Seat == nil && bot != nil {
		number, err = bot.number, nil
	}
	if err != nil {
		return err
	}
	if p.entrant != nil && g.seatCount(p) > 0 {
		return g.notDuringMatch("a second seat")
	}
	if most := g.settings().SeatsPerPlayer; g.seatCount(p) >= most {
		return protocol.Refuse(protocol.NotAllowed, "this table allows each player %d of its seats", most)
	}
	g.seatPlayer(p, number)
	return nil
}

// seatPlayer turns out whoever has the seat, who must hold no cards there.
func (g *game) seatPlayer(p *player, number int) {
	if s := g.seats[number]; s != nil {
		g.vacate(s)
	}
	g.seats[number] = &seat{number: number, player: p}
	g.dropFromQueue(p)
}

func (g *game) leave(p *player, command *protocol.Command) error {
	s, err := g.ownSeat(p, command)
	if err == nil {
		g.vacate(s)
	}
	return err
}

func (g *game) vacate(s *seat) {
	if g.round.Seat(s.number) != nil {
		s.leaving = true
		return
	}
	s.returnBet()
	g.seats[s.number] = nil
}

func (g *game) sitOut(p *player, _ *protocol.Command) error {
	if g.seatCount(p) == 0 {
		return protocol.Refuse(protocol.NotSeated, "you have no seat to sit out from")
	}
	for s := range g.taken() {
		if s.player == p && g.round.Phase == engine.Betting {
			s.returnBet()
		}
	}
	p.SittingOut = true
	return nil
}

// freeAbandonedSeats spares a seat with a bet, which plays its round first.
func (g *game) freeAbandonedSeats() {
	for s := range g.taken() {
		if s.bet == 0 && g.isDue(abandonedAt(s.player)) {
			g.vacate(s)
		}
	}
}

// fitSeats brings the seating within new settings, while no bet is down. Someone whose
// seat is gone moves to a free one, or else goes to the front of the queue.
func (g *game) fitSeats() {
	var displaced []string
	for _, s := range slices.Backward(g.seats[:]) {
		if s != nil && (s.number > g.settings().Seats || g.seatCount(s.player) > g.settings().SeatsPerPlayer) {
			g.vacate(s)
			if g.seatCount(s.player) == 0 && !s.player.isBot() {
				displaced = slices.Insert(displaced, 0, s.player.id)
			}
		}
	}
	g.queue = append(displaced, g.queue...)
}
