package ide

import (
	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// findExpected returns the type that is wanted at the cursor, or nil.
func (c *completer) findExpected() *term {
	t := c.wanted(c.slot())
	if t == nil || t == constexpr.Unit || t.Has(constexpr.HasError) && t.Kind != constexpr.Adt {
		return nil
	}
	return t
}

func (c *completer) wanted(parent, child syntax.Node) *term {
	if child.Exists() && child == parent.Name() {
		parent, child = parent.Parent(), parent // a field, a method or a binding
	}
	if child.Exists() && parent.Callee() == child {
		parent, child = parent.Parent(), parent
	}
	if t := c.find(func(facts *model.Facts) *term { return facts.Expected[child.ID()] }); t != nil {
		return t
	}
	switch {
	case c.position == inConstant:
		return c.parameterIn(parent).Type
	case parent.Kind() == syntax.Match && !child.Exists():
		return dereferenced(c.typeOf(parent.Value()))
	case c.position == inPattern:
		return dereferenced(c.typeOf(child))
	case parent.Kind() == syntax.Call, parent.Kind() == syntax.MethodCall && child != parent.Value():
		return c.argumentType(parent, c.indexIn(parent))
	case parent.Kind() == syntax.Let:
		return c.typeOf(parent.Type())
	case parent.Kind() == syntax.Binary && child == parent.Right():
		return c.typeOf(parent.Left())
	case parent.Kind() == syntax.Return,
		parent == c.root.Body() && c.root.Kind() == syntax.Fn && child == parent.Value():
		return c.db.Signature(c.def).Type
	case c.isWholeConstant(child) && (parent.Kind() == syntax.ArrayType || parent.Kind() == syntax.Repeat):
		return constexpr.Usize.Type()
	}
	return nil
}

// argumentType returns the type of an argument of a call of a function or a constructor, or nil.
func (it *item) argumentType(call syntax.Node, index int) *term {
	target := it.targetOf(calleeOf(call))
	if e := (entity{def: target.Def}); !e.is(resolve.Fn) && !e.is(resolve.Struct) && !e.is(resolve.Variant) {
		return nil
	}
	if call.Kind() == syntax.MethodCall {
		index++
	}
	if inputs := traits.DeclaredSignature(it.db, target.Def).Inputs(); index < len(inputs) {
		return traits.Normalize(it.db, it.def, constexpr.Substitute(inputs[index], target.Args))
	}
	return nil
}

func dereferenced(t *term) *term {
	for t != nil && t.Kind == constexpr.Ref {
		t = t.Elem()
	}
	return t
}
