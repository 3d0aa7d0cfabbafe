package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"

	"tableserver/internal/engine"
	"tableserver/internal/simulate"
)

type simulateCommand struct {
	ruleFlags
	botFlag
	Rounds roundCount `default:"10M" placeholder:"N" help:"How many rounds to play, such as 50000, 1e6 or 10M (the default)."`
	Seed   *uint64    `placeholder:"N" help:"Repeat a run exactly. Without it, one is picked and printed."`
	MinBet int        `default:"5" help:"The least opening bet, in chips."`
	MaxBet int        `default:"500" help:"The largest opening bet, in chips."`
	Cores  int        `placeholder:"N" help:"How many cores to use, if not all. The result is the same."`
	JSON   bool       `help:"Print JSON."`
}

func (c *simulateCommand) Run(ctx context.Context, out *console) error {
	preset, config, err := c.configure(out)
	if err != nil {
		return err
	}
	bar := progressbar.NewOptions(config.Rounds,
		progressbar.OptionSetWriter(out.Stderr), progressbar.OptionSetVisibility(isTerminal(out.Stderr)),
		progressbar.OptionSetDescription("Playing"), progressbar.OptionThrottle(100*time.Millisecond))
	config.Progress = func(rounds int) { _ = bar.Set(rounds) } // a bar that cannot be drawn must not end the run

	start := time.Now()
	result, err := simulate.Run(ctx, config)
	_ = bar.Clear()
	if err != nil && ctx.Err() == nil {
		return err
	}
	if result.Rounds > 0 {
		if err := c.print(out, preset, config, result, time.Since(start)); err != nil {
			return err
		}
	}
	if err != nil {
		return fmt.Errorf("stopped after %d of %d rounds", result.Rounds, config.Rounds)
	}
	return nil
}

func (c *simulateCommand) configure(out *console) (preset engine.Preset, config simulate.Config, err error) {
	const mostBet, mostCores = 1_000_000, 4096
	if preset, err = c.preset(); err != nil {
		return preset, config, err
	}
	switch err := preset.Rules.Validate(); {
	case err != nil:
		return preset, config, usageError("%w", err)
	case c.MinBet < 1 || c.MinBet > c.MaxBet || c.MaxBet > mostBet:
		return preset, config, usageError("--min-bet and --max-bet must be in order, from 1 to %d, not %d and %d", mostBet, c.MinBet, c.MaxBet)
	case c.Cores < 0 || c.Cores > mostCores:
		return preset, config, usageError("--cores must be from 1 to %d, not %d", mostCores, c.Cores)
	}
	config = simulate.Config{
		Rules: preset.Rules, Rounds: int(c.Rounds), Workers: c.Cores,
		MinBet: engine.Chips(c.MinBet) * engine.Chip, MaxBet: engine.Chips(c.MaxBet) * engine.Chip,
		Seed: uint64(rand.Uint32()),
	}
	if c.Seed != nil {
		config.Seed = *c.Seed
	}
	if c.Cores == 0 {
		config.Workers = runtime.GOMAXPROCS(0)
	}
	if config.Strategy, err = loadStrategy(c.Bot, out); err != nil {
		return preset, config, err
	}
	switch places, offered := config.Strategy.BetsOnTheSide(), preset.Rules.SideBets != 0; {
	case places && !offered:
		_, err = fmt.Fprintln(out.Stderr, "These rules offer no side bets, so the bot places none. Try --rule side_bets=perfect_pairs,21+3.")
	case offered && !places:
		_, err = fmt.Fprintln(out.Stderr, "This bot places no side bets. That takes a script with side_bets(table).")
	}
	return preset, config, err
}

func (c *simulateCommand) print(out *console, preset engine.Preset, config simulate.Config, result simulate.Result, took time.Duration) error {
	report := struct {
		Preset string       `json:"preset"`
		Rules  engine.Rules `json:"rules"`
		Bot    string       `json:"bot"`
		Seed   uint64       `json:"seed"`
		simulate.Result
	}{preset.Name, preset.Rules, config.Strategy.Name(), config.Seed, result}
	text := fmt.Sprintf("Rules:  %s\nBot:    %s\nRounds: %s, with seed %d\n"+
		"Return: %+.3f%% of the opening bets, with a standard error of %.3f\nChips:  %+.4f a round, on an average bet of %.2f\n",
		c.describe(preset), report.Bot, humanize.Comma(int64(result.Rounds)), config.Seed,
		result.PlayerEVPercent, result.StandardErrorPercent, result.NetPerRound, result.AverageBet)
	for _, bet := range engine.AllSideBets {
		if side, placed := result.SideBets[bet.String()]; placed {
			text += fmt.Sprintf("Side:   %s, counted above, returned %+.3f%% of its %s stakes, with a standard error of %.3f\n",
				bet, side.PlayerEVPercent, humanize.Comma(int64(side.Rounds)), side.StandardErrorPercent)
		}
	}
	if err := printResult(out.Stdout, c.JSON, report, text); err != nil || !isTerminal(out.Stderr) {
		return err
	}
	// The time stays out of the results, which one seed must repeat to the byte.
	_, err := fmt.Fprintf(out.Stderr, "Played in %.1f s.\n", took.Seconds())
	return err
}

// roundCount is a number of rounds as people write big numbers.
type roundCount int

var groupedDigits = regexp.MustCompile(`^\d{1,3}([,_ ]\d{3})+$`)

// UnmarshalText reads 50000, 1,000,000, 1e6, 500k or 10M.
func (r *roundCount) UnmarshalText(text []byte) error {
	const mostRounds = 1e12
	typed := strings.ToLower(strings.TrimSpace(string(text)))
	if groupedDigits.MatchString(typed) {
		typed = strings.NewReplacer(",", "", "_", "", " ", "").Replace(typed)
	}
	count, err := strconv.ParseFloat(strings.NewReplacer("k", "e3", "m", "e6").Replace(typed), 64)
	if err != nil || count < 1 || count > min(mostRounds, math.MaxInt) || count != math.Trunc(count) {
		return fmt.Errorf("expected a whole number from 1 to 1e12, such as 50000 or 10M, not %.40q", text)
	}
	*r = roundCount(count)
	return nil
}
