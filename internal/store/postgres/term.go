package postgres

import (
	"context"
	"sync"
	"time"
)

// term is an unbroken run of renewals. A table claimed in one term may have had another owner
// before the next, so a term that has lapsed never holds again.
type term struct {
	ctx        context.Context
	end        context.CancelFunc
	graceUntil time.Time

	mu    sync.Mutex
	until time.Time
	timer *time.Timer
}

func newTerm(until time.Time, afterOutage bool) *term {
	t := &term{until: until}
	t.ctx, t.end = context.WithCancel(context.Background())
	t.timer = time.AfterFunc(time.Until(until), t.end)
	if afterOutage {
		t.graceUntil = time.Now().Add(outageGrace)
	}
	return t
}

// extend reports whether it was in time.
func (t *term) extend(until time.Time) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.holds() || !t.timer.Stop() {
		t.end()
		return false
	}
	t.until = until
	t.timer.Reset(time.Until(until))
	return true
}

// Holds reads the clock itself, since in a process that has just thawed the timer has yet to fire.
func (t *term) Holds() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.holds()
}

func (t *term) holds() bool { return time.Now().Before(t.until) && t.ctx.Err() == nil }

func (t *term) Term() context.Context { return t.ctx }

// inGrace reports whether others' leases should count as alive, even if they have run out.
func (t *term) inGrace() bool { return time.Now().Before(t.graceUntil) }
