package table

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

const noPause = `{"settings": {"pause_seconds": 0}}`

func TestSitting(t *testing.T) {
	inRoom(t, `{"settings": {"seats": 3, "seats_per_player": 2}}`, func(r *room) {
		ana, bo := r.sit("Ana"), r.join(`"name":"Bo"`)
		ana.do("sit", "")
		r.want("seats after sitting twice", len(ana.state().Seats), 1)
		bo.refused(protocol.SeatTaken, "sit", `"seat":1`)
		bo.refused(protocol.BadMessage, "sit", `"seat":4`)
		bo.refused(protocol.NotSeated, "bet", `"amount":5`)
		bo.refused(protocol.NotSeated, "leave", `"seat":1`)
		ana.do("sit", `"seat":3`)
		ana.refused(protocol.NotAllowed, "sit", `"seat":2`)
		ana.refused(protocol.BadMessage, "bet", `"amount":5`)
		bo.do("sit", "")
		r.want("Bo's seat", bo.state().Seats[2].Player, bo.id)
		r.join(`"name":"Cy"`).refused(protocol.TableFull, "sit", "")
	})
}

func TestBetting(t *testing.T) {
	inRoom(t, `{"rules": {"side_bets": ["21+3"]}, "settings": {"starting_chips": 100}}`, func(r *room) {
		ana, _ := r.sit("Ana"), r.sit("Bo")
		for _, amount := range []string{"4", "501", "-5", "7.5", "7.505", "1e99"} {
			ana.refused(protocol.BadAmount, "bet", `"amount":%s`, amount)
		}
		ana.refused(protocol.BadMessage, "bet", "")
		ana.refused(protocol.BadMessage, "bet", `"amount":5,"entropy":"a b"`)
		ana.refused(protocol.Stale, "bet", `"amount":4,"round":2`)
		ana.refused(protocol.NotEnoughChips, "bet", `"amount":101`)
		ana.refused(protocol.NotEnoughChips, "bet", `"amount":60,"side":{"21+3":41}`)
		ana.refused(protocol.BadAmount, "bet", `"amount":10,"side":{"21+3":11}`)
		ana.refused(protocol.NotAllowed, "bet", `"amount":10,"side":{"perfect_pairs":5}`)
		ana.refused(protocol.BadMessage, "bet", `"amount":10,"side":{"lucky":5}`)

		ana.do("bet", `"amount":60,"side":{"21+3":40}`)
		r.want("chips", ana.me().Chips, 0)
		ana.do("bet", `"amount":90`)
		r.want("chips after replacing the bet", ana.me().Chips, 10)
		r.want("clock", ana.clock(), 15*time.Second)
		ana.do("bet", `"amount":0`)
		r.want("chips and clock after taking it back", []any{ana.me().Chips, ana.clock()}, "[100 0s]")
	})
}

func TestAHitTappedTwiceTakesOneCard(t *testing.T) {
	inRoom(t, noPause, func(r *room) {
		ana := r.sit("Ana")
		otherTab := ana.comeBack()
		playUntil(func(s *protocol.State) bool { return s.Turn != nil && s.Seats[1].Hands[0].Total < 9 }, ana)
		turn := ana.state().Turn.Number
		ana.do("hit", `"turn":%d`, turn)
		ana.refused(protocol.Stale, "hit", `"turn":%d`, turn)
		otherTab.refused(protocol.Stale, "hit", `"turn":%d`, turn)
		r.restart()
		ana = ana.comeBack()
		ana.refused(protocol.Stale, "hit", `"turn":%d`, turn)
		ana.refused(protocol.NotAllowed, "split", `"turn":%d`, turn+1)
		r.want("cards", len(ana.state().Seats[1].Hands[0].Cards), 3)
	})
}

func TestOnlyTheSeatToPlayDecides(t *testing.T) {
	inRoom(t, noPause, func(r *room) {
		ana, bo := r.sit("Ana"), r.sit("Bo")
		ana.refused(protocol.NotYourTurn, "hit", "")
		playUntil(turnOf(1), ana, bo)
		bo.refused(protocol.NotYourTurn, "stand", "")
		bo.refused(protocol.Stale, "stand", `"turn":9999`)
		bo.refused(protocol.Stale, "bet", `"amount":5`)
		bo.refused(protocol.Stale, "insurance", `"amount":0`)
	})
}

