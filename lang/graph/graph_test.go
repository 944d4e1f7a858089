package graph

import (
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"tally/lang/diag"
	"tally/lang/source"
)

func randomGraph(rng *rand.Rand, nodes, edges int) Graph {
	g := make(Graph, nodes)
	for range edges {
		from := rng.IntN(nodes)
		g[from] = append(g[from], rng.IntN(nodes))
	}
	return g
}

func ring(nodes int) Graph {
	g := make(Graph, nodes)
	for node := range g {
		g[node] = []int{(node + 1) % nodes}
	}
	return g
}

// distances returns the length of the shortest path of at least one edge between any two nodes, or more than len(g).
func distances(g Graph) [][]int {
	d := make([][]int, len(g))
	for from, edges := range g {
		d[from] = slices.Repeat([]int{len(g) + 1}, len(g))
		for _, to := range edges {
			d[from][to] = 1
		}
	}
	for via := range g {
		for from := range g {
			for to := range g {
				d[from][to] = min(d[from][to], d[from][via]+d[via][to])
			}
		}
	}
	return d
}

func without(g Graph, stubs []int) Graph {
	rest := slices.Clone(g)
	for _, stub := range stubs {
		rest[stub] = nil
	}
	return rest
}

func TestTanglesAndCyclesAgreeWithAllPairsDistances(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		g := randomGraph(rng, 1+rng.IntN(12), rng.IntN(20))
		d := distances(g)
		var want [][]int
		for node := range g {
			var tangle []int
			for other := range g {
				if d[node][other] <= len(g) && d[other][node] <= len(g) {
					tangle = append(tangle, other)
				}
			}
			if len(tangle) > 0 && tangle[0] == node {
				want = append(want, tangle)
			}
			cycle := g.ShortestCycle(node)
			if (cycle == nil) != (tangle == nil) || cycle != nil && (len(cycle) != d[node][node] || cycle[0] != node) {
				t.Fatalf("%v: the shortest cycle from %d is not %v", g, node, cycle)
			}
			for i, member := range cycle {
				if !slices.Contains(g[member], cycle[(i+1)%len(cycle)]) {
					t.Fatalf("%v: %v is no cycle", g, cycle)
				}
			}
		}
		if got := g.Tangles(); !reflect.DeepEqual(got, want) {
			t.Fatalf("%v: tangles %v, want %v", g, got, want)
		}
	}
}

func TestStubsAreTheFirstOfTheSmallestSets(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 400 {
		g := randomGraph(rng, 2+rng.IntN(9), rng.IntN(30))
		for _, tangle := range g.Tangles() {
			inner := g.Induced(tangle)
			var best []int
			for set := uint(1); set < 1<<len(tangle); set++ {
				var stubs []int
				for rest := set; rest != 0; rest &= rest - 1 {
					stubs = append(stubs, bits.TrailingZeros(rest))
				}
				better := best == nil || len(stubs) < len(best) || len(stubs) == len(best) && slices.Compare(stubs, best) < 0
				if better && without(inner, stubs).Tangles() == nil {
					best = stubs
				}
			}
			if got, want := g.Stubs(tangle), Select(tangle, best); !slices.Equal(got, want) {
				t.Fatalf("%v: stubs %v, want %v", g, got, want)
			}
		}
	}
}

func TestGreedyStubsLeaveNoCycle(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for _, nodes := range []int{30, 60, 200, 2000} {
		g := randomGraph(rng, nodes, 3*nodes)
		var stubs []int
		for _, tangle := range g.Tangles() {
			stubs = append(stubs, g.Stubs(tangle)...)
		}
		if left := without(g, stubs).Tangles(); left != nil || len(stubs) == 0 || len(stubs) > nodes/3 {
			t.Errorf("%d nodes: %d stubs leave %v", nodes, len(stubs), left)
		}
	}
}

func TestLongRingNeedsOneStub(t *testing.T) {
	g := ring(100_000)
	tangles := g.Tangles()
	if len(tangles) != 1 || len(g.ShortestCycle(0)) != len(g) || !slices.Equal(g.Stubs(tangles[0]), []int{0}) {
		t.Error("a ring is one tangle with one cycle, which its first node breaks")
	}
}

func TestReportSpellsThePathAndNamesTheRest(t *testing.T) {
	at := func(offset int) diag.Place { return source.Span{Start: offset} }
	d := Report(diag.ConstCycle, "needs itself", []Step{{"A", at(0), at(1)}, {"B", at(2), at(3)}}, []string{"C", "D"})
	want := &diag.Diagnostic{
		Code: diag.ConstCycle, Place: at(0), Message: "`A` needs itself: A -> B -> A",
		Notes:   []string{"the same tangle also holds `C`, `D`"},
		Related: []diag.Related{{Place: at(1), Message: "`A` needs `B` here"}, {Place: at(3), Message: "`B` needs `A` here"}},
	}
	if !reflect.DeepEqual(d, want) {
		t.Errorf("got %+v, want %+v", d, want)
	}
}

func BenchmarkStubs(b *testing.B) {
	rng := rand.New(rand.NewPCG(4, 4))
	for _, c := range []struct {
		name string
		g    Graph
	}{{"exact", randomGraph(rng, 20, 120)}, {"ring", ring(10_000)}, {"random", randomGraph(rng, 10_000, 40_000)}} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				for _, tangle := range c.g.Tangles() {
					c.g.Stubs(tangle)
				}
			}
		})
	}
}
