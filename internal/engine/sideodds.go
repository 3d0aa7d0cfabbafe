package engine

// PlayerEVPercent is what the bet wins on average from a full shoe, by counting every deal.
func (bet SideBet) PlayerEVPercent(decks int) float64 {
	var deals, won int64
	for first := range Card(DeckSize) {
		for second := range Card(DeckSize) {
			for up := range Card(DeckSize) {
				ways := int64(decks * (decks - count(second == first)) * (decks - count(up == first) - count(up == second)))
				deals += ways
				if line, wins := bet.BestLine(first, second, up); wins {
					won += ways * int64(line.Pays)
				} else {
					won -= ways
				}
			}
		}
	}
	return 100 * float64(won) / float64(deals)
}

func count(isSame bool) int {
	if isSame {
		return 1
	}
	return 0
}
