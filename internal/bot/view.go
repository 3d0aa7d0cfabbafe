// Package bot holds the strategies that play by themselves: the built-in ones and Starlark scripts.
//
// Load a Strategy once, and make a Bot from it for each player. At a table, hand the bot each
// protocol.Question; a simulator fills in a View and calls Bet, SideBets, Insure and Play directly.
package bot

import (
	"tableserver/internal/engine"
	"tableserver/internal/odds"
	"tableserver/internal/protocol"
)

// View is what a player at the table can see when they have to decide. Bots do not change it.
type View struct {
	Rules *engine.Rules
	// Chart is basic strategy for Rules. Only Play needs it.
	Chart          *odds.Chart
	MinBet, MaxBet engine.Chips
	Round, Shoe    int
	Seat           int
	// Unseen includes the dealer's face-down card.
	Unseen odds.Shoe

	// Chips is what the player has to stake, and LastNet what they won in the last round that they played.
	Chips, LastNet engine.Chips

	// Match is the one that the player is in, or nil.
	Match *protocol.Match

	// Dealer is the dealer's face-up cards, and Others those of the other seats.
	Dealer engine.Cards
	Others []engine.Cards
	// Hands is the seat's hands, of which the one at HandIndex is to be decided. It is empty when betting.
	Hands     []engine.Hand
	HandIndex int

	// Actions is for Play. MostInsurance and EvenMoney are for Insure.
	Actions       engine.Actions
	MostInsurance engine.Chips
	EvenMoney     bool
}

// Hand is the hand to be decided.
func (v *View) Hand() *engine.Hand { return &v.Hands[v.HandIndex] }

// RunningCount is the Hi-Lo count of the cards seen: +1 for each 2 to 6, and -1 for each ten or ace.
func (v *View) RunningCount() int {
	// A whole shoe counts 0, so the unseen cards tell the count of the rest.
	unseen := &v.Unseen
	return unseen[0] + unseen[9] - unseen[1] - unseen[2] - unseen[3] - unseen[4] - unseen[5]
}

// TrueCount is the running count for each deck still unseen.
func (v *View) TrueCount() float64 {
	return float64(v.RunningCount()*engine.DeckSize) / float64(max(1, v.Unseen.Size()))
}

// Cover answers an offer of insurance. The zero Cover declines.
type Cover struct {
	Stake     engine.Chips
	EvenMoney bool
}
