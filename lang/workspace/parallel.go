package workspace

import (
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// inParallel shares the tasks 0 to count among calls of work, in batches, on up to all processors.
// It passes a panic on once all calls have ended.
func inParallel(count, batch int, work func(tasks iter.Seq[int])) {
	var next atomic.Int64
	tasks := func(yield func(int) bool) {
		for {
			end := int(next.Add(int64(batch)))
			if end-batch >= count {
				return
			}
			for i := end - batch; i < min(end, count); i++ {
				if !yield(i) {
					return
				}
			}
		}
	}
	var helpers sync.WaitGroup
	var failure atomic.Pointer[any]
	guarded := func() {
		defer func() {
			if cause := recover(); cause != nil {
				failure.Store(&cause)
			}
		}()
		work(tasks)
	}
	for range min(runtime.GOMAXPROCS(0), (count+batch-1)/batch) - 1 {
		helpers.Go(guarded)
	}
	func() {
		defer helpers.Wait()
		work(tasks)
	}()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
}
