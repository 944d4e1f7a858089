package memory

import "tally/lang/interp/shape"

// copier follows the addresses in values that were copied bit for bit, and gives them targets of their own.
// It keeps a list of what is left to do, since a value may be nested a million deep.
type copier struct {
	from, to *Memory
	shapes   *shape.Table
	// pending holds copies, in the memory `to`, whose addresses still lead into `from`.
	pending []View
	// shared remembers the copies of what references lead to, which may be reached many times, or from itself.
	shared map[View]uint64
	// owned is told of the target of each Box and Vec.
	owned func(target View)
}

// Own gives a value boxes and vectors of its own, in place of those that it shares with the value it was copied from.
func (v View) Own(shapes *shape.Table) {
	c := copier{from: v.Memory, to: v.Memory, shapes: shapes}
	c.finish(v)
}

// Transfer copies a value, with all that it leads to, to the constants of another memory. If owned is not nil, it is
// called with the target of each Box and Vec. The shapes that the copy needs are filled in afterwards.
func (v View) Transfer(to *Memory, shapes *shape.Table, owned func(target View)) View {
	c := copier{from: v.Memory, to: to, shapes: shapes, owned: owned}
	result := c.duplicate(v)
	c.finish(result)
	return result
}

func (c *copier) needs(s *shape.Shape) bool {
	return s.Has(shape.Owns) || c.from != c.to && s.Has(shape.Points)
}

func (c *copier) duplicate(v View) View {
	bytes, result := v.Bytes(), v
	result.Memory = c.to
	switch {
	case c.from != c.to:
		result.Address = c.to.Constant(len(bytes))
	case v.Shape.Kind == shape.Slice:
		result.Address = c.to.Allocate(v.Shape.Elem, v.Len)
	default:
		result.Address = c.to.Allocate(v.Shape, 1)
	}
	c.to.Work += copy(result.Bytes(), bytes)
	return result
}

func (c *copier) finish(v View) {
	for c.visit(v); len(c.pending) > 0; c.visit(v) {
		v, c.pending = c.pending[len(c.pending)-1], c.pending[:len(c.pending)-1]
	}
}

func (c *copier) visit(v View) {
	if !c.needs(v.Shape) || v.Size() == 0 {
		return
	}
	switch v.Shape.Kind {
	case shape.Record, shape.Enum:
		for _, field := range v.Shape.Variants[v.Variant()].Fields {
			c.visit(v.Field(field))
		}
	case shape.Array, shape.Slice:
		for i := range v.Len {
			c.visit(v.Element(i))
		}
	case shape.Function:
		c.to.SetWord(v.Address, c.to.Pointer(c.from.Function(c.to.Word(v.Address))))
	default:
		c.redirect(v)
	}
}

func (c *copier) redirect(pointer View) {
	target := pointer.Target(c.shapes)
	target.Memory = c.from
	if address, ok := c.shared[target]; ok && pointer.Shape.Kind == shape.Reference {
		c.to.SetWord(pointer.Address, address)
		return
	}
	duplicate := c.duplicate(target)
	c.to.SetWord(pointer.Address, duplicate.Address)
	if c.needs(duplicate.Shape) {
		c.pending = append(c.pending, duplicate)
	}
	if pointer.Shape.Kind == shape.Vec {
		c.to.SetWord(pointer.Address+shape.CapacityOffset, target.Len)
	}
	switch {
	case pointer.Shape.Kind == shape.Reference && c.shared == nil:
		c.shared = map[View]uint64{target: duplicate.Address}
	case pointer.Shape.Kind == shape.Reference:
		c.shared[target] = duplicate.Address
	case c.owned != nil:
		c.owned(target)
	}
}
