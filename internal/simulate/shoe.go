package simulate

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"tableserver/internal/engine"
	"tableserver/internal/odds"
)

// shoe deals as engine.Shoe does, from a fast generator instead of a provable one. It picks
// each card as it is drawn, so a shuffle costs nothing for the cards behind the cut.
type shoe struct {
	numbers rand.PCG
	// cards holds the discards, then the cards in play, then the rest in no particular order.
	cards           engine.Cards
	discards, dealt int
	ranOut          bool
	full            odds.Shoe
	// left counts the cards not drawn.
	left *odds.Shoe
}

func (s *shoe) shuffle() { s.discards, s.dealt, s.ranOut, *s.left = 0, 0, false, s.full }

func (s *shoe) beginRound() { s.discards = s.dealt }

// Draw deals a card. One seat cannot use a whole deck, so an empty shoe always has discards to go on with.
func (s *shoe) Draw() engine.Card {
	if s.dealt == len(s.cards) {
		s.takeBackDiscards()
	}
	rest := s.cards[s.dealt:]
	// Scaling 64 bits down to a few hundred favours no card by more than one part in 10¹⁶.
	pick, _ := bits.Mul64(s.numbers.Uint64(), uint64(len(rest)))
	card := rest[pick]
	rest[pick], rest[0] = rest[0], card
	s.dealt++
	s.left[card.Value()-1]--
	return card
}

func (s *shoe) takeBackDiscards() {
	*s.left = odds.Shoe{}.With(s.cards[:s.discards])
	slices.Reverse(s.cards)
	s.discards, s.dealt, s.ranOut = 0, len(s.cards)-s.discards, true
}
