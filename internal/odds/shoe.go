// Package odds works out what each choice and each game is worth, by enumerating the cards
// that can still come. docs/odds.md says what it assumes about splits and an empty shoe.
package odds

import (
	"fmt"

	"tableserver/internal/engine"
)

// Shoe counts cards by value: aces at index 0, twos at 1, and ten-value cards at 9.
type Shoe [10]int

const (
	ace = 0
	ten = 9
)

var oneDeck = Shoe{}.With(engine.NewDecks(1))

// FullShoe counts the cards of so many decks.
func FullShoe(decks int) Shoe {
	var full Shoe
	for index, count := range oneDeck {
		full[index] = decks * count
	}
	return full
}

// Unseen is what a shoe of so many decks still hides, given the cards of its earlier rounds and
// those face up in this one. A shoe that ran out goes on with its discards, then with fresh decks.
func Unseen(decks int, discards, shown Shoe, ranOut bool) Shoe {
	if ranOut {
		discards = Shoe{}
		decks *= 1 + shown.Size()/(decks*engine.DeckSize)
	}
	unseen := FullShoe(decks)
	for index := range unseen {
		unseen[index] = max(0, unseen[index]-discards[index]-shown[index])
	}
	return unseen
}

// With is the shoe with these cards added. A face-down card is skipped.
func (s Shoe) With(cards engine.Cards) Shoe { return s.add(cards, 1) }

// Without is the shoe with these cards taken out, which can leave a count below zero.
func (s Shoe) Without(cards engine.Cards) Shoe { return s.add(cards, -1) }

func (s Shoe) add(cards engine.Cards, each int) Shoe {
	for _, card := range cards {
		if card != engine.FaceDown {
			s[indexOf(card)] += each
		}
	}
	return s
}

// Validate refuses a shoe from which more cards were taken than it held.
func (s Shoe) Validate() error {
	names := [...]string{"aces", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "ten-value cards"}
	for index, count := range s {
		if count < 0 {
			return fmt.Errorf("the shoe does not hold that many %s: %d too many", names[index], -count)
		}
	}
	return nil
}

// Size is the number of cards.
func (s Shoe) Size() int {
	size := 0
	for _, count := range s {
		size += count
	}
	return size
}

// TenChance is the chance that an unseen card, such as the one under an ace, counts ten.
func (s Shoe) TenChance() float64 {
	if s.Size() == 0 {
		s = oneDeck
	}
	return float64(s[ten]) / float64(s.Size())
}

func indexOf(card engine.Card) int { return card.Value() - 1 }

// cardAt is a card of the value that a Shoe counts at this index.
func cardAt(index int) engine.Card { return engine.Card(index) }

// tally packs a small Shoe into one number, for use as a key. Aces, the most numerous, come last
// so that they may take more than the five bits of the others.
type tally uint64

func tallyOf(index int) tally { return 1 << (5 * (ten - index)) }

// pile is the unseen cards as the solver takes them out and puts them back.
type pile struct {
	left   Shoe
	size   int
	points int // what the cards add up to, with aces as 1
	taken  tally
}

func newPile(cards Shoe) pile {
	p := pile{left: cards, size: cards.Size()}
	for index, count := range cards {
		p.points += (index + 1) * count
	}
	return p
}

func (p *pile) take(index int) {
	p.left[index]--
	p.size--
	p.points -= index + 1
	p.taken += tallyOf(index)
}

func (p *pile) putBack(index int) {
	p.left[index]++
	p.size++
	p.points += index + 1
	p.taken -= tallyOf(index)
}

// chance is how likely the next card is to have this index, when the last few cards of the pile
// are spoken for. Past the end of the pile, cards come in the proportions of a new deck.
func (p *pile) chance(index, spokenFor int) float64 {
	if p.size <= spokenFor {
		return float64(oneDeck[index]) / engine.DeckSize
	}
	return float64(p.left[index]) / float64(p.size)
}

// eachDraw calls visit for each card up to an index that can come next, with that card out of the pile.
func (p *pile) eachDraw(highest, spokenFor int, visit func(index int, chance float64)) {
	empty := p.size <= spokenFor
	for index := range min(highest, ten) + 1 {
		switch chance := p.chance(index, spokenFor); {
		case empty:
			visit(index, chance)
		case chance > 0:
			p.take(index)
			visit(index, chance)
			p.putBack(index)
		}
	}
}
