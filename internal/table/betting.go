package table

import (
	"time"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

// mostBought keeps every total far inside the range in which JSON numbers are exact.
const mostBought = 1_000_000_000_000 * engine.Chip

func (s *seat) setBet(amount engine.Chips, entropy string) {
	s.player.Chips += s.bet - amount
	s.bet, s.entropy = amount, entropy
}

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

	switch limits := g.settings(); {
	case amount == 0:
		s.setBet(0, "")
		return nil
	case g.Paused:
		return errPaused
	case !amount.IsWhole() || amount < limits.MinBet || amount > limits.MaxBet:
		return protocol.Refuse(protocol.BadAmount, "a bet is a whole number of chips from %v to %v, not %v", limits.MinBet, limits.MaxBet, amount)
	case amount > p.Chips+s.bet:
		return protocol.Refuse(protocol.NotEnoughChips, "you have %v chips, which is not enough to bet %v", p.Chips+s.bet, amount)
	}
	s.setBet(amount, entropy)
	p.SittingOut = false
	return nil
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
		s.setBet(0, "")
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
	return s.bet == 0 && p.Chips >= g.settings().MinBet && !p.SittingOut && !p.away() && !g.isDue(givenUpOnAt(p))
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
			total += s.bet
		}
	}
	return total
}

func (g *game) rebuy(p *player, _ *protocol.Command) error {
	switch limits := g.settings(); {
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
