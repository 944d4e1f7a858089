// Package heap tunes Go's heap for a run that allocates much in a short time, and keeps most of it.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
)

// Expect prepares for a heap that soon grows to a size: nothing is collected until then, and afterwards the collector
// works as before. Settings in the environment win.
func Expect(size int) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	PreferHugePages(size)
	// The least heap at which Go collects is this at 100 percent, and grows in proportion.
	const leastHeap = 4 << 20
	debug.SetGCPercent(100 * (size / leastHeap))
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, percent)
}
