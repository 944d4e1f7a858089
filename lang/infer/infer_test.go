package infer_test

import (
	"fmt"
	"strings"
	"testing"

	"tally/lang/diag"
	"tally/lang/internal/sample"
)

// What is accepted and refused is tested by the programs in testdata/cases/bodies.

func TestFixesMendTheirErrors(t *testing.T) {
	for before, after := range map[string]string{
		"fn f(a: u8) -> u32 { a }":                               "{ a as u32 }",
		"fn f(a: u8) -> u32 { a + 1u8 }":                         "{ (a + 1u8) as u32 }",
		"fn f() -> f32 { 1 }":                                    "{ 1.0 }",
		"fn f(a: u8) -> Option<u8> { a * 2 }":                    "{ Some(a * 2) }",
		"fn f(a: u8) -> Result<u8, ()> { a }":                    "{ Ok(a) }",
		"fn f(a: u8) -> Box<u8> { a }":                           "{ Box::new(a) }",
		"fn f(a: &u8) -> u8 { a }":                               "{ *a }",
		"fn f(a: &Vec<u8>) -> Vec<u8> { a }":                     "{ a.clone() }",
		"fn f(a: &[u8]) -> Vec<u8> { a }":                        "{ a.to_vec() }",
		"fn f(a: &mut u8) { a = 1 }":                             "{ *a = 1 }",
		"fn f(a: Vec<u8>) { g(a) } fn g(_: &[u8]) {}":            "g(&a)",
		"fn f(mut a: [u8; 2]) { g(a) } fn g(_: &mut [u8]) {}":    "g(&mut a)",
		"fn f(a: &[u8]) { a.iter().filter(|x| x > 1); }":         "|x| **x > 1",
		"fn f(a: Vec<u8>) -> u8 { a.sum() }":                     "a.iter().sum()",
		"fn f(a: Result<u8, ()>) -> Option<u8> { Some(a?) }":     "a.ok()?",
		"struct S { a: u8 } impl S { fn f(&self) -> u8 { a } }":  "{ self.a }",
		"struct S; impl S { const K: u8 = 1; const L: u8 = K; }": "= Self::K;",
	} {
		broken := sample.New(t, before)
		errors := broken.Diagnostics()
		if len(errors) != 1 || len(errors[0].Fixes) != 1 {
			t.Errorf("%s: want one error with one fix, got\n%s", before, sample.List(errors))
			continue
		}
		if mended := broken.Apply(errors[0].Fixes...); !strings.Contains(mended.Text, after) || diag.HasErrors(mended.Diagnostics()) {
			t.Errorf("%s became %s\n%s", before, mended.Text, sample.List(mended.Diagnostics()))
		}
	}
}

func TestShorthandFieldGetsNoFixThatWouldBreakIt(t *testing.T) {
	errors := sample.Check(t, "struct S { a: u32 } fn f(a: u8) -> S { S { a } }", false)
	if len(errors) != 1 || errors[0].Help == "" || len(errors[0].Fixes) > 0 {
		t.Errorf("want one error with help alone, got\n%s", sample.List(errors))
	}
}

func TestEverDeeperTypeIsRefusedOnce(t *testing.T) {
	for _, wrapped := range []string{"Some(x)", "&x", "vec![x]", "(x, x)", "|| x"} {
		wrap := func(times int) string { return "fn f(x: u8) {" + strings.Repeat("let x = "+wrapped+";", times) + "}" }
		if errors := sample.Check(t, wrap(500), false); len(errors) > 0 {
			t.Errorf("%s: %s", wrapped, sample.List(errors))
		}
		if errors := sample.Check(t, wrap(2500), false); len(errors) != 1 || errors[0].Code != diag.InputLimit {
			t.Errorf("%s: want one refusal, got %d errors", wrapped, len(errors))
		}
	}
}

func TestEndlessDerefIsRefused(t *testing.T) {
	const loop = "struct S; impl std::ops::Deref for S { type Target = S; fn deref(&self) -> &S { self } }"
	if errors := sample.Check(t, loop+"fn f() { S.field; S.method(); }", false); len(sample.Only(diag.InputLimit, errors)) != 2 {
		t.Errorf("want two refusals, got\n%s", sample.List(errors))
	}
}

// longBodies are programs that repeat each part in «», with # for the number of the repetition.
var longBodies = map[string]string{
	"statements":  "fn f(mut s: u64) { «let x# = s + #; s = x# % 7;» }",
	"literals":    "fn f() { let mut v = Vec::new(); «v.push(# + 1);» }",
	"array":       "fn f() { [«(#, Some(#.0)),»]; }",
	"else-if":     "fn f(x: u32) -> u32 { «if x == # { # } else » { 0 } }",
	"sum":         "fn f(x: u32) -> u32 { x« + #» }",
	"conjunction": "fn f(x: u32) -> bool { true« && x > #» }",
	"methods":     "fn f(x: u32) -> u32 { x«.max(#)» }",
	"arms":        "enum E { «V#,» } fn f(e: E) -> u32 { match e { «E::V# => E::V# as u32,» } }",
	"fields":      "struct S { «f#: u32,» } fn f() { let s = S { «f#: #,» }; «s.f#;» }",
	"deferred":    "fn f(b: bool) { «let x#; if b { x# = 1 } else { x# = 2 } for _ in 0..x# {}» }",
}

func expand(template string, times int) string {
	var text strings.Builder
	for i, part := range strings.Split(strings.ReplaceAll(template, "»", "«"), "«") {
		if i%2 == 0 {
			text.WriteString(part)
			continue
		}
		for n := range times {
			text.WriteString(strings.ReplaceAll(part, "#", fmt.Sprint(n)))
		}
	}
	return text.String()
}

func TestLongBodiesCheck(t *testing.T) {
	for name, template := range longBodies {
		if errors := sample.Check(t, expand(template, 3000), false); len(errors) > 0 {
			t.Errorf("%s: %s", name, sample.List(errors[:1]))
		}
	}
}

func BenchmarkLongBodies(b *testing.B) {
	for name, template := range longBodies {
		for _, times := range []int{10_000, 100_000} {
			text := expand(template, times)
			b.Run(fmt.Sprint(name, "/", times), func(b *testing.B) {
				for b.Loop() {
					sample.Check(b, text, false)
				}
			})
		}
	}
}
