package ide

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tally/lang/diag"
	"tally/lang/source"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

// eachName visits the names in those programs of a folder that have no error.
func eachName(t *testing.T, folder string, visit func(*testing.T, map[string]string, *item, syntax.Node)) {
	for program, texts := range programsIn(t, folder) {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			s := snapshotOf(texts)
			if diag.HasErrors(s.Check()) {
				return
			}
			for path := range texts {
				v := open(s, path)
				for candidate := range itemsOf(v.file) {
					it := v.itemOf(candidate)
					for n := range nodesOf(candidate) {
						if n.Kind() == syntax.Name && namesSomething(n) {
							visit(t, texts, it, n)
						}
					}
				}
			}
		})
	}
}

// namesSomething leaves out attributes, macros, tuple indices and the labels of format arguments.
func namesSomething(name syntax.Node) bool {
	parent := name.Parent()
	isLabel := parent.Name() == name &&
		(isMacro(parent) || parent.Parent().Kind() == syntax.Format && parent.Kind() == syntax.FieldInit)
	return parent.Kind() != syntax.Attribute && !isLabel && syntax.IsIdentifier(name.Span().Text())
}

func TestEveryNameHasAMeaningAndIsOfferedWhereItIsUsed(t *testing.T) {
	eachName(t, casesFolder, func(t *testing.T, _ map[string]string, it *item, name syntax.Node) {
		span, e := name.Span(), it.meaning(name)
		if !e.exists() {
			t.Errorf("no meaning: %s", located(span))
			return
		}
		parent := name.Parent()
		isAlias := parent.Kind() == syntax.UseTree && parent.Name() == name
		if e.name() == name || parent.Kind() == syntax.Binding || isAlias || shorthandOf(name).Exists() ||
			span.Start%*stride != 0 {
			return
		}
		offered := Complete(it.snapshot, span.File.Path, span.End).Items
		if !slices.ContainsFunc(offered, func(c Completion) bool { return c.Label == span.Text() && c.Import == "" }) {
			t.Errorf("not offered: %s", located(span))
		}
	})
}

func TestAFreshNameIsAcceptedAndBreaksNothing(t *testing.T) {
	eachName(t, *sweptFolder, func(t *testing.T, texts map[string]string, it *item, name syntax.Node) {
		span := name.Span()
		if it.meaning(name).name() != name || it.declared(it.meaning(name)).def != it.meaning(name).def {
			return
		}
		renaming, err := Rename(it.snapshot, span.File.Path, span.Start, "frïsch")
		if err != nil {
			t.Errorf("%s: %v", located(span), err)
		}
		renamed := map[string]string{}
		for path := range texts {
			renamed[moved(path, renaming.Moves)] = Edited(wholeFile(it.snapshot.File(path).Source), renaming.Edits)
		}
		if diag.HasErrors(snapshotOf(renamed).Check()) {
			t.Errorf("renaming %s breaks the program", located(span))
		}
	})
}

func TestAnswersAfterEditsEqualThoseOfAFreshLoad(t *testing.T) {
	insertions := []string{" ", "\n\n", "/* ü */", "x", ".", "(", "{", "}", ";", "fn added() {}\n", "1 + "}
	for program, texts := range programsIn(t, *sweptFolder) {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			random, w := rand.New(rand.NewPCG(1, 2)), workspace.New(workspace.Options{InMemory: true, Lints: true})
			paths := slices.Sorted(maps.Keys(texts))
			for _, path := range paths {
				w.SetText(source.NewFile(path, texts[path]))
			}
			var tokens TokenCache
			for range 6 {
				path := paths[random.IntN(len(paths))]
				original := texts[path]
				at := boundaryNear(original, random.IntN(len(original)+1))
				changed := original[:at] + insertions[random.IntN(len(insertions))] + original[at:]
				for _, text := range []string{changed, original} {
					texts[path] = text
					w.SetText(source.NewFile(path, text))
					asked, fresh := boundaryNear(text, random.IntN(len(text)+1)), snapshotOf(texts)
					_ = w.Read(context.Background(), func(s *workspace.Snapshot) {
						for name, ask := range features {
							want, got := ask(question{fresh, path, asked, "", nil}), ask(question{s, path, asked, "", &tokens})
							if diff := cmp.Diff(want, got); diff != "" {
								t.Fatalf("%s at %d, after an edit at %d (-fresh +edited):\n%s", name, asked, at, diff)
							}
						}
					})
				}
			}
		})
	}
}

// boundaryNear returns the start of the word at an offset.
func boundaryNear(text string, offset int) int {
	return strings.LastIndexAny(text[:offset], " \n(.") + 1
}

func TestLongChainsAndListsAreAnswered(t *testing.T) {
	const length = 5_000
	for name, text := range map[string]string{
		"sum":      "const ONE: u32 = 1; const SUM: u32 = ONE" + strings.Repeat(" + ONE", length) + ";",
		"array":    "const ONE: u8 = 1; const ALL: &[u8] = &[" + strings.Repeat("ONE, ", length) + "];",
		"methods":  "fn f(x: u8) -> u8 { x" + strings.Repeat(".min(x)", length) + " }",
		"branches": "fn f(x: bool) { if x {}" + strings.Repeat(" else if x {}", length) + " }",
		"lets":     "fn f(x: u8) -> u8 { " + strings.Repeat("let x = x;\n", length) + "x }",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const path = projectFolder + "/main.tally"
			s := snapshotOf(map[string]string{path: text})
			askAboutFile(t, s, path)
			early, late := strings.LastIndexAny(text[:60], "xE"), strings.LastIndexAny(text, "+xE")
			for _, offset := range []int{early, late, len(text) - 1} {
				askAt(t, s, path, offset)
			}
		})
	}
}
