package table

import (
	"errors"
	"time"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

// mostBought keeps every total far inside the range in which JSON numbers are exact.
const mostBought = 1_000_000_000_000 * engine.Chip

func (s *seat) setBet(amount engine.Chips, side engine.SideStakes, entropy string) {
	*s.player.wallet() += s.undealt() - amount - side.Open()
	s.bet, s.side, s.entropy = amount, side, entropy
}

func (s *seat) returnBet() { s.setBet(0, engine.SideStakes{}, "") }

// undealt is what the seat has staked, while betting is open.
func (s *seat) undealt() engine.Chips { return s.bet + s.side.Open() }

func (g *game) bet(p *player, command *protocol.Command) error {
	p.missedRounds = 0 // even a bet that is refused shows that they are back
	amount, badAmount := command.Amount.Chips("amount")
	if command.Amount != "" && !g.isNow(engine.Betting, command) {
		return protocol.Refuse(protocol.Stale, "that round is not taking bets")
	}
	if badAmount != nil {
		return badAmount
	}
	s, err := g.ownSeat(p, command)
	if err != nil {
		return err
	}
	var entropy string
	if command.Entropy != nil {
		if entropy = *command.Entropy; !engine.ValidEntropy(entropy) {
			return protocol.Refuse(protocol.BadMessage, "entropy must be 1 to 64 of A-Z, a-z, 0-9, _ and -")
		}
	}

	switch least, most := g.minBet(), g.settings().MaxBet; {
	case amount == 0:
		s.returnBet()
		return nil
	case g.Paused:
		return errPaused
	case !g.mayBet(s):
		return protocol.Refuse(protocol.NotAllowed, "you are not in this match, so you watch until it ends")
	case !amount.IsWhole() || amount < least || amount > most:
		return protocol.Refuse(protocol.BadAmount, "a bet is a whole number of chips from %v to %v, not %v", least, most, amount)
	}
	side, err := g.sideStakes(command.Side, amount)
	if err != nil {
		return err
	}
	if has, needs := *p.wallet()+s.undealt(), amount+side.Open(); has < needs {
		return protocol.Refuse(protocol.NotEnoughChips, "you have %v chips, which is not enough to bet %v", has, needs)
	}
	s.setBet(amount, side, entropy)
	p.SittingOut = false
	return nil
}

func (g *game) sideStakes(numbers map[string]protocol.Number, opening engine.Chips) (stakes engine.SideStakes, err error) {
	amounts := make(map[string]engine.Chips, len(numbers))
	for name, number := range numbers {
		if _, known := engine.ParseSideBet(name); !known {
			return stakes, protocol.Refuse(protocol.BadMessage, "%.40q is not a side bet; they are %v", name, engine.AllSideBets)
		}
		if amounts[name], err = number.Chips(name); err != nil {
			return stakes, err
		}
	}
	switch stakes, err = g.rules().PlaceSideBets(amounts, opening); {
	case errors.Is(err, engine.ErrNotAllowed):
		return stakes, protocol.Refuse(protocol.NotAllowed, "this table does not offer that side bet")
	case err != nil:
		return stakes, protocol.Refuse(protocol.BadAmount, "a side bet is a whole number of chips up to the bet itself, %v", opening)
	}
	return stakes, nil
}

// betDown reports whether a person has a bet on the table, dealt or not. Bots' bets
// do not count: they start no round, and are given back when they are in the way.
func (g *game) betDown() bool {
	for s := range g.taken() {
		if s.bet > 0 && !s.player.isBot() {
			return true
		}
	}
	return false
}

func (g *game) returnBets() {
	for s := range g.taken() {
		s.returnBet()
	}
}

func (g *game) dealIfReady() {
	if !g.betDown() {
		g.waitSince = time.Time{}
		return
	}
	if g.waitSince.IsZero() {
		g.waitSince = g.now
	}
	if deadline, _ := g.deadline(); !g.isDue(deadline) {
		for s := range g.taken() {
			if g.waitsForBet(s) {
				return
			}
		}
	}
	g.deal()
}

func (g *game) waitsForBet(s *seat) bool {
	p := s.player
	return s.bet == 0 && g.mayBet(s) && *p.wallet() >= g.minBet() && !p.SittingOut && !p.away() && !g.isDue(givenUpOnAt(p))
}

// staked is what a player has on the table that is not settled.
func (g *game) staked(p *player) (total engine.Chips) {
	for s := range g.taken() {
		if s.player != p {
			continue
		}
		if playing := g.round.Seat(s.number); playing != nil {
			total += playing.Staked()
		} else {
			total += s.undealt()
		}
	}
	return total
}

func (g *game) rebuy(p *player, _ *protocol.Command) error {
	switch limits := g.settings(); {
	case g.match() != nil:
		return g.notDuringMatch("a rebuy")
	case !limits.Rebuys:
		return protocol.Refuse(protocol.NotAllowed, "this table has no rebuys")
	case g.staked(p) > 0:
		return protocol.Refuse(protocol.NotAllowed, "you cannot rebuy while you have chips staked")
	case p.Chips >= limits.MinBet:
		return protocol.Refuse(protocol.NotAllowed, "you can rebuy only when you have less than the least bet, %v", limits.MinBet)
	default:
		return g.addChips(p, limits.StartingChips)
	}
}

func (g *game) addChips(p *player, amount engine.Chips) error {
	if p.Bought+amount > mostBought {
		return protocol.Refuse(protocol.NotAllowed, "a player can buy %v chips at most", mostBought)
	}
	p.Chips += amount
	p.Bought += amount
	p.InLedger = true
	if g.inPlay() && g.isDealtIn(p) {
		g.decisions = append(g.decisions, protocol.Decision{Action: protocol.AddChips, Player: p.id, Amount: amount})
	}
	return nil
}
