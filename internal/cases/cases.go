// Package cases runs annotated programs in tests. testdata/cases/README.md describes the annotations.
package cases

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tally/lang/diag"
	"tally/lang/diag/render"
	"tally/lang/source"
	"tally/lang/workspace"
)

// Path is where Load and RunText put their text.
const Path = "main.tally"

// Load lends a snapshot of the program with the given text, which is at Path, to use.
func Load(tb testing.TB, text string, use func(*workspace.Snapshot)) {
	tb.Helper()
	read(tb, true, func(w *workspace.Workspace) { w.SetText(source.NewFile(Path, text)) }, use)
}

func read(tb testing.TB, inMemory bool, fill func(*workspace.Workspace), use func(*workspace.Snapshot)) {
	tb.Helper()
	w := workspace.New(workspace.Options{InMemory: inMemory, OnPanic: func(item string, cause any, stack []byte) {
		tb.Errorf("panic in %s: %v\n%s", item, cause, stack)
	}})
	fill(w)
	if err := w.Read(tb.Context(), use); err != nil {
		tb.Fatal(err)
	}
}

// Find returns the root of each case below a folder: a file, or the main.tally of a folder.
func Find(tb testing.TB, folder string) []string {
	tb.Helper()
	var roots []string
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		main := filepath.Join(path, Path)
		if _, err := os.Stat(main); err == nil {
			roots = append(roots, main)
			return fs.SkipDir
		}
		if !entry.IsDir() && filepath.Ext(path) == workspace.Extension {
			roots = append(roots, path)
		}
		return nil
	})
	if err != nil || len(roots) == 0 {
		tb.Fatalf("no cases in %s: %v", folder, err)
	}
	return roots
}

// Run fails the test unless the program with the given root file does what its annotations say.
func Run(tb testing.TB, root string) {
	tb.Helper()
	read(tb, false, func(w *workspace.Workspace) { w.Add(root) }, func(s *workspace.Snapshot) { report(tb, Faults(s, root)) })
}

// RunText is Run for a program of one text.
func RunText(tb testing.TB, text string) {
	tb.Helper()
	Load(tb, text, func(s *workspace.Snapshot) { report(tb, Faults(s, Path)) })
}

func report(tb testing.TB, faults []string) {
	tb.Helper()
	if len(faults) > 0 {
		tb.Error("\n" + strings.Join(faults, "\n"))
	}
}

// Faults returns the ways in which a program departs from its annotations.
func Faults(s *workspace.Snapshot, root string) []string {
	if s.File(root) == nil {
		return []string{fmt.Sprint("cannot read ", root, ": ", s.Unreadable())}
	}
	text := s.File(root).Source.Text
	found, faults := s.Check(), []string(nil)
	for _, file := range s.ProgramFiles(root) {
		var missing []string
		found, missing = strikeMarked(found, file.Source)
		faults = append(faults, missing...)
	}
	for _, d := range found {
		if d.Severity == diag.Error || len(directives(text, "no-warnings")) > 0 {
			faults = append(faults, "unexpected "+strings.TrimSpace(render.Short(d)))
		}
	}
	for _, directive := range directives(text, "eval") {
		if fault := evalFault(s, root, directive); fault != "" {
			faults = append(faults, fault)
		}
	}
	if lines := directives(text, "prints"); len(lines) > 0 {
		var out strings.Builder
		err := s.Run(root, &out)
		if want := strings.Join(lines, "\n"); strings.TrimSuffix(out.String(), "\n") != want {
			faults = append(faults, fmt.Sprintf("run: got %q (%v), want %q", out.String(), err, want))
		}
	}
	return faults
}

// directives returns what follows each `//@ name`.
func directives(text, name string) []string {
	var arguments []string
	for line := range strings.Lines(text) {
		directive, ok := strings.CutPrefix(strings.TrimRight(line, "\r\n"), "//@ ")
		if word, argument, _ := strings.Cut(directive, " "); ok && word == name {
			arguments = append(arguments, argument)
		}
	}
	return arguments
}

func evalFault(s *workspace.Snapshot, root, directive string) string {
	const arrow = " => "
	at := strings.LastIndex(directive, arrow)
	if at < 0 {
		return "malformed eval " + directive
	}
	switch value, diagnostics := s.Eval(root, directive[:at]); {
	case value == nil:
		return fmt.Sprintf("eval %s: %s", directive, strings.TrimSpace(render.Short(diagnostics[0])))
	case value.Debug(0) != directive[at+len(arrow):]:
		return fmt.Sprintf("eval %s: got %s", directive, value.Debug(200))
	}
	return ""
}

var markPattern = regexp.MustCompile(`^\s*(error|warning)\[([a-z|-]+)\]\s*(.*?)\s*$`)

// strikeMarked removes one diagnostic for each mark in a file, and says which marks found none.
func strikeMarked(found []*diag.Diagnostic, file *source.File) (left []*diag.Diagnostic, missing []string) {
	for line := range file.LineCount() {
		for _, mark := range strings.Split(file.Line(line), "//~")[1:] {
			parts := markPattern.FindStringSubmatch(mark)
			i := slices.IndexFunc(found, func(d *diag.Diagnostic) bool {
				span := d.Place.Span()
				return parts != nil && span.File.Path == file.Path && file.LineOf(span.Start) == line &&
					d.Severity.String() == parts[1] && slices.Contains(strings.Split(parts[2], "|"), string(d.Code)) &&
					strings.Contains(wordsOf(d), parts[3])
			})
			if i < 0 {
				missing = append(missing, fmt.Sprintf("missing %s:%d:%s", file.Path, line+1, mark))
			} else {
				found = slices.Concat(found[:i], found[i+1:])
			}
		}
	}
	return found, missing
}

func wordsOf(d *diag.Diagnostic) string {
	words := append([]string{d.Message, d.Help}, d.Notes...)
	for _, related := range d.Related {
		words = append(words, related.Message)
	}
	return strings.Join(words, "\n")
}
