package format

import "strings"

// remark is a comment that ends the line of an element of a list.
type remark struct {
	// offset is that of the space before the comment, and column is its column.
	offset, column int
	// width is that of the rest of the line, and indentation that of its start.
	width, indentation int
	lineStart, lineEnd int
}

func remarkAt(text string, offset int) remark {
	r := remark{offset: offset, lineStart: strings.LastIndexByte(text[:offset], '\n') + 1}
	r.lineEnd = offset + strings.IndexByte(text[offset:], '\n')
	code := text[r.lineStart:offset]
	r.column, r.width = columns.StringWidth(code), columns.StringWidth(text[offset:r.lineEnd])
	r.indentation = len(code) - len(strings.TrimLeft(code, " "))
	return r
}

// aligned lines up the comments at some offsets where they stand on neighbouring lines and there is room.
func aligned(text string, offsets []int) string {
	var out strings.Builder
	done := 0
	for len(offsets) > 0 {
		run := []remark{remarkAt(text, offsets[0])}
		column, width := run[0].column, run[0].width
		for _, offset := range offsets[1:] {
			previous, r := run[len(run)-1], remarkAt(text, offset)
			if r.lineStart != previous.lineEnd+1 || r.indentation != previous.indentation ||
				max(column, r.column)+max(width, r.width) > lineWidth {
				break
			}
			run, column, width = append(run, r), max(column, r.column), max(width, r.width)
		}
		for _, r := range run {
			out.WriteString(text[done:r.offset] + strings.Repeat(" ", column-r.column))
			done = r.offset
		}
		offsets = offsets[len(run):]
	}
	return out.String() + text[done:]
}
