package extent_test

import (
	"flag"
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tally/lang/diag"
	"tally/lang/extent"
	"tally/lang/internal/sample"
)

var programs = flag.Int("programs", 50, "how many random functions to run")

// generator writes functions with one access, inside loops, guards and exits.
type generator struct {
	*rand.Rand
	variables []string
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) small() string { return strconv.Itoa(g.IntN(4)) }

func (g *generator) constant() string {
	return g.pick("N", "N", "N", "M", "N + 1", "N - 1", "N / 2", "N + M", g.small(), "5", g.pick("N.min(M)", "N.saturating_sub(1)", "half(N)"))
}

func (g *generator) value() string {
	if len(g.variables) == 0 {
		return g.constant()
	}
	k := g.pick(g.variables...)
	return g.pick(k, k, k+" + "+g.small(), k+" - "+g.small(), k+" + M", "2 * "+k, k+" / 2", "N - 1 - "+k,
		"("+k+" + 1) % N", k+" + "+g.pick(g.variables...), k+" * M", g.clamped(k), "(("+k+" as isize - 1) as usize)")
}

func (g *generator) clamped(k string) string {
	return "usize::" + g.pick("min", "max", "saturating_sub", "abs_diff") + "(" + k + g.pick("", " + 1", " - 1") + ", " + g.constant() + ")"
}

// limit returns a value that is small enough to end a loop, which the cast of a negative number is not.
func (g *generator) limit() string {
	for {
		if value := g.value(); !strings.Contains(value, "isize") {
			return value
		}
	}
}

func (g *generator) condition() string {
	test := func() string {
		return g.value() + g.pick(" < ", " <= ", " > ", " >= ", " == ", " != ") + g.constant()
	}
	return g.pick(test(), test(), test(), test()+" && "+test(), test()+" || "+test(), "!("+test()+")", test()+" && coin(&M)",
		"(1.."+g.constant()+").contains(&("+g.value()+"))", "matches!(("+g.value()+", M), (0, _) | (_, 1..))")
}

func (g *generator) exit() string {
	if len(g.variables) == 0 {
		return g.pick("if "+g.condition()+" { return; }", "")
	}
	return "if " + g.condition() + " { " + g.pick("break", "break", "continue", "return", "break 'k0", "continue 'k0") + "; }"
}

func (g *generator) statement(depth int) string {
	switch choice := g.IntN(6); {
	case depth == 0:
		return `println!("{}", a[` + g.value() + `]);`
	case choice < 2 || len(g.variables) == 0 && choice < 4:
		k := fmt.Sprint("k", len(g.variables))
		span := g.pick("0", "0", "1", g.value()) + g.pick("..", "..", "..=") + g.pick(g.constant(), g.constant(), g.limit())
		span = g.pick(span, span, span, "("+span+").rev()", "("+span+").step_by(2)", "("+span+").skip(1)")
		g.variables = append(g.variables, k)
		defer func() { g.variables = g.variables[:len(g.variables)-1] }()
		return "'" + k + ": for " + k + " in " + span + " {\n" + g.statement(depth-1) + "\n}"
	case choice == 2:
		return "if " + g.condition() + g.pick(" {\n", " {} else {\n") + g.statement(depth-1) + "\n}"
	case choice == 3:
		return g.statement(depth-1) + "\n" + g.exit()
	}
	return g.exit() + "\n" + g.statement(depth-1)
}

// function returns a program whose array holds its own indices, so that a run prints those that it touches.
func (g *generator) function() string {
	return "fn f<const N: usize, const M: usize>(a: [usize; " + g.pick("N", "N", "N + 1", "N + M", "4") + "]) " +
		g.pick("", "", "where const { N >= 2 } ", "where const { M <= N } ") + "{\n" + g.statement(1+g.IntN(4)) + "\n}\n" +
		"fn coin(n: &usize) -> bool { n % 2 == 0 }\nfn half(n: usize) -> usize { n / 2 }\n"
}

// sizes are values for N and M.
type sizes struct{ n, m int }

func (s sizes) areAllowed(text string) bool {
	return (s.n >= 2 || !strings.Contains(text, "{ N >= 2 }")) && (s.m <= s.n || !strings.Contains(text, "{ M <= N }"))
}

