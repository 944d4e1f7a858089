package ide

import (
	"maps"
	"strings"
	"testing"

	"tally/lang/diag"
	"tally/lang/source"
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
		texts[path] = Edited(wholeFile(before.File(path).Source), fix.Edits)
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
	// Mending the syntax or a name may bring more names to light. Any other fix writes only names that are in scope.
	reveals := fix.Fixes.Code == diag.Syntax || fix.Fixes.Code == diag.Unresolved
	isDamage := func(d *diag.Diagnostic) bool {
		return d.Code == diag.Syntax || d.Code == diag.Internal || d.Code == diag.Unresolved && !reveals
	}
	if count(after, isSame) >= count(before, isSame) || count(after, isDamage) > count(before, isDamage) {
		t.Errorf("%q does not mend %q at %s:\n%s", fix.Title, fix.Fixes.Message,
			located(fix.Fixes.Place.Span()), changedLines(fix.Edits))
	}
}

func TestFixesKeepTheLineEndsOfTheFile(t *testing.T) {
	const path = projectFolder + "/main.tally"
	text := strings.ReplaceAll(`trait Two { fn a(); fn b(); }
impl Two for u8 {}
fn arms(b: Option<bool>) {
    match b {}
}
struct Pair { a: u8, b: u8 }
fn fields() -> Pair {
    Pair { a: 1 }
}
fn import() {
    swap(&mut 1, &mut 2);
}
fn complex<const N: usize>(_: [u8; {
    let n = N;
    n
}]) {}
`, "\n", "\r\n")
	s := snapshotOf(map[string]string{path: text})
	actions := CodeActions(s, path, 0, source.MaxSize)
	if len(actions) < len(fixers) {
		t.Fatalf("got %d actions, want one of each of the %d kinds", len(actions), len(fixers))
	}
	for _, action := range actions {
		fixed := Edited(wholeFile(s.File(path).Source), action.Edits)
		if strings.ContainsAny(strings.ReplaceAll(fixed, "\r\n", ""), "\r\n") {
			t.Errorf("%q mixes line ends: %q", action.Title, fixed)
		}
	}
}
