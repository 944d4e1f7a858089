package constexpr

import "tally/constexpr/integer"

var normalForms cache[polynomial]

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
