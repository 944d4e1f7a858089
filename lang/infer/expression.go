package infer

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// expression checks an expression and returns its type, before any coercion.
func (c *Checker) expression(n syntax.Node, expected expectation) *Term {
	t := c.typeOf(n, expected)
	if len(t.Args) > 0 {
		t = c.limitDepth(n, t)
	}
	switch t {
	case neverType:
		c.diverges = true
	case constexpr.Invalid:
		c.Excuse()
		c.SetExpected(n, expected.typ)
	}
	return c.SetType(n, t)
}

func (c *Checker) typeOf(n syntax.Node, expected expectation) *Term {
	switch n.Kind() {
	case syntax.Int, syntax.Float, syntax.Bool, syntax.Char, syntax.Byte, syntax.String, syntax.ByteString:
		return c.literal(n, c.hint(expected))
	case syntax.Name, syntax.Path:
		return c.value(n)
	case syntax.Paren:
		return c.expression(n.Value(), expected)
	case syntax.Tuple:
		return c.tuple(n, expected)
	case syntax.Array:
		return c.array(n, expected)
	case syntax.Repeat:
		return c.repeat(n, expected)
	case syntax.StructLit:
		return c.structLiteral(n, expected)
	case syntax.Range:
		return c.rangeLiteral(n)
	case syntax.Unary:
		return c.unary(n, expected)
	case syntax.Borrow:
		return c.borrow(n, expected)
	case syntax.Binary:
		return c.binary(n)
	case syntax.Assign:
		return c.assign(n)
	case syntax.Cast:
		return c.cast(n)
	case syntax.Call:
		return c.call(n, expected)
	case syntax.MethodCall:
		return c.methodCall(n, expected)
	case syntax.Field:
		return c.field(n)
	case syntax.Index:
		return c.index(n)
	case syntax.Try:
		return c.try(n)
	case syntax.Closure:
		return c.closure(n, expected)
	case syntax.Block, syntax.ConstBlock, syntax.If, syntax.LetTest, syntax.Match, syntax.While, syntax.Loop, syntax.For,
		syntax.Break, syntax.Continue, syntax.Return:
		return c.control(n, expected)
	case syntax.Assert, syntax.AssertCmp, syntax.Panic, syntax.Print, syntax.Matches, syntax.VecList, syntax.VecRepeat:
		return c.macro(n, expected)
	case syntax.Underscore:
		c.Errorf(diag.Misplaced, n, "`_` has no value: it can stand only in a pattern, in a type or to the left of `=`")
	}
	return constexpr.Invalid
}

func (c *Checker) literal(n syntax.Node, hint *Term) *Term {
	switch n.Kind() {
	case syntax.Bool:
		return boolType
	case syntax.String:
		return stringType
	case syntax.ByteString:
		return constexpr.NewRef(constexpr.NewArray(constexpr.U8.Type(), constexpr.NewUsize(uint64(len(n.Unquote())))), false)
	}
	switch suffix := n.Suffix(); {
	case suffix != constexpr.NoPrimitive:
		return suffix.Type()
	case n.Kind() == syntax.Int && hint.Prim.IsInteger(), n.Kind() == syntax.Float && hint.Prim.IsFloat():
		return hint
	case n.Kind() == syntax.Float:
		return c.Solver.NewType(constexpr.FloatClass)
	case hint.Prim == constexpr.Char:
		return constexpr.U8.Type()
	}
	return c.Solver.NewType(constexpr.IntegerClass)
}

func (c *Checker) tuple(n syntax.Node, expected expectation) *Term {
	hint, elements := c.hint(expected), make([]*Term, n.Len())
	for i, element := range n.Items() {
		if expected.firm && hint.Kind == constexpr.Tuple && len(hint.Args) == len(elements) {
			elements[i] = hint.Args[i]
			c.coerce(element, elements[i])
		} else {
			elements[i] = c.valueOf(element, c.expression(element, expectation{}))
		}
	}
	if n.Is(syntax.Broken) {
		return constexpr.Invalid
	}
	return constexpr.NewTuple(elements...)
}

