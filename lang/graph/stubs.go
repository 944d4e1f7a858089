package graph

import (
	"container/heap"
	"math/bits"
	"slices"
)

const (
	// exactUpTo is the size of the largest tangle whose stubs are found by search.
	exactUpTo = 20
	// splitsPerTangle bounds how often the greedy choice looks at a whole tangle again.
	splitsPerTangle = 128
)

// Stubs returns, ascending, nodes of a tangle without which it has no cycle. For up to 20 nodes they are the fewest,
// and the first such set in source order. Beyond that they are taken greedily, by in-degree times out-degree.
func (g Graph) Stubs(tangle []int) []int {
	inner := g.Induced(tangle)
	if len(tangle) <= exactUpTo {
		return Select(tangle, inner.fewestStubs())
	}
	return Select(tangle, inner.greedyStubs())
}

// fewestStubs decides node by node, trying "stub" before "keep", so that it meets sets of one size in source order.
// A branch ends when the kept nodes close a cycle, or when it cannot beat the best set so far.
func (g Graph) fewestStubs() []int {
	successors := make([]uint32, len(g))
	for node, edges := range g {
		for _, next := range edges {
			successors[node] |= 1 << next
		}
	}
	best := uint32(1)<<len(g) - 1
	var search func(node int, stubs, kept uint32)
	search = func(node int, stubs, kept uint32) {
		switch {
		case bits.OnesCount32(stubs) >= bits.OnesCount32(best):
		case node == len(g):
			best = stubs
		default:
			search(node+1, stubs|1<<node, kept)
			if kept |= 1 << node; !reachesItself(successors, node, kept) {
				search(node+1, stubs, kept)
			}
		}
	}
	search(0, 0, 0)
	var stubs []int
	for ; best != 0; best &= best - 1 {
		stubs = append(stubs, bits.TrailingZeros32(best))
	}
	return stubs
}

func reachesItself(successors []uint32, node int, within uint32) bool {
	var expanded uint32
	reached := successors[node] & within
	for reached != expanded && reached&(1<<node) == 0 {
		next := bits.TrailingZeros32(reached &^ expanded)
		expanded |= 1 << next
		reached |= successors[next] & within
	}
	return reached&(1<<node) != 0
}

// greedyStubs takes the busiest node of a tangle, splits what is left into tangles, and goes on with each.
// Splitting after every node would take quadratic time, so a large tangle gives up several nodes between splits.
func (g Graph) greedyStubs() []int {
	var stubs []int
	for pending := g.Tangles(); len(pending) > 0; pending = pending[1:] {
		tangle := pending[0]
		shrinking := newPeeler(g.Induced(tangle))
		stubs = append(stubs, Select(tangle, shrinking.takeBusiest(1+len(tangle)/splitsPerTangle))...)
		for _, rest := range shrinking.remainder().Tangles() {
			pending = append(pending, Select(tangle, rest))
		}
	}
	slices.Sort(stubs)
	return stubs
}

// peeler removes nodes from a graph, and with them every node that is left without a way in or a way out.
type peeler struct {
	forward, backward Graph
	in, out           []int
	removed           []bool
}

func newPeeler(g Graph) *peeler {
	n := len(g)
	p := &peeler{forward: g, backward: make(Graph, n), in: make([]int, n), out: make([]int, n), removed: make([]bool, n)}
	total := 0
	for node, edges := range g {
		p.out[node] = len(edges)
		for _, next := range edges {
			p.in[next]++
		}
		total += len(edges)
	}
	room := make([]int, total)
	for node, count := range p.in {
		p.backward[node], room = room[:0:count], room[count:]
	}
	for node, edges := range g {
		for _, next := range edges {
			p.backward[next] = append(p.backward[next], node)
		}
	}
	return p
}

// takeBusiest removes and returns up to count nodes, each the busiest at its turn.
func (p *peeler) takeBusiest(count int) []int {
	queue := make(byScore, len(p.forward))
	for node := range queue {
		queue[node] = scored{node, p.in[node] * p.out[node]}
	}
	heap.Init(&queue)
	var taken []int
	for len(taken) < count && queue[0].score > 0 {
		// Scores only fall, so the top is the busiest node once its own score is up to date.
		top := &queue[0]
		switch score := p.in[top.node] * p.out[top.node]; {
		case p.removed[top.node]:
			top.score = 0
		case score < top.score:
			top.score = score
		default:
			taken = append(taken, top.node)
			p.remove(top.node)
		}
		heap.Fix(&queue, 0)
	}
	return taken
}

func (p *peeler) remove(node int) {
	p.removed[node] = true
	pending := []int{node}
	release := func(neighbours, degree []int) {
		for _, neighbour := range neighbours {
			if degree[neighbour]--; degree[neighbour] == 0 && !p.removed[neighbour] {
				p.removed[neighbour] = true
				pending = append(pending, neighbour)
			}
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		release(p.forward[pending[0]], p.in)
		release(p.backward[pending[0]], p.out)
	}
}

// remainder returns the graph in which removed nodes lead nowhere.
func (p *peeler) remainder() Graph {
	rest := slices.Clone(p.forward)
	for node, removed := range p.removed {
		if removed {
			rest[node] = nil
		}
	}
	return rest
}

type scored struct{ node, score int }

// byScore is a heap with the highest score on top, and among equals the earliest node.
type byScore []scored

func (h byScore) Len() int      { return len(h) }
func (h byScore) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h byScore) Less(i, j int) bool {
	return h[i].score > h[j].score || h[i].score == h[j].score && h[i].node < h[j].node
}
func (h *byScore) Push(x any) { *h = append(*h, x.(scored)) }
func (h *byScore) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
