package sqlite

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.uber.org/zap"

	"tableserver/internal/store"
)

// CheckHoldsTables tells a mistyped folder from a server's.
func CheckHoldsTables(folder string) error {
	if _, err := os.Stat(filepath.Join(folder, fileName)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the data folder %s holds no tables: name the server's folder with --data", folder)
	}
	return nil
}

// Backup writes a consistent copy of the folder's database to a new file, whether or not a server is running.
func Backup(folder, file string) error {
	path := filepath.Join(folder, fileName)
	if err := CheckHoldsTables(folder); err != nil {
		return err
	}
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("%s already exists: give the backup a new name", file)
	}
	if _, err := inspect(path, false); isDamage(err) || errors.Is(err, errNewer) {
		return explain(folder, err)
	}
	if err := copyDatabase(path, file); err != nil {
		return fmt.Errorf("cannot copy %s to %s: %w", path, file, err)
	}
	return nil
}

// Restore replaces the folder's database with a backup, once mend has worked on the new copy.
// It returns where it moved the old database, or "" if there was none.
func Restore(folder, file string, mend func(store.Store) error) (keptAs string, err error) {
	if mistake := mistakenForBackup(file); mistake != "" {
		return "", fmt.Errorf("%s %s. Nothing was changed", file, mistake)
	}
	if _, err := inspect(file, true); isDamage(err) {
		return "", fmt.Errorf("%s is not a usable backup: %w. Nothing was changed", file, asDamage(err))
	} else if err != nil {
		return "", fmt.Errorf("cannot read the backup %s: %w. Nothing was changed", file, err)
	}
	lock, err := lockFolder(folder)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()

	path := filepath.Join(folder, fileName)
	draft := path + ".restoring"
	removeDatabase(draft)
	defer removeDatabase(draft)
	if err := copyDatabase(file, draft); err != nil {
		return "", explain(folder, err)
	}
	if err := migrate(draft); err != nil {
		return "", explain(folder, err)
	}
	restored, err := openFile(draft, zap.NewNop())
	if err != nil {
		return "", explain(folder, err)
	}
	if err := errors.Join(mend(restored), restored.Close()); err != nil {
		return "", fmt.Errorf("cannot restore %s: %w. Nothing was changed", file, err)
	}
	if left, _ := journalOf(draft).Files(); len(left) > 0 {
		return "", explain(folder, errors.New("the restored tables could not be written in full"))
	}

	if keptAs, err = moveAside(path); err == nil {
		err = publish(draft, path)
	}
	if err != nil {
		return "", explain(folder, err)
	}
	return keptAs, nil
}

// mistakenForBackup names what SQLite would only call damaged, or gives "".
func mistakenForBackup(file string) string {
	opened, err := os.Open(file)
	if err != nil {
		return ""
	}
	defer func() { _ = opened.Close() }()
	if info, err := opened.Stat(); err == nil && info.IsDir() {
		return "is a folder: give a file made by backup, or the " + fileName + " of a stopped server"
	}
	start := make([]byte, 2)
	_, _ = io.ReadFull(opened, start)
	switch {
	case string(start) == "PK", string(start) == "\x1f\x8b":
		return "is compressed: unpack it first"
	case start[0] == '{':
		return "is JSON, such as a table's history: give a file made by backup"
	default:
		return ""
	}
}

// moveAside renames a database rather than copying it, because it may be too damaged to read.
func moveAside(path string) (string, error) {
	keptAs, moved := path+".before-restore-"+timestamp(), false
	moves, err := journalOf(path).Files()
	if err != nil {
		return "", err
	}
	for _, file := range append([]string{path, path + "-wal", path + "-shm"}, moves...) {
		err := os.Rename(file, keptAs+strings.TrimPrefix(file, path))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
		moved = moved || err == nil
	}
	if !moved {
		return "", nil
	}
	return keptAs, nil
}
