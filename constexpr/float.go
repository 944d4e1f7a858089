package constexpr

import "math"

// ToFloat returns the value of an f32 or f64.
func ToFloat(p Primitive, a Bits) float64 {
	if p == F32 {
		return float64(math.Float32frombits(uint32(a.Lo)))
	}
	return math.Float64frombits(a.Lo)
}

// FromFloat rounds x to an f32 or f64.
func FromFloat(p Primitive, x float64) Bits {
	if p == F32 {
		return Bits{Lo: uint64(math.Float32bits(float32(x)))}
	}
	return Bits{Lo: math.Float64bits(x)}
}

// floatBinary serves f32 too: an f64 has so many more digits that rounding twice gives the same as rounding once.
func floatBinary(op Op, p Primitive, x, y float64) Bits {
	switch op {
	case OpAdd:
		return FromFloat(p, x+y)
	case OpSub:
		return FromFloat(p, x-y)
	case OpMul:
		return FromFloat(p, x*y)
	case OpDiv:
		return FromFloat(p, x/y)
	case OpRem:
		return FromFloat(p, math.Mod(x, y))
	}
	return BoolBits(compares(op, x < y, x == y, x > y))
}

func floatToInteger(to Primitive, x float64) Bits {
	limit := math.Ldexp(1, Max(to).length())
	switch {
	case math.IsNaN(x), x < 0 && !to.IsSigned():
		return Bits{}
	case x >= limit:
		return Max(to)
	case x <= -limit:
		return Min(to)
	}
	size := math.Abs(x)
	high := math.Floor(size / 0x1p64)
	return Bits{Lo: uint64(size - high*0x1p64), Hi: uint64(high)}.negatedIf(x < 0)
}

func integerToFloat(from, to Primitive, a Bits) Bits {
	size, negative := a.magnitude(from)
	// Bits that do not fit in a word only matter for rounding, where one of them stands for all.
	dropped := uint(max(size.length()-63, 0))
	kept := size.shiftRight(dropped)
	word := int64(kept.Lo | BoolBits(kept.shiftLeft(dropped) != size).Lo)
	if negative {
		word = -word
	}
	rounded := float64(word)
	if to == F32 {
		rounded = float64(float32(word))
	}
	return FromFloat(to, math.Ldexp(rounded, int(dropped)))
}
