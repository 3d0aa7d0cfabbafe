package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// throwaway is a server in a process of its own, so that it shares no scheduler or collector with the tester.
type throwaway struct {
	url     string
	folder  string
	process *exec.Cmd
}

func startThrowaway(ctx context.Context) (*throwaway, error) {
	folder, err := os.MkdirTemp("", "tableserver-load-")
	if err != nil {
		return nil, err
	}
	server := &throwaway{folder: folder}
	if err := server.start(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot start a throwaway server: %w", err), server.stop())
	}
	return server, nil
}

func (s *throwaway) start(ctx context.Context) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	log, err := os.Create(filepath.Join(s.folder, "log"))
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }() // the server has its own copy
	process := exec.Command(self, "serve", "--listen", "127.0.0.1:0", "--data", filepath.Join(s.folder, "data"), "--no-rate-limits")
	// The settings of a real server, its database above all, must not reach this one.
	process.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "TABLESERVER_") })
	process.Stderr, process.SysProcAttr = log, apartFromTerminal()
	banner, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		return err
	}
	s.process = process

	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	defer context.AfterFunc(ctx, func() { _ = process.Process.Kill() })()
	for lines := bufio.NewScanner(banner); lines.Scan(); {
		if _, address, found := strings.Cut(lines.Text(), "On this computer:"); found {
			s.url = strings.TrimRight(strings.TrimSpace(address), "/") + "/"
			go func() { _, _ = io.Copy(io.Discard, banner) }()
			return nil
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	said, _ := os.ReadFile(log.Name())
	return fmt.Errorf("it exited, saying: %.2000s", strings.TrimSpace(string(said)))
}

// stop kills the server, since nothing of it is to be kept.
func (s *throwaway) stop() error {
	if s.process != nil {
		_ = s.process.Process.Kill()
		_ = s.process.Wait()
	}
	return os.RemoveAll(s.folder)
}
