package constexpr

import (
	"slices"

	"tally/constexpr/linear"
)

// Solve finds the Infer terms that equations between constants of known types determine.
//
// Each binding holds in every solution. The caller checks the equations once it has applied them, since an equation
// that the bindings leave without unknowns may still be false.
//
// Constructors are taken apart, and linear equations are solved by elimination, which also gives generic solutions.
// What remains goes to the prover: it finds a solution, and then tries to find another for each unknown.
func (c Context) Solve(equations []Equation) Solution {
	s := system{context: c, values: map[*Term]*Term{}, Solution: Solution{Impossible: -1}}
	for i, equation := range equations {
		s.open = append(s.open, sourced{equation, i})
	}
	for len(s.open) > 0 && s.Impossible < 0 {
		if !s.sweep() && !s.eliminate() && !s.pinDown() {
			break
		}
	}
	if s.Impossible >= 0 {
		return Solution{Impossible: s.Impossible}
	}
	if len(s.conditions) > 0 {
		s.Condition = c.essential(s.conditions)
	}
	return s.Solution
}

// sourced is an equation that follows from the given ones up to the one with the index source.
type sourced struct {
	Equation
	source int
}

type system struct {
	Solution
	context    Context
	open       []sourced
	values     map[*Term]*Term
	conditions []*Term
	// isolated holds the atoms that elimination has given an equation of their own.
	isolated map[*Term]bool
}

func (s *system) bind(unknown, value *Term) {
	s.values[unknown] = value
	s.Bindings = append(s.Bindings, Binding{unknown, value})
}

func (s *system) blame(source int) {
	if s.Impossible < 0 {
		s.Impossible = source
	}
}

// require notes a condition for a solution to exist.
func (s *system) require(condition *Term, source int) {
	known := s.context.assuming(s.conditions...)
	switch {
	case condition == False:
		s.blame(source)
	case known.Proves(condition):
	case known.Proves(Not(condition)):
		s.blame(source)
	default:
		s.conditions = append(s.conditions, condition)
	}
}

// sweep reduces each equation by itself, and reports whether that bound anything.
func (s *system) sweep() bool {
	open, bound := s.open, len(s.Bindings)
	s.open = nil
	for _, equation := range open {
		left, right := s.current(equation.Left), s.current(equation.Right)
		if left != nil && right != nil {
			s.reduce(left, right, equation.source)
		}
	}
	// A chain of equations may run either way, and should not take a sweep for each link.
	slices.Reverse(s.open)
	return len(s.Bindings) > bound
}

// current applies the bindings. It gives nil for a constant that fails, which the caller's check will report.
func (s *system) current(t *Term) *Term {
	if len(s.values) > 0 {
		t = Rewrite(t, HasInfer, func(part *Term) *Term { return s.values[part] })
	}
	t, failure := s.context.unfolded(t)
	if failure != nil || t.Has(HasError) {
		return nil
	}
	return t
}

func (s *system) reduce(left, right *Term, source int) {
	if !left.Has(HasInfer) {
		left, right = right, left
	}
	switch {
	case left == right || s.Impossible >= 0:
	case left.Kind == Branch && right.Kind == Branch:
		if left.Index != right.Index || len(left.Args) != len(right.Args) {
			s.blame(source)
			return
		}
		for i := range left.Args {
			if a, b := s.current(left.Args[i]), s.current(right.Args[i]); a != nil && b != nil {
				s.reduce(a, b, source)
			}
		}
	case !left.Has(HasInfer):
		if left.IsValue() && right.IsValue() {
			s.blame(source)
		}
	case right.Has(HasInfer) || !s.invert(left, right, source):
		s.open = append(s.open, sourced{Equation{left, right}, source})
	}
}

// invert solves an equation whose right side has no unknown by undoing the left side's operation, if it can.
func (s *system) invert(left, right *Term, source int) bool {
	switch {
	case left.Kind == Infer:
		s.bind(left, right)
	case left.Op == OpNot && left.Type.Prim == Bool:
		s.reduce(left.Args[0], Not(right), source)
	case left.Form == Cast && left.Args[0].Type.Prim.IsInteger() && widens(left.Args[0].Type.Prim, left.Type.Prim) && left.Type.Prim.IsInteger():
		s.reduce(left.Args[0], s.narrow(right, left.Args[0].Type.Prim, source), source)
	case left.Type.Prim.IsInteger():
		r := newRow(left, right, source)
		// Isolating what stands alone already would go round in circles.
		if len(r.unknown) != 1 || r.unknown.degree() != 1 || !isInvertible(r.unknown[0].atoms[0]) || r.unknown[0].atoms[0] == left {
			return false
		}
		value := s.isolate(r)
		if value != nil {
			s.reduce(r.unknown[0].atoms[0], value, source)
		}
		return value != nil
	default:
		return false
	}
	return true
}

func isInvertible(atom *Term) bool { return atom.Kind == Infer || atom.Form == Cast }

// narrow returns t as a smaller type, and requires that it fits.
func (s *system) narrow(t *Term, to Primitive, source int) *Term {
	from := t.Type.Prim
	if t.Form == Cast && t.Args[0].Type.Prim == to {
		return t.Args[0]
	}
	if t.isNumeral() {
		s.require(NewBool(numeral(to, t.number()) != nil), source)
		return NewValue(to.Type(), Wrap(to, t.Bits))
	}
	s.require(NewBinop(OpGe, t, numeral(from, valueRanges[to].least)), source)
	s.require(NewBinop(OpLe, t, numeral(from, valueRanges[to].most)), source)
	return NewCast(to.Type(), t)
}

// pinDown binds the unknowns that the prover finds to have one value only, and reports whether there were any.
func (s *system) pinDown() bool {
	slices.SortStableFunc(s.open, func(a, b sourced) int { return a.source - b.source })
	e := newEncoder(s.context.Oracle)
	goals := []formula{e.allHold(s.context.assuming(s.conditions...).usableAssumptions())}
	for i, equation := range s.open {
		goals = append(goals, linear.All(goals[i], e.holds(NewBinop(OpEq, equation.Left, equation.Right))))
	}
	unknowns := slices.DeleteFunc(slices.Clone(e.variables), func(t *Term) bool { return t.Kind != Infer })
	goal := goals[len(s.open)]
	model, status := e.search(goal)
	if status == linear.Unsatisfiable {
		first := slices.IndexFunc(goals[:len(s.open)], func(goal formula) bool {
			_, status := e.search(goal)
			return status == linear.Unsatisfiable
		})
		if first < 0 {
			first = len(s.open)
		}
		// Assumptions that contradict each other are no equation's fault.
		if first > 0 {
			s.blame(s.open[first-1].source)
		}
	}
	if status != linear.Satisfiable {
		return false
	}
	bound, other := len(s.Bindings), model
	for _, unknown := range unknowns {
		slots := e.encode(unknown).slots
		numbers := e.valuesOf(slots, model)
		value := e.decode(e.of(unknown.Type), numbers, noValue)
		if value == nil || len(e.monomials) == 0 && !sameLists(numbers, e.valuesOf(slots, other)) {
			continue
		}
		if next, status := e.search(linear.All(goal, e.agree(slots, numbers, false))); status == linear.Unsatisfiable {
			s.bind(unknown, value)
		} else if status == linear.Satisfiable {
			other = next
		}
	}
	return len(s.Bindings) > bound
}
