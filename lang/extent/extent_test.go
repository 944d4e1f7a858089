package extent_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tally/lang/diag"
	"tally/lang/extent"
	"tally/lang/internal/sample"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

func TestEachMarkedAccessIsReportedAndNoOther(t *testing.T) {
	p := sample.Open(t, "testdata/bounds.tally")
	found := map[int][]string{}
	for _, d := range p.Diagnostics() {
		severity := map[diag.Severity]string{diag.Error: "error", diag.Warning: "warning"}[d.Severity]
		found[sample.Line(d.Place)] = append(found[sample.Line(d.Place)], severity+": "+d.Message)
	}
	for i, line := range strings.Split(p.Text, "\n") {
		code, mark, _ := strings.Cut(line, " // ")
		severity, words, _ := strings.Cut(mark, ": ")
		got := found[i+1]
		if mark == "" && got == nil || len(got) == 1 && mark != "" && strings.HasPrefix(got[0], severity) && strings.Contains(got[0], words) {
			continue
		}
		t.Errorf("line %d, %s: got %q, want %q", i+1, strings.TrimSpace(code), got, mark)
	}
}

func TestWhereClauseIsOfferedOnlyWhereItHelps(t *testing.T) {
	const header = "fn f<const N: usize, const M: usize>(a: &[u8; N])"
	for body, want := range map[string]string{
		"a[0];":                       "N >= 1",
		"a[N - 2];":                   "N >= 2",
		"for k in 0..M { a[k]; }":     "N >= M",
		"for k in 0..M { a[k + 2]; }": "N >= M + 2",
		"for k in M..N { a[k - 1]; }": "M >= 1",
		"for k in 0..N { a[k + 1]; }": "",
		"for k in 0..N { a[k + N]; }": "",
	} {
		p := sample.New(t, header+" { "+body+" }")
		fixes := p.Diagnostics()[0].Fixes
		if want == "" {
			if fixes != nil {
				t.Errorf("%s: offered %s", body, fixes[0].Title)
			}
			continue
		}
		fixed := p.Apply(fixes...)
		if !strings.Contains(fixed.Text, "where const { "+want+" }") || len(fixed.Diagnostics()) > 0 {
			t.Errorf("%s: the fix gives %s", body, fixed.Text)
		}
	}
}

func TestReportAsTextAndJSON(t *testing.T) {
	p := sample.Open(t, "testdata/report.tally")
	report := extent.Describe(p.DB, p.Defs)
	sample.Golden(t, "testdata/report.txt", report.Text())
	sample.Golden(t, "testdata/report.json", extent.Describe(p.DB, []*resolve.Def{p.Def("gather")}).JSON())
	assertReadsBack(t, report)
}

func TestManualShowsWhatItsExampleGives(t *testing.T) {
	const manual = "../../docs/extents.md"
	_, example, _ := strings.Cut(sample.Contents(t, manual), "```rust\n")
	example, _, _ = strings.Cut(example, "```")
	p := sample.New(t, example)
	sample.Quotes(t, manual, extent.Describe(p.DB, p.Defs).Text())
}

func assertReadsBack(t *testing.T, report *extent.Report) {
	t.Helper()
	var read extent.Report
	if err := json.Unmarshal([]byte(report.JSON()), &read); err != nil || !reflect.DeepEqual(&read, report) {
		t.Errorf("the JSON does not read back (%v):\n%s", err, report.JSON())
	}
}

func TestHoverOnArraysAndIndices(t *testing.T) {
	p := sample.Open(t, "testdata/report.tally")
	var out strings.Builder
	for _, at := range []string{"src: &[i32; N]", "k + 1]", "out[k] =", "+ 1];\n        }", "nbh[k]", "corners[5]", "N - 1 {"} {
		n := p.File.NodeAt(strings.Index(p.Text, at))
		def := p.Defs[slices.IndexFunc(p.Defs, func(def *resolve.Def) bool { return def.Item == n.Item() })]
		fmt.Fprintf(&out, "-- at %q\n%s\n", at, extent.Analyze(p.DB, def, p.DB.Body(def)).Summary(n))
	}
	sample.Golden(t, "testdata/hovers.txt", out.String())
}

