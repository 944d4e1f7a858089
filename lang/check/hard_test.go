package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tally/lang/diag"
	"tally/lang/internal/sample"
)

// each joins the lines that a format gives for the numbers below n. It takes the number as [1], and the next as [2].
func each(n int, separator, format string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i, i+1)
	}
	return strings.Join(parts, separator)
}

type hardProgram struct {
	name, text string
	errors     []diag.Code
}

// hardPrograms would take exponential or quadratic time by the plainest means. The lists in them have n members.
func hardPrograms(n int) []hardProgram {
	power := func(sum string) string { return strings.Repeat(sum+" * ", 19) + sum }
	forwards, backwards := power("(A0 + A1 + A2 + A3 + A4 + A5)"), power("(A5 + A4 + A3 + A2 + A1 + A0)")
	params := func(n int) string { return each(n, ", ", "const A%[1]d: usize") }
	nested := each(40, "", "N == 2 * %[1]d || N > %[1]d && (") + "N == 80" + strings.Repeat(")", 40)
	doubling := "type D0<T> = T;" + each(60, "\n", "type D%[2]d<T> = (D%[1]d<T>, D%[1]d<T>);")
	return []hardProgram{
		{"TwentiethPower", fmt.Sprintf(`fn f<%[1]s>(a: [u8; %[2]s]) -> [u8; %[3]s] { a }
			fn g<%[1]s>(a: [u8; %[2]s]) -> [u8; %[3]s + 1] { a }`, params(6), forwards, backwards),
			[]diag.Code{diag.ConstMismatch}},
		{"TwoHundredAssumptions", fmt.Sprintf(`fn f<%s>() where %s { [0u8; A200 - A0 - 200]; [0u8; A200 - A0 - 201]; }`,
			params(201), each(200, ", ", "const { A%d < A%d }")),
			[]diag.Code{diag.ConstUnproven}},
		{"FortyNestedDisjunctions", `fn even<const N: usize>() where const { N % 2 == 0 } {}
			fn f<const N: usize>() where const { ` + nested + ` } { even::<N>(); even::<{ N + 1 }>(); }`,
			[]diag.Code{diag.ConstUnproven}},
		{"DoublingAliases", doubling + `fn same<T>(a: D60<T>) {}
			fn f<const N: usize>(a: D60<[u8; N + 1]>) -> D60<[u8; 1 + N]> { same(a.clone()); a }
			fn g(a: D60<u8>) -> D60<u16> { a }`,
			[]diag.Code{diag.TypeMismatch}},
		{"DoublingValues", "fn two<T>(t: T) -> (T, T) { todo!() } fn f() -> bool { let a = 1;" + strings.Repeat("let a = two(a);", 60) + "a == a }", nil},
		{"DoublingDepth", "type D0<T> = (T,);" + each(60, "\n", "type D%[2]d<T> = D%[1]d<D%[1]d<T>>;") + "fn f(a: D60<u8>) {}",
			[]diag.Code{diag.InputLimit}},
		{"DeepOpenType", "fn f() -> bool { let a = " + strings.Repeat("Some(", 200) + "1" + strings.Repeat(")", 200) + "; a == a }", nil},
		{"ImplsOnOneType", "struct S<T, const N: usize>(T); trait Tr { fn f() {} } fn again<T: Tr>() {}" +
			each(n, "\n", "impl<T> Tr for S<T, %[1]d> {} fn f%[1]d<T>() { again::<S<T, %[1]d>>() }") + "impl Tr for S<u8, 7> {}",
			[]diag.Code{diag.ImplOverlap}},
		{"ImplsOnRanges", "struct S<const N: usize>; trait Tr { fn f() {} }" + each(n, "\n", `
			impl<const N: usize> Tr for S<N> where const { 2 * N >= 10 * %[1]d && N < 5 * %[2]d } {}
			impl<const N: usize> S<N> where const { N == %[1]d } { fn g() {} }
			fn f%[1]d() { S::<{ 5 * %[1]d + 4 }>::f(); S::<%[1]d>::g() }`) +
			"impl Tr for S<9> {} impl<const N: usize> S<N> where const { N <= 0 } { fn g() {} }",
			[]diag.Code{diag.ImplOverlap, diag.ImplOverlap}},
		{"ChainOfSupertraits", each(n, "\n", "trait T%d: T%d {}") + fmt.Sprintf("trait T%d {}", n), nil},
		{"ManyMembers", "trait Tr {" + each(n, "\n", "fn f%[1]d(&self);") + "} impl Tr for u8 {" + each(n, "\n", "fn f%[1]d(&self) {}") + "}", nil},
	}
}

func (p hardProgram) check(tb testing.TB) {
	diagnostics := sample.Check(tb, p.text, false)
	var codes []diag.Code
	for _, d := range diagnostics {
		codes = append(codes, d.Code)
	}
	if !slices.Equal(codes, p.errors) {
		tb.Errorf("got %.500s, want %v", sample.List(diagnostics), p.errors)
	}
}

func TestHardProgramsGetTheirAnswers(t *testing.T) {
	for _, p := range hardPrograms(100) {
		t.Run(p.name, func(t *testing.T) { p.check(t) })
	}
}

// The prover remembers its answers, so only the first turn tells its time: run this with -benchtime 1x.
func BenchmarkHardPrograms(b *testing.B) {
	for _, p := range hardPrograms(10_000) {
		b.Run(p.name, func(b *testing.B) {
			for b.Loop() {
				p.check(b)
			}
		})
	}
}
