package table

import (
	"slices"
	"time"

	"github.com/google/uuid"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

const (
	colours = 12
	// maxPlayers bounds what a table remembers, and so how long it takes to load.
	maxPlayers = 2000
)

// account is what is stored of a player.
type account struct {
	Name       string       `json:"name"`
	Tag        int          `json:"tag,omitempty"`
	Colour     int          `json:"colour"`
	Bot        string       `json:"bot,omitempty"`
	TokenHash  string       `json:"token_hash,omitempty"`
	ClaimHash  string       `json:"claim_hash,omitempty"`
	ClaimUntil int64        `json:"claim_until,omitempty"`
	JoinedAt   int64        `json:"joined_at"`
	Host       bool         `json:"host,omitempty"`
	Kicked     bool         `json:"kicked,omitempty"`
	SittingOut bool         `json:"sitting_out,omitempty"`
	InLedger   bool         `json:"in_ledger,omitempty"`
	Matched    bool         `json:"matched,omitempty"`
	Bought     engine.Chips `json:"bought"`
}

// purse is the part of a player that changes in every round, and so is stored apart from the account.
type purse struct {
	Chips  engine.Chips `json:"chips"`
	Rounds int          `json:"rounds,omitempty"`
}

type player struct {
	id string
	account
	purse

	// entrant is the player's place in the match being played, if they have one.
	entrant *engine.Entrant

	connections  int
	offlineSince time.Time
	missedRounds int
	// waitedOut is the round in which the table already waited for this player while they were offline.
	waitedOut int

	savedAccount account
	savedPurse   purse
	shown        *protocol.Player
}

func (p *player) isBot() bool { return p.Bot != "" }

func (p *player) online() bool { return p.connections > 0 || p.isBot() }

func (p *player) away() bool { return p.missedRounds >= 2 }

func (g *game) addPlayer(name string) (*player, error) {
	if len(g.players) >= maxPlayers && !g.forgetOnePasserBy() {
		return nil, protocol.Refuse(protocol.TableFull, "this table has had %d players and takes no new ones", maxPlayers)
	}
	chips := g.settings().StartingChips
	p := &player{
		id:           uuid.NewString(),
		account:      account{Colour: g.rarestColour(), JoinedAt: g.now.UnixMilli(), Bought: chips},
		purse:        purse{Chips: chips},
		offlineSince: g.now,
	}
	g.rename(p, name)
	g.players[p.id] = p
	return g.touch(p), nil
}

// forgetOnePasserBy makes room by dropping the earliest visitor who only ever watched.
func (g *game) forgetOnePasserBy() bool {
	var earliest *player
	for _, p := range g.players {
		if !p.InLedger && !p.Kicked && !p.Matched && !slices.Contains(g.present, p) && (earliest == nil || p.JoinedAt < earliest.JoinedAt) {
			earliest = p
		}
	}
	if earliest == nil {
		return false
	}
	delete(g.players, earliest.id)
	g.saved.forget(earliest)
	return true
}

// touch must come before any change to a player who may not be present, or it would not be stored.
func (g *game) touch(p *player) *player {
	if !slices.Contains(g.present, p) {
		g.present = append(g.present, p)
	}
	return p
}

func (g *game) isShown(p *player) bool {
	return p.connections > 0 || p.Host || g.seatCount(p) > 0 || slices.Contains(g.queue, p.id)
}

func (g *game) connect(p *player) {
	g.touch(p).connections++
	p.missedRounds = 0
	g.VisitedDay = g.now.Unix() / (24 * 60 * 60)
}

func (g *game) disconnect(p *player) {
	if p.connections--; p.connections == 0 {
		p.offlineSince = g.now
	}
}

// rename tags the name with the lowest number that tells this player from their namesakes.
func (g *game) rename(p *player, name string) {
	fold := func(name string) string { return norm.NFKC.String(cases.Fold().String(name)) }
	taken, folded := map[int]bool{}, fold(name)
	for _, other := range g.players {
		if other != p && fold(other.Name) == folded {
			taken[other.Tag] = true
		}
	}
	p.Name, p.Tag = name, 0
	for taken[p.Tag] {
		p.Tag = max(p.Tag, 1) + 1
	}
}

func (g *game) rarestColour() int {
	var uses [colours]int
	for _, p := range g.present {
		uses[p.Colour-1]++
	}
	return slices.Index(uses[:], slices.Min(uses[:])) + 1
}

func (g *game) profile(p *player, command *protocol.Command) error {
	if command.Name == nil && command.Colour == nil {
		return protocol.Refuse(protocol.BadMessage, `profile needs "name" or "colour"`)
	}
	if command.Colour != nil && (*command.Colour < 1 || *command.Colour > colours) {
		return protocol.Refuse(protocol.BadMessage, "colour must be from 1 to %d", colours)
	}
	if command.Name != nil {
		name, err := protocol.CleanName(*command.Name)
		if err != nil {
			return err
		}
		if name != p.Name {
			g.rename(p, name)
		}
	}
	if command.Colour != nil {
		p.Colour = *command.Colour
	}
	return nil
}
