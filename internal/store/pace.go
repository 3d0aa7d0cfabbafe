package store

import "time"

// A commit costs about as much CPU as all the rest of a move, however little it holds. So while
// a crowd of tables is playing, commits are spaced out and each serves several. A few tables
// never wait: they would save little, and spacing would cap how fast they can play.
const (
	commitSpacing = 5 * time.Millisecond
	crowdTables   = 400
	crowdWindow   = time.Second
)

type pacer struct {
	lastCommit   time.Time
	windowEnds   time.Time
	crowdedUntil time.Time
	seen         map[string]struct{}
}

// wait is how long a commit should be put off.
func (p *pacer) wait(now time.Time) time.Duration {
	if now.After(p.crowdedUntil) {
		return 0
	}
	return p.lastCommit.Add(commitSpacing).Sub(now)
}

func (p *pacer) note(now time.Time, changes []Change) {
	if p.lastCommit = now; now.After(p.windowEnds) {
		p.windowEnds, p.seen = now.Add(crowdWindow), map[string]struct{}{}
	}
	for i := 0; i < len(changes) && len(p.seen) < crowdTables; i++ {
		p.seen[changes[i].Table] = struct{}{}
	}
	if len(p.seen) == crowdTables {
		p.crowdedUntil = p.windowEnds.Add(crowdWindow)
	}
}
