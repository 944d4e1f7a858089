// Package heap paces Go's collector. Its own rule, to let the heap double from 4 MiB, suits neither a short check, which
// keeps most of what it allocates, nor a server. Settings in the environment win.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// leastHeap is the least size that Go reckons growth from.
const leastHeap = 4 << 20

var (
	userSetsPace = os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != ""

	// mu guards next, which runs after the next collection.
	mu   sync.Mutex
	next runtime.Cleanup
)

// Rule says by how much a heap may grow before it is collected, given the bytes that the last collection left.
type Rule func(live int) (growth int)

// Doubling is Go's own rule.
func Doubling(live int) int { return live }

// Postpone puts the first collection off until the heap has a size. Later ones follow the rule.
func Postpone(size int, rule Rule) { set(100*(size/leastHeap), rule) }

// Follow applies a rule from now on.
func Follow(rule Rule) {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(int(sample[0].Value.Uint64()), leastHeap)
	set(rule(live)/(live/100), rule)
}

func set(percent int, then Rule) {
	if userSetsPace {
		return
	}
	mu.Lock()
	defer mu.Unlock()
	debug.SetGCPercent(percent)
	next.Stop()
	next = runtime.AddCleanup(new(*byte), Follow, then)
}
