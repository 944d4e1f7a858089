package infer

import (
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// mayNeverArrive notes that t is the type of something that can leave instead of giving a value.
func (c *Checker) mayNeverArrive(t *Term) {
	if traits.IsOpen(c.Solver.Shallow(t)) {
		c.neverTyped = append(c.neverTyped, t)
	}
}

// lastResorts decides the unknowns that nothing in the body does.
func (c *Checker) lastResorts() {
	s := c.Solver
	s.Select()
	c.untilStill(s.MatchShapes)
	c.untilStill(func() { s.FallBack(traits.Mark{}) })
	for _, d := range c.Defaulted {
		if unknown := s.Shallow(d.Args[d.Index]); unknown.Kind == constexpr.Infer && !s.IsConstrained(unknown) {
			s.Equate(d.Node, unknown, s.Normalize(d.Node, c.Default(d.Node, d.Def, d.Index, s.ResolveAll(d.Args))))
			s.Select()
		}
	}
	for _, cast := range c.openCasts {
		c.coerceCast(cast)
		s.Select()
	}
	for _, t := range c.neverTyped {
		if traits.IsOpen(s.Shallow(t)) {
			s.Equate(syntax.Node{}, t, constexpr.Unit)
		}
	}
	s.Select()
	c.untilStill(func() { s.FallBack(traits.Mark{}) })
}

// untilStill repeats a step, and the work that it allows, while that binds unknowns.
func (c *Checker) untilStill(step func()) {
	for {
		progress := c.Solver.Progress()
		if step(); c.Solver.Progress() == progress {
			return
		}
		c.Solver.Select()
	}
}

// reportUnknown reports one thing that inference left open: an equation, or else the type of n, if that exists.
func (c *Checker) reportUnknown(n syntax.Node) {
	if n.Exists() && slices.ContainsFunc(c.Facts.Targets, c.isLeftOpenByImpl) {
		c.Excuse()
		return
	}
	if d := c.Solver.Unsolved(n.Exists()); d != nil {
		c.Report(d)
		return
	}
	if !n.Exists() {
		return
	}
	target, open := c.Facts.TargetOf(n), c.resolveNode(n)
	var partly string
	if open.Kind != constexpr.Infer {
		partly = ", which is known only as `" + open.String() + "`"
	}
	switch index := slices.Index(target.Args, open); {
	case target.Kind == model.ToLocal:
		c.Errorf(diag.CannotInfer, n, "cannot infer the type of `%s`%s", n.Text(), partly).Helpf("give it a type, as in `%s: Type`", n.Text())
	case target.Kind == model.ToDef && index >= 0:
		generics := c.DB.Generics(traits.AdtOf(target.Def))
		d := c.Errorf(diag.CannotInfer, n, "cannot infer `%s` in this use of `%s`", generics.Params[index].Name, target.Def.Name).
			Helpf("write the generic arguments out, as in `%s::<..>`, or give the result a type", target.Def.Name)
		if index < generics.Inherited {
			d.Helpf("give the result a type, as in `let value: Type = ..`")
		}
	default:
		c.Errorf(diag.CannotInfer, n, "cannot infer the type here%s", partly).Helpf("add a type annotation")
	}
}

// isLeftOpenByImpl reports whether an item has unknown arguments that its impl is blamed for not determining.
func (c *Checker) isLeftOpenByImpl(t model.Target) bool {
	return t.Kind == model.ToDef && t.Def.IsAssociated() && t.Def.Parent.Kind == resolve.Impl && !t.Def.Library &&
		constexpr.FlagsOf(t.Args)&constexpr.HasInfer != 0 && len(traits.Unconstrained(c.DB, t.Def.Parent)) > 0
}

// known returns a type whose outermost shape must be known at this point.
func (c *Checker) known(at syntax.Node, t *Term) *Term {
	if t = c.Solver.Known(t); !traits.IsOpen(t) {
		return t
	}
	if !c.Solver.Tainted {
		d := c.Errorf(diag.CannotInfer, at, "the type of this value must be known here").Helpf("add a type annotation")
		if target := c.Facts.TargetOf(at); target.Kind == model.ToLocal {
			d.Relatef(c.Facts.Locals[target.Index].Name, "`%s` is declared here without a type", at.Text())
		}
	}
	c.Solver.Poison(t)
	return constexpr.Invalid
}
