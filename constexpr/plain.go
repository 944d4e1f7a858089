package constexpr

import (
	"slices"

	"tally/constexpr/integer"
)

// plainly reports whether a condition follows from the normal forms and a few bounds.
// Most questions end here, and the commonest without allocating.
func (c Context) plainly(condition *Term) bool {
	switch {
	case condition == True || condition.Has(HasError) || slices.Contains(c.Assumptions, condition):
		return true
	case condition.Op == OpAnd:
		return condition.Size <= sharedAbove && c.plainly(condition.Args[0]) && c.plainly(condition.Args[1])
	case condition.Op == OpEq && plainlyEqual(condition.Args[0], condition.Args[1]):
		return true
	}
	if goal, ok := margin(condition); ok {
		return exceeds(goal, nil) || c.bounds(goal)
	}
	if difference, ok := gap(condition, OpNe); ok {
		return c.bounds(difference.lessOne()) || c.bounds(difference.negated().lessOne())
	}
	return false
}

// bounds reports whether the assumptions plainly keep a polynomial from being negative.
func (c Context) bounds(goal polynomial) bool {
	var room [8]polynomial
	known := room[:0]
	for _, assumption := range c.Assumptions {
		known = appendBounds(known, assumption)
	}
	if slices.ContainsFunc(known, func(p polynomial) bool { return exceeds(goal, p) }) {
		return true
	}
	// What is at least zero and not zero is at least one.
	for _, assumption := range c.Assumptions {
		difference, ok := gap(assumption, OpNe)
		for i := 0; ok && i < len(known); i++ {
			if known[i].equals(difference) || known[i].equals(difference.negated()) {
				known[i] = known[i].lessOne()
			}
		}
	}
	steps := mostCancellations
	return follows(goal, known, &steps)
}

// gap returns the difference of the sides of a comparison of integers by op.
func gap(t *Term, op Op) (polynomial, bool) {
	if t.Op != op || !t.Args[0].Type.Prim.IsInteger() {
		return nil, false
	}
	return normalForm(t.Args[0]).minus(normalForm(t.Args[1])), true
}

func plainlyEqual(a, b *Term) bool {
	return a.Type.Prim.isDiscrete() && (a == b || normalForm(a).equals(normalForm(b)))
}

// appendBounds adds polynomials that an assumption says are at least zero.
func appendBounds(known []polynomial, assumption *Term) []polynomial {
	if assumption.Op == OpAnd && assumption.Size <= sharedAbove {
		return appendBounds(appendBounds(known, assumption.Args[0]), assumption.Args[1])
	}
	if p, ok := margin(assumption); ok {
		return append(known, p)
	}
	if difference, ok := gap(assumption, OpEq); ok {
		return append(known, difference, difference.negated())
	}
	return known
}

var margins cache[polynomial]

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
		return order == 0 || order > 0 && areUnsigned(atoms)
	})
}

func areUnsigned(atoms []*Term) bool {
	return !slices.ContainsFunc(atoms, func(atom *Term) bool { return !atom.Type.Prim.IsUnsigned() })
}

// mostCancellations keeps a failed shortcut much cheaper than the prover.
const mostCancellations = 6

// follows tries to show goal >= 0 by replacing its monomials, one at a time, with known bounds on them.
func follows(goal polynomial, known []polynomial, steps *int) bool {
	if exceeds(goal, nil) {
		return true
	}
	varying, _ := goal.split()
	// A monomial that may be negative has to go. Otherwise any may make up for the constant.
	if i := slices.IndexFunc(varying, func(m monomial) bool { return m.coefficient.Sign() < 0 || !areUnsigned(m.atoms) }); i >= 0 {
		varying = varying[i : i+1]
	}
	for _, m := range varying {
		cancels := func(bound polynomial) bool {
			inBound := bound.coefficientOf(m)
			if *steps == 0 || inBound.Sign() != m.coefficient.Sign() {
				return false
			}
			*steps--
			// A whole number g is at least 0 exactly when n * g + n - 1 is.
			n := inBound.Abs()
			return follows(constant(n.Sub(integer.One)).plusTimes(n, goal).plusTimes(m.coefficient.Abs().Neg(), bound), known, steps)
		}
		if slices.ContainsFunc(known, cancels) || slices.ContainsFunc(ownBounds(m.atoms[0]), cancels) {
			return true
		}
	}
	return false
}

// ownBounds returns what is at least zero by the nature of an unsigned quotient or remainder by a number.
func ownBounds(atom *Term) []polynomial {
	if atom.Op != OpDiv && atom.Op != OpRem || !atom.Type.Prim.IsUnsigned() || !atom.Args[1].isNumeral() {
		return nil
	}
	divisor, remainder := atom.Args[1].number(), lone(atom)
	if atom.Op == OpDiv {
		remainder = normalForm(atom.Args[0]).plusTimes(divisor.Neg(), remainder)
	}
	return []polynomial{remainder, constant(divisor).lessOne().minus(remainder)}
}
