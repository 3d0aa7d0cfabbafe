package sqlite

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"go.uber.org/zap"

	"tableserver/internal/store"
)

const (
	// A longer wait means fewer folds, but more to hold in memory and to read at the next start.
	foldAfter = 30 * time.Second
	// A table that plays this fast is folded early, to bound the same two things.
	foldAtEntries = 64
	// Folds keep commits waiting, so they are done a few tables at a time.
	tablesPerFold = 8
	foldInterval  = 250 * time.Millisecond
	foldBreather  = 5 * time.Millisecond
	foldRetry     = 10 * time.Second
)

func (s *Store) keepFolding(ctx context.Context) {
	for wait := foldInterval; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		switch folded, err := s.fold(time.Now().Add(-foldAfter)); {
		case err != nil:
			s.log.Warn("cannot tidy the journal, which keeps everything meanwhile", zap.Error(err))
			wait = foldRetry
		case folded == tablesPerFold:
			wait = foldBreather
		default:
			wait = foldInterval
		}
	}
}

// fold moves a few tables' changes from the journal to their own rows: those that
// have waited since before the given time, and those that have many.
func (s *Store) fold(waitingSince time.Time) (folded int, err error) {
	s.writing.Lock()
	defer s.writing.Unlock()

	var due []*unfolded
	keepFrom := s.nextRow
	for _, u := range s.oldestFirst {
		if len(due) < tablesPerFold && (u.since.Before(waitingSince) || len(u.entries) >= foldAtEntries) {
			due = append(due, u)
		} else {
			keepFrom = min(keepFrom, u.firstRow)
		}
	}
	if len(due) == 0 {
		return 0, nil
	}
	err = s.transact(func(tx *sql.Tx) error {
		for _, u := range due {
			if err := foldTable(tx, u); err != nil {
				return err
			}
		}
		_, err := tx.Exec(`DELETE FROM journal WHERE number < ?`, keepFrom)
		return err
	})
	if err != nil {
		return 0, err
	}

	s.oldestFirst = slices.DeleteFunc(s.oldestFirst, func(u *unfolded) bool { return slices.Contains(due, u) })
	s.unfoldedMu.Lock()
	defer s.unfoldedMu.Unlock()
	for _, u := range due {
		delete(s.unfolded, u.table)
	}
	return len(due), nil
}

func foldTable(tx *sql.Tx, u *unfolded) error {
	var number int64
	var encoded []byte
	err := tx.QueryRow(`SELECT number, parts FROM tables WHERE id = ?`, u.table).Scan(&number, &encoded)
	if isNoRows(err) {
		return nil // deleted meanwhile
	}
	if err != nil {
		return err
	}
	parts, err := decodeParts(encoded)
	if err != nil {
		return err
	}
	parts = slices.DeleteFunc(overwrite(parts, u.parts), func(part store.Part) bool { return len(part.Value) == 0 })
	_, err = tx.Exec(`UPDATE tables SET touched = ?, parts = ? WHERE number = ?`, time.Now().UnixMilli(), appendParts(nil, parts), number)
	if err != nil || len(u.entries) == 0 {
		return err
	}
	add, err := tx.Prepare(`INSERT OR IGNORE INTO history (table_number, log, number, body) VALUES (?, ?, ?, ?)`)
	if err != nil {
		return err
	}
	for _, entry := range u.entries {
		if _, err := add.Exec(number, int(entry.Log), entry.Number, entry.Body); err != nil {
			return err
		}
	}
	return add.Close()
}
