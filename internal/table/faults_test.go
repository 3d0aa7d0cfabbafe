package table

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

func TestAFailedCommitIsNeverBroadcast(t *testing.T) {
	inRoom(t, "", func(r *room) {
		ana, watcher := r.sit("Ana"), r.join(`"name":"Bo"`)
		playUntil(turnOf(1), ana)
		before, heard := ana.state(), len(watcher.received)

		r.store.set(func(s *faultyStore) { s.down = true })
		r.want("hit", ana.ask("hit", `"turn":%d`, before.Turn.Number), protocol.Unavailable)
		r.want("chat", ana.ask("chat", `"text":"hello?"`), protocol.Unavailable)
		r.turnedAway(protocol.Unavailable, `"name":"Cy"`)
		r.wait(time.Hour)
		r.want("messages to the watcher", len(watcher.received), heard)

		r.store.set(func(s *faultyStore) { s.down = false })
		r.wait(retryEvery)
		r.want("the same turn", []any{*ana.state().Turn, ana.state().Seats[1].Hands}, []any{*before.Turn, before.Seats[1].Hands})
		r.want("a fresh clock", ana.clock() > 29*time.Second, true)
		ana.do("hit", `"turn":%d`, before.Turn.Number)
	})
}

func TestACommitThatFailedButArrivedCountsOnce(t *testing.T) {
	inRoom(t, "", func(r *room) {
		ana := r.sit("Ana")
		playUntil(turnOf(1), ana)
		turn := ana.state().Turn.Number
		r.store.set(func(s *faultyStore) { s.down, s.lands = true, true })
		r.want("hit", ana.ask("hit", `"turn":%d`, turn), protocol.Unavailable)
		r.store.set(func(s *faultyStore) { s.down = false })
		r.wait(retryEvery)
		r.want("sent back for a new welcome", ana.closed, protocol.CloseTryAgain)
		ana = ana.comeBack()
		ana.refused(protocol.Stale, "hit", `"turn":%d`, turn)
		r.want("cards", len(ana.state().Seats[1].Hands[0].Cards), 3)
	})
}

func TestResultsThatArrivedUnseenSendEveryoneBackForANewWelcome(t *testing.T) {
	inRoom(t, noPause, func(r *room) {
		ana := r.sit("Ana")
		playUntil(func(s *protocol.State) bool { return s.Turn != nil && dealerStands(r) }, ana)
		round := ana.state().Round
		r.store.set(func(s *faultyStore) { s.down, s.lands = true, true })
		r.want("stand", ana.ask("stand", ""), protocol.Unavailable)
		r.store.set(func(s *faultyStore) { s.down = false })
		r.wait(retryEvery)
		r.want("sent back for a new welcome", ana.closed, protocol.CloseTryAgain)
		r.want("the round", ana.comeBack().state().Round, round+1)
	})
}

// dealerStands reports whether the round can end with no more cards.
func dealerStands(r *room) bool {
	total, _ := r.archive().game.round.Dealer.Total()
	return total > 17
}

func TestAPanicCostsOneTableAReload(t *testing.T) {
	inRoom(t, noPause, func(r *room) {
		other := *r
		other.open(noPause)
		ana, bo := r.sit("Ana"), other.sit("Bo")
		playUntil(turnOf(1), ana)
		turn := ana.state().Turn.Number
		r.store.set(func(s *faultyStore) { s.panics = true })
		ana.ask("stand", "")
		r.want("close codes", []protocol.CloseCode{ana.closed, bo.closed}, "[1013 0]")
		playRounds(1, bo)
		ana.comeBack().do("stand", `"turn":%d`, turn)
	})
}

func TestARestartBringsBackTheHandWithFreshClocks(t *testing.T) {
	inRoom(t, "", func(r *room) {
		ana := r.sit("Ana")
		playUntil(turnOf(1), ana)
		r.wait(25 * time.Second)
		before := ana.state()
		r.restart()
		r.want("close code", ana.closed, protocol.CloseRestarting)
		r.wait(time.Hour)
		ana = ana.comeBack()
		r.want("clock", ana.clock(), 30*time.Second)
		before.Deadline = ana.state().Deadline
		r.want("state", string(protocol.Encode(ana.state())), string(protocol.Encode(before)))
	})
}

