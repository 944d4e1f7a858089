package constexpr

import "math/bits"

// BoolBits returns the bits of a bool.
func BoolBits(b bool) Bits {
	if b {
		return Bits{Lo: 1}
	}
	return Bits{}
}

// IntBits returns the bits of a signed integer.
func IntBits(n int64) Bits { return Bits{Lo: uint64(n), Hi: uint64(n >> 63)} }

// Min returns the least value of an integer type, bool or char.
func Min(p Primitive) Bits {
	if p.IsSigned() {
		return Max(p).not()
	}
	return Bits{}
}

// Max returns the greatest value of an integer type, bool or char.
func Max(p Primitive) Bits {
	ones := Bits{}.not()
	switch {
	case p == Bool:
		return Bits{Lo: 1}
	case p == Char:
		return Bits{Lo: 0x10FFFF}
	case p.IsSigned():
		return ones.shiftRight(uint(129 - p.Width()))
	}
	return ones.shiftRight(uint(128 - p.Width()))
}

// Wrap reduces 128 bits to a value of an integer type, as a cast does.
func Wrap(p Primitive, a Bits) Bits {
	width := p.Width()
	if width == 128 {
		return a
	}
	spare := uint(64-width) & 63
	if p.IsSigned() {
		return IntBits(int64(a.Lo<<spare) >> spare)
	}
	return Bits{Lo: a.Lo << spare >> spare}
}

func (a Bits) isNegative() bool { return int64(a.Hi) < 0 }

func (a Bits) not() Bits { return Bits{^a.Lo, ^a.Hi} }

func (a Bits) below(b Bits) bool { return a.Hi < b.Hi || a.Hi == b.Hi && a.Lo < b.Lo }

func (a Bits) add(b Bits) Bits {
	lo, carry := bits.Add64(a.Lo, b.Lo, 0)
	return Bits{lo, a.Hi + b.Hi + carry}
}

func (a Bits) sub(b Bits) Bits {
	lo, borrow := bits.Sub64(a.Lo, b.Lo, 0)
	return Bits{lo, a.Hi - b.Hi - borrow}
}

func (a Bits) negatedIf(negate bool) Bits {
	if negate {
		return Bits{}.sub(a)
	}
	return a
}

// magnitude splits a value of p into its absolute value and its sign.
func (a Bits) magnitude(p Primitive) (Bits, bool) {
	negative := p.IsSigned() && a.isNegative()
	return a.negatedIf(negative), negative
}

// mul multiplies without signs, and reports whether the product lost bits.
func (a Bits) mul(b Bits) (Bits, bool) {
	hi, lo := bits.Mul64(a.Lo, b.Lo)
	lostLeft, left := bits.Mul64(a.Hi, b.Lo)
	lostRight, right := bits.Mul64(a.Lo, b.Hi)
	hi, carry := bits.Add64(hi, left+right, 0)
	return Bits{lo, hi}, a.Hi != 0 && b.Hi != 0 || lostLeft|lostRight|carry != 0
}

// divide divides without signs by a divisor that is not zero.
func (a Bits) divide(b Bits) (quotient, remainder Bits) {
	if b.Hi == 0 {
		quotient.Hi = a.Hi / b.Lo
		quotient.Lo, remainder.Lo = bits.Div64(a.Hi%b.Lo, a.Lo, b.Lo)
		return quotient, remainder
	}
	for shift := a.length() - b.length(); shift >= 0; shift-- {
		if part := b.shiftLeft(uint(shift)); !a.below(part) {
			a = a.sub(part)
			quotient.Lo |= 1 << shift
		}
	}
	return quotient, a
}

func (a Bits) length() int {
	if a.Hi != 0 {
		return 64 + bits.Len64(a.Hi)
	}
	return bits.Len64(a.Lo)
}

func (a Bits) shiftLeft(n uint) Bits {
	if n >= 64 {
		return Bits{Hi: a.Lo << (n - 64)}
	}
	return Bits{a.Lo << n, a.Hi<<n | a.Lo>>(64-n)}
}

func (a Bits) shiftRight(n uint) Bits {
	if n >= 64 {
		return Bits{Lo: a.Hi >> (n - 64)}
	}
	return Bits{a.Lo>>n | a.Hi<<(64-n), a.Hi >> n}
}
