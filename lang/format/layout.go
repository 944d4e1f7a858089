package format

import (
	"slices"
	"strings"

	"tally/lang/syntax"
)

// layout joins the pieces of a node.
func layout(n, parent syntax.Node, pieces []piece) *doc {
	switch kind := n.Kind(); {
	case isLink(n):
		return chain(n, pieces)
	case kind == syntax.Binary:
		return operation(n, pieces)
	case kind == syntax.OrPattern && parent.Kind() == syntax.Matches:
		return indent(alternatives(n, pieces))
	case kind == syntax.OrPattern:
		return alternatives(n, pieces)
	case kind == syntax.Block:
		return block(n, parent, pieces)
	case kind == syntax.Arm || kind == syntax.Closure:
		return withBody(n, pieces)
	case kind == syntax.If && parent.Else() != n && isInlineIf(n, parent):
		return group(join(n, pieces)).within(ifElseWidth)
	case kind == syntax.If:
		return group(join(n, pieces)).within(0)
	case kind == syntax.Let && n.Else().Exists():
		return group(join(n, pieces)).within(ifElseWidth)
	}
	return join(n, pieces)
}

// join puts some of a node's pieces in a row.
func join(n syntax.Node, pieces []piece) *doc {
	parts := make([]*doc, 0, 2*len(pieces))
	for i := 0; i < len(pieces); i++ {
		p := pieces[i]
		if i > 0 {
			parts = append(parts, separator(n, pieces[:i], p))
		}
		if p.token == "where" {
			end := i + 1 + clausesLen(pieces[i+1:])
			parts = append(parts, whereClauses(n, p, pieces[i+1:end], pieces[end:]))
			if end < len(pieces) {
				parts = append(parts, join(n, pieces[end:]))
			}
			break
		}
		parts = append(parts, withComments(p, bare(n, pieces[:i], p)))
		if assigns(n, p) && i+1 < len(pieces) && pieces[i+1].doc != nil {
			i++
			value := withComments(pieces[i], pieces[i].doc)
			parts = append(parts, hereOrBelow(sequence(space, value), indent(line, value), value))
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return sequence(parts...)
}

// bare returns the layout of a piece without the comments before it.
func bare(n syntax.Node, before []piece, p piece) *doc {
	switch {
	case p.closer != nil:
		return delimited(n, before, p)
	case p.doc != nil && (p.node == n.Type() || p.node == n.Trait()):
		return sequence(p.doc).stiff()
	case p.doc != nil:
		return p.doc
	}
	return text(p.token)
}

func withComments(p piece, d *doc) *doc {
	if len(p.comments) == 0 {
		return d
	}
	if p.token == "," || p.token == ";" {
		return sequence(commentsAfter(p), d)
	}
	var parts []*doc
	for i, comment := range p.comments {
		switch parts = append(parts, comment); {
		case comment.kind != textDoc:
		case i+1 < len(p.comments) && p.comments[i+1].kind != textDoc:
			parts = append(parts, hardLine) // the comma that followed it is gone
		default:
			parts = append(parts, space)
		}
	}
	if p.blank {
		parts = append(parts, blankLine)
	}
	return sequence(append(parts, d)...)
}

// commentsAfter returns the comments before a closer or a separator, which lean on the text before them.
func commentsAfter(p piece) *doc {
	var parts []*doc
	for _, comment := range p.comments {
		if comment.kind == textDoc {
			parts = append(parts, space)
		}
		parts = append(parts, comment)
	}
	return sequence(parts...)
}

// assigns reports whether a piece is an = whose right side may move to the next line.
func assigns(n syntax.Node, p piece) bool {
	switch n.Kind() {
	case syntax.Assign:
		return strings.HasSuffix(p.token, "=")
	case syntax.Let, syntax.LetTest, syntax.Const, syntax.Static, syntax.Alias, syntax.Variant:
		return p.token == "="
	}
	return false
}

// separator returns what stands between some pieces of a node and the next.
func separator(n syntax.Node, before []piece, next piece) *doc {
	previous := before[len(before)-1]
	switch {
	case startsAttribute(before[:len(before)-1]) && previous.token != "!":
		if kind := next.node.Kind(); kind == syntax.Param || kind == syntax.SelfParam {
			return space
		}
		return hardLine
	case next.node == n.Body() && n.Kind() >= syntax.If && next.node.Exists(),
		next.token == "else" && n.Kind() == syntax.Let,
		next.token == "{" && (n.Kind() == syntax.Match || n.Kind() == syntax.Impl):
		return braceSpace
	case n.Kind() == syntax.Impl && (previous.token == "<" && next.node.Exists() || next.token == "for"),
		next.token == "+" && !isOperation(n):
		return indent(fillLine)
	case next.token == "else" && len(next.comments) > 0 && next.comments[0].kind != textDoc:
		return hardLine
	case len(next.comments) > 0 && next.comments[0].kind == textDoc && next.token != "," && next.token != ";":
		return space
	case bindsRight(n, previous, next) || bindsLeft(n, previous, next):
		return nil
	}
	return space
}

// bindsRight reports whether a piece touches whatever follows it.
func bindsRight(n syntax.Node, p, next piece) bool {
	switch p.token {
	case "::", ".", "#", "!", "..", "..=":
		return next.token != "{" || p.token == "::"
	case "&", "&&", "*", "-", "?":
		return !isOperation(n)
	}
	return false
}

// bindsLeft reports whether a piece touches the one before it.
func bindsLeft(n syntax.Node, previous, p piece) bool {
	afterName := previous.node.Exists() || previous.kind == syntax.IdentifierToken || previous.token == "<"
	switch p.token {
	case ",", ";", ":", ".", "!":
		return true
	case "?":
		return n.Kind() == syntax.Try
	case "..", "..=":
		return n.Kind() == syntax.Range || n.Kind() == syntax.RangePattern
	case "::", "[":
		return afterName
	case "(":
		return afterName && n.Kind() != syntax.Impl || previous.token == "fn" || previous.token == "pub"
	case "<":
		return !isOperation(n)
	}
	return n.Kind() == syntax.Path && p.node.Kind() == syntax.TupleType && previous.node.Exists() // Fn(A)
}

// clausesLen returns how many of the pieces after `where` are clauses.
func clausesLen(pieces []piece) int {
	end := slices.IndexFunc(pieces, func(p piece) bool {
		return p.token == "{" || p.token == ";" || p.token == "=" || p.node.Kind() == syntax.Block
	})
	if end < 0 {
		return len(pieces)
	}
	return end
}

// whereClauses puts each clause on a line of its own.
func whereClauses(n syntax.Node, keyword piece, clauses, after []piece) *doc {
	elements, left := split(clauses, piece{})
	var comma, end *doc
	if len(after) > 0 {
		after[0].comments = slices.Concat(left.comments, after[0].comments)
		if after[0].token != ";" {
			end = hardLine
		}
	}
	if end != nil && len(elements) > 0 {
		comma = lastComma
	}
	return sequence(hardLine, withComments(keyword, text("where")),
		indent(hardLine, separated(layoutAll(n, elements), hardLine), comma), end)
}
