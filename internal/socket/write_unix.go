//go:build unix

package socket

import (
	"net"
	"syscall"
)

// nonBlockingWriter gives a function that writes what the socket can take at once, and says how much that was.
// For a connection that is no plain socket, such as TLS, that is always nothing.
func nonBlockingWriter(conn net.Conn) func([]byte) int {
	socket, isSocket := conn.(syscall.Conn)
	if !isSocket {
		return func([]byte) int { return 0 }
	}
	raw, err := socket.SyscallConn()
	if err != nil {
		return func([]byte) int { return 0 }
	}
	// Shared with one closure, so that a write allocates nothing.
	var data []byte
	var written int
	write := func(fd uintptr) bool {
		written, _ = syscall.Write(int(fd), data) // an error comes again to the blocking write that follows
		return true
	}
	return func(next []byte) int {
		data, written = next, 0
		_ = raw.Write(write)
		data = nil
		return max(written, 0)
	}
}
