package socket

import "time"

// Waking the process and syncing a commit each cost about as much CPU as all the rest of a move. So while a crowd is
// talking, sockets are read on a tick, and the moves of one tick share both. A few never wait: they would
// save little, and the tick would cap how fast they can play.
const (
	crowdTick    = 4 * time.Millisecond
	crowdSockets = 400
	crowdWindow  = time.Second
)

// crowd counts the different sockets that are heard in each window.
type crowd struct {
	window, heard     int
	windowEnds, until time.Time
}

// hear counts a socket, which keeps for it the window in which it was last counted.
func (c *crowd) hear(heardIn *int, now time.Time) {
	if now.After(c.windowEnds) {
		c.window, c.heard, c.windowEnds = c.window+1, 0, now.Add(crowdWindow)
	}
	if *heardIn != c.window {
		*heardIn, c.heard = c.window, c.heard+1
	}
	if c.heard >= crowdSockets {
		c.until = c.windowEnds.Add(crowdWindow)
	}
}

func (c *crowd) isHere(now time.Time) bool { return now.Before(c.until) }
