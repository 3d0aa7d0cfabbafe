package odds

import "tableserver/internal/engine"

const (
	bestTotal    = 21
	lowestFinish = 17 // a dealer never stands on less
)

// finishes is the chance of each total that the dealer can stand on, from 17 to 21.
// What is left over is a bust or a blackjack.
type finishes [bestTotal - lowestFinish + 1]float64

// holding is all that matters about cards that are only going to be drawn to.
type holding struct {
	hard   int
	hasAce bool
}

func holdingOf(cards engine.Cards) holding {
	hard, hasAce := cards.Hard()
	return holding{hard, hasAce}
}

func (h holding) with(index int) holding {
	return holding{h.hard + index + 1, h.hasAce || index == ace}
}

func (h holding) total() (total int, soft bool) {
	if h.hasAce && h.hard+10 <= bestTotal {
		return h.hard + 10, true
	}
	return h.hard, false
}

// highestSafe is the index of the highest card that does not bust the holding.
func (h holding) highestSafe() int { return bestTotal - h.hard - 1 }

// dealer works out how the dealer's hand ends, for whichever cards are left.
type dealer struct {
	rules *engine.Rules
	start holding
	plan  *dealerPlan // nil if the dealer stands on the cards shown
	// blackjackCard is the index of the second card that would make a blackjack, or -1.
	blackjackCard int

	known    memo[finishes]
	pastShoe map[holding]finishes
	work     planWork
}

// show starts the dealer afresh on these cards.
func (d *dealer) show(rules *engine.Rules, shown engine.Cards) {
	d.rules, d.start, d.plan, d.blackjackCard = rules, holdingOf(shown), nil, -1
	d.known.forget()
	d.work.forget()
	d.pastShoe = map[holding]finishes{}
	if rules.DealerDraws(d.start.total()) {
		d.plan = planFor(rules, shown)
	}
	for index := range oneDeck {
		if total, _ := d.start.with(index).total(); total == bestTotal && len(shown) == 1 {
			d.blackjackCard = index
		}
	}
}

func (d *dealer) blackjackChance(cards *pile) float64 {
	if d.blackjackCard < 0 {
		return 0
	}
	return cards.chance(d.blackjackCard, 0)
}

func (d *dealer) finish(cards *pile) finishes {
	if d.plan == nil {
		return d.finishCardByCard(d.start, cards, -1)
	}
	if known := d.known.find(cards.taken); known != nil {
		return *known
	}
	var chances finishes
	if mayRunOut := d.start.hard+cards.points < lowestFinish; mayRunOut {
		chances = d.finishCardByCard(d.start, cards, d.blackjackCard)
	} else {
		chances = d.plan.finish(cards, &d.work)
	}
	d.known.add(cards.taken, chances)
	return chances
}

// finishCardByCard is the slow way, which can go on past the end of the pile.
// It leaves out the hands whose next card has the index skipped.
func (d *dealer) finishCardByCard(hand holding, cards *pile, skipped int) (chances finishes) {
	if total, soft := hand.total(); !d.rules.DealerDraws(total, soft) {
		chances[total-lowestFinish] = 1
		return chances
	}
	reusable := cards.size == 0 && skipped < 0
	if known, ok := d.pastShoe[hand]; ok && reusable {
		return known
	}
	cards.eachDraw(hand.highestSafe(), 0, func(index int, chance float64) {
		if index == skipped {
			return
		}
		for finish, after := range d.finishCardByCard(hand.with(index), cards, -1) {
			chances[finish] += chance * after
		}
	})
	if reusable {
		d.pastShoe[hand] = chances
	}
	return chances
}
