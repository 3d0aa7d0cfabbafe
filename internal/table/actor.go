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

const (
	// A full inbox holds up the sockets that are filling it, and nothing else.
	inboxSize = 16
	// How long a table stays in memory with nobody connected and nothing to finish.
	idleLinger = 30 * time.Second
)

// Table is the goroutine that owns one game. Its fields below inbox are that goroutine's alone.
type Table struct {
	*Options
	id      string
	log     *zap.Logger
	loaded  chan struct{}
	loadErr error
	done    chan struct{}
	inbox   chan envelope

	ctx     context.Context
	game    *game
	lease   store.Lease
	members []*Member
	shown   *protocol.State
	seq     int
	// Both are reused for each step.
	command  protocol.Command
	outgoing [][]byte
	// retryAt is set after a failed commit or a lapsed lease. The game may then differ from
	// the stored one, and only reload may touch it.
	retryAt   time.Time
	movedAway bool
	idleSince time.Time
	bots      botTimer
	advising  sync.WaitGroup

	stopWatchingLease func() bool
}

// envelope is a member's message, or some work to do, or else only wakes the table.
type envelope struct {
	from    *Member
	message *[]byte
	arrived time.Time
	work    func()
}

// errGone means that the table left memory first, and can be opened again.
var errGone = errors.New("the table has left memory")

func (t *Table) post(e envelope) {
	select {
	case t.inbox <- e:
	case <-t.done:
	}
}

// call runs work on the table's goroutine and waits for it.
func (t *Table) call(work func() error) error {
	result := make(chan error, 1)
	t.post(envelope{work: func() { result <- work() }})
	select {
	case err := <-result:
		return err
	case <-t.done:
	}
	select {
	case err := <-result:
		return err
	default:
		return errGone
	}
}

// run lasts until the table is idle or has moved away, the server stops, or something panics.
func (t *Table) run(ctx context.Context, forget func()) {
	ctx, cancel := context.WithCancel(ctx)
	t.ctx, t.stopWatchingLease = ctx, func() bool { return false }
	farewell := protocol.CloseTryAgain
	markLoaded := sync.OnceFunc(func() { close(t.loaded) })
	defer func() {
		if failure := recover(); failure != nil {
			t.log.Error("a table failed; it will be loaded afresh", zap.Any("panic", failure), zap.Stack("stack"))
		}
		forget()
		close(t.done)
		markLoaded()
		for _, m := range t.members {
			m.conn.Close(farewell)
		}
		cancel()
		t.stopWatchingLease()
		t.advising.Wait()
	}()

	t.loadErr = errors.New("loading the table failed") // stays if loading panics
	g, lease, err := claimGame(ctx, t.Store, t.id)
	if t.loadErr = err; err != nil {
		return
	}
	t.hold(g, lease)
	t.shown, t.idleSince = t.game.view(), t.game.now
	markLoaded()
	farewell = t.loop()
}

// hold takes a game as it was just claimed and loaded.
func (t *Table) hold(g *game, lease store.Lease) {
	t.stopWatchingLease()
	t.game, t.lease, t.retryAt = g, lease, time.Time{}
	t.stopWatchingLease = context.AfterFunc(lease.Term(), t.wake)
}

// wake makes the loop look round. A full inbox will do that anyway.
func (t *Table) wake() {
	select {
	case t.inbox <- envelope{}:
	default:
	}
}

// loop waits on the inbox alone, since a select with a timer costs as much as parsing a command.
func (t *Table) loop() protocol.CloseCode {
	timer, timerAt := time.AfterFunc(time.Hour, t.wake), time.Time{}
	defer timer.Stop()
	defer context.AfterFunc(t.ctx, t.wake)()
	for {
		now := time.Now()
		if t.retryAt.IsZero() && !t.lease.Holds() {
			t.retryAt = now
		}
		switch alarm, idle := t.nextAlarm(now); {
		case t.ctx.Err() != nil:
			return protocol.CloseRestarting
		case t.movedAway, idle && !alarm.After(now):
			return protocol.CloseTryAgain
		case alarm.IsZero():
		case !alarm.After(now):
			t.ring(now)
			continue
		case alarm.Before(timerAt) || !timerAt.After(now): // a timer that is early does no harm
			timerAt = alarm
			timer.Reset(alarm.Sub(now))
		}
		if e := <-t.inbox; e.work != nil {
			e.work()
		} else if e.from != nil {
			t.receive(e.from, *e.message, e.arrived)
			messageBuffers.Put(e.message)
		}
	}
}

// nextAlarm is when the table must next act unasked, and whether that act is to leave memory.
func (t *Table) nextAlarm(now time.Time) (alarm time.Time, idle bool) {
	alarm = t.retryAt
	if alarm.IsZero() {
		alarm = earlier(t.game.nextAlarm(), t.bots.next(t.game, now))
	}
	if len(t.members) == 0 && (alarm.IsZero() || !t.retryAt.IsZero()) {
		return t.idleSince.Add(idleLinger), true
	}
	return alarm, false
}

func (t *Table) ring(now time.Time) {
	if t.begin(now) != nil {
		return
	}
	if t.finish(nil, "") == nil {
		t.askBotIfDue(now)
	}
}

// receive is the way of every command: parse, apply, commit, show.
func (t *Table) receive(m *Member, message []byte, arrived time.Time) {
	if m.gone {
		return
	}
	command := &t.command
	err := command.Parse(message)
	if err == nil {
		err = t.execute(m, command)
	}
	if err != nil {
		t.refuse(m, command.ID, err)
	} else if command.IsMove() {
		t.Observer.Moved(time.Since(arrived))
	}
}

func (t *Table) execute(m *Member, command *protocol.Command) error {
	now := time.Now()
	if command.Type == protocol.TypePing {
		t.answer(m, command.ID, protocol.Encode(protocol.Pong{Type: "pong", Now: now.UnixMilli()}))
		return nil
	}
	if err := t.begin(now); err != nil || m.gone {
		return err
	}
	if command.Type == protocol.TypeHint {
		return t.askCoach(m, command)
	}
	if err := t.game.apply(m.player, command, m.gate); err != nil {
		return err
	}
	return t.finish(m, command.ID)
}

func (t *Table) refuse(m *Member, id protocol.Number, err error) {
	t.Observer.Refused(protocol.AsRefusal(err).Code)
	m.conn.Send(protocol.EncodeError(id, err))
}

// answer replies to a command that changes nothing.
func (t *Table) answer(m *Member, id protocol.Number, reply []byte) {
	if id == "" {
		m.conn.Send(reply)
	} else {
		m.conn.Send(reply, protocol.AppendOK(nil, id, t.seq))
	}
}
