package render

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tally/lang/diag"
	"tally/lang/source"
)

func find(file *source.File, text string) source.Span {
	start := strings.Index(file.Text, text)
	return source.Span{File: file, Start: start, End: start + len(text)}
}

func example() *diag.Diagnostic {
	file := source.NewFile("a.tally", "fn f() {\r\n\tlet 名前 = g(x);\r\n\r\n    y\r\n}")
	return diag.Errorf(diag.Arity, find(file, "g(x)"), "too few").Labelf("here").
		Relatef(find(file, "名前"), "bound").Relatef(find(file, "y"), "used").Relatef(find(file, "fn"), "inside").
		Notef("a fact").Helpf("some advice").
		WithFix("pass more", diag.Edit{Place: find(file, "x"), Text: "x, 1"}, diag.Edit{Place: find(file, "g"), Text: "h"})
}

func TestHumanLinesUpUnderlinesPastTabsAndWideCharacters(t *testing.T) {
	const want = `error[arity]: too few
 --> a.tally:2:11
  |
2 |     let 名前 = g(x);
  |                ^^^^ here
  |         ---- bound
3 |
4 |     y
  |     - used
  |
 ::: a.tally:1:1
  |
1 | fn f() {
  | -- inside
  |
  = note: a fact
  = help: some advice
  = fix: pass more
2 ~     let 名前 = h(x, 1);

`
	if diff := cmp.Diff(want, Human(example(), false)); diff != "" {
		t.Error(diff)
	}
	if !strings.Contains(Human(example(), true), "\x1b[31;1m^^^^ here") {
		t.Error("the underline is not red")
	}
}

func TestASpanOfSeveralLinesIsMarkedAsGoingOn(t *testing.T) {
	file := source.NewFile("a.tally", "a {\n\n\n}")
	d := diag.Errorf(diag.Syntax, find(file, file.Text), "all").Relatef(find(file, "}"), "end")
	if got := Human(d, false); !strings.Contains(got, "1 | a {\n  | ^^^...\n...\n4 | }\n") {
		t.Error(got)
	}
}

func TestJSONCountsColumnsInCharacters(t *testing.T) {
	const want = `{"file":"a.tally","line":2,"column":11,"end_line":2,"end_column":15,"severity":"error","code":"arity",` +
		`"message":"too few","label":"here","notes":["a fact","help: some advice"],"related":[{"file":"a.tally","line":2,"column":6,`
	if got := JSON(example()); !strings.HasPrefix(got, want) || strings.Count(got, "\n") != 1 {
		t.Error(got)
	}
}

func TestLongLinesAreCutAndControlCharactersShown(t *testing.T) {
	file := source.NewFile("a\x1b.tally", strings.Repeat("é", 5000)+"\x1b[2Jhere\u202e"+strings.Repeat("é", 5000))
	d := diag.Errorf(diag.Syntax, find(file, "here"), "two\nlines")
	for _, got := range []string{Human(d, false), Short(d)} {
		if len(got) > 500 || strings.ContainsAny(got, "\x1b\u202e") || !strings.Contains(got, "two␊lines") {
			t.Errorf("%q", got)
		}
	}
}
