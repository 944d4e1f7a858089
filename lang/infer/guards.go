package infer

import (
	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// condition checks the condition of an `if`, and returns the guards of its two branches.
func (c *Checker) condition(n syntax.Node) (then, otherwise *model.Guard) {
	outer, start := c.Solver.Site.Guard, c.Solver.Mark()
	if n.Kind() != syntax.ConstBlock {
		c.coerce(n, boolType)
		return outer, outer
	}
	c.conditions++
	c.coerce(n, boolType)
	c.conditions--
	return c.guards(n, start)
}

// guards returns what follows from either value of a constant condition, which has been checked since start.
func (c *Checker) guards(n syntax.Node, start traits.Mark) (then, otherwise *model.Guard) {
	s := c.Solver
	then, otherwise = &model.Guard{Block: n, Taken: true, Outer: s.Site.Guard}, &model.Guard{Block: n, Outer: s.Site.Guard}
	s.Select()
	s.FallBack(start)
	s.Select()
	tainted := s.Tainted
	s.Tainted = false
	switch {
	case c.Settle(n) != nil:
	case s.Tainted:
		// What the broken condition would have said is unknown, so nothing is blamed for its absence.
		then.Assumption, otherwise.Assumption = constexpr.False, constexpr.False
	default:
		if term, _ := c.Tree(n); term != nil {
			then.Assumption, otherwise.Assumption = term, constexpr.Not(term)
		}
	}
	s.Tainted = s.Tainted || tainted
	return then, otherwise
}

// shortCircuit checks a row of && or of ||. In a generic constant each operand is guarded by those before it, and
// the solver is left under the guard of the last. It returns the moment at which that one began.
func (c *Checker) shortCircuit(n syntax.Node) traits.Mark {
	s, before, start := c.Solver, n.Left(), c.Solver.Mark()
	if before.Op() == n.Op() {
		start = c.shortCircuit(before)
		c.SetType(before, boolType)
		before = before.Right()
	} else {
		c.coerce(before, boolType)
	}
	if !c.Header && (c.InConstant() || c.conditions > 0) && len(c.OwnGenerics().Params) > 0 {
		guard, otherwise := c.guards(before, start)
		if n.Op() == constexpr.OpOr {
			guard = otherwise
		}
		if guard.Assumption != nil {
			s.Site.Guard = guard
		}
	}
	diverges := c.diverges
	start = s.Mark()
	c.coerce(n.Right(), boolType)
	c.diverges = diverges
	return start
}
