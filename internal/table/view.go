package table

import (
	"maps"
	"sync"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

var (
	offerInsurance = []string{protocol.TypeInsurance}
	offerEvenMoney = []string{protocol.TypeInsurance, protocol.TypeEvenMoney}
)

var views = sync.Pool{New: func() any {
	return &protocol.State{Players: map[string]*protocol.Player{}, Seats: map[int]*protocol.Seat{}}
}}

// recycleView reuses a state and its two maps, which are most of what a move would allocate.
func recycleView(state *protocol.State) {
	clear(state.Players)
	clear(state.Seats)
	views.Put(state)
}

// copyOfView lasts after the view is recycled.
func copyOfView(state *protocol.State) *protocol.State {
	kept := *state
	kept.Players, kept.Seats = maps.Clone(state.Players), maps.Clone(state.Seats)
	return &kept
}

// view is the one way by which a game's state reaches clients. What it returns does not change until it is recycled.
func (g *game) view() *protocol.State {
	state := views.Get().(*protocol.State)
	*state = protocol.State{
		Preset: g.Config.Preset, Rules: *g.rules(), Settings: *g.settings(),
		Phase: g.round.Phase, Round: g.roundNumber,
		Paused: g.Paused, Locked: g.Locked, Protected: g.PasswordHash != "", Closing: g.Closing, Closed: g.Closed,
		Players: state.Players, Queue: g.queue, Removed: g.removed,
		Seats: state.Seats, PreviousShoe: g.shoe.Previous,
	}
	if g.Pending != (protocol.Config{}) {
		state.Pending = new(g.Pending)
	}
	if deadline, length := g.deadline(); length > 0 {
		state.Deadline, state.ClockMillis = deadline.UnixMilli(), length.Milliseconds()
	}
	for _, p := range g.present {
		if g.isShown(p) {
			state.Players[p.id] = p.show()
		}
	}
	g.noteSeats()
	for s := range g.taken() {
		if s.shown == nil {
			s.shown = g.showSeat(s)
		}
		state.Seats[s.number] = s.shown
	}
	if len(g.round.Dealer) > 0 {
		state.Dealer = protocol.ShowDealer(g.round.DealerShown())
	}
	if g.round.Phase == engine.Playing {
		playing, _ := g.round.Current()
		state.Turn = &protocol.Turn{
			Number: g.turnNumber, Seat: playing.Number, Hand: g.round.Turn.Hand, Actions: g.round.Actions().Names(),
		}
	}
	if !g.Closed {
		state.Shoe = g.showShoe()
	}
	g.showMatches(state)
	return state
}

// show keeps its last answer while that is true, which lets the delta skip the player at a glance.
func (p *player) show() *protocol.Player {
	shown := protocol.Player{
		Name: p.Name, Tag: p.Tag, Colour: p.Colour, Chips: *p.wallet(), Bought: p.Bought,
		Online: p.online(), Host: p.Host, Away: p.away(), SittingOut: p.SittingOut, Bot: p.Bot,
	}
	if p.shown == nil || *p.shown != shown {
		p.shown = new(shown)
	}
	return p.shown
}

func (g *game) showSeat(s *seat) *protocol.Seat {
	shown := &protocol.Seat{Player: s.player.id, Bet: s.bet, Side: s.side.ByName(), Leaving: s.leaving}
	if playing := g.round.Seat(s.number); playing != nil {
		shown.Insurance, shown.Side, shown.Hands = playing.Insurance, playing.Side.ByName(), protocol.ShowHands(playing.Hands)
		if g.round.OffersEvenMoney(playing) {
			shown.Offer = offerEvenMoney
		} else if playing.Asked {
			shown.Offer = offerInsurance
		}
	}
	return shown
}
