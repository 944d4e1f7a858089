package compile

import (
	"tally/constexpr"
	"tally/lang/interp/machine"
	"tally/lang/interp/shape"
	"tally/lang/model"
	"tally/lang/syntax"
)

// onHeap returns a fresh place that lasts while it can be reached.
func (c *compiler) onHeap(s *shape.Shape) operand {
	address := c.allocate(shape.Usize).register
	c.native(nil, func(f machine.Frame) { f.Allocate(address, s, 1) })
	return operand{shape: s, mode: inMemory, register: address}
}

// hold returns the place of a variable that starts with a value. Where it can, it leaves the value where it is.
func (c *compiler) hold(v operand, k key, mutable bool) operand {
	// Calling a closure may change what it captured, even through a variable that is not mutable.
	mutable = mutable || v.shape.Type.Kind == constexpr.Closure
	switch {
	case v.shape.Size == 0:
		return operand{shape: v.shape}
	case !mutable && (v.mode != inFrame || v.owner != 0 && !v.volatile):
		return c.stable(v)
	case c.flagged.get(k):
		cell := c.onHeap(v.shape)
		c.store(cell, v)
		return cell
	case v.mode != inFrame || v.owner != 0 || v.volatile:
		v = c.copied(v)
	}
	v.owner, v.volatile = k, mutable
	return v
}

// temporary returns a place for the value of the current expression. The salt tells apart those of one expression.
func (c *compiler) temporary(v operand, salt int, mutable bool) operand {
	if v.mode == inMemory && !mutable {
		return v
	}
	return c.hold(c.read(v, nil), c.keyOf(c.Site.Node).with(uint64(salt)), mutable)
}

// bind gives a local its value.
func (c *compiler) bind(name syntax.Node, v operand) {
	index := c.facts.TargetOf(name).Index
	if place, declared := c.locals.find(index); declared {
		c.assign(place, v)
		return
	}
	c.define(index, c.hold(v, c.keyOf(name), c.facts.Locals[index].Mutable))
}

func (c *compiler) define(local int32, place operand) {
	if place.shape.Has(shape.Owns) && !c.Def.Library {
		place.path = c.track()
	}
	c.locals.put(local, place)
}

// declare makes room for the locals of a pattern, which get their values later or in several ways.
func (c *compiler) declare(pattern syntax.Node) {
	walk(pattern, func(n syntax.Node) bool {
		target := c.facts.TargetOf(n)
		if _, declared := c.locals.find(target.Index); n.Kind() != syntax.Name || target.Kind != model.ToLocal || declared {
			return true
		}
		s, k := c.shapeOf(c.facts.Locals[target.Index].Type), c.keyOf(n)
		if c.flagged.get(k) {
			c.define(target.Index, c.onHeap(s))
			return true
		}
		place := c.allocate(s)
		place.owner, place.volatile = k, true
		c.define(target.Index, place)
		return true
	})
}

// walk visits the nodes under root in source order, and those under each one for which visit returns true.
// It leaves out types, whose constants are not part of the body.
func walk(root syntax.Node, visit func(syntax.Node) bool) {
	if !root.Exists() || !visit(root) {
		return
	}
	for child := range root.Children() {
		if child != root.Type() && child != root.Generics() && (root.Kind() != syntax.Repeat || child != root.Count()) {
			walk(child, visit)
		}
	}
}
