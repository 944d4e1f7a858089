package constexpr_test

import (
	"testing"

	. "tally/constexpr"
)

func TestRequirementIsOfTheConstantAsWritten(t *testing.T) {
	for text, want := range map[string]string{
		"N + 1":                "<none>",
		"I - 1":                "<none>",
		"N + 1 - 1":            "<none>",
		"N / (M + 1)":          "<none>",
		"N - 1 + 1":            "N >= 1",
		"N - 1 - 2":            "N >= 3",
		"2*N - 3":              "N >= 2",
		"N/2 - 1":              "N >= 2",
		"A - B - C":            "A >= B && A - B >= C",
		"8 - N":                "N <= 8",
		"0 * (8 / N)":          "N != 0",
		"I % (J + 1)":          "J + 1 != 0",
		"square(N - 1)":        "N >= 1",
		"HIDDEN(N - 1)":        "N >= 1",
		"M == 0 || N-1 < 8":    "M == 0 || N >= 1",
		"M > 0 && N-1 < 8":     "M <= 0 || N >= 1",
		"N-1 < 8 && M > 0":     "N >= 1",
		"(N - 1) * (N - 1)":    "N >= 1",
		"f32(N) / f32(M) > 10": "<none>",
	} {
		if got := Requirement(term(text)).String(); got != want {
			t.Errorf("%s requires %s, want %s", text, got, want)
		}
	}
}

func TestSimplifyCollectsLikeTerms(t *testing.T) {
	for text, want := range map[string]string{
		"1 + N + N":             "2 * N + 1",
		"(A + B) * (A + B)":     "A * A + 2 * A * B + B * B",
		"A - B + 3":             "A + 3 - B",
		"-(I + J)":              "-I - J",
		"N - N":                 "0",
		"(2*N + 1) / 2":         "N",
		"square(N+N) + NEXT(0)": "square(2 * N) + 1",
		"NEXT(N) > 1 + N - 1":   "N + 1 > N",
		"K * 16 * 16":           "K * 16 * 16",
	} {
		if got := given("").Simplify(term(text)).String(); got != want {
			t.Errorf("%s simplifies to %s, want %s", text, got, want)
		}
	}
}

func TestMissingIsTheSimplestClause(t *testing.T) {
	for _, c := range [][3]string{
		{"", "N > 0", "N > 0"},
		{"", "N + 1 >= 2", "N >= 1"},
		{"", "2*N + M < M + 7", "N <= 3"},
		{"", "A + 1 <= B", "B > A"},
		{"", "N/2 >= 2", "N >= 4"},
		{"", "2*N + 2 == 8", "N == 3"},
		{"", "N >= 1 && N-1 >= 2", "N >= 3"},
		{"", "N >= 1 && lucky(N-1)", "N >= 1 && lucky(N - 1)"},
		{"A > 0", "A >= 1 && B >= 1", "B >= 1"},
		{"", "N + 1 == N", "<none>"},
		{"N == 0", "N >= 1", "<none>"},
	} {
		if got := given(c[0]).Missing(term(c[1])).String(); got != c[2] {
			t.Errorf("given %q, %q misses %s, want %s", c[0], c[1], got, c[2])
		}
	}
}
