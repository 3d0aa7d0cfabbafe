package simulate

import (
	"context"
	"fmt"

	"tableserver/internal/bot"
	"tableserver/internal/engine"
	"tableserver/internal/odds"
)

// bankrollBets is how many of the largest bet the bot holds as each round starts. No round needs so many.
const bankrollBets = 100

// table is one bot alone with the dealer.
type table struct {
	bot     *bot.Bot
	view    bot.View
	shoe    shoe
	cutCard int
	round   engine.Round
	stakes  [1]engine.Stake

	betsOnTheSide bool
}

// playBatch plays rounds at a new table whose every chance is fixed by the seed and the batch's number.
func playBatch(ctx context.Context, config *Config, chart *odds.Chart, batch, rounds int) (totals, error) {
	rules, seeds := &config.Rules, batchSeeds(config.Seed, batch)
	t := &table{
		bot:     config.Strategy.New(seeds.Uint64()),
		view:    bot.View{Rules: rules, Chart: chart, MinBet: config.MinBet, MaxBet: config.MaxBet, Seat: 1},
		cutCard: rules.CutCard(), betsOnTheSide: config.Strategy.BetsOnTheSide(),
	}
	t.shoe = shoe{cards: engine.NewDecks(rules.Decks), full: odds.FullShoe(rules.Decks), left: &t.view.Unseen}
	t.shoe.numbers.Seed(seeds.Uint64(), seeds.Uint64())
	t.stakes[0] = engine.Stake{Seat: t.view.Seat, Purse: &t.view.Chips}

	var total totals
	for played := range rounds {
		const roundsBetweenChecks = 64
		if played%roundsBetweenChecks == 0 && ctx.Err() != nil {
			return total, ctx.Err()
		}
		if err := t.playRound(); err != nil {
			return total, fmt.Errorf("%w (round %d)", err, batch*batchRounds+played+1)
		}
		total.whole.addRound(t.stakes[0].Bet, t.view.LastNet)
		if t.betsOnTheSide {
			total.addSideBets(&t.round.Seats[0].Side)
		}
	}
	return total, nil
}

func (t *table) playRound() error {
	view, round := &t.view, &t.round
	if view.Shoe == 0 || t.shoe.dealt >= t.cutCard || t.shoe.ranOut {
		t.shoe.shuffle()
		view.Shoe++
	}
	t.shoe.beginRound()
	bankroll := bankrollBets * view.MaxBet
	view.Round++
	view.Chips, view.Hands, view.Dealer, view.Actions = bankroll, nil, nil, 0
	bet, err := t.bot.Bet(view)
	if err != nil {
		return err
	}
	if t.betsOnTheSide {
		if t.stakes[0].Side, err = t.bot.SideBets(view, bet); err != nil {
			return err
		}
		view.Chips -= t.stakes[0].Side.Open()
	}
	view.Chips -= bet
	t.stakes[0].Bet = bet

	round.Deal(view.Rules, &t.shoe, t.stakes[:])
	for round.Phase != engine.Settled {
		if err := t.decide(); err != nil {
			return err
		}
	}
	view.LastNet = view.Chips - bankroll
	return nil
}

// decide shows the bot the table, and makes its move.
func (t *table) decide() error {
	view, round := &t.view, &t.round
	seat := &round.Seats[0]
	view.Hands, view.HandIndex, view.Dealer = seat.Hands, round.Turn.Hand, round.Dealer
	if round.Phase == engine.Insuring {
		return t.insure(seat)
	}
	view.Actions = round.Actions()
	t.countHoleCard(1)
	action, err := t.bot.Play(view)
	t.countHoleCard(-1)
	if err != nil {
		return err
	}
	return round.Play(action)
}

func (t *table) insure(seat *engine.Seat) error {
	view := &t.view
	view.MostInsurance, view.EvenMoney = seat.MostInsurance(), t.round.OffersEvenMoney(seat)
	t.countHoleCard(1)
	cover, err := t.bot.Insure(view)
	t.countHoleCard(-1)
	view.MostInsurance, view.EvenMoney = 0, false
	switch {
	case err != nil:
		return err
	case cover.EvenMoney:
		return t.round.TakeEvenMoney(seat.Number)
	default:
		return t.round.Insure(seat.Number, cover.Stake)
	}
}

// countHoleCard keeps a face-down card from the bot, to whom it is still one of the unseen.
func (t *table) countHoleCard(change int) {
	if t.round.HoleCardHidden() {
		t.view.Dealer = t.round.Dealer[:1]
		t.view.Unseen[t.round.Dealer[1].Value()-1] += change
	}
}
