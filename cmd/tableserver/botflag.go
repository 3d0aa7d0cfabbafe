package main

import (
	"errors"

	"tableserver/internal/bot"
)

// botFlag chooses a bot on the command line.
type botFlag struct {
	Bot string `default:"basic" placeholder:"NAME|FILE" help:"basic (the default), counter, dealer, random, or a Starlark file."`
}

func loadStrategy(nameOrPath string, out *console) (*bot.Strategy, error) {
	strategy, err := bot.Load(nameOrPath, out.Stderr)
	if errors.Is(err, bot.ErrUnknown) {
		return nil, usageError("%w", err)
	}
	return strategy, err
}
