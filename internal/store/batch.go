package store

import (
	"errors"
	"runtime"
	"sync"
)

// ErrClosed fails a commit that came after Close.
var ErrClosed = errors.New("the store is closed")

const (
	queueLength = 4096
	maxBatch    = 512
)

// Batcher lets many tables share one transaction, and so one sync.
type Batcher struct {
	write    func(changes []Change, results []error)
	queue    chan *request
	done     chan struct{}
	requests sync.Pool

	closing sync.RWMutex
	closed  bool
}

type request struct {
	change Change
	result chan error
}

// NewBatcher starts the one goroutine that calls write, which must fill in a result for each change.
func NewBatcher(write func(changes []Change, results []error)) *Batcher {
	b := &Batcher{write: write, queue: make(chan *request, queueLength), done: make(chan struct{})}
	b.requests.New = func() any { return &request{result: make(chan error, 1)} }
	go b.run()
	return b
}

// Commit waits for the change to be written, along with whichever others are waiting.
func (b *Batcher) Commit(change Change) error {
	b.closing.RLock()
	if b.closed {
		b.closing.RUnlock()
		return ErrClosed
	}
	r := b.requests.Get().(*request)
	r.change = change
	b.queue <- r
	b.closing.RUnlock()

	err := <-r.result
	r.change = Change{}
	b.requests.Put(r)
	return err
}

// Close writes what is waiting, and stops.
func (b *Batcher) Close() {
	b.closing.Lock()
	if !b.closed {
		b.closed = true
		close(b.queue)
	}
	b.closing.Unlock()
	<-b.done
}

func (b *Batcher) run() {
	defer close(b.done)
	var batch []*request
	var changes []Change
	results := make([]error, maxBatch)
	for first := range b.queue {
		// Go runs a goroutine that was just woken first, which on a busy core would make every batch one change.
		runtime.Gosched()
		batch, changes = append(batch[:0], first), append(changes[:0], first.change)
		for len(b.queue) > 0 && len(batch) < maxBatch {
			next := <-b.queue
			batch, changes = append(batch, next), append(changes, next.change)
		}
		b.write(changes, results[:len(batch)])
		for i, r := range batch {
			r.result <- results[i]
		}
		clear(changes)
		clear(results[:len(batch)])
	}
}