// Each read by a loop variable, in each stencil of the conformance cases, is made indirect in turn.
func TestIndirectionUndefinesItsOwnDimensionAlone(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/cases/extents/*.tally")
	mutants := 0
	for _, path := range append(paths, "../../testdata/cases/design/indirections.tally", "testdata/report.tally") {
		p := sample.Open(t, path)
		for _, def := range p.Defs {
			if !def.Node().Attribute("stencil").Exists() {
				continue
			}
			analysis, tree := extent.Analyze(p.DB, def, p.DB.Body(def)), def.Node().Tree()
			for id := range syntax.ID(tree.Len()) {
				n := tree.Node(id)
				access, _, _ := strings.Cut(analysis.Summary(n), "\n")
				if n.Kind() == syntax.Index && strings.Contains(access, ": read, shift") {
					mutants++
					checkMutant(t, p, def, n, analysis.Function)
				}
			}
		}
	}
	if mutants < 30 {
		t.Errorf("only %d reads were mutated", mutants)
	}
}

func checkMutant(t *testing.T, p *sample.Program, def *resolve.Def, read syntax.Node, before *extent.Function) {
	t.Helper()
	mutant := p.Apply(diag.Fix{Edits: []diag.Edit{
		{Place: read.Right().Before(), Text: "TABLE["},
		{Place: read.Right().After(), Text: "]"},
		{Place: def.Node().Before(), Text: "const TABLE: [usize; 1] = [0];\n"},
	}})
	mutant.Diagnostics()
	report := extent.Describe(mutant.DB, []*resolve.Def{mutant.Def(def.Name)})
	assertReadsBack(t, report)
	base, depth := read.Value(), 0
	for ; base.Kind() == syntax.Index; depth++ {
		base = base.Value()
	}
	after := report.Functions[0].Arrays
	for _, array := range before.Arrays {
		changed := after[slices.IndexFunc(after, func(a *extent.Array) bool { return a.Name == array.Name })]
		for i, was := range array.Dimensions {
			is := changed.Dimensions[i]
			if array.Name == base.Text() && i == depth {
				if is.Extent.Undefined == "" || is.Read.Undefined == "" || is.Read.Gaps != nil {
					t.Errorf("%s in %s: still defined\n%s", read.Text(), def.Name, report.Text())
				}
			} else if summaryOf(is) != summaryOf(was) {
				t.Errorf("%s in %s changed %s from %s to %s", read.Text(), def.Name, array.Name, summaryOf(was), summaryOf(is))
			}
		}
	}
}

// summaryOf spells a dimension without the texts of its accesses, in which a mutation shows.
func summaryOf(d *extent.Dimension) (text string) {
	if d.Extent != nil {
		text = d.Extent.Least + " " + d.Extent.Greatest
	}
	for _, coverage := range []*extent.Coverage{d.Read, d.Written} {
		if text += ";"; coverage != nil {
			text += fmt.Sprint(coverage.Intervals, coverage.Gaps)
		}
	}
	return text
}

func TestLongStencilIsStillProved(t *testing.T) {
	const header = "#[stencil] fn f<const N: usize>(a: &[u8; N], skip: &[bool; N]) { for k in 0..N {"
	var aliases strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&aliases, "let v%d = v%d;", i+1, i)
	}
	for _, body := range []string{
		strings.Repeat("if skip[k] { continue; }", 100) + "if k == 7 { a[7]; }",
		"if k + 1 >= N { break; }" + strings.Repeat("let _ = k % N;", 100) + "a[k + 1];",
		"let v0 = k;" + aliases.String() + "if v1000 > 0 { a[k]; }",
	} {
		if found := sample.Check(t, header+body+"} }", false); len(found) > 0 {
			t.Errorf("%.60s gets %s", body, sample.List(found))
		}
	}
}

const manyAccesses = 10_000

// crowds are functions with many accesses, given by the text for each. The first needs no prover, the others do.
var crowds = map[string]string{
	"shifts":  "out[k] = src[k + %d];",
	"guards":  "if k + %d < N { out[k + %[1]d] = src[k]; }",
	"assumed": "out[0] = small[%d];",
	"cases":   "if k == %d { out[k] = out[%[1]d]; } else",
	"exits":   "if k + %d >= N { continue; } out[k + %[1]d] = src[k];",
}

// crowded returns a function with many accesses, and the line of the one that is out of bounds.
func crowded(pattern string, accesses int) (text string, faultLine int) {
	lines := []string{
		"fn f<const N: usize, const M: usize>(src: &[u8; N + 10000], small: &[u8; M], out: &mut [u8; N])",
		"where const { M > 10000 } { for k in 0..N {",
	}
	for i := range accesses / 2 {
		if lines = append(lines, fmt.Sprintf(pattern, i)); i == accesses/3 {
			lines, faultLine = append(lines, "{ out[N] = 0; }"), len(lines)+1
		}
	}
	return strings.Join(lines, "\n") + "\n{} } }", faultLine
}

func findPlantedFault(tb testing.TB, text string, line int) {
	tb.Helper()
	if found := sample.Check(tb, text, false); len(found) != 1 || sample.Line(found[0].Place) != line {
		tb.Fatalf("got %d diagnostics, want the one on line %d", len(found), line)
	}
}

func TestOneFaultIsFoundAmongManyAccesses(t *testing.T) {
	for name, pattern := range crowds {
		t.Run(name, func(t *testing.T) {
			text, line := crowded(pattern, manyAccesses/10)
			findPlantedFault(t, text, line)
		})
	}
}

// BenchmarkManyAccesses measures the whole check of the program, from its text.
func BenchmarkManyAccesses(b *testing.B) {
	for name, pattern := range crowds {
		b.Run(name, func(b *testing.B) {
			text, line := crowded(pattern, manyAccesses)
			for b.Loop() {
				findPlantedFault(b, text, line)
			}
		})
	}
}
