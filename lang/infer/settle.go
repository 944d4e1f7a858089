package infer

import (
	"cmp"
	"slices"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/syntax"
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
		// A closure's type cannot be written, but those of its parameters can.
		if !blamed.Exists() || c.resolveNode(blamed).Kind == constexpr.Closure && facts.Nodes[id].Target < 0 {
			blamed = n
		}
	}
	s.Select()
	c.verifyPlaces()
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
		if (*t).Has(constexpr.HasInfer | constexpr.HasError) {
			open = cmp.Or(open, c.finalize(n, t))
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

// finalize resolves a term of a node in place, and returns it if it still has an unknown.
func (c *Checker) finalize(n syntax.Node, t **Term) (open *Term) {
	c.Solver.Site.Node = n
	if *t = c.Solver.Final(*t); (*t).Has(constexpr.HasError) {
		c.Excuse()
	}
	if (*t).Has(constexpr.HasInfer) {
		return *t
	}
	return nil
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
