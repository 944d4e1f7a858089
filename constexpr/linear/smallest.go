package linear

import "tally/constexpr/integer"

// Smallest improves a model of f for as long as the budget lasts. It makes the largest magnitude among the given
// variables as small as it can be, then each one's in turn, and prefers a positive value to its negation.
func Smallest(f *Formula, model Model, vars []Var, budget *Budget) Model {
	s := shrinker{f, model, budget}
	s.shrink(vars)
	for i, v := range vars {
		if len(vars) > 1 {
			s.shrink(vars[i : i+1])
		}
		if s.model[v].Sign() < 0 {
			s.try(AtLeast(Alone(v), Int{}))
		}
		s.formula = All(s.formula, Between(Alone(v), s.model[v], s.model[v]))
	}
	return s.model
}

type shrinker struct {
	formula *Formula
	model   Model
	budget  *Budget
}

// shrink finds the least bound on the variables' magnitudes, and adds it to the formula.
func (s *shrinker) shrink(vars []Var) {
	// The first model is often the best, and otherwise the best is often tiny.
	var lo Int
	for probe := s.largest(vars).Sub(integer.One); lo.Less(s.largest(vars)) && *s.budget >= 0; {
		if !s.try(bounded(vars, probe)) {
			lo = probe.Add(integer.One)
		}
		if probe = lo.Add(s.largest(vars)).Floor(integer.Of(2)); lo.Add(lo).Less(probe) {
			probe = lo.Add(lo)
		}
	}
	s.formula = All(s.formula, bounded(vars, s.largest(vars)))
}

func (s *shrinker) try(extra *Formula) bool {
	model, status := Solve(All(extra, s.formula), len(s.model), s.budget)
	if status == Satisfiable {
		s.model = model
	}
	return status == Satisfiable
}

func (s *shrinker) largest(vars []Var) (largest Int) {
	for _, v := range vars {
		largest = integer.Max(largest, s.model[v].Abs())
	}
	return largest
}

func bounded(vars []Var, bound Int) *Formula {
	parts := make([]*Formula, len(vars))
	for i, v := range vars {
		parts[i] = Between(Alone(v), bound.Neg(), bound)
	}
	return All(parts...)
}
