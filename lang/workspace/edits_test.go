package workspace_test

import (
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tally/internal/cases"
	"tally/lang/workspace"
)

var editSeeds = flag.Int("seeds", 1, "how many series of edits to try on each case")

var word = regexp.MustCompile(`\w+|\S`)

// mangle makes an edit of the kind that people make, and often breaks the text.
func mangle(r *rand.Rand, text string) string {
	lines := strings.SplitAfter(text, "\n")
	words := word.FindAllStringIndex(text, -1)
	if len(words) == 0 {
		return text
	}
	i, j := r.IntN(len(lines)), r.IntN(len(lines))
	at, other := words[r.IntN(len(words))], words[r.IntN(len(words))]
	switch r.IntN(8) {
	case 0:
		return strings.Join(slices.Delete(lines, i, i+1), "")
	case 1:
		return strings.Join(slices.Insert(lines, i, lines[j]), "")
	case 2:
		lines[i], lines[j] = lines[j], lines[i]
		return strings.Join(lines, "")
	case 3:
		return text[:at[0]] + text[at[1]:]
	case 4:
		return text[:at[0]] + []string{"\n", " /* */ ", "{", "}", "pub ", "<T>", " + 1"}[r.IntN(7)] + text[at[0]:]
	case 5:
		if digit := strings.IndexAny(text[at[0]:], "12345"); digit >= 0 {
			return text[:at[0]+digit] + string(rune('0'+r.IntN(6))) + text[at[0]+digit+1:]
		}
	}
	return text[:at[0]] + text[other[0]:other[1]] + text[at[1]:]
}

// archiveOf returns a case with the files of its modules.
func archiveOf(t *testing.T, root string) (archive string) {
	paths := []string{root}
	if filepath.Base(root) == mainPath {
		paths, _ = workspace.List(filepath.Dir(root))
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if name, _ := filepath.Rel(filepath.Dir(root), path); path == root {
			archive = string(data) + "\n" + archive
		} else {
			archive += "-- " + name + " --\n" + string(data) + "\n"
		}
	}
	return archive
}

// mayRunLong matches programs that an edit could send into an endless loop, which would only slow the test down.
var mayRunLong = regexp.MustCompile(`\b(while|loop|limit)\b`)

func TestAfterAnyEditsAndCancellationsAnswersEqualThoseOfAFreshLoad(t *testing.T) {
	const editsInSeries = 8
	for number, root := range cases.Find(t, "../../testdata/cases") {
		archive := archiveOf(t, root)
		if mayRunLong.MatchString(archive) || len(archive) > 4000 {
			continue
		}
		for seed := range *editSeeds {
			r := rand.New(rand.NewPCG(uint64(number), uint64(seed)))
			var patience atomic.Int64
			var s *session
			s = open(t, archive, workspace.Options{Lints: true, OnCompute: func(string, string) {
				if patience.Add(-1) == 0 {
					s.Remove("nothing") // any change stops the reading
				}
			}})
			original, paths := maps.Clone(s.texts), slices.Sorted(maps.Keys(s.texts))
			for range editsInSeries {
				path := paths[r.IntN(len(paths))]
				before := s.texts[path]
				if s.set(path, mangle(r, before)); r.IntN(4) == 0 {
					s.set(path, original[path])
				}
				if r.IntN(3) == 0 {
					patience.Store(1 + r.Int64N(20))
					_ = s.Read(t.Context(), func(snapshot *workspace.Snapshot) { snapshot.Check() })
					patience.Store(0)
				}
				if r.IntN(4) == 0 {
					continue
				}
				if diff := cmp.Diff(s.fresh().answers(), s.answers()); diff != "" {
					t.Errorf("%s, seed %d: -fresh +edited:\n%s\nbefore:\n%s\nafter:\n%s", root, seed, diff, before, s.texts[path])
					break
				}
			}
		}
	}
}

func (s *session) fresh() *session {
	fresh := open(s.t, "", workspace.Options{Lints: true})
	for path, text := range s.texts {
		fresh.set(path, text)
	}
	return fresh
}

func (s *session) answers() (all string) {
	s.read(func(snapshot *workspace.Snapshot) { all = answers(snapshot) })
	return all
}
