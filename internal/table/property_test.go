package table

import (
	"bytes"
	"testing"
	"time"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"pgregory.net/rapid"

	"tableserver/internal/engine"
	"tableserver/internal/engine/enginetest"
	"tableserver/internal/protocol"
)

// TestRandomPlayShowsExactDeltasAndNoHiddenCard needs no goroutine, so rapid can shrink a failure.
func TestRandomPlayShowsExactDeltasAndNoHiddenCard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config := protocol.DefaultConfig()
		config.Rules, config.Settings.PauseSeconds = enginetest.Rules().Draw(t, "rules"), 0
		g := newGame(config, "key", "", time.Unix(0, 0))
		g.shoe.Seed = engine.Seed{rapid.Byte().Draw(t, "seed")}
		p, _ := g.addPlayer("Ana")
		g.connect(p)
		for number := range rapid.IntRange(1, 7).Draw(t, "seats") {
			g.seatPlayer(p, number+1)
		}
		shown := g.view()
		added := protocol.Encode(shown)
		for moves := 0; g.shoe.Number == 1 && moves < 80; moves++ {
			if g.resultsAreOver() {
				g.openBetting()
			}
			_ = g.apply(p, randomCommand(t, shown), NoLimits{})
			g.advance()
			state := g.view()
			if delta, changed := protocol.AppendDelta(nil, 1, shown, state, nil); changed {
				patch := delta[len(`{"type":"delta","seq":1,"patch":`) : len(delta)-1]
				added, _ = jsonpatch.MergePatch(added, patch)
			}
			if shown = state; !sameJSON(added, protocol.Encode(shown)) {
				t.Fatalf("the deltas add up to\n%s\nbut the snapshot is\n%s", added, protocol.Encode(shown))
			}
			if g.round.HoleCardHidden() {
				hole := g.round.Dealer[1]
				g.round.Dealer[1] = engine.Card(rapid.IntRange(0, 51).Draw(t, "another hole card"))
				if !bytes.Equal(protocol.Encode(shown), protocol.Encode(g.view())) {
					t.Fatalf("the state depends on the face-down card: %s", added)
				}
				g.round.Dealer[1] = hole
			}
		}
	})
}

func randomCommand(t *rapid.T, state *protocol.State) *protocol.Command {
	if state.Turn != nil {
		return &protocol.Command{Type: rapid.SampledFrom(state.Turn.Actions).Draw(t, "action")}
	}
	for number := 1; number <= len(state.Seats); number++ {
		if seat := state.Seats[number]; len(seat.Offer) > 0 {
			return &protocol.Command{Type: rapid.SampledFrom(seat.Offer).Draw(t, "answer"), Seat: &number, Amount: "1.5"}
		} else if seat.Bet == 0 {
			return &protocol.Command{Type: protocol.TypeBet, Seat: &number, Amount: "7"}
		}
	}
	return &protocol.Command{Type: protocol.TypeRebuy}
}
