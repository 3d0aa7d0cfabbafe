package load

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"strings"

	"github.com/dustin/go-humanize"
)

//go:embed report.html
var pageSource string

var page = template.Must(template.New("report").Funcs(template.FuncMap{
	"millis": millis, "comma": comma, "whole": func(value float64) string { return comma(int(value)) },
}).Parse(pageSource))

// WriteHTML writes the report as one page that needs no script and no other file.
func (r *Report) WriteHTML(w io.Writer) error {
	return page.Execute(w, struct {
		*Report
		Description            string
		Rows                   []latencyRow
		Charts                 []chart
		Events, Checks, Faults []string
	}{r, r.describePlan(), r.latencyRows(), r.charts(), r.describeEvents(), r.describeChecks(), r.describeErrors()})
}

// The plotted area within the charts' viewBox in report.html.
const plotLeft, plotTop, plotWidth, plotHeight = 64.0, 12.0, 840.0, 180.0

type chart struct {
	Title          string
	Lines          []line
	XTicks, YTicks []tick
}

type line struct{ Name, Class, Points string }

type tick struct {
	At    float64
	Label string
}

type series struct {
	name, class string
	value       func(Sample) float64
}

func (r *Report) charts() []chart {
	return []chart{
		r.chart("Latency from when a move was due, ms", logAxis,
			series{"max", "faint", func(s Sample) float64 { return s.Max }},
			series{"p99", "second", func(s Sample) float64 { return s.P99 }},
			series{"p50", "first", func(s Sample) float64 { return s.P50 }}),
		r.chart("Moves a second", linearAxis, series{"", "first", func(s Sample) float64 { return s.MovesPerSecond }}),
		r.chart("Clients online", linearAxis, series{"", "first", func(s Sample) float64 { return float64(s.Online) }}),
	}
}

// axis gives the values to label, and a value's place from 0 to 1, or NaN where it has none.
type axis func(least, most float64) (ticks []float64, place func(float64) float64)

func linearAxis(_, most float64) (ticks []float64, place func(float64) float64) {
	most = max(most, 1)
	step := math.Pow(10, math.Floor(math.Log10(most))-1)
	for _, factor := range []float64{1, 2, 5, 10, 20} {
		if most/(step*factor) <= 6 {
			step *= factor
			break
		}
	}
	steps := math.Ceil(most / step)
	for i := range int(steps) + 1 {
		ticks = append(ticks, float64(i)*step)
	}
	return ticks, func(value float64) float64 { return value / (steps * step) }
}

func logAxis(least, most float64) (ticks []float64, place func(float64) float64) {
	low := math.Floor(math.Log10(min(least, 1)))
	high := max(math.Ceil(math.Log10(max(most, 1))), low+1)
	for power := low; power <= high; power++ {
		ticks = append(ticks, math.Pow(10, power))
	}
	return ticks, func(value float64) float64 {
		if value <= 0 {
			return math.NaN()
		}
		return (math.Log10(value) - low) / (high - low)
	}
}

func (r *Report) chart(title string, scale axis, all ...series) chart {
	least, most := math.Inf(1), 0.0
	for _, s := range all {
		for _, sample := range r.Timeline {
			if value := s.value(sample); value > 0 {
				least, most = min(least, value), max(most, value)
			}
		}
	}
	yTicks, up := scale(least, most)
	xTicks, _ := linearAxis(0, r.Seconds)
	x := func(at float64) float64 { return math.Round(plotLeft + plotWidth*at/max(r.Seconds, 1)) }
	y := func(value float64) float64 { return math.Round(plotTop + plotHeight*(1-up(value))) }

	c := chart{Title: title}
	for _, at := range xTicks {
		if at <= max(r.Seconds, 1) {
			c.XTicks = append(c.XTicks, tick{x(at), fmt.Sprintf("%.6g s", at)})
		}
	}
	for _, value := range yTicks {
		c.YTicks = append(c.YTicks, tick{y(value), humanize.Commaf(math.Round(value*1e6) / 1e6)})
	}
	for _, s := range all {
		// Each stretch starts with a line of no length, which shows a lone sample as a dot.
		var points strings.Builder
		command := "M"
		for _, sample := range r.Timeline {
			if height := y(s.value(sample)); math.IsNaN(height) {
				command = "M"
			} else {
				fmt.Fprintf(&points, "%s%g %gh0", command, x(sample.At), height)
				command = "L"
			}
		}
		c.Lines = append(c.Lines, line{s.name, s.class, points.String()})
	}
	return c
}
