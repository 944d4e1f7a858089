package constexpr_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	. "tally/constexpr"
)

func equationsOf(text string) (equations []Equation) {
	for _, t := range given(text).Assumptions {
		equations = append(equations, Equation{t.Args[0], t.Args[1]})
	}
	return equations
}

func describe(s Solution) string {
	if s.Impossible >= 0 {
		return fmt.Sprint("impossible at ", s.Impossible)
	}
	s.Bindings = slices.Clone(s.Bindings)
	slices.SortFunc(s.Bindings, func(a, b Binding) int { return strings.Compare(a.Variable.Name, b.Variable.Name) })
	if s.Condition != nil {
		return fmt.Sprint(Model(s.Bindings), " if ", s.Condition)
	}
	return Model(s.Bindings).String()
}

func TestSolveBindsWhatHasOneValue(t *testing.T) {
	for _, c := range [][3]string{
		{"", "n + 1 == 4", "?n = 3"},
		{"", "14 == 3*n + 2", "?n = 4"},
		{"", "2*n == 7", "impossible at 0"},
		{"", "n + 3 == 2", "impossible at 0"},
		{"", "k - 10 == 246", "impossible at 0"},
		{"", "-i == 5", "?i = -5"},
		{"", "a + b == 7; a - b == 3", "?a = 5, ?b = 2"},
		{"", "a + b == 6; a - b == 3", "impossible at 1"},
		{"", "a + b == 2; a - b == 6", "impossible at 1"},
		{"", "a + b == 3; 2*a + 2*b == 6", ""},
		{"", "a + b + c == 3; a + b == 2", "?c = 1"},
		{"", "a + b == 0", "?a = 0, ?b = 0"},
		{"", "3*a + 5*b == 8", "?a = 1, ?b = 1"},
		{"", "3*a + 5*b == 7", "impossible at 0"},
		{"", "n - n == 0", ""},
		{"", "n/2 == 3", ""},
		{"", "n/2 == 3; n%2 == 1", "?n = 7"},
		{"", "n/2 == 3; n/3 == 1; n%5 == 0", "impossible at 1"},
		{"", "n*n == 9", "?n = 3"},
		{"", "n*n == 8", "impossible at 0"},
		{"", "n*n == 1000006000009", "?n = 1000003"},
		{"", "n*n*n + 2*n == 1000002000", "?n = 1000"},
		{"", "n*(n+1)/2 == 5050", "?n = 100"},
		{"", "n*(n+1)/2 == 500000500000", "?n = 1000000"},
		{"", "i*i == 9", ""},
		{"", "i*i == 0", "?i = 0"},
		{"", "i*i*i == -27", "?i = -3"},
		{"", "a*b == 7", ""},
		{"", "a*b == 12; a == 3", "?a = 3, ?b = 4"},
		{"", "square(n) == 4", ""},
		{"", "n^1 == 4", ""},
		{"", "square(n) + m == 10; n == 3", "?m = 1, ?n = 3"},
		{"", "NEXT(n) == 4", "?n = 3"},
		{"", "usize(k) == 255", "?k = 255"},
		{"", "usize(k) == 256", "impossible at 0"},
		{"", "u8(n) == 3", ""},
		{"", "!p == true", "?p = false"},
		{"", "(n > 0) == false", "?n = 0"},
		{"", "(n > 0) == true", ""},
		{"", "Some(n) == Some(3)", "?n = 3"},
		{"", "Some(n) == None", "impossible at 0"},
		{"", "pair(a+1, 2*b) == pair(5, 8)", "?a = 4, ?b = 4"},
		{"", "pair(n, n+1) == pair(2, 4)", "impossible at 0"},

		{"", "2*n == 2*M + 4", "?n = M + 2"},
		{"", "2*n == A*B + B*A", "?n = A * B"},
		{"", "n - 1 == M", "?n = M + 1"},
		{"", "i + 1 == J", "?i = J - 1"},
		{"", "n + 1 == M", "?n = M - 1 if M >= 1"},
		{"M > 0", "n + 1 == M", "?n = M - 1"},
		{"M == 0", "n + 1 == M", "impossible at 0"},
		{"", "2*n == M", "?n = M / 2 if M % 2 == 0"},
		{"", "2*n + 1 == M", "?n = (M - 1) / 2 if M % 2 == 1"},
		{"", "2*n == 2*M + 1", "impossible at 0"},
		{"", "n + 1 == LEN + 3", "?n = LEN::<G> + 2"},
		{"", "a + b == X + 2*Y; a - b == X", "?a = X + Y, ?b = Y"},
		{"", "n/2 == M; n%2 == 1", "?n = 2 * M + 1"},
		{"", "usize(k) + 1 == M", "?k = (M - 1) as u8 if M >= 1 && M - 1 <= 255"},
		{"", "usize(k) == usize(L)", "?k = L"},
		{"", "n*M == 3*M", ""},
		{"M > 0", "n*M == 3*M", "?n = 3"},
		{"M > 0", "n*M == A*M", "?n = A"},
		{"M > 0", "n*M == A", "?n = A / M if A % M == 0"},
		{"", "n*(M+1) + 2 == A", "?n = (A - 2) / (M + 1) if A >= 2 && (A - 2) % (M + 1) == 0"},
		{"", "n*M == A", ""},
		{"", "n*n == M*M", "?n = M"},
		{"", "i*i == J*J", ""},
		{"", "n/2 + (n+1)/2 == M", "?n = M"},
		{"M == 9", "n*n == M", "?n = 3"},
		{"O == Some(4)", "Some(n) == O", "?n = O.0"},
		{"", "pair(a, b+1) == T", "?a = T.0, ?b = T.1 - 1 if T.1 >= 1"},
		{"", "Some(n) == O", "?n = O.0 if matches!(O, Some { .. })"},
		{"", "n*n == M*M + 2*M + 1", "?n = M + 1"},
		{"", "array(a, 2*b) == R", "?a = R[0], ?b = R[1] / 2 if R[1] % 2 == 0"},
		{"M < 0", "n/2 == M", ""},
		{"", "k + 14 == (L+39)/2", "?k = (L + 39) / 2 - 14"},
		{"", "k + 200 == L/2", "impossible at 0"},
		{"", "5 - (L-k)*191 == L", ""},
		{"", "(i8(u8(g)) - Z/12)*39 == Z", ""},
	} {
		if got := describe(given(c[0]).Solve(equationsOf(c[1]))); got != c[2] {
			t.Errorf("given %q, solving %q gives %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestSolveFollowsALongChainBackwards(t *testing.T) {
	const links = 5000
	unknown := func(i int) *Term { return NewInferConst(i, "N", Usize.Type()) }
	var equations []Equation
	for i := range links {
		equations = append(equations, Equation{NewBinop(OpAdd, unknown(i), NewUsize(1)), NewBinop(OpAdd, unknown(i+1), NewUsize(0))})
	}
	solution := Context{}.Solve(append(equations, Equation{unknown(links), NewUsize(links)}))
	if !slices.Contains(solution.Bindings, Binding{unknown(0), NewUsize(0)}) {
		t.Errorf("%d unknowns are bound, but not the first to 0", len(solution.Bindings))
	}
}

func TestUndeterminedNamesWhatAHeaderLoses(t *testing.T) {
	for _, c := range [][3]string{
		{"N", "N + 1", "[]"},
		{"N", "2*N", "[]"},
		{"N", "N*N", "[]"},
		{"N", "N*N*N + N", "[]"},
		{"N", "Some(N)", "[]"},
		{"N", "NEXT(N)", "[]"},
		{"N", "N/2; N%2", "[]"},
		{"K", "usize(K)", "[]"},
		{"P", "!P", "[]"},
		{"A; B", "A + B; A - B", "[]"},
		{"A; B", "A; square(A) + B", "[]"},
		{"A; B", "A + B", "[A B]"},
		{"A; B", "A; A*B", "[B]"},
		{"N", "N/2", "[N]"},
		{"N", "N - N", "[N]"},
		{"N", "u8(N)", "[N]"},
		{"N", "square(N)", "[N]"},
		{"N", "3", "[N]"},
		{"I", "I*I", "[I]"},
	} {
		header := NewAdt(item("S"), given(c[1]).Assumptions...)
		if got := fmt.Sprint(given("").Undetermined(given(c[0]).Assumptions, []*Term{header})); got != c[2] {
			t.Errorf("%v leaves %s undetermined, want %s", header, got, c[2])
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, c := range [][2]string{{"Concrete", "n + 1 == 4"}, {"Generic", "n + 1 == M"}, {"System", "a + b == 7; a - b == 3"}, {"Stuck", "a + b == 7"}, {"Waiting", "a + 1 == 2*b"}} {
		context, equations := given("M > 0"), equationsOf(c[1])
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				ForgetAnswers()
				context.Solve(equations)
			}
		})
	}
}
