// Package memo remembers the answers to questions that ask each other, and forgets those that an edit affects.
//
// A [Node] holds one answer and the list of what was read to compute it. When an [Input] changes, all that read it,
// directly or not, become doubtful. A doubtful node that is asked again goes through its list in order, and is
// computed anew only if something on it has really changed. So an edit costs what it touches.
//
// Any number of workers may ask at once. They never wait for each other: two that need the same node both compute
// it, and the first answer stands. Changes need the graph to themselves.
//
// A question may need its own answer. The rule is that a node gets the fallback in place of the answer of any node
// that in turn reaches it, and the true answer of all others. Both conditions only ever become true as reads are
// added, and they exclude each other, so the tangles and the answers are the same from whatever end they are entered.
package memo

import (
	"slices"
	"sync"
	"sync/atomic"
)

// Graph is a set of nodes that may read each other. Its zero value is ready to use.
type Graph struct {
	revision uint32
	// mu guards fresh, and the fields of every node that is not clean.
	mu sync.Mutex
	// fresh starts a list of the nodes that are not yet among the readers of what they read. They are entered before
	// the next change, so a graph that never changes does not pay for it.
	fresh *Node
}

// Input is something that can be read and may change. Its zero value is ready to use.
type Input struct {
	changed atomic.Uint32
	// arriving counts the readers that Settle is about to enter.
	arriving uint32
	// node is set if the input is the answer of a node.
	node    *Node
	readers []reader
}

// reader is out of date once its node has another stamp.
type reader struct {
	node  *Node
	stamp uint32
}

func (r reader) isStale() bool { return r.node.stamp != r.stamp }

// Marks are properties that a node passes on to all that read it.
type Marks uint8

// The marks.
const (
	// Tangled comes from a member of a tangle, unless that is Recursive.
	Tangled Marks = 1 << iota
	// Faulty comes from a node whose computation panicked.
	Faulty
	// Provisional comes from an answer that stands in for one that is still being worked out.
	Provisional
)

// Traits say how a node may depend on others of its sort.
type Traits uint8

// The traits.
const (
	// Nests marks a node from an unbounded family. A chain of more than MaxNesting of them is cut short.
	Nests Traits = 1 << iota
	// Recursive marks a node whose cycles are no mistake.
	Recursive
)

// MaxNesting is the length of the longest chain of nodes that Nest.
const MaxNesting = 4096

const (
	absent uint32 = iota
	doubtful
	clean
)

// Node is a question and its answer.
type Node struct {
	Input
	// Key tells the Rules which question this is.
	Key    any
	state  atomic.Uint32
	stamp  uint32
	traits Traits
	answer
	nextFresh *Node
}

type answer struct {
	value  any
	reads  []*Input
	tangle *Tangle
	// verified is the latest revision at which the value was known to be right.
	verified uint32
	// height is the length of the longest chain of nesting nodes that starts here.
	height uint16
	marks  Marks
	// panicked means that the value is the fallback.
	panicked bool
}

// Init prepares a node, which must not be copied afterwards.
func (n *Node) Init(key any, traits Traits) { n.node, n.Key, n.traits = n, key, traits }

// IsClean reports whether the node has an answer that is known to be right. The methods below need one.
func (n *Node) IsClean() bool { return n.state.Load() == clean }

// Marks returns the marks of the node and of all that it read.
func (n *Node) Marks() Marks { return n.marks }

// Panicked reports whether the node's own computation panicked.
func (n *Node) Panicked() bool { return n.panicked }

// Tangle returns the tangle that the node is a member of, or nil.
func (n *Node) Tangle() *Tangle { return n.tangle }

// Reads yields the nodes that n read, in order.
func (n *Node) Reads(yield func(*Node) bool) {
	for _, input := range n.reads {
		if input.node != nil && !yield(input.node) {
			return
		}
	}
}

// Walk visits n and all that it reaches through nodes for which visit returns true, skipping and adding to seen.
func (n *Node) Walk(seen map[*Node]bool, visit func(*Node) bool) {
	for stack := []*Node{n}; len(stack) > 0; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !seen[at] {
			if seen[at] = true; visit(at) {
				stack = slices.AppendSeq(stack, at.Reads)
			}
		}
	}
}

// Tangle is a set of nodes each of which reaches all, itself included.
type Tangle struct {
	// Members holds the nodes. Their order depends on where the tangle was entered.
	Members map[*Node]bool
}

// Change records that an input differs now, or that a node is given up. No worker may be running.
func (g *Graph) Change(input *Input) {
	g.Settle()
	g.revision++
	input.changed.Store(g.revision)
	if n := input.node; n != nil {
		n.state.Store(absent)
		n.stamp++
		n.answer = answer{}
	}
	for stack := []*Input{input}; len(stack) > 0; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, r := range at.readers {
			if !r.isStale() {
				r.node.state.Store(doubtful)
				r.node.stamp++
				stack = append(stack, &r.node.Input)
			}
		}
		clear(at.readers)
		at.readers = at.readers[:0]
	}
}

// Settle does ahead of time the work that the next Change would start with. No worker may be running.
func (g *Graph) Settle() {
	for n := g.fresh; n != nil; n = n.nextFresh {
		for _, input := range n.reads {
			input.arriving++
		}
	}
	for g.fresh != nil {
		n := g.fresh
		g.fresh, n.nextFresh = n.nextFresh, nil
		for _, input := range n.reads {
			if len(input.readers)+int(input.arriving) > cap(input.readers) {
				// Leaving room in proportion to what is in use keeps the cost of an entry constant.
				live := slices.DeleteFunc(input.readers, reader.isStale)
				input.readers = append(make([]reader, 0, len(live)+len(live)/4+int(input.arriving)), live...)
			}
			input.readers, input.arriving = append(input.readers, reader{n, n.stamp}), 0
		}
	}
}

// IsRead reports whether any clean node has read an input. No worker may be running.
func (g *Graph) IsRead(input *Input) bool {
	g.Settle()
	input.readers = slices.DeleteFunc(input.readers, reader.isStale)
	return len(input.readers) > 0
}
