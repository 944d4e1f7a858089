package server

import (
	"runtime"
	"sync"

	"tally/internal/heap"
)

// firstGoal is the size of the heap at which it is first collected. What is allocated before the first diagnostics is
// nearly all kept.
const firstGoal = 64 << 20

// pace spares a small heap many collections while the user waits, and a large one as much waste as it holds.
func pace(live int) int {
	const smallestGoal, leastGrowth = 24 << 20, 6 << 20
	return max(smallestGoal-live, leastGrowth, live/8)
}

// tuneProcess sets the runtime up for serving.
var tuneProcess = sync.OnceFunc(func() {
	heap.Postpone(firstGoal, pace)
	// With no processor to spare, a message that arrives during a check waits 10 ms for Go to preempt a goroutine.
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1)
})

// endWarmUp gives up firstGoal, which a small program would otherwise fill with garbage.
var endWarmUp = sync.OnceFunc(func() { heap.Follow(pace) })
