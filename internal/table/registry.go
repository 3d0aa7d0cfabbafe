package table

import (
	"context"
	"errors"
	"sync"
	"time"

	"go.uber.org/zap"

	"tableserver/internal/protocol"
	"tableserver/internal/store"
)

// Options is what every table shares.
type Options struct {
	Store   store.Store
	Advisor Advisor
	Log     *zap.Logger
	// Observer may be nil.
	Observer Observer
	// Build names the page's files, so that an open page can tell when they have changed.
	Build string
	// MaxTables caps the stored tables. 0 is no cap.
	MaxTables int
	// KeepFor is how long an untouched table is kept. 0 is for ever.
	KeepFor time.Duration
}

// Registry is the tables in memory. It loads one when it is asked for, and each leaves by itself.
type Registry struct {
	options Options
	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	mu       sync.Mutex
	live     map[string]*Table
	deleting string
}

// NewRegistry starts a registry, which Close ends.
func NewRegistry(options Options) *Registry {
	if options.Observer == nil {
		options.Observer = unobserved{}
	}
	r := &Registry{options: options, live: map[string]*Table{}}
	r.ctx, r.stop = context.WithCancel(context.Background())
	if options.KeepFor > 0 {
		r.running.Go(r.keepExpiring)
	}
	return r
}

// Close tells every connection to come back later, and waits for the tables to stop.
func (r *Registry) Close() {
	r.mu.Lock()
	r.stop()
	r.mu.Unlock()
	r.running.Wait()
}

// Create stores a new table, whose password may be nil, and gives its id and host key.
func (r *Registry) Create(ctx context.Context, config protocol.Config, password *string) (id, hostKey string, err error) {
	if most := r.options.MaxTables; most > 0 {
		count, err := r.options.Store.Count(ctx)
		if err != nil {
			return "", "", err
		}
		if count >= most {
			return "", "", protocol.Refuse(protocol.RateLimited, "this server holds its limit of %d tables; its operator can raise --max-tables", most)
		}
	}
	if password == nil {
		password = new("")
	}
	id, hostKey = newSecret(), newSecret()
	first := newGame(config, hostKey, *password, time.Now()).changes().Change
	first.Kind, first.Table = store.Create, id
	if err := r.options.Store.Commit(first); err != nil {
		return "", "", err
	}
	r.options.Log.Info("table opened", logName(id), zap.String("preset", config.Preset))
	return id, hostKey, nil
}

// logName tells tables apart in a log without giving away the id, which would let a reader in.
func logName(id string) zap.Field { return zap.String("table", hashSecret(id)[:8]) }

// Open brings a table into memory. It may fail with ErrNotFound or *Elsewhere.
func (r *Registry) Open(id string) error {
	_, err := r.open(id)
	return err
}

func (r *Registry) open(id string) (*Table, error) {
	t, err := r.start(id)
	if err != nil {
		return nil, err
	}
	<-t.loaded
	_, elsewhere := errors.AsType[*Elsewhere](t.loadErr)
	// A store that is down has said so, once.
	if t.loadErr != nil && !elsewhere && !errors.Is(t.loadErr, ErrNotFound) && r.ctx.Err() == nil && r.Ready(r.ctx) == nil {
		t.log.Error("cannot load a table", zap.Error(t.loadErr))
	}
	return t, t.loadErr
}

func (r *Registry) start(id string) (*Table, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.ctx.Err() != nil:
		return nil, protocol.Refuse(protocol.Unavailable, "the server is stopping; try again in a moment")
	case id == r.deleting:
		return nil, ErrNotFound
	case r.live[id] != nil:
		return r.live[id], nil
	}
	t := &Table{
		Options: &r.options, id: id, log: r.options.Log.WithLazy(logName(id)),
		loaded: make(chan struct{}), done: make(chan struct{}), inbox: make(chan envelope, inboxSize),
	}
	r.live[id] = t
	r.running.Go(func() {
		t.run(r.ctx, func() {
			r.mu.Lock()
			defer r.mu.Unlock()
			delete(r.live, id)
		})
	})
	return t, nil
}

// use runs work on a table, once more if the table left memory just then.
func (r *Registry) use(id string, work func(*Table) error) (err error) {
	for range 2 {
		var t *Table
		if t, err = r.open(id); err == nil {
			err = work(t)
		}
		if !errors.Is(err, errGone) {
			break
		}
	}
	return err
}

// Join answers a hello with a welcome. If it fails nothing has been sent, and conn is still the caller's.
func (r *Registry) Join(id string, conn Conn, hello *protocol.Command, gate Gate) (member *Member, err error) {
	err = r.use(id, func(t *Table) (err error) {
		member, err = t.join(conn, hello, gate)
		return err
	})
	return member, err
}

// CloseTable closes a table as its host could.
func (r *Registry) CloseTable(id string) error {
	return r.use(id, func(t *Table) error {
		return t.call(func() error {
			if err := t.begin(time.Now()); err != nil {
				return err
			}
			return errors.Join(t.game.closeOnRequest(nil, nil), t.finish(nil, ""))
		})
	})
}

// IDs lists every stored table.
func (r *Registry) IDs(ctx context.Context) ([]string, error) {
	return r.options.Store.Tables(ctx, store.Always)
}

// Ready returns an error while moves could not be kept.
func (r *Registry) Ready(ctx context.Context) error { return r.options.Store.Ready(ctx) }

// Live counts the tables in memory.
func (r *Registry) Live() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.live)
}
