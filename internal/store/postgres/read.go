package postgres

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"tableserver/internal/store"
)

// A slow download must not keep a connection from others.
const entriesPerQuery = 200

func collect[T any](ctx context.Context, s *Store, scan pgx.RowToFunc[T], query string, args ...any) ([]T, error) {
	ctx, cancel := context.WithTimeout(ctx, queryWait)
	defer cancel()
	rows, err := s.readers.Query(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, scan)
}

// Load implements store.Store.
func (s *Store) Load(ctx context.Context, table string) (store.Parts, error) {
	list, err := collect(ctx, s, pgx.RowToStructByPos[store.Part], `
		SELECT coalesce(key, ''), value FROM tableserver.tables LEFT JOIN tableserver.parts ON table_number = number WHERE id = $1`, table)
	if err != nil {
		return nil, err
	}
	if len(list) == 0 {
		return nil, store.ErrNotFound
	}
	parts := make(store.Parts, len(list))
	parts.Set(list)
	return parts, nil
}

// Read implements store.Store.
func (s *Store) Read(ctx context.Context, table string, log store.Log, from, to int, each func(store.Entry) error) error {
	for {
		entries, err := collect(ctx, s, pgx.RowToStructByPos[store.Entry], `
			SELECT log, number, body FROM tableserver.history
			WHERE table_number = (SELECT number FROM tableserver.tables WHERE id = $1) AND log = $2 AND number BETWEEN $3 AND $4
			ORDER BY number LIMIT $5`, table, int16(log), from, to, entriesPerQuery)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if err := each(entry); err != nil {
				return err
			}
			from = entry.Number + 1
		}
		if len(entries) < entriesPerQuery {
			return nil
		}
	}
}

// Tables implements store.Store.
func (s *Store) Tables(ctx context.Context, untouchedSince time.Time) ([]string, error) {
	return collect(ctx, s, pgx.RowTo[string], `SELECT id FROM tableserver.tables WHERE touched < $1 ORDER BY number`, untouchedSince)
}

// Count implements store.Store.
func (s *Store) Count(ctx context.Context) (int, error) {
	counts, err := collect(ctx, s, pgx.RowTo[int], `SELECT count(*) FROM tableserver.tables`)
	if err != nil {
		return 0, err
	}
	return counts[0], nil
}
