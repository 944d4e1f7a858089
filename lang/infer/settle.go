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

// Settle implements lower.Inference.
func (c *Checker) Settle(expression syntax.Node) (open *Term) {
	walk(expression, func(n syntax.Node) {
		if t := c.resolveNode(n); open == nil {
			open = t
		}
	})
	if open == nil {
		walk(expression, c.verify)
	}
	return open
}

func walk(n syntax.Node, visit func(syntax.Node)) {
	for child := range n.Children() {
		walk(child, visit)
	}
	visit(n)
}

// settleAll completes the facts of a whole body, and reports one place where something stays unknown.
func (c *Checker) settleAll(tree *syntax.Tree) {
	s, facts := c.Solver, c.Facts
	var blamed syntax.Node
	for id := range facts.Nodes {
		if facts.Nodes[id] == (model.NodeFacts{}) {
			continue
		}
		n := tree.Node(syntax.ID(id))
		if c.resolveNode(n) == nil {
			c.verify(n)
			continue
		}
		if !blamed.Exists() {
			blamed = n
		}
	}
	s.Select()
	if !s.Tainted {
		c.reportUnknown(blamed)
	}
	if blamed.Exists() {
		c.closeUnknowns(tree)
	}
	for id, t := range facts.Constants {
		if t.Has(constexpr.HasInfer) {
			facts.Constants[id] = closed(s.Final(t)) // a written _ has no other facts
		}
	}
	for id, t := range facts.Expected {
		facts.Expected[id] = closed(s.Resolve(t))
	}
	facts.Uses = append(c.finalUses(), s.Evaluated...)
}

func (c *Checker) reportUnknown(n syntax.Node) {
	if d := c.Solver.Unsolved(n.Exists()); d != nil {
		c.Report(d)
		return
	}
	if !n.Exists() {
		return
	}
	target := c.Facts.TargetOf(n)
	switch open := c.resolveNode(n); {
	case target.Kind == model.ToLocal:
		c.Errorf(diag.CannotInfer, n, "cannot infer the type of `%s`, which is known only as `%s`", n.Text(), open).
			Helpf("give it a type, as in `%s: Type`", n.Text())
	case target.Kind == model.ToDef && slices.Contains(target.Args, open):
		param := c.DB.Generics(traits.AdtOf(target.Def)).Params[slices.Index(target.Args, open)]
		c.Errorf(diag.CannotInfer, n, "cannot infer `%s` in this use of `%s`", param.Name, target.Def.Name).
			Helpf("write the generic arguments out, as in `%s::<..>`, or give the result a type", target.Def.Name)
	default:
		c.Errorf(diag.CannotInfer, n, "cannot infer the type here, which is known only as `%s`", open).Helpf("add a type annotation")
	}
}

// closeUnknowns makes Invalid all that stayed unknown.
func (c *Checker) closeUnknowns(tree *syntax.Tree) {
	c.Excuse()
	for id := 1; id < len(c.Facts.Nodes); id++ {
		n := tree.Node(syntax.ID(id))
		for open := c.resolveNode(n); open != nil; open = c.resolveNode(n) {
			c.Solver.Poison(open)
		}
	}
}

func closed(t *Term) *Term {
	return constexpr.Rewrite(t, constexpr.HasInfer, func(part *Term) *Term {
		if part.Kind == constexpr.Infer {
			return constexpr.Invalid
		}
		return nil
	})
}

// resolveNode replaces the unknowns in a node's facts by their values, and returns a term that still has one.
func (c *Checker) resolveNode(n syntax.Node) (open *Term) {
	final := func(t **Term) {
		if (*t).Has(constexpr.HasInfer) {
			c.Solver.Site.Node = n
			if *t = c.Solver.Final(*t); open == nil && (*t).Has(constexpr.HasInfer) {
				open = *t
			}
		}
		if (*t).Has(constexpr.HasError) {
			c.Solver.Tainted = true
		}
	}
	facts := c.NodeFacts(n)
	if facts.Target > 0 {
		for args, i := c.Facts.Targets[facts.Target-1].Args, 0; i < len(args); i++ {
			final(&args[i])
		}
	} else if facts.Target < 0 {
		final(&c.Facts.Locals[-1-facts.Target].Type)
	}
	if facts.Type != nil {
		final(&facts.Type)
	}
	for steps, i := c.Facts.AdjustmentsOf(n), 0; i < len(steps); i++ {
		final(&steps[i].Type)
	}
	if t, ok := c.Facts.Constants[n.ID()]; ok && t.Has(constexpr.HasInfer) {
		final(&t)
		c.Facts.Constants[n.ID()] = t
	}
	return open
}

// finalUses keeps the uses that can lead to generic code of the user's.
func (c *Checker) finalUses() []model.Use {
	kept := c.Facts.Uses[:0]
	for _, use := range c.Facts.Uses {
		for i, arg := range use.Args {
			if arg.Has(constexpr.HasInfer) {
				use.Args[i] = closed(c.Solver.Final(arg))
			}
		}
		if use.Kind != model.UsesItem || !use.Def.Library || slices.ContainsFunc(use.Args, mayHaveGenericImpl) {
			kept = append(kept, use)
		}
	}
	return kept
}

func mayHaveGenericImpl(t *Term) (may bool) {
	if t.Kind == constexpr.Prim {
		return false
	}
	constexpr.Walk(t, func(part *Term) bool {
		switch part.Kind {
		case constexpr.Param, constexpr.Projection:
			may = may || !part.IsConst()
		case constexpr.Adt:
			may = may || len(part.Args) > 0 && !model.DefOf(part).Library
		}
		return !may && !part.IsConst()
	})
	return may
}

// verify makes the checks that wait for final types. A node that fails one becomes Invalid, so it fails only once.
func (c *Checker) verify(n syntax.Node) {
	facts := c.NodeFacts(n)
	if facts.Type == nil || facts.Type == constexpr.Invalid {
		return
	}
	errors := len(c.Facts.Diagnostics)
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
			c.Sized(n, c.Facts.Locals[target.Index].Type)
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
		if traits.IsUnsized(arg) && !slices.Contains(c.DB.Generics(target.Def).Unsized, i) {
			c.Sized(at, arg)
		}
	}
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
		case from.Kind == constexpr.Ref && from.Elem().Prim.IsScalar():
			d.Helpf("dereference it first, with `*`")
		}
	}
}

func (c *Checker) isFieldless(t *Term) bool {
	if t.Kind != constexpr.Adt || model.DefOf(t).Kind != resolve.Enum {
		return false
	}
	declaration := c.DB.Syntax(model.DefOf(t))
	for _, variant := range declaration.Items() {
		if variant.Len() > 0 {
			return false
		}
	}
	return declaration.Len() > 0
}
