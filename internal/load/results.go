package load

import (
	"math"
	"net/url"
	"runtime"
	"time"
)

func (r *run) report(stoppedBy error) *Report {
	m := r.meter
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.away > 0 {
		m.keepOutage()
	}
	played := m.finish.Sub(m.start)
	report := &Report{
		StartedAt: m.start.Truncate(time.Second), Plan: r.plan(),
		SeatingSeconds: seconds(m.start.Sub(m.created)), Seconds: seconds(played), ClosingSeconds: seconds(time.Since(m.finish)),
		Tally: m.tally, MovesPerSecond: rate(m.tally.Moves, played),
		Latency: m.move.summary(), TableLatency: m.whole.summary(), Connect: m.connect.summary(), Reconnect: m.reconnect.summary(),
		AllBack: m.longest, Outages: append([]Outage{}, m.outages...), NotBack: m.away, Retries: m.retries,
		Checked: m.checked, ErrorsByKind: m.faults, ErrorExamples: append([]string{}, m.examples...),
		Tester: Tester{
			Cores: runtime.GOMAXPROCS(0), CPUPercent: math.Round(100 * float64(m.cpu) / float64(max(played, 1))), Lag: m.testerLag.summary(),
		},
		Warnings: []string{}, Failures: []string{}, Timeline: m.timeline,
	}
	if address, err := url.Parse(r.Server); err == nil {
		address.User = nil
		report.Server = address.String()
	}
	if stoppedBy != nil {
		report.StoppedBy = stoppedBy.Error()
	}
	report.warn()
	return report
}

func (r *run) plan() Plan {
	plan := Plan{
		Tables: r.Tables, Players: r.Players, Spectators: r.Spectators, Preset: r.Preset.Name,
		Bots: map[string]int{}, Think: milliseconds(r.Think), Misbehaviour: r.Misbehaviour,
	}
	for player := range r.Tables * r.Players {
		plan.Bots[r.strategy(player).Name()]++
	}
	return plan
}
