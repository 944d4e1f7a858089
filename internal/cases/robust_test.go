package cases

import (
	"context"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tally/lang/diag"
	"tally/lang/diag/render"
	"tally/lang/source"
	"tally/lang/workspace"
)

var (
	mutants = flag.Int("mutants", 2, "how many mutants of each case to check")
	seed    = flag.Uint64("seed", 1, "the seed of the mutations")
)

// texts returns the text of the root of each case and example.
func texts(tb testing.TB) []string {
	var all []string
	for _, root := range Find(tb, filepath.Join(top, "testdata")) {
		data, err := os.ReadFile(root)
		if err != nil {
			tb.Fatal(err)
		}
		all = append(all, string(data))
	}
	return all
}

// survive fails the test if checking a text, or evaluating what its marks ask for, panics or gives a diagnostic that cannot be shown.
func survive(t *testing.T, text string) {
	w := workspace.New(workspace.Options{InMemory: true, Lints: true, OnPanic: func(item string, cause any, stack []byte) {
		t.Errorf("panic in %s: %v\n%s", item, cause, stack)
	}})
	w.SetText(source.NewFile(Path, text))
	// A mutant may well loop up to the limit of evaluation, and nothing is learnt by waiting for that.
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	var found []*diag.Diagnostic
	err := w.Read(ctx, func(s *workspace.Snapshot) {
		found = s.Check()
		for _, directive := range directives(text, "eval") {
			evalFault(s, Path, directive) // any value will do
		}
	})
	if err != nil {
		found = nil
	}
	for _, d := range found {
		if d.Code == diag.Internal || d.Message == "" || strings.Contains(d.Message, "%!") && !strings.Contains(text, "%!") {
			t.Errorf("got %s", render.Short(d))
		}
		if span := d.Place.Span(); span.File == nil || span.File.Path != Path {
			t.Errorf("%q is reported outside the program", d.Message)
		}
		for _, place := range placesOf(d) {
			if span := place.Span(); span.File == nil || span.Start < 0 || span.Start > span.End || span.End > len(span.File.Text) {
				t.Fatalf("%q has a place from %d to %d, outside its file, in\n%s", d.Message, span.Start, span.End, text)
			}
		}
		render.Human(d, true)
	}
	if t.Failed() {
		t.Logf("the program:\n%s", text)
	}
}

func placesOf(d *diag.Diagnostic) []diag.Place {
	places := []diag.Place{d.Place}
	for _, related := range d.Related {
		places = append(places, related.Place)
	}
	for _, fix := range d.Fixes {
		for _, edit := range fix.Edits {
			places = append(places, edit.Place)
		}
	}
	return places
}

func TestMutantsOfTheCasesAreCheckedWithoutACrash(t *testing.T) {
	for i, text := range texts(t) {
		random := rand.New(rand.NewPCG(*seed, uint64(i)))
		for range *mutants {
			t.Run("", func(t *testing.T) { survive(t, mutate(text, random)) })
		}
	}
}

// FuzzCheck changes bytes, and also whole tokens when it is given a seed for that.
func FuzzCheck(f *testing.F) {
	for i, text := range texts(f) {
		if i%2 == 0 && len(text) < 1000 {
			f.Add(text, uint64(i))
		}
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		if seed%4 != 0 {
			text = mutate(text, rand.New(rand.NewPCG(seed, 0)))
		}
		survive(t, strings.ToValidUTF8(text, "?"))
	})
}
