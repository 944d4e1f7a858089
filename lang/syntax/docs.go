package syntax

import (
	"slices"
	"strings"
)

// Docs returns the text of the doc comments on an item, a field or a variant, without their markers.
func (n Node) Docs() string {
	if !n.Exists() {
		return ""
	}
	span := n.Span()
	text := span.File.Text
	start, end := commentsBefore(text, span.Start), span.End
	if name := n.Name(); name.Exists() {
		end = name.Span().Start // doc comments may stand between attributes
	} else if n.Len() > 0 {
		end = n.At(0).Before().Span().Start
		end = commentsBefore(text, end)
	}
	var lines []string
	for token := range Scan(text[start:max(start, end)]) {
		if token.Kind == CommentToken {
			lines = append(lines, docLines(text[start+token.Start:start+token.End])...)
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// commentsBefore returns the start of the comments that fill the lines just before an offset.
func commentsBefore(text string, offset int) int {
	for {
		rest := strings.TrimRight(text[:offset], " \t\r\n")
		lineStart := strings.LastIndexByte(rest, '\n') + 1
		switch {
		case strings.HasPrefix(strings.TrimLeft(rest[lineStart:], " \t"), "//"):
			offset = lineStart
		case strings.HasSuffix(rest, "*/") && strings.Contains(rest, "/*"):
			offset = strings.LastIndex(rest, "/*")
		default:
			return offset
		}
	}
}

// docLines returns the lines of an outer doc comment, and none for any other comment.
func docLines(comment string) []string {
	if line, ok := strings.CutPrefix(comment, "///"); ok && !strings.HasPrefix(line, "/") {
		return []string{strings.TrimPrefix(line, " ")}
	}
	body, ok := strings.CutPrefix(strings.TrimSuffix(comment, "*/"), "/**")
	if !ok || strings.HasPrefix(body, "*") {
		return nil
	}
	lines := slices.Collect(strings.Lines(body))
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(line), "*"), " ")
	}
	return lines
}
