package server

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// tuneProcess sets the runtime up for serving, and returns the number of goroutines that analysis may keep busy.
var tuneProcess = sync.OnceValue(func() int {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		paceCollector()
	}
	// With no processor to spare, a message that arrives during a check waits 10 ms for Go to preempt a goroutine.
	workers := runtime.GOMAXPROCS(0)
	runtime.GOMAXPROCS(workers + 1)
	return workers
})

// paceCollector decides, now and after each collection, how far the heap may grow before the next. Go's own rule, to
// double, collects a small heap many times while the user waits, and wastes as much as a large one holds.
func paceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growthPercent(int64(live[0].Value.Uint64())))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}

func growthPercent(live int64) int {
	const smallestGoal, leastGrowth = 28 << 20, 10 << 20
	live = max(live, 4<<20) // Go reckons with no less.
	return int(100 * max(smallestGoal-live, leastGrowth, live/4) / live)
}
