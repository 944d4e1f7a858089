package integer

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestArithmeticNeverOverflows(t *testing.T) {
	var values []Int
	for _, n := range []Int{{}, One, Of(6), Of(3037000500), PowerOfTwo(62), Of(math.MaxInt64), Of(math.MinInt64), OfWords(5, 7)} {
		values = append(values, n, n.Neg())
	}
	for i := range len(values) * len(values) {
		a, b := values[i/len(values)], values[i%len(values)]
		x, y := a.big(), b.big()
		check := func(name string, got Int, want *big.Int) {
			if got.String() != want.String() || got.Cmp(ofBig(want)) != 0 {
				t.Errorf("%s(%v, %v) is %v, want %v", name, a, b, got, want)
			}
		}
		check("Add", a.Add(b), new(big.Int).Add(x, y))
		check("Sub", a.Sub(b), new(big.Int).Sub(x, y))
		check("Mul", a.Mul(b), new(big.Int).Mul(x, y))
		check("GCD", GCD(a, b), new(big.Int).GCD(nil, nil, x, y))
		check("Cmp", Of(int64(a.Cmp(b))), big.NewInt(int64(x.Cmp(y))))
		if b.Sign() > 0 {
			check("Floor", a.Neg().Floor(b.Neg()), new(big.Int).Div(x, y))
			check("Mod", a.Mod(b), new(big.Int).Mod(x, y))
		}
	}
}

func TestRootsAreThoseOfTheFactors(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		p, want := []Int{Of(random.Int64N(9) + 1), {}, Of(2)}, []int64{}
		for range random.IntN(5) {
			root := random.Int64N(9) - 4 + random.Int64N(2)*random.Int64N(1<<40)
			next := append([]Int{{}}, p...)
			for i := range p {
				next[i] = next[i].Sub(p[i].Mul(Of(root)))
			}
			p, want = next, append(want, root)
		}
		slices.Sort(want)
		if got := Roots(p); fmt.Sprint(got) != fmt.Sprint(slices.Compact(want)) {
			t.Fatalf("%v has the roots %v, want %v", p, got, want)
		}
	}
}

func TestRootRoundsDown(t *testing.T) {
	for n := 2; n < 6; n++ {
		for _, base := range []Int{One, Of(2), Of(1000003), PowerOfTwo(70)} {
			if power := Power(base, n); Root(power, n).Cmp(base) != 0 || Root(power.Sub(One), n).Cmp(base.Sub(One)) != 0 {
				t.Errorf("wrong root %d near %v", n, power)
			}
		}
	}
}
