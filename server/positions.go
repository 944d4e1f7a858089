package server

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"tally/lang/source"
)

// positions converts between byte offsets and the protocol's lines and columns.
//
// It goes on from the last offset that it converted, so a run of nearby offsets is cheap however long their line is.
type positions struct {
	// utf8 says that columns count bytes, and not UTF-16 code units.
	utf8 bool

	// line holds the offset last, whose position is lastAt.
	line   source.Span
	last   int
	lastAt protocol.Position
}

func (p *positions) position(file *source.File, offset int) protocol.Position {
	offset = min(offset, len(file.Text))
	// The last line has no line break, and so holds its own end.
	isPast := offset > p.line.End || offset == p.line.End && strings.HasSuffix(p.line.Text(), "\n")
	if file != p.line.File || offset < p.line.Start || isPast {
		line := file.LineOf(offset)
		p.line = source.Span{File: file, Start: file.LineStart(line), End: file.LineStart(line + 1)}
		p.last, p.lastAt = p.line.Start, protocol.Position{Line: uint32(line)}
	}
	if offset < p.last {
		p.lastAt.Character -= p.width(file.Text[offset:p.last])
	} else {
		p.lastAt.Character += p.width(file.Text[p.last:offset])
	}
	p.last = offset
	return p.lastAt
}

func (p *positions) rangeOf(span source.Span) protocol.Range {
	return protocol.Range{Start: p.position(span.File, span.Start), End: p.position(span.File, span.End)}
}

// width returns the number of columns in a text.
func (p *positions) width(text string) uint32 {
	if p.utf8 {
		return uint32(len(text))
	}
	width := 0
	for _, r := range text {
		width += utf16.RuneLen(r)
	}
	return uint32(width)
}

// offset finds a position in a file. One past the end of its line or of the file means that end, and one inside a
// character means its start.
func (p *positions) offset(file *source.File, at protocol.Position) int {
	start, line := file.LineStart(int(at.Line)), file.Line(int(at.Line))
	column := uint32(0)
	for i := 0; i < len(line); {
		_, size := utf8.DecodeRuneInString(line[i:])
		if column += p.width(line[i : i+size]); column > at.Character {
			return start + i
		}
		i += size
	}
	return start + len(line)
}

// span finds a range in a file, whichever way round it is.
func (p *positions) span(file *source.File, r protocol.Range) source.Span {
	start, end := p.offset(file, r.Start), p.offset(file, r.End)
	return source.Span{File: file, Start: min(start, end), End: max(start, end)}
}
