package bot

import (
	"strings"
	"testing"
)

func TestPythonsHabitsGetTheirCure(t *testing.T) {
	for source, want := range map[string]string{
		"import random":                      "my.star:1:1: got import, want primary expression (a bot imports nothing",
		"from math import floor":             "imports nothing",
		"n = 0\ndef bet(t):\n  global n":     "table.notes",
		"n = 0\ndef bet(t):\n  n += 1":       "table.notes",
		"def bet(t): return t.match is None": "use == or !=",
		"def bet(t): return 2 ** 3":          "math.pow",
		"def bet(t):\n  try:":                "no exceptions",
		"class Bot:":                         "no classes",
		"def bet(t): print(f'{t.chips}')":    "f-string",
		"def bet(t): return 1 < t.chips < 9": "a < b and b < c",
		"def bet(t): return sum([1])":        "for loop",
		"def bet(t): return round(5.5)":      "math.round",
		"def bet(t): return t.match.place":   "None outside a match",
	} {
		checkScripts(t, []scriptCase{{source, betting(), want}})
	}
}

func TestAMisnamedFunctionIsPointedOut(t *testing.T) {
	var log strings.Builder
	const source = "def side_bet(t): pass\ndef insurance(t): return True\ndef insure(t): return insurance(t)\nbets = []"
	if _, err := scriptStrategy(source, &log); err != nil {
		t.Fatal(err)
	}
	if want := "my.star:1:1: the table does not call side_bet; did you mean side_bets?\n"; log.String() != want {
		t.Errorf("the log has %q", log.String())
	}
}
