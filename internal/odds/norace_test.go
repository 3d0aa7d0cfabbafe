//go:build !race

package odds

const underRace = false
