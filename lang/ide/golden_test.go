package ide

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"tally/lang/source"
	"tally/lang/workspace"
)

var update = flag.Bool("update", false, "rewrite the answers in the golden files")

// A golden file, testdata/FEATURE/NAME.txtar, holds a program and then a file called "answers". Each ‸ in the program
// is a cursor at which the feature is asked, and may be followed by an «argument».
var cursorMark = regexp.MustCompile(`‸(?:«([^»]*)»)?`)

const projectFolder = "/project"

// question is one cursor of a golden file.
type question struct {
	s        *workspace.Snapshot
	path     string
	offset   int
	argument string
	tokens   *TokenCache // or nil
}

func TestFeaturesGiveTheirGoldenAnswers(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*/*.txtar")
	if len(paths) < len(features) {
		t.Fatalf("%d golden files for %d features", len(paths), len(features))
	}
	for _, path := range paths {
		feature := filepath.Base(filepath.Dir(path))
		t.Run(feature+"/"+strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			last := len(archive.Files) - 1
			got := answers(features[feature], archive.Files[:last])
			if *update {
				archive.Files[last].Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			} else if diff := cmp.Diff(string(archive.Files[last].Data), got); diff != "" {
				t.Errorf("the answers differ (-want +got); -update accepts them:\n%s", diff)
			}
		})
	}
}

func answers(ask func(question) string, files []txtar.File) string {
	var questions []question
	texts := map[string]string{}
	for _, file := range files {
		path, text, removed := filepath.Join(projectFolder, file.Name), string(file.Data), 0
		for _, mark := range cursorMark.FindAllStringSubmatchIndex(text, -1) {
			argument := text[max(mark[2], 0):max(mark[3], 0)]
			questions = append(questions, question{path: path, offset: mark[0] - removed, argument: argument})
			removed += mark[1] - mark[0]
		}
		texts[path] = cursorMark.ReplaceAllString(text, "")
	}
	var out strings.Builder
	s := snapshotOf(texts)
	for _, q := range questions {
		q.s = s
		heading := marked(emptySpan(s.File(q.path).Source, q.offset), "‸", "")
		fmt.Fprintf(&out, "=== %s\n%s\n\n", strings.TrimSpace(heading+"  "+q.argument), strings.TrimRight(ask(q), "\n"))
	}
	return strings.TrimRight(out.String(), "\n") + "\n"
}

// snapshotOf returns a snapshot of some texts. It outlasts its reading, which is safe as nothing ever changes them.
func snapshotOf(texts map[string]string) (snapshot *workspace.Snapshot) {
	w := workspace.New(workspace.Options{InMemory: true, Lints: true})
	for path, text := range texts {
		w.SetText(source.NewFile(path, text))
	}
	_ = w.Read(context.Background(), func(s *workspace.Snapshot) { snapshot = s })
	return snapshot
}

// marked returns the first line of a span, with marks around the span.
func marked(span source.Span, before, after string) string {
	src := span.File
	line := src.LineOf(span.Start)
	start := src.LineStart(line)
	end := start + len(src.Line(line))
	cut := min(span.End, end)
	return strings.TrimSpace(src.Text[start:span.Start] + before + src.Text[span.Start:cut] + after + src.Text[cut:end])
}

// located shows a span in its line. For the library it gives the name alone, so that its text may change.
func located(span source.Span) string {
	name, inProject := strings.CutPrefix(span.File.Path, projectFolder+"/")
	if !inProject {
		return "library: " + span.Text()
	}
	return fmt.Sprintf("%s:%d: %s", name, span.File.LineOf(span.Start)+1, marked(span, "⟨", "⟩"))
}
