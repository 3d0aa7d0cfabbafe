package table

import (
	"slices"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
	"tableserver/internal/store"
)

const mostMatchChips = 1_000_000_000 * engine.Chip

// matches is a table's matches, and is stored.
type matches struct {
	// Count is how many have started.
	Count int `json:"count,omitempty"`
	// Next starts when betting next opens.
	Next *engine.MatchTerms `json:"next,omitempty"`
	// Latest is kept after its end, for the podium, until the next deal.
	Latest     *engine.Match `json:"latest,omitempty"`
	FirstRound int           `json:"first_round,omitempty"`
	Stopping   bool          `json:"stopping,omitempty"`
}

// match is the match being played, or nil.
func (g *game) match() *engine.Match {
	if latest := g.matches.Latest; latest != nil && latest.Ended == "" {
		return latest
	}
	return nil
}

// wallet is the chips that the player plays with: a match's while they are in one, else their own.
func (p *player) wallet() *engine.Chips {
	if p.entrant != nil {
		return &p.entrant.Purse
	}
	return &p.Chips
}

// bindEntrants points each player at their place in the match, or at none once it is over.
func (g *game) bindEntrants() {
	if latest := g.matches.Latest; latest != nil {
		for i := range latest.Entrants {
			p := g.players[latest.Entrants[i].Player]
			if p.entrant = &latest.Entrants[i]; latest.Ended != "" {
				p.entrant = nil
			}
		}
	}
}

// mayBet is false for the seats that only watch a match.
func (g *game) mayBet(s *seat) bool {
	e := s.player.entrant
	return g.match() == nil || (e != nil && e.Out == "" && e.Seat == s.number)
}

func (g *game) minBet() engine.Chips {
	if match := g.match(); match != nil {
		return match.MinBet()
	}
	return g.settings().MinBet
}

// firstSeat is where the order of play starts in a match, and 0 outside one.
func (g *game) firstSeat() int {
	if match := g.match(); match != nil {
		return match.In()[0].Seat
	}
	return 0
}

func (g *game) notDuringMatch(what string) error {
	if g.match() != nil {
		return protocol.Refuse(protocol.NotAllowed, "%s is not allowed during a match", what)
	}
	return nil
}

func (g *game) startMatchOnRequest(_ *player, command *protocol.Command) error {
	if command.Match != nil && (*command.Match != g.matches.Count+1 || g.matches.Next != nil) {
		return protocol.Refuse(protocol.Stale, "match %d is not the next to start", *command.Match)
	}
	if g.match() != nil || g.matches.Next != nil || g.Closing {
		return protocol.Refuse(protocol.NotAllowed, "a match is under way or about to start, or the table is closing")
	}
	limits := g.nextConfig().Settings
	terms := &engine.MatchTerms{
		Rounds: command.Rounds, Chips: limits.StartingChips, MinBet: limits.MinBet, MaxBet: limits.MaxBet,
		DropAfter: slices.Compact(slices.Sorted(slices.Values(command.DropAfter))), RaiseEvery: command.RaiseEvery,
	}
	if command.Chips != "" {
		var err error
		if terms.Chips, err = command.Chips.Chips("chips"); err != nil || terms.Chips > mostMatchChips {
			return protocol.Refuse(protocol.BadAmount, "chips must be a whole number up to %v", mostMatchChips)
		}
	}
	if err := terms.Validate(); err != nil {
		return protocol.Refuse(protocol.BadMessage, "%v", err)
	}
	if g.seatsToEnter() == nil {
		return protocol.Refuse(protocol.NotAllowed, "a match needs two seated players, and one of them a person")
	}
	if g.matches.Next = terms; g.round.Phase == engine.Betting {
		g.returnBets()
		g.applyPending()
	}
	return nil
}

