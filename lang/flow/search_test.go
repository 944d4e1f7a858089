package flow_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"tally/lang/diag"
	"tally/lang/source"
	"tally/lang/workspace"
)

// randomArm returns a pattern for the type (i8, Option<bool>, &[bool]).
func randomArm(r *rand.Rand) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	flag := func() string { return pick("true", "false", "_") }
	n := r.IntN(3) - 1
	return fmt.Sprintf("(%s, %s, %s)",
		pick("_", "_", fmt.Sprint(n), fmt.Sprint(n, ".."), fmt.Sprint("..", n), fmt.Sprint("..=", n, " | 1..")),
		pick("_", "_", "None", "Some("+flag()+")", "None | Some("+flag()+")"),
		pick("_", "_", "[]", "["+flag()+"]", "["+flag()+", ..]", "[.., "+flag()+"]", "["+flag()+", .., "+flag()+"]", "[_, "+flag()+"]"))
}

// covers runs the patterns on a value of every kind that the random ones can tell apart.
func covers(t *testing.T, patterns []string) (covered bool) {
	t.Helper()
	w := workspace.New(workspace.Options{})
	w.SetText(source.NewFile(path, `const COVERS: () = for n in -2i8..=2 { for o in [None, Some(false), Some(true)] {
		for bits in 0..8 { for len in 0..=3 {
			let flags = [bits & 1 > 0, bits & 2 > 0, bits & 4 > 0];
			assert!(matches!((n, o, &flags[..len]), `+strings.Join(patterns, " | ")+`));
		} }
	} };`))
	err := w.Read(t.Context(), func(s *workspace.Snapshot) {
		errors := s.Check()
		if covered = len(errors) == 0; !covered && errors[0].Code != diag.ConstEval {
			t.Fatalf("%v: %s", patterns, errors[0].Message)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return covered
}

func TestVerdictsAndMissingArmsAgreeWithRunningTheMatch(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	verdicts := map[bool]int{}
	for range 200 {
		arms := make([]string, 2+r.IntN(24))
		for i := range arms {
			arms[i] = randomArm(r)
		}
		missing := missingArms(t, "fn f(v: (i8, Option<bool>, &[bool])) { match v { "+strings.Join(arms, " => {} ")+" => {} } }")
		verdicts[len(missing) == 0]++
		if covers(t, arms) != (len(missing) == 0) || !covers(t, append(arms, missing...)) {
			t.Fatalf("%v is said to miss %v", arms, missing)
		}
	}
	if min(verdicts[true], verdicts[false]) < 40 {
		t.Errorf("the sample is lopsided: %v", verdicts)
	}
}

// Saying that 13 pigeons cannot have 12 holes to themselves takes any such search exponential work.
func TestAnIntractableMatchIsRefused(t *testing.T) {
	const pigeons, holes = 13, 12
	var arms strings.Builder
	for a := range pigeons {
		for b := range a {
			for hole := range holes {
				fields := strings.Fields(strings.Repeat("_ ", pigeons))
				fields[a], fields[b] = fmt.Sprint("H::V", hole), fmt.Sprint("H::V", hole)
				fmt.Fprintf(&arms, "[%s] => {} ", strings.Join(fields, ", "))
			}
		}
	}
	errors := errorsIn(t, fmt.Sprintf("enum H { %s } fn f(v: [H; %d]) { match v { %s } }", repeated(holes, "V%d, "), pigeons, &arms))
	if len(errors) != 1 || errors[0].Code != diag.InputLimit {
		t.Errorf("got %v", errors)
	}
}
