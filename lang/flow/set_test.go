package flow

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSetsAgreeWithPlainLists(t *testing.T) {
	const size = 300
	random := rand.New(rand.NewPCG(1, 2))
	sets, lists := []*set{emptySet(size)}, [][size]bool{{}}
	for range 2000 {
		a, b := random.IntN(len(sets)), len(sets)-1
		member, present := random.IntN(size), random.IntN(3) > 0
		s, list := join(sets[a], sets[b]).with(member, present), lists[a]
		var want, got []int
		for i := range list {
			if list[i] = list[i] || lists[b][i]; i == member {
				list[i] = present
			}
			if s.has(i) != list[i] {
				t.Fatalf("has(%d) = %v", i, !list[i])
			}
			if list[i] && !lists[a][i] {
				want = append(want, i)
			}
		}
		if s.eachNotIn(sets[a], 0, func(member int) { got = append(got, member) }); !slices.Equal(got, want) {
			t.Fatalf("the difference is %v, want %v", got, want)
		}
		sets, lists = append(sets, s), append(lists, list)
	}
}
