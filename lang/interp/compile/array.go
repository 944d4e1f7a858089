package compile

import (
	"math"

	"tally/lang/interp/machine"
	"tally/lang/interp/shape"
	"tally/lang/syntax"
)

// array builds an array of the items of n. One of plain literals is built once, among the constants.
func (c *compiler) array(n syntax.Node, s *shape.Shape, hint *operand) operand {
	if table, ok := c.literals(n, s); ok {
		return table
	}
	dest := c.destination(s, hint)
	for i, item := range n.Items() {
		mark := c.top
		if s.Elem.Size%shape.Word == 0 {
			c.into(item, c.element(dest, usize(uint64(i))))
		} else {
			v := c.value(item, nil)
			c.store(c.element(dest, usize(uint64(i))), v)
		}
		c.top = mark
	}
	return dest
}

func (c *compiler) literals(n syntax.Node, s *shape.Shape) (operand, bool) {
	if s.Elem.Kind != shape.Scalar || s.Elem.Size > shape.Word {
		return never, false
	}
	for _, item := range n.Items() {
		if literal, _ := signedLiteral(item); !literal.Exists() {
			return never, false
		}
	}
	table := c.Machine.Memory.View(s, c.Machine.Memory.Constant(s.Size))
	for i, item := range n.Items() {
		literal, negated := signedLiteral(item)
		table.Element(uint64(i)).SetBits(c.literal(literal, s.Elem.Prim, negated).bits())
	}
	return constantAt(table), true
}

// shortFill is the size of the largest array that is filled word by word.
const shortFill = 8 * shape.Word

func (c *compiler) repeat(n syntax.Node, hint *operand) operand {
	dest := c.destination(c.shapeAt(n), hint)
	mark := c.top
	switch v, s := c.value(n.Value(), nil), dest.shape; {
	case s.Size == 0 || c.Dead():
	case s.Size > shortFill || s.Has(shape.Owns):
		c.fill(dest, v)
	case s.Elem.Size%shape.Word == 0:
		for offset := 0; offset < s.Size; offset += s.Elem.Size {
			c.store(dest.part(offset, s.Elem), v)
		}
	case v.mode == immediate && isScalarSized(s.Elem):
		ones := math.MaxUint64 / (uint64(math.MaxUint64) >> shiftFor(s.Elem))
		for offset := 0; offset < s.Size; offset += shape.Word {
			c.store(dest.word(offset), usize(v.k*ones))
		}
	default:
		c.fill(dest, v)
	}
	c.top = mark
	return dest
}

// fill sets each element of an array or slice to a copy of a value.
func (c *compiler) fill(place, v operand) {
	args, shapes := []operand{c.copied(v), c.pack(c.borrow(place, true))[0]}, &c.Shapes
	c.native(args, func(f machine.Frame) {
		elements := view(f, args[1]).Target(shapes)
		bytes := elements.Bytes()
		for done := copy(bytes, view(f, args[0]).Bytes()); done < len(bytes); done *= 2 {
			copy(bytes[done:], bytes[:done])
		}
		f.Memory.Work += len(bytes)
		elements.Own(shapes)
	})
}
