package flow_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tally/lang/diag"
	"tally/lang/flow"
	"tally/lang/model"
	"tally/lang/source"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

const path = "main.tally"

// inspect hands over the checked body of the function f.
func inspect(t testing.TB, text string, use func(model.Program, *model.Facts, syntax.Node)) {
	t.Helper()
	w := workspace.New(workspace.Options{})
	w.SetText(source.NewFile(path, text))
	err := w.Read(t.Context(), func(s *workspace.Snapshot) {
		for _, def := range s.Defs(path) {
			if def.Name == "f" {
				use(s.Program(path), s.Program(path).Body(def), def.Node())
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}

func errorsIn(t testing.TB, text string) (errors []*diag.Diagnostic) {
	t.Helper()
	inspect(t, text, func(_ model.Program, facts *model.Facts, _ syntax.Node) { errors = facts.Diagnostics })
	return errors
}

// fixed applies every fix of the diagnostics.
func fixed(text string, diagnostics []*diag.Diagnostic) string {
	var edits []diag.Edit
	for _, d := range diagnostics {
		for _, fix := range d.Fixes {
			edits = append(edits, fix.Edits...)
		}
	}
	slices.SortFunc(edits, func(a, b diag.Edit) int { return cmp.Compare(b.Place.Span().Start, a.Place.Span().Start) })
	for _, edit := range edits {
		text = text[:edit.Place.Span().Start] + edit.Text + text[edit.Place.Span().End:]
	}
	return text
}

func TestFixesMakeThePlaceMutable(t *testing.T) {
	// Each `$` stands for the `mut ` that the fix inserts.
	for _, marked := range []string{
		"fn f() { let $n = 1; n += 1; }",
		"fn f() { let $n; n = 1; n = 2; }",
		"fn f($v: Vec<u8>) { v.push(1); }",
		"fn f(v: &$Vec<u8>) { v.push(1); }",
		"fn f(mut n: u8) { let r = &$n; *r = 1; }",
		"fn f(mut n: u8) { let $add = || n += 1; add(); }",
		"struct S { n: u8 } fn f(S { $n }: S) { n = 1; }",
		"struct S(u8); impl S { fn f(&$self) { self.0 = 1; } }",
		"struct S(u8); impl S { fn f($self) { self.0 = 1; } }",
		"fn f(&n: &u8) { n = 1; }",
		"fn f((n,): &mut (u8,), m: &mut u8) { n = m; }",
	} {
		text, want := strings.ReplaceAll(marked, "$", ""), strings.ReplaceAll(marked, "$", "mut ")
		errors := errorsIn(t, text)
		if got := fixed(text, errors); len(errors) != 1 || got != want {
			t.Errorf("%s: %d errors, fixed as %s", text, len(errors), got)
		} else if want != text && len(errorsIn(t, want)) > 0 {
			t.Errorf("%s still has an error", want)
		}
	}
}

func TestUnusedVariablesAreRenamed(t *testing.T) {
	const types = " struct S { a: u8, b: u8 }"
	for text, want := range map[string]string{
		"fn f(a: u8, b: u8, _c: u8) -> u8 { b }":                  "fn f(_a: u8, b: u8, _c: u8) -> u8 { b }",
		"fn f() { let mut n = 0; n = 1; n += 2; }":                "fn f() { let mut _n = 0; _n = 1; _n += 2; }",
		"fn f(r: Result<u8, u8>) { let (Ok(n) | Err(n)) = r; }":   "fn f(r: Result<u8, u8>) { let (Ok(_n) | Err(_n)) = r; }",
		"fn f(s: S) { let S { a, ref b } = s; }":                  "fn f(s: S) { let S { a: _a, b: ref _b } = s; }",
		"fn f(a: u8, b: u8) -> S { print!(\"{b}\"); S { a, b } }": "",
		"fn f(r: &mut u8, v: &mut [u8]) { *r = 1; v[0] += 1; }":   "",
		"impl S { fn f(&self) {} }":                               "",
		"fn f(n: u8) { missing(); }":                              "",
	} {
		inspect(t, text+types, func(_ model.Program, facts *model.Facts, root syntax.Node) {
			if got := fixed(text, flow.Unused(facts, root)); got != cmp.Or(want, text) {
				t.Errorf("%s: fixed as %s", text, got)
			}
		})
	}
}

func missingArms(t *testing.T, text string) (arms []string) {
	t.Helper()
	inspect(t, text, func(db model.Program, facts *model.Facts, root syntax.Node) {
		arms = flow.MissingArms(db, facts, root.Body().Value())
	})
	return arms
}

func TestMissingArmsAreSpelledAsTheOthers(t *testing.T) {
	const types = "mod m { pub enum E { A, B(u8, u8), C { n: u8 } } } use m::E; "
	for function, want := range map[string]string{
		"fn f(e: &E) { match e {} }":                             "E::A; E::B(_, _); E::C { .. }",
		"fn f(e: E) { match e { m::E::B(0, _) => {} } }":         "m::E::A; m::E::B(1..=u8::MAX, _); m::E::C { .. }",
		"fn f(o: Option<u8>) { match o { None if true => {} } }": "None; Some(_)",
		"fn f(o: Option<u8>) { match o { None | _ => {} } }":     "",
	} {
		if got := strings.Join(missingArms(t, types+function), "; "); got != want {
			t.Errorf("%s: got %s", function, got)
		}
	}
}

func repeated(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// Each of these would run out of steps if it took quadratic work.
var longMatches = map[string]string{
	"numbers":  "fn f(n: u32) { match n { " + repeated(10_000, "%d => {} ") + "10000.. => {} } }",
	"nested":   "fn f(n: u32) { match n { " + repeated(10_000, "0..=%d => {} ") + "10000.. => {} } }",
	"choices":  "fn f(n: u32) { match n { " + repeated(10_000, "%d | ") + "10000.. => {} } }",
	"pairs":    "fn f(p: (u32, bool)) { match p { " + repeated(5_000, "(%d, true) => {} (%[1]d, false) => {} ") + "(5000.., _) => {} } }",
	"variants": "enum E { " + repeated(10_000, "V%d(u8), ") + "} fn f(e: E) { match e { " + repeated(10_000, "E::V%d(_) => {} ") + "} }",
	"bytes":    `fn f(s: &[u8]) { match s { b"` + strings.Repeat("a", 10_000) + `" | [] | [_, ..] => {} } }`,
}

func TestLongMatchesAreDecided(t *testing.T) {
	for name, text := range longMatches {
		if errors := errorsIn(t, text); len(errors) > 0 {
			t.Errorf("%s: %s", name, errors[0].Message)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	for name, text := range longMatches {
		b.Run(name, func(b *testing.B) {
			inspect(b, text, func(db model.Program, facts *model.Facts, root syntax.Node) {
				for b.Loop() {
					flow.Check(db, facts, root.Body())
				}
			})
		})
	}
}

func TestPlainBodiesAllocateNothing(t *testing.T) {
	const text = `fn f(v: &mut Vec<u8>, (a, b): (u8, u8)) -> u8 {
		let mut total = a;
		for x in v.iter_mut() { *x += b; total ^= *x; }
		v[0] = total;
		match total { 0 => 1, n => n }
	}`
	inspect(t, text, func(db model.Program, facts *model.Facts, root syntax.Node) {
		if count := testing.AllocsPerRun(10, func() { flow.Check(db, facts, root.Body()) }); count > 0 || facts.Broken {
			t.Errorf("%v allocations, broken: %v", count, facts.Broken)
		}
	})
}
