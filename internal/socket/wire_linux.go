package socket

import (
	"errors"
	"io"
	"net"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// polledWire is a TCP socket that our poller watches in place of Go's, so that it needs no goroutine while it is quiet.
type polledWire struct {
	net.Conn // closed, and kept for its addresses
	poller   *poller
	// heardIn is for the poller's crowd.
	heardIn int

	mu sync.Mutex
	// fd is used only under the lock, and is -1 once closed.
	fd int
	// mayRead is false only while a read is sure to find nothing.
	mayRead, hungUp bool
	resume          func()
	// changed wakes a Read or a Write that is waiting.
	changed sync.Cond
}

func newWire(conn net.Conn) wire {
	tcp, isTCP := conn.(*net.TCPConn)
	p := thePoller()
	if !isTCP || p == nil {
		return blockingWire{conn}
	}
	w := &polledWire{Conn: conn, poller: p, fd: duplicate(tcp)}
	w.changed.L = &w.mu
	if w.fd < 0 || p.watch(w) != nil {
		_ = w.Close()
		return blockingWire{conn}
	}
	_ = conn.Close() // takes it from Go's poller; the duplicate keeps the connection open
	return w
}

// duplicate gives -1 on failure.
func duplicate(conn *net.TCPConn) int {
	copied := -1
	if raw, err := conn.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { copied, _ = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) })
	}
	return copied
}

// transfer sends or receives, under the lock. It never blocks, so it does not tell Go's scheduler, which would wake a thread to watch it.
func (w *polledWire) transfer(call uintptr, data []byte) (int, error) {
	if w.fd < 0 {
		return 0, net.ErrClosed
	}
	size, _, errno := unix.RawSyscall6(call, uintptr(w.fd), uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)),
		unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(size), nil
}

func (w *polledWire) Read(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for {
		size, err := w.transfer(unix.SYS_RECVFROM, data)
		w.mayRead = size == len(data)
		switch {
		case errors.Is(err, unix.EAGAIN):
			w.changed.Wait()
		case err == nil && size == 0 && len(data) > 0:
			return 0, io.EOF
		default:
			return size, err
		}
	}
}

func (w *polledWire) Write(data []byte) (written int, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for written < len(data) {
		size, err := w.transfer(unix.SYS_SENDTO, data[written:])
		if written += size; errors.Is(err, unix.EAGAIN) {
			w.changed.Wait()
		} else if err != nil {
			return written, err
		}
	}
	return written, nil
}

func (w *polledWire) tryWrite(data []byte) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	written, _ := w.transfer(unix.SYS_SENDTO, data)
	return written
}

func (w *polledWire) whenReadable(resume func()) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.mayRead || w.hungUp {
		return false
	}
	w.resume = resume
	return true
}

func (w *polledWire) Close() error {
	w.mu.Lock()
	fd := w.fd
	w.fd = -1
	w.mu.Unlock()
	if fd < 0 {
		return net.ErrClosed
	}
	w.poller.forget(fd)
	w.notify(unix.EPOLLHUP)
	return unix.Close(fd)
}

// notify takes epoll's events. Each is told only once, so a hang-up that came with the last bytes has to be remembered.
func (w *polledWire) notify(events uint32) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.mayRead = w.mayRead || events&unix.EPOLLIN != 0
	w.hungUp = w.hungUp || events&(unix.EPOLLRDHUP|unix.EPOLLHUP|unix.EPOLLERR) != 0
	if w.resume != nil && (w.mayRead || w.hungUp) {
		go w.resume()
		w.resume = nil
	}
	w.changed.Broadcast()
}
