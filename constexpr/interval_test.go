package constexpr_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"tally/constexpr"
)

func sumOf(name string) constexpr.Affine {
	return constexpr.AffineOf(constexpr.NewParam(int(name[0]-'A'), name, constexpr.Usize.Type()))
}

func between(start, end int64) constexpr.Interval {
	return constexpr.NewInterval(constexpr.AffineNumber(start), constexpr.AffineNumber(end))
}

func shiftBy(n int64) constexpr.Extent {
	return constexpr.Offset{}.Shifted(constexpr.AffineNumber(n)).Extent()
}

func TestSumsAreSpelledWithTheirSigns(t *testing.T) {
	n, r, zero := sumOf("N"), sumOf("R"), constexpr.Affine{}
	half := constexpr.AffineOf(constexpr.NewBinop(constexpr.OpDiv, n.Term(), constexpr.NewUsize(2)))
	for want, sum := range map[string]constexpr.Affine{
		"0":           n.Minus(n),
		"-R":          zero.Minus(r),
		"N - R - 1":   zero.Minus(r).Plus(n).Plus(constexpr.AffineNumber(-1)),
		"8 - 2 * R":   constexpr.AffineNumber(8).PlusTimes(-2, r),
		"N / 2 + R":   half.Plus(r),
		"3 * (N / 2)": zero.PlusTimes(3, half),
	} {
		if got := sum.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOverflowMakesAnIntervalUndefined(t *testing.T) {
	huge := constexpr.Affine{}.PlusTimes(1<<40, constexpr.AffineNumber(1<<40))
	if huge.IsNatural() || constexpr.NewInterval(constexpr.Affine{}, huge).IsDefined() {
		t.Errorf("2^80 was taken for %s", huge)
	}
}

func TestUndefinedSpreadsAndIsDeclined(t *testing.T) {
	var c constexpr.Context
	indirect := constexpr.Indirect("nbh").Shifted(constexpr.AffineNumber(1)).Extent()
	if c.Merge(shiftBy(1), indirect).IsDefined() || c.Merge(indirect, shiftBy(1)).IsDefined() {
		t.Error("merging lost the undefined extent")
	}
	undefined := between(0, 4).Shifted(indirect)
	if undefined.IsDefined() || undefined.Shifted(shiftBy(1)).IsDefined() || c.Hull(between(0, 4), undefined).IsDefined() ||
		c.Clipped(undefined, sumOf("N")).IsDefined() {
		t.Error("the undefined interval did not spread")
	}
	if _, err := undefined.Margins(sumOf("N")); !errors.Is(err, constexpr.ErrUndefined) {
		t.Error("the margins of an undefined interval were not declined")
	}
	coverage := c.Cover(c.Cover(constexpr.Coverage{}, undefined), between(0, 4))
	if _, err := c.Gaps(coverage, sumOf("N")); !errors.Is(err, constexpr.ErrUndefined) {
		t.Error("the gaps of an undefined coverage were not declined")
	}
}

func TestLimitsOfUnknownOrderAreKeptUntilAssumptionsOrderThem(t *testing.T) {
	a, b := constexpr.NewInterval(constexpr.Affine{}, sumOf("A")), constexpr.NewInterval(constexpr.Affine{}, sumOf("B"))
	if got := (constexpr.Context{}).Hull(a, b).String(); got != "0..max(A, B)" {
		t.Errorf("without assumptions: %s", got)
	}
	ordered := constexpr.Context{Assumptions: []*constexpr.Term{sumOf("B").Minus(sumOf("A")).NotNegative()}}
	if got := ordered.Hull(a, b).String(); got != "0..B" {
		t.Errorf("given B >= A: %s", got)
	}
}

func TestCoverageAndGapsAgreeWithSetsOfNumbers(t *testing.T) {
	const length = 24
	var c constexpr.Context
	random := rand.New(rand.NewPCG(7, 1))
	runs := func(set [length]bool, member bool) (spelled []string) {
		for start, i := 0, 0; i <= length; i++ {
			if i == length || set[i] != member {
				if start < i {
					spelled = append(spelled, fmt.Sprintf("%d..%d", start, i))
				}
				start = i + 1
			}
		}
		return spelled
	}
	for range 500 {
		var set [length]bool
		var coverage constexpr.Coverage
		for range random.IntN(8) {
			start, shift := random.Int64N(length-6), random.Int64N(3)
			end := start + random.Int64N(5)
			coverage = c.Cover(coverage, between(start, end).Shifted(shiftBy(shift)))
			for i := start; i < end; i++ {
				set[i+shift] = true
			}
		}
		covered, _ := coverage.Intervals()
		gaps, _ := c.Gaps(coverage, constexpr.AffineNumber(length))
		same := func(i constexpr.Interval, s string) bool { return i.String() == s }
		if !slices.EqualFunc(covered, runs(set, true), same) || !slices.EqualFunc(gaps, runs(set, false), same) {
			t.Fatalf("got %v with gaps %v, want %v", covered, gaps, runs(set, true))
		}
	}
}
