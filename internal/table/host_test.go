package table

import (
	"fmt"
	"testing"
	"time"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

func TestEveryHostCommandIsRefusedToOthers(t *testing.T) {
	inRoom(t, "", func(r *room) {
		ana := r.sit("Ana")
		for _, kind := range []string{
			"configure", "kick", "readmit", "skip", "recovery_link", "lock", "unlock", "pause", "resume",
			"give", "retire_shoe", "add_bot", "start_match", "end_match", "hand_over", "close",
		} {
			ana.refused(protocol.HostOnly, kind, `"player":%q`, ana.id)
		}
	})
}

func TestTheHostStaysHostByTokenUntilHandingOver(t *testing.T) {
	inRoom(t, noPause, func(r *room) {
		host, ana := r.host(), r.sit("Ana")
		host.hangUp()
		playRounds(2, ana)
		r.restart()
		host, ana = host.comeBack(), ana.comeBack()
		host.do("hand_over", `"player":%q`, ana.id)
		host.refused(protocol.HostOnly, "lock", "")
		r.turnedAway(protocol.BadToken, `"name":"Again","host_key":%q`, r.key)
		r.want("the old host's news", host.last("host_key").HostKey, "")
		r.key = ana.last("host_key").HostKey
		r.restart()
		ana.comeBack().do("lock", "")
		r.host().do("unlock", "")
	})
}

func TestKickAndReadmit(t *testing.T) {
	inRoom(t, noPause, func(r *room) {
		host, ana := r.host(), r.sit("Ana")
		playUntil(turnOf(1), ana)
		host.refused(protocol.NotAllowed, "kick", `"player":%q`, host.id)
		host.refused(protocol.NotAllowed, "kick", `"player":"nobody"`)
		host.do("kick", `"player":%q`, ana.id)
		r.want("she is told", []any{ana.last("error").Code, ana.closed}, "[kicked 1008]")
		r.want("her hand stood, and her seat is free", []any{host.state().Phase, len(host.state().Seats)}, "[betting 0]")
		r.restart()
		r.turnedAway(protocol.Kicked, `"token":%q`, ana.token)
		host = host.comeBack()
		r.want("removed", host.state().Removed, map[string]string{ana.id: "Ana"})
		host.do("readmit", `"player":%q`, ana.id)
		r.want("her chips", ana.comeBack().me().Chips, r.archive().Ledger()[0].Chips)
	})
}

func TestARecoveryLinkWorksOnceAndReplacesTheToken(t *testing.T) {
	inRoom(t, "", func(r *room) {
		host, ana := r.host(), r.sit("Ana")
		host.do("lock", "")
		host.do("recovery_link", `"player":%q`, ana.id)
		claim := host.last("claim").Claim
		r.want("what others heard", ana.last("claim").Claim, "")
		found := r.join(`"claim":%q`, claim)
		r.want("who came back", []any{found.id, ana.closed}, []any{ana.id, 1008})
		r.turnedAway(protocol.BadToken, `"claim":%q`, claim)
		r.turnedAway(protocol.BadToken, `"token":%q`, ana.token)
		found.comeBack()

		host.do("recovery_link", `"player":%q`, ana.id)
		r.wait(claimLifetime)
		r.turnedAway(protocol.BadToken, `"claim":%q`, host.last("claim").Claim)
	})
}

func TestConfigureWaitsWhileABetIsDown(t *testing.T) {
	inRoom(t, noPause, func(r *room) {
		host, ana, bo := r.host(), r.sit("Ana"), r.sit("Bo")
		host.do("configure", `"settings":{"min_bet":10}`)
		r.want("at once, on the same shoe", []any{ana.state().Settings.MinBet, ana.state().Shoe.Number}, "[10 1]")
		host.do("configure", `"rules":{"decks":2}`)
		r.want("new rules", []any{ana.state().Shoe.Number, ana.state().Shoe.Remaining, ana.state().PreviousShoe.Reason}, "[2 104 rules_changed]")
		host.refused(protocol.BadMessage, "configure", `"settings":{"min_bet":20,"seats":0}`)

		ana.do("bet", `"amount":10`)
		host.do("configure", `"preset":"european"`)
		host.do("configure", `"settings":{"seats":1}`)
		r.restart()
		ana, bo = ana.comeBack(), bo.comeBack()
		state := ana.state()
		r.want("pending", []any{state.Rules.Decks, state.Pending.Rules.Decks, state.Pending.Settings.Seats}, "[2 6 1]")
		playRounds(1, ana, bo)
		state = ana.state()
		r.want("applied", []any{state.Rules.HoleCard, state.Pending, state.Shoe.Number, state.Queue}, []any{"none", nil, 3, []string{bo.id}})
		r.want("rounds verified", r.verified(Page{}).Rounds, 1)
	})
}

func TestSkipMovesPastOneWait(t *testing.T) {
	inRoom(t, `{"settings": {"turn_seconds": 0, "pause_seconds": 3600}}`, func(r *room) {
		host, ana, bo := r.host(), r.sit("Ana"), r.sit("Bo")
		host.refused(protocol.NotAllowed, "skip", "")
		for !turnOf(1)(host.state()) {
			if step(ana, bo); host.state().Phase == engine.Settled {
				host.do("skip", "")
			}
		}
		turn, round := host.state().Turn.Number, host.state().Round
		host.do("skip", `"turn":%d`, turn)
		host.refused(protocol.Stale, "skip", `"turn":%d`, turn)
		r.want("whose turn", host.state().Turn.Seat, 2)
		host.do("skip", "")
		host.do("skip", `"round":%d,"phase":"settled"`, round)
		host.refused(protocol.Stale, "skip", `"round":%d,"phase":"settled"`, round)
		ana.do("bet", `"amount":5`)
		host.do("skip", "")
		r.want("hands dealt without Bo", len(host.state().Seats[1].Hands), 1)
	})
}

func TestPauseStopsTheGameUntilResumeOrTheHostIsLongGone(t *testing.T) {
	inRoom(t, "", func(r *room) {
		host, ana := r.host(), r.sit("Ana")
		playUntil(turnOf(1), ana)
		r.wait(20 * time.Second)
		host.do("pause", "")
		r.wait(time.Hour)
		ana.refused(protocol.NotAllowed, "stand", "")
		host.do("resume", "")
		r.want("the clock", ana.clock(), 30*time.Second)

		host.do("pause", "")
		host.hangUp()
		r.wait(unattendedPause - time.Second)
		r.want("paused", ana.state().Paused, true)
		r.wait(time.Second)
		ana.do("stand", "")
	})
}

func TestAGiftCountsOnceAndShowsAsBought(t *testing.T) {
	inRoom(t, `{"settings": {"starting_chips": 5}}`, func(r *room) {
		host, ana := r.host(), r.sit("Ana")
		playUntil(turnOf(1), ana)
		host.refused(protocol.BadAmount, "give", `"player":%q,"amount":-1,"bought":5`, ana.id)
		host.refused(protocol.BadMessage, "give", `"player":%q,"amount":100`, ana.id)
		host.do("give", `"player":%q,"amount":100,"bought":5`, ana.id)
		host.refused(protocol.Stale, "give", `"player":%q,"amount":100,"bought":5`, ana.id)
		r.want("bought", r.archive().Ledger()[0].Bought, 105)
		ana.do("double", "")
		r.want("rounds that replay", r.verified(Page{}).WaitingRounds, ana.state().Round)
	})
}

func TestRetiringTheShoeWaitsForTheRound(t *testing.T) {
	inRoom(t, noPause, func(r *room) {
		host, ana := r.host(), r.sit("Ana")
		playUntil(turnOf(1), ana)
		commitment := ana.state().Shoe.Commitment
		host.do("retire_shoe", `"shoe":1`)
		r.want("meanwhile", []any{ana.state().Shoe.Retiring, ana.state().PreviousShoe}, "[true <nil>]")
		ana.do("stand", "")
		revealed := ana.state().PreviousShoe
		r.want("revealed", []any{revealed.Seed.Commitment(), revealed.Reason}, []any{commitment, "host"})
		host.refused(protocol.Stale, "retire_shoe", `"shoe":1`)
	})
}

func TestClosingFinishesTheRoundAndLeavesTheLedger(t *testing.T) {
	inRoom(t, "", func(r *room) {
		host, ana := r.host(), r.sit("Ana")
		playUntil(turnOf(1), ana)
		host.do("close", "")
		r.want("meanwhile", []any{ana.state().Closing, ana.closed}, "[true 0]")
		ana.do("stand", "")
		r.wait(longestClosingPause)
		r.want("closed", []any{ana.state().Closed, ana.closed, ana.state().PreviousShoe.Reason}, "[true 1000 closed]")
		r.turnedAway(protocol.Closed, `"token":%q`, host.token)
		r.want("the ledger", r.archive().Ledger()[0].Chips, ana.me().Chips)
		r.want("rounds verified", r.verified(Page{}).Rounds, ana.state().Round)
	})
}

func TestClosingReturnsUndealtBets(t *testing.T) {
	inRoom(t, "", func(r *room) {
		host, ana, _ := r.host(), r.sit("Ana"), r.sit("Bo")
		ana.do("bet", `"amount":50`)
		host.do("close", "")
		r.want("chips", []any{ana.me().Chips, ana.closed}, "[1000 1000]")
	})
}

func TestAMatchFromStartToPodium(t *testing.T) {
	inRoom(t, `{"settings": {"pause_seconds": 0, "coach": true}}`, func(r *room) {
		host, ana := r.host(), r.sit("Ana")
		host.refused(protocol.NotAllowed, "start_match", `"rounds":4`)
		bo := r.sit("Bo")
		ana.do("sit", `"seat":5`)
		playUntil(turnOf(1), ana, bo)
		host.refused(protocol.BadMessage, "start_match", `"rounds":4,"drop_after":[4]`)
		host.do("start_match", `"rounds":4,"chips":200,"raise_every":2,"match":1`)
		host.refused(protocol.Stale, "start_match", `"rounds":4,"match":1`)
		playRounds(1, ana, bo)
		ledger := fmt.Sprint(r.archive().Ledger())
		r.want("at the start", []any{ana.me().Chips, bo.me().Chips, len(ana.state().Seats), ana.state().FirstSeat}, "[200 200 2 1]")

		late := r.sit("Cy")
		late.refused(protocol.NotAllowed, "bet", `"amount":5`)
		ana.refused(protocol.NotAllowed, "sit", `"seat":6`)
		ana.refused(protocol.NotAllowed, "hint", "")
		host.refused(protocol.NotAllowed, "give", `"player":%q,"amount":5,"bought":1000`, ana.id)
		host.refused(protocol.NotAllowed, "configure", `"rules":{"decks":1}`)
		playRounds(1, ana, bo)
		r.want("first seat", ana.state().FirstSeat, 2)

		ana.do("bet", `"amount":37`)
		r.wait(15 * time.Second)
		r.restart()
		host, ana, bo = host.comeBack(), ana.comeBack(), bo.comeBack()
		playUntil(func(s *protocol.State) bool { return s.Match.Played == 2 }, ana, bo)
		_, history := r.history(Page{Limit: 1})
		r.want("Bo, first to play, was made to bet", []any{history.Rounds[0].Seats[0].Seat, history.Rounds[0].Seats[0].Bet}, "[2 5]")
		ana.refused(protocol.BadAmount, "bet", `"amount":5`)

		playUntil(func(s *protocol.State) bool { return s.Match.Ended != "" }, ana, bo)
		match := ana.state().Match
		winner := match.Standings[0]
		r.want("the podium", []any{match.Ended, winner.Place, match.Standings[1].Place, len(winner.Stacks)}, []any{"finished", 1, 2, match.Played + 1})
		r.want("the ledger", r.archive().Ledger(), ledger)
		r.want("matches verified", r.verified(Page{}).Matches, 1)

		host.do("start_match", `"rounds":4,"match":2`)
		r.want("the rematch", len(ana.state().Match.Standings), 3)
		host.do("end_match", "")
		r.want("stopped", []any{ana.state().Match.Ended, ana.state().Settings.MinBet}, "[stopped 5]")
	})
}
