package ide

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"strings"
	"testing"
	"unicode/utf8"

	"tally/lang/source"
	"tally/lang/workspace"
)

var (
	stride      = flag.Int("stride", 17, "do what is costly, such as cutting a file off, only at every so many offsets")
	sweptFolder = flag.String("sweep", "../../testdata/examples", "the folder of programs to ask everything about")
)

// programsIn returns the texts of the programs in a folder: each is one file, or a folder with a main.tally.
func programsIn(t *testing.T, folder string) map[string]map[string]string {
	t.Helper()
	programs := map[string]map[string]string{}
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".tally" {
			return err
		}
		name, _ := filepath.Rel(folder, path)
		program := name
		for dir := filepath.Dir(name); dir != "."; dir = filepath.Dir(dir) {
			if _, err := os.Stat(filepath.Join(folder, dir, "main.tally")); err == nil {
				program = dir
			}
		}
		text, err := os.ReadFile(path)
		if programs[program] == nil {
			programs[program] = map[string]string{}
		}
		programs[program][filepath.Join(projectFolder, name)] = string(text)
		return err
	})
	if err != nil || len(programs) == 0 {
		t.Fatalf("no programs in %s: %v", folder, err)
	}
	return programs
}

func TestEveryFeatureAnswersAtEveryOffset(t *testing.T) {
	for name, texts := range programsIn(t, *sweptFolder) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := snapshotOf(texts)
			for path, text := range texts {
				askAboutFile(t, s, path)
				for offset := range text + " " {
					askAt(t, s, path, offset)
				}
			}
		})
	}
}

func TestEveryFeatureAnswersWhereTheTextIsCutOff(t *testing.T) {
	for name, texts := range programsIn(t, *sweptFolder) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for path, text := range texts {
				for offset := range text {
					if offset%*stride != 0 {
						continue
					}
					texts[path] = text[:offset]
					s := snapshotOf(texts)
					askAboutFile(t, s, path)
					askAt(t, s, path, offset)
				}
				texts[path] = text
			}
		})
	}
}

func askAboutFile(t *testing.T, s *workspace.Snapshot, path string) {
	src := s.File(path).Source
	defer blame(t, src, len(src.Text))
	lens, _ := MainLens(s, path)
	checkRanges(reflect.ValueOf([]any{DocumentSymbols(s, path), WorkspaceSymbols(s, "a"), Format(src), lens}))
	for _, fold := range Folds(s, path) {
		mustHold(0 <= fold.FirstLine && fold.FirstLine < fold.LastLine && fold.LastLine < src.LineCount(), "a bad fold")
	}
	for _, hint := range InlayHints(s, path, 0, len(src.Text), AllHints) {
		checkSpan(emptySpan(src, hint.Offset))
	}
	end := int32(0)
	for _, token := range SemanticTokens(s, path, 0, len(src.Text), new(TokenCache)) {
		span := source.Span{File: src, Start: int(token.Start), End: int(token.End)}
		checkSpan(span)
		mustHold(end <= token.Start && token.Start < token.End && !strings.Contains(span.Text(), "\n"), "a bad token")
		end = token.End
	}
}

func askAt(t *testing.T, s *workspace.Snapshot, path string, offset int) {
	defer blame(t, s.File(path).Source, offset)
	tooltip, _ := Hover(s, path, offset, Markdown)
	symbol, _ := CallHierarchy(s, path, offset)
	prepared, _ := PrepareRename(s, path, offset)
	var renaming Renaming
	if offset%*stride == 0 {
		renaming, _ = Rename(s, path, offset, "renamed")
	}
	checkRanges(reflect.ValueOf([]any{
		tooltip, symbol, prepared, renaming, Definition(s, path, offset), TypeDefinition(s, path, offset),
		Implementations(s, path, offset), References(s, path, offset), Highlights(s, path, offset),
		IncomingCalls(s, path, offset), OutgoingCalls(s, path, offset), SelectionRanges(s, path, offset),
		Complete(s, path, offset), CodeActions(s, path, offset, offset),
	}))
	signature, _ := SignatureHelp(s, path, offset)
	for _, parameter := range signature.Parameters {
		mustHold(parameter[0] <= parameter[1] && parameter[1] <= len(signature.Label), "a parameter outside its label")
	}
	ConstTree(s, path, offset)
	Assumptions(s, path, offset)
}

// blame turns a panic into a failure that says where the question was asked.
func blame(t *testing.T, src *source.File, offset int) {
	if problem := recover(); problem != nil {
		t.Fatalf("%s\n%v\n%s", located(emptySpan(src, offset)), problem, debug.Stack())
	}
}

func mustHold(condition bool, problem string) {
	if !condition {
		panic(problem)
	}
}

// checkRanges checks all the spans in an answer.
func checkRanges(v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		checkRanges(v.Elem())
	case reflect.Slice:
		if v.Type() == reflect.TypeFor[[]Edit]() {
			checkEdits(v.Interface().([]Edit))
		}
		for i := range v.Len() {
			checkRanges(v.Index(i))
		}
	case reflect.Struct:
		switch v.Type() {
		case reflect.TypeFor[source.Span]():
			if !v.IsZero() {
				checkSpan(v.Interface().(source.Span))
			}
			return
		case reflect.TypeFor[Symbol]():
			s := v.Interface().(Symbol)
			mustHold(s.Full.Start <= s.Selection.Start && s.Selection.End <= s.Full.End, "a name outside its symbol")
		}
		for i := range v.NumField() {
			checkRanges(v.Field(i))
		}
	}
}

func checkEdits(edits []Edit) {
	for i, edit := range edits {
		mustHold(edit.Span.File != nil, "an edit of no file")
		apart := i == 0 || edits[i-1].Span.File != edit.Span.File || edits[i-1].Span.End <= edit.Span.Start
		mustHold(apart, "edits overlap")
	}
}

func checkSpan(span source.Span) {
	text := span.File.Text
	mustHold(0 <= span.Start && span.Start <= span.End && span.End <= len(text), "a span outside its file")
	for _, offset := range [...]int{span.Start, span.End} {
		mustHold(offset == len(text) || utf8.RuneStart(text[offset]), "a span splits a character")
	}
}
