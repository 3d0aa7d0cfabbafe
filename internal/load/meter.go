package load

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/HdrHistogram/hdrhistogram-go"

	"tableserver/internal/client"
	"tableserver/internal/cputime"
)

// These bounds keep a run's memory flat however long it lasts.
const mostSamples, mostExamples, mostOutages = 600, 20, 100

// histogram holds durations from a microsecond to a day, to three digits.
type histogram struct{ *hdrhistogram.Histogram }

const longestLatency = 24 * time.Hour

func newHistogram() histogram {
	return histogram{hdrhistogram.New(1, longestLatency.Microseconds(), 3)}
}

func (h histogram) add(duration time.Duration) {
	_ = h.RecordValue(min(max(duration, 0), longestLatency).Microseconds()) // within range, so it cannot fail
}

func (h histogram) percentile(percent float64) float64 {
	return float64(h.ValueAtPercentile(percent)) / 1000
}

func (h histogram) summary() Latency {
	return Latency{
		Count: int(h.TotalCount()), P50: h.percentile(50), P90: h.percentile(90),
		P99: h.percentile(99), P999: h.percentile(99.9), Max: float64(h.Max()) / 1000,
	}
}

// meter gathers every table's figures. It is safe for concurrent use.
type meter struct {
	inFlight atomic.Int64
	began    chan struct{}

	mu                                         sync.Mutex
	stage                                      string
	created, start, finish                     time.Time
	cpu                                        time.Duration
	move, whole, connect, reconnect, testerLag histogram
	online                                     int
	tally                                      Tally
	checked                                    Checked
	retries                                    Retries
	faults                                     map[string]int
	examples                                   []string

	// second feeds the progress line, and interval the timeline, whose samples may be longer.
	second, interval window
	sampleEvery      time.Duration
	timeline         []Sample

	away        int
	outage      Outage
	outageBegan time.Time
	outages     []Outage
	longest     float64
}

// window is the moves since some time.
type window struct {
	latency histogram
	since   time.Time
	moves   int
}

func newMeter(duration time.Duration) *meter {
	return &meter{
		began: make(chan struct{}, 1), stage: "seating", created: time.Now(), faults: noFaults(),
		retries: Retries{Statuses: map[int]int{}},
		move:    newHistogram(), whole: newHistogram(), connect: newHistogram(), reconnect: newHistogram(), testerLag: newHistogram(),
		second: window{latency: newHistogram()}, interval: window{latency: newHistogram()}, sampleEvery: duration / mostSamples,
	}
}

func (m *meter) locked(change func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change()
}

// count adds to a field of the meter's tally or checked.
func (m *meter) count(field *int, more int) { m.locked(func() { *field += more }) }

func (m *meter) spread(latency time.Duration) { m.locked(func() { m.whole.add(latency) }) }

func (m *meter) wokeLate(lag time.Duration) { m.locked(func() { m.testerLag.add(lag) }) }

func (m *meter) moved(latency time.Duration) {
	m.locked(func() {
		m.tally.Moves++
		m.move.add(latency)
		m.second.latency.add(latency)
		m.interval.latency.add(latency)
	})
}

// missed records a move that has waited this long in vain, and those due at each step since.
func (m *meter) missed(waited, step time.Duration) {
	m.locked(func() {
		for ; waited > 0; waited -= step {
			m.tally.Missed++
			m.move.add(waited)
		}
	})
}

func (m *meter) connected(took time.Duration, isFirst bool) {
	m.locked(func() {
		if m.connect.add(took); isFirst {
			m.tally.Connections++
		}
	})
}

func (m *meter) countOnline(online bool) {
	if online {
		m.count(&m.online, +1)
	} else {
		m.count(&m.online, -1)
	}
}

func (m *meter) fault(kind fault, detail string) {
	m.locked(func() {
		const examplesOfAKind = 3
		m.tally.Errors++
		if m.faults[string(kind)]++; m.faults[string(kind)] <= examplesOfAKind && len(m.examples) < mostExamples {
			m.examples = append(m.examples, detail)
		}
	})
}

// retried counts a failure, in a field of the meter's retries, after which the tester tries again.
func (m *meter) retried(field *int, cause error) {
	m.locked(func() {
		*field++
		if status := client.StatusOf(cause); status != 0 {
			m.retries.Statuses[status]++
		}
	})
}

// wentAway notes a connection that was lost against the tester's will. An outage lasts while any is.
func (m *meter) wentAway() {
	m.locked(func() {
		if m.away++; m.away == 1 {
			m.outageBegan, m.outage = time.Now(), Outage{}
		}
		m.outage.Clients++
	})
}

func (m *meter) cameBack(lostAt time.Time) {
	m.locked(func() {
		m.tally.Reconnects++
		m.reconnect.add(time.Since(lostAt))
		took := milliseconds(time.Since(m.outageBegan))
		if m.outage.FirstBack == 0 {
			m.outage.FirstBack = took
		}
		if m.away--; m.away == 0 {
			m.outage.AllBack, m.longest = took, max(m.longest, took)
			m.keepOutage()
		}
	})
}

func (m *meter) keepOutage() {
	if !m.start.IsZero() {
		m.outage.At = seconds(m.outageBegan.Sub(m.start))
	}
	if len(m.outages) < mostOutages {
		m.outages = append(m.outages, m.outage)
	}
}

func (m *meter) begin(now time.Time) {
	m.locked(func() {
		m.stage, m.start, m.second.since, m.interval.since, m.cpu = "playing", now, now, now, cputime.Used()
	})
	m.began <- struct{}{}
}

func (m *meter) end(now time.Time) {
	m.locked(func() {
		m.stage, m.finish, m.cpu = "closing", now, cputime.Used()-m.cpu
		// A sliver of time would give a wild rate.
		if len(m.timeline) == 0 || now.Sub(m.interval.since) > time.Second/2 {
			m.timeline = append(m.timeline, m.sample(&m.interval, now))
		}
	})
}

// beginClosing gives the time at which play ended.
func (m *meter) beginClosing() (end time.Time) {
	m.locked(func() { m.stage, end = "closing", m.finish })
	return end
}

func (m *meter) tick(now time.Time) (progress Progress) {
	m.locked(func() {
		progress = Progress{Stage: m.stage, Sample: Sample{Online: m.online, Errors: m.tally.Errors}}
		if m.stage != "playing" {
			return
		}
		progress.Elapsed, progress.Sample = now.Sub(m.start), m.sample(&m.second, now)
		if now.Sub(m.interval.since) >= m.sampleEvery {
			m.timeline = append(m.timeline, m.sample(&m.interval, now))
		}
	})
	return progress
}

// sample sums a window up, and starts it again.
func (m *meter) sample(w *window, now time.Time) Sample {
	latency := w.latency.summary()
	sample := Sample{
		At: seconds(now.Sub(m.start)), MovesPerSecond: rate(m.tally.Moves-w.moves, now.Sub(w.since)),
		P50: latency.P50, P99: latency.P99, Max: latency.Max, Online: m.online, Errors: m.tally.Errors,
	}
	w.latency.Reset()
	w.since, w.moves = now, m.tally.Moves
	return sample
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }

func rate(count int, over time.Duration) float64 {
	return float64(int(10*float64(count)/max(over.Seconds(), 0.001))) / 10
}
