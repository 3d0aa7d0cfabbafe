package table

import (
	"cmp"
	"time"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

// The host's commands that act on the table as a whole.

func (g *game) configure(_ *player, command *protocol.Command) error {
	config, password, err := command.Apply(g.nextConfig())
	if err != nil {
		return err
	}
	if (g.match() != nil || g.matches.Next != nil) && !sameGame(config, g.nextConfig()) {
		return protocol.Refuse(protocol.NotAllowed, "the rules, the limits and the seats cannot change during a match")
	}
	if password != nil {
		g.PasswordHash = hashPassword(*password)
	}
	switch {
	case config == g.Config:
		g.Pending = protocol.Config{}
	case g.isBetweenRounds():
		g.applyConfig(config)
	default:
		g.Pending = config
	}
	return nil
}

// nextConfig is the config that the next round will have.
func (g *game) nextConfig() protocol.Config { return cmp.Or(g.Pending, g.Config) }

func sameGame(a, b protocol.Config) bool {
	return a.Rules == b.Rules && a.Settings.Seats == b.Settings.Seats &&
		a.Settings.MinBet == b.Settings.MinBet && a.Settings.MaxBet == b.Settings.MaxBet
}

func (g *game) applyConfig(config protocol.Config) {
	g.returnBets()
	// A shoe made in this very step has been shown to nobody, and will do for any rules.
	if config.Rules != *g.rules() && g.shoe == g.saved.shoe {
		g.retireShoe(protocol.ReasonRulesChanged)
	}
	g.Config, g.Pending = config, protocol.Config{}
	g.fitSeats()
}

func (g *game) skip(_ *player, command *protocol.Command) error {
	phase := g.round.Phase
	switch {
	case !g.isNow(phase, command) || (command.Phase != "" && command.Phase != phase):
		return protocol.Refuse(protocol.Stale, "the table has moved on already")
	case g.Paused:
		return errPaused
	case g.isBetweenRounds():
		return protocol.Refuse(protocol.NotAllowed, "nobody has bet, so there is nothing to deal")
	case phase == engine.Betting:
		g.deal()
	case phase == engine.Settled:
		g.openBetting()
	default:
		turn := g.turnNumber
		for s := range g.taken() {
			if g.turnNumber == turn && g.isDeciding(s) {
				g.pass(s, protocol.ByHost)
			}
		}
	}
	return nil
}

func (g *game) setLocked(_ *player, command *protocol.Command) error {
	g.Locked = command.Type == "lock"
	return nil
}

func (g *game) setPaused(_ *player, command *protocol.Command) error {
	switch {
	case command.Type == "resume":
		g.resume()
	case g.Closing:
		return protocol.Refuse(protocol.NotAllowed, "a table that is closing cannot be paused")
	default:
		g.Paused = true
	}
	return nil
}

func (g *game) resume() {
	if g.Paused {
		g.Paused = false
		g.restartClock()
	}
}

func (g *game) restartClock() {
	if g.waitSince = g.now; g.isBetweenRounds() {
		g.waitSince = time.Time{}
	}
}

func (g *game) closeOnRequest(*player, *protocol.Command) error {
	if g.inPlay() {
		g.Closing = true
		g.resume()
	} else if !g.Closed {
		g.close()
	}
	return nil
}
