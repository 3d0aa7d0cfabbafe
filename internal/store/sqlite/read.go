package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"tableserver/internal/store"
)

// A slow download must not hold a read open, which would stop SQLite from recycling its log.
const entriesPerQuery = 200

// Load gives a table's folded parts with its unfolded ones laid over them.
func (s *Store) Load(ctx context.Context, table string) (store.Parts, error) {
	for {
		s.mu.Lock()
		before := s.unfolded.byTable[table]
		s.mu.Unlock()

		parts, err := s.loadFolded(ctx, table)
		if err != nil {
			return nil, err
		}

		s.mu.Lock()
		undisturbed := s.unfolded.byTable[table] == before
		if undisturbed && before != nil {
			parts.Set(before.Parts)
		}
		s.mu.Unlock()
		if undisturbed {
			return parts, nil
		}
	}
}

func (s *Store) loadFolded(ctx context.Context, table string) (store.Parts, error) {
	var encoded []byte
	err := s.readers.QueryRowContext(ctx, `SELECT parts FROM tables WHERE id = ?`, table).Scan(&encoded)
	if isNoRows(err) {
		return nil, store.ErrNotFound
	}
	if err != nil {
		return nil, err
	}
	list, err := decodeParts(encoded)
	parts := make(store.Parts, len(list))
	parts.Set(list)
	return parts, err
}

// Read passes on the folded entries, and then any later ones.
func (s *Store) Read(ctx context.Context, table string, log store.Log, from, to int, each func(store.Entry) error) error {
	// Taken first, since a fold may move these at any moment.
	var recent []store.Entry
	s.mu.Lock()
	if u := s.unfolded.byTable[table]; u != nil {
		recent = slices.Clone(u.Entries)
	}
	s.mu.Unlock()

	pass := func(entries []store.Entry) error {
		for _, entry := range entries {
			if entry.Log == log && entry.Number >= from && entry.Number <= to {
				if err := each(entry); err != nil {
					return err
				}
				from = entry.Number + 1
			}
		}
		return nil
	}
	for {
		entries, err := s.readFolded(ctx, table, log, from, to)
		if err == nil {
			err = pass(entries)
		}
		if err != nil {
			return err
		}
		if len(entries) < entriesPerQuery {
			return pass(recent)
		}
	}
}

func (s *Store) readFolded(ctx context.Context, table string, log store.Log, from, to int) ([]store.Entry, error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT number, body FROM history
		WHERE table_number = (SELECT number FROM tables WHERE id = ?) AND log = ? AND number BETWEEN ? AND ?
		ORDER BY number LIMIT ?`, table, int(log), from, to, entriesPerQuery)
	if err != nil {
		return nil, err
	}
	var entries []store.Entry
	err = eachRow(rows, func() error {
		entries = append(entries, store.Entry{Log: log})
		entry := &entries[len(entries)-1]
		return rows.Scan(&entry.Number, &entry.Body)
	})
	return entries, err
}

// Tables counts a table with unfolded changes as touched now.
func (s *Store) Tables(ctx context.Context, untouchedSince time.Time) ([]string, error) {
	touchedNow := map[string]bool{}
	if untouchedSince.Before(time.Now()) {
		s.mu.Lock()
		for table := range s.unfolded.byTable {
			touchedNow[table] = true
		}
		s.mu.Unlock()
	}
	rows, err := s.readers.QueryContext(ctx, `SELECT id FROM tables WHERE touched < ? ORDER BY number`, untouchedSince.UnixMilli())
	if err != nil {
		return nil, err
	}
	var tables []string
	err = eachRow(rows, func() error {
		var table string
		err := rows.Scan(&table)
		if !touchedNow[table] {
			tables = append(tables, table)
		}
		return err
	})
	return tables, err
}

// Count is kept in memory, as it is asked for every new table.
func (s *Store) Count(context.Context) (int, error) { return int(s.count.Load()), nil }

func eachRow(rows *sql.Rows, scan func() error) error {
	for rows.Next() {
		if err := scan(); err != nil {
			return errors.Join(err, rows.Close())
		}
	}
	return rows.Err()
}

func isNoRows(err error) bool { return errors.Is(err, sql.ErrNoRows) }
