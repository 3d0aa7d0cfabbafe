package table

import (
	"slices"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

// The queue is replaced and never changed in place, since states that were shown share it.

func (g *game) joinQueue(p *player, _ *protocol.Command) error {
	if g.seatCount(p) == 0 && !slices.Contains(g.queue, p.id) {
		g.queue = append(slices.Clone(g.queue), p.id)
	}
	return nil
}

func (g *game) leaveQueue(p *player, _ *protocol.Command) error {
	g.dropFromQueue(p)
	return nil
}

func (g *game) dropFromQueue(p *player) {
	if i := slices.Index(g.queue, p.id); i >= 0 {
		g.queue = slices.Concat(g.queue[:i], g.queue[i+1:])
	}
}

// seatQueue seats those in line while there is room. Someone offline keeps their place for a while, but is passed.
func (g *game) seatQueue() {
	for _, id := range g.queue {
		p := g.players[id]
		if g.isDue(abandonedAt(p)) {
			g.dropFromQueue(p)
		} else if number := g.seatForNewcomer(); number != 0 && p.online() {
			g.seatPlayer(p, number)
			p.SittingOut, p.missedRounds = false, 0
		}
	}
}

// seatForNewcomer is a free seat, else a bot's, else someone's extra one, else 0.
func (g *game) seatForNewcomer() int {
	if free := g.firstFreeSeat(); free != 0 {
		return free
	}
	if bot := g.botSeatToGiveUp(); bot != nil {
		return bot.number
	}
	extra, most := 0, 2
	for s := range g.taken() {
		if held := g.seatCount(s.player); held >= most && s.bet == 0 && g.round.Phase == engine.Betting {
			extra, most = s.number, held
		}
	}
	return extra
}

func (g *game) botSeatToGiveUp() (last *seat) {
	for s := range g.taken() {
		if s.player.isBot() && g.round.Seat(s.number) == nil && (g.match() == nil || !g.mayBet(s)) {
			last = s
		}
	}
	return last
}
