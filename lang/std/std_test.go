package std_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tally/lang/check"
	"tally/lang/diag"
	"tally/lang/resolve"
	"tally/lang/source"
	"tally/lang/std"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

const user = "main.tally"

func read(t *testing.T, text string, use func(*workspace.Snapshot)) {
	t.Helper()
	w := workspace.New(workspace.Options{})
	w.SetText(source.NewFile(user, text))
	if err := w.Read(t.Context(), use); err != nil {
		t.Fatal(err)
	}
}

func eachDef(t *testing.T, visit func(*workspace.Snapshot, *resolve.Def)) {
	t.Helper()
	read(t, "", func(s *workspace.Snapshot) {
		for _, file := range std.Files() {
			for _, def := range s.Defs(resolve.LibraryFolder + file.Name) {
				visit(s, def)
			}
		}
	})
}

func failOn(t *testing.T, diagnostics []*diag.Diagnostic) {
	t.Helper()
	for _, d := range diagnostics {
		span := d.Place.Span()
		line, _ := span.File.Position(span.Start)
		t.Errorf("%s:%d: %s", span.File.Path, line, d.Message)
	}
}

func TestEveryFileIsEmbeddedAndParses(t *testing.T) {
	paths, _ := filepath.Glob("src/*")
	for _, path := range paths {
		text, ok := std.Source(filepath.Base(path))
		if written, _ := os.ReadFile(path); !ok || text != string(written) {
			t.Errorf("%s is not embedded under its name", path)
		}
		failOn(t, syntax.ParseLibrary(source.NewFile(path, text)).Diagnostics())
	}
}

// Nothing checks the library when Tally runs, so a mistake in it would surface as a value that cannot be computed.
func TestEveryItemAndBodyChecks(t *testing.T) {
	eachDef(t, func(s *workspace.Snapshot, def *resolve.Def) {
		db := s.Program(user)
		failOn(t, check.Declaration(db, def))
		if def.Kind != resolve.Fn && def.Kind != resolve.Const {
			return
		}
		if body := db.Body(def); body != nil && body.Broken {
			t.Errorf("the body of %s is broken", def.Path())
			failOn(t, body.Diagnostics)
		}
	})
}

// isOffered reports whether def is a function that a program may call by name.
func isOffered(def *resolve.Def) bool {
	if def.Kind != resolve.Fn || def.Node().Attribute("hidden").Exists() || def.Parent.Node().Attribute("hidden").Exists() {
		return false
	}
	if def.Parent.Kind == resolve.Trait {
		return def.Node().Body().Exists()
	}
	return strings.Contains(def.Node().Text(), "pub fn") && (def.IsAssociated() || def.Parent.Node().Is(syntax.Public))
}

func TestEveryFunctionIsDocumentedAndHasACase(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/cases/library/*.tally")
	var words []string
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		words = append(words, regexp.MustCompile(`\w+`).FindAllString(string(text), -1)...)
	}
	eachDef(t, func(_ *workspace.Snapshot, def *resolve.Def) {
		if isOffered(def) && def.Item.Docs() == "" {
			t.Errorf("%s has no doc comment", def.Path())
		}
		if isOffered(def) && !slices.Contains(words, def.Name) {
			t.Errorf("no case calls %s", def.Path())
		}
	})
}

func TestWhatRustHasIsUnsupportedRatherThanUnresolved(t *testing.T) {
	for use, want := range map[string]diag.Code{
		`"a".to_uppercase()`:     diag.Unsupported,
		`1.to_string()`:          diag.Unsupported,
		`1u8.strict_add(1)`:      diag.Unsupported,
		`vec![1].capacity()`:     diag.Unsupported,
		`vec![1].as_ptr_range()`: diag.Unsupported,
		`[1].get_unchecked(0)`:   diag.Unsupported,
		`String::new()`:          diag.Unsupported,
		`std::num::Wrapping(1)`:  diag.Unsupported,
		`std::process::exit(0)`:  diag.Unsupported,
		`"a".capacity()`:         diag.Unresolved,
		`std::mem::swop()`:       diag.Unresolved,
		`std::colections::f()`:   diag.Unresolved,
	} {
		read(t, "fn f() { "+use+"; }", func(s *workspace.Snapshot) {
			if got := s.Check(); len(got) != 1 || got[0].Code != want {
				t.Errorf("%s: want one %s error, got %v", use, want, got)
			}
		})
	}
}
