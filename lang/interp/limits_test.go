package interp_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"tally/lang/diag"
)

var slow = flag.Bool("slow", false, "also try the limits that take seconds to reach")

// numbered repeats a text n times, with %[1]d for the number of each and %[2]d for the next.
func numbered(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func TestWhatIsWithinTheLimitsWorks(t *testing.T) {
	const depth = "fn depth(n: u32) -> u32 { if n == 1 { 1 } else { 1 + depth(n - 1) } }"
	for name, test := range map[string]struct{ body, want string }{
		"turns":          {"let mut i = 0; while i < 49_999_990 { i += 1 } i", "49999990"},
		"frames":         {depth + "depth(10_000)", "10000"},
		"a large array":  {"fn at(a: &[u8]) -> u8 { a[7] } let mut a = [1u8; 250 << 20]; a[7] = 2; at(&a) as u32", "2"},
		"a growing Vec":  {"let mut v = Vec::new(); for _ in 0..250 { v.push([0u8; 1 << 20]) } v.len() as u32", "250"},
		"a cloned list":  {"let a = list(1_000_000); (a.clone() == a) as u32", "1"},
		"no size":        {"([(); 1 << 60].len() >> 59) as u32", "2"},
		"doubled tuples": {"let t = ();" + strings.Repeat("let t = (t, t);", 60) + "vec![t.clone(); 2].len() as u32", "2"},
		"many locals":    {"let mut x0 = 0;" + numbered(20_000, "let x%[2]d = x%[1]d + 1;") + "x20000", "20000"},
		"a long chain":   {"let mut n = 1; n" + strings.Repeat(" + n", 20_000), "20001"},
		"many branches":  {"let mut n = 7777;" + numbered(10_000, "if n == %d { %d } else ") + "{ 0 }", "7778"},
		"many moves": {
			numbered(3000, "let v%d = vec![%d];") + numbered(3000, "if v%[1]d[0] > 0 { drop(v%[1]d) }") + numbered(3000, "v%[1]d.len();") + "v9[0]", "10",
		},
		"doubled closures": {"let f0 = |x: u32| x + 1;" + numbered(20, "let f%[2]d = |x| f%[1]d(f%[1]d(x));") + "f20(0)", "1048576"},
	} {
		t.Run(name, func(t *testing.T) {
			withHost(t, lists+"fn job() -> u32 {"+test.body+"}", func(h *host) {
				if got := h.value(t, "job").Debug(0); got != test.want {
					t.Errorf("got %s, want %s", got, test.want)
				}
			})
		})
	}
}

func TestWhatIsPastALimitIsRefusedWithItsPlace(t *testing.T) {
	const steps, frames, bytes, work = "50 million loop turns", "10,000 deep", "256 MiB", "32 GiB"
	for name, test := range map[string]struct {
		body, want string
		slow       bool
	}{
		"an endless loop":        {body: "loop {}", want: steps},
		"endless recursion":      {body: "job()", want: frames},
		"through the library":    {body: "(0..1).for_each(|_| job())", want: frames},
		"through a pointer":      {body: "let f: fn() = job; f()", want: frames},
		"countless alternatives": {body: "match [0; 40] { [" + strings.Repeat("_ | _,", 40) + "] if [0][0] > 0 => {} _ => {} }", want: steps, slow: true},
		"a huge array":           {body: "[0u8; 1 << 40];", want: bytes},
		"a huge Vec":             {body: "vec![0u64; usize::MAX];", want: bytes},
		"a growing Vec":          {body: "let mut v = Vec::new(); loop { v.push([0u8; 1 << 20]) }", want: bytes},
		"large frames":           {body: "let a = [0u8; 1 << 20]; job(); a.len();", want: bytes, slow: true},
		"a long list":            {body: "list(40_000_000);", want: bytes, slow: true},
		"a derived method":       {body: "#[derive(Default)] struct S(Box<S>); S::default();", want: bytes, slow: true},
		"large copies":           {body: "let mut a = [0u8; 1 << 16]; loop { a = [1; 1 << 16] }", want: work, slow: true},
		"large allocations":      {body: "loop { vec![0u8; 1 << 20]; }", want: work, slow: true},
		"a nearly full heap":     {body: "let kept = list(11_000_000); while kept != List::Nil { vec![0u8; 1000]; }", want: work, slow: true},
	} {
		t.Run(name, func(t *testing.T) {
			if test.slow && !*slow {
				t.Skip("it needs -slow")
			}
			withHost(t, lists+"fn job() {"+test.body+"}", func(h *host) {
				_, failure := h.prepare("job").Run(h)
				if failure == nil || failure.Code != diag.EvalLimit || !strings.Contains(failure.Message, test.want) {
					t.Fatalf("it fails with %v, want %q", failure, test.want)
				}
				if len(failure.Stack) == 0 || failure.Stack[0].Def.Name != "job" {
					t.Errorf("the call stack has %d frames, and does not start in the job", len(failure.Stack))
				}
			})
		})
	}
}

func TestSlowStepsArePolledMoreOften(t *testing.T) {
	for name, body := range map[string]string{
		"a long body":   "let mut x = 1u32; for _ in 0..10_000 {" + strings.Repeat("x ^= 5;", 10_000) + "}",
		"large copies":  "let mut a = [0u8; 1 << 20]; for _ in 0..100 { a = [1; 1 << 20] }",
		"long compares": "let a = vec![97; 1 << 20]; let a = std::str::from_utf8(&a).unwrap(); for _ in 0..200 { a == a; }",
	} {
		withHost(t, "fn job() {"+body+"}", func(h *host) {
			e := h.prepare("job")
			if _, failure := e.Run(h); failure != nil || h.polls < 5+e.Steps()>>16 {
				t.Errorf("%s is polled %d times in %d steps (failure: %v)", name, h.polls, e.Steps(), failure)
			}
		})
	}
}

func TestAMillionNodesAreBuiltComparedAndShownCutShort(t *testing.T) {
	withHost(t, lists+"fn long() -> (bool, List) { let one = list(1_000_000); (one == list(1_000_000), one) }", func(h *host) {
		value := h.value(t, "long")
		if got, want := value.Debug(31), "(true, Cons(999999, Cons(999998…"; got != want {
			t.Errorf("shown as %q, want %q", got, want)
		}
		if got := value.HeapBytes(); got != 16_000_000 {
			t.Errorf("it holds %d bytes", got)
		}
		if _, failure := value.Term(); failure == nil || failure.Code != diag.EvalLimit {
			t.Errorf("as a term it fails with %v", failure)
		}
	})
}
