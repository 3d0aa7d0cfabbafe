package odds

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"tableserver/internal/engine"
)

var (
	typedCard  = regexp.MustCompile(`^(10|[2-9ATJQK])([CDHS]?)`)
	typedWords = strings.NewReplacer(
		"ACE", "A", "TEN", "T", "JACK", "J", "QUEEN", "Q", "KING", "K",
		"♣", "C", "♦", "D", "♥", "H", "♠", "S", "\ufe0f", "",
	)
)

// ParseCards reads cards as people type them: "10,6", "t 6", "A7", "Kh 6d" or "K♥ 6♦".
// A card without a suit is a club.
func ParseCards(text string) (engine.Cards, error) {
	var cards engine.Cards
	for _, word := range strings.FieldsFunc(text, separatesCards) {
		for rest := typedWords.Replace(strings.ToUpper(word)); rest != ""; {
			match := typedCard.FindStringSubmatch(rest)
			if match == nil {
				return nil, fmt.Errorf("%.20q is not a card: write A, 2 to 10, T, J, Q or K, with or without a suit of cdhs", word)
			}
			card, err := engine.ParseCard(strings.Replace(match[1], "10", "T", 1) + strings.ToLower(match[2] + "c")[:1])
			if err != nil {
				return nil, err
			}
			cards, rest = append(cards, card), rest[len(match[0]):]
		}
	}
	if len(cards) == 0 {
		return nil, errors.New("no cards were given: write them as in T,6")
	}
	return cards, nil
}

func separatesCards(r rune) bool {
	return strings.ContainsRune(",;+-/", r) || strings.TrimSpace(string(r)) == ""
}
