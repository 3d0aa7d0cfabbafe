package table

import (
	"maps"
	"time"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

// The host's commands that act on one player.

const (
	claimLifetime = 24 * time.Hour
	largestGift   = 1_000_000_000 * engine.Chip
)

// subject is the player that a host's command names.
func (g *game) subject(command *protocol.Command) (*player, error) {
	if command.Player == "" {
		return nil, protocol.Refuse(protocol.BadMessage, `%s needs "player", a player's id`, command.Type)
	}
	p := g.players[command.Player]
	if p == nil {
		return nil, protocol.Refuse(protocol.NotAllowed, "this table has no player %.40q", command.Player)
	}
	return g.touch(p), nil
}

// guest is the subject, who must be a person that may be at the table.
func (g *game) guest(command *protocol.Command) (*player, error) {
	p, err := g.subject(command)
	if err == nil && (p.isBot() || p.Kicked) {
		return nil, protocol.Refuse(protocol.NotAllowed, "%s does not apply to a bot or to a player who was removed", command.Type)
	}
	return p, err
}

func (g *game) kick(_ *player, command *protocol.Command) error {
	p, err := g.subject(command)
	if err != nil {
		return err
	}
	if p.Host {
		return protocol.Refuse(protocol.NotAllowed, "a host cannot be removed; hand the role over first")
	}
	for s := range g.taken() {
		if s.player == p {
			g.vacate(s)
		}
	}
	g.dropFromQueue(p)
	g.setKicked(p, !p.isBot())
	return nil
}

func (g *game) readmit(_ *player, command *protocol.Command) error {
	p, err := g.subject(command)
	if err == nil {
		g.setKicked(p, false)
	}
	return err
}

func (g *game) setKicked(p *player, kicked bool) {
	removed := map[string]string{p.id: p.Name} // a new map, since states that were shown share the old
	maps.Copy(removed, g.removed)
	if !kicked {
		delete(removed, p.id)
	}
	p.Kicked, g.removed = kicked, removed
}

func (g *game) recoveryLink(host *player, command *protocol.Command) error {
	p, err := g.guest(command)
	if err != nil {
		return err
	}
	claim := newSecret()
	p.ClaimHash, p.ClaimUntil = hashSecret(claim), g.now.Add(claimLifetime).UnixMilli()
	g.tell(host, protocol.Claim{Type: "claim", Player: p.id, Claim: claim})
	return nil
}

func (g *game) give(_ *player, command *protocol.Command) error {
	p, err := g.subject(command)
	if err != nil {
		return err
	}
	amount, err := command.Amount.Chips("amount")
	if err != nil {
		return err
	}
	bought, err := command.Bought.Chips("bought")
	switch {
	case err != nil:
		return err
	case g.match() != nil:
		return g.notDuringMatch("giving chips")
	case bought != p.Bought:
		return protocol.Refuse(protocol.Stale, "that player has bought %v chips by now, not %v", p.Bought, bought)
	case !amount.IsWhole() || amount < engine.Chip || amount > largestGift:
		return protocol.Refuse(protocol.BadAmount, "amount must be a whole number of chips from 1 to %v", largestGift)
	}
	return g.addChips(p, amount)
}

func (g *game) handOver(_ *player, command *protocol.Command) error {
	heir, err := g.guest(command)
	if err != nil {
		return err
	}
	for _, p := range g.present {
		p.Host = p == heir
	}
	heir.ClaimHash, heir.ClaimUntil = "", 0 // or the old host could take the role back with a link made earlier
	key := newSecret()
	g.HostKeyHash = hashSecret(key)
	g.tell(heir, protocol.HostKey{Type: "host_key", HostKey: key})
	return nil
}
