package socket

import (
	"errors"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// A client is dropped when this much waits behind a write that is stuck, or one is stuck this long.
const (
	maxBacklogBytes = 128 << 10
	writeWait       = 30 * time.Second
	// What is left to say to a closing connection gets less.
	closingWait = 2 * time.Second
)

// outbox is a net.Conn whose Write never blocks. It tries the socket once, and only for what
// does not fit starts a goroutine, which lasts until the backlog is gone.
type outbox struct {
	net.Conn
	tryWrite   func([]byte) int
	fellBehind atomic.Bool

	mu       sync.Mutex
	pending  *[]byte // from buffers; nil when nothing waits
	corked   bool
	draining bool
	closed   bool
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func newOutbox(conn net.Conn) *outbox {
	return &outbox{Conn: conn, tryWrite: nonBlockingWriter(conn)}
}

func (o *outbox) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		return 0, net.ErrClosed
	}
	if o.pending == nil {
		o.pending = buffers.Get().(*[]byte)
	}
	*o.pending = append(*o.pending, data...)
	if !o.corked {
		o.flush()
	}
	return len(data), nil
}

// cork holds writes back until uncork, so that they share one system call.
func (o *outbox) cork() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.corked = true
}

func (o *outbox) uncork() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.corked = false
	o.flush()
}

func (o *outbox) flush() {
	switch {
	case o.pending == nil:
	case !o.draining:
		data := o.pending
		o.pending = nil
		if written := o.tryWrite(*data); written < len(*data) {
			o.draining = true
			go o.drain(data, written)
		} else {
			recycle(data)
		}
	case len(*o.pending) > maxBacklogBytes:
		o.fellBehind.Store(true)
		o.closed, o.pending = true, nil
		go o.abort() // closing a TLS connection can block
	}
}

func (o *outbox) drain(data *[]byte, written int) {
	for ; data != nil; data, written = o.takeBacklog(), 0 {
		o.setWriteDeadline()
		if _, err := o.Conn.Write((*data)[written:]); err != nil {
			if errors.Is(err, os.ErrDeadlineExceeded) {
				o.fellBehind.Store(true)
			}
			o.abort()
			return
		}
		recycle(data)
	}
}

func (o *outbox) setWriteDeadline() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.closed {
		_ = o.SetWriteDeadline(time.Now().Add(writeWait))
	}
}

// takeBacklog gives nil once there is none, and then finishes any Close that was waiting for that.
func (o *outbox) takeBacklog() *[]byte {
	o.mu.Lock()
	data := o.pending
	o.pending, o.draining = nil, data != nil
	finished := data == nil && o.closed
	if data == nil && !o.closed {
		_ = o.SetWriteDeadline(time.Time{})
	}
	o.mu.Unlock()
	if finished {
		o.abort()
	}
	return data
}

// Close ends reads at once, and the connection when the backlog is out.
func (o *outbox) Close() error {
	o.mu.Lock()
	o.flush()
	o.closed = true
	draining := o.draining
	o.mu.Unlock()
	if !draining {
		return o.Conn.Close()
	}
	_ = o.SetReadDeadline(time.Now())
	return o.SetWriteDeadline(time.Now().Add(closingWait))
}

func (o *outbox) abort() {
	o.mu.Lock()
	o.closed, o.pending = true, nil
	o.mu.Unlock()
	_ = o.Conn.Close()
}

func recycle(data *[]byte) {
	if cap(*data) <= 16<<10 {
		*data = (*data)[:0]
		buffers.Put(data)
	}
}
