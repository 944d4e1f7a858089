package memo

import (
	"slices"
	"sync/atomic"
	"unsafe"
)

// Rules give the questions their meaning. A worker's rules ask further questions through that worker.
type Rules interface {
	Compute(n *Node) any
	// Same reports whether those who read the old value may keep their answers.
	Same(n *Node, old, new any) bool
	// Fallback stands in for the answer within a tangle, and after a panic.
	Fallback(n *Node) any
	// TooDeep is the answer of a node that starts too long a chain.
	TooDeep(n *Node) any
	// Panicked is called while the stack of the panic is still there.
	Panicked(n *Node, cause any)
}

// Worker asks questions for one goroutine, and records what each computation reads.
type Worker struct {
	graph *Graph
	rules Rules
	stop  *atomic.Bool
	// frames holds the computations under way, above one for the worker's owner.
	frames []frame
	// reads holds what the frames have read, each from its start.
	reads []*Input
	// open holds the answers that wait for the rest of their tangle.
	open []result
	// active numbers the nodes of frames and open, in the order in which they were entered.
	active  map[*Node]int
	entered int
	// recent filters out most repeated reads.
	recent    [256]recentRead
	unwinding unwinding
	tracing   bool
}

type frame struct {
	node *Node
	// low is the least number of an active node that the frame reaches, and above its own if there is none.
	number, low int
	start       int
	// nesting counts the nesting frames in a row that end here.
	nesting int
	height  uint16
	marks   Marks
}

type recentRead struct {
	input *Input
	frame int
}

// NewWorker returns a worker that is cancelled, see Attempt, once stop is set.
func (g *Graph) NewWorker(rules Rules, stop *atomic.Bool) *Worker {
	return &Worker{graph: g, rules: rules, stop: stop, frames: make([]frame, 1, 16), active: map[*Node]int{}}
}

func (w *Worker) top() *frame { return &w.frames[len(w.frames)-1] }

// Current returns the node that is being computed, or nil.
func (w *Worker) Current() *Node { return w.top().node }

// Mark gives marks to the node that is being computed.
func (w *Worker) Mark(marks Marks) { w.top().marks |= marks }

// Marks returns those of all that the current computation, or else the worker's owner, has read.
func (w *Worker) Marks() Marks { return w.top().marks }

// Read makes the current computation depend on an input.
func (w *Worker) Read(input *Input) {
	if len(w.frames) == 1 && !w.tracing {
		return
	}
	// The address only picks a slot, so it does not matter that it differs from run to run.
	slot := &w.recent[uint64(uintptr(unsafe.Pointer(input)))*0x9E3779B97F4A7C15>>56]
	if read := (recentRead{input, w.top().number}); *slot != read {
		*slot = read
		w.reads = append(w.reads, input)
	}
}

// Get returns the answer of a node, and makes the current computation depend on it.
func (w *Worker) Get(n *Node) any {
	if w.demand(n) {
		return n.value
	}
	return w.rules.Fallback(n)
}

// demand reads a node. It reports false if the node is in one tangle with the current one.
func (w *Worker) demand(n *Node) bool {
	if !n.IsClean() && !w.refresh(n) || n.tangle != nil && n.tangle.Members[w.Current()] {
		w.Read(&n.Input)
		return false
	}
	top := w.top()
	top.marks |= n.marks
	top.height = max(top.height, n.height)
	// An answer that rests on nothing never changes.
	if len(n.reads) > 0 || n.marks != 0 {
		w.Read(&n.Input)
	}
	return true
}

// result is an answer that is not yet published.
type result struct {
	node *Node
	answer
	same bool
}

// refresh makes a node clean, unless it turns out to reach a computation under way. This is Tarjan's algorithm,
// run on the graph as it unfolds.
func (w *Worker) refresh(n *Node) bool {
	if number, active := w.active[n]; active {
		w.top().low = min(w.top().low, number)
		return false
	}
	w.Poll()
	w.push(n)
	firstOpen := len(w.open)
	var r result
	if len(w.frames)%framesPerStack == 0 {
		r = w.runOnNewStack(n)
	} else {
		r = w.run(n)
	}
	f := *w.top()
	w.frames, w.reads = w.frames[:len(w.frames)-1], w.reads[:f.start]
	w.open = append(w.open, r)
	if f.low < f.number {
		w.top().low = min(w.top().low, f.low)
		return false
	}
	w.graph.publish(w.open[firstOpen:], f.low == f.number)
	w.closeFrom(firstOpen)
	return true
}