func TestInsuranceIsAnsweredOnceAgainstOneClock(t *testing.T) {
	inRoom(t, noPause, func(r *room) {
		ana, bo := r.sit("Ana"), r.sit("Bo")
		playUntil(func(s *protocol.State) bool { return len(s.Seats[1].Offer) == 1 }, ana, bo)
		r.wait(10 * time.Second)
		round, chips := ana.state().Round, ana.me().Chips
		ana.refused(protocol.BadAmount, "insurance", `"amount":3`)
		ana.refused(protocol.NotAllowed, "even_money", "")
		ana.do("insurance", `"amount":2.5,"round":%d`, round)
		ana.refused(protocol.Stale, "insurance", `"amount":2.5,"round":%d`, round)
		r.want("the stake", chips-ana.me().Chips, 2.5)
		r.want("clock", ana.clock(), 20*time.Second)
		r.wait(20 * time.Second)
		r.want("still asking", ana.state().Phase == engine.Insuring, false)
	})
}

func TestTheClocksDealStandAndClear(t *testing.T) {
	inRoom(t, "", func(r *room) {
		ana, bo := r.sit("Ana"), r.sit("Bo")
		playUntil(turnOf(2), ana, bo)
		r.wait(29 * time.Second)
		r.want("phase", ana.state().Phase, engine.Playing)
		r.wait(time.Second)
		r.want("phase", ana.state().Phase, engine.Settled)
		pause := 4*time.Second + 700*time.Millisecond*time.Duration(len(ana.state().Dealer.Cards)-1)
		r.want("the pause", ana.clock(), pause)
		_, history := r.history(Page{Limit: 1})
		decisions := history.Rounds[0].Decisions
		r.want("who stood", decisions[len(decisions)-1].By, protocol.ByClock)

		r.wait(pause + time.Hour)
		r.want("with no bet", []any{ana.state().Phase, ana.clock()}, "[betting 0s]")
		ana.do("bet", `"amount":5`)
		r.wait(15 * time.Second)
		r.want("hands dealt", []int{len(ana.state().Seats[1].Hands), len(ana.state().Seats[2].Hands)}, "[1 0]")
	})
}

func TestResultsGetADeltaOfTheirOwnEvenWithNoPause(t *testing.T) {
	inRoom(t, noPause, func(r *room) {
		ana := r.sit("Ana")
		playUntil(turnOf(1), ana)
		before := len(ana.received)
		ana.do("stand", "")
		got := ana.received[before:]
		if len(got) != 3 || !strings.Contains(got[0].raw, `"phase":"settled"`) || got[1].Type != "ok" || !strings.Contains(got[2].raw, `"phase":"betting"`) {
			r.t.Fatalf("got %+v", got)
		}
	})
}

func dealsAtOnce(v *visitor) bool {
	round := v.state().Round
	v.do("bet", `"amount":5`)
	dealt := v.state().Phase != engine.Betting || v.state().Round != round
	playUntil(func(s *protocol.State) bool { return s.Round > round }, v)
	return dealt
}

func TestWhoIsWaitedFor(t *testing.T) {
	inRoom(t, noPause, func(r *room) {
		ana, bo := r.sit("Ana"), r.sit("Bo")
		r.want("Bo lets rounds go by", []bool{dealsAtOnce(ana), dealsAtOnce(ana), dealsAtOnce(ana)}, "[false false true]")
		r.want("away", bo.me().Away, true)
		bo.refused(protocol.Stale, "bet", `"amount":5,"round":1`)
		r.want("after he tries to bet", dealsAtOnce(ana), false)
		bo.do("sit_out", "")
		r.want("sitting out", dealsAtOnce(ana), true)
		bo.do("sit", "")

		bo.hangUp()
		ana.do("bet", `"amount":5`)
		round := ana.state().Round
		r.wait(9 * time.Second)
		r.want("offline 9 seconds", ana.state().Phase, engine.Betting)
		r.wait(time.Second)
		r.want("offline 10 seconds", ana.state().Phase != engine.Betting || ana.state().Round > round, true)
	})
}

func TestAnOfflinePlayerIsWaitedForOnceARound(t *testing.T) {
	inRoom(t, `{"settings": {"turn_seconds": 0, "pause_seconds": 9}}`, func(r *room) {
		ana, bo := r.sit("Ana"), r.sit("Bo")
		ana.do("sit", `"seat":3`)
		playUntil(turnOf(1), ana, bo)
		r.wait(time.Hour)
		r.want("clock while she is online", bo.clock(), 0*time.Second)
		ana.hangUp()
		r.want("clock once she is not", bo.clock(), 30*time.Second)
		r.wait(30 * time.Second)
		bo.do("stand", "")
		r.want("her other seat passes at once", bo.state().Phase, engine.Settled)
	})
}

