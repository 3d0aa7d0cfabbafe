//go:build unix

package load

import (
	"syscall"
	"time"
)

// fileLimit is the hard limit in effect, since Go raises the soft one to it at start.
func fileLimit() (limit uint64, known bool) {
	var limits syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limits)
	return uint64(limits.Cur), err == nil //nolint:unconvert // it is signed on some systems
}

// cpuTime is what this process has used so far, or 0 where that is not known.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &usage) != nil {
		return 0
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
