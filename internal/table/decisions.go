package table

import (
	"errors"
	"strings"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

func (g *game) decide(p *player, command *protocol.Command) error {
	if _, err := g.ownTurn(p); err != nil {
		return err
	}
	if g.Paused {
		return errPaused
	}
	action, _ := engine.ParseAction(command.Type)
	err := g.play(action, "")
	switch {
	case errors.Is(err, engine.ErrNotEnoughChips):
		_, hand := g.round.Current()
		return protocol.Refuse(protocol.NotEnoughChips, "to %s takes %v chips, and you have %v", action, hand.Bet, *p.wallet())
	case err != nil:
		return protocol.Refuse(protocol.NotAllowed, "this hand cannot %s; it can %s", action, strings.Join(g.round.Actions().Names(), ", "))
	}
	return nil
}

// ownTurn is the seat to play, if it is this player's.
func (g *game) ownTurn(p *player) (*seat, error) {
	if g.round.Phase != engine.Playing {
		return nil, protocol.Refuse(protocol.NotYourTurn, "no hand is being played now")
	}
	playing, _ := g.round.Current()
	if s := g.seats[playing.Number]; s.player == p {
		return s, nil
	}
	return nil, protocol.Refuse(protocol.NotYourTurn, "it is the turn of seat %d", playing.Number)
}

func (g *game) play(action engine.Action, by protocol.Decider) error {
	playing, _ := g.round.Current()
	decision := protocol.Decision{Seat: playing.Number, Hand: g.round.Turn.Hand, Action: action.String(), By: by}
	if err := g.round.Play(action); err != nil {
		return err
	}
	g.decided(decision)
	return nil
}

func (g *game) decided(decision protocol.Decision) {
	g.decisions = append(g.decisions, decision)
	if g.round.Phase != engine.Insuring { // every seat answers against one clock
		g.beginWait()
	}
}

// askedSeat is the player's seat that is being asked about insurance.
func (g *game) askedSeat(p *player, command *protocol.Command) (*seat, error) {
	if !g.isNow(engine.Insuring, command) {
		return nil, protocol.Refuse(protocol.Stale, "insurance is not on offer in that round")
	}
	s, err := g.ownSeat(p, command)
	if err != nil {
		return nil, err
	}
	if playing := g.round.Seat(s.number); playing == nil || !playing.Asked {
		return nil, protocol.Refuse(protocol.Stale, "seat %d is not being asked about insurance", s.number)
	}
	return s, nil
}

func (g *game) insure(p *player, command *protocol.Command) error {
	amount, badAmount := command.Amount.Chips("amount")
	s, err := g.askedSeat(p, command)
	switch {
	case err != nil && command.Amount != "":
		return err
	case badAmount != nil:
		return badAmount
	case g.Paused:
		return errPaused
	}
	switch err := g.round.Insure(s.number, amount); {
	case errors.Is(err, engine.ErrNotEnoughChips):
		return protocol.Refuse(protocol.NotEnoughChips, "you have %v chips, which is not enough to stake %v", *p.wallet(), amount)
	case err != nil:
		return protocol.Refuse(protocol.BadAmount, "insurance is from 0 to %v in steps of 0.5, not %v", s.bet/2, amount)
	}
	g.decided(protocol.Decision{Seat: s.number, Action: protocol.TypeInsurance, Amount: amount})
	return nil
}

func (g *game) takeEvenMoney(p *player, command *protocol.Command) error {
	s, err := g.askedSeat(p, command)
	switch {
	case err != nil:
		return err
	case g.Paused:
		return errPaused
	case g.round.TakeEvenMoney(s.number) != nil:
		return protocol.Refuse(protocol.NotAllowed, "seat %d is offered insurance only, not even money", s.number)
	}
	g.decided(protocol.Decision{Seat: s.number, Action: protocol.TypeEvenMoney})
	return nil
}

// isDeciding reports whether the round is waiting for this seat.
func (g *game) isDeciding(s *seat) bool {
	playing := g.round.Seat(s.number)
	if playing == nil || g.round.Phase != engine.Playing {
		return playing != nil && playing.Asked
	}
	current, _ := g.round.Current()
	return current == playing
}

// pass stands, or declines insurance, for a seat that is deciding. Neither can be refused.
func (g *game) pass(s *seat, by protocol.Decider) {
	if g.round.Phase == engine.Playing {
		_ = g.play(engine.Stand, by)
		return
	}
	_ = g.round.Insure(s.number, 0)
	g.decided(protocol.Decision{Seat: s.number, Action: protocol.TypeInsurance, By: by})
}

// passOverdueDecision reports whether there was one.
func (g *game) passOverdueDecision() bool {
	for s := range g.taken() {
		if !g.isDeciding(s) {
			continue
		}
		p := s.player
		if s.leaving {
			g.pass(s, protocol.ByLeaving)
			return true
		}
		if due, _ := g.decisionDeadline(p); g.isDue(due) || (!p.online() && p.waitedOut == g.roundNumber) {
			if !p.online() {
				p.waitedOut = g.roundNumber
			}
			g.pass(s, protocol.ByClock)
			return true
		}
	}
	return false
}
