package engine

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// SideBet is a wager on the first cards, beside the hand. Its number is stored.
type SideBet uint8

// The side bets.
const (
	PerfectPairs SideBet = iota
	TwentyOnePlusThree
)

var sideBetNames = [...]string{"perfect_pairs", "21+3"}

// AllSideBets lists every side bet.
var AllSideBets = [...]SideBet{PerfectPairs, TwentyOnePlusThree}

// ParseSideBet finds the side bet that String names.
func ParseSideBet(name string) (SideBet, bool) {
	index := slices.Index(sideBetNames[:], name)
	return SideBet(index), index >= 0
}

func (bet SideBet) String() string { return sideBetNames[bet] }

// PayLine is one way to win a side bet, and what it pays to 1.
type PayLine struct {
	Name string `json:"name"`
	Pays int    `json:"pays"`
}

var paytables = [...][]PayLine{
	PerfectPairs:       {{"perfect_pair", 25}, {"coloured_pair", 12}, {"mixed_pair", 6}},
	TwentyOnePlusThree: {{"suited_trips", 100}, {"straight_flush", 40}, {"trips", 30}, {"straight", 10}, {"flush", 5}},
}

// Paytable lists the bet's lines, best first. The caller must not change it.
func (bet SideBet) Paytable() []PayLine { return paytables[bet] }

// BestLine is the line that a seat's first two cards and the up card make, if they make one.
func (bet SideBet) BestLine(first, second, up Card) (PayLine, bool) {
	pair, suited := first.Rank() == second.Rank(), first.suit() == second.suit()
	made := []bool{pair && suited, pair && first.isRed() == second.isRed(), pair}
	if bet == TwentyOnePlusThree {
		trips, flush := pair && up.Rank() == first.Rank(), suited && up.suit() == first.suit()
		straight := isStraight(first, second, up)
		made = []bool{trips && flush, straight && flush, trips, straight, flush}
	}
	if best := slices.Index(made, true); best >= 0 {
		return paytables[bet][best], true
	}
	return PayLine{}, false
}

func (c Card) suit() byte { return suitLetters[c/13] }

func (c Card) isRed() bool { return c.suit() == 'd' || c.suit() == 'h' }

// isStraight takes the ace as high or low, but not as both.
func isStraight(a, b, c Card) bool {
	ranks := [3]int{a.Rank(), b.Rank(), c.Rank()}
	slices.Sort(ranks[:])
	return ranks == [3]int{1, 12, 13} || (ranks[1] == ranks[0]+1 && ranks[2] == ranks[1]+1)
}

// SideStake is a seat's stake on one side bet.
type SideStake struct {
	Bet Chips `json:"bet"`
	// Net is 0 until the bet is settled, and Line is empty unless it won.
	Net  Chips  `json:"net,omitempty"`
	Line string `json:"line,omitempty"`
}

// SideStakes is a seat's stakes, indexed by SideBet.
type SideStakes [len(AllSideBets)]SideStake

// Open is the total of the stakes that are not settled.
func (stakes *SideStakes) Open() (total Chips) {
	for i := range stakes {
		if stakes[i].Net == 0 {
			total += stakes[i].Bet
		}
	}
	return total
}

// Net is what the settled stakes won or lost.
func (stakes *SideStakes) Net() (total Chips) {
	for i := range stakes {
		total += stakes[i].Net
	}
	return total
}

// ByName gives the stakes that were placed, or nil if there are none.
func (stakes *SideStakes) ByName() (named map[string]SideStake) {
	for _, bet := range AllSideBets {
		if stakes[bet].Bet > 0 {
			if named == nil {
				named = map[string]SideStake{}
			}
			named[bet.String()] = stakes[bet]
		}
	}
	return named
}

// PlaceSideBets turns amounts by name into stakes beside an opening bet. It fails with
// ErrNotAllowed for a bet that is not on offer, and ErrBadAmount for one out of range.
func (r *Rules) PlaceSideBets(amounts map[string]Chips, opening Chips) (SideStakes, error) {
	var stakes SideStakes
	for name, amount := range amounts {
		switch bet, known := ParseSideBet(name); {
		case !known || (amount != 0 && !r.SideBets.Has(bet)):
			return SideStakes{}, ErrNotAllowed
		case amount < 0 || amount > opening || !amount.IsWhole():
			return SideStakes{}, ErrBadAmount
		default:
			stakes[bet].Bet = amount
		}
	}
	return stakes, nil
}

func (r *Round) settleSideBets() {
	for i := range r.Seats {
		seat := &r.Seats[i]
		for _, bet := range AllSideBets {
			stake := &seat.Side[bet]
			if stake.Bet == 0 {
				continue
			}
			stake.Net = -stake.Bet
			if line, won := bet.BestLine(seat.Hands[0].Cards[0], seat.Hands[0].Cards[1], r.Dealer[0]); won {
				stake.Net, stake.Line = stake.Bet*Chips(line.Pays), line.Name
			}
			*seat.Purse += stake.Bet + stake.Net
		}
	}
}

// SideBets is a set of side bets. In JSON it is a list of their names.
type SideBets uint8

// Has reports whether the bet is in the set.
func (set SideBets) Has(bet SideBet) bool { return set&(1<<bet) != 0 }

// With is the set with the bet added.
func (set SideBets) With(bet SideBet) SideBets { return set | 1<<bet }

// MarshalJSON writes the list of names.
func (set SideBets) MarshalJSON() ([]byte, error) {
	names := []string{}
	for _, bet := range AllSideBets {
		if set.Has(bet) {
			names = append(names, bet.String())
		}
	}
	return json.Marshal(names)
}

// UnmarshalJSON reads the list of names.
func (set *SideBets) UnmarshalJSON(text []byte) error {
	if !set.parse(string(text)) {
		return fmt.Errorf("side_bets must be %s", sideBetsAccepted)
	}
	return nil
}

var sideBetsAccepted = "a list of any of " + strings.Join(sideBetNames[:], ", ")

// parse takes a JSON list, names with commas or spaces between, or "none".
func (set *SideBets) parse(text string) bool {
	*set = 0
	for _, name := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("[],\" \t\r\n", r) }) {
		if bet, known := ParseSideBet(name); known {
			*set = set.With(bet)
		} else if name != "none" {
			return false
		}
	}
	return true
}

func sideBetsKey(value *SideBets) ruleKey {
	understood := true
	return ruleKey{
		name:    "side_bets",
		accepts: sideBetsAccepted,
		set:     func(text string) { understood = value.parse(text) },
		valid:   func() bool { return understood },
	}
}
