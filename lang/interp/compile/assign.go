package compile

import (
	"tally/constexpr"
	"tally/lang/interp/machine"
	"tally/lang/interp/shape"
	"tally/lang/model"
	"tally/lang/syntax"
)

func (c *compiler) assignment(n syntax.Node) operand {
	left := n.Left()
	switch {
	case n.Op() != constexpr.OpNone:
		c.compoundAssignment(n)
	case left.Kind() == syntax.Name && c.facts.TargetOf(left).Kind == model.ToLocal:
		// A scalar is written only after all that it is computed from has been read.
		place, hint := c.place(left, true), (*operand)(nil)
		if place.shape.Kind == shape.Scalar && place.shape.Size <= shape.Word {
			hint = &place
		}
		c.assign(place, c.value(n.Right(), hint))
	case isInert(left):
		c.destructure(left, c.value(n.Right(), nil))
	case left.Kind() == syntax.Underscore:
		c.place(n.Right(), false)
	default:
		c.destructure(left, c.stable(c.value(n.Right(), nil)))
	}
	return unit
}

// destructure assigns a value to a place, or its parts to those of a tuple, an array or a struct.
func (c *compiler) destructure(left syntax.Node, v operand) {
	if c.Dead() || isRest(left) || left.Kind() == syntax.Underscore {
		return
	}
	switch left.Kind() {
	case syntax.Paren:
		c.destructure(left.Value(), c.stable(v))
	case syntax.Tuple, syntax.Call:
		fields := v.shape.Fields()
		eachPositional(left, len(fields), func(item syntax.Node, i int) { c.destructure(item, v.field(fields[i])) })
	case syntax.Array:
		eachPositional(left, int(v.shape.Len), func(item syntax.Node, i int) {
			c.destructure(item, c.load(c.element(v, usize(uint64(i))), nil))
		})
	case syntax.StructLit:
		for _, init := range left.Items() {
			c.destructure(init.Value(), v.field(v.shape.Fields()[c.facts.TargetOf(init.Name()).Index]))
		}
	default:
		c.assign(c.place(left, true), v)
	}
}

func (c *compiler) compoundAssignment(n syntax.Node) {
	if !c.isBuiltIn(n, n.Left(), n.Right()) {
		c.call(c.calleeAt(n), []operand{c.borrow(c.place(n.Left(), true), true)}, []syntax.Node{n.Right()}, nil)
		return
	}
	b := c.value(n.Right(), nil)
	if !isInert(n.Left()) {
		b = c.stable(b)
	}
	if place := c.place(n.Left(), true); !c.Dead() {
		c.store(place, c.arithmetic(n.Op(), c.read(place, nil), b, machine.Panics, &place))
	}
}