func (w *Worker) push(n *Node) {
	w.entered++
	f := frame{node: n, number: w.entered, low: w.entered + 1, start: len(w.reads)}
	if n.traits&Nests != 0 {
		f.nesting = w.top().nesting + 1
		w.limitNesting(f.nesting)
	}
	w.frames, w.active[n] = append(w.frames, f), f.number
}

func (w *Worker) closeFrom(first int) {
	for i := range w.open[first:] {
		delete(w.active, w.open[first+i].node)
	}
	clear(w.open[first:])
	w.open = w.open[:first]
}

// run verifies or computes the node of the top frame.
func (w *Worker) run(n *Node) result {
	var old answer
	known := n.state.Load() != absent
	if known {
		w.graph.mu.Lock()
		old = n.answer
		w.graph.mu.Unlock()
	}
	r := result{node: n}
	verified := w.attempt(&r, old, known && old.tangle == nil && !old.panicked && old.height <= MaxNesting)
	f := w.top()
	if n.traits&Nests != 0 {
		if r.height = min(f.height, MaxNesting) + 1; r.height > MaxNesting {
			r.value, verified = w.rules.TooDeep(n), false
		}
	}
	r.marks, r.verified = f.marks, w.graph.revision
	if r.reads = w.reads[f.start:]; slices.Equal(r.reads, old.reads) {
		r.reads = old.reads
	} else {
		r.reads = slices.Clone(r.reads)
	}
	r.same = known && r.height == old.height && (verified || w.rules.Same(n, old.value, r.value))
	return r
}

// attempt sets the value of r, and reports whether that is the old one because all that it rests on stands.
func (w *Worker) attempt(r *result, old answer, reusable bool) (verified bool) {
	depth, firstOpen := len(w.frames), len(w.open)
	finished := false
	defer func() {
		if !finished && w.catches(depth) {
			w.salvage(r, recover(), depth, firstOpen)
		}
	}()
	// A mark that the node gave itself would be lost by a replay.
	if verified = reusable && old.marks&Provisional == 0 && w.Replay(Trace{old.reads, old.verified}) == Stands; verified {
		r.value = old.value
	} else {
		r.value = w.rules.Compute(r.node)
	}
	finished = true
	return verified
}

// publish makes the results clean, unless another worker was first. They form a tangle or are a single one.
func (g *Graph) publish(results []result, cyclic bool) {
	if cyclic {
		tangle := &Tangle{Members: make(map[*Node]bool, len(results))}
		var marks Marks
		for _, r := range results {
			tangle.Members[r.node] = true
			if marks |= r.marks; r.node.traits&Recursive == 0 {
				marks |= Tangled
			}
		}
		for i := range results {
			results[i].tangle, results[i].marks = tangle, marks
		}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	for i := range results {
		r := &results[i]
		if n := r.node; !n.IsClean() {
			if !r.same {
				n.changed.Store(g.revision)
			}
			n.answer = r.answer
			n.state.Store(clean)
			g.fresh, n.nextFresh = n, g.fresh
		}
	}
}

// Trace is what some computation has read, and when.
type Trace struct {
	reads    []*Input
	revision uint32
}

// StartTrace makes the worker record what its owner reads.
func (w *Worker) StartTrace() { w.tracing = true }

// Trace returns what the current computation has read so far. After a cancellation that is the worker's owner.
func (w *Worker) Trace() Trace { return Trace{slices.Clone(w.reads[w.top().start:]), w.graph.revision} }

// Standing says whether what a trace read is still the same.
type Standing uint8

// The standings.
const (
	Stands Standing = iota
	Changed
	// Circular means that the trace leads back to the current computation.
	Circular
)

// Replay reads again what a trace has read, as far as the first thing that differs.
func (w *Worker) Replay(trace Trace) Standing {
	for _, input := range trace.reads {
		switch {
		case input.changed.Load() > trace.revision:
			return Changed
		case input.node == nil:
			w.Read(input)
		case !w.demand(input.node):
			return Circular
		case input.changed.Load() > trace.revision:
			return Changed
		}
	}
	return Stands
}
