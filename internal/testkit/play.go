package testkit

import (
	"strconv"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

// These are for a player with one seat, at a table where nobody else is waited for and results do not pause.

// Bet bets the least, and so starts a round.
func (p *Player) Bet() {
	p.t.Helper()
	p.Until(func(s *protocol.State) bool { return s.Phase == engine.Betting })
	p.Must(protocol.TypeBet, Fields{"amount": p.State.Settings.MinBet, "round": p.State.Round, "entropy": "e" + strconv.Itoa(p.Seq)})
}

// PlayRound plays a whole round, and waits for betting to open again.
func (p *Player) PlayRound() {
	p.t.Helper()
	p.Bet()
	p.FinishRound()
}

// PlayUntilTurn plays rounds until one asks the player for a decision.
func (p *Player) PlayUntilTurn() {
	p.t.Helper()
	for p.State.Phase != engine.Playing {
		if p.State.Phase == engine.Insuring {
			p.Must(protocol.TypeInsurance, Fields{"amount": 0})
		} else {
			p.Bet()
		}
	}
}

// FinishRound declines insurance, draws to 15, and waits for betting to open again.
func (p *Player) FinishRound() {
	p.t.Helper()
	if p.State.Phase == engine.Insuring {
		p.Must(protocol.TypeInsurance, Fields{"amount": 0})
	}
	for turn := p.State.Turn; turn != nil; turn = p.State.Turn {
		action := engine.Stand
		if p.State.Seats[turn.Seat].Hands[turn.Hand].Total < 15 {
			action = engine.Hit
		}
		p.Must(action.String(), Fields{"turn": turn.Number})
	}
	p.Until(func(s *protocol.State) bool { return s.Phase == engine.Betting })
}
