package linear

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"tally/constexpr/integer"
)

const variables, radius = 3, 6

func randomFormula(random *rand.Rand, depth int) *Formula {
	if depth > 0 {
		parts := []*Formula{randomFormula(random, depth-1), randomFormula(random, random.IntN(depth))}
		if random.IntN(3) == 0 {
			return Any(parts...)
		}
		return All(parts...)
	}
	var terms []Term
	for v := range Var(variables) {
		if n := random.Int64N(23) - 11; n != 0 && random.IntN(4) > 0 {
			terms = append(terms, Term{v, integer.Of(n)})
		}
	}
	n := integer.Of(random.Int64N(61) - 30)
	switch random.IntN(5) {
	case 0:
		return Between(terms, n, n.Add(integer.Of(random.Int64N(4))))
	case 1:
		return Differs(terms, n)
	case 2:
		return AtMost(terms, n)
	}
	return AtLeast(terms, n)
}

func satisfies(model Model, f *Formula) bool {
	budget := Budget(1000)
	return f.holds(model, &budget)
}

func largest(model Model) Int { return (&shrinker{model: model}).largest([]Var{0, 1, 2}) }

// bruteForce returns a model of the least magnitude, or nil.
func bruteForce(f *Formula) (best Model) {
	const side = 2*radius + 1
	model := make(Model, variables)
	for i := range int64(side * side * side) {
		model[0], model[1], model[2] = integer.Of(i%side-radius), integer.Of(i/side%side-radius), integer.Of(i/side/side-radius)
		if satisfies(model, f) && (best == nil || largest(model).Less(largest(best))) {
			best = append(best[:0], model...)
		}
	}
	return best
}

func TestSolveAgreesWithBruteForce(t *testing.T) {
	all := []Var{0, 1, 2}
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 1))
		f := All(bounded(all, integer.Of(radius)), randomFormula(random, 1+random.IntN(4)))
		budget, want := Budget(1_000_000), bruteForce(f)
		model, status := Solve(f, variables, &budget)
		if status == OutOfSteps || (status == Satisfiable) != (want != nil) || want != nil && !satisfies(model, f) {
			t.Fatalf("seed %d: got %v (status %d), want %v", seed, model, status, want)
		}
		if want == nil {
			continue
		}
		if model = Smallest(f, model, all, &budget); !satisfies(model, f) || largest(model) != largest(want) {
			t.Fatalf("seed %d: the smallest is %v, want %v", seed, model, want)
		}
	}
}

func TestFractionsAreNoSolutions(t *testing.T) {
	sum := func(x, y int64) []Term { return []Term{{0, integer.Of(x)}, {1, integer.Of(y)}} }
	f := All(Between(sum(11, 13), integer.Of(27), integer.Of(45)), Between(sum(7, -9), integer.Of(-10), integer.Of(4)))
	for budget, want := range map[Budget]Status{1000: Unsatisfiable, 10: OutOfSteps} {
		if _, status := Solve(f, 2, &budget); status != want {
			t.Errorf("got status %d, want %d", status, want)
		}
	}
}

func ExampleSolve() {
	// 3x + 5y = 22, with x and y at least 0.
	f := All(
		Between([]Term{{0, integer.Of(3)}, {1, integer.Of(5)}}, integer.Of(22), integer.Of(22)),
		AtLeast(Alone(0), Int{}), AtLeast(Alone(1), Int{}))
	budget := Budget(1000)
	model, _ := Solve(f, 2, &budget)
	fmt.Println(model)
	// Output: [4 2]
}
