package source

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestPositionsCountCharactersFromOne(t *testing.T) {
	f := NewFile("", "aé\r\n名b\n")
	for offset, want := range map[int][2]int{-1: {1, 1}, 3: {1, 3}, 5: {2, 1}, 8: {2, 2}, 10: {3, 1}, 99: {3, 1}} {
		if line, column := f.Position(offset); [2]int{line, column} != want {
			t.Errorf("offset %d is at %d:%d, want %v", offset, line, column, want)
		}
	}
	if f.Line(0) != "aé" || f.Line(7) != "" {
		t.Errorf("lines %q and %q", f.Line(0), f.Line(7))
	}
}

func TestColumnsOnALongLineDoNotDependOnTheOrderOfAsking(t *testing.T) {
	line := strings.Repeat("é", 5000) + "\n"
	random, f := rand.New(rand.NewPCG(1, 1)), NewFile("", line+line)
	for range 100 {
		row, before := random.IntN(2), random.IntN(5000)
		if _, column := f.Position(row*len(line) + 2*before); column != before+1 {
			t.Fatalf("got column %d, want %d", column, before+1)
		}
	}
}

func TestAnEditKeepsTheTableOfLinesRight(t *testing.T) {
	random, f := rand.New(rand.NewPCG(1, 1)), NewFile("", "a\nb\n\nc")
	for range 1000 {
		start := random.IntN(len(f.Text) + 1)
		f = f.Edit(start, min(start+random.IntN(3), len(f.Text)), []string{"", "x", "\n", "y\n\nz"}[random.IntN(4)])
		if !slices.Equal(f.lineStarts(), NewFile("", f.Text).lineStarts()) {
			t.Fatalf("wrong lines %v for %q", f.lineStarts(), f.Text)
		}
	}
}

func TestEachEncodingReadsBack(t *testing.T) {
	const text = "aé𝄞\r\n"
	for _, e := range []Encoding{UTF8, MarkedUTF8, UTF16Little, UTF16Big} {
		data := e.Encode(text)
		if got, err := Decode(data); got != text || err != nil || EncodingOf(data) != e {
			t.Errorf("%q: got %q, %v", e, got, err)
		}
	}
}

func TestBadBytesAreLocated(t *testing.T) {
	for data, want := range map[string]string{
		"a\n\xffc":         "invalid UTF-8 on line 2, at byte 2",
		"\xff\xfea":        "invalid UTF-16: half a character at byte 2",
		"\xff\xfe\x00\xd8": "invalid UTF-16: an unpaired surrogate at byte 2",
	} {
		if _, err := Decode([]byte(data)); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", data, err, want)
		}
	}
}
