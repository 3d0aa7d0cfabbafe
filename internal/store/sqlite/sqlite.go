// Package sqlite keeps tables in a data folder.
//
// Writing to a row for each table would dirty a page for each table in a commit. So a commit
// only appends one row to a journal (journal.go), and what it held stays in memory until it is
// folded into the tables' own rows some seconds later (fold.go). Reads see both (read.go).
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"
	"go.uber.org/zap"
	_ "modernc.org/sqlite" // the driver, which needs no cgo

	"tableserver/internal/store"
)

// Store is a store.Store in a data folder, which it holds locked.
type Store struct {
	store.Sole
	*store.Batcher
	log     *zap.Logger
	lock    *flock.Flock
	readers *sql.DB
	count   atomic.Int64
	failing atomic.Bool

	writing     sync.Mutex // guards the writer and the fields after it
	writer      *sql.DB
	addRow      *sql.Stmt
	nextRow     int64
	rowBuffer   []byte
	oldestFirst []*unfolded

	unfoldedMu sync.Mutex // changing the map or its values takes writing too
	unfolded   map[string]*unfolded

	stopFolding context.CancelFunc
	folding     sync.WaitGroup
}

var _ store.Store = (*Store)(nil)

// Open opens the data folder, making it if need be. Its errors say what the user should do,
// and it changes nothing in a folder that it refuses.
func Open(folder string, log *zap.Logger) (*Store, error) {
	lock, err := lockFolder(folder)
	if err != nil {
		return nil, err
	}
	s, err := openFile(filepath.Join(folder, fileName), log)
	if err != nil {
		return nil, errors.Join(explain(folder, err), lock.Unlock())
	}
	s.lock = lock
	return s, nil
}

func openFile(path string, log *zap.Logger) (*Store, error) {
	if err := prepare(path, log); err != nil {
		return nil, err
	}
	s := &Store{log: log, unfolded: map[string]*unfolded{}}
	// FULL syncs at every commit. With NORMAL, a power cut could take back what players saw.
	// Commits wait for a checkpoint, so those are kept to a fifth of their usual size.
	s.writer = connect(path, 1, "_pragma=journal_mode(wal)", "_pragma=synchronous(full)",
		"_pragma=fullfsync(on)", "_pragma=journal_size_limit(16777216)", "_txlock=immediate", "_pragma=wal_autocheckpoint(200)")
	s.readers = connect(path, 4, "_pragma=query_only(on)", "_pragma=cache_size(-512)")
	if err := s.recoverJournal(); err != nil {
		return nil, errors.Join(err, s.readers.Close(), s.writer.Close())
	}
	s.Batcher = store.NewBatcher(s.write)
	ctx, stop := context.WithCancel(context.Background())
	s.stopFolding = stop
	s.folding.Go(func() { s.keepFolding(ctx) })
	return s, nil
}

// connect is lazy: errors come with the first statement.
func connect(path string, connections int, options ...string) *sql.DB {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: strings.Join(append(options, "_pragma=busy_timeout(2000)"), "&"),
	}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		panic(err) // only an unregistered driver fails here
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}

// Ready tries an empty commit if the last one failed.
func (s *Store) Ready(context.Context) error {
	if !s.failing.Load() {
		return nil
	}
	return s.Commit(store.Change{})
}

// Close leaves unfolded changes in the journal, where the next Open finds them.
func (s *Store) Close() error {
	s.Batcher.Close()
	s.stopFolding()
	s.folding.Wait()
	err := errors.Join(s.addRow.Close(), s.readers.Close(), s.writer.Close())
	if s.lock != nil {
		err = errors.Join(err, s.lock.Unlock())
	}
	return err
}

func (s *Store) transact(work func(*sql.Tx) error) error {
	tx, err := s.writer.Begin()
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // after a disk error SQLite has rolled back already, and says so
		return err
	}
	return tx.Commit()
}
