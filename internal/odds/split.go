package odds

import "tableserver/internal/engine"

// A split is valued without playing its hands against each other. Cards that a hand's play does
// not depend on leave its value unchanged, so all that matters about the other hands is which of
// them drew another pair card. With p as the chance of a pair card, the expected number of hands
// is a polynomial in p. Without replacement, each power pᵏ becomes the chance that k given cards
// are all pair cards, times a hand's value with those k cards out of the shoe.

// polynomial holds the coefficient of each power of p. Eight hands need powers up to 13.
type polynomial [16]float64

// splitHands describes the hands that some one-card hands end as.
type splitHands struct {
	// open counts second cards dealt while a pair would be split again, and closed those dealt after.
	open, closed polynomial
}

// countHands follows one-card hands that split again whenever they can, so many more times at most.
func countHands(hands, resplits int) (count splitHands) {
	if hands == 0 || resplits == 0 {
		count.closed[0] = float64(hands)
		return count
	}
	paired, unpaired := countHands(hands+1, resplits-1), countHands(hands-1, resplits)
	count = unpaired
	count.open[0]++
	for power := 1; power < len(count.open); power++ {
		count.open[power] += paired.open[power-1] - unpaired.open[power-1]
		count.closed[power] += paired.closed[power-1] - unpaired.closed[power-1]
	}
	return count
}

// split is the value of splitting the hand in a seat that has split so many times and has so many
// hands waiting for a second card. What it costs those hands to have one split fewer is included.
func (s *solver) split(splits, waiting int) float64 {
	hand, cards := s.hand, s.cards
	defer func() { s.hand, s.cards, s.known = hand, cards, &s.unsplitKnown }()
	s.known = &s.splitKnown
	s.known.forget()
	card := hand.Cards[0]
	index := indexOf(card)
	s.hand = engine.Hand{Cards: append(make(engine.Cards, 0, bestTotal+1), card, card), Split: true}

	var with, without splitHands
	if s.rules.Allowed(&s.hand, s.up, splits).Has(engine.Split) {
		resplits := s.rules.MaxSplits - splits
		with, without = countHands(waiting+2, resplits-1), countHands(waiting, resplits)
	} else {
		with = countHands(2, 0)
	}

	single := holding{}.with(index)
	value, allPairs := 0.0, 1.0
	for power := 0; power < len(with.open) && allPairs > 0; power++ {
		open, closed := with.open[power]-without.open[power], with.closed[power]-without.closed[power]
		if open+closed != 0 {
			s.hand.Cards = s.hand.Cards[:1]
			value += (open + closed) * allPairs * s.draw(single)
		}
		allPairs *= s.cards.chance(index, s.holeCards) * s.pairingShare(card, splits+2+power)
		if allPairs > 0 && s.cards.size > s.holeCards {
			s.cards.take(index)
		}
		s.known.forget() // no hand comes up again with another pair card out, and a small memo stays in the cache
		if open != 0 && allPairs > 0 {
			// An open hand that draws a pair card is split, not played as draw assumed.
			s.hand.Cards = append(s.hand.Cards[:1], card)
			value -= open * allPairs * s.playOn(single.with(index))
		}
	}
	return value
}

// pairingShare is how many of the unseen cards of this card's value pair with it, as a share,
// when so many of its rank are known to be out. It is under 1 only for tens that split by rank.
func (s *solver) pairingShare(card engine.Card, out int) float64 {
	if indexOf(card) != ten || s.rules.SplitBy == engine.SplitByValue {
		return 1
	}
	return sameRankShare(s.rules.Decks, out)
}

func sameRankShare(decks, out int) float64 {
	full := FullShoe(decks)
	ofOneRank := full[ace]
	if out >= ofOneRank {
		return 0
	}
	return float64(ofOneRank-out) / float64(full[ten]-out)
}
