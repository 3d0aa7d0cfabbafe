package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/errgroup"
)

// dialect is how to talk to a peer. Once a table has joined, each message from it is one move's delta.
type dialect struct {
	// join fills the seats in order. What it has filled must be closed even if it fails.
	join     func(ctx context.Context, address string, number int, table *peerTable) error
	moveType websocket.MessageType
	move     []byte
}

type peerTable [seats]*websocket.Conn

const tablesJoiningAtOnce = 8

// peer is the server in bench/NAME.js.
func peer(name string, d dialect) contender {
	return contender{name: name, play: d.play, command: func(port, _ string) []string { return []string{"node", "bench/" + name + ".js", port} }}
}

func (d dialect) play(ctx context.Context, p plan, address string, began func()) (played, error) {
	tables := make([]peerTable, p.tables)
	defer hangUp(tables)
	joining, joinCtx := errgroup.WithContext(ctx)
	joining.SetLimit(tablesJoiningAtOnce)
	for i := range tables {
		joining.Go(func() error { return d.join(joinCtx, address, i, &tables[i]) })
	}
	if err := joining.Wait(); err != nil {
		return played{}, err
	}

	// Reads and writes take no context, which would cost the load's core several allocations each.
	playing, playCtx := errgroup.WithContext(ctx)
	context.AfterFunc(playCtx, func() { hangUp(tables) })
	start, latencies := time.Now().Add(100*time.Millisecond), make([][]time.Duration, p.tables)
	began()
	for i := range tables {
		first := start.Add(p.think * time.Duration(i) / time.Duration(p.tables))
		playing.Go(func() (err error) {
			latencies[i], err = d.passTheTurn(&tables[i], first, start.Add(p.duration), p.think)
			return err
		})
	}
	if err := playing.Wait(); err != nil {
		return played{}, err
	}
	all := slices.Concat(latencies...)
	slices.Sort(all)
	return played{float64(len(all)) / max(p.duration, time.Since(start)).Seconds(), all[len(all)*99/100].Seconds() * 1000}, nil
}

// passTheTurn times each move as the load tester does: from when it was due, to its delta at the mover.
func (d dialect) passTheTurn(table *peerTable, due, end time.Time, think time.Duration) (latencies []time.Duration, err error) {
	const timerSlack = time.Millisecond
	for ; due.Before(end); due = due.Add(think) {
		time.Sleep(time.Until(due) - timerSlack)
		from, mover := due, len(latencies)%seats
		if now := time.Now(); now.Before(due) {
			from = now
		}
		if err := table[mover].Write(context.Background(), d.moveType, d.move); err != nil {
			return nil, err
		}
		for after := range seats {
			if _, _, err := table[(mover+after)%seats].Read(context.Background()); err != nil {
				return nil, fmt.Errorf("a seat missed a delta: %w", err)
			}
			if after == 0 {
				latencies = append(latencies, time.Since(from))
			}
		}
	}
	return latencies, nil
}

func hangUp(tables []peerTable) {
	for i := range tables {
		for _, socket := range tables[i] {
			if socket != nil {
				_ = socket.CloseNow()
			}
		}
	}
}