func TestLeavingAndSittingInMidRound(t *testing.T) {
	inRoom(t, "", func(r *room) {
		ana, bo := r.sit("Ana"), r.sit("Bo")
		playUntil(turnOf(1), ana, bo)
		bo.do("leave", "")
		cy := r.sit("Cy")
		r.want("the newcomer's seat", cy.state().Seats[3].Hands, "[]")
		ana.do("stand", "")
		left := bo.state().Seats[2]
		r.want("his hand stood and is settled", []bool{left.Leaving, left.Hands[0].Result != ""}, "[true true]")
		playUntil(inPhase(engine.Betting), ana)
		r.want("his seat", bo.state().Seats[2], "<nil>")

		chips := cy.me().Chips
		cy.do("bet", `"amount":50`)
		cy.do("leave", "")
		r.want("an undealt bet comes back", cy.me().Chips, chips)
	})
}

func TestRebuys(t *testing.T) {
	inRoom(t, `{"settings": {"starting_chips": 5, "pause_seconds": 0}}`, func(r *room) {
		ana, host := r.sit("Ana"), r.host()
		ana.refused(protocol.NotAllowed, "rebuy", "")
		playUntil(func(s *protocol.State) bool { return s.Turn != nil && s.Players[ana.id].Chips == 0 }, ana)
		ana.refused(protocol.NotAllowed, "rebuy", "")
		playUntil(func(s *protocol.State) bool {
			return s.Turn == nil && s.Seats[1].Bet == 0 && s.Players[ana.id].Chips < 500
		}, ana)
		host.do("configure", `"settings":{"rebuys":false}`)
		ana.refused(protocol.NotAllowed, "rebuy", "")
		host.do("configure", `"settings":{"rebuys":true}`)
		ana.do("rebuy", "")
		ana.refused(protocol.NotAllowed, "rebuy", "")
		r.want("bought", ana.me().Bought, 10)
	})
}

func TestAPhoneSleepsAndComesBack(t *testing.T) {
	inRoom(t, noPause, func(r *room) {
		ana, bo := r.sit("Ana"), r.sit("Bo")
		playRounds(3, ana, bo)
		before := *ana.me()
		ana.hangUp()
		r.wait(2 * time.Minute)
		ana = ana.comeBack()
		r.want("after two minutes", []any{*ana.me(), ana.state().Seats[1].Player}, []any{before, ana.id})

		ana.hangUp()
		r.wait(5 * time.Minute)
		r.want("after five", []any{bo.state().Seats[1], bo.state().Players[ana.id]}, "[<nil> <nil>]")
		r.want("her chips", ana.comeBack().me().Chips, before.Chips)
	})
}

func TestTheQueue(t *testing.T) {
	inRoom(t, `{"settings": {"seats": 2}}`, func(r *room) {
		ana := r.sit("Ana")
		ana.do("sit", `"seat":2`)
		playUntil(turnOf(1), ana)
		bo, cy, di := r.join(`"name":"Bo"`), r.join(`"name":"Cy"`), r.join(`"name":"Di"`)
		for _, v := range []*visitor{bo, cy, di, bo} {
			v.do("queue", "")
		}
		r.want("in line", ana.state().Queue, []string{bo.id, cy.id, di.id})
		playUntil(inPhase(engine.Betting), ana)
		r.want("Ana's extra seat", ana.state().Seats[2].Player, bo.id)
		cy.do("unqueue", "")
		ana.do("leave", "")
		r.want("the freed seat", []any{ana.state().Seats[1].Player, ana.state().Queue}, []any{di.id, "[]"})
	})
}

