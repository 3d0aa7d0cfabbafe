package main

import (
	"fmt"
	"strconv"
	"strings"

	"tableserver/internal/engine"
	"tableserver/internal/odds"
)

// chartGrid is a strategy chart laid out for reading.
type chartGrid struct {
	Title  string     `json:"title"`
	Dealer []string   `json:"dealer"`
	Rows   []chartRow `json:"rows"`
}

type chartRow struct {
	Kind  string   `json:"kind"`
	Hand  string   `json:"hand"`
	Plays []string `json:"plays"`
}

// example is cards that stand for a row or a column.
type example struct {
	kind, label string
	cards       engine.Cards
}

// cardsWorth is a card of each value, with an ace as 1 or 11.
func cardsWorth(values ...int) (cards engine.Cards) {
	deck := engine.NewDecks(1)
	for _, value := range values {
		cards = append(cards, deck[(value-1)%10])
	}
	return cards
}

func hardTotals(from, to int) (totals []example) {
	for total := from; total <= to; total++ {
		high := min(total-2, 10)
		totals = append(totals, example{"hard", strconv.Itoa(total), cardsWorth(high, total-high)})
	}
	return totals
}

func chartGrids(rules *engine.Rules, chart *odds.Chart) []chartGrid {
	hands := hardTotals(5, 19)
	for value := 2; value <= 9; value++ {
		hands = append(hands, example{"soft", ranksOf(cardsWorth(1, value)), cardsWorth(1, value)})
	}
	var upCards, softTotals []example
	for value := 2; value <= 11; value++ {
		hands = append(hands, example{"pair", ranksOf(cardsWorth(value, value)), cardsWorth(value, value)})
		upCards = append(upCards, example{label: ranksOf(cardsWorth(value)), cards: cardsWorth(value)})
	}
	if rules.HoleCard != engine.FaceUp {
		return []chartGrid{newChartGrid(rules, chart, "Dealer's up card", hands, upCards)}
	}
	for value := 1; value <= 9; value++ {
		softTotals = append(softTotals, example{label: strconv.Itoa(11 + value), cards: cardsWorth(value, 1)})
	}
	return []chartGrid{
		newChartGrid(rules, chart, "Dealer's hard total", hands, hardTotals(4, 20)),
		newChartGrid(rules, chart, "Dealer's soft total", hands, softTotals),
	}
}

func newChartGrid(rules *engine.Rules, chart *odds.Chart, title string, hands, dealers []example) chartGrid {
	grid := chartGrid{Title: title}
	for _, dealer := range dealers {
		grid.Dealer = append(grid.Dealer, dealer.label)
	}
	for _, hand := range hands {
		row := chartRow{Kind: hand.kind, Hand: hand.label}
		for _, dealer := range dealers {
			allowed := rules.Allowed(&engine.Hand{Cards: hand.cards}, dealer.cards[0], 0)
			best := chart.Play(hand.cards, dealer.cards, allowed)
			play := actionLetters[best]
			if best == engine.Double || best == engine.Surrender {
				play += strings.ToLower(actionLetters[chart.Play(hand.cards, dealer.cards, allowed.Without(best))])
			}
			row.Plays = append(row.Plays, play)
		}
		grid.Rows = append(grid.Rows, row)
	}
	return grid
}

var actionLetters = map[engine.Action]string{
	engine.Hit: "H", engine.Stand: "S", engine.Double: "D", engine.Split: "P", engine.Surrender: "R",
}

// letterColours holds ANSI backgrounds, for black text: green, yellow, cyan, magenta and white.
var letterColours = map[string]int{"H": 102, "S": 103, "D": 106, "P": 105, "R": 47}

func drawCharts(grids []chartGrid, coloured bool) string {
	var text strings.Builder
	cell := func(play string) string {
		if coloured {
			return fmt.Sprintf("\x1b[30;%dm %-2s \x1b[0m", letterColours[play[:1]], play)
		}
		return fmt.Sprintf(" %-2s ", play)
	}
	for _, grid := range grids {
		fmt.Fprintf(&text, "\n%7s%s", "", grid.Title)
		for i, row := range grid.Rows {
			if i == 0 || row.Kind != grid.Rows[i-1].Kind {
				fmt.Fprintf(&text, "\n%-6s", row.Kind)
				for _, dealer := range grid.Dealer {
					fmt.Fprintf(&text, " %-3s", dealer)
				}
				text.WriteString("\n")
			}
			fmt.Fprintf(&text, "%5s ", row.Hand)
			for _, play := range row.Plays {
				text.WriteString(cell(play))
			}
			text.WriteString("\n")
		}
	}
	fmt.Fprintf(&text, "\n%shit %sstand %sdouble %ssplit %ssurrender\n", cell("H")+" ", cell("S")+" ", cell("D")+" ", cell("P")+" ", cell("R")+" ")
	text.WriteString("A second letter is the play when the first is not allowed.\n")
	return text.String()
}
