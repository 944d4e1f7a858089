package ide

import (
	"strings"

	"tally/lang/source"
	"tally/lang/syntax"
)

// headerWidth is the width beyond which a function's parameters each get a line.
const headerWidth = 100

// header returns a declaration on one line, without attributes, where-clauses, body or members.
func header(n syntax.Node) string { return oneLine(headerSpan(n).Text()) }

func headerSpan(n syntax.Node) source.Span {
	span := n.Span()
	if attributes := n.Attributes(); attributes.Exists() {
		span.Start = min(max(span.Start, attributes.Span().End), span.End)
	}
	if n.Kind() == syntax.Variant || n.Kind() == syntax.FieldDecl || n.Kind() == syntax.TypeParam ||
		n.Kind() == syntax.ConstParam {
		return span
	}
	span.End = span.Start
	for _, part := range [...]syntax.Node{n.Name(), n.Generics(), n.Params(), n.Bounds(), n.Trait(), n.Type()} {
		span.End = max(span.End, part.Span().End)
	}
	return span
}

// fullHeader returns a declaration and its where-clauses, on several lines if it is long.
func fullHeader(n syntax.Node) string {
	text := header(n)
	if params := n.Params(); len(text) > headerWidth && params.Len() > 1 {
		lines := []string{"("}
		for _, param := range params.Items() {
			lines = append(lines, indentUnit+oneLine(param.Text())+",")
		}
		text = strings.Replace(text, oneLine(params.Text()), strings.Join(append(lines, ")"), "\n"), 1)
	}
	return text + whereOf(n)
}

// whereOf returns the where-clauses that follow a header, each on a new line.
func whereOf(n syntax.Node) (text string) {
	if where := n.Where(); where.Len() > 0 && where.Span().Start >= headerSpan(n).End {
		text = "\nwhere"
		for _, clause := range where.Items() {
			text += "\n" + indentUnit + oneLine(clause.Text()) + ","
		}
	}
	return text
}

// oneLine joins the lines of a piece of code, and drops its comments and trailing commas.
func oneLine(code string) string {
	if !strings.ContainsAny(code, "\n\t/") {
		return strings.TrimSpace(code)
	}
	var out []byte
	end := 0
	for token := range syntax.Scan(code) {
		if token.Kind == syntax.CommentToken {
			continue
		}
		text, gap := code[token.Start:token.End], code[end:token.Start]
		broken := strings.Contains(gap, "\n")
		if broken && strings.Contains(")]>}", text) && len(out) > 0 && out[len(out)-1] == ',' {
			out = out[:len(out)-1]
		}
		tight := len(out) == 0 ||
			broken && (strings.IndexByte("([<", out[len(out)-1]) >= 0 || strings.Contains(")]>.", text))
		if gap != "" && !tight {
			out = append(out, ' ')
		}
		out, end = append(out, text...), token.End
	}
	return string(out)
}

// shorten cuts a text to at most limit characters and an ellipsis.
func shorten(text string, limit int) string {
	for offset := range text {
		if limit--; limit < 0 {
			return text[:offset] + "…"
		}
	}
	return text
}

// excerpt returns the start of a node's text on one line.
func excerpt(n syntax.Node) string {
	const width = 60
	return shorten(oneLine(shorten(n.Span().Text(), 16*width)), width)
}
