package client

import (
	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

// IsAsked reports whether the table has a bet, an answer or a decision to take from this seat.
func IsAsked(state *protocol.State, number int) bool {
	seat := state.Seats[number]
	switch {
	case seat == nil || seat.Leaving || state.Paused || state.Closed:
		return false
	case state.Phase == engine.Betting:
		return seat.Bet == 0
	case state.Phase == engine.Insuring:
		return len(seat.Offer) > 0
	default:
		return state.Turn != nil && state.Turn.Seat == number
	}
}

// Stakes gives what a seat has at stake, and what it has won in this round, side bets apart.
func Stakes(seat *protocol.Seat) (staked, net engine.Chips) {
	if len(seat.Hands) == 0 {
		return seat.Bet, 0
	}
	if net = seat.Insurance.Net; seat.Insurance.Open() {
		staked = seat.Insurance.Bet
	}
	for _, hand := range seat.Hands {
		switch {
		case hand.Result == "":
			staked += hand.Bet
		case hand.Net != nil:
			net += *hand.Net
		}
	}
	return staked, net
}
