package postgres

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
	"go.uber.org/zap"

	"tableserver/internal/store"
)

// fenceSQL picks out the changes whose epoch is still the table's. It must write to the row: a
// claim then waits for this commit and loads it, or this waits for the claim and finds the new
// epoch. Merely reading the row would let a commit in behind a claim that is under way.
const fenceSQL = `
	UPDATE tableserver.tables t SET touched = now() FROM change
	WHERE t.id = change.id AND t.epoch = change.epoch
	RETURNING t.number, change.place`

// commitSQL writes a whole batch. A part or an entry names its change by its place in the batch.
const commitSQL = `
	WITH change AS (
		SELECT * FROM unnest($1::text[], $2::bigint[]) WITH ORDINALITY AS c (id, epoch, place)
	), ours AS (` + fenceSQL + `
	), part AS (
		SELECT ours.number, p.key, p.value
		FROM unnest($3::bigint[], $4::text[], $5::bytea[]) AS p (place, key, value) JOIN ours USING (place)
	), kept AS (
		INSERT INTO tableserver.parts SELECT * FROM part WHERE length(value) > 0
		ON CONFLICT (table_number, key) DO UPDATE SET value = excluded.value
	), removed AS (
		DELETE FROM tableserver.parts p USING part
		WHERE coalesce(length(part.value), 0) = 0 AND p.table_number = part.number AND p.key = part.key
	), logged AS (
		INSERT INTO tableserver.history SELECT ours.number, e.log, e.number, e.body
		FROM unnest($6::bigint[], $7::smallint[], $8::bigint[], $9::bytea[]) AS e (place, log, number, body) JOIN ours USING (place)
		ON CONFLICT DO NOTHING
	)
	SELECT array(SELECT place FROM ours)`

const deleteSQL = `
	WITH gone AS (
		DELETE FROM tableserver.tables WHERE id = $1 AND epoch = $2 RETURNING number
	), parts AS (
		DELETE FROM tableserver.parts WHERE table_number = (SELECT number FROM gone)
	)
	DELETE FROM tableserver.history WHERE table_number = (SELECT number FROM gone)`

// write commits one batch in one round trip, which is one transaction.
func (s *Store) write(changes []store.Change, results []error) {
	var batch pgx.Batch
	for _, change := range changes {
		if change.Kind == store.Create {
			batch.Queue(`INSERT INTO tableserver.tables (id) VALUES ($1)`, change.Table)
		}
	}
	var passed []int64
	batch.Queue(s.commitSQL, columns(changes)...).QueryRow(func(row pgx.Row) error { return row.Scan(&passed) })
	for _, change := range changes {
		if change.Kind == store.Delete {
			batch.Queue(deleteSQL, change.Table, change.Epoch)
		}
	}

	ctx, cancel := context.WithTimeout(s.term.Load().ctx, queryWait)
	defer cancel()
	err := s.writer.SendBatch(ctx, &batch).Close()
	if err != nil {
		if s.Ready(ctx) == nil {
			s.log.Warn("a commit failed", zap.Error(err))
		}
		passed = nil
	} else {
		err = store.ErrFenced
	}
	for i := range results {
		results[i] = err
	}
	for _, place := range passed {
		results[place-1] = nil
	}
}

// columns lays changes out as the arrays that commitSQL takes.
func columns(changes []store.Change) []any {
	var ids, keys []string
	var epochs, partPlaces, entryPlaces, numbers []int64
	var logs []int16
	var values, bodies [][]byte
	for i, change := range changes {
		place := int64(i + 1)
		ids, epochs = append(ids, change.Table), append(epochs, change.Epoch)
		first := len(keys)
		for _, part := range slices.Backward(change.Parts) {
			if !slices.Contains(keys[first:], part.Key) { // the last value counts, and a statement may write a row only once
				partPlaces, keys, values = append(partPlaces, place), append(keys, part.Key), append(values, part.Value)
			}
		}
		for _, entry := range change.Entries {
			entryPlaces, logs = append(entryPlaces, place), append(logs, int16(entry.Log))
			numbers, bodies = append(numbers, int64(entry.Number)), append(bodies, entry.Body)
		}
	}
	return []any{ids, epochs, partPlaces, keys, values, entryPlaces, logs, numbers, bodies}
}
