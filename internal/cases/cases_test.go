package cases

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tally/lang/workspace"
)

const top = "../.."

func TestCases(t *testing.T)    { runAll(t, filepath.Join(top, "testdata", "cases")) }
func TestExamples(t *testing.T) { runAll(t, filepath.Join(top, "testdata", "examples")) }

func runAll(t *testing.T, folder string) {
	for _, root := range Find(t, folder) {
		t.Run(filepath.ToSlash(strings.TrimSuffix(root[len(folder)+1:], workspace.Extension)), func(t *testing.T) {
			t.Parallel()
			Run(t, root)
		})
	}
}

// A block fenced as `tally` or `rust` is a whole program, with annotations where it has errors. Another word after the
// language, as in `rust ignore`, exempts a fragment. The page of diagnostics has its examples run by package explain.
func TestExamplesInTheManual(t *testing.T) {
	fence := regexp.MustCompile("(?ms)^ *```(?:tally|rust)\r?\n(.*?)^ *```")
	pages, _ := filepath.Glob(filepath.Join(top, "docs", "*.md"))
	for _, page := range append(pages, filepath.Join(top, "README.md"), filepath.Join(top, "testdata", "cases", "README.md")) {
		data, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		if filepath.Base(page) == "diagnostics.md" {
			continue
		}
		text := string(data)
		for _, at := range fence.FindAllStringSubmatchIndex(text, -1) {
			name := fmt.Sprintf("%s:%d", filepath.Base(page), strings.Count(text[:at[0]], "\n")+1)
			t.Run(name, func(t *testing.T) { RunText(t, text[at[2]:at[3]]) })
		}
	}
}

func TestWrongAnnotationsAreFaults(t *testing.T) {
	for text, want := range map[string]string{
		"const A: u8 = ;":                            "unexpected",
		"const A: u8 = 1; //~ error[syntax]":         "missing",
		"const A: u8 = ; //~ error[arity]":           "missing",
		"const A: u8 = ; //~ error[syntax] no words": "missing",
		"//@ eval 1 + 1 => 3":                        "eval",
		"//@ prints a\nfn main() {}":                 "run",
	} {
		Load(t, text, func(s *workspace.Snapshot) {
			if faults := Faults(s, Path); len(faults) == 0 || !strings.HasPrefix(faults[0], want) {
				t.Errorf("%s: got %q, want a fault that starts with %q", text, faults, want)
			}
		})
	}
}
