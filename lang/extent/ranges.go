package extent

import (
	"slices"

	"tally/constexpr"
)

type affine = constexpr.Affine

var one = constexpr.AffineNumber(1)

// affineOf reads an index as a sum, through the casts that keep its value.
func affineOf(t *Term) affine {
	a := constexpr.AffineOf(t)
	for {
		i := slices.IndexFunc(a.Summands(), func(s constexpr.Summand) bool { return keepsIndex(s.Atom) })
		if i < 0 {
			return a
		}
		a = a.Replace(i, constexpr.AffineOf(a.Summands()[i].Atom.Args[0]))
	}
}

// keepsIndex reports whether t is a cast that changes no index. One that is negative is out of range before and
// after it widens to 64 bits, and a usize that is narrowed to 32 bits is taken to be below 2^31.
func keepsIndex(t *Term) bool {
	if t.Form != constexpr.Cast {
		return false
	}
	from, to := t.Args[0].Type.Prim, t.Type.Prim
	switch {
	case !from.IsInteger() || !to.IsInteger():
		return false
	case from == constexpr.Usize:
		return to.Width() >= 32
	case to.Width() >= 64:
		return from.Width() <= to.Width()
	}
	return from.Width() < to.Width() && (to.IsSigned() || from.IsUnsigned())
}

// ranges works out the least and greatest values of an index over all the turns of the loops around its access.
type ranges struct {
	*values
	path *step
}

// interval returns the values that a sum takes, which is undefined if it has no limits that constants can state.
func (r ranges) interval(a affine) constexpr.Interval {
	least, hasLeast := r.extreme(a, false)
	greatest, hasGreatest := r.extreme(a, true)
	if !hasLeast || !hasGreatest {
		return constexpr.Interval{}
	}
	return constexpr.NewInterval(least, greatest.Plus(one))
}

// extreme replaces each atom that varies by the end of its range that pushes the sum one way. Inner loops go first,
// since their ranges may mention outer variables.
func (r ranges) extreme(a affine, upper bool) (affine, bool) {
	for {
		i := innermost(a)
		if i < 0 {
			return a, true
		}
		s := a.Summands()[i]
		limit, ok := r.limit(s.Atom, upper == (s.Factor > 0))
		if !ok {
			return a, false
		}
		a = a.Replace(i, limit)
	}
}

// innermost returns the summand to replace next, or -1 if none varies.
func innermost(a affine) int {
	best := -1
	for i, s := range a.Summands() {
		switch {
		case !s.Atom.Has(constexpr.HasPlaceholder):
		case s.Atom.Kind != constexpr.Placeholder:
			return i
		case best < 0 || s.Atom.Index > a.Summands()[best].Atom.Index:
			best = i
		}
	}
	return best
}

// limit returns the least or the greatest value of an atom.
func (r ranges) limit(atom *Term, upper bool) (affine, bool) {
	if atom.Kind == constexpr.Placeholder {
		return r.variableLimit(atom, upper)
	}
	if !atom.Type.Prim.IsUnsigned() {
		return affine{}, false
	}
	switch {
	case atom.Op == constexpr.OpMul, atom.Op == constexpr.OpDiv && !atom.Args[1].Has(constexpr.HasPlaceholder):
		return r.monotoneLimit(atom, upper)
	case !upper:
		return affine{}, true
	case clampOf(atom) == "min" && !atom.Args[2].Has(constexpr.HasPlaceholder) && isPlain(atom):
		return affineOf(atom.Args[2]), true
	case (clampOf(atom) == "min" || clampOf(atom) == "saturating_sub") && isPlain(atom):
		return r.extreme(affineOf(atom.Args[1]), true)
	case atom.Op == constexpr.OpRem && isPlain(atom.Args[1]):
		return affineOf(atom.Args[1]).Minus(one), true
	case atom.Op == constexpr.OpBitAnd && isPlain(atom.Args[1]):
		return affineOf(atom.Args[1]), true
	case atom.Type.Prim.Width() <= 16:
		return constexpr.AffineNumber(int64(constexpr.Max(atom.Type.Prim).Lo)), true
	}
	return affine{}, false
}

