package format

import (
	"slices"

	"tally/constexpr"
	"tally/lang/syntax"
)

func isLink(n syntax.Node) bool {
	return n.Kind() == syntax.MethodCall || n.Kind() == syntax.Field || n.Kind() == syntax.Try
}

// continues reports whether n is the start of a chain of members, or of like operators, that its parent goes on with.
func continues(n, parent syntax.Node) bool {
	return isLink(n) && isLink(parent) && n == parent.Value() ||
		n.Kind() == syntax.Binary && parent.Kind() == syntax.Binary && n == parent.Left() && level(n.Op()) == level(parent.Op())
}

// level returns one operator for all those of the same precedence that may follow each other.
func level(op constexpr.Op) constexpr.Op {
	switch op {
	case constexpr.OpSub:
		return constexpr.OpAdd
	case constexpr.OpDiv, constexpr.OpRem:
		return constexpr.OpMul
	case constexpr.OpShr:
		return constexpr.OpShl
	}
	return op
}

// link is what one node adds to a chain.
type link struct {
	node   syntax.Node
	pieces []piece
}

// unchain returns the first operand of a chain and the links after it.
func unchain(n syntax.Node, pieces []piece) (*doc, []link) {
	var links []link
	for {
		first := slices.IndexFunc(pieces, func(p piece) bool { return p.node.Exists() })
		links = append(links, link{n, pieces[first+1:]})
		if pieces[first].doc != nil {
			slices.Reverse(links)
			return join(n, pieces[:first+1]), links
		}
		n, pieces = pieces[first].node, pieces[first].inner
	}
}

// chain lays out a.b().c on one line, or with only its last call broken, or with a line for each member.
func chain(n syntax.Node, pieces []piece) *doc {
	root, links := unchain(n, pieces)
	members := []*doc{root}
	for _, l := range links {
		if d := join(l.node, l.pieces); l.node.Kind() == syntax.Try {
			members[len(members)-1] = sequence(members[len(members)-1], d)
		} else {
			members = append(members, d)
		}
	}
	last := len(members) - 1
	if last == 0 {
		return members[0]
	}
	if n.Kind() == syntax.Try {
		members[last] = sequence(members[last], &doc{width: 1, lead: 1}) // rustfmt counts a last ? twice
	}
	var rows, flush []*doc
	for _, member := range members[1:] {
		rows, flush = append(rows, snugSoft, member), append(flush, softLine, member)
	}
	// After a root of several lines, the members line up with the closer that it ends in.
	closes := endsInCloser(links[0].node.Value())
	if root.width == unbounded && closes {
		return sequence(members[0], sequence(flush...))
	}
	limit := chainWidth
	if last == 1 {
		limit = lineWidth
	}
	spread := group(members[0], indent(rows...)).within(limit)
	if closes && root.breaks {
		spread = choice(group(members[0], sequence(flush...)).within(limit), hug{form: spread, limit: lineWidth, ending: notInOpener})
	}
	head := sequence(slices.Clone(members[:last])...)
	if head.width > limit {
		return spread
	}
	hugging := sequence(rigid(head), members[last])
	return choice(spread, hug{form: hugging, limit: limit, whole: members[last], tall: tallCall, ending: inOpener})
}

// endsInCloser reports whether an expression that is broken has a last line of closers alone.
func endsInCloser(n syntax.Node) bool {
	for n.Kind() == syntax.Paren || n.Kind() == syntax.Unary || n.Kind() == syntax.Borrow {
		n = n.Value()
	}
	return !isLink(n) && n.Kind() != syntax.Binary && n.Kind() != syntax.Cast && n.Kind() != syntax.String
}

// operation lays out a + b + c on one line, or with only a last block broken, or with a line for each operator.
func operation(n syntax.Node, pieces []piece) *doc {
	first, links := unchain(n, pieces)
	rows, row := []*doc{first}, []*doc{first}
	for _, l := range links {
		d := join(l.node, l.pieces)
		rows, row = append(rows, operand(d)), append(row, space, d)
	}
	spread := group(rows...)
	if head := sequence(slices.Clone(row[:len(row)-1])...); n.Right().Kind() == syntax.Block && head.width < lineWidth {
		return choice(spread, hug{form: sequence(rigid(head), row[len(row)-1]), limit: lineWidth, ending: inOpener})
	}
	return spread
}

// alternatives lays out a | b | c. Short ones share lines.
func alternatives(n syntax.Node, pieces []piece) *doc {
	const short = 20
	between := fillLine
	if slices.ContainsFunc(pieces, func(p piece) bool { return p.doc != nil && (p.doc.width > short || p.node.Kind() == syntax.Path) }) {
		between = line
	}
	var rows []*doc
	for len(pieces) > 0 {
		end := 1 + slices.IndexFunc(pieces[1:], func(p piece) bool { return p.token == "|" })
		if end == 0 {
			end = len(pieces)
		}
		rows, pieces = append(rows, between, join(n, pieces[:end])), pieces[end:]
	}
	return group(rows[1:]...)
}
