package simulate

import (
	"math"

	"tableserver/internal/engine"
)

// Result is how a bot did. Its return is what it won as a share of its opening bets.
type Result struct {
	Rounds               int     `json:"rounds"`
	PlayerEVPercent      float64 `json:"player_ev_percent"`
	StandardErrorPercent float64 `json:"standard_error_percent"`
	// AverageBet and NetPerRound are in chips.
	AverageBet  float64 `json:"average_bet"`
	NetPerRound float64 `json:"net_per_round"`
}

// sums holds what a Result is worked out from, in hundredths of a chip.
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

func (s *sums) result() Result {
	if s.rounds == 0 {
		return Result{}
	}
	rounds, ratio, chip := float64(s.rounds), s.net/s.bet, float64(engine.Chip)
	// Bets may vary, so the error is that of a ratio: it comes from each round's net less its bet's share.
	residuals := max(0, s.netSquared-2*ratio*s.product+ratio*ratio*s.betSquared)
	return Result{
		Rounds:               s.rounds,
		PlayerEVPercent:      100 * ratio,
		StandardErrorPercent: 100 * math.Sqrt(residuals*rounds/max(1, rounds-1)) / s.bet,
		AverageBet:           s.bet / rounds / chip,
		NetPerRound:          s.net / rounds / chip,
	}
}
