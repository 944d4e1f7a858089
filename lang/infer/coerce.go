package infer

import (
	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// coerce checks an expression, and converts it implicitly to a type.
func (c *Checker) coerce(n syntax.Node, target *Term) {
	c.convert(n, c.expression(n, firm(target)), target)
}

// convert converts a checked expression implicitly, or reports that it cannot.
func (c *Checker) convert(n syntax.Node, found, target *Term) {
	if !c.tryCoerce(n, found, target) {
		c.mismatch(n, target, found)
	}
}

// equate reports it if two types differ.
func (c *Checker) equate(at syntax.Node, expected, found *Term) bool {
	if c.Solver.Equate(at, expected, found) {
		return true
	}
	c.mismatch(at, expected, found)
	return false
}

// tryCoerce converts a checked expression implicitly, or changes nothing and returns false.
func (c *Checker) tryCoerce(n syntax.Node, found, target *Term) bool {
	s := c.Solver
	if found == target {
		return true
	}
	found, target = s.Shallow(found), s.Shallow(target)
	if found == neverType {
		c.mayNeverArrive(target)
		return true
	}
	if traits.IsOpen(found) && target.Kind != constexpr.Prim {
		found, target = s.Known(found), s.Shallow(target)
	}
	switch {
	case found.Kind == constexpr.Ref && target.Kind == constexpr.Ref:
		return (found.Mutable || !target.Mutable) && (c.unsize(n, found, target) || c.reborrow(n, found, target))
	case target.Kind == constexpr.Ptr && (found.Kind == constexpr.Ref || found.Kind == constexpr.Ptr && found.Mutable):
		if target.Mutable && !found.Mutable || !s.Equate(n, target.Elem(), found.Elem()) {
			return false
		}
		c.Adjust(n, model.Adjustment{Kind: model.Deref, Type: found.Elem()}, model.Adjustment{Kind: model.Borrow, Type: target})
		return true
	case model.Is(found, resolve.LangBox) && model.Is(target, resolve.LangBox) && c.unsize(n, found, target):
		return true
	case target.Kind == constexpr.FnPtr && c.isPlainFunction(found):
		s.Site.Node = n
		if !s.Equate(n, target, s.SignatureOf(found)) {
			return false
		}
		c.Adjust(n, model.Adjustment{Kind: model.Reify, Type: target})
		return true
	}
	return s.Equate(n, target, found)
}

func (c *Checker) isPlainFunction(t *Term) bool {
	return t.Kind == constexpr.FnDef || t.Kind == constexpr.Closure && !c.capturing[syntax.ID(t.Index)]
}

// unsize converts a pointer to an array into one to a slice.
func (c *Checker) unsize(n syntax.Node, found, target *Term) bool {
	slice := c.Solver.Shallow(target.Args[0])
	if slice.Kind != constexpr.Slice {
		return false
	}
	array := c.Solver.Known(found.Args[0])
	if array.Kind != constexpr.Array || !c.Solver.Equate(n, slice.Elem(), array.Elem()) {
		return false
	}
	c.Adjust(n, model.Adjustment{Kind: model.Unsize, Type: target})
	return true
}

// reborrow dereferences a reference until its target is the wanted one, and borrows that.
func (c *Checker) reborrow(n syntax.Node, found, target *Term) bool {
	if found.Mutable == target.Mutable && c.Solver.Equate(n, target.Elem(), c.Solver.Known(found.Elem())) {
		return true
	}
	for d := c.autoderef(n, found); d.next(); {
		if c.Solver.Equate(n, target.Elem(), d.typ) {
			c.Adjust(n, append(d.commit(), model.Adjustment{Kind: model.Borrow, Type: target})...)
			return true
		}
	}
	return false
}
