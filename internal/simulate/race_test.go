//go:build race

package simulate

// underRace shortens the longest runs, which the race detector makes ten times slower.
const underRace = true
