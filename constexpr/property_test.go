package constexpr_test

import (
	"flag"
	"slices"
	"testing"

	. "tally/constexpr"
)

var (
	cases     = flag.Int("cases", 600, "how many random cases each property test tries")
	firstSeed = flag.Int("seed", 0, "the seed of the first random case")
)

// A share counts how often something that should happen did.
type share struct{ hits, total int }

func (s *share) count(hit bool) {
	s.hits += int(truth(hit))
	s.total++
}

func (s share) require(t *testing.T, what string, percent float64) {
	t.Helper()
	got := 100 * float64(s.hits) / float64(s.total)
	if t.Logf("%s: %d of %d (%.3f%%)", what, s.hits, s.total, got); got < percent {
		t.Errorf("%s: %.2f%%, want %.0f%%", what, got, percent)
	}
}

func TestVerdictsAgreeWithBruteForce(t *testing.T) {
	var proved, refuted [2]share
	var provedInEarnest share
	for seed := *firstSeed; seed < *firstSeed+*cases; seed++ {
		g := newGenerator(seed, NewParam)
		c, claim := Context{Oracle: program{}, Assumptions: g.conditions(3)}, g.condition(g.IntN(3))
		verdict := c.Prove(claim)
		isTrue, inEarnest := true, false
		if verdict.Answer != Refuted {
			for at := range g.points(c.Assumptions...) {
				if n, ok := at.value(claim); ok {
					if isTrue, inEarnest = n == 1, true; !isTrue {
						break
					}
				}
			}
		}
		switch {
		case verdict.Answer == Proved && !isTrue:
			t.Errorf("seed %d: given %v, false proof of %v", seed, c.Assumptions, claim)
		case verdict.Answer == Refuted && !g.breaks(verdict.Model, claim, c.Assumptions):
			t.Errorf("seed %d: given %v, %v is no counterexample to %v", seed, c.Assumptions, verdict.Model, claim)
		case c.Proves(claim) != (verdict.Answer == Proved):
			t.Errorf("seed %d: given %v, Proves and Prove differ on %v", seed, c.Assumptions, claim)
		case verdict.Answer == Unknown && g.linear && (inEarnest || !isTrue):
			t.Logf("seed %d: given %v, %v is %v, but %s", seed, c.Assumptions, claim, isTrue, verdict.Reason)
		}
		if !isTrue || verdict.Answer == Refuted {
			refuted[truth(g.linear)].count(verdict.Answer == Refuted)
			continue
		}
		proved[truth(g.linear)].count(verdict.Answer == Proved)
		if g.linear && inEarnest {
			provedInEarnest.count(verdict.Answer == Proved)
		}
	}
	proved[1].require(t, "true linear claims proved", 99)
	provedInEarnest.require(t, "those of them that are not vacuous", 99)
	refuted[1].require(t, "false linear claims refuted", 99)
	proved[0].require(t, "other true claims proved", 75)
	refuted[0].require(t, "other false claims refuted", 90)
}

// breaks reports whether some point with the model's values meets the assumptions and not the claim.
func (g *generator) breaks(model Model, claim *Term, assumptions []*Term) bool {
	var conditions []*Term
	for _, binding := range model {
		conditions = append(conditions, NewBinop(OpEq, binding.Variable, binding.Value))
	}
	return g.canMeet(append(append(conditions, NewUnary(OpNot, claim)), assumptions...)...)
}

func TestWideLinearClaimsAreDecided(t *testing.T) {
	var decided share
	for seed := *firstSeed; seed < *firstSeed+*cases; seed++ {
		g := newGeneratorOf(Usize, I64, seed, NewParam)
		g.linear = true
		c, claim := Context{Assumptions: g.conditions(3)}, g.condition(g.IntN(3))
		verdict := c.Prove(claim)
		if decided.count(verdict.Answer != Unknown); verdict.Answer == Unknown {
			t.Logf("seed %d: given %v, %v is open: %s", seed, c.Assumptions, claim, verdict.Reason)
		}
	}
	decided.require(t, "linear claims over 64 bits decided", 99)
}

