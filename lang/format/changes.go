package format

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Changes returns the edits of whole lines that turn a text into its layout.
//
// A general diff gives up on a long file with many changes, and replaces all of it. But a layout keeps the substance of
// a text, so two lines correspond where the same amount of substance lies before them, and one pass finds those.
func Changes(text, formatted string) (edits []udiff.Edit) {
	from, to := lineReader{text: text}, lineReader{text: formatted}
	for from.offset < len(text) || to.offset < len(formatted) {
		start, newStart := from.offset, to.offset
		a, b := rank(from.peek()), rank(to.peek())
		if a <= b {
			from.advance()
		}
		if b <= a {
			to.advance()
		}
		for from.weight < to.weight && from.advance() || to.weight < from.weight && to.advance() {
		}
		replacement, last := formatted[newStart:to.offset], len(edits)-1
		switch {
		case replacement == text[start:from.offset]:
		case last >= 0 && edits[last].End == start:
			edits[last].End, edits[last].New = from.offset, formatted[newStart-len(edits[last].New):to.offset]
		default:
			edits = append(edits, udiff.Edit{Start: start, End: from.offset, New: replacement})
		}
	}
	return edits
}

// lineReader walks the lines of a text. Its weight is the substance before its offset.
type lineReader struct {
	text           string
	offset, weight int
}

// peek returns the next line with its line end, or "" after the last.
func (r *lineReader) peek() string {
	for line := range strings.Lines(r.text[r.offset:]) {
		return line
	}
	return ""
}

// advance passes a line, and reports whether there was one.
func (r *lineReader) advance() bool {
	line := r.peek()
	r.offset, r.weight = r.offset+len(line), r.weight+substance(line)
	return line != ""
}

// rank sorts lines into punctuation, blanks, substance and the end. A line that faces one of a later sort has no partner.
func rank(line string) int {
	switch {
	case line == "":
		return 3
	case substance(line) > 0:
		return 2
	case strings.TrimSpace(line) == "":
		return 1
	}
	return 0
}

// substance counts the bytes that a layout neither adds nor removes.
func substance(line string) (count int) {
	for i := range len(line) {
		if c := line[i]; c > ' ' && c != ',' && c != ';' && c != '{' && c != '}' {
			count++
		}
	}
	return count
}
