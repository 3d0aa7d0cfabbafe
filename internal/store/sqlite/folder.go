package sqlite

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"tableserver/internal/store/journal"
)

const fileName = "tables.db"

var (
	errDamaged = errors.New("it is damaged")
	errNewer   = errors.New("it was written by a newer release")
)

// lockFolder makes the folder, for its owner alone, and keeps other servers out of it.
// The lock is on a file of its own, as closing a second descriptor of the database would drop SQLite's locks.
func lockFolder(folder string) (*flock.Flock, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, explain(folder, err)
	}
	// A folder that holds other things is left as it is; the files in it are private anyway.
	if entries, err := os.ReadDir(folder); err == nil && len(entries) == 0 {
		if info, err := os.Stat(folder); err == nil {
			_ = os.Chmod(folder, info.Mode().Perm()&0o700) // fails on a volume that someone else owns
		}
	}
	lock := flock.New(filepath.Join(folder, "lock"))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, explain(folder, err)
	}
	if !locked {
		return nil, fmt.Errorf("the data folder %s is in use by another tableserver: stop that one, or choose another folder with --data", folder)
	}
	return lock, nil
}

// explain adds to an error the folder and the cure.
func explain(folder string, err error) error {
	switch {
	case errors.Is(err, errNewer):
		return fmt.Errorf("cannot open %s: %w. Nothing was changed. Upgrade tableserver, or choose another folder with --data",
			filepath.Join(folder, fileName), err)
	case isDamage(err):
		return fmt.Errorf("cannot open %s: %w. Nothing was changed. Put a backup back with \"tableserver restore FILE\", "+
			"or start afresh in another folder with --data", filepath.Join(folder, fileName), asDamage(err))
	default:
		return fmt.Errorf("cannot write to the data folder %s: %w. Give this user permission to write there and check "+
			"for free space, or choose another folder with --data", folder, err)
	}
}

func isDamage(err error) bool {
	if failure, ok := errors.AsType[*driver.Error](err); ok {
		primary := failure.Code() & 0xff
		return primary == codes.SQLITE_CORRUPT || primary == codes.SQLITE_NOTADB
	}
	return errors.Is(err, errDamaged) || errors.Is(err, errGarbled)
}

func asDamage(err error) error {
	if errors.Is(err, errDamaged) {
		return err
	}
	return fmt.Errorf("%w: %w", errDamaged, err)
}

// createPrivate makes an empty file, whose permissions SQLite gives to its side files too.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// removeDatabase removes a database with its side files, if they are there.
func removeDatabase(path string) {
	for _, suffix := range []string{"", "-wal", "-shm", "-journal"} {
		_ = os.Remove(path + suffix)
	}
	removeJournal(path)
}

func removeJournal(database string) {
	files, _ := journalOf(database).Files()
	for _, file := range files {
		_ = os.Remove(file)
	}
}

// publish gives a finished file its name, in a way that survives a power cut.
func publish(draft, path string) error {
	if err := journal.SyncFile(draft); err != nil {
		return err
	}
	if err := os.Rename(draft, path); err != nil {
		return err
	}
	return journal.SyncFolder(filepath.Dir(path))
}
