package ide

import (
	"tally/constexpr"
	"tally/lang/syntax"
)

// replaceUnderscore offers to write out what was inferred for a _.
func (it *item) replaceUnderscore(n syntax.Node) []Action {
	if n.Kind() != syntax.Underscore || !it.standsForTerm(n) {
		return nil
	}
	t := it.inferredFor(n)
	if t == nil {
		return nil
	}
	return rewriteAs(n, it.spellArgument(t, n, it.scopeAt(n)), "Replace `_` with")
}

// simplifyConstant offers the normal form of the generic constant around a node, or the value of concrete arithmetic.
func (it *item) simplifyConstant(n syntax.Node) []Action {
	constant := unbraced(it.constantAround(n))
	if t := it.genericTerm(constant); t != nil {
		if simple := constexpr.Simplify(t); simple.Size < t.Size {
			return rewriteAs(constant, it.spell(simple, it.scopeAt(n)), "Simplify to")
		}
	} else if constant.Kind() == syntax.Binary {
		value := it.evaluate(constant).value
		if value != nil && (value.Type().Prim.IsInteger() || value.Type().Prim == constexpr.Bool) {
			return rewriteAs(constant, value.Debug(0), "Simplify to")
		}
	}
	return nil
}

func rewriteAs(n syntax.Node, text, title string) []Action {
	if text == "" {
		return nil
	}
	title += " `" + shorten(text, hintWidth) + "`"
	return []Action{{Title: title, Kind: Rewrite, Edits: []Edit{{n.Span(), text}}}}
}
