package constexpr_test

import (
	"fmt"
	"strings"
	"testing"

	. "tally/constexpr"
)

func TestProvesTrueClaims(t *testing.T) {
	for _, c := range [][2]string{
		{"", "(A+B)*C == A*C + B*C"},
		{"", "N - 1 + 1 == N"},
		{"", "-(I-J) == J + -1*I"},
		{"", "2*N/2 == N"},
		{"", "N/2 + (N+1)/2 == N"},
		{"", "N/2/3 == N/6"},
		{"", "(N + 4*M)%4 == N%4"},
		{"", "(A%2 + B%2)%2 == (A+B)%2"},
		{"", "A/B*B + A%B == A"},
		{"", "(A*B + C)/B == A + C/B"},
		{"", "A%B < B && A/B <= A"},
		{"A%B == 0", "A/B*B == A"},
		{"", "(N>>1)>>2 == N/8"},
		{"M == 3", "N>>M == N/8"},
		{"M == 2", "N/M == N/2"},
		{"", "-I/2 == -(I/2)"},
		{"I >= 0", "(2*I+1)/2 == I"},
		{"", "(N > 0) == !(N == 0)"},
		{"", "!(P && Q) == (!Q || !P)"},
		{"", "usize(P) + usize(!P) == 1"},
		{"", "usize(u32(K)) == usize(K)"},
		{"", "usize(K+L) == usize(L) + usize(K)"},
		{"N < 256", "usize(u8(N)) == N"},
		{"N < 256", "usize(u8(N))*M == N*M"},
		{"", "usize(u8(N)) == N%256"},
		{"", "u64(u32(W)) <= u64(W)"},
		{"I >= 0", "i64(u32(I)) == i64(I)"},
		{"H >= 'a' && H <= 'z'", "u32(H) - 97 < 26"},
		{"", "u32(H) != 0xD800"},
		{"A < B; B < C", "A + 2 <= C"},
		{"3*N > 7", "N >= 3"},
		{"N%4 == 0 && N != 0", "N/2 >= 2"},
		{"N == 3 || N > 10", "N > 2 && N != 7"},
		{"2*A == 2*B + 1", "false"},
		{"M > 5 && M < 6", "N == 9"},
		{"A > 0 && B > 0", "A*B > 0"},
		{"A > 0 && B > 0 && C > 0", "A*B*C >= 1"},
		{"I >= 0 && J >= 0", "I*J >= 0"},
		{"I >= 1 && J >= 2", "(I-1)*(J-2) >= 0"},
		{"", "I*I >= 0"},
		{"", "LEN*square(N) + 1 > 0"},
		{"B > 0", "A*B >= A"},
		{"A == B + 1", "A*C == B*C + C"},
		{"A <= B; B <= A", "A*C == B*C"},
		{"N == A*B", "N*C == A*(B*C)"},
		{"N == 3", "N*M == 3*M"},
		{"N*N == 9", "N == 3"},
		{"", "(A+1)&B == B&(1+A)"},
		{"A == C", "A|B == B|C"},
		{"", "square(N+1)*M == M*square(1+N)"},
		{"A == B", "square(square(A)) == square(square(B))"},
		{"A == B", "A/C == B/C"},
		{"N == 3", "square(N) == 9"},
		{"N == 3", "square(square(N)) == 81"},
		{"A + B == 3", "square(A+B) == 9"},
		{"N == 3", "1<<N == 8"},
		{"lucky(N+1)", "lucky(1+N)"},
		{"", "NEXT(NEXT(N)) == N + 2"},
		{"", "HIDDEN(N*1) == HIDDEN(N)"},
		{"", "ENDLESS(N) == ENDLESS(N+0)"},
		{"", "Some(N+N) == Some(2*N)"},
		{"", "Some(N) != None"},
		{"N*N*N > 1000000", "N > 100"},
		{"O == Some(A); O == Some(B)", "A == B"},
		{"T == pair(A, 2)", "T.x + T.y == A + 2"},
		{"", "T == pair(T.x, T.y)"},
		{"", "array(A+B, 1) == array(B+A, 1)"},
		{"R == array(A, 2); N == 1", "R[N] == 2 && R[0] == A"},
		{`S == "a"`, `S != "b"`},
		{"U == V", "V == U"},
	} {
		if verdict := given(c[0]).Prove(term(c[1])); verdict.Answer != Proved || !given(c[0]).Proves(term(c[1])) {
			t.Errorf("given %q, %q is not proved: %+v", c[0], c[1], verdict)
		}
	}
}

