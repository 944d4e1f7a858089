package constexpr

import (
	"slices"

	"tally/constexpr/integer"
)

// Simplify returns t with each integer constant in its normal form, as a readable term.
func Simplify(t *Term) *Term { return Context{}.Simplify(t) }

// Simplify is the function of that name, after it has folded t and unfolded its named constants.
func (c Context) Simplify(t *Term) *Term {
	if unfolded, failure := c.unfolded(t); failure == nil {
		t = unfolded
	}
	return simplifier{}.simplify(t)
}

// A simplifier remembers its results, as atoms repeat in a normal form.
type simplifier map[*Term]*Term

func (s simplifier) simplify(t *Term) *Term {
	if !t.Has(HasComputation) {
		return t
	}
	if s[t] == nil {
		s[t] = s.rewrite(t)
	}
	return s[t]
}

func (s simplifier) rewrite(t *Term) *Term {
	inner := Rewrite(t, HasComputation, func(part *Term) *Term {
		if part == t || isRingOperation(t) && isRingOperation(part) {
			return nil
		}
		return s.simplify(part)
	})
	if inner.IsConst() && inner.Type.Prim.IsInteger() {
		if spelled := spell(normalForm(inner), inner.Type.Prim); spelled != nil {
			return spelled
		}
	}
	return inner
}

func isRingOperation(t *Term) bool {
	return (t.Op >= OpAdd && t.Op <= OpMul || t.Op == OpNeg) && t.Type.Prim.IsInteger()
}

// spell writes a polynomial as a constant that subtracts last. It gives nil if a coefficient is out of range.
func spell(p polynomial, typ Primitive) (sum *Term) {
	if n, ok := p.number(); ok {
		return numeral(typ, n)
	}
	added, subtracted := p.bySign()
	for i, m := range slices.Concat(added, subtracted) {
		switch product := spellProduct(m, typ); {
		case product == nil:
			return nil
		case i == 0 && len(added) > 0:
			sum = product
		case i == 0 && typ.IsSigned():
			sum = NewUnary(OpNeg, product)
		case i == 0:
			sum = NewBinop(OpSub, NewValue(typ.Type(), Bits{}), product)
		case i < len(added):
			sum = NewBinop(OpAdd, sum, product)
		default:
			sum = NewBinop(OpSub, sum, product)
		}
	}
	return sum
}

func spellProduct(m monomial, typ Primitive) *Term {
	product, atoms := numeral(typ, m.coefficient), m.atoms
	if m.coefficient == integer.One && len(atoms) > 0 {
		product, atoms = atoms[0], atoms[1:]
	}
	for i := 0; product != nil && i < len(atoms); i++ {
		product = NewBinop(OpMul, product, atoms[i])
	}
	return product
}

// inequality spells p >= 0 without a subtraction or a common factor. It gives nil if a number is out of range.
func inequality(p polynomial, typ Primitive) *Term {
	varying, n := p.split()
	if len(varying) == 0 {
		return NewBool(n.Sign() >= 0)
	}
	factor := varying.content()
	varying, _ = varying.over(monomial{coefficient: factor})
	n = n.Floor(factor)
	if atom := varying.atom(); atom != nil && atom.Op == OpDiv && typ.IsUnsigned() && atom.Args[1].isNumeral() && n.Sign() < 0 {
		return inequality(normalForm(atom.Args[0]).plus(constant(n.Mul(atom.Args[1].number()))), typ)
	}
	larger, smaller := varying.bySign()
	switch {
	case len(larger) == 0:
		return comparison(OpLe, smaller, constant(n), typ)
	case len(smaller) > 0 && n == integer.Of(-1):
		return comparison(OpGt, larger, smaller, typ)
	case len(smaller) > 0 && n.Sign() > 0:
		return comparison(OpGe, larger.plus(constant(n)), smaller, typ)
	}
	return comparison(OpGe, larger, smaller.minus(constant(n)), typ)
}

func comparison(op Op, p, q polynomial, typ Primitive) *Term {
	left, right := spell(p, typ), spell(q, typ)
	if left == nil || right == nil {
		return nil
	}
	return NewBinop(op, left, right)
}

// mostClauses bounds the clauses that Missing tries to do without, as each try is a proof.
const mostClauses = 16

// Missing returns the simplest clause that, assumed, proves a condition. It is nil if there is none that
// agrees with the assumptions, and True if nothing is missing.
func (c Context) Missing(condition *Term) *Term {
	if !isSpellable(condition) || c.Proves(Not(condition)) {
		return nil
	}
	clauses := conjuncts(condition)
	if len(clauses) > mostClauses {
		return condition
	}
	for i, clause := range clauses {
		if clause.Op == OpOr {
			clauses[i] = c.fewestCases(clause)
		} else if tidy := tidied(clause); tidy != nil && tidy.Size < clause.Size && c.assuming(tidy).Proves(clause) {
			clauses[i] = tidy
		}
	}
	return c.essential(clauses)
}

// fewestCases leaves out of a disjunction the cases that others include.
func (c Context) fewestCases(t *Term) *Term {
	var cases []*Term
	whole := t
	for ; t.Op == OpOr && len(cases) < mostClauses; t = t.Args[0] {
		cases = append(cases, t.Args[1])
	}
	cases = append(cases, t)
	slices.Reverse(cases)
	for i := len(cases) - 1; i >= 0; i-- {
		// A case may guard those after it, which must then stay as they are.
		others := slices.Concat(cases[:i], cases[i+1:])
		if slices.ContainsFunc(others, canFail) {
			return whole
		}
		if c.assuming(cases[i]).Proves(Or(others...)) {
			cases = others
		}
	}
	return Or(cases...)
}

// essential joins clauses, leaving out those that follow from the others and the assumptions.
func (c Context) essential(clauses []*Term) *Term {
	for i := len(clauses) - 1; i >= 0 && len(clauses) <= mostClauses; i-- {
		// A clause that can fail needs the ones before it as guards, and would otherwise imply them.
		others := slices.Concat(clauses[:i], clauses[i+1:])
		if c.assuming(slices.DeleteFunc(slices.Clone(others), canFail)...).Proves(clauses[i]) {
			clauses = others
		}
	}
	return And(clauses...)
}

func canFail(t *Term) bool { return Requirement(t) != nil }

func (c Context) assuming(conditions ...*Term) Context {
	c.Assumptions = slices.Concat(c.Assumptions, conditions)
	return c
}

// tidied returns a comparison of integers with like terms collected, or nil.
func tidied(t *Term) *Term {
	if !t.Op.IsComparison() || !t.Args[0].Type.Prim.IsInteger() {
		return nil
	}
	typ := t.Args[0].Type.Prim
	if p, ok := margin(t); ok {
		return inequality(p, typ)
	}
	difference := normalForm(t.Args[0]).minus(normalForm(t.Args[1]))
	if difference.degree() == 0 {
		return nil
	}
	difference, _ = difference.over(monomial{coefficient: difference.content().Mul(integer.Of(int64(difference[0].coefficient.Sign())))})
	if varying, n := difference.split(); len(varying) == 1 {
		return comparison(t.Op, varying, constant(n.Neg()), typ)
	}
	left, right := difference.bySign()
	return comparison(t.Op, left, right, typ)
}