func TestGettingIn(t *testing.T) {
	inRoom(t, `{"settings": {"password": "sésame"}}`, func(r *room) {
		r.turnedAway(protocol.BadPassword, `"name":"Ana"`)
		r.turnedAway(protocol.BadPassword, `"name":"Ana","password":"sesame"`)
		r.turnedAway(protocol.BadToken, `"token":"guess"`)
		r.turnedAway(protocol.BadToken, `"name":"Ana","host_key":"guess"`)
		r.turnedAway(protocol.BadName, `"name":" ","host_key":%q`, r.key)
		ana, host := r.join(`"name":"Ana","password":"se\u0301same "`), r.host()
		host.do("lock", "")
		r.turnedAway(protocol.Locked, `"name":"Bo","password":"sésame"`)
		r.want("back by token", ana.comeBack().id, ana.id)
		host.do("unlock", "")
		host.do("configure", `"settings":{"password":""}`)
		namesake := r.join(`"name":"ANA"`)
		r.want("tags", []int{ana.me().Tag, namesake.me().Tag}, "[0 2]")
		namesake.do("profile", `"name":"Bo","colour":12`)
		r.want("renamed", []any{namesake.me().Name, namesake.me().Tag, namesake.me().Colour}, "[Bo 0 12]")
	})
}

func TestAFullHouseStillLetsInItsPlayersAndHost(t *testing.T) {
	inRoom(t, "", func(r *room) {
		ana := r.sit("Ana")
		ana.hangUp()
		for i := range maxSpectators {
			hello := protocol.Command{Name: new(fmt.Sprint("Fan ", i))}
			_, err := r.registry.Join(r.id, deafConn{}, &hello, NoLimits{})
			r.must(err)
		}
		r.turnedAway(protocol.TableFull, `"name":"One more"`)
		r.host()
		oldest := ana.comeBack()
		for range maxConnectionsPerPlayer {
			r.want("the oldest connection", oldest.closed, 0)
			ana.comeBack()
		}
		r.want("the oldest of nine", []any{oldest.closed, oldest.last("error").Code}, "[1008 table_full]")
	})
}

type deafConn struct{}

func (deafConn) Send(...[]byte)           {}
func (deafConn) Close(protocol.CloseCode) {}

func TestLatecomersGetTheRecentChat(t *testing.T) {
	inRoom(t, "", func(r *room) {
		ana, bo := r.sit("Ana"), r.join(`"name":"Bo"`)
		for i := range 60 {
			ana.do("chat", `"text":" line %d\u202e"`, i)
		}
		ana.refused(protocol.BadMessage, "chat", `"text":%q`, strings.Repeat("x", 501))
		ana.refused(protocol.BadMessage, "react", `"reaction":"<b>"`)
		ana.do("react", `"reaction":"clap"`)
		r.want("heard", []string{bo.last("chat").Text, bo.last("reaction").Player}, []string{"line 59", ana.id})
		r.restart()
		chat := r.join(`"name":"Cy"`).last("welcome").Chat
		r.want("kept", []any{len(chat), chat[0].Text, chat[49].Text}, "[50 line 10 line 59]")
	})
}

func TestBotsKeepAPersonCompanyButDealNothingAlone(t *testing.T) {
	inRoom(t, `{"settings": {"seats": 3, "pause_seconds": 0}}`, func(r *room) {
		host := r.host()
		host.do("sit", "")
		host.refused(protocol.BadMessage, "add_bot", `"bot":"oracle"`)
		host.do("add_bot", `"seat":2`)
		host.refused(protocol.SeatTaken, "add_bot", `"seat":2`)
		host.do("add_bot", `"bot":"Counter"`)
		r.wait(time.Hour)
		r.want("with only bots' bets", []any{host.state().Round, host.state().Phase, host.state().Seats[3].Bet}, "[1 betting 5]")
		playRounds(5, host)
		r.want("in the ledger", len(r.archive().Ledger()), 3)

		ana := r.sit("Ana")
		r.want("a bot gave up its seat", ana.state().Seats[3].Player, ana.id)
		host.do("kick", `"player":%q`, host.state().Seats[2].Player)
		r.want("players and removed", []int{len(ana.state().Players), len(ana.state().Removed)}, "[2 0]")
	})
}

func TestTheCoachIsToldOnlyWhatWasShown(t *testing.T) {
	inRoom(t, noPause, func(r *room) {
		ana, host := r.sit("Ana"), r.host()
		ana.refused(protocol.NotAllowed, "hint", "")
		host.do("configure", `"settings":{"coach":true}`)
		playUntil(turnOf(1), ana)
		host.refused(protocol.NotYourTurn, "hint", "")
		ana.do("hint", "")
		r.want("unseen, with the face-down card", ana.last("hint").Values["unseen"], ana.state().Shoe.Remaining+1)
		r.want("what the host heard", host.last("hint").Type, "")
	})
}