func TestRefutesWithTheSmallestCounterexample(t *testing.T) {
	for _, c := range [][3]string{
		{"", "N + 1 == 2*N", "N = 0"},
		{"3*N > 7", "N >= 4", "N = 3"},
		{"M > 3", "N > 0", "N = 0"},
		{"LEN > 3", "N > 0", "N = 0"},
		{"N == 2 || N == 4", "N == 2", "N = 4"},
		{"", "N%1000003 == N", "N = 1000003"},
		{"", "N/4294967296 == 0", "N = 4294967296"},
		{"", "i64(N) >= 0", "N = 9223372036854775808"},
		{"", "A + 1000*B < 1000", "A = 0, B = 1"},
		{"", "I == 0", "I = 1"},
		{"", "(I > 0) == (I != 0)", "I = -1"},
		{"", "(2*I+1)/2 == I", "I = -1"},
		{"", "I>>1 == I/2", "I = -1"},
		{"", "I*(I*I-1)*(I*I-4)*(I*I-9) == 0", "I = 4"},
		{"", "A*B >= A", "A = 1, B = 0"},
		{"", "A/B*B == A", "A = 1, B = 2"},
		{"A*C == B*C", "A == B", "A = 0, B = 1, C = 0"},
		{"A >= 100; B >= 100; N == A*B", "N < 5", "A = 100, B = 100, N = 10000"},
		{"N <= 256", "usize(u8(N)) == N", "N = 256"},
		{"", "A|B == A^B", "A = 1, B = 1"},
		{"", "square(N) == N", "N = 2"},
		{"", "fussy(N) > 5", "N = 1"},
		{"N >= 20; M == square(N)", "M < 5", "M = 400, N = 20"},
		{"", "P || !Q", "P = false, Q = true"},
		{"H >= 'a'", "H == 'a'", "H = 'b'"},
		{"", "O == None", "O = Some(0)"},
		{"", "T.x == T.y", "T = (0, 1)"},
		{"", `S == ""`, `S = "a"`},
		{"", `S == "a"`, `S = ""`},
		{"", "R[0] == R[1]", "R = [0, 1]"},
		// A subtraction that is not reached says nothing of its operands.
		{"N == 0 || N-1 < 8", "N > 0", "N = 0"},
		{"P == (N > 0 && N-1 < 8)", "N > 0", "N = 0, P = false"},
		{"N == 0 || 8/N > 1", "N > 0", "N = 0"},
		{"", "N >= 1 && N-1 >= 0", "N = 0"},
	} {
		if verdict := given(c[0]).Prove(term(c[1])); verdict.Answer != Refuted || verdict.Model.String() != c[2] {
			t.Errorf("given %q, %q: got %+v, want %s", c[0], c[1], verdict, c[2])
		}
	}
}

func TestLeavesOpaqueTermsUnknownAndSaysWhy(t *testing.T) {
	for _, c := range [][3]string{
		{"", "square(N) == N*N", "`square(N)` is opaque"},
		{"N < 3", "square(N) == N*N", "`square(N)` is opaque"},
		{"", "N^0 == N", "`N ^ 0` is opaque"},
		{"", "LEN > 0", "`LEN::<G>` is opaque"},
		{"", "f32(N) == f32(N) || N < 0", "opaque"},
		{"A > 0 && B > 0", "A*A*A + B*B*B != C*C*C", ""},
	} {
		if verdict := given(c[0]).Prove(term(c[1])); verdict.Answer != Unknown || verdict.Reason == "" || !strings.Contains(verdict.Reason, c[2]) {
			t.Errorf("given %q, %q: got %+v", c[0], c[1], verdict)
		}
	}
}

func TestSatisfyFindsACommonValue(t *testing.T) {
	verdict := given("").Satisfy(term("7*A + 1 == N && A < 10 && N%11 == 10"))
	if verdict.Answer != Proved || verdict.Model.String() != "A = 6, N = 43" {
		t.Errorf("got %+v", verdict)
	}
	if verdict := given("lucky(N)").Satisfy(term("!lucky(N)")); verdict.Answer != Refuted {
		t.Errorf("a call is both true and false: %+v", verdict)
	}
}

// spy counts evaluations, and fails them with an error that may be costly.
type spy struct {
	program
	evaluations int
	costly      bool
}

func (s *spy) Evaluate(*Term) (*Term, error) {
	s.evaluations++
	return nil, s
}

func (s *spy) Error() string  { return "out of steps" }
func (s *spy) IsCostly() bool { return s.costly }

func TestProvesRunsNoFunctionAtValuesOfItsOwn(t *testing.T) {
	oracle := &spy{}
	c := Context{Oracle: oracle, Assumptions: []*Term{term("lucky(N)")}}
	if c.Proves(False) || c.Proves(term("square(M) > 3")) || oracle.evaluations > 0 {
		t.Errorf("%d evaluations", oracle.evaluations)
	}
}

func TestSearchStopsAtACostlyEvaluation(t *testing.T) {
	oracle := &spy{costly: true}
	if (Context{Oracle: oracle}).Prove(term("lucky(N)")).Answer != Unknown || oracle.evaluations != 1 {
		t.Errorf("%d evaluations", oracle.evaluations)
	}
}

func TestAnswersThatTookAnOracleAreNotShared(t *testing.T) {
	c, claim := given("N == 3"), term("square(N) == 9")
	if !c.Proves(claim) || (Context{Oracle: &spy{}, Assumptions: c.Assumptions}).Proves(claim) {
		t.Error("the answer does not follow the oracle")
	}
}

