package ide

import (
	"maps"
	"testing"

	"tally/lang/diag"
	"tally/lang/workspace"
)

const casesFolder = "../../testdata/cases"

func TestEveryFixMendsItsDiagnostic(t *testing.T) {
	for name, texts := range programsIn(t, casesFolder) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := snapshotOf(texts)
			for path, text := range texts {
				for _, action := range CodeActions(s, path, 0, len(text)) {
					if action.Fixes != nil {
						checkFix(t, s, texts, path, action)
					}
				}
			}
		})
	}
}

func checkFix(t *testing.T, before *workspace.Snapshot, texts map[string]string, path string, fix Action) {
	t.Helper()
	checkEdits(fix.Edits)
	texts = maps.Clone(texts)
	for path := range texts {
		texts[path] = edited(wholeFile(before.File(path).Source), fix.Edits)
	}
	after := snapshotOf(texts)
	count := func(s *workspace.Snapshot, matches func(*diag.Diagnostic) bool) (n int) {
		for _, d := range s.Diagnostics(path) {
			if matches(d) {
				n++
			}
		}
		return n
	}
	isSame := func(d *diag.Diagnostic) bool { return d.Code == fix.Fixes.Code && d.Message == fix.Fixes.Message }
	isSyntax := func(d *diag.Diagnostic) bool { return d.Code == diag.Syntax || d.Code == diag.Internal }
	if count(after, isSame) >= count(before, isSame) || count(after, isSyntax) > count(before, isSyntax) {
		t.Errorf("%q does not mend %q at %s:\n%s", fix.Title, fix.Fixes.Message, located(fix.Fixes.Place.Span()), changedLines(fix.Edits))
	}
}
