package odds

import (
	"cmp"
	"slices"

	"tableserver/internal/engine"
)

// A chart's lines are the hard totals, then the soft totals, then the pairs.
// The dealer's columns are numbered as totals are.
const (
	softLines = bestTotal + 1
	pairLines = 2 * softLines
	allLines  = pairLines + len(Shoe{})
)

const actionCount = len(Values{}.EV)

// Chart is basic strategy: it ranks the actions for each total or pair against each total that
// the dealer shows, by their average value over the two-card hands that share the cell.
type Chart struct {
	ranked [pairLines][allLines][actionCount]engine.Action
}

// Play is the chart's choice among the allowed actions. The dealer's cards are those shown.
func (c *Chart) Play(hand, dealer engine.Cards, allowed engine.Actions) engine.Action {
	for _, action := range &c.ranked[totalLine(dealer)][handLine(hand)] {
		if allowed.Has(action) {
			return action
		}
	}
	return engine.Stand
}

func totalLine(cards engine.Cards) int {
	total, soft := cards.Total()
	if soft {
		return softLines + total
	}
	return min(total, bestTotal)
}

func handLine(cards engine.Cards) int {
	if len(cards) == 2 && cards[0].Value() == cards[1].Value() {
		return pairLines + indexOf(cards[0])
	}
	return totalLine(cards)
}

// chartSum gathers the values that a chart averages.
type chartSum [pairLines][allLines][actionCount]struct{ value, chance float64 }

func (c *chartSum) add(hand, dealer engine.Cards, values Values, chance float64) {
	// A pair counts towards its total too, as no other two cards make hard 20.
	for _, line := range slices.Compact([]int{handLine(hand), totalLine(hand)}) {
		for action := range values.Actions.All() {
			sum := &c[totalLine(dealer)][line][action]
			sum.value += chance * values.EV[action]
			sum.chance += chance
		}
	}
}

func (c *chartSum) finish() *Chart {
	chart := new(Chart)
	for column := range c {
		for line, sums := range &c[column] {
			average := func(action engine.Action) float64 {
				const belowAnyValue = -1000
				if sums[action].chance == 0 {
					return belowAnyValue
				}
				return sums[action].value / sums[action].chance
			}
			ranked := &chart.ranked[column][line]
			*ranked = [...]engine.Action{engine.Stand, engine.Hit, engine.Double, engine.Split, engine.Surrender}
			slices.SortStableFunc(ranked[:], func(a, b engine.Action) int { return cmp.Compare(average(b), average(a)) })
		}
	}
	return chart
}
