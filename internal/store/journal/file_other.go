//go:build !linux || !(amd64 || arm64)

package journal

import "os"

type syncedFile struct{ *os.File }

// writeAt returns once the data is on disk.
func (f *syncedFile) writeAt(data []byte, offset int64) error {
	if _, err := f.WriteAt(data, offset); err != nil {
		return err
	}
	return f.Sync()
}
