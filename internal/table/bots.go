package table

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

// How long the server's own bots seem to think.
const (
	botBetPace      = 400 * time.Millisecond
	botDecisionPace = 1200 * time.Millisecond
)

func (g *game) addBot(_ *player, command *protocol.Command) error {
	strategy := cmp.Or(strings.ToLower(strings.TrimSpace(command.Bot)), protocol.BotNames[0])
	if !slices.Contains(protocol.BotNames, strategy) {
		return protocol.Refuse(protocol.BadMessage, "bot must be one of %s", strings.Join(protocol.BotNames, ", "))
	}
	number, err := g.wantedSeat(command)
	if err != nil {
		return err
	}
	// One that left comes back with its chips, so that the ledger does not fill with bots.
	bot := g.findPlayer(func(p *player) bool {
		return p.Bot == strategy && g.seatCount(p) == 0 && p.entrant == nil && p.Chips >= g.settings().MinBet
	})
	if bot == nil {
		if bot, err = g.addPlayer(strings.ToUpper(strategy[:1]) + strategy[1:]); err != nil {
			return err
		}
		bot.Bot = strategy
	}
	g.seatPlayer(g.touch(bot), number)
	return nil
}

// botToMove is a seat at which a bot has something to do, and how long it should take over it.
func (g *game) botToMove() (*seat, time.Duration) {
	if g.Paused || g.Closed {
		return nil, 0
	}
	for s := range g.taken() {
		switch {
		case !s.player.isBot():
		case g.isDeciding(s):
			_, clock := g.decisionDeadline(s.player)
			return s, min(botDecisionPace, cmp.Or(clock/2, botDecisionPace))
		case g.round.Phase == engine.Betting && s.bet == 0 && g.mayBet(s) && g.hasCompany() &&
			(*s.player.wallet() >= g.minBet() || g.settings().Rebuys):
			return s, botBetPace
		}
	}
	return nil, 0
}

func (g *game) hasCompany() bool {
	for s := range g.taken() {
		if s.player.connections > 0 || (s.bet > 0 && !s.player.isBot()) {
			return true
		}
	}
	return false
}

// seatToCoach is the player's seat that a hint is about.
func (g *game) seatToCoach(p *player, command *protocol.Command) (*seat, error) {
	if err := g.checkTurn(command); err != nil {
		return nil, err
	}
	if err := g.notDuringMatch("the coach"); err != nil {
		return nil, err
	}
	if !g.settings().Coach {
		return nil, protocol.Refuse(protocol.NotAllowed, "the host has not allowed the coach at this table")
	}
	if g.round.Phase == engine.Insuring || (command.Turn == nil && command.Round != nil) {
		return g.askedSeat(p, command)
	}
	return g.ownTurn(p)
}
