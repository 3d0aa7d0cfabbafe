//go:build unix && !linux

package main

import "syscall"

// apartFromTerminal keeps Ctrl-C from the throwaway server, which must outlive the closing of the tables.
func apartFromTerminal() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
