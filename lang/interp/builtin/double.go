package builtin

import "math"

// double is the exact sum of two floats, of which lo is below the last digit of hi: some 106 bits in all.
type double struct{ hi, lo float64 }

func exactly(x float64) double { return double{hi: x} }

var one = exactly(1)

// sum adds two floats without loss.
func sum(a, b float64) double {
	hi := a + b
	part := hi - a
	return double{hi, (a - (hi - part)) + (b - part)}
}

// product multiplies two floats without loss.
func product(a, b float64) double {
	hi := float64(a * b) // The conversion keeps Go from fusing this with what follows.
	return double{hi, math.FMA(a, b, -hi)}
}

func (a double) neg() double { return double{-a.hi, -a.lo} }

func (a double) scaled(exponent int) double {
	return double{math.Ldexp(a.hi, exponent), math.Ldexp(a.lo, exponent)}
}

func (a double) add(b double) double {
	high := sum(a.hi, b.hi)
	return sum(high.hi, high.lo+a.lo+b.lo)
}

func (a double) sub(b double) double { return a.add(b.neg()) }

func (a double) mul(b double) double {
	high := product(a.hi, b.hi)
	return sum(high.hi, high.lo+a.hi*b.lo+a.lo*b.hi)
}

func (a double) div(b double) double {
	quotient := a.hi / b.hi
	return sum(quotient, a.sub(b.mul(exactly(quotient))).hi/b.hi)
}

func (a double) sqrt() double {
	root := math.Sqrt(a.hi)
	if root == 0 {
		return a
	}
	return sum(root, a.sub(product(root, root)).hi/(2*root))
}
