package table

import (
	"time"

	"tableserver/internal/engine"
)

// No clock is stored. Each deadline follows from when a wait began or a player went
// offline, and both count from the moment that the table was loaded. A zero time is never.

const (
	offlineBetWait      = 10 * time.Second
	offlineDecisionWait = 30 * time.Second
	offlineSeatWait     = 5 * time.Minute
	unattendedPause     = 10 * time.Minute
	dealerCardPause     = 700 * time.Millisecond
	longestClosingPause = 10 * time.Second
)

func (g *game) isDue(deadline time.Time) bool { return !deadline.IsZero() && !g.now.Before(deadline) }

func seconds(count int) time.Duration { return time.Duration(count) * time.Second }

func earlier(a, b time.Time) time.Time {
	if a.IsZero() || (!b.IsZero() && b.Before(a)) {
		return b
	}
	return a
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func offlineFor(p *player, wait time.Duration) time.Time {
	if p.online() {
		return time.Time{}
	}
	return p.offlineSince.Add(wait)
}

// givenUpOnAt is when the table stops waiting for the player's bet.
func givenUpOnAt(p *player) time.Time { return offlineFor(p, offlineBetWait) }

// abandonedAt is when the player loses their seats or their place in the queue.
func abandonedAt(p *player) time.Time { return offlineFor(p, offlineSeatWait) }

// unattendedAt is when a pause ends for want of a host, so that a game never depends on one.
func (g *game) unattendedAt() (at time.Time) {
	for _, p := range g.present {
		if p.Host && p.online() {
			return time.Time{}
		}
		if p.Host {
			at = later(at, offlineFor(p, unattendedPause))
		}
	}
	return at
}

// deadline is the end and the length of the clock that everyone sees.
func (g *game) deadline() (end time.Time, length time.Duration) {
	if g.Paused || g.Closed || g.waitSince.IsZero() {
		return time.Time{}, 0
	}
	switch g.round.Phase {
	case engine.Betting:
		length = seconds(g.settings().BetSeconds)
	case engine.Settled:
		length = g.resultsPause()
	case engine.Insuring, engine.Playing:
		for s := range g.taken() {
			if !g.isDeciding(s) {
				continue
			}
			if due, wait := g.decisionDeadline(s.player); !due.IsZero() {
				end, length = earlier(end, due), wait
			}
		}
		return end, length
	}
	return g.waitSince.Add(length), length
}

func (g *game) resultsPause() time.Duration {
	pause := seconds(g.settings().PauseSeconds)
	if pause > 0 {
		pause += dealerCardPause * time.Duration(len(g.round.Dealer)-1)
	}
	if g.Closing {
		return min(pause, longestClosingPause)
	}
	return pause
}

func (g *game) decisionDeadline(p *player) (time.Time, time.Duration) {
	switch length := seconds(g.settings().TurnSeconds); {
	case length > 0:
		return g.waitSince.Add(length), length
	case p.online():
		return time.Time{}, 0
	default:
		return later(g.waitSince, p.offlineSince).Add(offlineDecisionWait), offlineDecisionWait
	}
}

// nextAlarm is when the game next has something to do by itself. Call it after advance.
func (g *game) nextAlarm() time.Time {
	if g.Closed {
		return time.Time{}
	}
	alarm, _ := g.deadline()
	consider := func(at time.Time) {
		if at.After(g.now) {
			alarm = earlier(alarm, at)
		}
	}
	if g.Paused {
		consider(g.unattendedAt())
	}
	for s := range g.taken() {
		consider(givenUpOnAt(s.player))
		consider(abandonedAt(s.player))
	}
	for _, id := range g.queue {
		consider(abandonedAt(g.players[id]))
	}
	return alarm
}