// seatsToEnter is the first seat of everyone who is ready to play, or nil if they are too few for a match.
func (g *game) seatsToEnter() (seats []*seat) {
	for s := range g.taken() {
		if p := s.player; !s.leaving && !p.SittingOut && !slices.ContainsFunc(seats, func(other *seat) bool { return other.player == p }) {
			seats = append(seats, s)
		}
	}
	if len(seats) < 2 || !slices.ContainsFunc(seats, func(s *seat) bool { return !s.player.isBot() }) {
		return nil
	}
	return seats
}

// startNextMatch needs betting to be open with no bet down. If too few are left by then, nothing starts.
func (g *game) startNextMatch() {
	terms := g.matches.Next
	if terms == nil {
		return
	}
	g.matches.Next = nil
	g.seatQueue() // those in line get extra seats, which are no use in a match
	seats := g.seatsToEnter()
	if seats == nil {
		return
	}
	match := &engine.Match{Terms: *terms}
	for _, s := range seats {
		match.Enter(s.player.id, s.number)
		s.player.Matched = true
	}
	g.matches = matches{Count: g.matches.Count + 1, Latest: match, FirstRound: g.roundNumber}
	g.bindEntrants()
	for s := range g.taken() {
		if s.player.entrant != nil && !g.mayBet(s) {
			g.vacate(s)
		}
	}
}

func (g *game) endMatchOnRequest(_ *player, command *protocol.Command) error {
	switch {
	case g.matches.Next != nil && (command.Match == nil || *command.Match == g.matches.Count+1):
		g.matches.Next = nil
	case command.Match != nil && (g.match() == nil || *command.Match != g.matches.Count):
		return protocol.Refuse(protocol.Stale, "match %d is not being played", *command.Match)
	case g.match() == nil:
		return protocol.Refuse(protocol.NotAllowed, "no match is being played")
	default:
		g.matches.Stopping = true
	}
	return nil
}

// finishMatchRound counts the round that has just been played, if it was a match's.
func (g *game) finishMatchRound() {
	if match := g.match(); match != nil {
		if match.FinishRound(); match.Ended != "" {
			g.recordMatch()
		}
	}
}

// reviewMatch withdraws those who have given up their seats, and ends a match that cannot go on. Call it between rounds.
func (g *game) reviewMatch() {
	match := g.match()
	if match == nil {
		return
	}
	hasPerson := false
	for _, e := range match.In() {
		if s := g.seats[e.Seat]; s != nil && s.player.id == e.Player {
			hasPerson = hasPerson || !s.player.isBot()
		} else if match.Ended == "" {
			match.Withdraw(e)
		}
	}
	if match.Ended == "" && (g.matches.Stopping || !hasPerson) { // bots deal no round by themselves
		match.Ended = engine.Stopped
	}
	if match.Ended != "" {
		g.returnBets()
		g.recordMatch()
	}
}

func (g *game) recordMatch() {
	g.matches.Stopping = false
	g.bindEntrants()
	g.saved.draft().log(store.Matches, g.matches.Count, protocol.Encode(g.matchRecord()))
}

func (g *game) matchRecord() *protocol.MatchRecord {
	match := g.matches.Latest
	return &protocol.MatchRecord{
		Number: g.matches.Count, Terms: match.Terms, FirstRound: g.matches.FirstRound,
		Played: match.Played, Ended: match.Ended, Standings: g.standings(true),
	}
}

func (g *game) standings(withStacks bool) []protocol.Standing {
	standings := protocol.ShowStandings(g.matches.Latest, withStacks)
	for i := range standings {
		p := g.players[standings[i].Player]
		standings[i].Name, standings[i].Tag, standings[i].Colour = p.Name, p.Tag, p.Colour
	}
	return standings
}

func (g *game) showMatches(state *protocol.State) {
	state.Matches, state.NextMatch, state.MatchStopping = g.matches.Count, g.matches.Next, g.matches.Stopping
	if latest := g.matches.Latest; latest != nil {
		state.FirstSeat, state.Settings.MinBet = g.firstSeat(), g.minBet()
		state.Match = &protocol.Match{
			Number: g.matches.Count, Terms: latest.Terms, Played: latest.Played, Ended: latest.Ended,
			Standings: g.standings(latest.Ended != ""),
		}
	}
}
