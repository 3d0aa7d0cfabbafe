package sqlite

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"go.uber.org/zap"

	"tableserver/internal/store"
	"tableserver/internal/store/storetest"
	"tableserver/internal/testkit"
)

// killed is a store whose Close tidies nothing, like kill -9.
type killed struct{ *Store }

func (s killed) Close() error {
	s.Batcher.Close()
	s.stopFolding()
	s.folding.Wait()
	s.journal.Close()
	return errors.Join(s.readers.Close(), s.writer.Close(), s.lock.Unlock())
}

func TestStoreThatIsAlwaysKilled(t *testing.T) {
	storetest.Run(t, func(t *testing.T) storetest.Subject {
		folder := t.TempDir()
		return storetest.Subject{
			Open: func() store.Store { return killed{open(t, folder)} },
			Tidy: func(s store.Store) { foldAll(t, s.(killed).Store) },
		}
	})
}

// killedFolder holds a table whose last two values are in a file of the journal.
func killedFolder(t *testing.T) (folder, journalFile string) {
	folder = t.TempDir()
	s := open(t, folder)
	put(t, s, store.Create, "table", "0")
	put(t, s, store.Update, "table", "first")
	put(t, s, store.Update, "table", "second")
	testkit.Check(t, killed{s}.Close())
	files, err := journalOf(s.path).Files()
	testkit.Check(t, err)
	return folder, files[0]
}

func TestADamagedJournalIsRefusedAndRestoreKeepsIt(t *testing.T) {
	folder, file := killedFolder(t)
	backup := filepath.Join(t.TempDir(), "backup")
	testkit.Check(t, Backup(folder, backup))
	good, _ := os.ReadFile(file)
	spoilt := strings.Replace(string(good), "first", "worst", 1)
	testkit.Check(t, os.WriteFile(file, []byte(spoilt), 0o600))

	if _, err := Open(folder, zap.NewNop()); err == nil || !strings.Contains(err.Error(), "restore FILE") || !strings.Contains(err.Error(), filepath.Base(file)) {
		t.Fatalf("got %v", err)
	}
	keptAs, err := Restore(folder, backup, func(store.Store) error { return nil })
	testkit.Check(t, err)
	if kept, _ := os.ReadFile(journalOfKept(t, keptAs)); string(kept) != spoilt {
		t.Fatal("the journal was not kept beside its database")
	}
	s := open(t, folder)
	defer func() { testkit.Check(t, s.Close()) }()
	wantPart(t, s, "table", "second")
}

func journalOfKept(t *testing.T, database string) string {
	files, err := journalOf(database).Files()
	if len(files) != 1 {
		t.Fatalf("the journal's files are %v (%v)", files, err)
	}
	return files[0]
}

func TestAJournalWithoutItsDatabaseIsRefused(t *testing.T) {
	folder, _ := killedFolder(t)
	testkit.Check(t, os.Remove(filepath.Join(folder, fileName)))
	if _, err := Open(folder, zap.NewNop()); err == nil || !strings.Contains(err.Error(), "the file is missing") {
		t.Fatalf("got %v", err)
	}
}

// countUp commits n to one of three parts in turn, and entry n, for a while.
func countUp(t *testing.T, s *Store, table string, count *atomic.Int64, stop *atomic.Bool) {
	for n := 1; n <= 2000 && !stop.Load(); n++ {
		err := s.Commit(store.Change{
			Table: table, Parts: []store.Part{{Key: strconv.Itoa(n % 3), Value: fmt.Append(nil, n)}},
			Entries: []store.Entry{{Log: store.Rounds, Number: n, Body: []byte("r")}},
		})
		if err != nil {
			t.Error(err)
			return
		}
		count.Store(int64(n))
	}
}

// wantCounted checks that a table is as one commit of countUp left it, and no earlier one than least.
func wantCounted(t *testing.T, s *Store, table string, least int) {
	t.Helper()
	parts, err := s.Load(t.Context(), table)
	testkit.Check(t, err)
	count := 0
	testkit.Check(t, s.Read(t.Context(), table, store.Rounds, 1, 1<<30, func(store.Entry) error { count++; return nil }))
	if count < least {
		t.Fatalf("%s has %d of %d entries", table, count, least)
	}
	for n := max(1, count-2); n <= count; n++ {
		if string(parts[strconv.Itoa(n%3)]) != strconv.Itoa(n) {
			t.Fatalf("%s has %d entries, and the parts %q", table, count, parts)
		}
	}
}

func TestCommitsFoldsAndBackupsAtOnceLoseAndMixNothing(t *testing.T) {
	folder := t.TempDir()
	s := open(t, folder)
	var stop atomic.Bool
	var working sync.WaitGroup
	defer working.Wait()
	defer stop.Store(true)
	counts := map[string]*atomic.Int64{"a": {}, "b": {}, "c": {}}
	for table, count := range counts {
		put(t, s, store.Create, table, "")
		working.Go(func() { countUp(t, s, table, count, &stop) })
	}
	working.Go(func() {
		for !stop.Load() {
			if _, err := s.fold(store.Always); err != nil {
				t.Error(err)
			}
			runtime.Gosched()
		}
	})
	check := func(prepare func() (folder string)) {
		least := map[string]int{}
		for table, count := range counts {
			least[table] = int(count.Load())
		}
		copied := open(t, prepare())
		defer func() { testkit.Check(t, copied.Close()) }()
		for table := range counts {
			wantCounted(t, copied, table, least[table])
		}
	}
	for range 12 {
		check(func() string {
			copied := t.TempDir()
			testkit.Check(t, Backup(folder, filepath.Join(copied, fileName)))
			return copied
		})
	}
	stop.Store(true)
	working.Wait()
	testkit.Check(t, killed{s}.Close())
	check(func() string { return folder })
}
