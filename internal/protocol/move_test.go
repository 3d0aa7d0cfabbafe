package protocol

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func FuzzTheShortCutForMovesAgreesWithTheLongWay(f *testing.F) {
	for _, move := range []string{
		`{"type":"hit","turn":52,"id":7}`, `{"type":"bet","id":-1.5e3,"seat":1,"round":3,"amount":10,"entropy":"a_Z-9"}`,
		`{ "type" : "insurance" , "amount" : 2.5 , "seat" : 0 } `,
	} {
		if !new(Command).parseMove([]byte(move)) {
			f.Errorf("%s goes the long way", move)
		}
		f.Add([]byte(move))
	}
	for _, odd := range []string{
		`{"type":"hit","turn":1.0}`, `{"type":"hit","turn":01}`, `{"type":"hit","turn":99999999999999999999}`, `{"type":"hit","id":"7"}`,
		`{"type":"hit"}x`, `{"type":"hit",}`, `{"type":"hit","TURN":1}`, `{"type":"hit","turn":null}`, `{"type":"hit","id":1e}`, `null`,
	} {
		f.Add([]byte(odd))
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		var short, long Command
		if !short.parseMove(message) {
			return
		}
		if err := decodeObject(trimJSON(message), &long); err != nil || !cmp.Equal(short, long) {
			t.Fatalf("the long way gives %v\n%s", err, cmp.Diff(short, long))
		}
	})
}
