package table

import (
	"context"
	"time"

	"tableserver/internal/protocol"
)

// What a table needs from the world around it, besides its store.

// Conn is a client's connection. No method may block, or keep the messages.
type Conn interface {
	// Send delivers messages in order. A Conn whose client falls behind drops it.
	Send(messages ...[]byte)
	// Close ends the connection after what has been sent.
	Close(code protocol.CloseCode)
}

// Limit is something that a client may do only so often.
type Limit uint8

// The limits.
const (
	NewPlayer Limit = iota + 1
	PasswordGuess
	Chat
	// Heavy is a command that costs far more than a move.
	Heavy
)

// Gate applies the limits for one connection.
type Gate interface {
	// Allow counts one use, or refuses it as rate_limited. It must not block.
	Allow(limit Limit) error
}

// NoLimits is the Gate that allows everything.
type NoLimits struct{}

// Allow allows it.
func (NoLimits) Allow(Limit) error { return nil }

// Advisor thinks for the coach and for the server's bots. It is never called on a table's goroutine.
type Advisor interface {
	Hint(ctx context.Context, question protocol.Question) (protocol.Hint, error)
	BotMove(ctx context.Context, bot string, question protocol.Question) (protocol.Command, error)
}

// Observer is told what tables do, for metrics. It must not block.
type Observer interface {
	// Moved is an accepted bet or decision, timed from its arrival until its delta was sent.
	Moved(took time.Duration)
	Committed(took time.Duration)
	Refused(code protocol.Code)
}

type unobserved struct{}

func (unobserved) Moved(time.Duration)     {}
func (unobserved) Committed(time.Duration) {}
func (unobserved) Refused(protocol.Code)   {}