func TestErrorsAreEqualToAnything(t *testing.T) {
	if given("").Equal(Invalid, term("N")).Answer != Proved {
		t.Error("an error differs from N")
	}
	if (Context{Assumptions: []*Term{Invalid}}).Prove(term("N > 0")).Answer != Refuted {
		t.Error("an assumption with an error is not ignored")
	}
}

// A hardQuestion must be answered, or given up, within the budget.
type hardQuestion struct {
	name    string
	context Context
	claim   *Term
	want    Answer
}

func repeated(count int, separator string, each func(i int) string) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = each(i)
	}
	return strings.Join(parts, separator)
}

func hardQuestions() []hardQuestion {
	power := func(sum string) string { return repeated(20, "*", func(int) string { return sum }) }
	chain := repeated(200, ";", func(i int) string { return fmt.Sprintf("A%d < A%d", i, i+1) })
	dense := repeated(200, ";", func(i int) string {
		return fmt.Sprintf("%d*A%d + %d*A%d + %d >= %d*A%d", i%7+2, i%13, i%5+2, i%11, i, i%9+3, i%17)
	})
	nested := repeated(40, "", func(i int) string { return fmt.Sprintf("A%d > %d && (N == %d || ", i, i, 2*i) }) + "N == 80" + strings.Repeat(")", 40)
	choices := repeated(40, ";", func(i int) string { return fmt.Sprintf("A%d == 0 || A%d == 3", i, i) })
	sum := repeated(40, "+", func(i int) string { return fmt.Sprint("A", i) })
	squares, long, difference, cases := term("N + 1"), term("N"), term("N"), term("N == 0")
	for range 200 {
		squares = NewBinop(OpMul, squares, squares)
	}
	for i := range uint64(2000) {
		difference = NewBinop(OpSub, difference, term("M"))
		cases = Or(cases, NewBinop(OpEq, term("N"), NewUsize(2*i)))
	}
	for range 10_000 {
		long = NewBinop(OpAdd, long, NewUsize(1))
	}
	return []hardQuestion{
		{"PowerCommutes", given(""), term(power("(A+B+C+D+E+F)") + " == " + power("(F+E+D+C+B+A)")), Proved},
		{"PowerDiffers", given(""), term(power("(A+B+C+D+E+F)") + " == " + power("(A+B+C+D+E)")), Refuted},
		{"ChainOfAssumptions", given(chain), term("A0 + 200 <= A200"), Proved},
		{"ChainFallsShort", given(chain), term("A0 + 201 <= A200"), Refuted},
		{"DenseAssumptions", given(dense), term("A0 + A1 + A2 != 1000"), Unknown},
		{"NestedDisjunctions", given(nested), term("N%2 == 0"), Proved},
		{"IndependentDisjunctions", given(choices), term(sum + " != 61"), Unknown},
		{"RepeatedSquares", given(""), NewBinop(OpGt, squares, NewUsize(1)), Refuted},
		{"LongRequirement", Context{Assumptions: []*Term{Requirement(difference)}}, term("N != 1 || M == 0"), Unknown},
		{"LongDisjunction", Context{Assumptions: []*Term{cases}}, term("N%2 == 0"), Unknown},
		{"LongSum", given(""), NewBinop(OpEq, long, term("N + 10000")), Proved},
	}
}

func TestHardQuestionsEnd(t *testing.T) {
	for _, q := range hardQuestions() {
		if verdict := q.context.Prove(q.claim); q.want != Unknown && verdict.Answer != q.want {
			t.Errorf("%s: got %v (%s), want %v", q.name, verdict.Answer, verdict.Reason, q.want)
		}
	}
}

func BenchmarkHardQuestions(b *testing.B) {
	for _, q := range hardQuestions() {
		b.Run(q.name, func(b *testing.B) {
			var verdict Verdict
			for b.Loop() {
				ForgetAnswers()
				verdict = q.context.Prove(q.claim)
			}
			b.ReportMetric(float64(verdict.Answer), "answer")
		})
	}
}

func BenchmarkCommonQuestions(b *testing.B) {
	for _, c := range [][3]string{
		{"Ring", "", "(A+B)*C == A*C + B*C"},
		{"Bound", "N > 1; M < 9", "N >= 1"},
		{"Chain", "A < B; B < C", "A + 2 <= C"},
		{"Divisible", "N%4 == 0", "N/2*2 == N"},
		{"Consistent", "N > 77 && N%8 == 0; M < N", "false"},
		{"Refuted", "N > 2", "N >= 4"},
		{"Call", "A == B", "square(A) == square(B)"},
	} {
		context, claim := given(c[1]), term(c[2])
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				context.Proves(claim)
			}
		})
		b.Run(c[0]+"FirstTime", func(b *testing.B) {
			for b.Loop() {
				ForgetAnswers()
				context.Proves(claim)
			}
		})
	}
}
