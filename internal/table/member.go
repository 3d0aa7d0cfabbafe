package table

import (
	"errors"
	"slices"
	"sync"
	"time"

	"tableserver/internal/protocol"
)

const maxConnectionsPerPlayer = 8

// Member is one connection that a table has welcomed.
type Member struct {
	table *Table
	conn  Conn
	gate  Gate

	// These belong to the table's goroutine.
	player    *player
	tokenHash string
	gone      bool
	asking    bool
}

// With these a socket's goroutine allocates nothing. While the collector runs, every goroutine
// that allocates must first do it a favour that costs about as much as a move.
var messageBuffers = sync.Pool{New: func() any { return new([]byte) }}

// Receive hands the table a copy of a message. It blocks while the table is behind.
func (m *Member) Receive(message []byte) {
	kept := messageBuffers.Get().(*[]byte)
	*kept = append((*kept)[:0], message...)
	m.table.post(envelope{from: m, message: kept, arrived: time.Now()})
}

// Leave tells the table that the connection has ended.
func (m *Member) Leave() {
	t := m.table
	t.post(envelope{work: func() {
		if m.gone {
			return
		}
		t.game.now = time.Now()
		if t.remove(m); t.retryAt.IsZero() {
			_ = t.finish(nil, "") // on failure the table keeps trying by itself
		}
	}})
}

// join checks a password on the caller's goroutine, where its cost holds up nobody else.
func (t *Table) join(conn Conn, hello *protocol.Command, gate Gate) (*Member, error) {
	m := &Member{table: t, conn: conn, gate: gate}
	for provenHash := ""; ; {
		err := t.call(func() error { return t.welcome(m, hello, provenHash) })
		needed, isNeeded := errors.AsType[passwordNeeded](err)
		if !isNeeded {
			return m, err
		}
		password := protocol.CleanPassword(hello.Password)
		if password == "" {
			return nil, protocol.Refuse(protocol.BadPassword, "this table needs a password")
		}
		if err := gate.Allow(PasswordGuess); err != nil {
			return nil, err
		}
		if !passwordMatches(password, needed.hash) {
			return nil, protocol.Refuse(protocol.BadPassword, "that is not this table's password")
		}
		provenHash = needed.hash
	}
}

func (t *Table) welcome(m *Member, hello *protocol.Command, provenHash string) error {
	if err := t.begin(time.Now()); err != nil {
		return err
	}
	g := t.game
	p, token, err := g.admit(hello, provenHash, m.gate)
	if err != nil {
		return err
	}
	m.player, m.tokenHash = p, p.TokenHash
	g.connect(p)
	if err := t.finish(nil, ""); err != nil {
		return err
	}
	t.members = append(t.members, m)
	t.answer(m, hello.ID, protocol.Append(make([]byte, 0, 2<<10), &protocol.Welcome{
		Type: "welcome", Player: p.id, Token: token, Now: time.Now().UnixMilli(),
		Seq: t.seq, State: t.shown, Chat: g.recentChat(), Build: t.Build,
	}))
	return nil
}

func (t *Table) remove(m *Member) {
	m.gone = true
	t.members = slices.DeleteFunc(t.members, func(other *Member) bool { return other == m })
	t.game.disconnect(m.player)
	t.idleSince = t.game.now
}

// dismissUnwelcome ends the connections that this step has left with no right to stay.
func (t *Table) dismissUnwelcome() {
	for i := 0; i < len(t.members); {
		m := t.members[i]
		why := m.reasonToGo()
		if why == nil {
			i++
			continue
		}
		t.remove(m)
		m.conn.Send(protocol.EncodeError("", why))
		m.conn.Close(protocol.CloseRefused)
	}
}

func (m *Member) reasonToGo() error {
	switch p := m.player; {
	case p.Kicked:
		return errKicked
	case p.TokenHash != m.tokenHash:
		return protocol.Refuse(protocol.BadToken, "this player has come back through a link from the host, on another device")
	case p.connections > maxConnectionsPerPlayer:
		// The oldest goes, not the newest, so that sockets that died unnoticed cannot lock a player out.
		return protocol.Refuse(protocol.TableFull, "a player may have %d connections, and this was the oldest", maxConnectionsPerPlayer)
	default:
		return nil
	}
}

func (t *Table) dismissAll(code protocol.CloseCode) {
	for _, m := range slices.Clone(t.members) {
		t.remove(m)
		m.conn.Close(code)
	}
}
