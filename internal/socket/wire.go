package socket

import "net"

// wire is the network under a WebSocket. Its Read and Write block, and Close ends both.
type wire interface {
	net.Conn
	// tryWrite writes what can go at once, and says how much that was. An error comes again to the next Write.
	tryWrite(data []byte) int
	// whenReadable arranges to start resume on a new goroutine once there is something to read, or the wire is closed.
	// If it reports false it has arranged nothing, and the caller should go on to Read.
	whenReadable(resume func()) bool
}

// blockingWire is any connection, such as one with TLS, at the price of a goroutine that waits in Read.
type blockingWire struct{ net.Conn }

func (blockingWire) tryWrite([]byte) int      { return 0 }
func (blockingWire) whenReadable(func()) bool { return false }
