package constexpr

import "slices"

// Most claims that are false are so at some small number, or next to one that they mention. Evaluating them there
// takes no memory, and much less time than the prover.

// Limits on the sampling: of variables, of values for each, of points, and of the size of a condition.
const (
	mostSampled    = 4
	mostSamples    = 12
	mostPoints     = 150
	largestSampled = 64
)

// A sampler gives each of its variables one of its samples.
type sampler struct {
	variables []*Term
	samples   []uint64
	at        [mostSampled]int
}

// plainlyFails reports whether it finds values that meet the assumptions and make a condition false.
func (c Context) plainlyFails(condition *Term) bool {
	var variables [mostSampled]*Term
	samples := [mostSamples]uint64{0, 1}
	s := sampler{variables: variables[:0], samples: samples[:2]}
	if !s.admit(condition) || slices.ContainsFunc(c.Assumptions, func(t *Term) bool { return !s.admit(t) }) {
		return false
	}
	for range mostPoints {
		if s.is(condition, false) && !slices.ContainsFunc(c.Assumptions, func(t *Term) bool { return !s.is(t, true) }) {
			return true
		}
		if !s.advance() {
			break
		}
	}
	return false
}

// admit notes the variables and numbers of a constant, and reports whether it is small and all arithmetic.
func (s *sampler) admit(t *Term) bool {
	switch {
	case t.Size > largestSampled || !t.IsConst() || !t.Type.Prim.IsInteger() && t.Type.Prim != Bool:
		return false
	case t.Kind == Value:
		for _, n := range [...]uint64{t.Bits.Lo, t.Bits.Lo + 1} {
			if len(s.samples) < mostSamples && !slices.Contains(s.samples, n) {
				s.samples = s.samples[:len(s.samples)+1]
				s.samples[len(s.samples)-1] = n
			}
		}
	case t.isVariable() && !slices.Contains(s.variables, t):
		if len(s.variables) == mostSampled {
			return false
		}
		s.variables = s.variables[:len(s.variables)+1]
		s.variables[len(s.variables)-1] = t
	case !t.isVariable():
		return (t.Form == Binop || t.Op == OpNot) && s.admit(t.Args[0]) && (t.Op == OpNot || s.admit(t.Args[1]))
	}
	return true
}

// advance goes to the next point, and reports false after the last.
func (s *sampler) advance() bool {
	for i := range s.variables {
		if s.at[i]++; s.at[i] < len(s.samples) {
			return true
		}
		s.at[i] = 0
	}
	return false
}

func (s *sampler) is(condition *Term, truth bool) bool {
	value, fault := s.value(condition)
	return fault == NoFault && value == BoolBits(truth)
}

func (s *sampler) value(t *Term) (Bits, Fault) {
	switch {
	case t.Kind == Value:
		return t.Bits, NoFault
	case t.Kind != Expr:
		n := s.samples[s.at[slices.Index(s.variables, t)]]
		if t.Type.Prim == Bool {
			return BoolBits(n != 0), NoFault
		}
		return Wrap(t.Type.Prim, Bits{Lo: n}), NoFault
	}
	left, fault := s.value(t.Args[0])
	switch {
	case fault != NoFault || t.Op == OpAnd && left.Lo == 0 || t.Op == OpOr && left.Lo != 0:
		return left, fault
	case t.Op == OpNot:
		return Unary(t.Op, t.Type.Prim, left)
	}
	right, fault := s.value(t.Args[1])
	if fault != NoFault || t.Op == OpAnd || t.Op == OpOr {
		return right, fault
	}
	return Binary(t.Op, t.Args[0].Type.Prim, left, right)
}
