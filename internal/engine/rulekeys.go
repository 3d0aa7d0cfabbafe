package engine

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// ruleKey is one rule by its public name, with what it accepts.
type ruleKey struct {
	name    string
	accepts string
	set     func(text string) // leaves a value that fails valid if the text is no good
	valid   func() bool
}

func (r *Rules) keys() []ruleKey {
	return []ruleKey{
		wholeKey("decks", &r.Decks, 1, 8),
		fractionKey("penetration", &r.Penetration, 0.9),
		choiceKey("hole_card", &r.HoleCard, Peek, PeekAce, FaceUp, NoHoleCard),
		flagKey("dealer_hits_soft_17", &r.DealerHitsSoft17),
		choiceKey("blackjack_pays", &r.BlackjackPays, ThreeToTwo, SixToFive, TwoToOne, OneToOne),
		choiceKey("double_on", &r.DoubleOn, DoubleAny, DoubleNineToEleven, DoubleTenOrEleven, DoubleNever),
		flagKey("double_soft", &r.DoubleSoft),
		flagKey("double_after_split", &r.DoubleAfterSplit),
		flagKey("nine_redraw", &r.NineRedraw),
		wholeKey("max_splits", &r.MaxSplits, 0, 7),
		choiceKey("split_by", &r.SplitBy, SplitByValue, SplitByRank),
		flagKey("resplit_aces", &r.ResplitAces),
		flagKey("hit_split_aces", &r.HitSplitAces),
		choiceKey("surrender", &r.Surrender, SurrenderNever, SurrenderAny, SurrenderNotAgainstAce),
		choiceKey("insurance", &r.Insurance, NoInsurance, InsureAfterDeal, InsureBeforeSecondCard),
		flagKey("even_money", &r.EvenMoney),
		sideBetsKey(&r.SideBets),
	}
}

// Set changes one rule from its name and value as text, in any letter case.
// Call Validate once every rule is set, since two of them can clash.
func (r *Rules) Set(name, text string) error {
	changed := *r
	keys := changed.keys()
	names := make([]string, len(keys))
	for i, key := range keys {
		if key.name == tidy(name) {
			if key.set(tidy(text)); !key.valid() {
				return fmt.Errorf("%s must be %s, not %.40q", key.name, key.accepts, text)
			}
			*r = changed
			return nil
		}
		names[i] = key.name
	}
	return fmt.Errorf("%.40q is not a rule; the rules are %s", name, strings.Join(names, ", "))
}

// Validate refuses a rule that is out of range, and rules that make no sense together.
func (r *Rules) Validate() error {
	for _, key := range r.keys() {
		if !key.valid() {
			return fmt.Errorf("%s must be %s", key.name, key.accepts)
		}
	}
	if r.HoleCard == FaceUp && r.Insurance == InsureAfterDeal {
		return errors.New("insurance after_deal with hole_card face_up would insure a card in plain view; " +
			"set insurance to before_second_card or none")
	}
	return nil
}

func tidy(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

func wholeKey(name string, value *int, least, most int) ruleKey {
	return ruleKey{
		name:    name,
		accepts: fmt.Sprintf("a whole number from %d to %d", least, most),
		set: func(text string) {
			*value = least - 1
			if number, err := strconv.ParseFloat(text, 64); err == nil && number == float64(int32(number)) {
				*value = int(number)
			}
		},
		valid: func() bool { return *value >= least && *value <= most },
	}
}

func fractionKey(name string, value *float64, most float64) ruleKey {
	return ruleKey{
		name:    name,
		accepts: fmt.Sprintf("a number from 0 to %g", most),
		set: func(text string) {
			*value = -1
			if number, err := strconv.ParseFloat(text, 64); err == nil {
				*value = number
			}
		},
		valid: func() bool { return *value >= 0 && *value <= most },
	}
}

func flagKey(name string, value *bool) ruleKey {
	understood := true
	return ruleKey{
		name:    name,
		accepts: "true or false",
		set:     func(text string) { *value, understood = text == "true", text == "true" || text == "false" },
		valid:   func() bool { return understood },
	}
}

func choiceKey[T ~string](name string, value *T, choices ...T) ruleKey {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return ruleKey{
		name:    name,
		accepts: "one of " + strings.Join(names, ", "),
		set:     func(text string) { *value = T(text) },
		valid:   func() bool { return slices.Contains(choices, *value) },
	}
}
