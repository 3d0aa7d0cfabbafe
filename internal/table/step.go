package table

import (
	"errors"
	"time"

	"go.uber.org/zap"

	"tableserver/internal/engine"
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
	// Results that have no pause still get a delta of their own, but share a commit and a write with what follows.
	var results *protocol.State
	if g.resultsAreOver() {
		results = g.view()
		g.openBetting()
		g.advance()
	}
	if err := t.commit(); err != nil {
		t.log.Debug("a commit failed", zap.Error(err))
		t.retryAt = time.Now().Add(retryEvery)
		return err
	}
	t.dismissUnwelcome()
	if results != nil {
		t.show(sender, id, results, g.view())
	} else {
		t.show(sender, id, g.view(), nil)
	}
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
	if t.missedPlay() {
		t.dismissAll(protocol.CloseTryAgain)
	}
	return t.finish(nil, "")
}

// missedPlay reports whether a failed commit did arrive, with cards or results that no delta can now show. Everyone then needs a new welcome.
func (t *Table) missedPlay() bool {
	was, shoe := t.shown, t.game.showShoe()
	if was.Shoe == nil || was.Phase == engine.Settled {
		return false
	}
	return t.game.roundNumber > was.Round || shoe.Number > was.Shoe.Number || shoe.Dealt > was.Shoe.Dealt
}
