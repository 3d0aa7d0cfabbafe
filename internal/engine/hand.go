package engine

import "slices"

// Result is how a hand ended. It is empty until the hand is settled.
type Result string

// The results.
const (
	Blackjack   Result = "blackjack"
	EvenMoney   Result = "even_money"
	Win         Result = "win"
	Push        Result = "push"
	Lose        Result = "lose"
	Bust        Result = "bust"
	Surrendered Result = "surrender"
)

// Hand is one of a seat's hands.
type Hand struct {
	Cards   Cards  `json:"cards"`
	Bet     Chips  `json:"bet"`
	Split   bool   `json:"split,omitempty"`
	Doubled bool   `json:"doubled,omitempty"`
	Result  Result `json:"result,omitempty"`
	Net     Chips  `json:"net,omitempty"`
}

func (h Hand) equal(other Hand) bool {
	return slices.Equal(h.Cards, other.Cards) && h.Bet == other.Bet && h.Split == other.Split &&
		h.Doubled == other.Doubled && h.Result == other.Result && h.Net == other.Net
}

// Settled reports whether the hand has its result.
func (h *Hand) Settled() bool { return h.Result != "" }

// IsBlackjack reports whether the hand is an ace and a ten-value card as first dealt.
func (h *Hand) IsBlackjack() bool { return !h.Split && h.Cards.isAceAndTen() }

// Allowed lists what the rules let a hand of two or more cards do, chips aside, against the
// dealer's up card and in a seat that has split so many times. A hand on 21 or over has nothing.
func (r *Rules) Allowed(hand *Hand, up Card, splits int) Actions {
	hard, hasAce := hand.Cards.Hard()
	if hard >= 21 || (hasAce && hard == 11) {
		return 0
	}
	actions := Actions(0).With(Stand)
	if hand.Doubled {
		if r.NineRedraw && len(hand.Cards) == 3 && hard == 11 && hand.Cards[2].Value() == 2 {
			actions = actions.With(Hit)
		}
		return actions
	}
	if len(hand.Cards) > 2 {
		return actions.With(Hit)
	}

	splitAce := hand.Split && hand.Cards[0].IsAce()
	if r.isPair(hand.Cards[0], hand.Cards[1]) && splits < r.MaxSplits && (!splitAce || r.ResplitAces) {
		actions = actions.With(Split)
	}
	if splitAce && !r.HitSplitAces {
		return actions
	}
	if r.doublesOn(hard) && (!hasAce || r.DoubleSoft) && (!hand.Split || r.DoubleAfterSplit) {
		actions = actions.With(Double)
	}
	if !hand.Split && r.surrendersTo(up) {
		actions = actions.With(Surrender)
	}
	return actions.With(Hit)
}

func (r *Rules) isPair(a, b Card) bool {
	return a.Value() == b.Value() && (r.SplitBy == SplitByValue || a.Rank() == b.Rank())
}

func (r *Rules) doublesOn(hard int) bool {
	switch r.DoubleOn {
	case DoubleAny:
		return true
	case DoubleNineToEleven:
		return hard >= 9 && hard <= 11
	case DoubleTenOrEleven:
		return hard == 10 || hard == 11
	default:
		return false
	}
}

func (r *Rules) surrendersTo(up Card) bool {
	return r.Surrender == SurrenderAny || (r.Surrender == SurrenderNotAgainstAce && !up.IsAce())
}
