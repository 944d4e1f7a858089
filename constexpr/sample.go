package constexpr

import "slices"

// Most claims that are false are so at some small number, or next to one that they mention. Evaluating them there
// takes no memory, and much less time than the prover.

// Limits on the sampling: of variables, of values for each, and of points.
const (
	mostSampled = 4
	mostSamples = 12
	mostPoints  = 150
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
	case t.Size > largestComputed || !t.IsConst() || !t.Type.Prim.IsInteger() && t.Type.Prim != Bool:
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
	value, ok := compute(condition, func(variable *Term) (Bits, bool) {
		n := s.samples[s.at[slices.Index(s.variables, variable)]]
		if variable.Type.Prim == Bool {
			return BoolBits(n != 0), true
		}
		return Wrap(variable.Type.Prim, Bits{Lo: n}), true
	})
	return ok && value == BoolBits(truth)
}
