package server_test

import (
	"flag"
	"os"
	"path/filepath"
	"testing"
)

var long = flag.Bool("long", false, "run the long forms: every position of the tour, 100,000 edits and 100 storms")

var (
	requestsAtAPlace = []string{
		"hover", "definition", "typeDefinition", "implementation", "references", "documentHighlight", "completion",
		"signatureHelp", "prepareRename", "rename", "codeAction", "selectionRange", "inlayHint", "semanticTokens/range",
		"prepareCallHierarchy", "incomingCalls", "outgoingCalls", "tally.tree", "tally.assumptions",
	}
	requestsOfAFile = []string{"documentSymbol", "foldingRange", "semanticTokens/full", "formatting", "codeLens", "symbol"}
)

// The editor fails the test for any range that is not in its file, any failure but a refusal, and any logged panic.
func TestEveryRequestIsAnsweredAnywhereInTheTourWholeOrCutOff(t *testing.T) {
	t.Parallel()
	stride := 97
	if *long {
		stride = 1
	}
	paths, _ := filepath.Glob("../testdata/examples/*.tally")
	nested, _ := filepath.Glob("../testdata/examples/*/*.tally")
	paths = append(paths, nested...)
	if len(nested) == 0 {
		t.Fatal("there is no tour")
	}
	for i, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			e, text := start(t, []object{richUTF16, richUTF8}[i%2], nil), "// é😀\n"+string(data)
			e.open("whole.tally", text)
			e.open("cut.tally", "")
			for offset := range text + "$" {
				if offset%stride != 0 && offset != len(text) {
					continue
				}
				typed := len(e.text("cut.tally"))
				e.edit("cut.tally", typed, typed, text[typed:offset])
				for _, request := range requestsAtAPlace {
					e.answer(request, "", "whole.tally", offset)
					e.answer(request, "", "cut.tally", offset)
				}
				for _, request := range requestsOfAFile {
					e.answer(request, "", "cut.tally", offset)
				}
			}
		})
	}
}
