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

// reserve makes room for count more elements in a Vec. It returns the value of the Vec, whose length it leaves alone.
func (c *compiler) reserve(place, count operand) operand {
	vec, fits := c.load(place, nil), c.Label()
	length, capacity := vec.word(shape.LengthOffset), vec.word(shape.CapacityOffset)
	if count.mode == immediate && count.k == 1 {
		c.compare(constexpr.OpLt, length, capacity, true, fits)
	} else {
		c.compare(constexpr.OpLe, count, c.word(machine.WrappingSub, capacity, length, nil), true, fits)
	}
	// The Vec is passed by value, so that it can stay in registers.
	grown, element := c.copied(vec), c.Shapes.Elem(vec.shape).Elem
	needed := c.arithmetic(constexpr.OpAdd, length, count, machine.Panics, nil)
	c.native([]operand{grown, needed}, func(f machine.Frame) { grow(f, grown.register, element, f.Word(needed.register)) })
	c.store(vec, grown)
	c.store(place, vec)
	c.Bind(fits)
	return vec
}

// spare returns the place of all the elements that a Vec has room for.
func (c *compiler) spare(vec operand) operand {
	elements, capacity := c.deref(vec), vec.word(shape.CapacityOffset)
	elements.length = &capacity
	return elements
}

// grow moves the elements of a Vec to where there is room for more. References to them stay good.
func grow(f machine.Frame, vec int32, element *shape.Shape, needed uint64) {
	length := f.Word(vec + shape.LengthOffset)
	spare := max(length, leastCapacity)
	if element.Size > 0 {
		// Near the limit, room to spare must not be what exceeds it.
		spare = min(spare, uint64(max(f.Memory.Available(), 0)/element.Size)/4)
	}
	capacity := max(needed, length+spare)
	f.SetWord(vec, f.Memory.Reallocate(element, f.Word(vec), length, capacity))
	f.SetWord(vec+shape.CapacityOffset, capacity)
}

func (c *compiler) push(place, v operand) {
	vec := c.reserve(place, usize(1))
	c.store(c.element(c.spare(vec), vec.word(shape.LengthOffset)), v)
	c.lengthen(place, vec, usize(1))
}

func (c *compiler) extend(place, items operand) {
	items = c.pinned(items)
	vec := c.reserve(place, *items.length)
	c.copyElements(c.subslice(c.spare(vec), vec.word(shape.LengthOffset), *items.length, items.shape), items)
	c.lengthen(place, vec, *items.length)
}

// lengthen adds to the length of the Vec in a place, whose value is vec.
func (c *compiler) lengthen(place, vec, count operand) {
	length := place.word(shape.LengthOffset)
	c.store(length, c.word(machine.WrappingAdd, vec.word(shape.LengthOffset), count, &length))
}
