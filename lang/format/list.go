package format

import (
	"slices"
	"strings"

	"tally/lang/syntax"
)

// element is the pieces between two commas, with the comments that stood before the second.
type element struct {
	pieces []piece
	// comma is nil after a last element that has none.
	comma *piece
	doc   *doc
}

// split cuts pieces at their commas. The comments before a last comma go to the closer, which is returned.
func split(pieces []piece, closer piece) ([]element, piece) {
	elements := make([]element, 0, (len(pieces)+1)/2)
	for len(pieces) > 0 {
		end := slices.IndexFunc(pieces, func(p piece) bool { return p.token == "," })
		if end < 0 {
			return append(elements, element{pieces: pieces}), closer
		}
		e := element{pieces: pieces[:end], comma: &pieces[end]}
		if pieces = pieces[end+1:]; len(pieces) == 0 {
			closer.comments, e.comma.comments = slices.Concat(e.comma.comments, closer.comments), nil
		}
		elements = append(elements, e)
	}
	return elements, closer
}

func layoutAll(n syntax.Node, elements []element) []element {
	for i, e := range elements {
		if elements[i].doc = join(n, e.pieces); len(e.pieces) > 0 && isField(e.pieces[0].node) {
			elements[i].doc = afterBlank(e.pieces[0], elements[i].doc)
		}
	}
	return elements
}

func isField(n syntax.Node) bool {
	return n.Kind() == syntax.FieldDecl || n.Kind() == syntax.Variant || n.Kind() == syntax.FieldInit
}

// separated puts a comma and a break between elements.
func separated(elements []element, between *doc) *doc {
	parts := make([]*doc, 0, 3*len(elements))
	for i, e := range elements {
		if parts = append(parts, e.doc); i < len(elements)-1 {
			parts = append(parts, withComments(*e.comma, text(",")), between)
		}
	}
	return sequence(parts...)
}

// list is what stands between a pair of delimiters, with the rules for laying it out.
type list struct {
	opener, closer piece
	elements       []element
	// edge is the break inside each delimiter, and comma follows the last element.
	edge, comma *doc
	// limit is the greatest width of the elements on one line.
	limit int
}

// delimited lays out a pair of a node's delimiters, given the pieces before it.
func delimited(n syntax.Node, before []piece, p piece) *doc {
	kind := n.Kind()
	if p.token == "{" && (kind == syntax.Impl || kind == syntax.Trait || kind == syntax.Mod || kind == syntax.Match) {
		return braces(n, p, hardLine, n.Where().Exists())
	}
	if !holdsList(n, before, p) {
		return sequence(text(p.token), join(n, p.inner), commentsAfter(*p.closer), text(p.closer.token))
	}
	l := list{opener: p, edge: softLine, comma: lastComma, limit: argumentsWidth}
	if len(p.inner) > 0 {
		p.inner[0] = opening(p.inner[0], p.token == "{")
	}
	l.elements, l.closer = split(p.inner, *p.closer)
	layoutAll(n, l.elements)
	switch {
	case p.token == "<":
		return l.nested(syntax.TupleType).stiff()
	case p.token == "{":
		return l.fields(n)
	case len(before) > 0 && before[len(before)-1].token == "derive":
		l.limit = lineWidth
		return l.enclose(group(separated(l.elements, line)))
	case len(before) > 0 && before[len(before)-1].kind == syntax.IdentifierToken:
		l.limit, l.comma = attributeWidth, l.writtenComma(lastComma)
		return l.spread(line)
	case kind == syntax.Fn && n.Type().Exists() && len(p.inner)+len(l.closer.comments) == 0:
		return group(text("("), softLine, text(")"))
	case kind == syntax.Fn || kind == syntax.FnType || kind == syntax.SlicePattern:
		return l.nested()
	case kind == syntax.VariantPattern:
		return l.nested(syntax.StructPattern, syntax.TuplePattern, syntax.VariantPattern)
	}
	return l.arguments(n)
}

