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
	return (t.Op == OpEq || t.Op == OpNe) && a.matches(b) && !a.hasFloat()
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
	case t.Op == OpAnd || t.Op == OpBitAnd:
		f = allOrAny(l.truth, part(0, l.truth), part(1, l.truth))
	case t.Op == OpOr || t.Op == OpBitOr:
		f = allOrAny(!l.truth, part(0, l.truth), part(1, l.truth))
	case e.isLogical(t):
		if f = e.compare(t, l.truth); l.evaluated {
			f = linear.All(f, e.encode(t.Args[0]).defined, e.encode(t.Args[1]).defined)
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
	if a.Kind == Branch && b.Kind == Branch && e.of(a.Type).variants == nil {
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

// truthValue encodes a condition as the number 0 or 1.
func (e *encoder) truthValue(t *Term) meaning {
	first := e.encode(t.Args[0])
	if t.Op == OpNot {
		return scalar(constant(integer.One).minus(first.slots[0]), first.defined)
	}
	bit := e.variable()
	e.assert(e.inRange(bit, Bool))
	e.assert(linear.Any(
		linear.All(e.vanishes(bit, true), e.literal(literal{condition: t})),
		linear.All(e.vanishes(bit.lessOne(), true), e.literal(literal{condition: t, truth: true}))))
	second := e.encode(t.Args[1]).defined
	if t.Op == OpAnd || t.Op == OpOr {
		second = linear.Any(e.literal(literal{condition: t.Args[0], truth: t.Op == OpOr}), second)
	}
	return scalar(bit, first.defined, second)
}
