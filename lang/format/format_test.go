package format

import (
	"os"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

// everyday.out is what `rustfmt --edition 2021` makes of everyday.in.
func TestEverydayCodeComesOutAsWithRustfmt(t *testing.T) {
	var texts [2]string
	for i, name := range []string{"testdata/everyday.in", "testdata/everyday.out"} {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		texts[i] = string(data)
	}
	if got, _ := Source(texts[0]); got != texts[1] {
		t.Error(udiff.Unified("rustfmt", "got", texts[1], got))
	}
}

func TestAwkwardTextKeepsItsMeaning(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       "",
		"\ufeff#!/bin/tally\n\n\n// only":        "\ufeff#!/bin/tally\n\n// only\n",
		"const A:R=1. ..2.;":                     "const A: R = 1. ..2.;\n",
		"const A:(u8)=(1,).0;":                   "const A: (u8) = (1,).0;\n",
		"const A:u8=f(a/* b */,/* c */d,);":      "const A: u8 = f(a /* b */, /* c */ d);\n",
		"const A:u8=f(a // b\n);":                "const A: u8 = f(\n    a, // b\n);\n",
		"#[a(b<c)]type A=&dyn  B;":               "#[a(b<c)]\ntype A = &dyn  B;\n",
		"fn f<const N:u8>()where const{N>0}{}":   "fn f<const N: u8>()\nwhere\n    const { N > 0 },\n{\n}\n",
		"const L<const N:u8>:S<{N+1}>=g::<N>();": "const L<const N: u8>: S<{ N + 1 }> = g::<N>();\n",
	} {
		if got, ok := Source(text); got != want || !ok {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestBrokenTextIsLeftAlone(t *testing.T) {
	for _, text := range []string{"fn  f( {", `open!r"`, "fn  f() { #[a { [ }] }", "m!{ ( ] }", "#[a(\x00)] fn  f() {}"} {
		if got, ok := Source(text); ok || got != text {
			t.Errorf("got %q, %v", got, ok)
		}
	}
}

func TestChangesLeaveTidyLinesAloneHoweverManyThereAre(t *testing.T) {
	const count, untidy = 1000, "fn  f() {g();}\n"
	text := strings.Repeat("// tidy\n"+untidy+"\nstruct Tidy {\n    a: u8,\n}\n", count)
	formatted, _ := Source(text)
	changes := Changes(text, formatted)
	if len(changes) != count {
		t.Fatalf("%d changes for %d untidy functions", len(changes), count)
	}
	for _, change := range changes {
		if replaced := text[change.Start:change.End]; replaced != untidy {
			t.Fatalf("%q is replaced by %q", replaced, change.New)
		}
	}
}
