package heap

import (
	"runtime"
	"syscall"
)

// PreferHugePages asks that the next size bytes of the heap be backed by huge pages. Without them, a quarter of a large
// check goes on page faults. The advice is given for a block that is never touched, so it takes no memory, and the
// block is freed for the heap to grow into. Call it early, while a collection is quick.
func PreferHugePages(size int) {
	if syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) == nil {
		runtime.GC()
	}
}