// holdsList reports whether a comma may follow what a pair of delimiters holds.
func holdsList(n syntax.Node, before []piece, p piece) bool {
	if startsAttribute(before) {
		return false
	}
	var previous piece
	if len(before) > 0 {
		previous = before[len(before)-1]
	}
	switch kind := n.Kind(); {
	case kind == syntax.VecRepeat || kind == syntax.QualifiedSelf || p.token == "|":
		return false
	case p.token == "[" && previous.token != "!":
		return kind == syntax.Array || kind == syntax.SlicePattern
	case p.token != "(" || previous.token == "!":
		return true
	case len(before) == 0:
		return (kind == syntax.Tuple || kind == syntax.TupleType || kind == syntax.TuplePattern) && int(p.start) == n.Span().Start
	}
	return previous.token != "pub" && bindsLeft(n, previous, p) && (n.Kind() != syntax.FnType && n.Kind() != syntax.BoundClause || previous.token == "fn")
}

// writtenComma returns a comma if one was written after the last element.
func (l *list) writtenComma(comma *doc) *doc {
	if len(l.elements) == 0 || l.elements[len(l.elements)-1].comma == nil {
		return nil
	}
	return comma
}

// spread returns the list on one line, or else with a break between its elements.
func (l *list) spread(between *doc) *doc { return l.enclose(separated(l.elements, between)) }

func (l *list) enclose(elements *doc) *doc {
	opener, closer := text(l.opener.token), text(l.closer.token)
	if len(l.elements) == 0 {
		if l.comma = nil; len(l.closer.comments) == 0 {
			return sequence(opener, closer)
		}
	}
	d := group(opener, indent(l.edge, elements, l.comma, closingComments(l.closer, len(l.elements) == 0)), l.edge, closer)
	if elements.width > l.limit {
		return d.within(0)
	}
	return d
}

// fields lays out the braces of a struct, an enum, a variant, an import or a macro.
func (l *list) fields(n syntax.Node) *doc {
	l.edge, l.limit = line, structLiteralWidth
	switch n.Kind() {
	case syntax.Struct:
		l.limit = 0
	case syntax.Enum:
		l.limit = 0
		alignVariants(l.elements)
	case syntax.Variant:
		l.limit = structVariantWidth
	case syntax.UseTree:
		l.edge, l.limit = softLine, lineWidth
		if !slices.ContainsFunc(l.elements, func(e element) bool { return e.pieces[0].node.Is(syntax.Braced) }) {
			return l.spread(fillLine)
		}
		l.limit = 0
	}
	if n.Kind() == syntax.StructLit && l.opener.inMacro {
		l.comma = l.writtenComma(lastComma)
	}
	if n.Kind() == syntax.StructLit && n.Value().Exists() || n.At(n.Len()-1).Kind() == syntax.RestPattern {
		l.comma = nil
	}
	if n.Kind() == syntax.StructPattern && l.comma == nil {
		l.limit += len(", ..")
	}
	return l.spread(line)
}

// alignVariants spreads the braces of every variant if some variants take several lines and others do not.
func alignVariants(variants []element) {
	tall := 0
	for _, v := range variants {
		isDoc := func(comment *doc) bool { return strings.HasPrefix(comment.text, "///") }
		if len(v.pieces) != 1 || v.pieces[0].doc.width == unbounded || slices.ContainsFunc(v.pieces[0].comments, isDoc) {
			tall++
		}
	}
	for _, v := range variants {
		if p := v.pieces[len(v.pieces)-1]; tall > 0 && tall < len(variants) && p.node.Is(syntax.Braced) && !p.node.Value().Exists() {
			p.doc.parts[len(p.doc.parts)-1].within(0)
		}
	}
}