func TestAnEmptyTableFinishesItsRoundAndLeavesMemory(t *testing.T) {
	inRoom(t, "", func(r *room) {
		ana := r.sit("Ana")
		playUntil(turnOf(1), ana)
		round := ana.state().Round
		ana.hangUp()
		r.wait(offlineSeatWait + idleLinger)
		r.want("tables in memory, and rounds finished", []int{r.registry.Live(), r.archive().LastRound()}, []int{0, round})
		r.want("her chips", ana.comeBack().me().Chips, r.archive().Ledger()[0].Chips)
	})
}

func TestATableExpiresUnlessItIsVisited(t *testing.T) {
	const day = 24 * time.Hour
	inRoom(t, "", func(r *room) {
		ana := r.join(`"name":"Ana"`)
		ana.hangUp()
		r.wait(89 * day)
		ana.comeBack().hangUp()
		r.wait(89 * day)
		r.archive()
		r.wait(2 * day)
		r.want("gone", errors.Is(r.registry.Open(r.id), ErrNotFound), true)
	})
}

func TestTheCapOnTables(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.registry.options.MaxTables = 1
		_, _, err := r.registry.Create(context.Background(), protocol.DefaultConfig(), nil)
		r.want("code", protocol.AsRefusal(err).Code, protocol.RateLimited)
	})
}

func TestSecretsAreStoredOnlyAsHashesAndShownToNobodyElse(t *testing.T) {
	inRoom(t, `{"settings": {"password": "open sesame", "pause_seconds": 0}}`, func(r *room) {
		watcher := r.join(`"name":"Bo","password":"open sesame"`)
		host := r.host()
		host.do("sit", "")
		host.do("recovery_link", `"player":%q`, watcher.id)
		playUntil(turnOf(1), host)
		parts, err := r.store.Load(r.t.Context(), r.id)
		r.must(err)
		history, _ := r.history(Page{})
		var stored, public strings.Builder
		for _, part := range parts {
			stored.Write(part)
		}
		public.Write(history)
		for _, m := range watcher.received {
			public.WriteString(m.raw)
		}

		g := r.archive().game
		seed, _ := g.shoe.Seed.MarshalText()
		for _, secret := range []string{"open sesame", r.key, host.token, host.last("claim").Claim} {
			r.want("stored or shown: "+secret, strings.Contains(stored.String()+public.String(), secret), false)
		}
		for _, secret := range []string{string(seed), g.PasswordHash, g.HostKeyHash} {
			r.want("shown: "+secret, strings.Contains(public.String(), secret), false)
		}
		r.want("readers", []bool{r.archive().Authorize("") == nil, r.archive().Authorize(r.key) == nil, r.archive().Authorize(watcher.token) == nil}, "[false true true]")
	})
}

func TestRecoveringFromABackupReturnsOpenBetsAndRetiresTheShoe(t *testing.T) {
	inRoom(t, noPause, func(r *room) {
		ana, bo := r.sit("Ana"), r.sit("Bo")
		playRounds(3, ana, bo)
		playUntil(turnOf(1), ana, bo)
		before := ana.state()
		r.registry.Close()
		_, err := RecoverFromBackup(r.t.Context(), r.store)
		r.must(err)
		r.start()

		ana, bo = ana.comeBack(), bo.comeBack()
		state := ana.state()
		r.want("chips", ana.me().Chips, before.Players[ana.id].Chips+5*engine.Chip)
		r.want("the table", []any{state.Phase, state.Round, state.PreviousShoe.Reason}, []any{"betting", before.Round + 1, "restored"})
		playUntil(turnOf(1), ana, bo)
		r.want("turn numbers jump", ana.state().Turn.Number > before.Turn.Number+1000, true)
		r.want("rounds verified", r.verified(Page{}).Rounds, before.Round)
	})
}

func TestHistoryPagesAddUpToTheWhole(t *testing.T) {
	inRoom(t, `{"rules": {"decks": 1}, "settings": {"pause_seconds": 0}}`, func(r *room) {
		playRounds(25, r.sit("Ana"))
		_, whole := r.history(Page{})
		var rounds []protocol.RoundRecord
		for page := (Page{Limit: 7}); ; {
			_, part := r.history(page)
			if len(part.Rounds) == 0 {
				break
			}
			report := r.verified(page)
			r.want("rounds checked", report.Rounds+report.WaitingRounds, len(part.Rounds))
			rounds, page.Before = append(part.Rounds, rounds...), part.FromRound
		}
		a, _ := json.Marshal(rounds)
		b, _ := json.Marshal(whole.Rounds)
		r.want("the same rounds", []any{len(rounds), bytes.Equal(a, b)}, "[25 true]")
	})
}
