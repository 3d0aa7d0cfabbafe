//go:build race

package odds

// underRace leaves out the longest sums, which the race detector makes ten times slower and cannot fault.
const underRace = true
