package infer

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

func (c *Checker) assign(n syntax.Node) *Term {
	switch left := n.Left(); {
	case n.Op() != constexpr.OpNone:
		c.operation(n, true)
		c.mustBePlace(left)
	case isDestructuring(left):
		c.pattern(left, c.valueOf(n.Right(), c.expression(n.Right(), expectation{})), byValue, &bindings{assigns: true})
	default:
		c.coerce(n.Right(), c.expression(left, expectation{}))
		c.mustBePlace(left)
	}
	return constexpr.Unit
}

// isDestructuring reports whether the left side of an assignment is checked as a pattern, as in `(a, _) = pair`.
func isDestructuring(n syntax.Node) bool {
	switch n.Kind() {
	case syntax.Underscore, syntax.Tuple, syntax.Array, syntax.StructLit:
		return true
	case syntax.Call:
		return n.Callee().Kind() == syntax.Name || n.Callee().Kind() == syntax.Path
	case syntax.Paren:
		return isDestructuring(n.Value())
	}
	return false
}

// assignTo checks one place among those that an assignment takes a value apart into.
func (c *Checker) assignTo(place syntax.Node, value *Term) {
	t, errors := c.expression(place, expectation{}), len(c.Facts.Diagnostics)
	if c.mustBePlace(place); len(c.Facts.Diagnostics) == errors {
		c.equate(place, t, value)
	}
}

func (c *Checker) mustBePlace(n syntax.Node) {
	switch n = bare(n); n.Kind() {
	case syntax.Field, syntax.Index, syntax.Error:
	case syntax.Name, syntax.Path:
		switch target := c.Facts.TargetOf(n); {
		case target.Kind == model.ToParam:
			c.Errorf(diag.Immutable, n, "cannot assign to the const parameter `%s`", n.Text())
		case target.Kind != model.ToDef, target.Def.Kind == resolve.Static, target.Def.Kind == resolve.Struct:
		case target.Def.Kind != resolve.Variant || len(c.DB.Members(target.Def.Parent)) > 1: // A sole variant is a pattern.
			c.Errorf(diag.Immutable, n, "cannot assign to the %s `%s`", target.Def.Kind, target.Def.Name)
		}
	default:
		if n.Op() != constexpr.OpDeref {
			c.Errorf(diag.Immutable, n, "cannot assign to this expression, which is not a place")
		}
	}
}
