package bot

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"tableserver/internal/engine"
	"tableserver/internal/odds"
	"tableserver/internal/protocol"
)

// Strategy is a way to play, from which any number of bots can be made. It is safe for concurrent use.
type Strategy struct {
	name          string
	needsChart    bool
	betsOnTheSide bool
	newPlayer     func(seed uint64) player
	games         *odds.Cache
}

// ErrUnknown is what Load and Builtin wrap when there is no such bot.
var ErrUnknown = errors.New("no such bot")

// Builtin finds one of protocol.BotNames, in any letter case. Its bots take their charts from games.
func Builtin(name string, games *odds.Cache) (*Strategy, error) {
	key := strings.ToLower(strings.TrimSpace(name))
	strategy, known := builtins[key]
	if !known {
		return nil, fmt.Errorf("%w: %.200q is not one of %s", ErrUnknown, name, strings.Join(protocol.BotNames, ", "))
	}
	strategy.name, strategy.games = key, games
	return &strategy, nil
}

// Load finds a built-in bot by name, or else compiles the script at that path.
// What the script prints goes to log, one Write a line, from whichever goroutines play its bots.
func Load(nameOrPath string, log io.Writer) (*Strategy, error) {
	const ruleSets = 64
	games := odds.NewCache(ruleSets)
	strategy, unknown := Builtin(nameOrPath, games)
	if unknown == nil {
		return strategy, nil
	}
	source, err := readScript(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w, and no file has that name", unknown)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the bot: %w", err)
	}
	compiled, err := compile(nameOrPath, source, log)
	if err != nil {
		return nil, err
	}
	name := strings.TrimSuffix(filepath.Base(nameOrPath), filepath.Ext(nameOrPath))
	return compiled.strategy(name, games), nil
}

func readScript(path string) ([]byte, error) {
	const mostBytes = 1 << 20
	file, err := os.Open(filepath.Clean(path))
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	source, err := io.ReadAll(io.LimitReader(file, mostBytes+1))
	if len(source) > mostBytes {
		return nil, fmt.Errorf("%s is over 1 MiB, which is too long for a script", path)
	}
	return source, err
}

// Name is a built-in bot's name, or a script's file name without its folder and extension.
func (s *Strategy) Name() string { return s.name }

// NeedsChart reports whether its bots' Play reads View.Chart.
func (s *Strategy) NeedsChart() bool { return s.needsChart }

// BetsOnTheSide reports whether its bots' SideBets can be anything but none.
func (s *Strategy) BetsOnTheSide() bool { return s.betsOnTheSide }

// Chart is basic strategy for these rules. The first call for a set of rules solves it, which
// takes a tenth of a second or so: call it ahead where the first decision must not be slow.
func (s *Strategy) Chart(rules engine.Rules) *odds.Chart { return s.games.Solve(rules).Chart }

// New makes a bot with notes of its own. The seed fixes whatever it leaves to chance.
func (s *Strategy) New(seed uint64) *Bot { return &Bot{strategy: s, player: s.newPlayer(seed)} }
