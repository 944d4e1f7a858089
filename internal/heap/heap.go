// Package heap tunes Go's heap for a run that allocates much in a short time, and keeps most of it.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Expect prepares for a heap that soon grows to a size: nothing is collected until then, and afterwards the collector
// works as usual. It may be called again with a better guess. Settings in the environment win.
func Expect(size int) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	restore.Stop()
	debug.SetGCPercent(-1)
	PreferHugePages(size)
	// The collector starts when the heap has grown by the percentage, counting from no less than leastHeap.
	const usualPercent, leastHeap = 100, 4 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(usualPercent, size/max(leastHeap, int(live[0].Value.Uint64()))*usualPercent))
	restore = runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
}

// restore runs after the next collection.
var restore runtime.Cleanup