// isPlain reports whether t has no cast from a signed type, whose sum would be negative where its value is huge.
func isPlain(t *Term) bool {
	plain := true
	constexpr.Walk(t, func(part *Term) bool {
		plain = plain && (part.Form != constexpr.Cast || !part.Args[0].Type.Prim.IsSigned())
		return plain
	})
	return plain
}

// monotoneLimit returns a limit of a product or quotient of unsigned numbers, which rises with its operands.
func (r ranges) monotoneLimit(atom *Term, upper bool) (affine, bool) {
	var operands [2]*Term
	for i, operand := range atom.Args {
		limit, ok := r.extreme(affineOf(operand), upper)
		if operands[i] = limit.Term(); !upper && (!ok || !limit.IsNatural()) {
			return affine{}, true
		}
		if !ok || !isPlain(operand) || operands[i] == nil || operands[i].Type != atom.Type {
			return affine{}, !upper
		}
	}
	limit := constexpr.Simplify(constexpr.NewBinop(atom.Op, operands[0], operands[1]))
	return constexpr.AffineOf(limit), !limit.Has(constexpr.HasError)
}

// variableLimit returns an end of a loop variable's range, as the conditions on the path narrow it.
func (r ranges) variableLimit(variable *Term, upper bool) (affine, bool) {
	l, b := r.locals[variable.Index].loop, boundary{variable: variable, sign: 1}
	switch {
	case upper && l.end != nil:
		b.limit, b.known = affineOf(l.greatest()), true
	case !upper && l.start != nil:
		b.limit, b.known = affineOf(l.start), true
	}
	if upper {
		b.sign = -1
	}
	for s := range r.path.steps {
		if s.enters == l {
			break
		} else if s.enters == nil {
			b.narrow(s.may)
		}
	}
	return b.limit, b.known
}

// boundary is one end of a variable's range: sign * (variable - limit) is never negative.
type boundary struct {
	variable *Term
	sign     int64
	limit    affine
	known    bool
}

// narrow moves the limit by the comparisons that a condition implies.
func (b *boundary) narrow(test *Term) {
	switch {
	case test.Op == constexpr.OpAnd:
		b.narrow(test.Args[0])
		b.narrow(test.Args[1])
	case test.Op.IsComparison() && test.Has(constexpr.HasPlaceholder) && test.Args[0].Type.Prim.IsInteger() && isPlain(test):
		difference := affineOf(test.Args[0]).Minus(affineOf(test.Args[1]))
		opposite := affine{}.Minus(difference)
		switch test.Op {
		case constexpr.OpGe:
			b.keep(difference)
		case constexpr.OpGt:
			b.keep(difference.Minus(one))
		case constexpr.OpLe:
			b.keep(opposite)
		case constexpr.OpLt:
			b.keep(opposite.Minus(one))
		case constexpr.OpEq:
			b.keep(difference)
			b.keep(opposite)
		default:
			b.exclude(difference)
			b.exclude(opposite)
		}
	}
}

// root returns the value of the variable at which a sum is zero, if the sum rises away from this end.
func (b *boundary) root(a affine) (affine, bool) {
	i := innermost(a)
	if i < 0 || a.Summands()[i] != (constexpr.Summand{Factor: b.sign, Atom: b.variable}) {
		return a, false
	}
	root := affine{}.PlusTimes(-b.sign, a.Replace(i, affine{}))
	i = innermost(root)
	return root, i < 0 || root.Summands()[i].Atom.Kind == constexpr.Placeholder
}

// keep narrows the range to where a sum is not negative, unless the range is plainly no wider.
func (b *boundary) keep(a affine) {
	if root, ok := b.root(a); ok && (!b.known || !(affine{}).PlusTimes(b.sign, b.limit.Minus(root)).IsNatural()) {
		b.limit, b.known = root, true
	}
}

// exclude takes the limit out of the range if a sum is zero there.
func (b *boundary) exclude(a affine) {
	if root, ok := b.root(a); ok && b.known {
		if distance, isNumber := b.limit.Minus(root).Number(); isNumber && distance == 0 {
			b.limit = b.limit.PlusTimes(b.sign, one)
		}
	}
}
