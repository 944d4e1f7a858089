package explain_test

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tally/lang/diag"
	"tally/lang/explain"
	"tally/lang/internal/sample"
)

func TestEveryCodeIsExplainedOnce(t *testing.T) {
	declarations, err := os.ReadFile("../diag/code.go")
	if err != nil {
		t.Fatal(err)
	}
	var declared []diag.Code
	for _, match := range regexp.MustCompile(`Code = "(.*)"`).FindAllSubmatch(declarations, -1) {
		declared = append(declared, diag.Code(match[1]))
	}
	slices.Sort(declared)
	if explained := slices.Sorted(slices.Values(explain.Codes())); !slices.Equal(explained, declared) {
		t.Errorf("explained %v\ndeclared %v", explained, declared)
	}
	if _, ok := explain.Of("no-such-code"); ok {
		t.Error("an unknown code has an explanation")
	}
}

var (
	example  = regexp.MustCompile("(?s)```rust\n(.*?)```")
	repeated = regexp.MustCompile(`(.)…×(\d+)`)
)

func check(t *testing.T, text string) []*diag.Diagnostic {
	t.Helper()
	return sample.Check(t, repeated.ReplaceAllStringFunc(text, func(match string) string {
		parts := repeated.FindStringSubmatch(match)
		count, _ := strconv.Atoi(parts[2])
		return strings.Repeat(parts[1], count)
	}), true)
}

func TestFirstExampleGetsItsCodeAndTheMendedOneNothing(t *testing.T) {
	for _, code := range explain.Codes() {
		if code == diag.Internal {
			continue
		}
		t.Run(string(code), func(t *testing.T) {
			e, _ := explain.Of(code)
			examples := example.FindAllStringSubmatch(e.Markdown, -1)
			if len(examples) != 2 {
				t.Fatalf("there are %d examples", len(examples))
			}
			found := check(t, examples[0][1])
			if code == diag.TypeCycle {
				found = sample.Only(code, found) // a stub comes with it
			}
			if len(found) != 1 || found[0].Code != code {
				t.Errorf("the failing example gets %s", sample.List(found))
			}
			if found := check(t, examples[1][1]); len(found) > 0 {
				t.Errorf("the mended example gets %s", sample.List(found))
			}
		})
	}
}

func TestTerminalTextIndentsTheExamples(t *testing.T) {
	e, _ := explain.Of(diag.TypeCycle)
	if text := e.Text(); !strings.HasPrefix(text, "type-cycle: "+e.Summary()) || !strings.Contains(text, "\n    struct Node {\n") || strings.Contains(text, "```") {
		t.Errorf("got\n%s", text)
	}
}

func TestReferencePageIsUpToDate(t *testing.T) {
	sample.Golden(t, "../../docs/diagnostics.md", explain.Reference())
}
