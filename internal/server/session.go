package server

import (
	"context"
	"net/http"
	"sync"
	"time"

	"tableserver/internal/protocol"
	"tableserver/internal/socket"
	"tableserver/internal/table"
)

const (
	helloWait = 10 * time.Second
	// Slows a flood to what costs the server little, without hanging up on a client that is merely eager.
	pauseAfterFlooding = time.Millisecond
)

var errNotText = protocol.Refuse(protocol.BadMessage, "send JSON in text messages, not binary ones")

// session is one WebSocket, from the upgrade until it is closed.
type session struct {
	server *Server
	conn   *socket.Conn
	gate   gate
}

func (s *Server) openSocket(w http.ResponseWriter, r *http.Request) error {
	id, err := tableID(r)
	if err == nil {
		err = s.checkOrigin(r)
	}
	if err == nil {
		err = s.Tables.Open(id)
	}
	if err != nil {
		return err
	}
	if r.Header.Get("Upgrade") == "" {
		return protocol.Refuse(protocol.BadMessage, "this address is for WebSockets; a proxy in between must pass on the Upgrade header")
	}
	address, limits := clientAddress(r), s.limitsFor(r)
	if err := limits.countSockets(address, +1); err != nil {
		return err
	}
	conn, err := socket.Accept(w, r)
	if err != nil {
		return limits.countSockets(address, -1) // Accept has answered
	}

	session := &session{server: s, conn: conn, gate: gate{limits: limits, address: address}}
	s.sessions.add(session)
	// The handler returns, so that a socket keeps neither its deep stack nor the request.
	member := session.greet(id)
	go session.listen(member)
	return nil
}

// greet joins the table, or else refuses the hello and gives nil.
func (s *session) greet(id string) *table.Member {
	late := time.AfterFunc(helloWait, func() {
		s.turnAway("", protocol.Refuse(protocol.BadMessage, "hello must come within %v", helloWait))
	})
	message, isText, err := s.conn.Read()
	if !late.Stop() || err != nil {
		return nil
	}

	hello, err := protocol.ParseCommand(message)
	switch {
	case !isText:
		err = errNotText
	case err == nil && hello.Type != protocol.TypeHello:
		err = protocol.Refuse(protocol.BadMessage, "the first message must be hello")
	}
	var member *table.Member
	if err == nil {
		member, err = s.server.Tables.Join(id, s.conn, &hello, &s.gate)
	}
	if err != nil {
		s.turnAway(hello.ID, err)
		return nil
	}
	return member
}

func (s *session) turnAway(id protocol.Number, err error) {
	code := protocol.AsRefusal(err).Code
	s.server.Observer.Refused(code)
	s.conn.Send(protocol.EncodeError(id, err))
	if code == protocol.Unavailable {
		s.conn.Close(protocol.CloseTryAgain)
	} else {
		s.conn.Close(protocol.CloseRefused)
	}
}

// listen passes messages on until the socket closes. With no member it only waits for that.
// It parses nothing, which keeps the one goroutine that every socket has small.
func (s *session) listen(member *table.Member) {
	for {
		message, isText, err := s.conn.Read()
		if err != nil {
			break
		}
		if member == nil {
			continue
		}
		if err = s.gate.allowMessage(); err == nil && !isText {
			err = errNotText
		}
		if err != nil {
			s.refuse(message, err)
		} else {
			member.Receive(message)
		}
	}
	if member != nil {
		member.Leave()
	}
	s.conn.Release()
	if s.conn.FellBehind() {
		s.server.Observer.Dropped()
	}
	_ = s.gate.limits.countSockets(s.gate.address, -1)
	s.server.sessions.remove(s)
}

func (s *session) refuse(message []byte, err error) {
	command, _ := protocol.ParseCommand(message)
	s.server.Observer.Refused(protocol.AsRefusal(err).Code)
	s.conn.Send(protocol.EncodeError(command.ID, err))
	time.Sleep(pauseAfterFlooding)
}

// sessions is the open sockets, which net/http no longer knows of.
type sessions struct {
	mu   sync.Mutex
	open map[*session]struct{}
}

func (all *sessions) add(s *session) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.open == nil {
		all.open = map[*session]struct{}{}
	}
	all.open[s] = struct{}{}
}

func (all *sessions) remove(s *session) {
	all.mu.Lock()
	defer all.mu.Unlock()
	delete(all.open, s)
}

// each visits every session, and says how many there were.
func (all *sessions) each(visit func(*session)) int {
	all.mu.Lock()
	defer all.mu.Unlock()
	for s := range all.open {
		visit(s)
	}
	return len(all.open)
}

// Sockets counts the open WebSockets.
func (s *Server) Sockets() int {
	s.sessions.mu.Lock()
	defer s.sessions.mu.Unlock()
	return len(s.sessions.open)
}

// Drain tells every socket to come back later, and hangs up on those that have not answered when ctx ends.
func (s *Server) Drain(ctx context.Context) {
	for s.sessions.each(func(s *session) { s.conn.Close(protocol.CloseRestarting) }) > 0 {
		select {
		case <-time.After(10 * time.Millisecond):
		case <-ctx.Done():
			s.sessions.each(func(s *session) { s.conn.Abort() })
			return
		}
	}
}
