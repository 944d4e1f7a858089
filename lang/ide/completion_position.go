package ide

import (
	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// position is what the grammar wants at a place.
type position uint8

const (
	inNewName position = iota // nothing can be offered
	inExpression
	inConstant // an expression that is a generic argument
	inType
	inBound
	inPattern
	inFieldName
	inImport
	inAttribute
	inItems
)

// admits reports whether a name for an entity can start or continue a path in this position.
func (p position) admits(e entity) bool {
	switch kind := e.kind(); {
	case kind == KindModule || p == inImport || p == inExpression:
		return true
	case p == inBound:
		return kind == KindTrait
	case p == inConstant:
		return kind == KindConstant || kind == KindConstParameter || kind == KindEnum || kind == KindVariant
	case p == inPattern:
		return kind == KindConstant || kind == KindStruct || kind == KindEnum || kind == KindVariant || kind == KindImpl
	default:
		return kind == KindStruct || kind == KindEnum || kind == KindAlias || kind == KindPrimitive ||
			kind == KindTypeParameter || kind == KindTrait || kind == KindImpl
	}
}

// slot returns the node in which the cursor's text will stand, and the part of it that the text is or starts, which
// is absent if nothing is written yet.
func (c *completer) slot() (parent, child syntax.Node) {
	if c.node.Kind() != syntax.Name && c.node.Kind() != syntax.Error {
		return c.node, syntax.Node{}
	}
	for child = c.node; child.Parent().Kind() == syntax.Path; {
		child = child.Parent()
	}
	return child.Parent(), child
}

func (c *completer) findPosition() position {
	if c.item == nil || c.def == nil || c.def.Kind == resolve.UnsupportedItem {
		return c.itemPosition()
	}
	parent, child := c.slot()
	switch kind := parent.Kind(); {
	case kind == syntax.Attribute || kind == syntax.List && parent.Parent().Attributes() == parent:
		return inAttribute
	case c.root.Kind() == syntax.Use && c.previous.Text() != "as":
		return inImport
	case c.genericOwner(parent).Exists():
		if param := c.parameterIn(parent); param != nil && param.IsConst() {
			return inConstant
		}
		return inType
	case kind == syntax.List && parent == parent.Parent().Bounds():
		return inBound
	case kind == syntax.List && parent == c.root.Where():
		return inType
	case kind == syntax.List:
		return inNewName
	case !child.Exists():
		return c.emptyPosition(parent)
	case child == parent.Type(), kind == syntax.TupleType, kind == syntax.FnType:
		return inType
	case child == parent.Trait():
		return inBound
	case child != parent.Name() && (child == parent.Pattern() || kind >= syntax.RangePattern), kind == syntax.Binding:
		return c.patternPosition(child)
	case child != parent.Name():
		return inExpression
	case kind == syntax.Field, kind == syntax.MethodCall:
		return inExpression
	case kind == syntax.FieldInit, kind == syntax.FieldPattern:
		return inFieldName
	}
	return inNewName
}

func (c *completer) itemPosition() position {
	switch c.previous.Text() {
	case "", "{", "}", ";", "]", "pub", ")":
		return inItems
	}
	return inNewName
}

// patternPosition tells a pattern that tests a value from one that only names it.
func (c *completer) patternPosition(pattern syntax.Node) position {
	if shorthandOf(pattern).Exists() {
		return inFieldName
	}
	owner := ancestor(pattern, syntax.Let, syntax.Param, syntax.For, syntax.Arm, syntax.LetTest, syntax.Matches)
	refutable := owner.Kind() == syntax.Arm || owner.Kind() == syntax.LetTest || owner.Kind() == syntax.Matches
	if refutable || owner.Else().Exists() || c.previous.Text() == "::" {
		return inPattern
	}
	return inNewName
}

// parameterIn returns the parameter that the cursor stands for in a list of generic arguments, or nil.
func (c *completer) parameterIn(list syntax.Node) *term {
	return c.parameterFor(c.genericOwner(list), c.indexIn(list))
}

// emptyPosition says what a new member of a node would be.
func (c *completer) emptyPosition(n syntax.Node) position {
	switch kind := n.Kind(); {
	case kind == syntax.Mod, kind == syntax.Impl, kind == syntax.Trait:
		return c.itemPosition()
	case kind == syntax.StructLit, kind == syntax.StructPattern:
		return inFieldName
	case kind == syntax.Match, kind >= syntax.Binding:
		return inPattern
	case kind >= syntax.Int:
		return inExpression
	case kind >= syntax.TupleType, n.Is(syntax.Parenthesized):
		return inType
	}
	return inNewName
}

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
	case parent.Kind() == syntax.Return, parent == c.root.Body() && c.root.Kind() == syntax.Fn && child == parent.Value():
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
