package syntax

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tally/lang/source"
)

func TestSkimmingTheLibraryGivesWhatParsingDoes(t *testing.T) {
	skimmed := 0
	var same func(a, b *Item) bool
	same = func(a, b *Item) bool {
		if a.deferred != nil {
			skimmed++
		}
		outline, root := a.Outline(), b.Root()
		return outline.Kind() == root.Kind() && outline.Name().Text() == root.Name().Text() &&
			outline.Is(Public) == root.Is(Public) && a.Root().Span() == root.Span() && a.Root().Item() == a &&
			(len(b.tree().problems) > 0 || shape(a.Root()) == shape(root)) && slices.EqualFunc(a.Nested(), b.Nested(), same)
	}
	for _, src := range libraryFiles(t) {
		library := ParseLibrary(src)
		if !slices.EqualFunc(library.Items, Parse(src).Items, same) || len(library.Diagnostics()) > 0 {
			t.Errorf("%s is read differently: %v", src.Path, messages(library))
		}
	}
	if skimmed == 0 {
		t.Error("no function was skimmed")
	}
}

func libraryFiles(tb testing.TB) (files []*source.File) {
	paths, _ := filepath.Glob("../std/src/*.tally")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		files = append(files, source.NewFile(path, string(data)))
	}
	return files
}

func BenchmarkParseLibrary(b *testing.B) {
	files := libraryFiles(b)
	for b.Loop() {
		for _, file := range files {
			ParseLibrary(file)
		}
	}
}
