package ide

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"tally/lang/source"
	"tally/lang/workspace"
)

// family is twenty lines of everyday code, in which § stands for a number.
const family = `/// A row of cells.
#[derive(Clone, Copy)]
pub struct Row§<const N: usize> { pub cells: [u64; N], pub used: usize }

pub const WIDTH§: usize = crate::BASE + §;

impl<const N: usize> Row§<N> {
    pub fn total(&self) -> u64 {
        let mut sum = 0;
        for i in 0..N { sum += self.cells[i] * self.used as u64; }
        sum
    }
}

pub fn drive§(input: u64) -> u64 {
    let row = Row§ { cells: [input, 2, 3], used: WIDTH§ };
    let best = if row.total() > 9 { Some(row.total()) } else { None };
    match best { Some(total) => total.wrapping_add(input), None => 0 }
}

`

// benchmarkProgram is a root with some families and a function to type in, and modules of 500 lines.
func benchmarkProgram(rootLines, moduleLines int) (w *workspace.Workspace, root string) {
	families := func(first, lines int) string {
		var out strings.Builder
		for i := range lines / 20 {
			out.WriteString(strings.ReplaceAll(family, "§", fmt.Sprint(first+i)))
		}
		return out.String()
	}
	w, root = workspace.New(workspace.Options{InMemory: true}), "pub const BASE: usize = 1;\n"
	for i := range moduleLines / 500 {
		root += fmt.Sprintf("pub mod m%d;\n", i)
		w.SetText(source.NewFile(fmt.Sprintf("/m%d.tally", i), families(1000+25*i, 500)))
	}
	return w, "fn probe(row: &Row0<3>) { let edited = TYPED; }\n" + root + families(0, rootLines)
}

// BenchmarkAfterAnEdit times an edit of one function together with a question at the end of what was typed.
func BenchmarkAfterAnEdit(b *testing.B) {
	const path = "/main.tally"
	var tokens TokenCache
	questions := []struct {
		name, typed string
		ask         func(s *workspace.Snapshot, offset int) (answers int)
	}{
		{"members", "row.", func(s *workspace.Snapshot, at int) int { return len(Complete(s, path, at).Items) }},
		{"names", "d", func(s *workspace.Snapshot, at int) int { return len(Complete(s, path, at).Items) }},
		{"imports", "dri", func(s *workspace.Snapshot, at int) int { return len(Complete(s, path, at).Items) }},
		{"tokens", "0", func(s *workspace.Snapshot, _ int) int {
			return len(SemanticTokens(s, path, 0, source.MaxSize, &tokens))
		}},
		{"hints", "0", func(s *workspace.Snapshot, _ int) int {
			return len(InlayHints(s, path, 0, source.MaxSize, AllHints))
		}},
		{"outline", "0", func(s *workspace.Snapshot, _ int) int { return len(DocumentSymbols(s, path)) }},
		{"folds", "0", func(s *workspace.Snapshot, _ int) int { return len(Folds(s, path)) }},
		{"search", "0", func(s *workspace.Snapshot, _ int) int { return len(WorkspaceSymbols(s, "drv")) }},
		{"references", "BASE", func(s *workspace.Snapshot, at int) int { return len(References(s, path, at)) }},
		{"highlights", "BASE", func(s *workspace.Snapshot, at int) int { return len(Highlights(s, path, at)) }},
		{"actions", "row.tatal()", func(s *workspace.Snapshot, at int) int { return len(CodeActions(s, path, at, at)) }},
		{"hover", "WIDTH7", func(s *workspace.Snapshot, at int) int {
			tooltip, _ := Hover(s, path, at, Markdown)
			return len(tooltip.Text)
		}},
		{"rename_local", "row", func(s *workspace.Snapshot, at int) int {
			renaming, _ := Rename(s, path, at, "line")
			return len(renaming.Edits)
		}},
		{"rename", "BASE", func(s *workspace.Snapshot, at int) int {
			renaming, _ := Rename(s, path, at, "ORIGIN")
			return len(renaming.Edits)
		}},
	}
	for _, lines := range [][2]int{{10_000, 0}, {500, 100_000}, {500, 1_000_000}} {
		w, root := benchmarkProgram(lines[0], lines[1])
		for _, q := range questions {
			b.Run(fmt.Sprint(lines[0], "+", lines[1], "/", q.name), func(b *testing.B) {
				turn := func(i int) {
					typed := fmt.Sprint(i, " + ", q.typed)
					w.SetText(source.NewFile(path, strings.Replace(root, "TYPED", typed, 1)))
					_ = w.Read(context.Background(), func(s *workspace.Snapshot) {
						if q.ask(s, strings.Index(root, "TYPED")+len(typed)) == 0 {
							b.Fatal("no answer")
						}
					})
				}
				turn(0)
				for i := 1; b.Loop(); i++ {
					turn(i)
				}
			})
		}
	}
}
