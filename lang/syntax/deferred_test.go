package syntax

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tally/lang/source"
)

func TestSkimmingTheLibraryGivesWhatParsingDoes(t *testing.T) {
	paths, _ := filepath.Glob("../std/src/*.tally")
	skimmed := 0
	var same func(a, b *Item) bool
	same = func(a, b *Item) bool {
		if a.deferred != nil {
			skimmed++
		}
		outline, root := a.Outline(), b.Root()
		return outline.Kind() == root.Kind() && outline.Name().Text() == root.Name().Text() &&
			outline.Is(Public) == root.Is(Public) && a.Root().Span() == root.Span() && a.Root().Item() == a &&
			(b.HasErrors() || shape(a.Root()) == shape(root)) && slices.EqualFunc(a.Nested(), b.Nested(), same)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		src := source.NewFile(path, string(data))
		library := ParseLibrary(src)
		if !slices.EqualFunc(library.Items, Parse(src).Items, same) || len(library.Diagnostics()) > 0 {
			t.Errorf("%s is read differently: %v", path, messages(library))
		}
	}
	if skimmed == 0 {
		t.Error("no function was skimmed")
	}
}
