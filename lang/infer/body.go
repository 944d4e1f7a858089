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

// Body infers the body of a function, constant or static. If spent is not nil, the facts overwrite it and take its
// room, which suits a caller that does not keep them.
func Body(db model.Program, def *resolve.Def, root syntax.Node, spent *model.Facts) *model.Facts {
	c := newCheckerOver(db, def, root.Tree().Len(), traits.Within(db, def), spent)
	c.NodeFacts(root)
	if def.Kind == resolve.Const && def.Name == "" && !root.Type().Exists() {
		c.expression(root.Body(), expectation{})
		return c.Finish(root)
	}
	signature := db.Signature(def)
	c.Solver.Tainted = signature.Broken
	result := c.declared(root.Type(), signature.Type)
	if def.Kind == resolve.Fn {
		c.frame.result = result
		group := c.newBindings()
		for i, param := range root.Params().Items() {
			typ := c.declared(param, signature.Inputs[i])
			if param.Kind() == syntax.SelfParam {
				c.SetType(param, typ)
				c.bind(param.Name(), typ, param.Is(syntax.Mutable) && !param.Is(syntax.ByRef), group)
			} else {
				c.pattern(param.Pattern(), typ, byValue, group)
			}
		}
	}
	c.coerce(root.Body(), result)
	return c.Finish(root)
}

// declared normalizes a type of the owner's signature. What is wrong with it is the header's to report.
func (c *Checker) declared(at syntax.Node, t *Term) *Term {
	if t.Has(constexpr.HasProjection | constexpr.HasComputation) {
		errors := len(c.Solver.Errors)
		t = c.Solver.Normalize(at, t)
		c.Solver.Select()
		c.Solver.Errors = c.Solver.Errors[:errors]
		t = c.Solver.Resolve(t)
	}
	return t
}

// Definition returns the initializer of a generic constant as a tree, or nil if it is too complex for one.
func Definition(db model.Program, def *resolve.Def, root syntax.Node) *Term {
	if !root.Body().Exists() || !isTreeShaped(root.Body()) {
		return nil
	}
	c := newChecker(db, def, root.Tree().Len(), headerSolver(db, def))
	defer c.release()
	c.InferConstant(root.Body(), c.Solver.Normalize(root, db.Signature(def).Type))
	if c.Settle(root.Body()) != nil || c.Solver.Tainted {
		return nil
	}
	term, _ := c.Tree(root.Body())
	return term
}

// isTreeShaped is a quick test that spares inference for most expressions that have no tree.
func isTreeShaped(n syntax.Node) bool {
	switch n.Kind() {
	case syntax.If, syntax.Match, syntax.Let, syntax.Statement, syntax.Closure, syntax.Loop:
		return false
	}
	for child := range n.Children() {
		if !isTreeShaped(child) {
			return false
		}
	}
	return true
}

// Finish applies the last resorts of inference, completes the facts of the tree at root, and returns them.
// The checker must not be used again.
func (c *Checker) Finish(root syntax.Node) *model.Facts {
	s, facts := c.Solver, c.Facts
	if !c.Header {
		c.lastResorts()
		c.settleAll(root.Tree())
	}
	for i := range facts.Demands {
		demand := &facts.Demands[i]
		demand.Args = s.ResolveAll(demand.Args)
		if demand.Predicate.Flags()&constexpr.HasInfer != 0 {
			demand.Predicate = demand.Predicate.Map(s.Resolve)
		}
	}
	s.Select()
	for _, e := range s.Errors {
		if e.Diagnostic != nil && !c.failsInHeader(e.Claim) {
			c.offerAssumption(e)
			c.explainUnmet(e)
			facts.Diagnostics = append(facts.Diagnostics, e.Diagnostic)
		}
	}
	facts.Broken = s.Tainted || diag.HasErrors(facts.Diagnostics)
	c.release()
	return facts
}

// failsInHeader reports whether a false claim is one that the owner's own signature makes, and is blamed for.
func (c *Checker) failsInHeader(claim model.Predicate) bool {
	if c.Header || claim.Def == nil && claim.Flags()&constexpr.Generic != 0 || c.Owner().Name == "" {
		return false
	}
	for def := c.Owner(); def != nil; def = Enclosing(def) {
		for _, demand := range c.DB.Signature(def).Facts.Demands {
			if demand.Def != nil && slices.ContainsFunc(c.DB.Predicates(demand.Def), func(p model.Predicate) bool {
				return p.Substitute(demand.Args).Same(claim)
			}) {
				return true
			}
		}
	}
	return false
}
