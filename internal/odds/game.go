package odds

import "tableserver/internal/engine"

// Game is a solved set of rules. Nothing changes it once it is made.
type Game struct {
	// PlayerEV is what one seat is expected to win in the next round, in opening bets,
	// with the best play and no insurance.
	PlayerEV float64
	// Chart is the best play for someone who goes by totals and pairs.
	Chart *Chart
}

// Solve values a round dealt from these cards, usually a FullShoe. The rules must be valid.
// It takes a tenth of a second or so, and is safe to call concurrently.
func Solve(rules *engine.Rules, shoe Shoe) *Game {
	game := gameSum{solver: solver{rules: rules}}
	cards := newPile(shoe)
	if rules.HoleCard == engine.FaceUp {
		eachTwoCards(&cards, 0, func(low, high int, chance float64) {
			game.addFaceUp(cardAt(low), cardAt(high), cards.left, chance)
		})
	} else {
		cards.eachDraw(ten, 0, func(up int, chance float64) {
			shown := engine.Cards{cardAt(up)}
			game.face(shown, cards.left)
			game.addHands(shown, chance)
		})
	}
	return &Game{PlayerEV: game.total, Chart: game.chart.finish()}
}

// eachTwoCards visits each two cards that can come next, in either order, with them out of the pile.
func eachTwoCards(cards *pile, spokenFor int, visit func(low, high int, chance float64)) {
	cards.eachDraw(ten, spokenFor, func(high int, first float64) {
		cards.eachDraw(high, spokenFor, func(low int, second float64) {
			if low != high {
				second *= 2
			}
			visit(low, high, first*second)
		})
	})
}

// gameSum adds up every deal.
type gameSum struct {
	solver
	total float64
	chart chartSum
}

func (g *gameSum) addFaceUp(low, high engine.Card, unseen Shoe, chance float64) {
	shown := engine.Cards{low, high}
	if dealer := (engine.Hand{Cards: shown}); dealer.IsBlackjack() {
		cards := newPile(unseen)
		eachTwoCards(&cards, 0, func(first, second int, dealt float64) {
			if hand := (engine.Hand{Cards: engine.Cards{cardAt(first), cardAt(second)}}); !hand.IsBlackjack() {
				g.total -= chance * dealt
			}
		})
		return
	}
	// Which card came first decides whether a hand may surrender. The solver keeps the rest of its work.
	g.face(shown, unseen)
	if !low.IsAce() {
		g.addHands(shown, chance)
		return
	}
	g.addHands(shown, chance/2)
	g.up = high
	g.addHands(shown, chance/2)
}

func (g *gameSum) addHands(shown engine.Cards, chance float64) {
	eachTwoCards(&g.cards, g.holeCards, func(low, high int, dealt float64) {
		if low == ten {
			const king = engine.Card(12)
			sameRank := sameRankShare(g.rules.Decks, 1)
			g.addHand(shown, engine.Cards{cardAt(ten), king}, chance*dealt*(1-sameRank))
			dealt *= sameRank
		}
		g.addHand(shown, engine.Cards{cardAt(low), cardAt(high)}, chance*dealt)
	})
}

func (g *gameSum) addHand(shown, cards engine.Cards, chance float64) {
	hand := engine.Hand{Cards: cards}
	values := g.values(hand, 0, 0)
	g.total += chance * values.EV[values.Best()]
	if !hand.IsBlackjack() {
		g.total -= chance * (1 - g.playedOut())
		g.chart.add(cards, shown, values, chance)
	}
}
