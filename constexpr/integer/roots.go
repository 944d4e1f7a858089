package integer

import "slices"

// Roots returns, in rising order, the whole roots of the polynomial whose coefficient of x^i is p[i].
// The last coefficient must not be zero.
//
// Between the places where the difference p(x+1) - p(x) changes sign, p is monotonic on the whole numbers, so that
// bisection finds where p itself changes sign. The difference is a polynomial of lower degree.
func Roots(p []Int) []Int {
	var bound Int
	for _, coefficient := range p {
		bound = Max(bound, coefficient.Abs())
	}
	var roots []Int
	for _, x := range turns(p, bound.Neg().Sub(One), bound.Add(One)) {
		if evaluate(p, x).IsZero() {
			roots = append(roots, x)
		}
	}
	return roots
}

// turns returns rising points from lo to hi, among them both sides of every change in the sign of p.
func turns(p []Int, lo, hi Int) []Int {
	if len(p) <= 1 {
		return []Int{lo, hi}
	}
	points := []Int{lo}
	for _, end := range turns(difference(p), lo, hi)[1:] {
		last := evaluate(p, end).Sign()
		for from := points[len(points)-1]; evaluate(p, from).Sign() != last; from = points[len(points)-1] {
			change := firstChange(p, from, end)
			points = append(points, change.Sub(One), change)
		}
		points = append(points, end)
	}
	return slices.CompactFunc(points, func(a, b Int) bool { return a.Cmp(b) == 0 })
}

// firstChange returns the first point at which a monotonic p has another sign than at lo. There is one up to hi.
func firstChange(p []Int, lo, hi Int) Int {
	sign := evaluate(p, lo).Sign()
	for lo.Add(One).Less(hi) {
		if middle := lo.Add(hi).Floor(Of(2)); evaluate(p, middle).Sign() == sign {
			lo = middle
		} else {
			hi = middle
		}
	}
	return hi
}

func difference(p []Int) []Int {
	shifted := slices.Clone(p)
	for i := range shifted {
		for j := len(shifted) - 2; j >= i; j-- {
			shifted[j] = shifted[j].Add(shifted[j+1])
		}
		shifted[i] = shifted[i].Sub(p[i])
	}
	return shifted[:len(p)-1]
}

func evaluate(p []Int, x Int) (value Int) {
	for _, coefficient := range slices.Backward(p) {
		value = value.Mul(x).Add(coefficient)
	}
	return value
}

// Power returns a to the power n.
func Power(a Int, n int) Int {
	power := One
	for range n {
		power = power.Mul(a)
	}
	return power
}

// Root returns the nth root, rounded down, of a number that is not negative.
func Root(a Int, n int) (root Int) {
	for bit := a.BitLen() / n; bit >= 0; bit-- {
		if next := root.Add(PowerOfTwo(bit)); !a.Less(Power(next, n)) {
			root = next
		}
	}
	return root
}
