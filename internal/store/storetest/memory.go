// Package storetest holds the tests that every store must pass, and the model that they are held to.
package storetest

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"tableserver/internal/store"
)

// Memory is the plainest store.Store. Its zero value is ready to use.
type Memory struct {
	store.Sole
	mu     sync.Mutex
	tables map[string]*memoryTable
}

type memoryTable struct {
	parts   store.Parts
	entries []store.Entry
	touched time.Time
}

// Commit implements store.Store.
func (m *Memory) Commit(change store.Change) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.tables == nil {
		m.tables = map[string]*memoryTable{}
	}
	switch change.Kind {
	case store.Create:
		m.tables[change.Table] = &memoryTable{parts: store.Parts{}}
	case store.Delete:
		delete(m.tables, change.Table)
	case store.Update:
	}
	if table := m.tables[change.Table]; table != nil {
		table.parts.Set(change.Parts)
		table.entries, table.touched = store.AppendEntries(table.entries, change.Entries), time.Now()
	}
	return nil
}

// Load implements store.Store.
func (m *Memory) Load(_ context.Context, table string) (store.Parts, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.tables[table] == nil {
		return nil, store.ErrNotFound
	}
	return maps.Clone(m.tables[table].parts), nil
}

// Read implements store.Store.
func (m *Memory) Read(_ context.Context, table string, log store.Log, from, to int, each func(store.Entry) error) error {
	var entries []store.Entry
	m.mu.Lock()
	if m.tables[table] != nil {
		entries = m.tables[table].entries
	}
	m.mu.Unlock()
	for _, entry := range entries {
		if entry.Log == log && entry.Number >= from && entry.Number <= to {
			if err := each(entry); err != nil {
				return err
			}
		}
	}
	return nil
}

// Tables implements store.Store.
func (m *Memory) Tables(_ context.Context, untouchedSince time.Time) ([]string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.tables)), func(table string) bool {
		return !m.tables[table].touched.Before(untouchedSince)
	}), nil
}

// Count implements store.Store.
func (m *Memory) Count(context.Context) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.tables), nil
}

// Ready implements store.Store.
func (m *Memory) Ready(context.Context) error { return nil }

// Close implements store.Store.
func (m *Memory) Close() error { return nil }
