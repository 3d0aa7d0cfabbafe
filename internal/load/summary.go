package load

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// String is the progress line.
func (p Progress) String() string {
	if p.Stage != "playing" {
		return fmt.Sprintf("%s: %s online", p.Stage, comma(p.Online))
	}
	return fmt.Sprintf("%v: %s online, %s moves/s, p50 %s, p99 %s, %s",
		p.Elapsed.Round(time.Second), comma(p.Online), comma(int(p.MovesPerSecond)), millis(p.P50), millis(p.P99), counted(p.Errors, "error"))
}

// Summary is the report for a terminal.
func (r *Report) Summary() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n%s in %.1f s, %s a second, over %s, with %s.\n\n", r.describePlan(),
		counted(r.Moves, "move"), r.Seconds, comma(int(r.MovesPerSecond)), counted(r.Connections, "connection"), counted(r.Errors, "error"))

	columns := tabwriter.NewWriter(&text, 0, 0, 3, ' ', tabwriter.AlignRight)
	_, _ = fmt.Fprint(columns, "\tp50\tp90\tp99\tp99.9\tmax\t\n")
	for _, row := range r.latencyRows() {
		_, _ = fmt.Fprintf(columns, "%s\t%s\t%s\t%s\t%s\t%s\t\n",
			row.Name, millis(row.P50), millis(row.P90), millis(row.P99), millis(row.P999), millis(row.Max))
	}
	_ = columns.Flush() // a Builder takes everything

	for _, lines := range [][]string{r.describeEvents(), r.describeChecks(), r.describeErrors(), r.Warnings} {
		if len(lines) > 0 {
			fmt.Fprintf(&text, "\n%s\n", strings.Join(lines, "\n"))
		}
	}
	return text.String()
}

type latencyRow struct {
	Name string
	Latency
}

func (r *Report) latencyRows() []latencyRow {
	return slices.DeleteFunc([]latencyRow{
		{"Move to its delta", r.Latency}, {"Move to the whole table", r.TableLatency},
		{"Connecting", r.Connect}, {"Reconnecting", r.Reconnect}, {"The tester's own lag", r.Tester.Lag},
	}, func(row latencyRow) bool { return row.Count == 0 })
}

func (r *Report) describePlan() string {
	plan, pace := r.Plan, "flat out"
	if plan.Think > 0 {
		pace = fmt.Sprintf("a move every %v", time.Duration(plan.Think*float64(time.Millisecond)))
	}
	guests := counted(plan.Players, "player")
	if plan.Spectators > 0 {
		guests += " and " + counted(plan.Spectators, "spectator")
	}
	return fmt.Sprintf("%s of %s, %s; %s rules; bots: %s.", counted(plan.Tables, "table"), guests, pace, plan.Preset, listCounts(plan.Bots))
}

func (r *Report) describeEvents() (lines []string) {
	const mostListed = 10
	if r.StoppedBy != "" {
		lines = append(lines, "Stopped early: "+r.StoppedBy)
	}
	if misbehaviour := listCounts(map[string]int{english.PluralWord(r.Lapses, "lapse", ""): r.Lapses, "sent twice": r.SentTwice}); misbehaviour != "" {
		lines = append(lines, "Misbehaviour: "+misbehaviour+".")
	}
	if retried := listCounts(map[string]int{
		"dropped": r.Retries.Dropped, "silent": r.Retries.Silent, "not connected": r.Retries.Dials,
		"not fetched": r.Retries.Requests, "unavailable": r.Retries.Unavailable,
	}); retried != "" {
		lines = append(lines, "Ridden out: "+retried+".")
	}
	for _, outage := range r.Outages[:min(len(r.Outages), mostListed)] {
		ending := "not all came back"
		if outage.AllBack > 0 {
			ending = fmt.Sprintf("the first was back after %s, and all after %s", millis(outage.FirstBack), millis(outage.AllBack))
		}
		lines = append(lines, fmt.Sprintf("At %.1f s, %s lost; %s.", outage.At, counted(outage.Clients, "connection"), ending))
	}
	if len(r.Outages) > mostListed {
		lines = append(lines, fmt.Sprintf("There were more outages, with %s in all.", counted(r.Reconnects, "reconnect")))
	}
	return lines
}

func (r *Report) describeChecks() []string {
	c := r.Checked
	return []string{
		"Checked at every delta: seq, the same state at every seat, and chips.",
		fmt.Sprintf("Checked against their seeds: %s, with %s.", counted(c.Shoes, "shoe"), counted(c.Cards, "card")),
		fmt.Sprintf("Checked for lost moves: %s.", counted(c.Rejoins, "rejoin")),
		fmt.Sprintf("Verified and compared with what was shown: the history of %s of %s, with %s.",
			comma(c.Histories), counted(r.Plan.Tables, "table"), counted(c.HistoryRounds, "round")),
	}
}

func (r *Report) describeErrors() []string {
	if r.Errors == 0 {
		return nil
	}
	return append([]string{"Errors: " + listCounts(r.ErrorsByKind) + ". For example:"}, r.ErrorExamples...)
}

func listCounts(counts map[string]int) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		if counts[name] > 0 {
			parts = append(parts, comma(counts[name])+" "+name)
		}
	}
	return strings.Join(parts, ", ")
}

func comma(count int) string { return humanize.Comma(int64(count)) }

func counted(count int, noun string) string { return english.Plural(count, noun, "") }

func millis(value float64) string {
	switch {
	case value >= 1000:
		return fmt.Sprintf("%.2f s", value/1000)
	case value >= 10:
		return fmt.Sprintf("%.1f ms", value)
	default:
		return fmt.Sprintf("%.2f ms", value)
	}
}
