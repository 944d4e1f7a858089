// Package parallel shares numbered tasks among the processors.
package parallel

import (
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// workers is fixed at the start, so that a program can add a processor afterwards that stays free for other work.
var workers = runtime.GOMAXPROCS(0)

// Share shares the tasks 0 to count among calls of work, in batches, on up to all processors.
// It passes a panic on once all calls have ended.
func Share(count, batch int, work func(tasks iter.Seq[int])) {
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
	for range min(workers, (count+batch-1)/batch) - 1 {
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

// Each calls work for each element, on up to all processors.
func Each[T any](elements []T, work func(T)) {
	Share(len(elements), 1, func(tasks iter.Seq[int]) {
		for i := range tasks {
			work(elements[i])
		}
	})
}
