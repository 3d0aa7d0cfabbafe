package table

import (
	"errors"
	"sync"
	"time"

	"go.uber.org/zap"

	"tableserver/internal/protocol"
)

// Every change to a game happens between begin and finish.

const retryEvery = 500 * time.Millisecond

var errLapsed = errors.New("this server's lease on the table has lapsed")

// begin gives the game the time. It fails while the game cannot be trusted to match the store.
func (t *Table) begin(now time.Time) error {
	if !t.retryAt.IsZero() || !t.lease.Holds() {
		if err := t.reload(); err != nil {
			t.retryAt = time.Now().Add(retryEvery)
			return err
		}
	}
	t.game.now = later(now, t.game.now)
	return nil
}

// finish carries the game to its next wait, commits it, and only then shows it to everyone.
// The sender, if there is one, also gets the ok for its command.
func (t *Table) finish(sender *Member, id protocol.Number) error {
	g := t.game
	g.advance()
	if err := t.commit(); err != nil {
		t.log.Debug("a commit failed", zap.Error(err))
		t.retryAt = time.Now().Add(retryEvery)
		return err
	}
	t.dismissUnwelcome()
	t.show(sender, id)
	if g.Closed {
		t.dismissAll(protocol.CloseTableClosed)
	}
	return nil
}

// commit also fails if the table may have gone on elsewhere, as when this server was frozen.
func (t *Table) commit() error {
	draft := t.game.changes()
	defer draft.recycle()
	if change := draft.Change; !change.IsEmpty() {
		change.Table, change.Epoch = t.id, t.lease.Epoch()
		started := time.Now()
		if err := t.Store.Commit(change); err != nil {
			return err
		}
		t.Observer.Committed(time.Since(started))
	}
	if !t.lease.Holds() {
		return errLapsed
	}
	return nil
}

var deltaBuffers = sync.Pool{New: func() any { return new([]byte) }}

// show encodes the delta once, and hands each member all that it is due in one write.
func (t *Table) show(sender *Member, id protocol.Number) {
	g := t.game
	state := g.view()
	buffer := deltaBuffers.Get().(*[]byte)
	defer deltaBuffers.Put(buffer)
	delta, changed := protocol.AppendDelta((*buffer)[:0], t.seq+1, t.shown, state, g.round.Dealt)
	recycleView(t.shown)
	if *buffer, t.shown = delta, state; changed {
		t.seq++
	}

	for _, m := range t.members {
		messages := t.outgoing[:0]
		if changed {
			messages = append(messages, delta)
		}
		for _, notice := range g.notices {
			if notice.to == nil || notice.to == m.player {
				messages = append(messages, notice.message)
			}
		}
		if m == sender && id != "" {
			messages = append(messages, protocol.EncodeOK(id, t.seq))
		}
		if len(messages) > 0 {
			m.conn.Send(messages...)
		}
		clear(messages)
		t.outgoing = messages
	}
	g.round.Dealt, g.notices = g.round.Dealt[:0], nil
}

// reload replaces the game with the stored one, since a failed commit may or may not have
// arrived. Every clock starts again, so that nobody runs out of time for the store's fault.
func (t *Table) reload() error {
	if err := t.Store.Ready(t.ctx); err != nil {
		return err
	}
	g, lease, err := claimGame(t.ctx, t.Store, t.id)
	if err != nil {
		_, t.movedAway = errors.AsType[*Elsewhere](err)
		return errors.New(err.Error()) // whatever it was, to a client it is unavailable
	}
	if ownedByOthersSince := lease.Epoch() > t.lease.Epoch()+1; ownedByOthersSince {
		t.dismissAll(protocol.CloseTryAgain)
	}
	t.hold(g, lease)
	for _, m := range t.members {
		m.player = g.players[m.player.id]
		g.touch(m.player).connections++
	}
	// If it did arrive and dealt cards, no delta can list them, so everyone needs a new welcome.
	if shoe := g.showShoe(); t.shown.Shoe != nil && shoe.Dealt > t.shown.Shoe.Dealt {
		t.dismissAll(protocol.CloseTryAgain)
	}
	return t.finish(nil, "")
}
