//go:build unix

package load

import "syscall"

// fileLimit is the hard limit in effect, since Go raises the soft one to it at start.
func fileLimit() (limit uint64, known bool) {
	var limits syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limits)
	return uint64(limits.Cur), err == nil //nolint:unconvert // it is signed on some systems
}
