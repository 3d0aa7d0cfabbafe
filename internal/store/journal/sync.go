package journal

import (
	"errors"
	"os"
	"runtime"
	"syscall"
)

// SyncFolder makes a new name in a folder survive a power cut.
func SyncFolder(folder string) error {
	if runtime.GOOS == "windows" { // it cannot sync a folder, and does not need to
		return nil
	}
	err := syncPath(folder, os.O_RDONLY)
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) { // nor can some shared file systems
		return nil
	}
	return err
}

// SyncFile puts on disk whatever was written to a file.
func SyncFile(path string) error { return syncPath(path, os.O_RDWR) }

func syncPath(path string, flag int) error {
	file, err := os.OpenFile(path, flag, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
