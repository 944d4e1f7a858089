// Package source holds texts and maps their byte offsets to lines and columns.
package source

import (
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"
)

// MaxSize is the size in bytes of the largest text that is analysed.
const MaxSize = 64 << 20

// File is one immutable version of a text. Its lines end at LF, and so at CRLF.
type File struct {
	Path string
	Text string

	// lines holds the offset of each line. It is built on first use, since a file without errors never needs it.
	lines atomic.Pointer[[]int32]
	// counted is the last answer of Position on a long line, so that many places on one line are counted in one pass.
	counted atomic.Pointer[counted]
}

type counted struct {
	line, offset, column int
}

// NewFile returns a file with the given text.
func NewFile(path, text string) *File { return &File{Path: path, Text: text} }

// Span is a range of bytes in a file.
type Span struct {
	File       *File
	Start, End int
}

// Span returns s, which makes a span a place for a diagnostic.
func (s Span) Span() Span { return s }

// Text returns the text that s covers.
func (s Span) Text() string {
	if s.File == nil {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

// LineCount returns the number of lines. A text that ends in a line break has an empty last line.
func (f *File) LineCount() int { return len(f.lineStarts()) }

// LineOf returns the line, counted from 0, that holds an offset.
func (f *File) LineOf(offset int) int {
	next, _ := slices.BinarySearch(f.lineStarts(), int32(min(max(offset, 0), len(f.Text))+1))
	return next - 1
}

// LineStart returns the offset of a line counted from 0, or the end of the text for a line past the last.
func (f *File) LineStart(line int) int {
	lines := f.lineStarts()
	if line >= len(lines) {
		return len(f.Text)
	}
	return int(lines[max(line, 0)])
}

// Line returns the text of a line counted from 0, without its line break.
func (f *File) Line(line int) string {
	text := f.Text[f.LineStart(line):f.LineStart(line+1)]
	return strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")
}

// Position returns the line and the column of an offset as people count them: from 1, and in characters.
func (f *File) Position(offset int) (line, column int) {
	offset = min(max(offset, 0), len(f.Text))
	line = f.LineOf(offset)
	from := counted{line, f.LineStart(line), 1}
	const long = 1 << 10
	if offset-from.offset < long {
		return line + 1, from.column + utf8.RuneCountInString(f.Text[from.offset:offset])
	}
	if last := f.counted.Load(); last != nil && last.line == line {
		from = *last
	}
	if column = from.column; offset < from.offset {
		column -= utf8.RuneCountInString(f.Text[offset:from.offset])
	} else {
		column += utf8.RuneCountInString(f.Text[from.offset:offset])
	}
	f.counted.Store(&counted{line, offset, column})
	return line + 1, column
}

// Edit returns the version of f in which text replaces the bytes from start to end.
func (f *File) Edit(start, end int, text string) *File {
	old := f.lineStarts()
	before, after := old[:f.LineOf(start)+1], old[f.LineOf(end)+1:]
	lines := make([]int32, 0, len(before)+strings.Count(text, "\n")+len(after))
	lines = appendLineStarts(append(lines, before...), text, start)
	shift := int32(len(text) - (end - start))
	for _, offset := range after {
		lines = append(lines, offset+shift)
	}
	edited := NewFile(f.Path, f.Text[:start]+text+f.Text[end:])
	edited.lines.Store(&lines)
	return edited
}

func (f *File) lineStarts() []int32 {
	if lines := f.lines.Load(); lines != nil {
		return *lines
	}
	lines := appendLineStarts(make([]int32, 1, strings.Count(f.Text, "\n")+1), f.Text, 0)
	f.lines.Store(&lines)
	return lines
}

// appendLineStarts adds the offset after each line break of a text that stands at base.
func appendLineStarts(lines []int32, text string, base int) []int32 {
	for {
		next := strings.IndexByte(text, '\n') + 1
		if next == 0 {
			return lines
		}
		text, base = text[next:], base+next
		lines = append(lines, int32(base))
	}
}
