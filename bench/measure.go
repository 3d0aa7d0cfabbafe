package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

const serverCore, loadCore = "0", "1"

type measure int

const (
	cpu    measure = iota // in microseconds a move
	memory                // in MiB
	p99                   // in milliseconds
	measures
)

type figures [measures]float64

// contender is a server and the way to load it.
type contender struct {
	name    string
	command func(port, data string) []string
	// play calls began once, within about a second of the first move.
	play func(ctx context.Context, p plan, address string, began func()) (played, error)
}

type played struct{ movesPerSecond, p99 float64 }

// measure runs the server once, from nothing.
func (c contender) measure(ctx context.Context, p plan, scratch string) (figures, error) {
	ctx, cancel := context.WithTimeout(ctx, p.duration+5*time.Minute)
	defer cancel()
	server, address, err := c.start(ctx, scratch)
	if err != nil {
		return figures{}, err
	}
	defer stop(server)

	// The window leaves out both the warming up and the closing of the tables.
	type window struct{ from, to usage }
	watched := make(chan window, 1)
	result, err := c.play(ctx, p, address, func() {
		go func() {
			time.Sleep(p.duration / 10)
			from := usageOf(server.Process.Pid)
			time.Sleep(p.duration*8/10 - time.Second)
			watched <- window{from, usageOf(server.Process.Pid)}
		}()
	})
	if err != nil {
		return figures{}, err
	}
	if wanted := float64(p.tables) / p.think.Seconds(); result.movesPerSecond < 0.95*wanted {
		return figures{}, fmt.Errorf("only %.0f of %.0f moves a second were made; try fewer -tables", result.movesPerSecond, wanted)
	}
	w := <-watched
	moves := result.movesPerSecond * w.to.at.Sub(w.from.at).Seconds()
	return figures{cpu: (w.to.cpuMicros - w.from.cpuMicros) / moves, memory: w.to.residentMiB, p99: result.p99}, errors.Join(w.from.err, w.to.err)
}

func (c contender) start(ctx context.Context, scratch string) (server *exec.Cmd, address string, err error) {
	data, err := os.MkdirTemp(scratch, "data-")
	if err != nil {
		return nil, "", err
	}
	spare, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, "", err
	}
	address = spare.Addr().String()
	_, port, _ := net.SplitHostPort(address)
	_ = spare.Close()

	var said bytes.Buffer
	server = exec.CommandContext(ctx, "taskset", append([]string{"-c", serverCore}, c.command(port, data)...)...)
	server.Env, server.Stderr = append(ownEnvironment(), "NODE_ENV=production"), &said
	if err := server.Start(); err != nil {
		return nil, "", err
	}
	for until := time.Now().Add(time.Minute); time.Now().Before(until) && ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
		if probe, err := net.Dial("tcp", address); err == nil {
			_ = probe.Close()
			return server, address, nil
		}
	}
	stop(server)
	return nil, "", fmt.Errorf("it did not start: %s", &said)
}

// ownEnvironment keeps a real server's settings, its database above all, from the one being measured.
func ownEnvironment() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "TABLESERVER_") })
}

func stop(server *exec.Cmd) {
	_ = server.Process.Kill()
	_ = server.Wait()
}

type usage struct {
	at                     time.Time
	cpuMicros, residentMiB float64
	err                    error
}

// usageOf reads the fields that proc(5) numbers 14, 15 and 24.
func usageOf(pid int) usage {
	const microsPerTick, firstAfterName = 10_000, 3
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return usage{err: err}
	}
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	field := func(number int) float64 {
		value, _ := strconv.ParseFloat(fields[number-firstAfterName], 64)
		return value
	}
	return usage{at: time.Now(), cpuMicros: (field(14) + field(15)) * microsPerTick, residentMiB: field(24) * float64(os.Getpagesize()) / (1 << 20)}
}
