package layout

import (
	"math"
	"math/bits"
	"strconv"

	"tally/constexpr"
)

// amount is a number of bytes: fixed, plus rest for a generic type. Concrete types never touch a term.
// Arithmetic saturates, and spreads unknown.
type amount struct {
	fixed uint64
	rest  *Term
	// unknown marks an amount that no constant describes, or that belongs to a type without a size.
	unknown bool
}

var unknown = amount{unknown: true}

func exactly(n uint64) amount { return amount{fixed: n} }

// symbolic returns the amount that a usize constant stands for.
func symbolic(t *Term) amount {
	if t.Kind != constexpr.Value {
		t = constexpr.Simplify(t)
	}
	switch {
	case t.Kind == constexpr.Value:
		return exactly(t.Bits.Lo)
	case t.Size > maxFormulaSize || t.Has(constexpr.HasError):
		return unknown
	case t.Op == constexpr.OpAdd && t.Args[1].Kind == constexpr.Value:
		return amount{fixed: t.Args[1].Bits.Lo, rest: t.Args[0]}
	}
	return amount{rest: t}
}

// maxFormulaSize is the size of the largest term that still tells a reader something.
const maxFormulaSize = 200

// opaque returns an amount that is known by its name alone, such as size_of::<T>().
func opaque(name string) amount {
	return amount{rest: constexpr.NewPlaceholder(0, 0, name, constexpr.Usize.Type())}
}

func (a amount) isFixed() bool { return a.rest == nil && !a.unknown }

func (a amount) term() *Term {
	switch {
	case a.rest == nil:
		return constexpr.NewUsize(a.fixed)
	case a.fixed == 0:
		return a.rest
	}
	return constexpr.NewBinop(constexpr.OpAdd, a.rest, constexpr.NewUsize(a.fixed))
}

func (a amount) quantity() Quantity {
	switch {
	case a.unknown:
		return ""
	case a.rest == nil:
		return Quantity(strconv.FormatUint(a.fixed, 10))
	}
	return Quantity(a.term().String())
}

func (a amount) combine(op constexpr.Op, b amount) amount {
	if a.unknown || b.unknown {
		return unknown
	}
	return symbolic(constexpr.NewBinop(op, a.term(), b.term()))
}

func (a amount) plus(b amount) amount {
	if !a.isFixed() || !b.isFixed() {
		return a.combine(constexpr.OpAdd, b)
	}
	return saturated(bits.Add64(a.fixed, b.fixed, 0))
}

// minus subtracts an amount that is no greater.
func (a amount) minus(b amount) amount {
	if a.unknown || b.unknown || a.rest != b.rest {
		return a.combine(constexpr.OpSub, b)
	}
	return exactly(a.fixed - b.fixed)
}

func (a amount) times(b amount) amount {
	if !a.isFixed() || !b.isFixed() {
		return a.combine(constexpr.OpMul, b)
	}
	overflow, product := bits.Mul64(a.fixed, b.fixed)
	return saturated(product, overflow)
}

func saturated(n, overflow uint64) amount {
	if overflow != 0 {
		return exactly(math.MaxUint64)
	}
	return exactly(n)
}

// atLeast returns the greater of two amounts, where one is the greater for all arguments.
func (a amount) atLeast(b amount) amount {
	if a.fixed < b.fixed || a.fixed == b.fixed && a.rest == nil {
		a, b = b, a
	}
	if a.unknown || b.unknown || b.rest != nil && b.rest != a.rest {
		return unknown
	}
	return a
}

// strictest returns the greater of two alignments.
func strictest(a, b amount) amount {
	switch one := exactly(1); {
	case a == one:
		return b
	case b == one:
		return a
	}
	return a.atLeast(b)
}

// roundUp returns the next multiple of an alignment.
func (a amount) roundUp(align amount) amount {
	switch {
	case a == exactly(0):
		return a
	case a.unknown || !align.isFixed():
		return unknown
	case a.rest == nil || factorsOfTwo(a.rest) >= bits.TrailingZeros64(align.fixed):
		a.fixed = exactly(a.fixed).plus(exactly(align.fixed-1)).fixed &^ (align.fixed - 1)
		return a
	}
	return a.plus(exactly(align.fixed-1)).combine(constexpr.OpDiv, align).times(align)
}

// factorsOfTwo returns how many times 2 divides every value of t.
func factorsOfTwo(t *Term) int {
	switch {
	case t.Kind == constexpr.Value:
		return bits.TrailingZeros64(t.Bits.Lo)
	case t.Op == constexpr.OpAdd || t.Op == constexpr.OpSub:
		return min(factorsOfTwo(t.Args[0]), factorsOfTwo(t.Args[1]))
	case t.Op == constexpr.OpMul:
		return factorsOfTwo(t.Args[0]) + factorsOfTwo(t.Args[1])
	}
	return 0
}
