package server

import (
	"context"
	"net/http"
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
	if err != nil {
		return err
	}
	session := &session{server: s, gate: gate{limits: s.limitsFor(r), address: s.clientAddress(r)}}
	if err := session.gate.countSocket(+1); err != nil {
		return err
	}
	var owner *relay
	_, err = s.openOrPass(r, id, func(ctx context.Context, elsewhere *table.Elsewhere) (err error) {
		owner, err = s.dialOwner(ctx, r, id, elsewhere)
		return err
	})
	if err == nil && r.Header.Get("Upgrade") == "" {
		err = protocol.Refuse(protocol.BadMessage, "this address is for WebSockets; a proxy in between must pass on the Upgrade header")
	}
	if err == nil {
		session.conn, _ = socket.Accept(w, r) // on failure it has answered
	}
	if session.conn == nil {
		if owner != nil {
			_ = owner.ws.CloseNow()
		}
		_ = session.gate.countSocket(-1)
		return err
	}

	s.sessions.add(session)
	// The handler returns, so that a socket keeps neither its deep stack nor the request.
	if owner != nil {
		go session.relayUp(owner)
		go session.relayDown(owner)
	} else {
		member := session.greet(id)
		go session.listen(member)
	}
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
	s.end()
}

// end is for a socket whose Read has failed.
func (s *session) end() {
	s.conn.Release()
	if s.conn.FellBehind() {
		s.server.Observer.Dropped()
	}
	_ = s.gate.countSocket(-1)
	s.server.sessions.remove(s)
}

func (s *session) refuse(message []byte, err error) {
	command, _ := protocol.ParseCommand(message)
	s.server.Observer.Refused(protocol.AsRefusal(err).Code)
	s.conn.Send(protocol.EncodeError(command.ID, err))
	time.Sleep(pauseAfterFlooding)
}
