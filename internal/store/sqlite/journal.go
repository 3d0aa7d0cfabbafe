package sqlite

import (
	"database/sql"
	"slices"
	"time"

	"go.uber.org/zap"

	"tableserver/internal/store"
)

// unfolded is one table's changes that only the journal holds so far.
type unfolded struct {
	table    string
	firstRow int64
	since    time.Time
	parts    []store.Part
	entries  []store.Entry
}

func (u *unfolded) add(change store.Change) {
	u.parts = overwrite(u.parts, change.Parts)
	u.entries = store.AppendEntries(u.entries, change.Entries)
}

// overwrite copies the new values into the old ones' memory.
func overwrite(parts, changes []store.Part) []store.Part {
	for _, change := range changes {
		i := slices.IndexFunc(parts, func(part store.Part) bool { return part.Key == change.Key })
		if i < 0 {
			i, parts = len(parts), append(parts, store.Part{Key: change.Key})
		}
		parts[i].Value = append(parts[i].Value[:0], change.Value...)
	}
	return parts
}

// write commits one batch, all or nothing.
func (s *Store) write(changes []store.Change, results []error) {
	s.writing.Lock()
	defer s.writing.Unlock()

	err := s.writeBatch(changes)
	if wasFailing := s.failing.Swap(err != nil); err != nil && !wasFailing {
		s.log.Error("cannot write to the data folder; moves are refused until it works again", zap.Error(err))
	} else if err == nil && wasFailing {
		s.log.Info("the data folder can be written again")
	}
	for i := range results {
		results[i] = err
	}
}

func (s *Store) writeBatch(changes []store.Change) error {
	onlyUpdates := true
	s.rowBuffer = s.rowBuffer[:0]
	for _, change := range changes {
		if change.Kind == store.Update {
			s.rowBuffer = appendChange(s.rowBuffer, change)
		} else {
			onlyUpdates = false
		}
	}

	var err error
	var added int64
	if onlyUpdates {
		_, err = s.addRow.Exec(s.nextRow, s.rowBuffer)
	} else {
		err = s.transact(func(tx *sql.Tx) (err error) {
			if added, err = createAndDelete(tx, changes); err == nil && len(s.rowBuffer) > 0 {
				_, err = tx.Stmt(s.addRow).Exec(s.nextRow, s.rowBuffer)
			}
			return err
		})
	}
	if err != nil {
		return err
	}
	s.count.Add(added)
	s.remember(s.nextRow, changes)
	s.nextRow++
	return nil
}

// createAndDelete returns the change in the number of tables.
func createAndDelete(tx *sql.Tx, changes []store.Change) (added int64, err error) {
	for _, change := range changes {
		switch change.Kind {
		case store.Create:
			_, err = tx.Exec(`INSERT INTO tables (id, touched, parts) VALUES (?, ?, ?)`,
				change.Table, time.Now().UnixMilli(), appendParts(nil, change.Parts))
			added++
		case store.Delete:
			var number int64
			err = tx.QueryRow(`DELETE FROM tables WHERE id = ? RETURNING number`, change.Table).Scan(&number)
			if isNoRows(err) {
				err = nil
				continue
			}
			if err == nil {
				_, err = tx.Exec(`DELETE FROM history WHERE table_number = ?`, number)
			}
			added--
		case store.Update:
		}
		if err != nil {
			return 0, err
		}
	}
	return added, nil
}

func (s *Store) remember(row int64, changes []store.Change) {
	s.unfoldedMu.Lock()
	defer s.unfoldedMu.Unlock()
	for _, change := range changes {
		if change.Kind != store.Update {
			continue
		}
		u := s.unfolded[change.Table]
		if u == nil {
			u = &unfolded{table: change.Table, firstRow: row, since: time.Now()}
			s.unfolded[change.Table] = u
			s.oldestFirst = append(s.oldestFirst, u)
		}
		u.add(change)
	}
}

// recoverJournal reads back what was not folded. Some of it may have been, which does no harm:
// the last value of a part wins, and an entry is written only once.
func (s *Store) recoverJournal() (err error) {
	// REPLACE covers a row whose commit was reported as failed and yet arrived.
	if s.addRow, err = s.writer.Prepare(`INSERT OR REPLACE INTO journal (number, changes) VALUES (?, ?)`); err != nil {
		return err
	}
	var count int64
	if err := s.writer.QueryRow(`SELECT count(*) FROM tables`).Scan(&count); err != nil {
		return err
	}
	s.count.Store(count)

	rows, err := s.writer.Query(`SELECT number, changes FROM journal ORDER BY number`)
	if err != nil {
		return err
	}
	err = eachRow(rows, func() error {
		var encoded []byte
		if err := rows.Scan(&s.nextRow, &encoded); err != nil {
			return err
		}
		changes, err := decodeChanges(encoded)
		s.remember(s.nextRow, changes)
		return err
	})
	s.nextRow++
	return err
}
