package differential

import (
	"flag"
	"testing"
)

var (
	count = flag.Uint64("functions", 40, "how many functions to compare with rustc")
	first = flag.Uint64("seed", 1, "the seed of the first function")
)

// batch is how many functions share one run of rustc.
const batch = 250

func TestTallyAgreesWithRustc(t *testing.T) {
	if !HasRust() {
		t.Skip("there is no `rustc +nightly` to compare with")
	}
	var counts Counts
	for seed, end := *first, *first+*count; seed < end; {
		var cases []Case
		for ; seed < end && len(cases) < batch; seed++ {
			cases = append(cases, Generate(seed))
		}
		differences, err := Compare(t.Context(), t.TempDir(), cases, &counts)
		if err != nil {
			t.Fatal(err)
		}
		for _, d := range differences {
			t.Error(d)
		}
		t.Logf("up to seed %d: %+v", seed-1, counts)
	}
	if counts.Returned < int(*count)/3 {
		t.Error("too few of the functions return a value for the comparison to mean much")
	}
}
