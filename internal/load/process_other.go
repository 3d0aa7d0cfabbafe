//go:build !unix

package load

import "time"

func fileLimit() (limit uint64, known bool) { return 0, false }

func cpuTime() time.Duration { return 0 }
