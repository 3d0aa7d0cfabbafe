package table

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"sync"
	"testing"
	"testing/cryptotest"
	"testing/synctest"
	"time"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"go.uber.org/goleak"
	"go.uber.org/zap"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
	"tableserver/internal/store"
	"tableserver/internal/store/storetest"
	"tableserver/internal/verify"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "50")
	goleak.VerifyTestMain(m)
}

// room is one table on a fake clock, with seeded secrets, and a store that fails on demand.
type room struct {
	t        *testing.T
	store    *faultyStore
	registry *Registry
	id, key  string
}

// inRoom runs a test at a table opened with this request body.
func inRoom(t *testing.T, body string, test func(*room)) { inSeededRoom(t, 1, body, test) }

func inSeededRoom(t *testing.T, seed uint64, body string, test func(*room)) {
	cryptotest.SetGlobalRandom(t, seed)
	synctest.Test(t, func(t *testing.T) {
		r := &room{t: t, store: &faultyStore{Store: new(storetest.Memory)}}
		r.start()
		defer func() { r.registry.Close() }()
		r.open(body)
		test(r)
	})
}

func (r *room) start() {
	r.registry = NewRegistry(Options{Store: r.store, Advisor: plainAdvisor{}, Log: zap.NewNop(), KeepFor: 90 * 24 * time.Hour})
}

func (r *room) open(body string) {
	change, err := protocol.ParseConfigChange([]byte(body))
	r.must(err)
	config, password, err := change.Apply(protocol.DefaultConfig())
	r.must(err)
	r.id, r.key, err = r.registry.Create(r.t.Context(), config, password)
	r.must(err)
}

// restart keeps nothing but the store, since a registry writes nothing as it closes.
func (r *room) restart() {
	r.registry.Close()
	r.start()
}

func (r *room) wait(duration time.Duration) {
	// The race detector cannot tell that an alarm comes after what the test read before sleeping. This tells it.
	r.registry.mu.Lock()
	live := maps.Clone(r.registry.live)
	r.registry.mu.Unlock()
	for _, table := range live {
		table.post(envelope{work: func() {}})
	}
	time.Sleep(duration)
	synctest.Wait()
}

func (r *room) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// want compares by how the values print, so that chips can be written as 7.5.
func (r *room) want(what string, got, want any) {
	r.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func (r *room) archive() *Archive {
	archive, err := r.registry.Archive(r.t.Context(), r.id)
	r.must(err)
	return archive
}

func (r *room) history(page Page) (document []byte, history protocol.History) {
	var buffer bytes.Buffer
	r.must(r.archive().WriteHistory(r.t.Context(), &buffer, page))
	r.must(json.Unmarshal(buffer.Bytes(), &history))
	return buffer.Bytes(), history
}

func (r *room) verified(page Page) verify.Report {
	r.t.Helper()
	document, _ := r.history(page)
	report, err := verify.History(bytes.NewReader(document))
	if !errors.Is(err, verify.ErrNothingToVerify) {
		r.must(err)
	}
	return report
}

type faultyStore struct {
	store.Store
	mu sync.Mutex
	// down fails commits. With lands, they are stored all the same, as when only the answer is lost.
	down, lands, panics bool
	commits             int
}

var errDiskFull = errors.New("no space left on device")

func (s *faultyStore) set(change func(*faultyStore)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(s)
}

func (s *faultyStore) Commit(change store.Change) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.commits++; s.panics {
		s.panics = false
		panic("a bug")
	}
	if s.down && !s.lands {
		return errDiskFull
	}
	if err := s.Store.Commit(change); err != nil || !s.down {
		return err
	}
	return errDiskFull
}

func (s *faultyStore) Ready(context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.down {
		return errDiskFull
	}
	return nil
}

// plainAdvisor bets the least, never insures, and stands. Its hint gives away what it was told.
type plainAdvisor struct{}

