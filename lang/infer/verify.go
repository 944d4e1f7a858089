package infer

import (
	"math"
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/lower"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// verify makes the checks that wait for final types. A node that fails one becomes Invalid, so it fails only once.
func (c *Checker) verify(n syntax.Node) {
	facts := c.NodeFacts(n)
	if facts.Type == nil || facts.Type == constexpr.Invalid {
		return
	}
	errors := len(c.Facts.Diagnostics)
	if traits.IsUnsized(facts.Type) && (n.Kind() == syntax.Index || n.Kind() == syntax.Unary) {
		c.unsized = append(c.unsized, n)
	}
	switch n.Kind() {
	case syntax.Int, syntax.Float:
		c.verifyLiteral(n, facts.Type)
	case syntax.Cast:
		c.verifyCast(n, c.Facts.AdjustedTypeOf(n.Value()), facts.Type)
	case syntax.Unary, syntax.Binary, syntax.Assign, syntax.AssertCmp, syntax.Index, syntax.Try:
		if facts.Target > 0 && isBuiltIn(n, c.Facts.TargetOf(n).Args) {
			facts.Target = 0
		}
		if n.Op() == constexpr.OpNeg && facts.Target == 0 && facts.Type.Prim.IsUnsigned() {
			c.Errorf(diag.TypeMismatch, n, "cannot negate a value of the unsigned type `%s`", facts.Type)
		}
	case syntax.Binding:
		if target := c.Facts.TargetOf(n.Name()); target.Kind == model.ToLocal {
			c.mustBeSized(n, c.Facts.Locals[target.Index].Type)
		}
	case syntax.Name, syntax.Path:
		c.verifySized(n, c.Facts.TargetOf(n))
	case syntax.MethodCall:
		c.verifySized(n.Name(), c.Facts.TargetOf(n.Name()))
	}
	if len(c.Facts.Diagnostics) > errors {
		facts.Type = constexpr.Invalid
	}
}

// isBuiltIn reports whether an operator that went through its trait has turned out not to need it.
func isBuiltIn(n syntax.Node, args []*Term) bool {
	switch n.Kind() {
	case syntax.Try:
		return args[0] == args[1]
	case syntax.Index:
		return elementOf(args[0]) != nil && args[1] == usizeType
	}
	return !slices.ContainsFunc(args, func(t *Term) bool { return !t.Prim.IsScalar() })
}

func (c *Checker) verifySized(at syntax.Node, target model.Target) {
	if target.Kind != model.ToDef || target.Def.Kind != resolve.Fn {
		return
	}
	for i, arg := range target.Args {
		if (traits.IsUnsized(arg) || c.isRelaxed(arg)) && !slices.Contains(c.DB.Generics(target.Def).Unsized, i) {
			c.mustBeSized(at, arg)
		}
	}
}

func (c *Checker) mustBeSized(at syntax.Node, t *Term) {
	if c.Sized(at, t); c.isRelaxed(t) {
		c.Errorf(diag.TraitUnsatisfied, at, "`%s` may not implement `Sized`, so it cannot stand here by value", t).
			Helpf("put it behind a reference, or take `?Sized` from its bounds")
	}
}

// isRelaxed reports whether a type is a parameter that is declared ?Sized, and that no bound gives a size.
func (c *Checker) isRelaxed(t *Term) bool {
	return t.Kind == constexpr.Param && t.Name != "Self" && !c.Header && slices.Contains(c.OwnGenerics().Unsized, int(t.Index)) &&
		!slices.Contains(c.boundingTraits(t), resolve.Lang(resolve.LangSized))
}

func (c *Checker) verifyLiteral(n syntax.Node, typ *Term) {
	if typ.Prim.IsFloat() {
		if math.IsInf(constexpr.ToFloat(typ.Prim, n.FloatBits(typ.Prim)), 0) {
			c.Errorf(diag.TypeMismatch, n, "the literal `%s` is too large for `%s`", n.Text(), typ)
		}
		return
	}
	value, _, ok := n.Integer()
	if ok && (lower.Fits(typ.Prim, value, false) || isNegated(n) && lower.Fits(typ.Prim, value, true)) {
		return
	}
	least, most := constexpr.NewValue(typ, constexpr.Min(typ.Prim)), constexpr.NewValue(typ, constexpr.Max(typ.Prim))
	c.Errorf(diag.TypeMismatch, n, "the literal `%s` is out of range for `%s`", n.Text(), typ).
		Notef("`%s` holds %s to %s", typ, least, most)
}

func isNegated(n syntax.Node) bool {
	parent := n.Parent()
	return parent.Kind() == syntax.Unary && parent.Op() == constexpr.OpNeg || parent.Kind() == syntax.Paren && isNegated(parent)
}

// verifyPlaces reports a slice or str that is used as a value. Such a value mostly breaks a variable or a call too,
// which says more, so this is the last of the checks.
func (c *Checker) verifyPlaces() {
	for _, n := range c.unsized {
		if !c.Solver.Tainted && !staysInPlace(n) {
			c.Sized(n, c.Facts.TypeOf(n))
		}
	}
}

// staysInPlace reports whether an expression is only borrowed or looked into.
func staysInPlace(n syntax.Node) bool {
	switch user := n.Parent(); user.Kind() {
	case syntax.Paren:
		return staysInPlace(user)
	case syntax.Borrow, syntax.Let, syntax.LetTest, syntax.Match, syntax.Matches, syntax.AssertCmp:
		return true
	case syntax.MethodCall, syntax.Index:
		return user.Value() == n
	case syntax.Assign:
		return user.Op() != constexpr.OpNone && user.Left() == n
	default:
		return user.Op().IsComparison()
	}
}
