package table

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
	"tableserver/internal/store"
)

// ErrNotFound refuses a link to a table that is not stored.
var ErrNotFound = protocol.Refuse(protocol.NotFound, "there is no table at this link")

// Elsewhere is the error of opening a table that another server has.
type Elsewhere = store.Elsewhere

// claimGame loads a game in order to change it.
func claimGame(ctx context.Context, from store.Store, id string) (*game, store.Lease, error) {
	lease, err := from.Claim(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		err = ErrNotFound
	}
	if err != nil {
		return nil, nil, err
	}
	g, err := loadGame(ctx, from, id)
	return g, lease, err
}

func loadGame(ctx context.Context, from store.Store, id string) (*game, error) {
	parts, err := from.Load(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, ErrNotFound
	}
	if err != nil {
		return nil, err
	}
	return gameFromParts(parts, time.Now())
}

// gameFromParts undoes game.changes. Everyone starts offline, and every clock in full.
func gameFromParts(parts store.Parts, now time.Time) (*game, error) {
	g := &game{players: map[string]*player{}, removed: map[string]string{}, now: now}
	var round storedRound
	err := errors.Join(
		decodePart(parts, housePart, &g.house), decodePart(parts, shoePart, &g.shoe), decodePart(parts, roundPart, &round),
		g.loadPlayersAndChat(parts),
	)
	if parts[matchesPart] != nil {
		err = errors.Join(err, decodePart(parts, matchesPart, &g.matches))
	}
	if err != nil {
		return nil, err
	}
	g.bindEntrants()
	g.roundNumber, g.turnNumber, g.decisions, g.queue = round.Number, round.TurnNumber, round.Decisions, round.Queue
	g.round = engine.Round{Phase: round.Phase, Turn: round.Turn, Dealer: round.Dealer}
	if g.shoe.FirstRound != 0 {
		g.cards = engine.NewShoe(g.rules().Decks, g.shoe.Seed, g.shoe.Entropy)
		g.cards.Resume(round.Discards, round.Dealt)
	}
	g.round.Resume(g.rules(), g.cards)
	if err := g.loadSeats(parts); err != nil {
		return nil, err
	}

	for _, p := range g.players {
		if g.isShown(p) {
			g.present = append(g.present, p)
		}
	}
	g.restartClock()
	g.changes().recycle() // so that only what changes from here on is stored
	return g, nil
}

func (g *game) loadPlayersAndChat(parts store.Parts) error {
	for key := range parts {
		if id, isAccount := strings.CutPrefix(key, accountPart); isAccount {
			p := &player{id: id, offlineSince: g.now}
			if err := errors.Join(decodePart(parts, key, &p.account), decodePart(parts, pursePart+id, &p.purse)); err != nil {
				return err
			}
			p.savedAccount, p.savedPurse = p.account, p.purse
			g.players[id] = p
			if p.Kicked {
				g.removed[id] = p.Name
			}
		} else if strings.HasPrefix(key, chatPart) {
			g.chat = append(g.chat, chatLine{})
			if err := decodePart(parts, key, &g.chat[len(g.chat)-1]); err != nil {
				return err
			}
		}
	}
	slices.SortFunc(g.chat, func(a, b chatLine) int { return cmp.Compare(a.Number, b.Number) })
	return nil
}

func (g *game) loadSeats(parts store.Parts) error {
	for number := 1; number <= protocol.MaxSeats; number++ {
		key := seatParts[number]
		if parts[key] == nil {
			continue
		}
		var stored storedSeat
		if err := decodePart(parts, key, &stored); err != nil {
			return err
		}
		p := g.players[stored.Player]
		if p == nil {
			return fmt.Errorf("the stored table has an unknown player in seat %d", number)
		}
		g.seats[number] = &seat{number: number, player: p, bet: stored.Bet, side: stored.Side, entropy: stored.Entropy, leaving: stored.Leaving}
		if stored.Playing != nil {
			stored.Playing.Purse = p.wallet()
			g.round.Seats = append(g.round.Seats, *stored.Playing)
		}
	}
	slices.SortFunc(g.round.Seats, func(a, b engine.Seat) int { return g.playingOrder(a.Number, b.Number) })
	return nil
}

func decodePart(parts store.Parts, key string, into any) error {
	if err := json.Unmarshal(parts[key], into); err != nil {
		return fmt.Errorf("the stored table's part %q is damaged: %w", key, err)
	}
	return nil
}

// RecoverFromBackup readies every table of a store that was just restored: open bets
// go back to their players, and each shoe in play is retired.
func RecoverFromBackup(ctx context.Context, restored store.Store) (tables int, err error) {
	ids, err := restored.Tables(ctx, store.Always)
	if err != nil {
		return 0, err
	}
	for _, id := range ids {
		g, lease, err := claimGame(ctx, restored, id)
		if err != nil {
			return 0, err
		}
		g.recoverFromBackup()
		if change := g.changes().Change; !change.IsEmpty() {
			change.Table, change.Epoch = id, lease.Epoch()
			if err := restored.Commit(change); err != nil {
				return 0, err
			}
		}
	}
	return len(ids), nil
}
