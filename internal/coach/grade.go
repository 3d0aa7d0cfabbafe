package coach

import (
	"slices"

	"tableserver/internal/engine"
	"tableserver/internal/odds"
	"tableserver/internal/protocol"
	"tableserver/internal/verify"
)

// negligibleChips is a difference in value that only rounding can have made.
const negligibleChips = 1e-7

// seatGrade is how well one seat played one round.
type seatGrade struct {
	decisions, best int
	cost            float64 // in chips
}

// gradeRound prices each decision that a player made, from the cards seen by then.
// The grades are in the order of the record's seats.
func gradeRound(record *protocol.RoundRecord, rules *engine.Rules, discards odds.Shoe) ([]seatGrade, error) {
	grades := make([]seatGrade, len(record.Seats))
	_, err := verify.Replay(record, rules, func(round *engine.Round, decision protocol.Decision) {
		if decision.By != "" {
			return
		}
		var shown odds.Shoe
		for _, dealt := range round.Dealt {
			shown = shown.With(engine.Cards{dealt.Card})
		}
		unseen := odds.Unseen(rules.Decks, discards, shown, record.FromCard+len(round.Dealt) > rules.Decks*engine.DeckSize)

		price := priceAction
		if round.Phase == engine.Insuring {
			price = priceInsurance
		}
		if cost, wasChoice := price(round, rules, decision, unseen); wasChoice {
			grade := &grades[slices.IndexFunc(record.Seats, func(seat protocol.SeatRecord) bool { return seat.Seat == decision.Seat })]
			grade.decisions++
			if cost > negligibleChips {
				grade.cost += cost
			} else {
				grade.best++
			}
		}
	})
	return grades, err
}

func priceAction(round *engine.Round, rules *engine.Rules, decision protocol.Decision, unseen odds.Shoe) (cost float64, wasChoice bool) {
	seat, _ := round.Current()
	values, err := odds.Evaluate(rules, positionOf(seat.Hands, round.Turn.Hand, round.DealerShown(), unseen))
	chosen, _ := engine.ParseAction(decision.Action)
	values.Actions = round.Actions()
	return (values.EV[values.Best()] - values.EV[chosen]) * seat.Bet.Float(), err == nil
}

func priceInsurance(round *engine.Round, rules *engine.Rules, decision protocol.Decision, unseen odds.Shoe) (cost float64, wasChoice bool) {
	seat := round.Seat(decision.Seat)
	asked := offer{rules: rules, bet: seat.Bet, most: seat.MostInsurance(), evenMoney: round.OffersEvenMoney(seat), unseen: unseen}
	values, best := asked.choices()
	chosen := asked.staking(decision.Amount)
	if decision.Action == protocol.TypeEvenMoney {
		chosen = values[protocol.TypeEvenMoney]
	}
	return values[best] - chosen, len(values) > 1
}
