package constexpr

import "tally/constexpr/integer"

// valueRanges holds the least and the greatest value of each discrete primitive.
var valueRanges = func() (ranges [Char + 1]struct{ least, most integer.Int }) {
	for p := I8; p <= Char; p++ {
		ranges[p].least, ranges[p].most = wholeNumber(p, Min(p)), wholeNumber(p, Max(p))
	}
	return ranges
}()

func wholeNumber(p Primitive, a Bits) integer.Int {
	size, negative := a.magnitude(p)
	if negative {
		return integer.OfWords(size.Hi, size.Lo).Neg()
	}
	return integer.OfWords(size.Hi, size.Lo)
}

// isNumeral reports whether t is a value of an integer type, bool or char.
func (t *Term) isNumeral() bool { return t.Kind == Value && t.Type.Prim.isDiscrete() }

func (t *Term) number() integer.Int { return wholeNumber(t.Type.Prim, t.Bits) }

// numeral returns n as a value of a discrete primitive, or nil if it is out of range.
func numeral(p Primitive, n integer.Int) *Term {
	if n.Less(valueRanges[p].least) || valueRanges[p].most.Less(n) {
		return nil
	}
	hi, lo := n.Words()
	return NewValue(p.Type(), Bits{Lo: lo, Hi: hi}.negatedIf(n.Sign() < 0))
}

// widens reports whether a cast between two primitives keeps every value.
func widens(from, to Primitive) bool {
	return from.isDiscrete() && to.isDiscrete() &&
		!valueRanges[from].least.Less(valueRanges[to].least) && !valueRanges[to].most.Less(valueRanges[from].most)
}

// isVariable reports whether t is a parameter or an unknown, be it a constant or a type.
func (t *Term) isVariable() bool { return t.Kind <= Placeholder }
