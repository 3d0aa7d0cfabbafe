package protocol

import (
	"bytes"
	"flag"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"tableserver/internal/engine"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

var anyValues = rapid.MakeConfig{Types: map[reflect.Type]*rapid.Generator[any]{
	reflect.TypeFor[engine.Card]():  rapid.Map(rapid.IntRange(0, int(engine.FaceDown)), func(card int) any { return engine.Card(card) }),
	reflect.TypeFor[engine.Chips](): rapid.Map(rapid.Int64Range(-1e15, 1e15), func(chips int64) any { return engine.Chips(chips) }),
	// Integer keys are seat numbers, whose order as text is their order.
	reflect.TypeFor[int](): rapid.IntRange(0, 9).AsAny(),
}}

func appendsAsEncodeDoes[T any](t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.MakeCustom[T](anyValues).Draw(t, "value")
		if got, want := Append([]byte("kept"), &value), append([]byte("kept"), Encode(&value)...); !bytes.Equal(got, want) {
			t.Fatalf("got  %s\nwant %s", got, want)
		}
	})
}

func TestAppendWritesWhatEncodingJSONDoes(t *testing.T) {
	t.Run("welcome", appendsAsEncodeDoes[Welcome])
	t.Run("round", appendsAsEncodeDoes[RoundRecord])
	t.Run("seat", appendsAsEncodeDoes[engine.Seat])
}