func (plainAdvisor) Hint(_ context.Context, q protocol.Question) (protocol.Hint, error) {
	unseen := 0
	for _, count := range q.Unseen {
		unseen += count
	}
	return protocol.Hint{Type: "hint", Seat: q.Seat, Best: "stand", Values: map[string]float64{"unseen": float64(unseen)}}, nil
}

func (plainAdvisor) BotMove(_ context.Context, _ string, q protocol.Question) (protocol.Command, error) {
	switch s := q.State; {
	case s.Phase == engine.Playing:
		return protocol.Command{Type: "stand", Turn: &s.Turn.Number}, nil
	case s.Phase == engine.Insuring:
		return protocol.Command{Type: "insurance", Amount: "0", Seat: &q.Seat, Round: &s.Round}, nil
	case s.Players[s.Seats[q.Seat].Player].Chips < s.Settings.MinBet:
		return protocol.Command{Type: "rebuy"}, nil
	default:
		return protocol.Command{Type: "bet", Amount: protocol.NumberOf(s.Settings.MinBet), Seat: &q.Seat, Round: &s.Round}, nil
	}
}

type message struct {
	Type, Player, Token, Claim, Text string
	HostKey                          string `json:"host_key"`
	Code                             protocol.Code
	ID, Seq                          int
	State, Patch                     json.RawMessage
	Chat                             []protocol.Chat
	Dealt                            []struct{ Card engine.Card }
	Values                           map[string]float64
	raw                              string
}

// visitor is a connection. It follows the deltas with a library that the table does not use.
type visitor struct {
	*room
	member    *Member
	id, token string

	mu       sync.Mutex
	received []message
	rawState []byte
	seq      int
	closed   protocol.CloseCode
}

func (v *visitor) Send(messages ...[]byte) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, raw := range messages {
		m := message{raw: string(raw)}
		err := json.Unmarshal(raw, &m)
		switch m.Type {
		case "welcome":
			v.id, v.token, v.rawState, v.seq = m.Player, m.Token, m.State, m.Seq
		case "delta":
			v.seq++
			v.rawState, err = jsonpatch.MergePatch(v.rawState, m.Patch)
		}
		if err != nil || v.closed != 0 || (m.Seq != v.seq && (m.Type == "delta" || m.Type == "ok")) {
			v.t.Errorf("at seq %d, closed %d, got %s (%v)", v.seq, v.closed, raw, err)
		}
		v.received = append(v.received, m)
	}
}

func (v *visitor) Close(code protocol.CloseCode) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.closed = code
}

// hello takes the message's fields as JSON without its braces.
func (r *room) hello(fields string, args ...any) (*visitor, error) {
	hello, err := protocol.ParseCommand(commandText("hello", fields, args))
	r.must(err)
	v := &visitor{room: r}
	v.member, err = r.registry.Join(r.id, v, &hello, NoLimits{})
	synctest.Wait()
	return v, err
}

func commandText(kind, fields string, args []any) []byte {
	if fields != "" {
		fields = "," + fmt.Sprintf(fields, args...)
	}
	return []byte(`{"type":"` + kind + `"` + fields + `}`)
}

func (r *room) join(fields string, args ...any) *visitor {
	r.t.Helper()
	v, err := r.hello(fields, args...)
	r.must(err)
	return v
}

func (r *room) turnedAway(code protocol.Code, fields string, args ...any) {
	r.t.Helper()
	if _, err := r.hello(fields, args...); err == nil || protocol.AsRefusal(err).Code != code {
		r.t.Fatalf("hello with %s: got %v, want %s", fields, err, code)
	}
}

func (r *room) host() *visitor { return r.join(`"name":"Host","host_key":%q`, r.key) }

func (r *room) sit(name string) *visitor {
	v := r.join(`"name":%q`, name)
	v.do("sit", "")
	return v
}

func (v *visitor) comeBack() *visitor { return v.join(`"token":%q`, v.token) }

