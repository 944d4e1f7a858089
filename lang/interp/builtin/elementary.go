package builtin

import "math"

// Go's elementary functions are often off in the last digit, so that 1000.log10() is not 3, while those that Rust
// calls nearly always round correctly. These work with twice the digits, and so round correctly too.

var (
	ln2  = double{math.Ln2, 2.3190468138462996e-17}
	ln10 = double{math.Ln10, -2.1707562233822494e-16}
	// halfPi is the sum of these.
	halfPi = [...]float64{math.Pi / 2, 6.123233995736766e-17, -1.4973849048591698e-33}
)

// series sums the terms x^n/n! for n from start on in steps of one or two, each the one before times factor/(..n).
func series(first, factor double, start, step int) double {
	// The terms that are slight beside the total need only the digits of one float.
	const slight, negligible = 0x1p-28, 0x1p-82
	n := start
	divisor := func() float64 {
		if n += step; step == 2 {
			return float64(n * (n - 1))
		}
		return float64(n)
	}
	total, term := first, first
	for math.Abs(term.hi) > math.Abs(total.hi)*slight {
		term = term.mul(factor).div(exactly(divisor()))
		total = total.add(term)
	}
	rest := 0.0
	for small := term.hi; math.Abs(small) > math.Abs(total.hi)*negligible; rest += small {
		small *= factor.hi / divisor()
	}
	return total.add(exactly(rest))
}

// expParts returns e^x as (1 + fraction) * 2^exponent.
func expParts(x double) (fraction double, exponent int) {
	k := math.Round(x.hi / math.Ln2)
	rest := x.sub(ln2.mul(exactly(k)))
	return series(rest, rest, 1, 1), int(k)
}

func exp(x double) double {
	fraction, exponent := expParts(x)
	return fraction.add(one).scaled(exponent)
}

func expm1(x double) double {
	fraction, exponent := expParts(x)
	if exponent == 0 {
		return fraction
	}
	return fraction.add(one).scaled(exponent).sub(one)
}

// log1p improves Go's answer by a step of Newton's method, as the other inverse functions do.
func log1p(x double) double {
	if math.Abs(x.hi) > 0.5 {
		return log(x.add(one))
	}
	guess := exactly(math.Log1p(x.hi))
	back := expm1(guess)
	return guess.add(x.sub(back).div(back.add(one)))
}

func log(x double) double {
	_, exponent := math.Frexp(x.hi / math.Sqrt2)
	return log1p(x.scaled(-exponent).sub(one)).add(ln2.mul(exactly(float64(exponent))))
}

func sincos(x float64) (sin, cos double) {
	quarters, rest := math.Round(x/halfPi[0]), exactly(x)
	for _, part := range halfPi {
		rest = rest.sub(product(quarters, part))
	}
	factor := rest.mul(rest).neg()
	sin, cos = series(rest, factor, 1, 2), series(one, factor, 0, 2)
	for range int64(quarters) & 3 {
		sin, cos = cos, sin.neg()
	}
	return sin, cos
}

func atan2(y, x double) double {
	guess := math.Atan2(y.hi, x.hi)
	sin, cos := sincos(guess)
	return exactly(guess).add(y.mul(cos).sub(x.mul(sin)).div(x.mul(cos).add(y.mul(sin))))
}

// cathetus returns the root of 1 - x².
func cathetus(x double) double { return one.sub(x).mul(one.add(x)).sqrt() }

func pow(x, y float64) double {
	size := exp(log(exactly(math.Abs(x))).mul(exactly(y)))
	if x < 0 && math.Mod(y, 2) != 0 {
		return size.neg()
	}
	return size
}

func cbrt(x double) double {
	guess := exactly(math.Cbrt(x.hi))
	square := guess.mul(guess)
	return guess.add(x.sub(square.mul(guess)).div(square.mul(exactly(3))))
}

// sinhCosh keeps the digits of a small sinh by going through e^x - 1.
func sinhCosh(x double) (sinh, cosh double) {
	up, down := expm1(x), expm1(x.neg())
	return up.sub(down).scaled(-1), up.add(down).scaled(-1).add(one)
}

func hypot(a, b float64) double {
	_, exponent := math.Frexp(max(math.Abs(a), math.Abs(b)))
	a, b = math.Ldexp(a, -exponent), math.Ldexp(b, -exponent)
	return product(a, a).add(product(b, b)).sqrt().scaled(exponent)
}
