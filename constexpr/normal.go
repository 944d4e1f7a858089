package constexpr

import (
	"slices"

	"tally/constexpr/integer"
)

var normalForms, margins cache[polynomial]

// normalForm expands an integer constant by the ring laws. All else in it is an atom, as written.
func normalForm(t *Term) polynomial { return normalizerFor(t).form(t) }

// A normalizer remembers the forms of a large term's parts, which the cache might forget. It is nil for a small term.
type normalizer map[*Term]polynomial

func normalizerFor(t *Term) normalizer {
	if t.Size > sharedAbove {
		return normalizer{}
	}
	return nil
}

func (n normalizer) form(t *Term) polynomial {
	p, ok := n[t]
	if !ok {
		p, ok = normalForms.get(t)
	}
	if !ok {
		p = normalForms.put(t, n.expand(t))
	}
	if n != nil {
		n[t] = p
	}
	return p
}

func (n normalizer) expand(t *Term) polynomial {
	switch {
	case t.isNumeral():
		return constant(t.number())
	case t.Kind != Expr || !t.Type.Prim.IsInteger():
	case t.Op == OpNeg:
		return n.form(t.Args[0]).negated()
	case t.Op >= OpAdd && t.Op <= OpRem:
		if p, ok := arithmetic(t.Op, t.Type.Prim, n.form(t.Args[0]), n.form(t.Args[1])); ok {
			return p
		}
	case t.Op == OpShr:
		if divisor := shiftDivisor(t.Type.Prim, n.form(t.Args[1])); divisor != nil {
			return n.form(NewBinop(OpDiv, t.Args[0], divisor))
		}
	}
	return lone(t)
}

// shiftDivisor returns the number that an unsigned >> by a known amount divides by, or else nil.
func shiftDivisor(p Primitive, amount polynomial) *Term {
	if bits, ok := amount.number(); ok && p.IsUnsigned() && bits.Sign() >= 0 && bits.Int64() < int64(p.Width()) {
		return numeral(p, integer.PowerOfTwo(int(bits.Int64())))
	}
	return nil
}

// arithmetic applies + - * / or %, if the result is a polynomial of modest size in the same atoms.
func arithmetic(op Op, typ Primitive, p, q polynomial) (polynomial, bool) {
	switch {
	case op == OpAdd:
		return p.plus(q), len(p)+len(q) <= 2*mostMonomials
	case op == OpSub:
		return p.minus(q), len(p)+len(q) <= 2*mostMonomials
	case op == OpMul && canMultiply(p, q):
		return p.times(q), true
	case op == OpMul || len(q) != 1:
		return nil, false
	}
	whole, rest := p.over(q[0])
	left, ok := rest.number()
	divisor, known := q.number()
	if !ok || !left.IsZero() && (!known || !typ.IsUnsigned()) {
		return nil, false
	}
	if !left.IsZero() {
		whole, left = whole.plus(constant(left.Floor(divisor))), left.Mod(divisor)
	}
	if op == OpDiv {
		return whole, true
	}
	return constant(left), true
}

// slack returns what is at least zero exactly when a and b are ordered by < <= > or >=.
func slack(op Op, a, b polynomial) polynomial {
	if op == OpLt || op == OpLe {
		a, b = b, a
	}
	if op == OpLt || op == OpGt {
		return a.minus(b).lessOne()
	}
	return a.minus(b)
}

// margin returns what is at least zero exactly when a condition holds, if that is an inequality of integers.
func margin(t *Term) (polynomial, bool) {
	if !t.Op.IsComparison() || t.Op == OpEq || !t.Args[0].Type.Prim.IsInteger() {
		return nil, false
	}
	op, a, b := t.Op, t.Args[0], t.Args[1]
	if op == OpNe {
		if op = OpGt; !b.isNumeral() || b.Bits != Min(b.Type.Prim) {
			return nil, false
		}
	}
	if p, ok := margins.get(t); ok {
		return p, true
	}
	return margins.put(t, slack(op, normalForm(a), normalForm(b))), true
}

// exceeds reports whether p >= q shows in the coefficients alone.
func exceeds(p, q polynomial) bool {
	return zip(p, q, func(atoms []*Term, inP, inQ integer.Int) bool {
		order := inP.Cmp(inQ)
		return order == 0 || order > 0 && !slices.ContainsFunc(atoms, func(atom *Term) bool { return !atom.Type.Prim.IsUnsigned() })
	})
}

// plainly reports whether a condition follows from at most one assumption and the normal forms.
// Most questions end here, without allocating.
func (c Context) plainly(condition *Term) bool {
	switch {
	case condition == True || condition.Has(HasError):
		return true
	case condition.Size > sharedAbove && condition.Op == OpAnd:
		return slices.Contains(c.Assumptions, condition)
	case condition.Op == OpAnd:
		return c.plainly(condition.Args[0]) && c.plainly(condition.Args[1])
	case condition.Op == OpEq && plainlyEqual(condition.Args[0], condition.Args[1]):
		return true
	}
	goal, isInequality := margin(condition)
	if isInequality && exceeds(goal, nil) {
		return true
	}
	var gives func(*Term) bool
	gives = func(assumption *Term) bool {
		switch {
		case assumption == condition || assumption == False:
			return true
		case assumption.Op == OpAnd && assumption.Size <= sharedAbove:
			return gives(assumption.Args[0]) || gives(assumption.Args[1])
		}
		known, ok := margin(assumption)
		return ok && isInequality && exceeds(goal, known)
	}
	return slices.ContainsFunc(c.Assumptions, gives)
}

func plainlyEqual(a, b *Term) bool {
	return a.Type.Prim.isDiscrete() && (a == b || normalForm(a).equals(normalForm(b)))
}

// conjuncts returns the different parts of a condition that && joins, in order.
func conjuncts(conditions ...*Term) (parts []*Term) {
	seen := map[*Term]bool{True: true}
	var visit func(*Term)
	visit = func(t *Term) {
		if seen[t] {
			return
		}
		if seen[t] = true; t.Op == OpAnd {
			visit(t.Args[0])
			visit(t.Args[1])
		} else {
			parts = append(parts, t)
		}
	}
	for _, condition := range conditions {
		visit(condition)
	}
	return parts
}
