package syntax

import (
	"strings"
	"testing"

	"tally/lang/diag"
	"tally/lang/source"
)

func TestALostTokenIsOneError(t *testing.T) {
	for _, text := range []string{
		"fn f a: u8) -> u8 { a }",
		"fn f const N: usize>(a: [u8; N]) {}",
		"fn f(a: u8; 3 * N]) -> u8 { 1 }",
		"fn f() -> u8, u8) { (1, 2) }",
		"fn f(a Flag<{ N }>) {}",
		"f<const N: usize>(a: u8) -> u8 { a }",
		"impl<const N: usize Tr for Len<{ N + 8 }> {}",
		"impl Tr for Len< N + 1 }> {}",
		"fn f() where for<const K: usize> const { N + K >= K } {}",
		"use std::mem:: align_of, size_of};",
		"fn f() {\n    let a = [0, 1), 2];\n}",
		"fn f() {\n    g(move ||\n        a;\n    });\n}",
	} {
		f := parse(text + "\nfn last() {}")
		if found := messages(f); len(found) != 1 || f.Items[len(f.Items)-1].Root().Name().Text() != "last" {
			t.Errorf("%s\ngot %q", text, found)
		}
	}
}

func TestSeparateMistakesAreAllReported(t *testing.T) {
	for _, text := range []string{"const A: u8 = ; const B: u8 = ;", "fn f() { let a = ; g(1 +); }", "fn f() {\n    1 +;\n}\n}"} {
		if found := messages(parse(text)); len(found) != 2 {
			t.Errorf("%s\ngot %q", text, found)
		}
	}
}

// In each text, a later pass finds fault with the last `x`.
func TestOnlyEchoesOfAMistakeAreDropped(t *testing.T) {
	for _, test := range []struct {
		text string
		code diag.Code
		kept bool
	}{
		{"fn f() { g(1 x); }", diag.Unresolved, false},
		{"fn f() { g(1 2); x; }", diag.Unresolved, true},
		{"fn f() { g(1 2); x; }", diag.TypeMismatch, true},
		{"fn f() { if a(1 2) { x; } }", diag.TypeMismatch, true},
		{"fn f() { mut x = 1; x; }", diag.Unresolved, false},
		{"fn f() { mut x = 1; } fn g() { x; }", diag.Unresolved, true},
		{"fn f() {\n    let a: u8 = x\n    a\n}", diag.TypeMismatch, true},
		{"fn f x: u8) { x }", diag.Unresolved, false},
		{"fn f a: u8) { x }", diag.Unresolved, true},
		{"fn f a: u8) { x }", diag.TypeMismatch, false},
		{"fn f() {\n    x\nfn g() {}", diag.TypeMismatch, true},
		{"struct S { a u8, b: x }", diag.Unresolved, true},
	} {
		f, at := parse(test.text), strings.LastIndex(test.text, "x")
		d := diag.Errorf(test.code, source.Span{File: f.Source, Start: at, End: at + 1}, "a fault")
		if kept := len(f.WithoutEchoes([]*diag.Diagnostic{d})) == 1; kept != test.kept {
			t.Errorf("%s: keeping %s is %v", test.text, test.code, kept)
		}
	}
}
