package simulate

import (
	"math"

	"tableserver/internal/engine"
)

// Result is how a bot did. Its own Return is all that it won, side bets included, on its opening bets.
type Result struct {
	Return
	// SideBets has each side bet that was placed, over the rounds in which it was.
	SideBets map[string]Return `json:"side_bets,omitempty"`
}

// Return is what was won as a share of what was bet.
type Return struct {
	Rounds               int     `json:"rounds"`
	PlayerEVPercent      float64 `json:"player_ev_percent"`
	StandardErrorPercent float64 `json:"standard_error_percent"`
	// AverageBet and NetPerRound are in chips.
	AverageBet  float64 `json:"average_bet"`
	NetPerRound float64 `json:"net_per_round"`
}

// totals holds what a Result is worked out from.
type totals struct {
	whole sums
	side  [len(engine.AllSideBets)]sums
}

func (t *totals) addSideBets(stakes *engine.SideStakes) {
	for bet, stake := range stakes {
		if stake.Bet > 0 {
			t.side[bet].addRound(stake.Bet, stake.Net)
		}
	}
}

func (t *totals) add(more totals) {
	t.whole.add(more.whole)
	for bet := range t.side {
		t.side[bet].add(more.side[bet])
	}
}

func (t *totals) result() Result {
	result := Result{Return: t.whole.result(), SideBets: map[string]Return{}}
	for _, bet := range engine.AllSideBets {
		if t.side[bet].rounds > 0 {
			result.SideBets[bet.String()] = t.side[bet].result()
		}
	}
	return result
}

// sums holds what a Return is worked out from, in hundredths of a chip.
type sums struct {
	rounds                          int
	bet, net                        float64
	betSquared, netSquared, product float64
}

func (s *sums) addRound(bet, net engine.Chips) {
	b, n := float64(bet), float64(net)
	s.add(sums{rounds: 1, bet: b, net: n, betSquared: b * b, netSquared: n * n, product: b * n})
}

func (s *sums) add(more sums) {
	s.rounds += more.rounds
	s.bet += more.bet
	s.net += more.net
	s.betSquared += more.betSquared
	s.netSquared += more.netSquared
	s.product += more.product
}

func (s *sums) result() Return {
	if s.rounds == 0 {
		return Return{}
	}
	rounds, ratio, chip := float64(s.rounds), s.net/s.bet, float64(engine.Chip)
	// Bets may vary, so the error is that of a ratio: it comes from each round's net less its bet's share.
	residuals := max(0, s.netSquared-2*ratio*s.product+ratio*ratio*s.betSquared)
	return Return{
		Rounds:               s.rounds,
		PlayerEVPercent:      100 * ratio,
		StandardErrorPercent: 100 * math.Sqrt(residuals*rounds/max(1, rounds-1)) / s.bet,
		AverageBet:           s.bet / rounds / chip,
		NetPerRound:          s.net / rounds / chip,
	}
}
