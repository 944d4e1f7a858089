package ide

import (
	"iter"
	"slices"
	"strings"

	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// scopeAt returns the block or module in which the names at a node are looked up.
func (it *item) scopeAt(n syntax.Node) *resolve.Def {
	for outer := range ancestors(n) {
		if outer.Kind() != syntax.Block || len(it.root.Item().Nested()) == 0 {
			continue
		}
		if scope := it.db.BlockScope(it.def, outer); scope != it.def.Scope() {
			return scope
		}
	}
	if it.def.Kind == resolve.Module {
		return it.def
	}
	return it.def.Scope()
}

// localsAt yields the Names that bind the variables in scope at an offset within n, the latest first.
func (it *item) localsAt(n syntax.Node, offset int) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		for outer := range ancestors(n) {
			for _, pattern := range slices.Backward(patternsInForce(outer, offset)) {
				for name := range it.bindings(pattern) {
					if !yield(name) {
						return
					}
				}
			}
			if outer.Parent() != it.root && it.isWholeConstant(outer) {
				return // a constant sees no variable from outside
			}
		}
	}
}

// patternsInForce returns the patterns of a node whose variables are in scope at an offset inside that node.
func patternsInForce(n syntax.Node, offset int) (patterns []syntax.Node) {
	inBody := n.Body().Exists() && touches(n.Body().Span(), offset, offset)
	switch n.Kind() {
	case syntax.Block:
		for _, statement := range n.Items() {
			if statement.Kind() == syntax.Let && endsBefore(statement, offset) {
				patterns = append(patterns, statement.Pattern())
			}
		}
	case syntax.Arm, syntax.Matches:
		if n.Pattern().Span().End < offset {
			patterns = append(patterns, n.Pattern())
		}
	case syntax.If, syntax.While, syntax.For:
		if inBody {
			patterns = append(patterns, n.Pattern(), n.Condition().Pattern())
		}
	case syntax.Closure:
		for _, param := range n.Items() {
			if param.Span().End < offset {
				patterns = append(patterns, param)
			}
		}
	case syntax.Fn:
		if inBody {
			patterns = append(patterns, n.Params())
		}
	}
	return patterns
}

// endsBefore reports whether a `let` is over at an offset: by its semicolon, or by a line break after its value.
func endsBefore(let syntax.Node, offset int) bool {
	span, value := let.Span(), let.Value()
	return span.End <= offset && (strings.HasSuffix(let.Text(), ";") ||
		value.Exists() && value.Kind() != syntax.Error && strings.Contains(span.File.Text[span.End:offset], "\n"))
}

// bindings yields the Names that bind variables in a pattern.
func (it *item) bindings(pattern syntax.Node) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		for n := range descendants(pattern) {
			if n.Kind() != syntax.Binding && n.Kind() != syntax.SelfParam {
				continue
			}
			if it.targetOf(n.Name()).Kind == model.ToLocal && !yield(n.Name()) {
				return
			}
		}
	}
}

// boundVariables yields the parameters of the for<..> binders around a node, innermost first.
func boundVariables(n syntax.Node) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		if int(n.ID()) >= n.Tree().HeaderLen() {
			return
		}
		for outer := range ancestors(n) {
			for _, param := range outer.Generics().Items() {
				if (outer.Kind() == syntax.BoundClause || outer.Kind() == syntax.BinderBound) && !yield(param) {
					return
				}
			}
		}
	}
}
