package load

import (
	"context"
	"fmt"
	"time"

	"tableserver/internal/bot"
	"tableserver/internal/client"
	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

type stage int

const (
	seating stage = iota
	playing
	stopped
	closing
)

// table is one table and its clients, the players first. The Mirror's lock guards all of it.
type table struct {
	client.Mirror
	run    *run
	number int // stands in for the id, which is a secret
	id     string
	guests []*guest
	stage  stage

	// unseated and running count the guests down to the closing of these channels.
	unseated, running int
	seated, gone      chan struct{}
	closed            bool
	lastTrouble       error

	// state is the furthest that any guest has been shown, and mark how far that is.
	state   *protocol.State
	mark    mark
	tracker bot.Tracker
	purses  purses
	shoe    shoeWatch
	journal *journal // nil unless the table is audited

	pace
}

func newTable(r *run, index int, opened protocol.NewTable) *table {
	size := r.Players + r.Spectators
	t := &table{
		run: r, number: index + 1, id: opened.ID,
		unseated: size, seated: make(chan struct{}), gone: make(chan struct{}),
	}
	t.Changed = t.see
	t.Diverged = func(seq int) { t.fault(faultDiverged, "two clients were shown different things at seq %d", seq) }
	if isAmong(index, float64(min(r.Audit, r.Tables))/float64(r.Tables)) {
		t.journal = &journal{rounds: map[int]roundNote{}}
	}
	for place := range size {
		t.guests = append(t.guests, newGuest(t, place, opened.HostKey))
	}
	return t
}

func (t *table) fault(kind fault, format string, args ...any) {
	t.run.meter.fault(kind, fmt.Sprintf("table %d: ", t.number)+fmt.Sprintf(format, args...))
}

// admit needs the lock.
func (t *table) admit(guests []*guest) {
	t.running += len(guests)
	for _, g := range guests {
		t.run.goroutines.Go(g.stay)
	}
}

func (t *table) seat(ctx context.Context) error {
	t.Lock()
	t.admit(t.guests[:t.run.Players])
	t.Unlock()
	select {
	case <-t.seated:
		return nil
	case <-ctx.Done():
	}
	t.Lock()
	defer t.Unlock()
	if t.lastTrouble != nil {
		return fmt.Errorf("table %d was not seated within %v: %w", t.number, t.run.patience(), t.lastTrouble)
	}
	return fmt.Errorf("table %d was not seated within %v", t.number, t.run.patience())
}

// see runs the checks that need only the states, as any guest is shown one.
func (t *table) see(state *protocol.State, dealt engine.Cards) {
	if err := t.shoe.see(state, dealt, t.run.meter); err != nil {
		t.fault(faultShoe, "%v", err)
	}
	mark := markOf(state)
	if mark.isBefore(t.mark) {
		return
	}
	t.state, t.mark = state, mark
	t.tracker.See(state)
	if err := t.purses.see(state); err != nil {
		t.fault(faultChips, "%v", err)
	}
	if t.journal != nil {
		t.journal.see(state, mark)
		t.auditIfDue()
	}
}

func (t *table) begin(firstMove, end time.Time) {
	t.Lock()
	defer t.Unlock()
	t.stage, t.due, t.end = playing, firstMove, end
	for _, g := range t.guests {
		g.planLapse()
	}
	t.advance()
}

func (t *table) stopPlay(end time.Time) {
	t.Lock()
	defer t.Unlock()
	if t.stage == playing {
		t.end = end
		t.countMissedMoves()
	}
	t.stage = stopped
	for _, g := range t.guests {
		g.endLapse()
	}
}

// close has the host close the table, plays out its round, and audits what is left.
func (t *table) close(ctx context.Context) {
	t.Lock()
	t.stage = closing
	t.guests[0].client.Send(protocol.Command{Type: protocol.TypeClose})
	t.advance()
	t.Unlock()

	select {
	case <-t.gone:
	case <-ctx.Done():
	}
	t.Lock()
	t.stage = stopped
	t.abandonMove()
	closed := t.closed
	if !closed {
		t.fault(faultNotClosed, "it could not be closed%s", because(t.lastTrouble))
	}
	t.Unlock()
	if closed && t.journal != nil {
		t.auditTheRest(ctx)
	}
}

func because(err error) string {
	if err == nil {
		return ""
	}
	return ": " + err.Error()
}