func (v *visitor) hangUp() {
	v.member.Leave()
	synctest.Wait()
	v.Close(-1)
}

// ask gives the code of the refusal, or "" for ok.
func (v *visitor) ask(kind, fields string, args ...any) protocol.Code {
	v.t.Helper()
	id := len(v.received) + 1
	text := commandText(kind, fields, args)
	v.member.Receive(fmt.Appendf(text[:len(text)-1], `,"id":%d}`, id))
	synctest.Wait()
	if i := slices.IndexFunc(v.received[id-1:], func(m message) bool { return m.ID == id }); i >= 0 {
		return v.received[id-1+i].Code
	}
	return "no answer"
}

func (v *visitor) do(kind, fields string, args ...any) {
	v.t.Helper()
	if code := v.ask(kind, fields, args...); code != "" {
		v.t.Fatalf("%s: got %s: %s", commandText(kind, fields, args), code, v.last("error").raw)
	}
}

// refused also holds that nothing was stored or shown.
func (v *visitor) refused(code protocol.Code, kind, fields string, args ...any) {
	v.t.Helper()
	seq, commits := v.seq, v.store.commits
	v.want(string(commandText(kind, fields, args)), v.ask(kind, fields, args...), code)
	v.want("seq and commits after a refusal", []int{v.seq, v.store.commits}, []int{seq, commits})
}

func (v *visitor) last(kind string) message {
	for _, m := range slices.Backward(v.received) {
		if m.Type == kind {
			return m
		}
	}
	return message{}
}

func (v *visitor) state() *protocol.State {
	state := new(protocol.State)
	v.must(json.Unmarshal(v.rawState, state))
	return state
}

func (v *visitor) me() *protocol.Player { return v.state().Players[v.id] }

// clock is the time left on the table's clock, or 0 when none runs.
func (v *visitor) clock() time.Duration {
	if deadline := v.state().Deadline; deadline != 0 {
		return time.Until(time.UnixMilli(deadline))
	}
	return 0
}

// step makes the plainest move that the table is waiting for from one of these players.
func step(players ...*visitor) {
	state := players[0].state()
	for number := 1; number <= protocol.MaxSeats; number++ {
		seat := state.Seats[number]
		i := slices.IndexFunc(players, func(v *visitor) bool { return seat != nil && v.id == seat.Player })
		switch {
		case i < 0:
			continue
		case state.Phase == engine.Betting && seat.Bet == 0:
			if players[i].ask("bet", `"seat":%d,"amount":%v`, number, state.Settings.MinBet) != "" {
				continue
			}
		case len(seat.Offer) > 0:
			players[i].do("insurance", `"seat":%d,"amount":0`, number)
		case state.Turn != nil && state.Turn.Seat == number:
			players[i].do("stand", "")
		default:
			continue
		}
		return
	}
	players[0].wait(100 * time.Millisecond)
}

func playUntil(condition func(*protocol.State) bool, players ...*visitor) {
	for steps := 0; !condition(players[0].state()); steps++ {
		if steps > 20_000 {
			players[0].t.Fatalf("the table never gets there: %s", players[0].rawState)
		}
		step(players...)
	}
}

func inPhase(phase engine.Phase) func(*protocol.State) bool {
	return func(s *protocol.State) bool { return s.Phase == phase }
}

func playRounds(count int, players ...*visitor) {
	last := players[0].state().Round + count
	playUntil(func(s *protocol.State) bool { return s.Round >= last }, players...)
}

// turnOf waits for a round in which every seat has a turn to come, the first being this one's.
func turnOf(seat int) func(*protocol.State) bool {
	return func(s *protocol.State) bool {
		for _, other := range s.Seats {
			if len(other.Hands) > 0 && other.Hands[0].Total > 11 && other.Hands[0].Soft {
				return false
			}
		}
		return s.Turn != nil && s.Turn.Seat == seat
	}
}
