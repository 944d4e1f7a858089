package ide

import (
	"cmp"
	"slices"
	"strings"

	"tally/lang/source"
	"tally/lang/syntax"
)

// indentUnit is one level of indentation in the code that features write.
const indentUnit = "    "

// Edit replaces a span, which is empty for an insertion. A feature's edits are sorted by file and offset, and do not
// overlap.
type Edit struct {
	Span source.Span
	Text string
}

func compareSpans(a, b source.Span) int {
	if a.File != b.File {
		return cmp.Compare(a.File.Path, b.File.Path)
	}
	return cmp.Or(a.Start-b.Start, a.End-b.End)
}

func sortEdits(edits []Edit) []Edit {
	slices.SortStableFunc(edits, func(a, b Edit) int { return compareSpans(a.Span, b.Span) })
	return edits
}

// Edited returns the text of a span after those of the sorted edits that lie in it.
func Edited(span source.Span, edits []Edit) string {
	var out strings.Builder
	for _, edit := range edits {
		if edit.Span.File == span.File && span.Start <= edit.Span.Start && edit.Span.End <= span.End {
			out.WriteString(span.File.Text[span.Start:edit.Span.Start])
			out.WriteString(edit.Text)
			span.Start = edit.Span.End
		}
	}
	return out.String() + span.Text()
}

func wholeFile(src *source.File) source.Span { return source.Span{File: src, End: len(src.Text)} }

// indentAt returns the indentation of the line that holds an offset.
func indentAt(src *source.File, offset int) string {
	line := src.Line(src.LineOf(offset))
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// indented puts an indentation, and the file's own line end, in place of each line break of a text.
func indented(src *source.File, text, indent string) string {
	lineEnd := "\n"
	if strings.HasSuffix(src.Text[:src.LineStart(1)], "\r\n") {
		lineEnd = "\r\n"
	}
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i := 1; i < len(lines); i++ {
		if lines[i] != "" || i == len(lines)-1 {
			lines[i] = indent + lines[i]
		}
	}
	return strings.Join(lines, lineEnd)
}

// appendInBraces adds lines before the brace that ends a node. It fails if that brace is not written yet.
func appendInBraces(n syntax.Node, lines string) (Edit, bool) {
	span := n.Span()
	inside, closed := strings.CutSuffix(span.Text(), "}")
	if !closed || n.Len() > 0 && n.At(n.Len()-1).Span().End == span.End {
		return Edit{}, false
	}
	src, indent := span.File, indentAt(span.File, span.Start)
	gap := source.Span{File: src, Start: span.Start + len(strings.TrimRight(inside, " \t\r\n")), End: span.End - 1}
	return Edit{gap, indented(src, "\n"+lines, indent+indentUnit) + indented(src, "\n", indent)}, true
}

// insertAbove puts a text before an item and the comments that belong to it.
func insertAbove(it *syntax.Item, text string) Edit {
	span := it.Root().Span()
	src, line := span.File, span.File.LineOf(span.Start)
	indent := indentAt(src, span.Start)
	if src.LineStart(line)+len(indent) == span.Start {
		for line > 0 && isItemComment(strings.TrimSpace(src.Line(line-1))) {
			line--
		}
		span.Start = src.LineStart(line) + len(indentAt(src, src.LineStart(line)))
	}
	return Edit{emptySpan(src, span.Start), indented(src, text, indent)}
}

func isItemComment(line string) bool {
	return strings.HasPrefix(line, "//") && !strings.HasPrefix(line, "//!")
}

// appendToList adds a line for each text to a node whose Items have commas between them and braces around them.
func appendToList(list syntax.Node, texts []string) ([]Edit, bool) {
	edit, ok := appendInBraces(list, strings.Join(texts, ",\n")+",")
	if !ok || len(texts) == 0 {
		return nil, false
	}
	if last := list.At(list.Len() - 1); last.Exists() && last.Body().Kind() != syntax.Block {
		after := last.After().Span()
		if after.End = max(after.Start, edit.Span.Start); !strings.HasPrefix(oneLine(after.Text()), ",") &&
			!strings.HasSuffix(last.Text(), ",") {
			return []Edit{{last.After().Span(), ","}, edit}, true
		}
	}
	return []Edit{edit}, true
}

// replaceTokens returns a piece of code with each token replaced, given the code before it.
func replaceTokens(code string, replace func(before, token string) string) string {
	var out strings.Builder
	end := 0
	for token := range syntax.Scan(code) {
		out.WriteString(code[end:token.Start] + replace(code[:token.Start], code[token.Start:token.End]))
		end = token.End
	}
	return out.String() + code[end:]
}
