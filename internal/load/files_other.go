//go:build !unix

package load

func fileLimit() (limit uint64, known bool) { return 0, false }