// evaluate computes a reported limit with Go's own constant arithmetic.
func (s sizes) evaluate(t *testing.T, limit string) int {
	t.Helper()
	limit = strings.NewReplacer("N.min(M)", "min(N, M)", "N.saturating_sub(1)", "max(N - 1, 0)", "half(N)", "(N / 2)").Replace(limit)
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, strings.NewReplacer("N", strconv.Itoa(s.n), "M", strconv.Itoa(s.m)).Replace(limit))
	if err != nil {
		t.Fatal(err)
	}
	value, _ := constant.Int64Val(result.Value)
	return int(value)
}

// run returns the indices that the function touches, and the line on which it then panics, if it does.
func (s sizes) run(t *testing.T, text string) (touched []int, fatal string) {
	t.Helper()
	output, failure := sample.Run(t, text+fmt.Sprintf("fn main() { f::<%d, %d>(std::array::from_fn(|i| i)); }", s.n, s.m))
	for word := range strings.FieldsSeq(output) {
		index, _ := strconv.Atoi(word)
		touched = append(touched, index)
	}
	if failure == nil || strings.Contains(failure.Message, "zero") {
		return touched, ""
	}
	place := failure.Stack[len(failure.Stack)-1].Node
	return touched, place.Span().File.Line(sample.Line(place) - 1)
}

var witnessed = regexp.MustCompile("`([NM]) = (\\d+)`")

// witnessOf returns the sizes that a warning names. A parameter that it leaves out may have any allowed value.
func witnessOf(d *diag.Diagnostic, text string) sizes {
	values := map[string]int{}
	for _, match := range witnessed.FindAllStringSubmatch(d.Message, -1) {
		values[match[1]], _ = strconv.Atoi(match[2])
	}
	if _, isNamed := values["N"]; !isNamed && !(sizes{0, values["M"]}).areAllowed(text) {
		values["N"] = max(2, values["M"])
	}
	return sizes{values["N"], values["M"]}
}

// runAll runs a function for all small sizes, holds the indices that it touches to the reported intervals, and says
// whether its access ever fails.
func runAll(t *testing.T, text string, dimension *extent.Dimension) (everFails bool) {
	t.Helper()
	for i := range 18 {
		s := sizes{i / 3, i % 3}
		if !s.areAllowed(text) {
			continue
		}
		touched, fatal := s.run(t, text)
		everFails = everFails || strings.Contains(fatal, "println")
		for _, index := range touched {
			holds := func(r extent.Range) bool { return s.evaluate(t, r.Start) <= index && index < s.evaluate(t, r.End) }
			if read := dimension.Read; read.Undefined == "" && (!slices.ContainsFunc(read.Intervals, holds) || slices.ContainsFunc(read.Gaps, holds)) {
				t.Fatalf("for %+v, %d lies outside %+v:\n%s", s, index, read, text)
			}
		}
	}
	return everFails
}

// runWitnesses makes sure that the function panics for the values that each warning names, and counts those.
func runWitnesses(t *testing.T, p *sample.Program) (count int) {
	t.Helper()
	for _, d := range p.Diagnostics() {
		// A warning with the note speaks of the runs that get past a test which the analysis does not follow.
		if d.Severity == diag.Error || len(d.Notes) > 0 {
			continue
		}
		count++
		// The ends of a range require nothing, so one may overflow in a turn before that of the witness.
		if _, fatal := witnessOf(d, p.Text).run(t, p.Text); !strings.Contains(fatal, "println") && !strings.Contains(fatal, ": for ") {
			t.Errorf("%s, but the run does not fail there:\n%s", d.Message, p.Text)
		}
	}
	return count
}

func TestAnalysisAgreesWithTheInterpreter(t *testing.T) {
	var warned, proved, failing, missed int
	for seed := range uint64(*programs) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p := sample.New(t, (&generator{Rand: rand.New(rand.NewPCG(seed, 4))}).function())
			dimension := extent.Describe(p.DB, p.Defs).Functions[0].Arrays[0].Dimensions[0]
			warned += runWitnesses(t, p)
			switch bounds, fails := dimension.Accesses[0].Bounds, runAll(t, p.Text, dimension); {
			case bounds == extent.InRange && fails:
				t.Errorf("proved in range, but it fails:\n%s", p.Text)
			case bounds == extent.InRange:
				proved++
			case fails:
				if failing++; bounds != extent.OutOfRange {
					missed++
				}
			}
		})
	}
	t.Logf("%d proved, %d witnesses run; %d fail for small sizes, of which %d got no warning", proved, warned, failing, missed)
	if proved < *programs/5 || warned < *programs/5 || missed > failing/4 {
		t.Error("too few accesses were decided")
	}
}
