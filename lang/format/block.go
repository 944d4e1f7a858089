package format

import (
	"cmp"
	"slices"
	"strings"

	"tally/lang/syntax"
)

// block lays out a block. One of a lone expression may stand on one line, unless it is the body of a function or a loop.
func block(n, parent syntax.Node, pieces []piece) *doc {
	last := len(pieces) - 1
	edge := hardLine
	if isLone(n) {
		edge = line
	}
	var label *doc
	if last > 0 {
		label = sequence(join(n, pieces[:last]), space)
	}
	laidOut := func(edge *doc, open bool) *doc {
		return sequence(label, withComments(pieces[last], braces(n, pieces[last], edge, open)))
	}
	switch kind := parent.Kind(); {
	case kind == syntax.Fn && !parent.Where().Exists() && len(pieces[last].inner)+len(pieces[last].closer.comments) == 0:
		return withComments(pieces[last], sequence(text("{"), hollow, text("}")))
	case kind == syntax.Fn:
		return laidOut(hardLine, parent.Where().Exists())
	case kind == syntax.If && n != parent.Condition():
		return laidOut(edge, parent.Else().Exists() || parent.Parent().Else() == parent)
	case kind == syntax.Let && n == parent.Else():
		return laidOut(edge, false)
	case kind == syntax.While || kind == syntax.For || kind == syntax.Loop:
		return laidOut(hardLine, false)
	// Where rustfmt would drop braces that it does not need, the author's choice stands.
	case (kind == syntax.Arm || kind == syntax.Closure) && strings.Contains(n.Text(), "\n"):
		return laidOut(hardLine, false)
	case kind == syntax.Path || kind == syntax.MethodCall && n != parent.Value() && n.Parent().Kind() == syntax.List:
		return group(laidOut(edge, false)).stiff()
	}
	return group(laidOut(edge, false))
}

// withBody lays out an arm, with its comma, or a closure. A body that needs more than the rest of the line gets braces,
// unless it has delimiters of its own to break at.
func withBody(n syntax.Node, pieces []piece) *doc {
	last := len(pieces) - 1
	head, body, kind := join(n, pieces[:last]), withComments(pieces[last], pieces[last].doc), n.Body().Kind()
	switch {
	case kind == syntax.Block && n.Kind() == syntax.Arm:
		return sequence(head, space, horizon, body)
	case n.Kind() == syntax.Arm && startsWithBlock(n.Body()):
		return sequence(head, space, horizon, body, text(","))
	case n.Kind() == syntax.Arm:
		spread := braced(body, ",")
		if kind != syntax.If && kind != syntax.While && kind != syntax.For && (canHug(n.Body(), 1) || isLink(n.Body())) {
			spread = hereOrBelow(sequence(body, text(",")), spread, body)
		}
		return sequence(head, space, spread)
	case kind == syntax.Block || kind == syntax.Match || kind == syntax.Loop || kind == syntax.StructLit,
		pieces[last].inMacro, startsWithBlock(n.Body()):
		return sequence(head, space, body)
	}
	return sequence(head, space, braced(body, ""))
}

// startsWithBlock reports whether an expression might end too early as a statement, as `if a { b } else { c } + d` does.
func startsWithBlock(n syntax.Node) bool {
	for start := n.Span().Start; n.Kind() != syntax.Error; {
		if n = cmp.Or(n.Left(), n.Callee(), n.Value()); !n.Exists() || n.Span().Start != start {
			return false
		}
		if strings.HasSuffix(n.Text(), "}") && n.Kind() != syntax.StructLit {
			break
		}
	}
	return true
}

func isJump(n syntax.Node) bool {
	return n.Kind() == syntax.Return || n.Kind() == syntax.Break || n.Kind() == syntax.Continue
}

func isLone(block syntax.Node) bool {
	return block.Kind() == syntax.Block && block.Len() == 0 && block.Value().Exists()
}

// isInlineIf reports whether an `if` may stand on one line: it is a value with two plain branches.
func isInlineIf(n, parent syntax.Node) bool {
	return isLone(n.Body()) && isLone(n.Else()) && parent.Kind() != syntax.Statement && parent.Kind() != syntax.Block
}

// braces lays out statements, items or arms. Empty braces are closed up, unless they are to stay open.
func braces(n syntax.Node, p piece, edge *doc, open bool) *doc {
	if len(p.inner) == 0 && len(p.closer.comments) == 0 {
		if open {
			return sequence(text("{"), hardLine, text("}"))
		}
		return text("{}")
	}
	return sequence(text("{"), indent(edge, rows(n, p.inner, *p.closer)), edge, text("}"))
}

// rows puts each statement, item or arm on a line of its own, and keeps single empty lines between them.
func rows(n syntax.Node, pieces []piece, closer piece) *doc {
	var parts []*doc
	for len(pieces) > 0 {
		// A row is a child with the attributes before it and the separators after it.
		end := slices.IndexFunc(pieces, func(p piece) bool { return p.node.Exists() || p.closer != nil || p.token[0] == '[' }) + 1
		if end == 0 {
			end = len(pieces)
		}
		for end < len(pieces) && pieces[end].token == ";" {
			end++
		}
		last := pieces[end-1].node
		parts, pieces = append(parts, row(n, pieces[:end], len(parts) == 0)), pieces[end:]
		if n.Kind() == syntax.Block && len(pieces) == 0 && last == n.Value() && isJump(last) {
			parts = append(parts, lastSemi)
		}
		if len(pieces) > 0 && pieces[0].token == "," {
			next := &closer
			if len(pieces) > 1 {
				next = &pieces[1]
			}
			next.comments, pieces = slices.Concat(pieces[0].comments, next.comments), pieces[1:]
		}
	}
	return sequence(append(parts, afterRows(closer, len(parts) == 0))...)
}

func row(n syntax.Node, pieces []piece, first bool) *doc {
	if first {
		pieces[0] = opening(pieces[0], true)
		return join(n, pieces)
	}
	return sequence(hardLine, afterBlank(pieces[0], join(n, pieces)))
}

// afterRows returns the comments before the closer of some rows, or of none.
func afterRows(closer piece, none bool) *doc {
	if none {
		closer = opening(closer, true)
	}
	return closingComments(closer, none)
}

// opening returns the first piece after an opener, without an empty line before it. After a brace, a comment moves down.
func opening(p piece, afterBrace bool) piece {
	if len(p.comments) == 0 {
		p.blank = false
		return p
	}
	if p.comments[0] == blankLine {
		p.comments = p.comments[1:]
	}
	if afterBrace && p.comments[0].kind == trailingDoc {
		p.comments[0].kind = ownLineDoc
	}
	return p
}

// afterBlank keeps the empty line before a piece. One among comments is kept with them.
func afterBlank(p piece, d *doc) *doc {
	if p.blank && len(p.comments) == 0 {
		return sequence(blankLine, d)
	}
	return d
}

// closingComments returns the comments before a closer.
func closingComments(closer piece, alone bool) *doc {
	comments := commentsAfter(closer)
	switch {
	case slices.ContainsFunc(closer.comments, func(comment *doc) bool { return comment.kind != textDoc }):
		if closer.comments[0].kind == textDoc {
			return sequence(comments.parts[0], comments.parts[1], hardLine, sequence(comments.parts[2:]...))
		}
		return sequence(hardLine, comments)
	case alone && len(comments.parts) > 0:
		return sequence(comments.parts[1:]...)
	}
	return comments
}
