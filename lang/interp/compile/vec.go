package compile

import (
	"tally/constexpr"
	"tally/lang/interp/machine"
	"tally/lang/interp/shape"
	"tally/lang/syntax"
)

// leastCapacity is how many elements a Vec has room for once something is pushed.
const leastCapacity = 4

// newElements returns a Vec or a Box of a slice, of count zeroed elements.
func (c *compiler) newElements(s *shape.Shape, count operand) operand {
	dest := c.allocate(s)
	for offset := shape.LengthOffset; offset < s.Size; offset += shape.Word {
		c.store(dest.word(offset), count)
	}
	if count.mode == immediate && count.k == 0 {
		c.store(dest.word(0), count)
		return dest
	}
	element := c.Shapes.Elem(s).Elem
	c.native([]operand{dest.word(shape.LengthOffset)}, func(f machine.Frame) {
		f.Allocate(dest.register, element, f.Word(dest.register+shape.LengthOffset))
	})
	return dest
}

func (c *compiler) vecList(n syntax.Node) operand {
	s, count := c.shapeAt(n), uint64(n.Len())
	if count == 0 {
		return c.newElements(s, usize(0))
	}
	array := c.Shapes.Of(constexpr.NewArray(s.Type.Args[0], constexpr.NewUsize(count)))
	elements := c.load(c.array(n, array, nil), nil)
	vec := c.newElements(s, usize(count))
	c.store(operand{shape: array, mode: inMemory, register: vec.register}, elements)
	return vec
}

// vecRepeat clones the value for each element but the last, as Rust does.
func (c *compiler) vecRepeat(n syntax.Node) operand {
	v := c.temporary(c.value(n.Value(), nil), 1, false)
	count := c.stable(c.value(n.Count(), nil))
	if c.Dead() {
		return never
	}
	vec := c.newElements(c.shapeAt(n), count)
	elements := c.deref(vec)
	if clonesBitwise(v.shape) {
		c.fill(elements, c.load(v, nil))
		return vec
	}
	empty := c.Label()
	c.compare(constexpr.OpEq, count, usize(0), true, empty)
	last := c.word(machine.WrappingSub, count, usize(1), nil)
	c.times(last, func(i operand) {
		duplicate := c.clone(v, nil)
		c.store(c.element(elements, i), duplicate)
	})
	c.store(c.element(elements, last), c.load(v, nil))
	c.Bind(empty)
	return vec
}

// lengthen adds count elements to the Vec in a place, without setting them. It returns the old length.
func (c *compiler) lengthen(vec, count operand) operand {
	old := c.stable(c.load(vec.word(shape.LengthOffset), nil))
	length, fits := c.arithmetic(constexpr.OpAdd, old, count, machine.Panics, nil), c.Label()
	c.compare(constexpr.OpLe, length, c.load(vec.word(shape.CapacityOffset), nil), true, fits)
	// The Vec is passed by value, so that it can stay in registers.
	grown, element := c.copied(c.load(vec, nil)), c.Shapes.Elem(vec.shape).Elem
	args := c.pack(grown, length)
	c.native(args, func(f machine.Frame) { grow(f, grown.register, element, f.Word(args[1].register)) })
	c.store(vec, grown)
	c.Bind(fits)
	c.store(vec.word(shape.LengthOffset), length)
	return old
}

// grow moves the elements of a Vec to where there is room for more. References to them keep the old ones alive.
func grow(f machine.Frame, vec int32, element *shape.Shape, needed uint64) {
	length := f.Word(vec + shape.LengthOffset)
	spare := max(length, leastCapacity)
	if element.Size > 0 {
		// Near the limit, room to spare must not be what exceeds it.
		spare = min(spare, max(uint64(max(f.Memory.Available(), 0)/element.Size)/4, length/8))
	}
	capacity := max(needed, length+spare)
	f.SetWord(vec, f.Memory.Reallocate(element, f.Word(vec), length, capacity))
	f.SetWord(vec+shape.CapacityOffset, capacity)
}

func (c *compiler) push(vec, v operand) {
	index := c.lengthen(vec, usize(1))
	c.store(c.element(c.deref(vec), index), v)
}

func (c *compiler) extend(vec, items operand) {
	items = c.pinned(items)
	start := c.lengthen(vec, *items.length)
	c.copyElements(c.subslice(c.deref(vec), start, *items.length, items.shape), items)
}
