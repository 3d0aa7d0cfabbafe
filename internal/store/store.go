// Package store is the interface between tables and the databases that keep them.
//
// A store knows nothing of blackjack. To it a table is a few named parts, of which the latest
// value counts, and a few logs of numbered entries, which never change once written.
package store

import (
	"bytes"
	"context"
	"errors"
	"time"
)

// ErrNotFound means that no such table is stored.
var ErrNotFound = errors.New("no such table")

// Always is the time for which Tables lists every table.
var Always = time.Date(9999, time.January, 1, 0, 0, 0, 0, time.UTC)

// Store keeps tables. Every method may be called from any goroutine.
type Store interface {
	// Claim makes this server a table's owner, in a new epoch, or fails with *Elsewhere.
	// Load after claiming: no commit of an earlier epoch can arrive from then on.
	Claim(ctx context.Context, table string) (Lease, error)
	// Commit returns nil once the whole change is on disk. After an error the change may or may
	// not be there, but never in part, so load the table again. One table's commits must not overlap.
	Commit(change Change) error
	// Load gives a table's parts as one commit left them.
	Load(ctx context.Context, table string) (Parts, error)
	// Read passes a log's entries numbered from..to to each, in order, holding few in memory.
	Read(ctx context.Context, table string, log Log, from, to int, each func(Entry) error) error
	// Tables lists the tables whose last commit was before the given time.
	Tables(ctx context.Context, untouchedSince time.Time) ([]string, error)
	// Count is the number of tables.
	Count(ctx context.Context) (int, error)
	// Ready returns an error while commits would fail.
	Ready(ctx context.Context) error
	// Close finishes the commits under way and fails any later ones.
	Close() error
}

// Kind is what a Change does to its table.
type Kind uint8

// The kinds of change.
const (
	Update Kind = iota
	Create      // with parts, and no entries
	Delete      // the table and its logs
)

// Change is one commit to one table. Its memory may be reused once Commit has returned.
type Change struct {
	Kind  Kind
	Table string
	// Epoch is that of the table's Lease. Create takes none.
	Epoch   int64
	Parts   []Part
	Entries []Entry
}

// IsEmpty reports whether there is nothing to commit.
func (c Change) IsEmpty() bool { return c.Kind == Update && len(c.Parts) == 0 && len(c.Entries) == 0 }

// Part is a new value for one named part of a table. An empty value removes the part.
type Part struct {
	Key   string
	Value []byte
}

// Parts is a table's parts by name.
type Parts map[string][]byte

// Set applies copies of the changes to the parts.
func (parts Parts) Set(changes []Part) {
	for _, part := range changes {
		if len(part.Value) == 0 {
			delete(parts, part.Key)
		} else {
			parts[part.Key] = bytes.Clone(part.Value)
		}
	}
}

// Log names one of a table's logs. The numbers are stored.
type Log uint8

// The logs.
const (
	Rounds  Log = 1
	Shoes   Log = 2
	Matches Log = 3
)

// Logs is every log.
var Logs = []Log{Rounds, Shoes, Matches}

// AppendEntries adds copies of the entries to a list.
func AppendEntries(list, entries []Entry) []Entry {
	for _, entry := range entries {
		entry.Body = bytes.Clone(entry.Body)
		list = append(list, entry)
	}
	return list
}

// Entry is one addition to a log.
type Entry struct {
	Log    Log
	Number int
	Body   []byte
}
