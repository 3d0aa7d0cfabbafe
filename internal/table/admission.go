package table

import (
	"tableserver/internal/protocol"
)

const maxSpectators = 200

// passwordNeeded asks the caller to check the hello's password against this hash, which is
// too slow to do on the table's goroutine, and then to try again.
type passwordNeeded struct{ hash string }

func (passwordNeeded) Error() string { return "the password has not been checked" }

// admit finds or makes the player that a hello speaks for, and gives their token.
// provenHash is the password hash that the hello is known to match, if any.
func (g *game) admit(hello *protocol.Command, provenHash string, gate Gate) (p *player, token string, err error) {
	if g.Closed {
		return nil, "", protocol.Refuse(protocol.Closed, "this table has closed")
	}
	asHost := hello.HostKey != ""
	if asHost && hashSecret(hello.HostKey) != g.HostKeyHash {
		return nil, "", protocol.Refuse(protocol.BadToken, "that is not this table's host key")
	}
	if p, err = g.recognise(hello); err != nil {
		return nil, "", err
	}
	if !asHost && (p == nil || !g.alwaysGetsIn(p)) && g.spectators() >= maxSpectators {
		return nil, "", protocol.Refuse(protocol.TableFull, "%d people are watching this table already", maxSpectators)
	}
	if p == nil {
		if p, err = g.admitNew(hello, provenHash, gate); err != nil {
			return nil, "", err
		}
	}

	g.touch(p)
	if token = hello.Token; token == "" || hello.Claim != "" {
		token = newSecret()
		p.TokenHash, p.ClaimHash, p.ClaimUntil = hashSecret(token), "", 0
	}
	p.Host = p.Host || asHost
	return p, token, nil
}

// recognise gives nil for a hello that has no claim or token.
func (g *game) recognise(hello *protocol.Command) (*player, error) {
	var found *player
	switch {
	case hello.Claim != "":
		hash := hashSecret(hello.Claim)
		found = g.findPlayer(func(p *player) bool { return p.ClaimHash == hash && g.now.UnixMilli() < p.ClaimUntil })
		if found == nil {
			return nil, protocol.Refuse(protocol.BadToken, "that link has been used or has expired; ask the host for another")
		}
	case hello.Token != "":
		if found = g.playerWithToken(hello.Token); found == nil {
			return nil, protocol.Refuse(protocol.BadToken, "that token belongs to no player at this table")
		}
	default:
		return nil, nil
	}
	if found.Kicked {
		return nil, errKicked
	}
	return found, nil
}

var errKicked = protocol.Refuse(protocol.Kicked, "the host has removed you from this table")

func (g *game) admitNew(hello *protocol.Command, provenHash string, gate Gate) (*player, error) {
	asHost := hello.HostKey != ""
	if g.Locked && !asHost {
		return nil, protocol.Refuse(protocol.Locked, "the host has locked this table")
	}
	if g.PasswordHash != provenHash && g.PasswordHash != "" && !asHost {
		return nil, passwordNeeded{hash: g.PasswordHash}
	}
	var typed string
	if hello.Name != nil {
		typed = *hello.Name
	}
	name, err := protocol.CleanName(typed)
	if err != nil {
		return nil, err
	}
	if err := gate.Allow(NewPlayer); err != nil {
		return nil, err
	}
	return g.addPlayer(name)
}

func (g *game) findPlayer(matches func(*player) bool) *player {
	for _, p := range g.players {
		if matches(p) {
			return p
		}
	}
	return nil
}

func (g *game) playerWithToken(token string) *player {
	hash := hashSecret(token)
	return g.findPlayer(func(p *player) bool { return p.TokenHash == hash })
}

func (g *game) alwaysGetsIn(p *player) bool {
	return p.Host || p.connections > 0 || g.seatCount(p) > 0
}

func (g *game) spectators() (count int) {
	for _, p := range g.present {
		if p.connections > 0 && !p.Host && g.seatCount(p) == 0 {
			count++
		}
	}
	return count
}
