package load

import (
	"fmt"
	"time"
)

func (r *Report) warn() {
	const busyPercent, noticeableLagMillis = 85, 2
	const cure = "give it more cores, or a machine of its own"
	tester := &r.Tester
	switch {
	case tester.CPUPercent >= float64(busyPercent*tester.Cores):
		tester.Bottleneck = true
		r.Warnings = append(r.Warnings, fmt.Sprintf("The tester was the bottleneck: it used %.0f%% of a core, and has %d; %s.",
			tester.CPUPercent, tester.Cores, cure))
	case tester.Lag.P99 >= max(noticeableLagMillis, r.Latency.P99/2):
		tester.Bottleneck = true
		r.Warnings = append(r.Warnings, fmt.Sprintf("The tester was the bottleneck: its own lag was %.1f ms of the p99 of %.1f ms; %s.",
			tester.Lag.P99, r.Latency.P99, cure))
	}
	if r.Missed > max(r.Plan.Tables, r.Moves/100) {
		r.Warnings = append(r.Warnings, fmt.Sprintf("The pace was not held: %d moves that were due had not been made by the end.", r.Missed))
	}
	if r.RateLimited > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("The server's rate limit held up %d commands; %s.", r.RateLimited, cureForMessageLimit))
	}
}

// Thresholds is what a run must meet. A zero field asks for nothing, except MaxErrors.
type Thresholds struct {
	MaxP50, MaxP99, MaxAllBack time.Duration
	MinRate                    float64
	MaxErrors                  int
}

// Judge lists in Failures each threshold that the run missed.
func (r *Report) Judge(t Thresholds) {
	fail := func(format string, args ...any) { r.Failures = append(r.Failures, fmt.Sprintf(format, args...)) }
	if r.Errors > t.MaxErrors {
		fail("errors: %d, over the %d allowed", r.Errors, t.MaxErrors)
	}
	for _, limit := range []struct {
		name   string
		millis float64
		most   time.Duration
	}{{"p50", r.Latency.P50, t.MaxP50}, {"p99", r.Latency.P99, t.MaxP99}, {"time until all were back", r.AllBack, t.MaxAllBack}} {
		if limit.most > 0 && limit.millis > milliseconds(limit.most) {
			fail("%s: %.2f ms, over the %v allowed", limit.name, limit.millis, limit.most)
		}
	}
	if r.MovesPerSecond < t.MinRate {
		fail("moves a second: %.1f, under the %g required", r.MovesPerSecond, t.MinRate)
	}
	if r.Moves == 0 {
		fail("no move was made")
	}
}
