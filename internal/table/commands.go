package table

import (
	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

// handler is one command. Its run checks everything before it changes anything.
type handler struct {
	run      func(*game, *player, *protocol.Command) error
	hostOnly bool
	// limit, if set, is counted on top of the connection's rate of messages.
	limit Limit
}

var handlers = map[string]handler{
	protocol.TypeSit:       {run: (*game).sit},
	protocol.TypeLeave:     {run: (*game).leave},
	protocol.TypeBet:       {run: (*game).bet},
	protocol.TypeInsurance: {run: (*game).insure},
	protocol.TypeEvenMoney: {run: (*game).takeEvenMoney},
	protocol.TypeRebuy:     {run: (*game).rebuy},

	engine.Hit.String():       {run: (*game).decide},
	engine.Stand.String():     {run: (*game).decide},
	engine.Double.String():    {run: (*game).decide},
	engine.Split.String():     {run: (*game).decide},
	engine.Surrender.String(): {run: (*game).decide},

	"sit_out": {run: (*game).sitOut},
	"queue":   {run: (*game).joinQueue},
	"unqueue": {run: (*game).leaveQueue},
	"profile": {run: (*game).profile, limit: Chat},
	"chat":    {run: (*game).say, limit: Chat},
	"react":   {run: (*game).react, limit: Chat},

	"configure":        {run: (*game).configure, hostOnly: true, limit: Heavy},
	"kick":             {run: (*game).kick, hostOnly: true},
	"readmit":          {run: (*game).readmit, hostOnly: true},
	"skip":             {run: (*game).skip, hostOnly: true},
	"recovery_link":    {run: (*game).recoveryLink, hostOnly: true},
	"lock":             {run: (*game).setLocked, hostOnly: true},
	"unlock":           {run: (*game).setLocked, hostOnly: true},
	"pause":            {run: (*game).setPaused, hostOnly: true},
	"resume":           {run: (*game).setPaused, hostOnly: true},
	"give":             {run: (*game).give, hostOnly: true},
	"retire_shoe":      {run: (*game).retireOnRequest, hostOnly: true, limit: Heavy},
	"start_match":      {run: (*game).startMatchOnRequest, hostOnly: true, limit: Heavy},
	"end_match":        {run: (*game).endMatchOnRequest, hostOnly: true},
	"add_bot":          {run: (*game).addBot, hostOnly: true},
	"hand_over":        {run: (*game).handOver, hostOnly: true},
	protocol.TypeClose: {run: (*game).closeOnRequest, hostOnly: true},
}

// apply carries out a player's command, or refuses it and changes nothing.
func (g *game) apply(p *player, command *protocol.Command, gate Gate) error {
	handler, known := handlers[command.Type]
	switch {
	case command.Type == protocol.TypeHello:
		return protocol.Refuse(protocol.BadMessage, "hello is only for the first message of a connection")
	case !known:
		return protocol.Refuse(protocol.BadMessage, "%.40q is not a type of command", command.Type)
	}
	if err := g.checkTurn(command); err != nil {
		return err
	}
	if handler.hostOnly && !p.Host {
		return protocol.Refuse(protocol.HostOnly, "only the host may %s", command.Type)
	}
	if handler.limit != 0 {
		if err := gate.Allow(handler.limit); err != nil {
			return err
		}
	}
	return handler.run(g, p, command)
}

func (g *game) checkTurn(command *protocol.Command) error {
	if command.Turn != nil && (g.round.Phase != engine.Playing || *command.Turn != g.turnNumber) {
		return protocol.Refuse(protocol.Stale, "turn %d is not the current turn", *command.Turn)
	}
	return nil
}

// isNow reports whether the table is in this phase, in the round that the command names if it names one.
func (g *game) isNow(phase engine.Phase, command *protocol.Command) bool {
	return g.round.Phase == phase && (command.Round == nil || *command.Round == g.roundNumber)
}

var errPaused = protocol.Refuse(protocol.NotAllowed, "the host has paused the table")
