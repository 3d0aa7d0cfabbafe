// Package table runs tables. A game (game.go) is a table's state and logic: it does no I/O and
// is told the time. A Table (actor.go) is the one goroutine that owns a game, commits what it
// changed, and only then shows it. A Registry (registry.go) is the set of tables in memory.
package table

import (
	"time"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

// house is what the host has decided. It is stored, and compared with == to see if it must be.
type house struct {
	Config       protocol.Config `json:"config"`
	Pending      protocol.Config `json:"pending,omitzero"`
	HostKeyHash  string          `json:"host_key_hash"`
	PasswordHash string          `json:"password_hash,omitempty"`
	Locked       bool            `json:"locked,omitempty"`
	Paused       bool            `json:"paused,omitempty"`
	Closing      bool            `json:"closing,omitempty"`
	Closed       bool            `json:"closed,omitempty"`
	CreatedAt    int64           `json:"created_at"`
	// VisitedDay makes a visit a commit once a day, so that looking at a table keeps it from expiring.
	VisitedDay int64 `json:"visited_day,omitempty"`
}

type game struct {
	house
	players map[string]*player
	// present is the players who are shown, and any others that this step has touched.
	present []*player
	removed map[string]string
	queue   []string
	seats   [protocol.MaxSeats + 1]*seat // by number; nil when free

	roundNumber int
	turnNumber  int
	round       engine.Round
	decisions   []protocol.Decision
	shoe        *shoe
	cards       *engine.Shoe // nil until the shoe's first deal
	matches     matches
	chat        []chatLine

	// now is the time of this step. waitSince is when the current wait began, and zero while no bet starts a clock.
	now       time.Time
	waitSince time.Time

	saved   saved
	notices []notice
}

// notice is a message besides the delta, sent once the step is committed.
type notice struct {
	to      *player // nil for everyone
	message []byte
}

func newGame(config protocol.Config, hostKey, password string, now time.Time) *game {
	g := &game{
		house: house{
			Config: config, HostKeyHash: hashSecret(hostKey), PasswordHash: hashPassword(password), CreatedAt: now.UnixMilli(),
		},
		players:     map[string]*player{},
		roundNumber: 1,
		round:       engine.Round{Phase: engine.Betting},
		now:         now,
	}
	g.shoe = newShoe(1, nil)
	return g
}

func (g *game) rules() *engine.Rules { return &g.Config.Rules }

func (g *game) settings() *protocol.Settings { return &g.Config.Settings }

func (g *game) tell(to *player, message any) {
	g.notices = append(g.notices, notice{to: to, message: protocol.Encode(message)})
}

// inPlay reports whether cards are dealt and not all settled.
func (g *game) inPlay() bool {
	return g.round.Phase == engine.Insuring || g.round.Phase == engine.Playing
}

// advance does all that needs nobody's word, up to the next wait. It stops on results.
func (g *game) advance() {
	if g.Closed {
		return
	}
	if g.Paused && g.isDue(g.unattendedAt()) {
		g.resume()
	}
	if g.round.Phase == engine.Betting {
		g.freeAbandonedSeats()
		g.reviewMatch()
	}
	g.seatQueue()
	if g.Paused {
		return
	}
	if g.round.Phase == engine.Betting {
		g.dealIfReady()
	}
	for passed := true; passed && g.inPlay(); {
		passed = g.passOverdueDecision()
	}
}

// resultsAreOver reports whether it is time to open betting.
func (g *game) resultsAreOver() bool {
	if g.round.Phase != engine.Settled {
		return false
	}
	deadline, _ := g.deadline()
	return g.isDue(deadline)
}
