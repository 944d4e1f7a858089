package memo

import (
	"slices"
	"sync/atomic"
)

const (
	// framesPerStack bounds the computations on one goroutine's stack, whose overflow could not be recovered from.
	framesPerStack = 512
	// maxSpread bounds the nodes entered below the start of a chain, for families that grow wide rather than deep.
	maxSpread = 1 << 19
)

// unwinding says why a worker's stack is being unwound on purpose. It is also the value of that panic.
type unwinding uint8

const (
	notUnwinding unwinding = iota
	cancelled
	tooDeep
)

// Poll cancels the worker if it has been told to stop.
func (w *Worker) Poll() {
	if w.stop.Load() {
		w.unwind(cancelled)
	}
}

// Poll is for code that runs in Attempt between the questions of its workers.
func Poll(stop *atomic.Bool) {
	if stop.Load() {
		panic(cancelled)
	}
}

func (w *Worker) unwind(why unwinding) {
	w.unwinding = why
	panic(why)
}

// IsCancellation reports whether a recovered value is the cancellation of a worker, which must go on to Attempt.
func IsCancellation(cause any) bool { return cause == cancelled }

// Attempt calls work, and reports false if a worker in it was cancelled. The answers that it had finished stay, and
// no others do.
func Attempt(work func()) (finished bool) {
	defer func() {
		if cause := recover(); cause != nil && !IsCancellation(cause) {
			panic(cause)
		}
	}()
	work()
	return true
}

// Reset drops what a cancelled worker had under way.
func (w *Worker) Reset() {
	if len(w.frames) > 1 {
		w.reads = w.reads[:w.frames[1].start]
	}
	w.frames, w.open, w.unwinding = w.frames[:1], nil, notUnwinding
	clear(w.active)
}

func (w *Worker) limitNesting(nesting int) {
	if nesting > MaxNesting || nesting > 1 && w.entered-w.frames[len(w.frames)-nesting+1].number > maxSpread {
		w.unwind(tooDeep)
	}
}

// catches reports whether the frame at a depth stops the panic that is under way. Of a chain that is too long, only
// the first node is known to start one, so the others are dropped.
func (w *Worker) catches(depth int) bool {
	return w.unwinding == notUnwinding || w.unwinding == tooDeep && w.frames[depth-1].nesting == 1
}

// salvage gives a result to the frame that stopped a panic. It takes over the reads of all that is dropped above it.
func (w *Worker) salvage(r *result, cause any, depth, firstOpen int) {
	f := &w.frames[depth-1]
	if len(w.frames) > depth {
		for _, above := range w.frames[depth:] {
			f.low, f.marks = min(f.low, above.low), f.marks|above.marks
			delete(w.active, above.node)
		}
		for _, dropped := range w.open[firstOpen:] {
			w.reads, f.marks = append(w.reads, dropped.reads...), f.marks|dropped.marks
		}
		w.frames = w.frames[:depth]
		w.closeFrom(firstOpen)
		kept := slices.DeleteFunc(w.reads[f.start:], func(input *Input) bool {
			return input.node != nil && !input.node.IsClean() && w.active[input.node] == 0
		})
		w.reads = w.reads[:f.start+len(kept)]
	}
	if w.unwinding == tooDeep {
		w.unwinding, f.height = notUnwinding, MaxNesting
		return
	}
	w.rules.Panicked(r.node, cause)
	f.marks |= Faulty
	r.value, r.panicked = w.rules.Fallback(r.node), true
}

// runOnNewStack is run on a goroutine of its own.
func (w *Worker) runOnNewStack(n *Node) (r result) {
	done := make(chan any)
	go func() {
		defer func() { done <- recover() }()
		r = w.run(n)
	}()
	if cause := <-done; cause != nil {
		panic(cause)
	}
	return r
}
