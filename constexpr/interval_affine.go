package constexpr

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// Affine is a whole number of either sign: a constant plus multiples of atoms, which are terms that are no sums.
// Shifts and the ends of intervals need it, since -1 and -R are no usize. Its zero value is 0.
type Affine struct {
	constant int64
	summands []Summand
	// overflowed marks a result too large to hold. It spreads, and no interval or extent is made of it.
	overflowed bool
}

// Summand is a multiple of an atom.
type Summand struct {
	Factor int64
	Atom   *Term
}

// affineBits bounds the size of each number in an Affine, so that adding two cannot wrap.
const affineBits = 62

// AffineNumber returns n, which must be less than 2^62 in size.
func AffineNumber(n int64) Affine { return Affine{constant: n} }

// AffineOf reads an integer constant as a sum.
func AffineOf(t *Term) Affine {
	switch {
	case t.Kind == Value:
		if size, _ := t.Bits.magnitude(t.Type.Prim); size.length() <= affineBits {
			return AffineNumber(int64(t.Bits.Lo))
		}
	case t.Op == OpAdd:
		return AffineOf(t.Args[0]).Plus(AffineOf(t.Args[1]))
	case t.Op == OpSub:
		return AffineOf(t.Args[0]).Minus(AffineOf(t.Args[1]))
	case t.Op == OpNeg:
		return Affine{}.Minus(AffineOf(t.Args[0]))
	case t.Op == OpMul:
		a, b := AffineOf(t.Args[0]), AffineOf(t.Args[1])
		if n, ok := a.Number(); ok {
			return Affine{}.PlusTimes(n, b)
		}
		if n, ok := b.Number(); ok {
			return Affine{}.PlusTimes(n, a)
		}
	}
	return Affine{summands: []Summand{{1, t}}}
}

// Number returns the value of a sum without atoms.
func (a Affine) Number() (n int64, ok bool) { return a.constant, len(a.summands) == 0 && !a.overflowed }

// Summands returns the multiples of atoms, which must not be changed.
func (a Affine) Summands() []Summand { return a.summands }

// Plus returns a + b.
func (a Affine) Plus(b Affine) Affine { return a.PlusTimes(1, b) }

// Minus returns a - b.
func (a Affine) Minus(b Affine) Affine { return a.PlusTimes(-1, b) }

// PlusTimes returns a + factor * b.
func (a Affine) PlusTimes(factor int64, b Affine) Affine {
	sum := Affine{summands: a.summands, overflowed: a.overflowed || b.overflowed}
	add := func(to, n int64) int64 {
		hi, lo := bits.Mul64(uint64(max(n, -n)), uint64(max(factor, -factor)))
		to += n * factor
		sum.overflowed = sum.overflowed || hi != 0 || (lo|uint64(max(to, -to)))>>affineBits != 0
		return to
	}
	sum.constant = add(a.constant, b.constant)
	if len(b.summands) == 0 {
		return sum
	}
	sum.summands = append(make([]Summand, 0, len(a.summands)+len(b.summands)), a.summands...)
	for _, s := range b.summands {
		i := slices.IndexFunc(sum.summands, func(other Summand) bool { return other.Atom == s.Atom })
		if i < 0 {
			i, sum.summands = len(sum.summands), append(sum.summands, Summand{Atom: s.Atom})
		}
		sum.summands[i].Factor = add(sum.summands[i].Factor, s.Factor)
	}
	sum.summands = slices.DeleteFunc(sum.summands, func(s Summand) bool { return s.Factor == 0 })
	return sum
}

// Replace returns the sum with a value in place of the atom of its summand i.
func (a Affine) Replace(i int, value Affine) Affine {
	factor := a.summands[i].Factor
	a.summands = slices.Concat(a.summands[:i], a.summands[i+1:])
	return a.PlusTimes(factor, value)
}

// IsNatural reports whether the sum's signs alone show that it is never negative.
func (a Affine) IsNatural() bool {
	return !a.overflowed && a.constant >= 0 &&
		!slices.ContainsFunc(a.summands, func(s Summand) bool { return s.Factor < 0 || !s.Atom.Type.Prim.IsUnsigned() })
}

// NotNegative returns the condition a >= 0 without a subtraction, as in M >= N + 1. It is nil after an overflow.
func (a Affine) NotNegative() *Term {
	if a.overflowed {
		return nil
	}
	return NewBinop(OpGe, a.side(1), a.side(-1))
}

// Term returns the sum as a constant, which is a usize if every atom is. It is nil after an overflow.
func (a Affine) Term() *Term {
	if a.overflowed {
		return nil
	}
	if taken := a.side(-1); taken.Kind != Value || taken.Bits != (Bits{}) {
		return NewBinop(OpSub, a.side(1), taken)
	}
	return a.side(1)
}

// side adds up the sizes of the parts that have one sign.
func (a Affine) side(sign int64) (sum *Term) {
	typ := Usize.Type()
	if slices.ContainsFunc(a.summands, func(s Summand) bool { return s.Atom.Type != typ }) {
		typ = I128.Type()
	}
	add := func(part *Term) {
		if sum != nil {
			part = NewBinop(OpAdd, sum, part)
		}
		sum = part
	}
	for _, s := range a.summands {
		size, atom := s.Factor*sign, s.Atom
		if atom.Type != typ {
			atom = NewCast(typ, atom)
		}
		if size == 1 {
			add(atom)
		} else if size > 1 {
			add(NewBinop(OpMul, NewValue(typ, IntBits(size)), atom))
		}
	}
	if size := max(a.constant*sign, 0); size > 0 || sum == nil {
		add(NewValue(typ, IntBits(size)))
	}
	return sum
}

// String spells the sum with what is added before what is taken away: N - 1, 8 - R, -R.
func (a Affine) String() string {
	var added, taken []string
	spell := func(factor int64, atom string) {
		text := strconv.FormatInt(max(factor, -factor), 10)
		if atom != "" {
			text = strings.TrimPrefix(text+" * "+atom, "1 * ")
		}
		if factor > 0 {
			added = append(added, text)
		} else if factor < 0 {
			taken = append(taken, text)
		}
	}
	for _, s := range a.summands {
		atom, op := s.Atom.String(), s.Atom.Op
		isAlone := len(a.summands) == 1 && a.constant == 0 && s.Factor == 1
		bindsTightly := op == OpMul || (op == OpDiv || op == OpRem) && s.Factor == 1
		if s.Atom.Form == Binop && !isAlone && !bindsTightly {
			atom = "(" + atom + ")"
		}
		spell(s.Factor, atom)
	}
	spell(a.constant, "")
	switch {
	case len(added) > 0:
		return strings.Join(append([]string{strings.Join(added, " + ")}, taken...), " - ")
	case len(taken) > 0:
		return "-" + strings.Join(taken, " - ")
	}
	return "0"
}

// atMost reports whether a <= b is proved. Only assumptions can prove more than the signs show.
func (c Context) atMost(a, b Affine) bool {
	slack := b.Minus(a)
	if slack.IsNatural() {
		return true
	}
	return len(slack.summands) > 0 && len(c.Assumptions) > 0 && !slack.overflowed && c.Proves(slack.NotNegative())
}
