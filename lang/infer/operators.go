package infer

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/lower"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

func isScalar(t *Term) bool { return t.Prim.IsScalar() || t.Class != constexpr.AnyClass }

// takes reports whether a built-in operator applies to a scalar type.
func takes(op constexpr.Op, t *Term) bool {
	switch op {
	case constexpr.OpAdd, constexpr.OpSub, constexpr.OpMul, constexpr.OpDiv, constexpr.OpRem, constexpr.OpNeg:
		return traits.IsInteger(t) || traits.IsFloat(t)
	case constexpr.OpBitAnd, constexpr.OpBitOr, constexpr.OpBitXor, constexpr.OpNot:
		return traits.IsInteger(t) || t == boolType
	case constexpr.OpShl, constexpr.OpShr:
		return traits.IsInteger(t)
	}
	return true
}

func (c *Checker) unary(n syntax.Node, expected expectation) *Term {
	op := n.Op()
	if op == constexpr.OpDeref {
		return c.dereference(n)
	}
	switch t := c.known(n.Value(), c.expression(n.Value(), expectation{typ: expected.typ})); {
	case t == constexpr.Invalid || t == neverType:
		return t
	case !isScalar(t):
		return c.overloaded(n, false, t)
	case !takes(op, t):
		c.Errorf(diag.TypeMismatch, n, "cannot apply `%s` to `%s`", op, t)
		return constexpr.Invalid
	default:
		return t
	}
}

func (c *Checker) dereference(n syntax.Node) *Term {
	d := c.autoderef(n, c.known(n.Value(), c.expression(n.Value(), expectation{})))
	switch pointer := d.typ; {
	case pointer == constexpr.Invalid:
	case pointer.Kind == constexpr.Ptr:
		c.Errorf(diag.Unsupported, n, "reading through a raw pointer is not supported")
	case !d.next():
		c.Errorf(diag.TypeMismatch, n, "`%s` cannot be dereferenced", c.Solver.Final(pointer))
	default:
		if d.steps[0].Kind == model.OverloadedDeref {
			c.callsTrait(n, resolve.Lang(resolve.LangDeref), "deref", pointer)
		}
		return d.typ
	}
	return constexpr.Invalid
}

// overloaded sends an operator through its trait.
func (c *Checker) overloaded(n syntax.Node, assign bool, operands ...*Term) *Term {
	trait := resolve.OperatorTrait(n.Op(), assign)
	c.Require(n, lower.Implements(trait, operands...))
	c.callsTrait(n, trait, resolve.OperatorMethod(n.Op(), assign), operands...)
	switch {
	case assign:
		return constexpr.Unit
	case n.Op().IsComparison():
		return boolType
	}
	return c.associated(n, trait, "Output", operands...)
}

func (c *Checker) binary(n syntax.Node) *Term {
	if op := n.Op(); op != constexpr.OpAnd && op != constexpr.OpOr {
		return c.operation(n, false)
	}
	outer := c.Solver.Site.Guard
	c.shortCircuit(n)
	c.Solver.Site.Guard = outer
	return boolType
}

// operation checks an operator on Left and Right, and returns the type of its result.
func (c *Checker) operation(n syntax.Node, assign bool) *Term {
	s, op := c.Solver, n.Op()
	left := s.Known(c.valueOf(n.Left(), c.expression(n.Left(), expectation{})))
	if !isScalar(left) {
		// The impls of the left type may decide the right one, which is then coerced.
		right := c.newType()
		result := c.overloaded(n, assign, left, right)
		if s.Select(); len(s.Errors) > 0 && s.Errors[len(s.Errors)-1].Site.Node == n {
			c.expression(n.Right(), expectation{})
			return constexpr.Invalid
		}
		c.coerce(n.Right(), right)
		return result
	}
	var hint expectation
	if !op.IsShift() && left.Prim.IsNumber() {
		hint.typ = left
	}
	right := s.Known(c.expression(n.Right(), hint))
	if left = s.Shallow(left); right == neverType {
		right = left
	}
	switch {
	case right == constexpr.Invalid:
		left = right
	case !isScalar(right):
		return c.overloaded(n, assign, left, right)
	case !takes(op, left) || op.IsShift() && !takes(op, right):
		c.Errorf(diag.TypeMismatch, n, "cannot apply `%s` to `%s` and `%s`", op, left, right)
		left = constexpr.Invalid
	case !op.IsShift() && !c.equate(n.Right(), left, right):
		left = constexpr.Invalid
	}
	if op.IsComparison() {
		return boolType
	}
	return s.Shallow(left)
}

func (c *Checker) index(n syntax.Node) *Term {
	s, trait := c.Solver, resolve.Lang(resolve.LangIndex)
	d := c.autoderef(n, c.known(n.Value(), c.expression(n.Value(), expectation{})))
	var hint expectation
	if elementOf(d.typ) != nil {
		hint.typ = usizeType
	}
	index := s.Known(c.expression(n.Right(), hint))
	for more := true; more && d.typ != constexpr.Invalid && index != constexpr.Invalid; more = d.next() {
		if element := elementOf(d.typ); element != nil && (isScalar(index) || index == neverType) {
			c.Adjust(n.Value(), d.commit()...)
			c.convert(n.Right(), index, usizeType)
			return element
		}
		if traits.Pointee(d.typ) != nil || traits.IsOpen(d.typ) || s.MayImplement(trait, d.typ) == traits.Impossible {
			continue
		}
		c.Adjust(n.Value(), d.commit()...)
		key := c.newType()
		c.Require(n.Right(), lower.Implements(trait, d.typ, key))
		c.convert(n.Right(), index, s.Known(key))
		c.callsTrait(n, trait, "index", d.typ, key)
		return c.associated(n.Right(), trait, "Output", d.typ, key)
	}
	if d.typ != constexpr.Invalid && index != constexpr.Invalid && !s.HasBrokenBound(d.typ) {
		switch e := c.Errorf(diag.TypeMismatch, n, "`%s` cannot be indexed", s.Final(d.start)); {
		case d.typ.Kind == constexpr.Tuple:
			e.Helpf("read an element of a tuple as a field, as in `.0`")
		case c.isIterator(d.typ):
			e.Helpf("take an item of an iterator with `.nth(..)`, or `collect` it first")
		}
	}
	return constexpr.Invalid
}
