// Package journal is numbered records in plain files, each synced as it is added and kept until it is discarded.
// A record costs one write and one sync, and never waits for a database.
package journal

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

const (
	// Only whole files are discarded.
	fileBytes = 4 << 20
	// A sync must also record a file's growth, so it grows seldom, by zeros that later records replace.
	leastGrowth, mostGrowth = 16 << 10, 256 << 10
)

// Journal adds records. Every method may be called from any goroutine.
type Journal struct {
	path Path

	mu     sync.Mutex
	next   int64
	firsts []int64
	// file is the last of firsts, or nil if the next record starts a new one.
	file      *syncedFile
	end, size int64
	// spoilt is set while a failed write may have left something after end.
	spoilt bool
	buffer []byte
}

// Open goes on from next, which must follow the last record that Read gave.
func (p Path) Open(next int64) (*Journal, error) {
	firsts, err := p.firsts()
	if err == nil && len(firsts) > 0 {
		// A process that was killed may have left a record that is readable and not yet on disk.
		err = SyncFile(p.file(firsts[len(firsts)-1]))
	}
	return &Journal{path: p, next: next, firsts: firsts}, err
}

// Append returns the record's number once it is on disk. After an error it may or may not be there, until the next Append replaces it.
func (j *Journal) Append(body []byte) (int64, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if err := j.prepare(); err != nil {
		return 0, err
	}
	j.buffer = appendRecord(j.buffer[:0], j.next, body)
	end := j.end + int64(len(j.buffer))
	if end > j.size {
		j.buffer = append(j.buffer, make([]byte, min(max(end, leastGrowth), mostGrowth))...)
	}
	if err := j.file.writeAt(j.buffer, j.end); err != nil {
		j.spoilt = true
		return 0, err
	}
	j.end, j.size = end, max(j.size, j.end+int64(len(j.buffer)))
	j.next++
	return j.next - 1, nil
}

func (j *Journal) prepare() error {
	switch {
	case j.file == nil || j.end >= fileBytes:
		return j.startFile()
	case j.spoilt:
		err := j.file.Truncate(j.end)
		j.size, j.spoilt = j.end, err != nil
		return err
	default:
		return nil
	}
}

func (j *Journal) startFile() error {
	j.endFile()
	file, err := os.OpenFile(j.path.file(j.next), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if len(j.firsts) == 0 || j.firsts[len(j.firsts)-1] != j.next {
		j.firsts = append(j.firsts, j.next)
	}
	if err := SyncFolder(filepath.Dir(file.Name())); err != nil {
		return errors.Join(err, file.Close())
	}
	j.file, j.end, j.size, j.spoilt = &syncedFile{File: file}, 0, 0, false
	return nil
}

func (j *Journal) endFile() {
	if j.file != nil {
		_ = j.file.Close() // all that counts was synced
		j.file = nil
	}
}

// DiscardBefore removes the files that hold only earlier records. Read must never again be asked for those.
func (j *Journal) DiscardBefore(number int64) error {
	j.mu.Lock()
	count := 0
	for count+1 < len(j.firsts) && j.firsts[count+1] <= number {
		count++
	}
	if count < len(j.firsts) && j.next <= number && j.firsts[count] < j.next {
		j.endFile()
		count++
	}
	discarded := j.firsts[:count:count]
	j.firsts = j.firsts[count:]
	j.mu.Unlock()

	var failures error
	for _, first := range discarded {
		if err := os.Remove(j.path.file(first)); !errors.Is(err, fs.ErrNotExist) {
			failures = errors.Join(failures, err)
		}
	}
	return failures
}

// Close keeps the files. Nothing may be added after it.
func (j *Journal) Close() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.endFile()
}
