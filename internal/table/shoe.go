package table

import (
	"crypto/rand"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
	"tableserver/internal/store"
)

// shoe is the shoe in play, apart from how far it is dealt. It is stored, and is replaced
// rather than changed, so that comparing pointers tells whether it must be stored again.
type shoe struct {
	Number     int            `json:"number"`
	Seed       engine.Seed    `json:"seed"`
	Commitment string         `json:"commitment"`
	Entropy    []string       `json:"entropy,omitempty"`
	FirstRound int            `json:"first_round,omitempty"`
	Retiring   bool           `json:"retiring,omitempty"`
	Previous   *protocol.Shoe `json:"previous,omitempty"`
}

func newShoe(number int, previous *protocol.Shoe) *shoe {
	s := &shoe{Number: number, Previous: previous}
	_, _ = rand.Read(s.Seed[:]) // never fails
	s.Commitment = s.Seed.Commitment()
	return s
}

// shuffle fixes the order of the cards, at the shoe's first deal.
func (g *game) shuffle(entropy []string) {
	shuffled := *g.shoe
	shuffled.Entropy, shuffled.FirstRound = entropy, g.roundNumber
	g.shoe, g.cards = &shuffled, engine.NewShoe(g.rules().Decks, shuffled.Seed, entropy)
}

// retireShoe reveals the seed and commits to the next. Call it before the rules change, and
// with no undealt bet down: a shoe's commitment must come before any entropy for it.
func (g *game) retireShoe(reason protocol.Reason) {
	revealed, record := g.showShoe(), g.shoeRecord()
	seed := g.shoe.Seed
	revealed.Seed, revealed.Reason, revealed.Retiring = &seed, reason, false
	record.Seed, record.Reason, record.Dealt, record.At = &seed, reason, revealed.Dealt, g.now.UnixMilli()
	if g.cards != nil {
		record.LastRound = g.lastFinishedRound()
	}
	g.saved.draft().log(store.Shoes, record.Number, protocol.Encode(record))
	g.shoe, g.cards = newShoe(record.Number+1, revealed), nil
}

func (g *game) retireOnRequest(_ *player, command *protocol.Command) error {
	switch {
	case command.Shoe != nil && *command.Shoe != g.shoe.Number:
		return protocol.Refuse(protocol.Stale, "shoe %d is not the shoe in play", *command.Shoe)
	case g.isBetweenRounds():
		g.returnBets()
		g.retireShoe(protocol.ReasonHost)
	case !g.shoe.Retiring:
		retiring := *g.shoe
		retiring.Retiring = true
		g.shoe = &retiring
	}
	return nil
}

func (g *game) isBetweenRounds() bool { return g.round.Phase == engine.Betting && !g.betDown() }

// shoeRecord is the shoe in play as the history may show it.
func (g *game) shoeRecord() *protocol.ShoeRecord {
	return &protocol.ShoeRecord{
		Number: g.shoe.Number, Commitment: g.shoe.Commitment, Entropy: g.shoe.Entropy,
		Rules: *g.rules(), FirstRound: g.shoe.FirstRound,
	}
}

func (g *game) showShoe() *protocol.Shoe {
	shown := &protocol.Shoe{
		Number: g.shoe.Number, Commitment: g.shoe.Commitment, Entropy: g.shoe.Entropy,
		Decks: g.rules().Decks, Remaining: g.rules().Decks * engine.DeckSize, Retiring: g.shoe.Retiring,
	}
	if g.cards != nil {
		shown.Remaining, shown.Dealt, shown.Discards = g.cards.Remaining(), g.cards.Dealt(), g.cards.Discards()
		shown.Retiring = shown.Retiring || shown.Dealt >= g.rules().CutCard()
	}
	return shown
}

// unseen counts the cards that nobody has been shown, which anyone who counts could work out.
func (g *game) unseen() (counts [10]int) {
	if g.cards == nil {
		for _, card := range engine.NewDecks(g.rules().Decks) {
			counts[card.Value()-1]++
		}
		return counts
	}
	counts = g.cards.CountRemaining()
	if g.round.HoleCardHidden() {
		counts[g.round.Dealer[1].Value()-1]++
	}
	return counts
}
