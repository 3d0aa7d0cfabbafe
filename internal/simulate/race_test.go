//go:build race

package simulate

// slowdown shortens the long runs, as the race detector makes each round some twenty times slower.
const slowdown = 20
