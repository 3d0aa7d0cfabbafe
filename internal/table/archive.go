package table

import (
	"cmp"
	"context"
	"slices"
	"time"

	"tableserver/internal/protocol"
	"tableserver/internal/store"
)

// Archive is a table as last committed, for reading. It comes straight from the store,
// so that a long download never holds up the game.
type Archive struct {
	id    string
	store store.Store
	game  *game
}

// Archive reads a table, or fails with ErrNotFound.
func (r *Registry) Archive(ctx context.Context, id string) (*Archive, error) {
	g, err := loadGame(ctx, r.options.Store, id)
	if err != nil {
		return nil, err
	}
	return &Archive{id: id, store: r.options.Store, game: g}, nil
}

// Info is what anyone with the link may know.
func (a *Archive) Info() protocol.TableInfo {
	g := a.game
	return protocol.TableInfo{Name: g.settings().Name, Protected: g.PasswordHash != "", Locked: g.Locked, Closed: g.Closed}
}

// CreatedAt is when the table was opened.
func (a *Archive) CreatedAt() time.Time { return time.UnixMilli(a.game.CreatedAt) }

// LastRound is the last finished round, or 0.
func (a *Archive) LastRound() int { return a.game.lastFinishedRound() }

// Authorize refuses a reader of a protected table who has neither a player's token nor the host key.
func (a *Archive) Authorize(bearer string) error {
	g := a.game
	if g.PasswordHash == "" || hashSecret(bearer) == g.HostKeyHash {
		return nil
	}
	if p := g.playerWithToken(bearer); p != nil && !p.Kicked {
		return nil
	}
	return protocol.Refuse(protocol.BadToken, `this table has a password, so send "Authorization: Bearer" with a player's token or the host key`)
}

// Ledger lists everyone who has played, best net first.
func (a *Archive) Ledger() []protocol.LedgerRow {
	rows := []protocol.LedgerRow{}
	for _, p := range a.game.players {
		if p.InLedger {
			chips := p.Chips
			if p.entrant == nil {
				chips += a.game.staked(p)
			}
			rows = append(rows, protocol.LedgerRow{
				ID: p.id, Name: p.Name, Tag: p.Tag, Colour: p.Colour, Bot: p.Bot,
				Rounds: p.Rounds, Bought: p.Bought, Chips: chips, Net: chips - p.Bought,
			})
		}
	}
	slices.SortFunc(rows, func(a, b protocol.LedgerRow) int {
		return cmp.Or(cmp.Compare(b.Net, a.Net), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	return rows
}
