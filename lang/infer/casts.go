package infer

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// cast leaves a conversion between scalars to be checked once their types are final.
func (c *Checker) cast(n syntax.Node) *Term {
	to := c.writtenType(n.Type())
	c.expression(n.Value(), expectation{typ: to})
	if traits.IsOpen(to) {
		c.openCasts = append(c.openCasts, n)
	} else {
		c.coerceCast(n)
	}
	return to
}

// coerceCast makes a cast by an implicit conversion, if one serves.
func (c *Checker) coerceCast(n syntax.Node) {
	if to := c.Solver.Shallow(c.Facts.TypeOf(n.Type())); !to.Prim.IsScalar() {
		c.tryCoerce(n.Value(), c.Facts.TypeOf(n.Value()), to)
	}
}

func (c *Checker) verifyCast(n syntax.Node, from, to *Term) {
	pointer := func(t *Term) bool {
		return t.Kind == constexpr.Ptr || t.Kind == constexpr.FnPtr || t.Kind == constexpr.FnDef
	}
	switch {
	case from == nil || from == to || from == neverType || (from.Flags|to.Flags)&constexpr.HasError != 0:
	case from.Prim.IsNumber() && to.Prim.IsNumber():
	case to.Prim.IsInteger() && (from.Prim.IsScalar() || c.isFieldless(from)):
	case to.Prim == constexpr.Char && from.Prim == constexpr.U8:
	case pointer(from) && (to.Kind == constexpr.Ptr || to.Prim.IsInteger()), to.Kind == constexpr.Ptr && from.Prim.IsInteger():
		c.Errorf(diag.Unsupported, n, "casts of pointers are not supported: raw pointers are types only")
	default:
		d := c.Errorf(diag.TypeMismatch, n, "cannot cast `%s` as `%s`", from, to)
		switch {
		case to == boolType && from.Prim.IsNumber():
			d.Helpf("compare with zero instead")
		case to.Prim == constexpr.Char && from.Prim.IsInteger():
			d.Helpf("only `u8` can be cast as `char`; use `char::from_u32`")
		case from.Kind == constexpr.Ref && from.Elem().Prim == constexpr.Str && to.Prim.IsNumber():
			d.Helpf("read a number from text with `.parse::<%s>()`", to)
		case to.Prim.IsFloat() && (from.Prim.IsScalar() || c.isFieldless(from)):
			d.Helpf("cast it to an integer first")
		case from.Prim.IsInteger() && c.isFieldless(to):
			d.Helpf("a number may name no variant, so choose one with `match`")
		case from.Kind == constexpr.Ref && from.Elem().Prim.IsScalar():
			d.Helpf("dereference it first, with `*`")
		}
	}
}

func (c *Checker) isFieldless(t *Term) bool {
	if t.Kind != constexpr.Adt || model.DefOf(t).Kind != resolve.Enum {
		return false
	}
	if enum := model.DefOf(t); enum != c.fieldless {
		declaration := c.DB.Syntax(enum)
		for _, variant := range declaration.Items() {
			if variant.Len() > 0 {
				return false
			}
		}
		if declaration.Len() == 0 {
			return false
		}
		c.fieldless = enum
	}
	return true
}
