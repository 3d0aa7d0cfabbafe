package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"tableserver/internal/engine"
	"tableserver/internal/odds"
)

type oddsCommand struct {
	ruleFlags
	Hand   *string `placeholder:"CARDS" help:"Price each action on this hand, such as T,6. Needs --dealer."`
	Dealer *string `placeholder:"CARDS" help:"The dealer's up card, or both cards where both are face up."`
	Seen   *string `placeholder:"CARDS" help:"Other cards that have left the shoe."`
	JSON   bool    `help:"Print JSON."`
}

func (c *oddsCommand) Run(out *console) error {
	preset, err := c.preset()
	if err != nil {
		return err
	}
	rules := &preset.Rules
	// No figure here takes insurance, so a preset's need not stand in the way of a face-up hole card.
	if rules.Validate() != nil && !strings.Contains(strings.ToLower(strings.Join(c.Rule, " ")), "insurance") {
		rules.Insurance = engine.NoInsurance
	}
	if err := rules.Validate(); err != nil {
		return usageError("%w", err)
	}
	seen, err := flagCards("--seen", c.Seen)
	if err != nil {
		return err
	}
	switch unseen := odds.FullShoe(rules.Decks).Without(seen); {
	case (c.Hand == nil) != (c.Dealer == nil):
		return usageError("--hand and --dealer go together, as in --hand T,6 --dealer T")
	case c.Hand != nil:
		return c.priceHand(out, preset, unseen)
	default:
		return c.priceGame(out, preset, unseen)
	}
}

func flagCards(flag string, typed *string) (engine.Cards, error) {
	if typed == nil {
		return nil, nil
	}
	cards, err := odds.ParseCards(*typed)
	if err != nil {
		return nil, usageError("%s: %w", flag, err)
	}
	return cards, nil
}

func (c *oddsCommand) priceGame(out *console, preset engine.Preset, unseen odds.Shoe) error {
	const cardsInADeal = 4
	if err := unseen.Validate(); err != nil {
		return usageError("--seen: %w", err)
	}
	if unseen.Size() < cardsInADeal {
		return usageError("--seen leaves too few cards to deal a round")
	}
	game := odds.Solve(&preset.Rules, unseen)
	result := struct {
		Preset          string             `json:"preset"`
		Rules           engine.Rules       `json:"rules"`
		PlayerEVPercent float64            `json:"player_ev_percent"`
		SideBets        map[string]float64 `json:"side_bets_player_ev_percent,omitempty"`
		Charts          []chartGrid        `json:"charts,omitempty"`
	}{Preset: preset.Name, Rules: preset.Rules, PlayerEVPercent: 100 * game.PlayerEV, SideBets: map[string]float64{}}

	text := fmt.Sprintf("Rules: %s\nHouse edge: %.4f%% of the opening bet, with the best play", c.describe(preset), -result.PlayerEVPercent)
	if game.PlayerEV > 0 {
		text += ". This game favours the player"
	}
	text += ".\n"
	if c.Seen == nil { // a part of a shoe may not be able to deal every cell, and its suits are not known
		for _, bet := range engine.AllSideBets {
			if preset.Rules.SideBets.Has(bet) {
				result.SideBets[bet.String()] = bet.PlayerEVPercent(preset.Rules.Decks)
				text += fmt.Sprintf("House edge on %s: %.4f%% of its stake.\n", bet, -result.SideBets[bet.String()])
			}
		}
		result.Charts = chartGrids(&preset.Rules, game.Chart)
		text += drawCharts(result.Charts, isTerminal(out.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb")
	}
	return printResult(out.Stdout, c.JSON, result, text)
}

func (c *oddsCommand) priceHand(out *console, preset engine.Preset, unseen odds.Shoe) error {
	hand, handErr := flagCards("--hand", c.Hand)
	dealer, dealerErr := flagCards("--dealer", c.Dealer)
	if err := cmp.Or(handErr, dealerErr); err != nil {
		return err
	}
	rules := &preset.Rules
	values, err := odds.Evaluate(rules, odds.Position{Hand: engine.Hand{Cards: hand}, Dealer: dealer, Unseen: unseen.Without(hand).Without(dealer)})
	if err != nil {
		return usageError("%s against %s: %w", ranksOf(hand), ranksOf(dealer), err)
	}
	result := struct {
		Preset string             `json:"preset"`
		Rules  engine.Rules       `json:"rules"`
		Best   string             `json:"best"`
		EV     map[string]float64 `json:"ev"`
	}{preset.Name, preset.Rules, values.Best().String(), map[string]float64{}}

	var text strings.Builder
	fmt.Fprintf(&text, "Rules: %s\n%s against %s, in opening bets%s:\n\n", c.describe(preset), ranksOf(hand), ranksOf(dealer), blackjackNote(rules, dealer))
	for _, action := range slices.SortedStableFunc(values.Actions.All(), func(a, b engine.Action) int { return cmp.Compare(values.EV[b], values.EV[a]) }) {
		result.EV[action.String()] = values.EV[action]
		fmt.Fprintf(&text, "  %-10s %+.6f", action, values.EV[action])
		if action == values.Best() {
			text.WriteString("  best")
		}
		text.WriteString("\n")
	}
	return printResult(out.Stdout, c.JSON, result, text.String())
}

func blackjackNote(rules *engine.Rules, dealer engine.Cards) string {
	switch total, _ := dealer.Total(); {
	case len(dealer) > 1 || total < 10:
		return ""
	case rules.BlackjackKnownEarly(dealer[0]):
		return ", once the dealer has checked and has no blackjack"
	default:
		return ", while the dealer may still have blackjack"
	}
}

// ranksOf leaves out suits, which make no difference and may not have been given.
func ranksOf(cards engine.Cards) string {
	ranks := make([]string, len(cards))
	for i, card := range cards {
		ranks[i] = card.String()[:1]
	}
	return strings.Join(ranks, ",")
}
