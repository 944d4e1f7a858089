package memo_test

import (
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"

	"tally/lang/memo"
)

// sums is a graph in which each node adds its own input to the answers of those that it needs.
type sums struct {
	graph    memo.Graph
	nodes    []memo.Node
	inputs   []memo.Input
	own      []uint64
	needs    [][]int
	computed atomic.Int64
	// spoil is called in each computation.
	spoil func(node int)
}

const (
	fallback uint64 = 1_000_003
	tooDeep  uint64 = 1_000_033
)

func newSums(size int, traits memo.Traits) *sums {
	s := &sums{
		nodes: make([]memo.Node, size), inputs: make([]memo.Input, size), own: make([]uint64, size),
		needs: make([][]int, size), spoil: func(int) {},
	}
	for i := range s.nodes {
		s.nodes[i].Init(i, traits)
	}
	return s
}

func (s *sums) set(node int, own uint64, needs ...int) {
	s.own[node], s.needs[node] = own, needs
	s.graph.Change(&s.inputs[node])
}

type adder struct {
	*sums
	worker *memo.Worker
}

func (s *sums) ask(node int, stop *atomic.Bool) uint64 {
	a := &adder{sums: s}
	a.worker = s.graph.NewWorker(a, stop)
	return a.worker.Get(&s.nodes[node]).(uint64)
}

func (s *sums) get(node int) uint64 { return s.ask(node, new(atomic.Bool)) }

func (a *adder) Compute(n *memo.Node) any {
	i := n.Key.(int)
	a.computed.Add(1)
	a.worker.Read(&a.inputs[i])
	a.spoil(i)
	sum := a.own[i]
	for _, needed := range a.needs[i] {
		sum += a.worker.Get(&a.nodes[needed]).(uint64)
	}
	return sum
}

func (*adder) Same(_ *memo.Node, old, now any) bool { return old == now }
func (*adder) Fallback(*memo.Node) any              { return fallback }
func (*adder) TooDeep(*memo.Node) any               { return tooDeep }
func (*adder) Panicked(*memo.Node, any)             {}

func (s *sums) reaches(from, to int, seen map[int]bool) bool {
	for _, next := range s.needs[from] {
		if next == to {
			return true
		}
		if !seen[next] {
			if seen[next] = true; s.reaches(next, to, seen) {
				return true
			}
		}
	}
	return false
}

// expected follows the package's rule with no memory.
func (s *sums) expected(node int) uint64 {
	sum := s.own[node]
	for _, needed := range s.needs[node] {
		if s.reaches(needed, node, map[int]bool{}) {
			sum += fallback
		} else {
			sum += s.expected(needed)
		}
	}
	return sum
}

func TestAnswersDependOnNeitherOrderNorEditsNorCancellations(t *testing.T) {
	const size = 12
	for seed := range uint64(200) {
		r, s := rand.New(rand.NewPCG(seed, 1)), newSums(size, 0)
		for range 30 {
			s.set(r.IntN(size), r.Uint64N(3), r.Perm(size)[:r.IntN(3)]...)

			stop, last := new(atomic.Bool), r.IntN(size)
			s.spoil = func(node int) { stop.Store(stop.Load() || node == last) }
			memo.Attempt(func() { s.ask(r.IntN(size), stop) })
			s.spoil = func(int) {}

			var workers sync.WaitGroup
			for _, node := range r.Perm(size)[:r.IntN(size)] {
				workers.Go(func() {
					if got, want := s.get(node), s.expected(node); got != want {
						t.Errorf("seed %d: node %d of %v is %d, not %d", seed, node, s.needs, got, want)
					}
					if tangled := s.nodes[node].Tangle() != nil; tangled != s.reaches(node, node, map[int]bool{}) {
						t.Errorf("seed %d: node %d of %v is tangled: %t", seed, node, s.needs, tangled)
					}
				})
			}
			if workers.Wait(); t.Failed() {
				return
			}
		}
	}
}

func chain(size int, traits memo.Traits) *sums {
	s := newSums(size, traits)
	for i := range size - 1 {
		s.set(i, 1, i+1)
	}
	return s
}

func TestAnAnswerThatComesOutTheSameStopsAnEdit(t *testing.T) {
	s := chain(10, 0)
	s.get(0)
	s.computed.Store(0)
	s.set(9, 0)
	if got := s.get(0); got != 9 || s.computed.Load() != 1 {
		t.Errorf("got %d with %d computations", got, s.computed.Load())
	}
}

func TestALongChainDoesNotOverflowTheStack(t *testing.T) {
	if got := chain(100_001, 0).get(0); got != 100_000 {
		t.Errorf("got %d", got)
	}
}

func TestANestingChainIsCutAtItsLimitWhateverIsKnown(t *testing.T) {
	for _, first := range []int{0, 1, memo.MaxNesting / 2} {
		s := chain(memo.MaxNesting+1, memo.Nests)
		s.get(first)
		if over, within := s.get(0), s.get(1); over != tooDeep || within != memo.MaxNesting-1 {
			t.Errorf("after asking %d: got %d and %d", first, over, within)
		}
	}
}

func TestAPanicCostsOneNode(t *testing.T) {
	s := chain(3, 0)
	s.spoil = func(node int) {
		if node == 1 {
			panic("planted")
		}
	}
	if got := s.get(0); got != 1+fallback || s.nodes[0].Marks() != memo.Faulty || !s.nodes[1].Panicked() {
		t.Errorf("got %d with marks %d", got, s.nodes[0].Marks())
	}
}
