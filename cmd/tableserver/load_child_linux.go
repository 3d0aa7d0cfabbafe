package main

import "syscall"

// apartFromTerminal keeps Ctrl-C from the throwaway server, which must outlive the closing of
// the tables. It dies with the tester even if that is killed.
func apartFromTerminal() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