// arguments lays out the elements of a call, a macro, a tuple or an array.
func (l *list) arguments(n syntax.Node) *doc {
	count, kind := len(l.elements), n.Kind()
	switch {
	case count == 0:
		return l.spread(line)
	case count == 1 && (kind == syntax.Tuple || kind == syntax.TupleType || kind == syntax.TuplePattern):
		l.comma = l.writtenComma(text(","))
	case l.opener.inMacro:
		l.comma = l.writtenComma(lastComma)
	}
	last := l.elements[count-1]
	lastNode := last.pieces[len(last.pieces)-1].node
	// After a name as short as `Ok`, a line of its own would gain a lone argument no room.
	short := count == 1 && kind == syntax.Call && len(n.Callee().Text()) < tabWidth
	hugs := (short || canHug(lastNode, count)) && len(l.closer.comments) == 0 && len(last.pieces[0].comments) == 0
	if kind == syntax.TuplePattern || count == 1 && (!hugs || !isCall(lastNode)) {
		l.limit = lineWidth
	}
	spread := l.enclose(l.rows(n))
	if kind == syntax.TupleType {
		return spread.stiff()
	}
	if !hugs || separated(l.elements[:count-1], line).width > l.limit || l.comma != nil && l.comma != lastComma {
		return spread
	}
	if short {
		return l.hugOr(spread, anyhow)
	}
	if l.opener.inMacro && lastNode.Kind() == syntax.Closure {
		d := l.hugOr(spread, anyhow) // it gets no braces to break at
		d.hug.whole, d.hug.tall = last.doc, 3
		return d
	}
	return l.hugOr(spread, inOpener)
}

// hugOr returns the list with only its last element broken, or else spread.
func (l *list) hugOr(spread *doc, e ending) *doc {
	form := sequence(text(l.opener.token), separated(l.elements, space), text(l.closer.token))
	return choice(spread, hug{form: form, limit: l.limit + len("()"), ending: e})
}

// nested lays out a list of types or patterns, in which a lone element of one of some kinds may hug.
func (l *list) nested(kinds ...syntax.Kind) *doc {
	l.limit = lineWidth
	if inner := l.opener.inner; len(l.elements) == 1 && slices.Contains(kinds, inner[0].node.Kind()) &&
		len(inner[0].comments)+len(l.closer.comments) == 0 {
		return l.hugOr(l.spread(line), inOpener)
	}
	return l.spread(line)
}

// rows separates arguments. Short and simple ones share lines, as do those on each side of a format string.
func (l *list) rows(n syntax.Node) *doc {
	if n.Kind() == syntax.TupleType ||
		slices.ContainsFunc(l.elements, func(e element) bool { return len(e.pieces) != 1 || !isSimple(e.pieces[0].node) }) {
		return separated(l.elements, line)
	}
	format := slices.IndexFunc(l.elements, func(e element) bool { return e.pieces[0].node == n.Message().Value() })
	if format >= 0 {
		var rows []element
		for _, row := range [][]element{l.elements[:format], l.elements[format : format+1], l.elements[format+1:]} {
			if len(row) > 0 {
				rows = append(rows, element{doc: group(separated(row, line)), comma: row[len(row)-1].comma})
			}
		}
		return separated(rows, line)
	}
	if slices.ContainsFunc(l.elements, func(e element) bool { return e.doc.width > shortElementWidth }) {
		return separated(l.elements, line)
	}
	return separated(l.elements, fillLine)
}

// canHug reports whether a last argument may start on the line of the call and break by itself.
func canHug(n syntax.Node, count int) bool {
	switch n.Kind() {
	case syntax.Block, syntax.Closure:
		return true
	case syntax.Borrow, syntax.Unary, syntax.Try, syntax.Cast:
		return canHug(n.Value(), count)
	case syntax.Match, syntax.If, syntax.Loop, syntax.While, syntax.For, syntax.StructLit, syntax.Array, syntax.Tuple,
		syntax.MethodCall:
		return count == 1
	}
	return count == 1 && isCall(n)
}

func isCall(n syntax.Node) bool {
	switch n.Kind() {
	case syntax.Borrow, syntax.Unary, syntax.Try, syntax.Cast:
		return isCall(n.Value())
	}
	return n.Kind() == syntax.Call || n.Kind() >= syntax.Assert && n.Kind() <= syntax.VecRepeat
}

// isSimple reports whether an expression is little more than a name or a literal.
func isSimple(n syntax.Node) bool {
	switch n.Kind() {
	case syntax.Borrow, syntax.Unary, syntax.Try, syntax.Cast, syntax.Field:
		return isSimple(n.Value())
	case syntax.Index, syntax.Repeat:
		return isSimple(n.Value()) && (isSimple(n.Right()) || isSimple(n.Count()))
	}
	return n.Kind() == syntax.Name || n.Kind() >= syntax.Int && n.Kind() <= syntax.ByteString
}
