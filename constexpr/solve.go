package constexpr

import "slices"

var solutions cache[Solution]

// Solve finds the Infer terms that equations between constants of known types determine.
//
// Each binding holds in every solution. The caller checks the equations once it has applied them, since an equation
// that the bindings leave without unknowns may still be false.
//
// Constructors are taken apart, and linear equations are solved by elimination, which also gives generic solutions.
// What remains goes to the prover: it finds a solution, and then tries to find another for each unknown.
func (c Context) Solve(equations []Equation) Solution {
	var room [16]*Term
	terms := room[:0]
	for _, equation := range equations {
		terms = append(terms, equation.Left, equation.Right)
	}
	return remembered(&solutions, c.Oracle, len(equations), append(terms, c.Assumptions...), func(oracle Oracle) Solution {
		return Context{oracle, c.Assumptions}.solve(equations)
	})
}

func (c Context) solve(equations []Equation) Solution {
	s := system{context: c, values: map[*Term]*Term{}, Solution: Solution{Impossible: -1}}
	for i, equation := range equations {
		s.open = append(s.open, sourced{equation, i})
	}
	doubtful := false
	for len(s.open) > 0 && s.Impossible < 0 {
		if s.sweep() || s.eliminate() {
			continue
		}
		if s.pinDown() {
			doubtful = doubtful || s.rearranged
		} else if !s.divideOut() {
			break
		}
	}
	if s.Impossible >= 0 && s.rearranged && !c.implies(equations, False) ||
		s.Impossible < 0 && doubtful && slices.ContainsFunc(s.Bindings, func(b Binding) bool {
			return !c.implies(equations, NewBinop(OpEq, b.Variable, b.Value))
		}) {
		return Solution{Impossible: -1}
	}
	if s.Impossible >= 0 {
		return Solution{Impossible: s.Impossible}
	}
	if len(s.conditions) > 0 {
		s.Condition = c.essential(s.conditions)
	}
	return s.Solution
}

// implies reports whether a claim is proved for each solution of the equations as they are written.
func (c Context) implies(equations []Equation, claim *Term) bool {
	conditions := make([]*Term, len(equations))
	for i, equation := range equations {
		conditions[i] = NewBinop(OpEq, equation.Left, equation.Right)
	}
	return c.Proves(Not(And(And(conditions...), Not(claim))))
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
	// rearranged is set once a generic solution has been spelled. That may overflow where the equations do not, as the
	// 192 * B of 191 * ?A + 5 = 192 * B does in u8, so a contradiction, or a value that
	// the prover draws from it, needs to be confirmed.
	rearranged bool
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
		s.reduceCurrent(equation.Left, equation.Right, equation.source)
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

func (s *system) reduceCurrent(left, right *Term, source int) {
	if left, right = s.current(left), s.current(right); left != nil && right != nil {
		s.reduce(left, right, source)
	}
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
			s.reduceCurrent(left.Args[i], right.Args[i], source)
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
	case left.Kind == Branch:
		return s.destructure(left, right, source)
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
