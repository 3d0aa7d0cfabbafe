package table

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"tableserver/internal/engine"
	"tableserver/internal/engine/enginetest"
	"tableserver/internal/protocol"
)

var (
	onlySeed  = flag.Uint64("seed", 0, "run the simulation with this seed alone")
	seedCount = flag.Uint64("seeds", 5, "how many seeds the simulation tries")
)

// TestSimulation plays random rules and moves, legal or not, among dropped clients, timeouts,
// failed commits and restarts. The seed fixes everything, so -seed replays a failure.
func TestSimulation(t *testing.T) {
	met := map[string]int{}
	for seed := uint64(1); seed <= *seedCount && *onlySeed == 0; seed++ {
		t.Run(fmt.Sprint("-seed=", seed), func(t *testing.T) { simulate(t, seed, 700, met) })
	}
	if *onlySeed != 0 {
		simulate(t, *onlySeed, 700, met)
		return
	}
	for _, what := range []string{"split", "double", "insurance", "start_match", "kick", "unavailable", "stale", "restart", "verified rounds", "verified matches"} {
		if met[what] == 0 {
			t.Errorf("the simulation never met %q: %v", what, met)
		}
	}
}

func TestASeedReplaysTheSameSimulation(t *testing.T) {
	var endings []string
	for _, seed := range []uint64{7, 7, 8} {
		t.Run("", func(t *testing.T) { endings = append(endings, simulate(t, seed, 200, map[string]int{})) })
	}
	if endings[0] != endings[1] || endings[0] == endings[2] {
		t.Fatalf("histories:\n%s", strings.Join(endings, "\n"))
	}
}

type simulation struct {
	*room
	random *rand.Rand
	people []*visitor // the host first
	met    map[string]int
	// won is each player's net over the first roundsCounted rounds of the history.
	won           map[string]engine.Chips
	roundsCounted int
}

func simulate(t *testing.T, seed uint64, steps int, met map[string]int) (history string) {
	body := fmt.Sprintf(`{"rules": %s, "settings": {"seats": %d, "starting_chips": %d, "pause_seconds": %d, "turn_seconds": %d}}`,
		protocol.Encode(enginetest.Rules().Example(int(seed))), 7-seed%5, 40+seed%3*300, seed%4/3, seed%2*20)
	inSeededRoom(t, seed, body, func(r *room) {
		s := &simulation{room: r, random: rand.New(rand.NewPCG(seed, 0)), people: []*visitor{r.host()}, met: met, won: map[string]engine.Chips{}}
		for i := range 3 {
			s.people = append(s.people, r.join(`"name":"Player %d"`, i))
		}
		for range steps {
			s.step()
			s.check()
		}
		r.store.set(func(store *faultyStore) { store.down = false })
		r.must(r.registry.CloseTable(r.id))
		r.restart()
		for !r.archive().Info().Closed { // with everyone gone, the clocks alone must end the round
			r.must(r.registry.Open(r.id))
			r.wait(time.Minute)
		}
		report := r.verified(Page{})
		r.want("rounds verified", report.Rounds, r.archive().LastRound())
		met["verified rounds"] += report.Rounds
		met["verified matches"] += report.Matches
		document, _ := r.history(Page{})
		history = string(document)
	})
	return history
}

func pick[T any](s *simulation, choices ...T) T { return choices[s.random.IntN(len(choices))] }

func (s *simulation) step() {
	who := s.random.IntN(len(s.people))
	v := s.people[who]
	if s.store.down && s.random.IntN(3) == 0 {
		s.store.set(func(store *faultyStore) { store.down = false })
	}
	switch roll := s.random.IntN(200); {
	case v.closed != 0:
		if back, err := s.hello(`"token":%q`, v.token); err == nil {
			s.people[who] = back
		} else if protocol.AsRefusal(err).Code == protocol.Kicked {
			s.send(s.people[0], "readmit", `"player":%q`, v.id)
		}
	case roll < 1:
		s.met["restart"]++
		s.restart()
	case roll < 3:
		lands := pick(s, true, false)
		s.store.set(func(store *faultyStore) { store.down, store.lands = true, lands })
	case roll < 6:
		v.hangUp()
	case roll < 18:
		s.wait(pick(s, time.Second, 2*time.Second, 5*time.Second, 31*time.Second, 6*time.Minute))
	case roll < 30:
		s.meddle(v)
	case roll < 44:
		s.send(v, pick(s, "sit", "sit", "sit", "leave", "queue", "sit_out", "hit", "even_money"), `"seat":%d`, s.random.IntN(8))
	default:
		s.play(v.state())
	}
}

func (s *simulation) meddle(v *visitor) {
	host := s.people[0]
	switch kind := pick(s, "rules", "seats", "give", "kick", "add_bot", "start_match", "start_match", "end_match", "skip", "retire_shoe", "pause"); kind {
	case "rules":
		s.send(host, "configure", `"rules":%s`, protocol.Encode(enginetest.Rules().Example(s.random.IntN(1000))))
	case "seats":
		s.send(host, "configure", `"settings":{"seats":%d,"seats_per_player":%d}`, 2+s.random.IntN(6), 1+s.random.IntN(3))
	case "give":
		s.send(host, kind, `"player":%q,"amount":25,"bought":%v`, v.id, v.me().Bought)
	case "start_match":
		s.send(host, kind, `"rounds":3,"chips":%d,"drop_after":[%d],"raise_every":%d`, pick(s, 10, 200), pick(s, 1, 2), s.random.IntN(3))
	default:
		s.send(host, kind, `"player":%q`, v.id)
	}
}

