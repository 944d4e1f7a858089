package constexpr

import (
	"tally/constexpr/integer"
	"tally/constexpr/linear"
)

// A literal says that a condition is true, or that it is false.
type literal struct {
	condition *Term
	truth     bool
	// evaluated adds that the comparisons that make it so can be evaluated.
	evaluated bool
}

// isLogical reports whether t is a connective or a comparison that the encoder understands.
func (e *encoder) isLogical(t *Term) bool {
	switch {
	case t.Type.Prim != Bool || t.Form != Binop && t.Op != OpNot:
		return false
	case t.Args[0].Type.Prim.isDiscrete():
		return true
	}
	a, b := e.of(t.Args[0].Type), e.of(t.Args[1].Type)
	return (t.Op == OpEq || t.Op == OpNe) && !a.hasFloat() && (a.matches(b) || t.Args[0].Kind == Branch && t.Args[1].Kind == Branch)
}

// holds says that a condition evaluates to true.
func (e *encoder) holds(condition *Term) formula { return e.literal(literal{condition, true, true}) }

func (e *encoder) literal(l literal) formula {
	f := e.truths[l]
	if f != nil {
		return f
	} else if !e.budget.Spend(2) {
		return linear.True
	}
	t := l.condition
	part := func(i int, truth bool) formula { return e.literal(literal{t.Args[i], truth, l.evaluated}) }
	switch {
	case t.Op == OpNot:
		return part(0, !l.truth)
	case (t.Op == OpBitAnd || t.Op == OpBitOr) && l.evaluated:
		f = linear.All(e.literal(literal{condition: t, truth: l.truth}), e.defined(t))
	case t.Op == OpAnd || t.Op == OpBitAnd:
		f = allOrAny(l.truth, part(0, l.truth), part(1, l.truth))
	case t.Op == OpOr || t.Op == OpBitOr:
		f = allOrAny(!l.truth, part(0, l.truth), part(1, l.truth))
	case e.isLogical(t):
		if f = e.compare(t, l.truth); l.evaluated {
			f = linear.All(f, e.defined(t))
		}
	default:
		if f = e.notPositive(e.number(t)); l.truth {
			f = e.notNegative(e.number(t).lessOne())
		}
		if l.evaluated {
			f = linear.All(f, e.encode(t).defined)
		}
	}
	if e.truths == nil {
		e.truths = map[literal]formula{}
	}
	e.truths[l] = f
	return f
}

func (e *encoder) compare(t *Term, truth bool) formula {
	op, a, b := t.Op, t.Args[0], t.Args[1]
	if op == OpBitXor {
		op = OpNe
	}
	if !truth {
		op = opposites[op]
	}
	if op == OpEq || op == OpNe {
		return e.equal(a, b, op == OpEq)
	}
	p := slack(op, e.number(a), e.number(b))
	e.compared = append(e.compared, p)
	return e.notNegative(p)
}

func (e *encoder) equal(a, b *Term, truth bool) formula {
	if a.Kind == Branch && b.Kind == Branch {
		if a.Index != b.Index || len(a.Args) != len(b.Args) {
			return allOrAny(!truth)
		}
		parts := make([]formula, len(a.Args))
		for i := range parts {
			parts[i] = e.literal(literal{condition: NewBinop(OpEq, a.Args[i], b.Args[i]), truth: truth})
		}
		return allOrAny(truth, parts...)
	}
	left, right := e.encode(a).slots, e.encode(b).slots
	parts := make([]formula, len(left))
	for i := range parts {
		difference := left[i].minus(right[i])
		e.compared = append(e.compared, difference)
		parts[i] = linear.All(e.vanishes(difference, truth), e.atRoots(difference, truth))
	}
	return allOrAny(truth, parts...)
}

// atRoots says that the one variable of a polynomial is one of its roots, or none of them.
func (e *encoder) atRoots(p polynomial, truth bool) formula {
	if p.degree() < 2 {
		return linear.True
	}
	atom, coefficients := p.inOneAtom()
	if atom == nil || !e.budget.Spend(p.degree()*p.degree()*p.degree()*p.bits()/8) {
		return linear.True
	}
	var parts []formula
	for _, root := range integer.Roots(coefficients) {
		parts = append(parts, e.vanishes(lone(atom).minus(constant(root)), truth))
	}
	return allOrAny(!truth, parts...)
}

// bit returns a variable that is 1 if a formula holds and 0 if its opposite does.
func (e *encoder) bit(holds, fails formula) polynomial {
	bit := e.variable()
	e.assert(e.inRange(bit, Bool))
	e.assert(linear.Any(linear.All(e.vanishes(bit, true), fails), linear.All(e.vanishes(bit.lessOne(), true), holds)))
	return bit
}

// truthValue encodes a condition as the number 0 or 1.
func (e *encoder) truthValue(t *Term) meaning {
	return scalar(e.bit(e.literal(literal{condition: t, truth: true}), e.literal(literal{condition: t})), e.defined(t))
}

// defined says that a constant can be evaluated. Unlike encode, it spends no variable on a condition.
func (e *encoder) defined(t *Term) formula {
	switch {
	case !e.budget.Spend(1) || !e.isLogical(t):
		return e.encode(t).defined
	case t.Op == OpNot:
		return e.defined(t.Args[0])
	case t.Op == OpAnd || t.Op == OpOr:
		decided := e.literal(literal{condition: t.Args[0], truth: t.Op == OpOr})
		return linear.All(e.defined(t.Args[0]), linear.Any(decided, e.defined(t.Args[1])))
	}
	return linear.All(e.defined(t.Args[0]), e.defined(t.Args[1]))
}
