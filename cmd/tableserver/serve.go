package main

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"time"

	"go.uber.org/zap"

	"tableserver/internal/coach"
	"tableserver/internal/server"
	"tableserver/internal/store/sqlite"
	"tableserver/internal/table"
	"tableserver/web"
)

// Inside the 5 seconds that a stop is promised to take, with time left to close the store.
const shutdownWait = 3 * time.Second

type serveCommand struct {
	Listen string `env:"TABLESERVER_LISTEN" default:":8080" help:"The address to listen on."`
	dataFlag
	KeepDays     int  `env:"TABLESERVER_KEEP_DAYS" default:"90" help:"Delete a table that nobody has visited for this many days. 0 is never."`
	MaxTables    int  `env:"TABLESERVER_MAX_TABLES" default:"100000" help:"The most tables to keep. 0 is no limit."`
	NoRateLimits bool `env:"TABLESERVER_NO_RATE_LIMITS" help:"Lift the limits on rates, and on counts for each address, for load tests."`
}

func (c *serveCommand) Run(ctx context.Context, out *console) (err error) {
	const mostDays = 36_500
	if c.KeepDays < 0 || c.KeepDays > mostDays || c.MaxTables < 0 {
		return usageError("--keep-days must be from 0 to %d, and --max-tables 0 or more", mostDays)
	}
	log := newLogger(out.Stderr)
	folder, err := c.folder()
	if err != nil {
		return err
	}
	listener, err := listen(c.Listen)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	listening := listener.Addr().(*net.TCPAddr).AddrPort()
	listening = netip.AddrPortFrom(listening.Addr().Unmap(), listening.Port())

	store, err := sqlite.Open(folder, log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()

	page, advisor := web.New(), coach.New()
	tables := table.NewRegistry(table.Options{
		Store: store, Advisor: advisor, Log: log, Build: page.Build(),
		MaxTables: c.MaxTables, KeepFor: time.Duration(c.KeepDays) * 24 * time.Hour,
	})
	handler := server.New(server.Options{
		Tables: tables, Analyst: advisor, Page: page, Log: log, Version: version(), KeepDays: c.KeepDays,
		LANAddresses: func() []string { return lanURLs(listening) }, NoRateLimits: c.NoRateLimits,
	})
	httpServer := &http.Server{
		Handler: handler, ErrorLog: zap.NewStdLog(log), MaxHeaderBytes: 32 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 20 * time.Second, WriteTimeout: time.Minute, IdleTimeout: 2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- httpServer.Serve(listener) }()
	printBanner(out.Stdout, localURL(listening), lanURLs(listening), folder)

	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	log.Info("stopping")
	deadline, cancel := context.WithTimeout(context.Background(), shutdownWait)
	defer cancel()
	_ = listener.Close()
	tables.Close()
	handler.Drain(deadline)
	if httpServer.Shutdown(deadline) != nil {
		_ = httpServer.Close()
	}
	return err
}