// play makes a move that the table is probably waiting for.
func (s *simulation) play(state *protocol.State) {
	if state.Paused {
		s.send(s.people[0], "resume", "")
	}
	for _, i := range s.random.Perm(protocol.MaxSeats) {
		number, seat := i+1, state.Seats[i+1]
		owner := slices.IndexFunc(s.people, func(v *visitor) bool { return seat != nil && v.id == seat.Player })
		switch {
		case owner < 0:
			continue
		case state.Phase == engine.Betting && state.Players[seat.Player].Chips < state.Settings.MinBet && seat.Bet == 0:
			s.send(s.people[owner], "rebuy", "")
		case state.Phase == engine.Betting && seat.Bet == 0:
			s.send(s.people[owner], "bet", `"seat":%d,"round":%d,"amount":%d,"entropy":"e%d","side":{%s}`, number, state.Round,
				pick(s, 5, 7, 20, 20), s.random.Uint32(), pick(s, "", "", `"21+3":5`, `"perfect_pairs":2`))
		case len(seat.Offer) > 0:
			s.send(s.people[owner], pick(s, seat.Offer...), `"seat":%d,"round":%d,"amount":%v`, number, state.Round, pick(s, 0, 0.5, 2.5))
		case state.Turn != nil && state.Turn.Seat == number:
			action := pick(s, state.Turn.Actions...)
			if slices.Contains(state.Turn.Actions, "split") {
				action = "split"
			}
			for range pick(s, 1, 1, 2) {
				s.send(s.people[owner], action, `"turn":%d`, state.Turn.Number)
			}
		default:
			continue
		}
		return
	}
	s.send(pick(s, s.people...), "sit", "")
	s.wait(time.Second)
}

func (s *simulation) send(v *visitor, kind, fields string, args ...any) {
	if v.closed != 0 {
		return
	}
	before, recovering := s.stored(), s.mayReload()
	switch code := v.ask(kind, fields, args...); {
	case code == "":
		s.met[kind]++
	case code == protocol.Unavailable || recovering:
		s.met[string(code)]++
	default:
		s.met[string(code)]++
		s.want("the store after "+kind+" was refused", s.stored(), before)
	}
}

func (s *simulation) stored() string {
	parts, err := s.store.Load(s.t.Context(), s.id)
	s.must(err)
	return fmt.Sprintf("%s", map[string][]byte(parts))
}

// mayReload reports whether the table in memory may differ from the stored one. Its goroutine is at rest.
func (s *simulation) mayReload() bool {
	s.registry.mu.Lock()
	defer s.registry.mu.Unlock()
	live := s.registry.live[s.id]
	return live == nil || !live.retryAt.IsZero()
}

func (s *simulation) check() {
	stored := s.archive().game
	s.checkConserved(stored)
	if s.mayReload() {
		return
	}
	shown := s.registry.live[s.id].shown
	if v := pick(s, s.people...); v.closed == 0 && !sameJSON(v.rawState, protocol.Encode(shown)) {
		s.t.Fatalf("the deltas add up to\n%s\nbut the snapshot is\n%s", v.rawState, protocol.Encode(shown))
	}
	s.want("what was shown, against what is stored", durable(shown), durable(stored.view()))
}

func sameJSON(a, b []byte) bool {
	var first, second any
	return json.Unmarshal(a, &first) == nil && json.Unmarshal(b, &second) == nil && reflect.DeepEqual(first, second)
}

// durable is a state less its presence and clocks.
func durable(state *protocol.State) string {
	kept := *state
	kept.Deadline, kept.ClockMillis, kept.Players = 0, 0, map[string]*protocol.Player{}
	for _, seat := range state.Seats {
		player := *state.Players[seat.Player]
		player.Online, player.Away = false, false
		kept.Players[seat.Player] = &player
	}
	return string(protocol.Encode(kept))
}

func (s *simulation) countNewRounds(last int) {
	if last == s.roundsCounted {
		return
	}
	_, history := s.history(Page{Limit: last - s.roundsCounted})
	s.roundsCounted = last
	for _, round := range history.Rounds {
		for _, seat := range round.Seats {
			net := seat.Insurance.Net
			for _, hand := range seat.Hands {
				net += *hand.Net
			}
			for side := range maps.Values(seat.Side) {
				net += side.Net
			}
			if round.Match == 0 {
				s.won[seat.Player] += net
			}
		}
	}
}

// checkConserved holds each player's chips to their results in the history, and the cards on the table to the shoe.
func (s *simulation) checkConserved(g *game) {
	s.countNewRounds(g.lastFinishedRound())
	won := maps.Clone(s.won)
	onTable := slices.Clone(g.round.Dealer)
	for i := range g.round.Seats {
		seat := &g.round.Seats[i]
		if g.inPlay() && g.match() == nil {
			won[g.seats[seat.Number].player.id] += seat.Net()
		}
		for _, hand := range seat.Hands {
			onTable = append(onTable, hand.Cards...)
		}
	}
	for _, p := range g.players {
		chips := p.Chips
		if p.entrant == nil {
			chips += g.staked(p)
		}
		s.want(p.Name+"'s chips", []any{chips, *p.wallet() >= 0}, []any{p.Bought + won[p.id], true})
	}
	if len(onTable) > 0 {
		s.want("cards", slices.Sorted(slices.Values(onTable)), slices.Sorted(slices.Values(g.cards.InPlay())))
	}
}
