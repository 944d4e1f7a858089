package ide

import (
	"cmp"
	"strings"

	"tally/constexpr"
	"tally/lang/extent"
	"tally/lang/layout"
	"tally/lang/resolve"
	"tally/lang/source"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

// Tooltip is a text about a span.
type Tooltip struct {
	Span source.Span
	Text string
}

// Hover tells what is known about the name, expression or type at an offset: its declaration and docs, its value or
// why it has none, what was inferred for it, its layout and its extents.
func Hover(s *workspace.Snapshot, path string, offset int, markup Markup) (Tooltip, bool) {
	it, n := nodeAt(s, path, offset)
	if it == nil || it.def == nil || n.Kind() != syntax.Name && !isOnToken(n, offset) {
		return Tooltip{}, false
	}
	h := &hover{item: it, document: document{markup: markup}}
	var docs string
	switch {
	case n.Kind() == syntax.Name && !isMacro(n.Parent()), it.used(n).exists() && isPath(n):
		if field := shorthandOf(n); field.Exists() {
			n = shorthandVariable(field)
		}
		docs = h.name(n.LastName())
	case n.Kind() == syntax.Underscore:
		h.inferred(n)
	case n.Kind() >= syntax.TupleType && n.Kind() <= syntax.FnType:
		h.layout(it, it.typeOf(n))
	default:
		h.expression(n)
	}
	h.extents(n)
	h.docs(docs)
	return Tooltip{n.Span(), h.String()}, len(h.paragraphs) > 0
}

// isOnToken reports whether an offset is on one of a node's own tokens, rather than on a space or a comment in it.
func isOnToken(n syntax.Node, offset int) bool {
	span := n.Span()
	for child := range n.Children() {
		if end := child.Span().End; end <= offset {
			span.Start = max(span.Start, end)
		}
	}
	for token := range syntax.Scan(span.Text()) {
		if offset < span.Start+token.End {
			return span.Start+token.Start <= offset && token.Kind != syntax.CommentToken
		}
	}
	return offset == span.End
}

// hover writes the text about one node of an item.
type hover struct {
	*item
	document
}

// inferred tells what a written _ stands for.
func (h *hover) inferred(n syntax.Node) {
	t := h.inferredFor(n)
	switch {
	case t == nil:
		return
	case !h.standsForTerm(n):
		h.code("_: " + t.String())
		return
	}
	name := "_"
	if isGenericArgument(n) {
		if param := h.parameterFor(n.Parent().Parent(), indexOf(n)); param != nil {
			name = param.Name
		}
	}
	h.code(name + " = " + t.String())
}

// inferredFor returns the type or constant that was inferred for an Underscore, or nil.
func (it *item) inferredFor(n syntax.Node) *term {
	t := cmp.Or(it.constantOf(n), it.typeOf(n))
	if t == nil || t.Has(constexpr.HasError) {
		return nil
	}
	return it.worked(t)
}

// standsForTerm reports whether an Underscore is a type or a constant, rather than a pattern.
func (it *item) standsForTerm(n syntax.Node) bool {
	parent := n.Parent()
	return parent.Type() == n || it.constantOf(n) != nil || isGenericArgument(n) ||
		parent.Kind() == syntax.TupleType || parent.Kind() == syntax.FnType
}

// layout shows how a type, in the generics of an item, lies in memory.
func (h *hover) layout(within *item, t *term) {
	if t == nil || t.Has(constexpr.HasError) {
		return
	}
	if t = within.worked(t); t.Kind != constexpr.Projection {
		h.verbatim(layout.Summary(h.db, within.def, t))
	}
}

func (h *hover) extents(n syntax.Node) {
	if h.def.Kind != resolve.Fn || !h.root.Body().Exists() || isLiteral(n) {
		return
	}
	if analysis := extent.Analyze(h.db, h.def, h.db.Body(h.def)); analysis != nil {
		h.verbatim(strings.TrimSpace(analysis.Summary(n)))
	}
}
