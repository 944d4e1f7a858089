package constexpr_test

import (
	"math"
	"testing"

	. "tally/constexpr"
)

func TestSpanFollowsThePlainBounds(t *testing.T) {
	for _, c := range []struct {
		conditions, constant string
		want                 Span
	}{
		{"", "7", Span{7, 7}},
		{"N == 3", "N", Span{3, 3}},
		{"2*N >= 5 && N < 9; M < 2", "N", Span{3, 8}},
		{"3*I <= -4", "I", Span{math.MinInt64, -2}},
		{"N + M < 4; N < 2 || N > 8", "N", Span{math.MinInt64, math.MaxInt64}},
	} {
		got, bounded := SpanOf(term(c.constant), given(c.conditions).Assumptions)
		if got != c.want || bounded != (got != Span{math.MinInt64, math.MaxInt64}) {
			t.Errorf("given %q, %s lies in %v (%v), want %v", c.conditions, c.constant, got, bounded, c.want)
		}
	}
}
