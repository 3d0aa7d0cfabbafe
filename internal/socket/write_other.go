//go:build !unix

package socket

import "net"

// nonBlockingWriter writes nothing here, which leaves every write to the outbox's goroutine.
func nonBlockingWriter(net.Conn) func([]byte) int { return func([]byte) int { return 0 } }
