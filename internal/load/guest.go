package load

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"tableserver/internal/bot"
	"tableserver/internal/client"
	"tableserver/internal/protocol"
)

// guest is a player or a spectator, and its client's Handler.
type guest struct {
	table  *table
	client *client.Client
	seat   int      // 0 for a spectator
	bot    *bot.Bot // nil for a spectator

	online, hasJoined bool
	// dialedAt is when a planned connection began, and lostAt when an unplanned loss did.
	dialedAt, lostAt time.Time
	deltaAt          time.Time
	// shown is how far the table had got when this guest was last cut off.
	shown mark
	// counted is the last decision of this guest's that is known to be over.
	counted decision

	habits
}

func newGuest(t *table, place int, hostKey string) *guest {
	r := t.run
	g := &guest{table: t}
	options := client.Options{Name: fmt.Sprintf("Spectator %d", place+1-r.Players), Timeout: r.Timeout, Mirror: &t.Mirror, Handler: g}
	if place < r.Players {
		options.Name = fmt.Sprintf("Bot %d", place+1)
		g.seat, g.bot = place+1, r.strategy((t.number-1)*r.Players+place).New(rand.Uint64())
	}
	if place == 0 {
		options.HostKey = hostKey
	}
	g.client = r.server.NewClient(t.id, options)
	g.habits = r.Misbehaviour.habitsOf((t.number-1)*(r.Players+r.Spectators) + place)
	return g
}

// stay runs the client until the table closes or the run ends.
func (g *guest) stay() {
	t := g.table
	g.dialedAt = time.Now()
	err := g.client.Run(t.run.connected)

	t.Lock()
	defer t.Unlock()
	g.setOnline(false)
	switch code := client.CodeOf(err); {
	case t.run.connected.Err() != nil:
	case code == protocol.Closed && t.stage == closing:
		t.closed = true
		g.noteBack()
	case !g.hasJoined:
		t.run.abort(withCure(fmt.Errorf("cannot join a table: %w", err)))
	default:
		t.fault(faultTurnedAway, "a client was turned away with %s: %v", code, err)
	}
	if t.running--; t.running == 0 {
		close(t.gone)
	}
}

func (g *guest) setOnline(online bool) {
	if g.online != online {
		g.online, g.table.spreads = online, g.table.spreads[:0]
		g.table.run.meter.countOnline(online)
	}
}

func (g *guest) noteBack() {
	if !g.lostAt.IsZero() {
		g.table.run.meter.cameBack(g.lostAt)
		g.lostAt = time.Time{}
	}
}

func (g *guest) Joined() {
	t := g.table
	g.setOnline(true)
	g.noteBack()
	if !g.dialedAt.IsZero() {
		t.run.meter.connected(time.Since(g.dialedAt), !g.hasJoined)
		g.dialedAt = time.Time{}
	}
	switch {
	case g.hasJoined:
		g.checkNothingLost()
	case g.seat == 0:
		g.arrive()
	default:
		g.client.Send(protocol.Command{Type: protocol.TypeSit, Seat: &g.seat})
	}
	g.hasJoined = true
	g.noteCaughtUp()
	t.advance()
}

func (g *guest) arrive() {
	t := g.table
	switch t.unseated--; t.unseated {
	case 0:
		close(t.seated)
	case t.run.Spectators: // only now, since a player who has yet to sit takes a spectator's place
		t.admit(t.guests[t.run.Players:])
	}
}

func (g *guest) Advanced(at time.Time) {
	g.deltaAt = at
	g.table.noteSpread(g, at)
	g.noteCaughtUp()
	g.table.advance()
}

func (g *guest) Answered(answer client.Answer) {
	t := g.table
	if answer.Throttled {
		t.run.meter.count(&t.run.meter.tally.RateLimited, 1)
	}
	if answer.Unavailable > 0 {
		t.run.meter.count(&t.run.meter.retries.Unavailable, answer.Unavailable)
	}
	switch {
	case answer.Command.IsMove() || answer.Command.Type == protocol.TypeRebuy:
		g.checkCountedOnce(answer)
		t.finishMove(g, answer)
	case answer.Err != nil && answer.Command.Type == protocol.TypeSit:
		t.run.abort(fmt.Errorf("a bot cannot sit: %w", answer.Err))
	case answer.Err != nil:
		t.lastTrouble = answer.Err
	case answer.Command.Type == protocol.TypeSit:
		g.arrive()
	}
}

func (g *guest) Lost(err error) {
	t := g.table
	wasOnline := g.online
	g.setOnline(false)
	g.shown = t.mark
	if !errors.Is(err, client.ErrHungUp) {
		t.lastTrouble = err
	}
	switch {
	case errors.Is(err, client.ErrSeqGap):
		t.fault(faultSeqGap, "%v", err)
	case errors.Is(err, client.ErrGarbled):
		t.fault(faultGarbled, "%v", err)
	case cureFor(err) != "":
		t.run.abort(withCure(err))
	case !errors.Is(err, client.ErrHungUp):
		g.noteCutOff(err, wasOnline)
	}
}

func (g *guest) noteCutOff(cause error, wasOnline bool) {
	m := g.table.run.meter
	switch {
	case !wasOnline:
		m.retried(&m.retries.Dials, cause)
	case errors.Is(cause, client.ErrSilent):
		m.retried(&m.retries.Silent, cause)
	default:
		m.retried(&m.retries.Dropped, cause)
	}
	if wasOnline && !g.absent {
		g.lostAt = time.Now()
		m.wentAway()
	}
}

// checkNothingLost compares a welcome with what the table had shown before the connection was made.
func (g *guest) checkNothingLost() {
	t, state := g.table, g.client.State()
	now := markOf(state)
	t.run.meter.count(&t.run.meter.checked.Rejoins, 1)
	if m := &t.move; m.by == g && m.decision != (decision{}) && !m.decision.isOpen(state, g.seat) {
		g.counted = m.decision
	}
	if !now.isBefore(g.shown) && (now.place != g.shown.place || now.face == g.shown.face) {
		return
	}
	t.fault(faultLost, "round %d was shown further, or otherwise, before a reconnect than after it", g.shown.round)
	// Go on from here, so that one loss counts once.
	t.mark, t.purses = now, purses{}
	for _, other := range t.guests {
		other.shown, other.counted = mark{}, decision{}
	}
	t.see(state, nil)
}

func (g *guest) checkCountedOnce(answer client.Answer) {
	made := decisionOf(answer.Command)
	if answer.Err != nil || made == (decision{}) {
		return
	}
	if made == g.counted {
		g.table.fault(faultCountedTwice, "seat %d sent a %s again, and it was accepted again", g.seat, answer.Command.Type)
	}
	g.counted = made
}