// valueOf returns the type that a value is stored as: its own, or any if it never arrives.
func (c *Checker) valueOf(n syntax.Node, t *Term) *Term {
	if t != neverType {
		return t
	}
	stored := c.newType()
	c.tryCoerce(n, t, stored)
	return stored
}

// elementHint returns what is expected of the elements of an array or vector.
func (c *Checker) elementHint(expected expectation) expectation {
	if element := elementOf(c.hint(expected)); element != nil {
		return firm(element)
	}
	return expectation{}
}

// elementOf returns the element of an array, slice or Vec, or nil.
func elementOf(t *Term) *Term {
	if t.Kind == constexpr.Array || t.Kind == constexpr.Slice || model.Is(t, resolve.LangVec) {
		return t.Args[0]
	}
	return nil
}

func (c *Checker) elements(n syntax.Node, expected expectation) *Term {
	m := c.newMerge(c.elementHint(expected))
	for _, element := range n.Items() {
		c.branch(&m, element)
	}
	if m.typ == nil && n.Len() == 0 {
		return c.newType()
	}
	return c.valueOf(n, m.result())
}

func (c *Checker) array(n syntax.Node, expected expectation) *Term {
	element, length := c.elements(n, expected), constexpr.NewUsize(uint64(n.Len()))
	if n.Is(syntax.Broken) {
		length = c.Excuse()
	}
	return constexpr.NewArray(element, length)
}

func (c *Checker) repeated(n syntax.Node, expected expectation) *Term {
	m := c.newMerge(c.elementHint(expected))
	c.branch(&m, n.Value())
	return c.valueOf(n.Value(), m.result())
}

func (c *Checker) repeat(n syntax.Node, expected expectation) *Term {
	element := c.repeated(n, expected)
	length := c.Solver.Normalize(n.Count(), c.Constant(n.Count(), usizeType))
	value := bare(n.Value())
	target := c.Facts.TargetOf(value)
	isConstant := value.Kind() == syntax.ConstBlock || target.Kind == model.ToDef && target.Def.Kind == resolve.Const
	if !isConstant && !isScalar(c.Solver.Shallow(element)) && (length.Kind != constexpr.Value || length.Bits.Lo > 1) {
		c.require(value, resolve.LangCopy, element)
	}
	return constexpr.NewArray(element, length)
}

func (c *Checker) rangeLiteral(n syntax.Node) *Term {
	start, end, inclusive := n.Left().Exists(), n.Right().Exists(), n.Is(syntax.Inclusive)
	kind := resolve.LangRangeTo
	switch {
	case !start && !end:
		return library(resolve.LangRangeFull)
	case !end:
		kind = resolve.LangRangeFrom
	case start && inclusive:
		kind = resolve.LangRangeInclusive
	case start:
		kind = resolve.LangRange
	case inclusive:
		kind = resolve.LangRangeToInclusive
	}
	var m merge
	for _, bound := range [...]syntax.Node{n.Left(), n.Right()} {
		if bound.Exists() {
			c.branch(&m, bound)
		}
	}
	return library(kind, c.Solver.Shallow(c.valueOf(n, m.result())))
}

func (c *Checker) borrow(n syntax.Node, expected expectation) *Term {
	var inner expectation
	if hint := c.hint(expected); hint.Kind == constexpr.Ref {
		// The reference may still be dereferenced or unsized, so only a fresh value is held to its target.
		inner.typ = c.Solver.Shallow(hint.Elem())
		inner.firm = expected.firm && !traits.IsUnsized(inner.typ) && (n.Value().Kind() == syntax.Tuple || n.Value().Kind() == syntax.Array)
	}
	return constexpr.NewRef(c.expression(n.Value(), inner), n.Is(syntax.Mutable))
}

// bare returns an expression without its parentheses.
func bare(n syntax.Node) syntax.Node {
	for n.Kind() == syntax.Paren {
		n = n.Value()
	}
	return n
}
