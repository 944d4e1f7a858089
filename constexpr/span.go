package constexpr

import "math"

// A Span holds the numbers from Least to Most. Its ends also stand for all numbers beyond 64 bits on their side.
type Span struct{ Least, Most int64 }

// SpanOf returns a span around the values of an integer constant that meet some conditions. It reads only their plain
// bounds, such as `N < 8`, and reports false if there are none and the constant is no value.
func SpanOf(t *Term, conditions []*Term) (Span, bool) {
	if t.isNumeral() {
		n := t.number().Int64()
		return Span{n, n}, true
	}
	var known []polynomial
	for _, condition := range conditions {
		known = appendBounds(known, condition)
	}
	everything := Span{math.MinInt64, math.MaxInt64}
	span := everything
	for _, bound := range known {
		switch varying, n := bound.split(); {
		case len(varying) != 1 || varying.degree() != 1 || varying[0].atoms[0] != t:
		case varying[0].coefficient.Sign() > 0:
			span.Least = max(span.Least, n.Neg().Ceil(varying[0].coefficient).Int64())
		default:
			span.Most = min(span.Most, n.Floor(varying[0].coefficient.Neg()).Int64())
		}
	}
	return span, span != everything
}
