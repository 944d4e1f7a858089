// Package heap tunes Go's heap for a run that allocates much in a short time, and keeps most of it.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// leastRoom is how far the heap may grow before the first collection, however little is expected.
	leastRoom = 128 << 20
	mostRoom  = 1<<31 - 1
	// worthHugePages is the size from which they save more than asking for them costs.
	worthHugePages = 8 << 20
)

var (
	// advised is the size that huge pages were last asked for.
	advised int
	// restore runs after the next collection.
	restore runtime.Cleanup
)

// Expect prepares for a heap that soon grows to about a size: nothing is collected until it is well past that, and
// afterwards the collector works as usual. It may be called again with a better guess, by one goroutine at a time.
// Settings in the environment win.
func Expect(size int) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" || size < advised {
		return
	}
	room := min(max(size+size/2, leastRoom), mostRoom)
	restore.Stop()
	if size >= worthHugePages {
		debug.SetGCPercent(-1)
		PreferHugePages(room)
		advised = room
	}
	// The collector starts when the heap has grown by the percentage, counting from no less than leastHeap.
	const usualPercent, leastHeap = 100, 4 << 20
	debug.SetGCPercent(max(1, room/max(leastHeap, liveBytes())) * usualPercent)
	restore = runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
}

// liveBytes returns what the last collection found in use.
func liveBytes() int {
	if advised == 0 {
		return 0
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return int(live[0].Value.Uint64())
}
