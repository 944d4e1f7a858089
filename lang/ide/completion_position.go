package ide

import (
	"unicode"
	"unicode/utf8"

	"tally/lang/resolve"
	"tally/lang/syntax"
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
		return kind == KindConstant || kind == KindVariant || inType.admits(e)
	default:
		return kind == KindStruct || kind == KindEnum || kind == KindAlias || kind == KindPrimitive ||
			kind == KindTypeParameter || kind == KindTrait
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
	case kind == syntax.List:
		return c.emptyPosition(parent)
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
	case kind == syntax.AssocBinding:
		return inType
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
	first, _ := utf8.DecodeRuneInString(c.word.Text())
	if refutable || owner.Else().Exists() || c.previous.Text() == "::" || unicode.IsUpper(first) {
		return inPattern
	}
	return inNewName
}

// parameterIn returns the parameter that the cursor stands for in a list of generic arguments, or nil.
func (c *completer) parameterIn(list syntax.Node) *term {
	return c.parameterFor(c.genericOwner(list), c.indexIn(list))
}

// emptyPosition says what would follow the previous token in a node, where the parser has left nothing to go by.
func (c *completer) emptyPosition(n syntax.Node) position {
	switch kind, previous := n.Kind(), c.previous.Text(); {
	case c.startsClause():
		return inType
	case kind == syntax.StructLit, kind == syntax.StructPattern:
		return inFieldName
	case kind == syntax.Match, kind >= syntax.Binding:
		return inPattern
	case previous == "->", previous == ":" && (kind == syntax.Let || kind == syntax.Const || kind == syntax.Static):
		return inType
	case kind >= syntax.Int, previous == "=" && (kind == syntax.Const || kind == syntax.Static):
		return inExpression
	case kind >= syntax.TupleType, n.Is(syntax.Parenthesized), previous == "=":
		return inType
	case previous == "+", previous == ":" && (kind == syntax.Trait || kind == syntax.Alias),
		previous == ":" && (n == c.root.Generics() || c.isInWhere()):
		return inBound
	case previous == ":", kind == syntax.Impl && (previous == "impl" || previous == ">" || previous == "for"):
		return inType
	case kind == syntax.Mod, kind == syntax.Impl, kind == syntax.Trait:
		return c.itemPosition()
	}
	return inNewName
}

// isInWhere reports whether the previous token is part of the item's where-clauses, or the comma after them.
func (c *completer) isInWhere() bool {
	where := c.root.Where()
	return c.previous.Text() == "where" || where.Exists() && touches(where.Span(), c.previous.Start, c.previous.Start)
}

func (c *completer) startsClause() bool {
	parent, _ := c.slot()
	isOutermost := parent == c.root || parent == c.root.Where() || parent.Kind() == syntax.BoundClause
	return c.isInWhere() && isOutermost && (c.previous.Text() == "where" || c.previous.Text() == ",")
}
