package store

import (
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// play has each table commit once a period for three seconds of a fake clock, the tables spread evenly.
func play(t *testing.T, tables int, period time.Duration) (commits, batches int, longestWait time.Duration) {
	synctest.Test(t, func(*testing.T) {
		batcher := NewBatcher(func(changes []Change, _ []error) { commits, batches = commits+len(changes), batches+1 })
		defer batcher.Close()
		var mu sync.Mutex
		var playing sync.WaitGroup
		for i := range tables {
			playing.Go(func() {
				time.Sleep(period * time.Duration(i) / time.Duration(tables))
				for range 3 * time.Second / period {
					asked := time.Now()
					_ = batcher.Commit(Change{Table: strconv.Itoa(i)})
					mu.Lock()
					longestWait = max(longestWait, time.Since(asked))
					mu.Unlock()
					time.Sleep(period - time.Since(asked))
				}
			})
		}
		playing.Wait()
	})
	return commits, batches, longestWait
}

func TestAFewTablesNeverWaitHoweverFastTheyPlay(t *testing.T) {
	for _, tables := range []int{1, 20} {
		if _, _, wait := play(t, tables, 2*time.Millisecond); wait > 0 {
			t.Errorf("one of %d tables waited %v", tables, wait)
		}
	}
}

func TestACrowdSharesCommitsAndWaitsOneSpacingAtMost(t *testing.T) {
	if commits, batches, wait := play(t, 2000, time.Second); commits != 6000 || batches > commits/5 || wait > commitSpacing {
		t.Errorf("%d commits in %d batches, waiting up to %v", commits, batches, wait)
	}
}
