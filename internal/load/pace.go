package load

import (
	"slices"
	"time"

	"tableserver/internal/bot"
	"tableserver/internal/client"
	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

// Go's timers fire up to a millisecond late, so moves are let go that much early and timed from then.
const timerSlack = time.Millisecond

// pace is a table's schedule. Moves fall due at fixed times whatever the server does, and go one
// at a time, so a slow answer shows in the latency of every move that had to wait behind it.
type pace struct {
	due, end time.Time
	timer    *time.Timer
	waiting  bool
	// excused is set while the table waits only for absent guests, and moves the schedule on.
	excused bool
	move    move
	spreads []spread
}

// move is the command in flight, if by is set.
type move struct {
	by       *guest
	id       int
	place    place
	decision decision
	// due is zero for a command that is not timed.
	due time.Time
}

// spread is a move's delta on its way to the rest of the table.
type spread struct {
	seq, awaited int
	due          time.Time
}

// advance makes the next move, if it is due and can be made.
func (t *table) advance() {
	if t.move.by != nil || (t.stage != closing && (t.stage != playing || t.waiting || !t.due.Before(t.end))) {
		return
	}
	if t.stage == playing {
		if wait := time.Until(t.due) - timerSlack; wait > 0 {
			t.wakeIn(wait)
			return
		}
	}
	if g := t.nextToMove(); g != nil {
		t.makeMove(g)
	}
}

func (t *table) wakeIn(wait time.Duration) {
	if t.waiting = true; t.timer != nil {
		t.timer.Reset(wait)
		return
	}
	t.timer = time.AfterFunc(wait, func() {
		t.Lock()
		defer t.Unlock()
		if t.waiting = false; t.stage == playing {
			t.run.meter.wokeLate(time.Since(t.due))
			t.advance()
		}
	})
}

func (t *table) nextToMove() *guest {
	if t.state == nil {
		return nil
	}
	var present, absent bool
	for _, g := range t.guests[:t.run.Players] {
		switch {
		case !bot.IsAsked(t.state, g.seat):
		case g.absent:
			absent = true
		case g.client.UpToDate() && markOf(g.client.State()).place == t.mark.place && bot.IsAsked(g.client.State(), g.seat):
			return g
		default:
			present = true
		}
	}
	t.excused = t.excused || (absent && !present)
	return nil
}

func (t *table) makeMove(g *guest) {
	command, err := g.bot.Answer(protocol.Question{State: g.client.State(), Seat: g.seat, Unseen: t.tracker.Unseen()})
	if err != nil {
		t.run.abort(err)
		command = fallback(g.client.State(), g.seat)
	}
	t.move = move{by: g, place: t.mark.place, decision: decisionOf(&command)}
	if t.stage == playing && command.IsMove() {
		now := time.Now()
		if t.excused {
			t.due, t.excused = now, false
		}
		if t.move.due = t.due; now.Before(t.due) {
			t.move.due = now
		}
		t.due = t.due.Add(t.run.Think)
		t.run.meter.inFlight.Add(1)
	}
	t.noteDecision(t.move, func(n *roundNote) { n.possible++ })
	t.move.id = g.client.Send(command)
	if g.sendsTwice && command.IsMove() {
		g.client.Send(command)
		t.run.meter.count(&t.run.meter.tally.SentTwice, 1)
	}
}

// fallback plays for a bot whose script has failed, so that its table can still be closed.
func fallback(state *protocol.State, seat int) protocol.Command {
	switch state.Phase {
	case engine.Playing:
		return protocol.Command{Type: engine.Stand.String(), Turn: new(state.Turn.Number)}
	case engine.Insuring:
		return protocol.Command{Type: protocol.TypeInsurance, Seat: &seat, Round: new(state.Round), Amount: "0"}
	default:
		return protocol.Command{Type: protocol.TypeBet, Seat: &seat, Round: new(state.Round), Amount: protocol.NumberOf(state.Settings.MinBet)}
	}
}

func (t *table) finishMove(g *guest, answer client.Answer) {
	m, now := t.move, time.Now()
	if m.by != g || m.id != answer.ID {
		return // the second of a pair
	}
	t.move = move{}
	overtaken := client.CodeOf(answer.Err) == protocol.Stale && (t.mark.place != m.place || !bot.IsAsked(t.state, g.seat))
	// While a rate limit held one copy up, the second of a pair may have got through.
	counted := answer.Err == nil || (overtaken && (answer.InDoubt || answer.Throttled))
	switch {
	case answer.Err == nil:
		t.noteDecision(m, func(n *roundNote) { n.accepted++ })
	case !overtaken:
		t.fault(faultRefused, "seat %d's %s was refused as %s: %v", g.seat, answer.Command.Type, client.CodeOf(answer.Err), answer.Err)
	case !counted:
		t.noteDecision(m, func(n *roundNote) { n.possible-- })
		t.run.meter.count(&t.run.meter.tally.Overtaken, 1)
	}
	if !m.due.IsZero() {
		t.run.meter.inFlight.Add(-1)
		if counted {
			t.timeMove(m, answer, now)
		}
	}
	if t.run.Think == 0 {
		t.due = now
	}
	t.advance()
}

// timeMove stops the clock at the move's delta, or at the answer if the delta went with a lost connection.
func (t *table) timeMove(m move, answer client.Answer, answeredAt time.Time) {
	g := m.by
	if answer.Err == nil && answer.Seq == g.client.Seq() && g.deltaAt.After(m.due) && !answer.InDoubt {
		answeredAt = g.deltaAt
	}
	t.run.meter.moved(answeredAt.Sub(m.due))
	if answer.Err == nil && !answer.InDoubt {
		t.followSpread(answer.Seq, m.due)
	}
}

func (t *table) followSpread(seq int, due time.Time) {
	const mostSpreads = 256
	s, latest := spread{seq: seq, due: due}, due
	for _, g := range t.guests {
		switch {
		case !g.online || g.absent:
		case g.client.Seq() < seq:
			s.awaited++
		case g.deltaAt.After(latest):
			latest = g.deltaAt
		}
	}
	if s.awaited == 0 {
		t.run.meter.spread(latest.Sub(due))
	} else if len(t.spreads) < mostSpreads {
		t.spreads = append(t.spreads, s)
	}
}

func (t *table) noteSpread(g *guest, at time.Time) {
	i := slices.IndexFunc(t.spreads, func(s spread) bool { return s.seq == g.client.Seq() })
	if i < 0 || g.absent {
		return
	}
	if t.spreads[i].awaited--; t.spreads[i].awaited == 0 {
		t.run.meter.spread(at.Sub(t.spreads[i].due))
		t.spreads = slices.Delete(t.spreads, i, i+1)
	}
}

// countMissedMoves charges the server for the moves that fell due and never got their turn.
func (t *table) countMissedMoves() {
	if t.waiting {
		t.timer.Stop()
	} else if t.run.Think > 0 && !t.excused {
		t.run.meter.missed(t.end.Sub(t.due), t.run.Think)
	}
}

// abandonMove charges the server for a move that it never answered.
func (t *table) abandonMove() {
	if waited := time.Since(t.move.due); !t.move.due.IsZero() {
		t.run.meter.missed(waited, waited)
	}
	t.move = move{}
}
