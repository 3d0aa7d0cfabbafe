package table

import (
	"errors"
	"time"

	"go.uber.org/zap"

	"tableserver/internal/store"
)

const (
	// The first sweep waits, so that starting a server that was off for months deletes nothing at once.
	expiryInterval = time.Hour
	// A list is trusted for less time than a visited table stays in memory.
	expiryListLife = idleLinger / 2
)

func (r *Registry) keepExpiring() {
	for {
		select {
		case <-r.ctx.Done():
			return
		case <-time.After(expiryInterval):
		}
		if err := r.deleteExpired(); err != nil && r.ctx.Err() == nil {
			r.options.Log.Warn("cannot delete old tables", zap.Error(err))
		}
	}
}

func (r *Registry) deleteExpired() error {
	listed := time.Now()
	ids, err := r.options.Store.Tables(r.ctx, listed.Add(-r.options.KeepFor))
	for _, id := range ids {
		if err != nil || r.ctx.Err() != nil || time.Since(listed) > expiryListLife {
			break
		}
		if r.setDeleting(id) {
			err = r.delete(id)
			r.setDeleting("")
		}
	}
	return err
}

// delete leaves another server's table to that server.
func (r *Registry) delete(id string) error {
	lease, err := r.options.Store.Claim(r.ctx, id)
	if _, elsewhere := errors.AsType[*Elsewhere](err); elsewhere || errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err == nil {
		err = r.options.Store.Commit(store.Change{Kind: store.Delete, Table: id, Epoch: lease.Epoch()})
	}
	if err == nil {
		r.options.Log.Info("table deleted after going untouched", logName(id))
	}
	return err
}

// setDeleting keeps a table from being loaded, unless it is in memory already.
func (r *Registry) setDeleting(id string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.live[id] != nil {
		return false
	}
	r.deleting = id
	return true
}
