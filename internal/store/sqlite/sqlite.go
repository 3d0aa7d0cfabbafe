// Package sqlite keeps tables in a data folder.
//
// Writing to a row for each table would dirty a page for each table in a commit. So a commit
// only appends one record to a journal (commit.go), and what it held stays in memory (unfolded.go)
// until it is folded into the tables' own rows a minute later (fold.go). Reads see both (read.go).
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
	"tableserver/internal/store/journal"
)

// Store is a store.Store in a data folder, which it holds locked.
type Store struct {
	store.Sole
	*store.Batcher
	path    string
	log     *zap.Logger
	lock    *flock.Flock
	readers *sql.DB
	count   atomic.Int64
	failing atomic.Bool

	// writer has one connection, which folds and new tables take in turn.
	writer  *sql.DB
	journal *journal.Journal
	// Both are the Batcher's goroutine's, and are reused.
	updates []store.Change
	record  []byte

	mu       sync.Mutex
	unfolded *unfolded

	oneFold     sync.Mutex
	foldedParts []byte // reused by each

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
	s := &Store{path: path, log: log}
	// FULL syncs at every commit. With NORMAL, a power cut could take back a fold whose journal is gone.
	// On one core moves wait for a checkpoint, so those are kept to a fifth of their usual size.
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

func (s *Store) recoverJournal() (err error) {
	var count int64
	if err := s.writer.QueryRow(`SELECT count(*) FROM tables`).Scan(&count); err != nil {
		return err
	}
	s.count.Store(count)
	if s.unfolded, err = readUnfolded(s.writer, s.path); err != nil {
		return err
	}
	s.journal, err = journalOf(s.path).Open(s.unfolded.lastCommit + 1)
	return err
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

// Close leaves everything in the database's one file, if it can.
func (s *Store) Close() error {
	s.Batcher.Close()
	s.stopFolding()
	s.folding.Wait()
	s.journal.Close()
	// The row takes the next number, in case a commit that failed is in a file under it.
	if err := stow(s.writer, s.unfolded.lastCommit+1, s.unfolded.oldestFirst); err == nil {
		removeJournal(s.path)
	} else {
		s.log.Warn("cannot tidy the journal, which keeps everything for the next start", zap.Error(err))
	}
	err := errors.Join(s.readers.Close(), s.writer.Close())
	if s.lock != nil {
		err = errors.Join(err, s.lock.Unlock())
	}
	return err
}

func transact(db *sql.DB, work func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // after a disk error SQLite has rolled back already, and says so
		return err
	}
	return tx.Commit()
}
