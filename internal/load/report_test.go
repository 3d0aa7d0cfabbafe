package load

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestEachThresholdCanFailARun(t *testing.T) {
	measured := Report{Tally: Tally{Moves: 100, Errors: 1}, MovesPerSecond: 50, Latency: Latency{P50: 2, P99: 9}, AllBack: 3000}
	for want, thresholds := range map[string]Thresholds{
		"":                         {MaxErrors: 1, MaxP50: 2 * time.Millisecond, MaxP99: 9 * time.Millisecond, MaxAllBack: 3 * time.Second, MinRate: 50},
		"errors":                   {},
		"p50":                      {MaxErrors: 1, MaxP50: time.Millisecond},
		"p99":                      {MaxErrors: 1, MaxP99: 8 * time.Millisecond},
		"time until all were back": {MaxErrors: 1, MaxAllBack: time.Second},
		"moves a second":           {MaxErrors: 1, MinRate: 51},
	} {
		report := measured
		report.Judge(thresholds)
		if got, _, _ := strings.Cut(strings.Join(report.Failures, ""), ":"); got != want || len(report.Failures) > 1 {
			t.Errorf("want a failure of %q; got %q", want, report.Failures)
		}
	}
}

func TestTheTesterOwnsUpToBeingTheBottleneck(t *testing.T) {
	for _, test := range []struct {
		tester Tester
		want   bool
	}{
		{Tester{Cores: 1, CPUPercent: 95}, true},
		{Tester{Cores: 2, CPUPercent: 95}, false},
		{Tester{Cores: 1, CPUPercent: 20, Lag: Latency{P99: 15}}, true},
		{Tester{Cores: 1, CPUPercent: 20, Lag: Latency{P99: 3}}, false},
	} {
		report := Report{Tester: test.tester, Latency: Latency{P99: 20}}
		report.warn()
		if report.Tester.Bottleneck != test.want || strings.Contains(report.Summary(), "bottleneck") != test.want {
			t.Errorf("%+v: got\n%s", test.tester, report.Summary())
		}
	}
}

func TestThePageKeepsTextAsTextAndDrawsAnyTimeline(t *testing.T) {
	const markup = `<script src="x"></script>`
	figure := rapid.OneOf(rapid.Just(0.0), rapid.Float64Range(0.001, 1e7))
	rapid.Check(t, func(t *rapid.T) {
		report := Report{
			Server: markup, Plan: Plan{Bots: map[string]int{markup: 1}}, StoppedBy: markup, Tally: Tally{Errors: 1},
			ErrorExamples: []string{markup}, Warnings: []string{markup}, Failures: []string{markup},
		}
		for range rapid.IntRange(0, 5).Draw(t, "samples") {
			report.Seconds += rapid.Float64Range(0.001, 5000).Draw(t, "length")
			report.Timeline = append(report.Timeline, Sample{
				At: report.Seconds, MovesPerSecond: figure.Draw(t, "rate"), P50: figure.Draw(t, "p50"), Max: figure.Draw(t, "max"),
			})
		}
		var page strings.Builder
		if err := report.WriteHTML(&page); err != nil {
			t.Fatal(err)
		}
		for _, unwanted := range []string{"<script", "NaN", "Inf", "ZgotmplZ", "href=", "url("} {
			if strings.Contains(page.String(), unwanted) {
				t.Fatalf("the page holds %s", unwanted)
			}
		}
		if !strings.Contains(page.String(), "&lt;script") {
			t.Fatal("the text is missing")
		}
	})
}

func TestAChartsAxisHasPlainNumbers(t *testing.T) {
	for most, want := range map[float64]string{1: "0 0.2 0.4 0.6 0.8 1", 280: "0 50 100 150 200 250 300", 2000: "0 500 1,000 1,500 2,000"} {
		var labels []string
		for _, tick := range (&Report{Timeline: []Sample{{MovesPerSecond: most}}}).charts()[1].YTicks {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheTimelineStaysBounded(t *testing.T) {
	const day = 24 * time.Hour
	m, start := newMeter(day), time.Now()
	m.begin(start)
	for passed := 48 * time.Second; passed <= day; passed += 48 * time.Second {
		m.moved(time.Millisecond)
		m.tick(start.Add(passed))
	}
	if len(m.timeline) != mostSamples {
		t.Errorf("a day has %d samples", len(m.timeline))
	}
}