// equations returns equations that some point solves, as a rule.
func (g *generator) equations() (equations []Equation, conditions []*Term) {
	at := point{int64(g.IntN(12)), int64(g.IntN(12))}
	for range 1 + g.IntN(2) {
		left, right := g.number(g.typ, 1+g.IntN(3)), g.literal(g.typ)
		if n, ok := at.value(left); ok && g.IntN(5) > 0 {
			right = NewValue(left.Type, IntBits(n))
		}
		if last := g.variables[len(g.variables)-1]; last.Kind == Param && g.IntN(2) == 0 {
			right = as(g.typ, last)
		}
		equations, conditions = append(equations, Equation{left, right}), append(conditions, NewBinop(OpEq, left, right))
	}
	return equations, conditions
}

func TestSolutionsAgreeWithBruteForce(t *testing.T) {
	var found share
	for seed := *firstSeed; seed < *firstSeed+*cases; seed++ {
		g := newGenerator(seed, NewInferConst)
		generic := len(g.variables) == 2 && g.IntN(2) == 0
		if generic {
			g.variables[1] = NewParam(1, "B", g.variables[1].Type)
		}
		equations, conditions := g.equations()
		solution := Context{Oracle: program{}}.Solve(equations)
		claimsNothing := solution.Impossible < 0 && solution.Condition == nil && len(solution.Bindings) == 0
		var first *point
		var varies [2]bool
		for at := range g.points(conditions...) {
			if contradicts(at, solution) {
				t.Fatalf("seed %d: %v is solved by %v, against %q", seed, conditions, at, describe(solution))
			}
			if first == nil {
				first = &point{at[0], at[1]}
			}
			if varies = [2]bool{varies[0] || at[0] != first[0], varies[1] || at[1] != first[1]}; claimsNothing && varies[0] && varies[1] {
				break
			}
		}
		for i, unknown := range g.variables {
			if g.linear && !generic && first != nil && !varies[i] {
				found.count(Model(solution.Bindings).Apply(unknown) != unknown)
			}
		}
	}
	found.require(t, "unique values of linear systems found", 99)
}

// contradicts reports whether a point that solves the equations shows the solution to be wrong.
// A generic solution may overflow on the way to its value, which the check of instances reports.
func contradicts(at point, s Solution) bool {
	if s.Impossible >= 0 || s.Condition != nil && at.meets(NewUnary(OpNot, s.Condition)) {
		return true
	}
	return slices.ContainsFunc(s.Bindings, func(binding Binding) bool {
		n, ok := at.value(binding.Value)
		return ok && n != at[binding.Variable.Index]
	})
}

func TestRewritingKeepsValues(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*cases; seed++ {
		g := newGenerator(seed, NewParam)
		original := g.number(g.typ, 1+g.IntN(4))
		simple, requirement := Simplify(original), And(Requirement(original))
		for range 20 {
			var at point
			var model Model
			for i, variable := range g.variables {
				value := g.literal(variable.Type.Prim)
				at[i], model = int64(value.Bits.Lo), append(model, Binding{variable, value})
			}
			want, ok := at.value(original)
			if folded, failure := Fold(model.Apply(original), program{}); ok != (failure == nil) || ok && int64(folded.Bits.Lo) != want {
				t.Fatalf("seed %d: with %v, %v folds to %v, want %d", seed, model, original, folded, want)
			}
			args := []*Term{model[0].Value, model[len(model)-1].Value}
			if computed := Compute(original, args); computed != nil && (!ok || int64(computed.Bits.Lo) != want) {
				t.Fatalf("seed %d: with %v, %v is computed as %v, want %d", seed, model, original, computed, want)
			}
			if got, fits := at.value(simple); ok && fits && got != want {
				t.Fatalf("seed %d: with %v, %v differs from %v", seed, model, original, simple)
			}
			if ok && !at.meets(requirement) {
				t.Fatalf("seed %d: with %v, %v has a value against its requirement %v", seed, model, original, requirement)
			}
		}
	}
}

func TestMissingClauseProvesTheCondition(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*cases/4; seed++ {
		g := newGenerator(seed, NewParam)
		c, condition := Context{Oracle: program{}, Assumptions: g.conditions(1)}, And(g.condition(1), g.condition(1))
		clause := c.Missing(condition)
		if clause == nil {
			continue
		}
		breaking := append([]*Term{clause, NewUnary(OpNot, condition)}, c.Assumptions...)
		if g.canMeet(breaking...) {
			t.Errorf("seed %d: given %v, %v does not prove %v", seed, c.Assumptions, clause, condition)
		}
	}
}
