package coach

import (
	"context"
	"slices"

	"tableserver/internal/engine"
	"tableserver/internal/odds"
	"tableserver/internal/protocol"
)

// Hint prices the choices of the question's seat, which must have the turn or be asked about insurance.
func (c *Coach) Hint(ctx context.Context, question protocol.Question) (protocol.Hint, error) {
	state := question.State
	hint := protocol.Hint{Type: protocol.TypeHint, Seat: question.Seat, Round: state.Round}
	seat, turn := state.Seats[question.Seat], state.Turn
	switch {
	case seat != nil && state.Phase == engine.Insuring && len(seat.Offer) > 0:
		staker := engine.Seat{Bet: seat.Bet, Purse: &state.Players[seat.Player].Chips}
		hint.Values, hint.Best = offer{
			rules: &state.Rules, bet: seat.Bet, most: staker.MostInsurance(),
			evenMoney: slices.Contains(seat.Offer, protocol.TypeEvenMoney), unseen: question.Unseen,
		}.choices()
		return hint, nil
	case seat == nil || state.Phase != engine.Playing || turn == nil || turn.Seat != question.Seat:
		return protocol.Hint{}, protocol.Refuse(protocol.NotYourTurn, "seat %d has nothing to decide just now", question.Seat)
	}

	hands := make([]engine.Hand, len(seat.Hands))
	for i, hand := range seat.Hands {
		hands[i] = engine.Hand{Cards: hand.Cards, Split: len(hands) > 1, Doubled: hand.Doubled}
	}
	values, err := c.evaluate(ctx, &state.Rules, positionOf(hands, turn.Hand, state.Dealer.Cards, question.Unseen))
	if err != nil {
		return protocol.Hint{}, err
	}
	hint.Turn, hint.Values = turn.Number, map[string]float64{}
	for action := range values.Actions.All() {
		if slices.Contains(turn.Actions, action.String()) {
			hint.Values[action.String()] = values.EV[action] * seat.Bet.Float()
		} else {
			values.Actions = values.Actions.Without(action) // the player cannot afford it
		}
	}
	hint.Best = values.Best().String()
	return hint, nil
}

// positionOf describes one of a seat's hands. Those after it still wait for a second card.
func positionOf(hands []engine.Hand, index int, dealerShown engine.Cards, unseen odds.Shoe) odds.Position {
	return odds.Position{
		Hand: hands[index], Dealer: dealerShown, Splits: len(hands) - 1, Waiting: len(hands) - 1 - index, Unseen: unseen,
	}
}

// hintKey is a position and its rules in a form that can be compared.
type hintKey struct {
	rules           engine.Rules
	hand, dealer    string
	doubled         bool
	splits, waiting int
	unseen          odds.Shoe
}

func (c *Coach) evaluate(ctx context.Context, rules *engine.Rules, position odds.Position) (odds.Values, error) {
	key := hintKey{
		rules: odds.PlayingRules(*rules), hand: position.Hand.Cards.String(), dealer: position.Dealer.String(), doubled: position.Hand.Doubled,
		splits: position.Splits, waiting: position.Waiting, unseen: position.Unseen,
	}
	values, known := c.hints.Get(key)
	if known {
		return values, nil
	}
	leave, err := c.hinting.admit()
	if err != nil {
		return values, err
	}
	defer leave()
	var impossible error
	if err := c.hinting.run(ctx, func() { values, impossible = odds.Evaluate(rules, position) }); err != nil {
		return values, err
	}
	if impossible != nil {
		return values, protocol.Refuse(protocol.NotAllowed, "the coach cannot price this hand: %v", impossible)
	}
	c.hints.Add(key, values)
	return values, nil
}
