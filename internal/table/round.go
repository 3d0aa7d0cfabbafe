package table

import (
	"slices"
	"time"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
	"tableserver/internal/store"
)

func (g *game) deal() {
	g.countRound()
	if g.match() == nil {
		g.matches.Latest = nil
	}
	stakes := make([]engine.Stake, 0, protocol.MaxSeats)
	var entropy []string
	for s := range g.taken() {
		if g.match() != nil && g.mayBet(s) && s.bet == 0 { // or a leader could win by never betting
			s.setBet(g.minBet(), engine.SideStakes{}, "")
		}
		if s.bet > 0 {
			stakes = append(stakes, engine.Stake{Seat: s.number, Bet: s.bet, Side: s.side, Purse: s.player.wallet()})
		}
		if s.entropy != "" && g.cards == nil {
			entropy = append(entropy, s.entropy)
		}
	}
	if g.cards == nil {
		g.shuffle(entropy)
	}
	g.cards.BeginRound()
	slices.SortFunc(stakes, func(a, b engine.Stake) int { return g.playingOrder(a.Seat, b.Seat) })
	g.round.Deal(g.rules(), g.cards, stakes)
	g.beginWait()
}

// playingOrder compares two seats by which plays first.
func (g *game) playingOrder(a, b int) int {
	const lap = protocol.MaxSeats + 1
	first := g.firstSeat()
	return (a-first+lap)%lap - (b-first+lap)%lap
}

// countRound notes who bet on the round about to be dealt, and who could have but let it go by.
func (g *game) countRound() {
	for _, p := range g.present {
		could, did := false, false
		for s := range g.taken() {
			could, did = could || (s.player == p && g.mayBet(s)), did || (s.player == p && s.bet > 0)
		}
		switch {
		case did && g.match() == nil:
			p.Rounds++
			p.InLedger, p.missedRounds = true, 0
		case did:
			p.missedRounds = 0
		case could && !p.isBot():
			p.missedRounds++
		}
	}
}

func (g *game) isDealtIn(p *player) bool {
	for i := range g.round.Seats {
		if g.seats[g.round.Seats[i].Number].player == p {
			return true
		}
	}
	return false
}

// beginWait follows every move that brings the round to a new point.
func (g *game) beginWait() {
	g.waitSince = g.now
	if g.round.Phase == engine.Playing {
		g.turnNumber++
	}
	if g.round.Phase == engine.Settled {
		g.recordRound()
	}
}

func (g *game) recordRound() {
	record := protocol.RoundRecord{
		Round: g.roundNumber, At: g.now.UnixMilli(),
		Shoe: g.shoe.Number, FromCard: g.cards.Discards(), Cards: g.cards.InPlay(),
		Players:   make(map[string]protocol.PlayerRecord, len(g.round.Seats)),
		Seats:     make([]protocol.SeatRecord, len(g.round.Seats)),
		Dealer:    protocol.ShowDealer(g.round.Dealer),
		Decisions: g.decisions,
		Void:      g.inPlay(),
	}
	for i, playing := range g.round.Seats {
		s := g.seats[playing.Number]
		p := s.player
		record.Players[p.id] = protocol.PlayerRecord{Name: p.Name, Chips: p.Chips, Bought: p.Bought}
		if p.entrant != nil {
			record.Match = g.matches.Count
			record.Players[p.id] = protocol.PlayerRecord{Name: p.Name, Chips: p.entrant.Purse, Bought: g.match().Terms.Chips}
		}
		record.Seats[i] = protocol.SeatRecord{
			Seat: s.number, Player: p.id, Bet: s.bet, Entropy: s.entropy,
			Insurance: playing.Insurance, Side: playing.Side.ByName(), Hands: protocol.ShowHands(playing.Hands),
		}
	}
	d := g.saved.draft()
	d.log(store.Rounds, record.Round, encode(d, &record))
	g.decisions = g.decisions[:0]
}

// lastFinishedRound is 0 before the first.
func (g *game) lastFinishedRound() int {
	if g.round.Phase == engine.Settled {
		return g.roundNumber
	}
	return g.roundNumber - 1
}

// openBetting clears the results and starts the next round, unless the table is closing.
func (g *game) openBetting() {
	if g.Closing {
		g.close()
		return
	}
	g.clearTable()
	switch {
	case g.cards.RanOut():
		g.retireShoe(protocol.ReasonRanOut)
	case g.cards.Dealt() >= g.rules().CutCard():
		g.retireShoe(protocol.ReasonPenetration)
	case g.shoe.Retiring:
		g.retireShoe(protocol.ReasonHost)
	}
	g.applyPending()
}

// applyPending starts all that was waiting for the table to have no bet on it.
func (g *game) applyPending() {
	if g.Pending != (protocol.Config{}) {
		g.applyConfig(g.Pending)
	}
	g.startNextMatch()
}

func (g *game) clearTable() {
	g.finishMatchRound()
	g.round.Phase, g.round.Seats, g.round.Dealer, g.round.Turn = engine.Betting, g.round.Seats[:0], g.round.Dealer[:0], engine.Turn{}
	g.roundNumber++
	g.waitSince = time.Time{}
	for s := range g.taken() {
		s.bet, s.side, s.entropy = 0, engine.SideStakes{}, ""
		if s.leaving {
			g.vacate(s)
		}
	}
}

// close ends the table for good. No round may be in play.
func (g *game) close() {
	if g.round.Phase == engine.Betting {
		g.returnBets()
	} else {
		g.finishMatchRound()
	}
	if match := g.match(); match != nil {
		match.Ended = engine.Stopped
		g.recordMatch()
	}
	g.matches.Next = nil
	g.retireShoe(protocol.ReasonClosed)
	g.Closed, g.Closing, g.Paused, g.Pending, g.queue = true, false, false, protocol.Config{}, nil
}

// recoverFromBackup makes a restored table safe to play on. After the backup was
// made the table may have gone on, shown more cards, and revealed this shoe's seed.
func (g *game) recoverFromBackup() {
	if g.Closed {
		return
	}
	if g.inPlay() {
		for _, playing := range g.round.Seats {
			*playing.Purse += playing.Staked()
		}
		g.recordRound()
	}
	if g.round.Phase != engine.Betting {
		g.clearTable()
	}
	g.returnBets()
	g.retireShoe(protocol.ReasonRestored)
	g.applyPending()
	if g.Closing {
		g.close()
	}
	// Turn numbers that were used after the backup must not come round again.
	g.turnNumber += 1_000_000
}
