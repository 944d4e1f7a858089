// Package sample checks programs of one file for the tests of the analyses, and compares results with golden files.
package sample

import (
	"errors"
	"flag"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/source"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

const path = "sample.tally"

var update = flag.Bool("update", false, "rewrite the golden files")

// Program is a text and what is known of it, for the length of a test.
type Program struct {
	Text string
	File *syntax.File
	DB   model.Program
	// Defs lists all that the text declares, in source order.
	Defs []*resolve.Def

	tb       testing.TB
	snapshot *workspace.Snapshot
}

func read(tb testing.TB, text string, lints bool, reader func(*workspace.Snapshot)) {
	w := workspace.New(workspace.Options{InMemory: true, Lints: lints, OnPanic: func(item string, cause any, stack []byte) {
		tb.Errorf("checking %s panicked: %v\n%s", item, cause, stack)
	}})
	w.SetText(source.NewFile(path, text))
	if err := w.Read(tb.Context(), reader); err != nil {
		tb.Error(err)
	}
}

// Check returns the diagnostics of a text, with those that only the editor shows if lints is set.
func Check(tb testing.TB, text string, lints bool) (diagnostics []*diag.Diagnostic) {
	read(tb, text, lints, func(s *workspace.Snapshot) { diagnostics = s.Diagnostics(path) })
	return diagnostics
}

// Run runs the main function of a text, and returns what it prints and its panic, if any.
func Run(tb testing.TB, text string) (output string, failure *model.Failure) {
	var out strings.Builder
	read(tb, text, false, func(s *workspace.Snapshot) {
		if err := s.Run(path, &out); err != nil && (!errors.As(err, &failure) || failure.Reported()) {
			tb.Errorf("cannot run: %v\n%s\n%s", err, List(s.Diagnostics(path)), text)
		}
	})
	return out.String(), failure
}

// New returns the program with a text.
func New(tb testing.TB, text string) *Program {
	// A snapshot lasts as long as its reading, so that is kept waiting until the test ends.
	next, stop := iter.Pull(func(yield func(*workspace.Snapshot) bool) {
		read(tb, text, false, func(s *workspace.Snapshot) { yield(s) })
	})
	tb.Cleanup(stop)
	s, _ := next()
	return &Program{Text: text, File: s.File(path), DB: s.Program(path), Defs: s.Defs(path), tb: tb, snapshot: s}
}

// Open returns the program in a file.
func Open(tb testing.TB, name string) *Program {
	tb.Helper()
	return New(tb, Contents(tb, name))
}

// Contents returns the text of a file.
func Contents(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		tb.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// Def returns the first item with a name.
func (p *Program) Def(name string) *resolve.Def {
	return p.Defs[slices.IndexFunc(p.Defs, func(def *resolve.Def) bool { return def.Name == name && def.Kind != resolve.Variant })]
}

// Diagnostics returns what `tally check` reports.
func (p *Program) Diagnostics() []*diag.Diagnostic { return p.snapshot.Diagnostics(path) }

// Apply returns the program that the fixes lead to.
func (p *Program) Apply(fixes ...diag.Fix) *Program {
	var edits []diag.Edit
	for _, fix := range fixes {
		edits = append(edits, fix.Edits...)
	}
	slices.SortStableFunc(edits, func(a, b diag.Edit) int { return a.Place.Span().Start - b.Place.Span().Start })
	text := p.Text
	for _, edit := range slices.Backward(edits) {
		span := edit.Place.Span()
		text = text[:span.Start] + edit.Text + text[span.End:]
	}
	return New(p.tb, text)
}

// Only returns the diagnostics that have a code.
func Only(code diag.Code, diagnostics []*diag.Diagnostic) []*diag.Diagnostic {
	return slices.DeleteFunc(slices.Clone(diagnostics), func(d *diag.Diagnostic) bool { return d.Code != code })
}

// Line returns the line of a place, counted from 1.
func Line(place diag.Place) int {
	span := place.Span()
	return span.File.LineOf(span.Start) + 1
}

// List spells diagnostics for the message of a failed test.
func List(diagnostics []*diag.Diagnostic) string {
	lines := make([]string, len(diagnostics))
	for i, d := range diagnostics {
		lines[i] = fmt.Sprintf("line %d: %s: %s", Line(d.Place), d.Code, d.Message)
	}
	return "[" + strings.Join(lines, "\n") + "]"
}

// Golden compares a result with a file, which the flag -update rewrites.
func Golden(tb testing.TB, name, got string) {
	tb.Helper()
	if *update {
		if err := os.WriteFile(name, []byte(got), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	if diff := cmp.Diff(Contents(tb, name), got); diff != "" {
		tb.Errorf("%s differs; run the test with -update if that is right (-want +got):\n%s", name, diff)
	}
}

// Quotes fails unless a page of Markdown has a code block with each of the texts.
func Quotes(tb testing.TB, page string, texts ...string) {
	tb.Helper()
	for _, text := range texts {
		if !strings.Contains(Contents(tb, page), "```\n"+text+"```") {
			tb.Errorf("%s does not show\n%s", page, text)
		}
	}
}
