//go:build unix

// Package cputime measures work by a clock that other programs on the machine do not advance.
package cputime

import (
	"syscall"
	"time"
)

// Used is this process's user and system time so far, or 0 where that is not known.
func Used() time.Duration {
	var usage syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &usage) != nil {
		return 0
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
