package load

import "time"

// Report is a run's results. docs/load.md explains its JSON, which holds no secret.
type Report struct {
	Server    string    `json:"server"`
	StartedAt time.Time `json:"started_at"`
	Plan      Plan      `json:"plan"`
	// StoppedBy says why play ended early, if it did.
	StoppedBy      string  `json:"stopped_by,omitempty"`
	SeatingSeconds float64 `json:"seating_seconds"`
	Seconds        float64 `json:"seconds"`
	ClosingSeconds float64 `json:"closing_seconds"`

	Tally
	MovesPerSecond float64 `json:"moves_per_second"`
	// Latency runs from when a move was due to its delta at the mover, and TableLatency to the last client.
	Latency      Latency `json:"latency_ms"`
	TableLatency Latency `json:"table_latency_ms"`
	Connect      Latency `json:"connect_ms"`
	Reconnect    Latency `json:"reconnect_ms"`
	// AllBack is the longest of the Outages that ended.
	AllBack float64  `json:"all_back_ms"`
	Outages []Outage `json:"outages"`
	// NotBack is how many clients were still cut off at the end.
	NotBack int     `json:"not_back"`
	Retries Retries `json:"retries"`

	Checked       Checked        `json:"checked"`
	ErrorsByKind  map[string]int `json:"errors_by_kind"`
	ErrorExamples []string       `json:"error_examples"`
	Tester        Tester         `json:"tester"`
	Warnings      []string       `json:"warnings"`
	// Failures is why the run did not pass. Judge fills it in.
	Failures []string `json:"failures"`
	Timeline []Sample `json:"timeline"`
}

// Plan is what was asked for.
type Plan struct {
	Tables       int            `json:"tables"`
	Players      int            `json:"players"`
	Spectators   int            `json:"spectators"`
	Preset       string         `json:"preset"`
	Bots         map[string]int `json:"bots"`
	Think        float64        `json:"think_ms"`
	Misbehaviour Misbehaviour   `json:"misbehaviour"`
}

// Tally counts what happened.
type Tally struct {
	Connections int `json:"connections"`
	Moves       int `json:"moves"`
	Errors      int `json:"errors"`
	// Missed moves were due but not made or not answered by the end. Latency includes their wait.
	Missed int `json:"missed_moves"`
	// Overtaken moves came after the table's clock had run out.
	Overtaken   int `json:"overtaken_moves"`
	Reconnects  int `json:"reconnects"`
	RateLimited int `json:"rate_limited"`
	Lapses      int `json:"lapses"`
	SentTwice   int `json:"sent_twice"`
}

// Retries counts the failures that were ridden out. They are not errors.
type Retries struct {
	// Dropped sockets were closed from the other end, and Silent ones given up after the timeout.
	Dropped int `json:"dropped"`
	Silent  int `json:"silent"`
	// Dials are connections that got no welcome, and Requests those for a table or a history.
	Dials    int `json:"dials"`
	Requests int `json:"requests"`
	// Unavailable counts the commands that were sent again after that answer.
	Unavailable int `json:"unavailable"`
	// Statuses counts the Dials and Requests that got an HTTP status, by status.
	Statuses map[int]int `json:"statuses"`
}

// Latency sums up a histogram, in milliseconds.
type Latency struct {
	Count int     `json:"count"`
	P50   float64 `json:"p50"`
	P90   float64 `json:"p90"`
	P99   float64 `json:"p99"`
	P999  float64 `json:"p999"`
	Max   float64 `json:"max"`
}

// Outage is a time when clients were cut off. Its lengths run from the first loss, and are 0 if it never got that far.
type Outage struct {
	At        float64 `json:"at_seconds"`
	Clients   int     `json:"clients"`
	FirstBack float64 `json:"first_back_ms"`
	AllBack   float64 `json:"all_back_ms"`
}

// Checked counts the checks that are not made on every delta.
type Checked struct {
	Shoes   int `json:"shoes"`
	Cards   int `json:"cards"`
	Rejoins int `json:"rejoins"`
	// Histories counts the tables whose whole history verified and was as shown.
	Histories     int `json:"histories"`
	HistoryRounds int `json:"history_rounds"`
}

// Tester is how the load tester itself coped.
type Tester struct {
	Cores int `json:"cores"`
	// CPUPercent is of one core, and 0 where the system does not say.
	CPUPercent float64 `json:"cpu_percent"`
	// Lag is how late it was for moves that nothing else held up.
	Lag        Latency `json:"lag_ms"`
	Bottleneck bool    `json:"bottleneck"`
}

// Sample is one stretch of a run, with its latencies in milliseconds and the errors so far.
type Sample struct {
	At             float64 `json:"at_seconds"`
	MovesPerSecond float64 `json:"moves_per_second"`
	P50            float64 `json:"p50"`
	P99            float64 `json:"p99"`
	Max            float64 `json:"max"`
	Online         int     `json:"online"`
	Errors         int     `json:"errors"`
}
