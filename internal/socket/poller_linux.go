package socket

import (
	"os"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// poller tells polled wires what epoll says of them: at once, or while there is a crowd, on a tick.
// It waits in Go's own poller, on the epoll or on the ticker, so it never holds a thread.
type poller struct {
	epoll  int
	ticker *os.File
	events [256]unix.EpollEvent
	crowd  crowd

	mu    sync.Mutex
	wires map[int32]*polledWire
}

// thePoller lasts as long as the process. It is nil if the system refuses one.
var thePoller = sync.OnceValue(func() *poller {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil
	}
	// Go's own timers round to milliseconds, and wait for the collector.
	ticker, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	if err != nil || unix.SetNonblock(epoll, true) != nil {
		_ = unix.Close(epoll)
		return nil
	}
	p := &poller{epoll: epoll, ticker: os.NewFile(uintptr(ticker), "ticker"), wires: map[int32]*polledWire{}}
	go p.run()
	return p
})

func (p *poller) watch(w *polledWire) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.wires[int32(w.fd)] = w
	return unix.EpollCtl(p.epoll, unix.EPOLL_CTL_ADD, w.fd,
		&unix.EpollEvent{Fd: int32(w.fd), Events: unix.EPOLLIN | unix.EPOLLOUT | unix.EPOLLRDHUP | unix.EPOLLET})
}

// forget must come before the descriptor is closed, after which its number may be another socket's.
func (p *poller) forget(fd int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.wires, int32(fd))
}

func (p *poller) run() {
	for {
		p.lookAtOnce()
		p.lookOnTicks()
	}
}

// lookAtOnce lasts until there is a crowd. It waits on a duplicate, since only closing that stops Go from waking for it.
func (p *poller) lookAtOnce() {
	fd, err := unix.FcntlInt(uintptr(p.epoll), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return // out of descriptors: tick, and try again
	}
	epoll := os.NewFile(uintptr(fd), "epoll")
	defer func() { _ = epoll.Close() }()
	if raw, err := epoll.SyscallConn(); err == nil {
		_ = raw.Read(func(uintptr) bool { return p.look() })
	}
}

// lookOnTicks lasts for one tick, and then for as long as there is a crowd.
func (p *poller) lookOnTicks() {
	raw, _ := p.ticker.SyscallConn() // fails only on a closed file
	tickEvery := func(interval time.Duration) {
		every := unix.NsecToTimespec(int64(interval))
		_ = raw.Control(func(fd uintptr) {
			_ = unix.TimerfdSettime(int(fd), 0, &unix.ItimerSpec{Value: every, Interval: every}, nil)
		})
	}
	tickEvery(crowdTick)
	defer tickEvery(0)
	_ = raw.Read(func(fd uintptr) bool {
		var ticks uint64
		_, _, _ = unix.RawSyscall(unix.SYS_READ, fd, uintptr(unsafe.Pointer(&ticks)), unsafe.Sizeof(ticks))
		return ticks > 0 && !p.look()
	})
}

// look passes on every event that is waiting, and reports whether there is a crowd.
func (p *poller) look() bool {
	now := time.Now()
	for more := true; more; {
		count, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(p.epoll), uintptr(unsafe.Pointer(&p.events)), uintptr(len(p.events)), 0, 0, 0)
		if errno == 0 {
			p.notify(p.events[:count], now)
		}
		more = errno == unix.EINTR || int(count) == len(p.events)
	}
	return p.crowd.isHere(now)
}

func (p *poller) notify(events []unix.EpollEvent, now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, event := range events {
		if w := p.wires[event.Fd]; w != nil {
			w.notify(event.Events)
			p.crowd.hear(&w.heardIn, now)
		}
	}
}
