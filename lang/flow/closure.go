package flow

import (
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// Types let any closure be Fn. Whether one really is depends on what its body does with what it captures, which is
// worked out here, and only when a call or a bound needs to know.

// changesWhenCalled reports whether a callee is FnMut, and neither Fn nor only FnOnce.
func (c *checker) changesWhenCalled(callee syntax.Node) bool {
	t := c.facts.AdjustedTypeOf(callee)
	switch t.Kind {
	case constexpr.Closure:
		closure := c.tree.Node(syntax.ID(t.Index))
		// A closure that is written as an argument takes its kind from the bound that it meets.
		return c.capturedWrite(closure).Exists() && closure.Parent().Kind() == syntax.Let && !c.mayConsume(closure, closure)
	case constexpr.Param, constexpr.Projection:
		solver := traits.Within(c.db, c.facts.Def)
		defer solver.Release()
		bounds := solver.Bounds(t)
		has := func(trait resolve.LangItem) bool {
			return slices.ContainsFunc(bounds, func(p model.Predicate) bool { return p.Def != nil && p.Def.Lang == trait })
		}
		return has(resolve.LangFnMut) && !has(resolve.LangFn)
	}
	return false
}

// capturedWrite returns the first name in a closure through which it changes something that it captures.
func (c *checker) capturedWrite(closure syntax.Node) syntax.Node {
	found, known := c.captures[closure.ID()]
	if known {
		return found
	}
	if c.captures == nil {
		c.captures = map[syntax.ID]syntax.Node{}
	}
	c.captures[closure.ID()] = found
	found = c.firstWrite(closure, closure.Body())
	c.captures[closure.ID()] = found
	return found
}

func (c *checker) firstWrite(closure, n syntax.Node) (found syntax.Node) {
	for child := range n.Children() {
		if found = c.firstWrite(closure, child); found.Exists() {
			return found
		}
	}
	c.eachWrite(n, func(w write) {
		from := c.originOf(w)
		if from.kind == inWritableLocal && c.isCaptured(closure, from.node) && (w.action != calling || c.changesWhenCalled(w.place)) {
			found = from.node
		}
	})
	return found
}

func (c *checker) isCaptured(closure, n syntax.Node) bool {
	index, ok := localOf(c.facts, n)
	return ok && !closure.Contains(c.facts.Locals[index].Name)
}

// mayConsume reports whether n might move something out of what a closure captures, which makes the closure FnOnce.
// Moves are not tracked, so a use counts unless it plainly is none.
func (c *checker) mayConsume(closure, n syntax.Node) bool {
	for child := range n.Children() {
		if c.mayConsume(closure, child) {
			return true
		}
	}
	if !c.isCaptured(closure, n) {
		return false
	}
	for ; len(c.facts.AdjustmentsOf(n)) == 0; n = n.Parent() {
		switch user := n.Parent(); {
		case user.Kind() == syntax.Field || user.Kind() == syntax.Paren:
		case user.Kind() == syntax.Borrow, user.Kind() == syntax.Index && user.Value() == n, user.Kind() == syntax.Format,
			user.Kind() == syntax.Assign && user.Left() == n, user.Op().IsComparison(),
			c.facts.TypeOf(n).Kind == constexpr.Ref && (user.Op() == constexpr.OpDeref || user.Kind() == syntax.MethodCall && user.Value() == n):
			return false
		default:
			return !c.implements(resolve.LangCopy, c.facts.TypeOf(n))
		}
	}
	return c.facts.AdjustedTypeOf(n).Kind != constexpr.Ref && model.Is(c.facts.TypeOf(n), resolve.LangBox)
}

// checkFnBounds reports each closure that changes what it captures, yet is passed where Fn is required.
func (c *checker) checkFnBounds() {
	var reported []syntax.Node
	for _, target := range c.facts.Targets {
		for i, arg := range target.Args {
			if arg.Kind != constexpr.Closure || target.Def.Kind != resolve.Fn {
				continue
			}
			needsFn := slices.ContainsFunc(c.db.Predicates(target.Def), func(p model.Predicate) bool {
				return p.Def != nil && p.Def.Lang == resolve.LangFn && p.Args[0].Kind == constexpr.Param && int(p.Args[0].Index) == i
			})
			if !needsFn {
				continue
			}
			if name := c.capturedWrite(c.tree.Node(syntax.ID(arg.Index))); name.Exists() && !slices.Contains(reported, name) {
				reported = append(reported, name)
				c.report(diag.Errorf(diag.Immutable, name, "cannot change `%s` in a closure that must be `Fn`", name.Text()).
					Helpf("`%s` requires `Fn`; a closure that changes what it captures is only `FnMut`", target.Def.Name))
			}
		}
	}
}
