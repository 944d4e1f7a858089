package server

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"tally/internal/heap"
)

// The collector's pace. Go's own rule, to let the heap double, collects a small heap many times while the user waits,
// and wastes as much as a large one holds.
const (
	// firstGoal is the size of the heap at which it is first collected. What is allocated before the first
	// diagnostics is nearly all kept.
	firstGoal = 64 << 20
	// Later the heap may grow to smallestGoal, by leastGrowth, or by a quarter, whichever is most.
	smallestGoal, leastGrowth = 24 << 20, 6 << 20
	// smallestHeap is the least that Go reckons with.
	smallestHeap = 4 << 20
)

var userSetsPace = os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != ""

// tuneProcess sets the runtime up for serving.
var tuneProcess = sync.OnceFunc(func() {
	if !userSetsPace {
		debug.SetGCPercent(-1)
		heap.PreferHugePages(firstGoal)
		debug.SetGCPercent(100 * firstGoal / smallestHeap)
		afterEachCollection(setPace)
	}
	// With no processor to spare, a message that arrives during a check waits 10 ms for Go to preempt a goroutine.
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1)
})

// endWarmUp gives up firstGoal, which a small program would otherwise fill with garbage.
var endWarmUp = sync.OnceFunc(func() {
	if !userSetsPace {
		setPace()
	}
})

func setPace() {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(int64(sample[0].Value.Uint64()), smallestHeap)
	debug.SetGCPercent(int(100 * max(smallestGoal-live, leastGrowth, live/4) / live))
}

func afterEachCollection(do func()) {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		do()
		afterEachCollection(do)
	}, struct{}{})
}
