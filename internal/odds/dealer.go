package odds

import (
	"sync"

	"tableserver/internal/engine"
)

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

// dealerPlan lists every set of cards that a dealer can draw from one start. All the orders of
// one set are equally likely, so each set is listed once, with the number of orders that the
// dealer's rule allows, and costs one multiplication more than the set that it extends.
type dealerPlan struct {
	drawing  []dealerDraw // sets on which the dealer draws again; the first is the empty set
	standing [len(finishes{})][]dealerDraw
	most     Shoe // the most cards of each value in any set
}

// dealerDraw is a set of cards: the one at drawing[from], and one more card.
type dealerDraw struct {
	orders float32 // a whole number, far too small to be rounded
	from   uint16
	card   uint8 // the card's index × maxDraws + how many like it were drawn before
	size   uint8
}

// Powers of two above any plan's needs, so that indexing by them costs no bounds check.
const (
	maxDraws   = 16
	maxDrawing = 1024
)

type dealerStart struct {
	holding
	upCardOnly, hitsSoft17 bool
}

// plans holds a *dealerPlan for each dealerStart met so far, of which there are under a hundred.
var plans sync.Map

func planFor(rules *engine.Rules, dealer engine.Cards) *dealerPlan {
	start := dealerStart{holdingOf(dealer), len(dealer) == 1, rules.DealerHitsSoft17}
	plan, known := plans.Load(start)
	if !known {
		plan, _ = plans.LoadOrStore(start, newDealerPlan(rules, start))
	}
	return plan.(*dealerPlan)
}

func newDealerPlan(rules *engine.Rules, start dealerStart) *dealerPlan {
	type drawnSet struct {
		holding
		cards Shoe
	}
	plan := &dealerPlan{drawing: []dealerDraw{{orders: 1}}}
	sets := []drawnSet{{holding: start.holding}}
	places := map[Shoe]int{}
	// Breadth first, so that a set has all of its orders before any set extends it.
	for from := 0; from < len(sets); from++ {
		for index := range min(sets[from].highestSafe(), ten) + 1 {
			next := drawnSet{sets[from].with(index), sets[from].cards}
			card := uint8(index*maxDraws + next.cards[index])
			next.cards[index]++
			total, soft := next.total()
			if from == 0 && start.upCardOnly && total == bestTotal {
				continue
			}
			list := &plan.drawing
			if !rules.DealerDraws(total, soft) {
				list = &plan.standing[total-lowestFinish]
			}
			if _, listed := places[next.cards]; !listed {
				places[next.cards] = len(*list)
				*list = append(*list, dealerDraw{from: uint16(from), card: card, size: plan.drawing[from].size + 1})
				plan.most[index] = max(plan.most[index], next.cards[index])
				if list == &plan.drawing {
					sets = append(sets, next)
				}
			}
			(*list)[places[next.cards]].orders += plan.drawing[from].orders
		}
	}
	return plan
}

// dealer works out how the dealer's hand ends, for whichever cards are left.
type dealer struct {
	rules *engine.Rules
	start holding
	plan  *dealerPlan // nil if the dealer stands on the cards shown
	// blackjackCard is the index of the second card that would make a blackjack, or -1.
	blackjackCard int

	known     map[tally]finishes
	pastShoe  map[holding]finishes
	reach     [maxDrawing]float64
	available [maxDraws * maxDraws]float64
}

func newDealer(rules *engine.Rules, shown engine.Cards) *dealer {
	d := &dealer{
		rules: rules, start: holdingOf(shown), blackjackCard: -1,
		known: map[tally]finishes{}, pastShoe: map[holding]finishes{},
	}
	if rules.DealerDraws(d.start.total()) {
		d.plan = planFor(rules, shown)
	}
	for index := range oneDeck {
		if total, _ := d.start.with(index).total(); total == bestTotal && len(shown) == 1 {
			d.blackjackCard = index
		}
	}
	return d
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
	chances, known := d.known[cards.taken]
	if known {
		return chances
	}
	if mayRunOut := d.start.hard+cards.points < lowestFinish; mayRunOut {
		chances = d.finishCardByCard(d.start, cards, d.blackjackCard)
	} else {
		chances = d.finishByPlan(cards)
	}
	d.known[cards.taken] = chances
	return chances
}

// finishByPlan is where the solver spends most of its time.
func (d *dealer) finishByPlan(cards *pile) (chances finishes) {
	reach, available := &d.reach, &d.available
	for index, most := range d.plan.most {
		for drawn := range most {
			available[index*maxDraws+drawn] = float64(cards.left[index] - drawn)
		}
	}
	var perCard [maxDraws]float64
	for drawn := range min(maxDraws, cards.size) {
		perCard[drawn] = 1 / float64(cards.size-drawn)
	}

	// reach is the chance of one order of a set, over the number of cards then left.
	reach[0] = perCard[0]
	for i, set := range d.plan.drawing[1:] {
		reach[uint(i+1)%maxDrawing] = reach[set.from%maxDrawing] * (available[set.card] * perCard[set.size%maxDraws])
	}
	for finish, sets := range &d.plan.standing {
		chance := 0.0
		for _, set := range sets {
			chance += float64(set.orders) * reach[set.from%maxDrawing] * available[set.card]
		}
		chances[finish] = chance
	}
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
