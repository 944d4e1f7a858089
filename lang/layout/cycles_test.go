package layout_test

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"

	"tally/lang/diag"
	"tally/lang/internal/sample"
)

func fixesOf(diagnostics []*diag.Diagnostic) (fixes []diag.Fix) {
	for _, d := range diagnostics {
		fixes = append(fixes, d.Fixes...)
	}
	return fixes
}

func TestFixBoxesAtTheBestDepth(t *testing.T) {
	for text, want := range map[string]string{
		"struct N(Option<N>);":                                          "struct N(Option<Box<N>>);",
		"struct N([(u8, N); 2], Vec<N>);":                               "struct N([(u8, Box<N>); 2], Vec<N>);",
		"struct N(Option<Self>);":                                       "struct N(Option<Box<Self>>);",
		"struct N<T>(T, Option<N<(T, T)>>);":                            "struct N<T>(T, Option<Box<N<(T, T)>>>);",
		"struct N(Result<N, N>); struct Outside(N);":                    "struct N(Result<Box<N>, Box<N>>); struct Outside(N);",
		"struct N(W<N, N>); struct W<A, B>(A, Box<B>);":                 "struct N(W<Box<N>, N>); struct W<A, B>(A, Box<B>);",
		"struct N(L); type L = Option<N>;":                              "struct N(Box<L>); type L = Option<N>;",
		"struct N(Option<N>); struct Box;":                              "struct N(Option<std::boxed::Box<N>>); struct Box;",
		"#[stub]\nstruct A(B); struct B(Option<A>);":                    "struct A(B); struct B(Option<Box<A>>);",
		"#[stub] struct A(u8);":                                         "struct A(u8);",
		"trait K {} impl K for N {} struct N(W<N>); struct W<T: K>(T);": "trait K {} impl K for N {} struct N(Box<W<N>>); struct W<T: K>(T);",
	} {
		p := sample.New(t, text)
		if fixed := p.Apply(fixesOf(p.Diagnostics())...); fixed.Text != want || len(fixed.Diagnostics()) > 0 {
			t.Errorf("%s\nbecomes %s, with %d diagnostics", text, fixed.Text, len(fixed.Diagnostics()))
		}
	}
}

func TestCycleThatClosesForSomeArgumentsIsReportedAtTheUse(t *testing.T) {
	found := sample.New(t, `trait Next { type Of; }
		struct Link<T: Next>(Option<T::Of>);
		impl Next for u8 { type Of = Link<u8>; }
		impl Next for u16 { type Of = u16; }
		struct Fine(Link<u16>);
		struct Endless(Link<u8>);
		const SIZE: usize = size_of::<Endless>();`).Diagnostics()
	if len(found) != 1 || found[0].Code != diag.TypeCycle || sample.Line(found[0].Place) != 6 {
		t.Errorf("got %s", sample.List(found))
	}
}

// isAcyclicWithout peels off types that hold none of the rest. holds has a set of bits for each type.
func isAcyclicWithout(holds []uint, stubs uint) bool {
	rest := (1<<len(holds) - 1) &^ stubs
	for range holds {
		for i, held := range holds {
			if held&rest == 0 {
				rest &^= 1 << i
			}
		}
	}
	return rest == 0
}

func TestStubsAreAsFewAsBruteForceFindsAndTheirFixesLeaveNoCycle(t *testing.T) {
	byValue := []string{"%s", "Option<%s>", "[%s; 0]", "(u8, %s)", "Near<%s, u8>", "Alias<%s>"}
	byPointer := []string{"Box<%s>", "Vec<%s>", "&'static %s", "fn(%s)", "Near<u8, %s>"}
	random := rand.New(rand.NewPCG(4, 2))
	for range 300 {
		holds, text := make([]uint, 1+random.IntN(9)), ""
		for i := range holds {
			text += fmt.Sprintf("struct T%d(", i)
			for range random.IntN(5) {
				target, wrappers := random.IntN(len(holds)), byPointer
				if random.IntN(4) > 0 {
					holds[i], wrappers = holds[i]|1<<target, byValue
				}
				text += fmt.Sprintf(wrappers[random.IntN(len(wrappers))], fmt.Sprint("T", target)) + ", "
			}
			text += ");\n"
		}
		p := sample.New(t, text+"struct Near<A, B>(A, Box<B>); type Alias<T> = Option<(T, T)>;")
		stubs, fewest := uint(0), len(holds)
		for _, d := range sample.Only(diag.CycleStub, p.Diagnostics()) {
			stubs |= 1 << (sample.Line(d.Place) - 1)
		}
		for set := range uint(1) << len(holds) {
			if isAcyclicWithout(holds, set) {
				fewest = min(fewest, bits.OnesCount(set))
			}
		}
		if bits.OnesCount(stubs) != fewest || !isAcyclicWithout(holds, stubs) {
			t.Fatalf("stubs %b, but %d are the fewest for\n%s", stubs, fewest, text)
		}
		if fixed := p.Apply(fixesOf(p.Diagnostics())...); len(fixed.Diagnostics()) > 0 {
			t.Fatalf("the fixes leave %s in\n%s", sample.List(fixed.Diagnostics()), fixed.Text)
		}
	}
}

const manyTypes = 10_000

// tangles give the fields of type i among n.
var tangles = map[string]func(i, n int) string{
	// Every type lies on one cycle by value.
	"ring": func(i, n int) string { return fmt.Sprintf("Option<T%d>", (i+1)%n) },
	// Every type lies on cycles through pointers, and one of those lacks its Box.
	"planted": func(i, n int) string {
		if i == n/2 {
			return fmt.Sprintf("Box<T%d>, T%d", i+1, i+7)
		}
		return fmt.Sprintf("Box<T%d>, Vec<T%d>, [T%d; %d]", (i+1)%n, i*7%n, max(i-1, 0), i%3)
	},
	// Cycles by value cross everywhere, and need many stubs.
	"dense": func(i, n int) string { return fmt.Sprintf("T%d, T%d, T%d", (i+1)%n, (i*7+3)%n, (i*i+11)%n) },
}

func tangled(fields func(i, n int) string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "struct T%d(%s);\n", i, strings.Replace(fields(i, n), "[T0; 0]", "u8", 1))
	}
	return text.String()
}

func findOneTangle(tb testing.TB, text string) {
	tb.Helper()
	if found := sample.Only(diag.TypeCycle, sample.Check(tb, text, false)); len(found) != 1 {
		tb.Fatalf("got %d errors, want one type-cycle", len(found))
	}
}

func TestLargeTangleGetsOneError(t *testing.T) {
	for name, fields := range tangles {
		t.Run(name, func(t *testing.T) { findOneTangle(t, tangled(fields, manyTypes/5)) })
	}
}

// BenchmarkLargeTangle measures the whole check of the program, from its text.
func BenchmarkLargeTangle(b *testing.B) {
	for name, fields := range tangles {
		b.Run(name, func(b *testing.B) {
			text := tangled(fields, manyTypes)
			for b.Loop() {
				findOneTangle(b, text)
			}
		})
	}
}
