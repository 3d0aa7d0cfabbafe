//go:build amd64 || arm64

package journal

import (
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Go meets a system call by waking a thread to watch it, and then another to take over the core, which costs
// more CPU than a quick sync does. So while syncs are this quick, Go is not told of them, and the core just waits.
const quickSync = 2 * time.Millisecond

type syncedFile struct {
	*os.File
	wasQuick bool
}

// writeAt returns once the data is on disk.
func (f *syncedFile) writeAt(data []byte, offset int64) error {
	began, fd := time.Now(), f.Fd()
	defer func() { f.wasQuick = time.Since(began) < quickSync }()
	if f.wasQuick {
		written, _, _ := unix.RawSyscall6(unix.SYS_PWRITE64, fd, uintptr(unsafe.Pointer(&data[0])), uintptr(len(data)), uintptr(offset), 0, 0)
		if int(written) == len(data) {
			if _, _, errno := unix.RawSyscall(unix.SYS_FDATASYNC, fd, 0, 0); errno != 0 {
				return os.NewSyscallError("fdatasync", errno)
			}
			return nil
		}
	}
	if _, err := f.WriteAt(data, offset); err != nil {
		return err
	}
	return os.NewSyscallError("fdatasync", unix.Fdatasync(int(fd)))
}
