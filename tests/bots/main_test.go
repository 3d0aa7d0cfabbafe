// Package bots_test runs the real binary's bots, coach and load tester as their users do.
package bots_test

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tableserver/internal/bot"
	"tableserver/internal/engine"
	"tableserver/internal/protocol"
	"tableserver/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// background is a command that runs while the test goes on.
type background struct {
	t              *testing.T
	command        *exec.Cmd
	stdout, stderr *os.File
}

func start(t *testing.T, args ...string) *background {
	t.Helper()
	b := &background{t: t, command: exec.CommandContext(t.Context(), testkit.Binary(t), args...)}
	b.stdout, b.stderr = scratchFile(t), scratchFile(t)
	b.command.Stdout, b.command.Stderr = b.stdout, b.stderr
	if err := b.command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = b.command.Wait() })
	return b
}

func scratchFile(t *testing.T) *os.File {
	t.Helper()
	file, err := os.CreateTemp(t.TempDir(), "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func contentOf(path string) string {
	content, _ := os.ReadFile(path)
	return string(content)
}

func (b *background) awaitLog(phrase string) {
	b.t.Helper()
	testkit.Eventually(b.t, "the log to say "+phrase, func() bool { return strings.Contains(contentOf(b.stderr.Name()), phrase) })
}

func (b *background) pressCtrlC() testkit.Outcome {
	b.t.Helper()
	if err := b.command.Process.Signal(os.Interrupt); err != nil {
		b.t.Fatal(err)
	}
	return b.wait()
}

func (b *background) wait() testkit.Outcome {
	_ = b.command.Wait()
	return testkit.Outcome{Status: b.command.ProcessState.ExitCode(), Stdout: contentOf(b.stdout.Name()), Stderr: contentOf(b.stderr.Name())}
}

func scriptFile(t *testing.T, source string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "mine.star")
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// newTable is on a server of its own.
func newTable(t *testing.T, body string) (*testkit.Server, testkit.Table) {
	t.Helper()
	server := testkit.StartServer(t, "--no-rate-limits")
	return server, testkit.OpenTable(t, server.URL, body)
}

func linkOf(table testkit.Table) string { return table.Server + "/t/" + table.ID }

func historyOf(t *testing.T, table testkit.Table) (history protocol.History) {
	t.Helper()
	testkit.Request(t, http.MethodGet, table.Route("history"), "", "Authorization", "Bearer "+table.HostKey).Decode(t, http.StatusOK, &history)
	return history
}

func joinAsHost(t *testing.T, table testkit.Table) *testkit.Player {
	t.Helper()
	return testkit.Join(t, table, testkit.Fields{"name": "Ana", "host_key": table.HostKey})
}

// playUntil has the player in seat 1 bet the least, decline insurance and stand, among others who move by themselves.
func playUntil(p *testkit.Player, done func(*protocol.State) bool) {
	for state := &p.State; ; {
		p.Until(func(*protocol.State) bool { return done(state) || bot.IsAsked(state, 1) })
		switch {
		case done(state):
			return
		case state.Phase == engine.Betting:
			p.Must("bet", testkit.Fields{"amount": state.Settings.MinBet})
		case state.Phase == engine.Insuring:
			p.Must("insurance", testkit.Fields{"amount": 0})
		default:
			p.Must("stand", nil)
		}
	}
}
