// Package format lays out programs in rustfmt's default style. It changes white space and trailing commas, and
// adds the braces around a long closure or arm and the semicolon after a last `return`.
//
// Each node of the tree is cut into pieces, which are its children and the tokens between them (piece.go), so that no
// token or comment can be lost. The pieces are joined into a doc, which says where lines may break (layout.go, list.go,
// block.go, chain.go), and the printer chooses among those breaks (doc.go, print.go, choice.go).
package format

import (
	"slices"
	"strings"

	"tally/lang/diag"
	"tally/lang/source"
	"tally/lang/syntax"
)

// Source returns a text laid out. It returns false, and the text as it is, if that has syntax errors or is too large.
func Source(text string) (string, bool) {
	if len(text) > source.MaxSize {
		return text, false
	}
	body := strings.TrimPrefix(text, string(source.MarkedUTF8))
	file := syntax.Parse(source.NewFile("", body))
	if len(Obstacles(file)) > 0 {
		return text, false
	}
	mark, lineEnd := text[:len(text)-len(body)], "\n"
	if first := strings.IndexByte(text, '\n'); first > 0 && text[first-1] == '\r' {
		lineEnd = "\r\n"
	}
	// What a pass adds may suit another layout of its surroundings. Passes end, since nothing is added twice.
	for {
		p := printer{lineEnd: lineEnd}
		for d := range newCutter(file.Source.Text).file(file) {
			p.print(d, 0, 0)
		}
		if len(p.out) > 0 {
			p.out = append(p.out, lineEnd...)
		}
		if !p.added {
			return mark + aligned(string(p.out), p.remarks), true
		}
		if file = syntax.Parse(source.NewFile("", string(p.out))); len(Obstacles(file)) > 0 {
			return text, true // the braces took it past the limit of nesting
		}
	}
}

// Obstacles returns the errors that keep a file from being laid out. Unsupported constructs are kept as they are written.
func Obstacles(file *syntax.File) []*diag.Diagnostic {
	obstacles := slices.DeleteFunc(file.Diagnostics(), func(d *diag.Diagnostic) bool { return d.Code == diag.Unsupported })
	if len(obstacles) > 0 {
		return obstacles
	}
	// The parser passes over attributes and what is unsupported, but the layout needs sound tokens there too.
	if token, fault := firstFault(file.Source.Text); fault != "" {
		place := source.Span{File: file.Source, Start: token.Start, End: token.End}
		return append(obstacles, diag.Errorf(diag.Syntax, place, "%s", fault))
	}
	return nil
}

// firstFault finds a token that is invalid or a bracket without its partner, and says what is wrong with it.
func firstFault(text string) (syntax.Token, string) {
	const openers, closers = "([{", ")]}"
	var open []syntax.Token
	for token := range syntax.Scan(text) {
		switch closer, last := strings.IndexByte(closers, text[token.Start]), len(open)-1; {
		case token.Kind == syntax.InvalidToken:
			return token, "this is no token, or is never closed"
		case strings.IndexByte(openers, text[token.Start]) >= 0:
			open = append(open, token)
		case closer < 0:
		case last < 0 || text[open[last].Start] != openers[closer]:
			return token, "this bracket does not match the one that is open"
		default:
			open = open[:last]
		}
	}
	if len(open) > 0 {
		return open[len(open)-1], "this bracket is never closed"
	}
	return syntax.Token{}, ""
}
