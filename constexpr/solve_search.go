package constexpr

import (
	"slices"
	"sort"

	"tally/constexpr/integer"
	"tally/constexpr/linear"
)

// pinDown binds the unknowns that the prover finds to have one value only, and reports whether there were any.
func (s *system) pinDown() bool {
	slices.SortStableFunc(s.open, func(a, b sourced) int { return a.source - b.source })
	e := newEncoder(s.context.Oracle)
	goals := []formula{e.allHold(s.context.assuming(s.conditions...).usableAssumptions())}
	for i, equation := range s.open {
		goals = append(goals, linear.All(goals[i], e.holds(NewBinop(OpEq, equation.Left, equation.Right))))
	}
	goal, variables, bound := goals[len(s.open)], slices.Clone(e.variables), len(s.Bindings)
	model, status := e.search(goal)
	if status == linear.Unsatisfiable {
		// Assumptions that contradict each other are no equation's fault.
		if first := e.firstImpossible(goals); first > 0 {
			s.blame(s.open[first-1].source)
		}
	}
	for i := 0; status == linear.Satisfiable && i < len(variables); i++ {
		if unknown := variables[i]; unknown.Kind == Infer {
			s.pin(e, goal, model, unknown)
		}
	}
	return len(s.Bindings) > bound
}

// firstImpossible finds the first of ever stronger goals that has no model. The last has none.
func (e *encoder) firstImpossible(goals []formula) int {
	return sort.Search(len(goals)-1, func(i int) bool { return e.excludes(goals[i]) })
}

func (e *encoder) excludes(goal formula) bool {
	_, status := e.search(goal)
	return status == linear.Unsatisfiable
}

// pin binds an unknown if its value in the model, or else a linear function of the parameters, is the only one.
func (s *system) pin(e *encoder, goal formula, model linear.Model, unknown *Term) {
	candidate := e.decode(e.of(unknown.Type), e.valuesOf(e.encode(unknown).slots, model), noValue)
	if candidate != nil && e.excludes(linear.All(goal, e.equal(unknown, candidate, false))) {
		s.bind(unknown, candidate)
		return
	}
	var sides []*Term
	for _, equation := range s.open {
		sides = append(sides, equation.Left, equation.Right)
	}
	params := slices.DeleteFunc(variablesOf(sides...), func(t *Term) bool { return t.Kind == Infer || t.Type != unknown.Type })
	if len(params) == 0 || !unknown.Type.Prim.IsInteger() {
		return
	}
	line, ok := e.interpolate(goal, model, unknown, params)
	if candidate = spell(line, unknown.Type.Prim); ok && candidate != nil && e.excludes(linear.All(goal, e.equal(unknown, candidate, false))) {
		s.adopt(line, unknown.Type.Prim, s.open[len(s.open)-1].source)
		s.bind(unknown, candidate)
	}
}

// interpolate guesses the unknown as a linear function of the parameters, by moving each one step from the model.
func (e *encoder) interpolate(goal formula, model linear.Model, unknown *Term, params []*Term) (polynomial, bool) {
	slots := make([]polynomial, len(params))
	for i, param := range params {
		slots[i] = e.number(param)
	}
	base := e.valueOf(e.number(unknown), model)
	line := constant(base)
	for i, param := range params {
		point := e.valuesOf(slots, model)
		offset := lone(param).minus(point[i])
		point[i] = point[i].plus(constant(integer.One))
		moved, status := e.search(linear.All(goal, e.agree(slots, point, true)))
		if status != linear.Satisfiable {
			return nil, false
		}
		line = line.plusTimes(e.valueOf(e.number(unknown), moved).Sub(base), offset)
	}
	return line, true
}
