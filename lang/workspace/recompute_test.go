package workspace_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"tally/lang/workspace"
)

const library = `mod shapes;
use shapes::{area, Square};
const WIDTH: usize = 4;
const DOUBLE: usize = twice(WIDTH);
const OTHER: usize = 9;
const fn twice(n: usize) -> usize { n * 2 }
fn row() -> [u8; DOUBLE] { [0; DOUBLE] }
fn other() -> [u8; OTHER] { [0; OTHER] }
fn size() -> u32 { area(Square { side: 2 }) }
fn lone() -> u32 { 1 }
-- shapes.tally --
pub struct Square { pub side: u32 }
pub fn area(square: Square) -> u32 { square.side * square.side }
pub fn unit() -> u32 { 1 }
`

func TestAnEditRecomputesOnlyWhatItTouches(t *testing.T) {
	tests := map[string]struct {
		path, old, now string
		question       string
		want           []string
	}{
		"a body is checked alone":        {"shapes.tally", "side * square", "side + square", "body", []string{"shapes::area"}},
		"a body leaves headers alone":    {"shapes.tally", "side * square", "side + square", "signature", nil},
		"a comment costs nothing":        {mainPath, "fn lone() -> u32 { 1 }", "// why\nfn lone() -> u32 { /* one */ 1 }", "", nil},
		"a blank line costs nothing":     {mainPath, "mod shapes;", "\n\nmod shapes;\n", "", nil},
		"a constant's readers are run":   {mainPath, "usize = 4", "usize = 5", "value", []string{"DOUBLE", "WIDTH"}},
		"a constant's users are checked": {mainPath, "usize = 4", "usize = 5", "body", []string{"WIDTH", "row"}},
		"the same value stops the edit":  {mainPath, "usize = 4", "usize = 2 + 2", "body", []string{"WIDTH"}},
		"a const fn's callers are run":   {mainPath, "n * 2", "n * 3", "value", []string{"DOUBLE"}},
		"a signature's callers follow":   {"shapes.tally", "(square: Square) -> u32", "(square: Square, _: u8) -> u32", "body", []string{"shapes::area", "size"}},
		"a new item is checked alone":    {"shapes.tally", "pub struct", "fn fresh() {}\npub struct", "body", []string{"shapes::fresh"}},
		"an open brace stays in its item": {
			"shapes.tally", "{ square.side", "{ if true { square.side", "body", []string{"shapes::area"},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			s := open(t, library, workspace.Options{})
			if codes := s.codes(); codes != nil {
				t.Fatal(codes)
			}
			s.take("")
			s.replace(test.path, test.old, test.now)
			s.codes()
			if diff := cmp.Diff(test.want, s.take(test.question)); diff != "" {
				t.Errorf("-want +computed:\n%s", diff)
			}
		})
	}
}

func TestAGenericConstantHasNoBodyToCheck(t *testing.T) {
	s := open(t, `
struct Padded<const N: usize> { bytes: [u8; (N + 7) / 8 * 8] }
struct Outer<const N: usize>(Padded<{ 2 * N }>);
type Both<const A: usize, const B: usize> = [u8; A + B];
fn tail<const N: usize>() -> [u8; N - 1] where const { N > 1 } { [0; N - 1] }
`, workspace.Options{})
	if codes := s.codes(); codes != nil {
		t.Fatal(codes)
	}
	var got []string
	s.read(func(snapshot *workspace.Snapshot) {
		for _, def := range snapshot.Defs(mainPath) {
			if def.Name == "Both" || def.Name == "tail" {
				got = append(got, snapshot.Program(mainPath).Signature(def).Type.String())
			}
		}
	})
	if diff := cmp.Diff([]string{"[u8; A + B]", "[u8; N - 1]"}, got); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]string{"tail"}, s.take("body")); diff != "" {
		t.Errorf("only the function has a body to check:\n%s", diff)
	}
}

func TestAPanicCostsOneItem(t *testing.T) {
	var logged []string
	s := open(t, "fn cursed() {}\nfn wrong() -> u8 { true }", workspace.Options{
		OnPanic: func(item string, _ any, _ []byte) { logged = append(logged, item) },
		OnCompute: func(question, item string) {
			if question == "body" && item == "cursed" {
				panic("planted")
			}
		},
	})
	if diff := cmp.Diff([]string{"internal", "type-mismatch"}, s.codes()); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]string{"body of cursed"}, logged); diff != "" {
		t.Error(diff)
	}
}

func TestASlowConstantIsParkedAndSurvivesUnrelatedEdits(t *testing.T) {
	s := open(t, `
const fn count(turns: u64) -> usize { let mut i = 0; let mut x = 0u64; while i < turns { x ^= i % 7; i += 1; } (x * 0 + 3) as usize }
const SLOW: usize = count(4_000_000);
fn sized() -> [u8; SLOW] { [0; 2] }
fn wrong() -> u8 { true }
`, workspace.Options{Impatient: true})
	if diff := cmp.Diff([]string{"type-mismatch"}, s.codes()); diff != "" {
		t.Fatalf("while it is parked: %s", diff)
	}
	s.take("")
	s.replace(mainPath, "{ true }", "{ 1 }")
	if codes := s.codes(); codes != nil {
		t.Fatal(codes)
	}
	if again := s.take("value"); again != nil {
		t.Errorf("an unrelated edit began %v again", again)
	}
	if !s.Resume(t.Context()) {
		t.Fatal("nothing was parked")
	}
	if diff := cmp.Diff([]string{"const-mismatch"}, s.codes()); diff != "" {
		t.Errorf("once it has ended: %s", diff)
	}
}
