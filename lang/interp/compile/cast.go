package compile

import (
	"tally/constexpr"
	"tally/lang/interp/machine"
	"tally/lang/interp/shape"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// castOperand compiles what stands before `as`. A variant that is named there needs no number but its own, so the
// numbers of one enum may use each other.
func (c *compiler) castOperand(n syntax.Node) operand {
	path := n
	for path.Kind() == syntax.Paren {
		path = path.Value()
	}
	variant := c.facts.TargetOf(path).Def
	if variant == nil || variant.Kind != resolve.Variant || path.Kind() == syntax.StructLit || c.facts.TypeOf(path).Kind != constexpr.Adt {
		return c.value(n, nil)
	}
	number := c.Host.Discriminant(variant)
	if number.Kind != constexpr.Value {
		abortReported(variant.Parent)
	}
	return c.constant(number.Type.Prim, number.Bits)
}

// cast compiles `as`.
func (c *compiler) cast(v operand, to *shape.Shape, hint *operand) operand {
	switch {
	case c.Dead():
		return never
	case to.Kind != shape.Scalar:
		return c.coerce(v, to)
	case v.shape.Kind == shape.Enum:
		v = c.discriminant(v)
	case v.shape.Kind != shape.Scalar:
		v = c.coerce(v, &shape.Shape{Kind: shape.Function}).as(shape.Usize)
	}
	from := v.shape
	switch {
	case c.Dead() || from.Prim == to.Prim:
		return v
	case v.mode == immediate:
		return c.constant(to.Prim, constexpr.Convert(from.Prim, to.Prim, v.bits()))
	case from.Prim.IsFloat() || to.Prim.IsFloat():
		return c.convert(v, to, hint)
	case to.Size > shape.Word && from.Size <= shape.Word:
		return c.widen(v, c.destination(to, hint))
	case to.Size == from.Size, to.Size > from.Size && !from.Prim.IsSigned(), to.Size == shape.Word && from.Size > shape.Word:
		return v.as(to)
	}
	dest := c.destination(to, hint)
	c.Emit(instruction{Op: machine.Truncate, Shift: shiftFor(from), A: dest.register, B: v.register, K: ^uint64(0) >> shiftFor(to)})
	return dest
}

// convert casts to or from a float.
func (c *compiler) convert(v operand, to *shape.Shape, hint *operand) operand {
	in := instruction{Op: machine.Convert, Shift: shiftFor(to), E: int32(to.Prim)}
	switch from := v.shape; {
	case from.Size > shape.Word || to.Size > shape.Word:
	case !from.Prim.IsFloat():
		if in.Op = machine.IntegerToFloat; from.Prim.IsSigned() {
			v, in.K = c.cast(v, shape.Primitive(constexpr.I64), nil), 1
		}
	case to.Prim.IsFloat():
		in.Op, in.Shift = machine.FloatToFloat, shiftFor(from)
	default:
		in.Op, in.Shift, in.D, in.K = machine.FloatToInteger, shiftFor(from), int32(shiftFor(to)), -constexpr.Min(to.Prim).Lo
	}
	dest := c.destination(to, hint)
	in.Prim, in.A, in.B = v.shape.Prim, dest.register, v.register
	c.Emit(in)
	return dest
}

func (c *compiler) widen(v, dest operand) operand {
	if !v.shape.Prim.IsSigned() {
		c.store(dest.word(0), v)
		c.store(dest.word(shape.Word), usize(0))
		return dest
	}
	signed := shape.Primitive(constexpr.I64)
	low, high := dest.part(0, signed), dest.part(shape.Word, signed)
	c.store(low, c.cast(v, signed, &low))
	c.arithmetic(constexpr.OpShr, low, usize(63), machine.Panics, &high)
	return dest
}

// tagOf returns the number of the variant in a value or place.
func (c *compiler) tagOf(v operand) operand {
	tag := v.word(0)
	if tag.path = v.path.child(enumTag); v.shape.Size == 1 {
		tag.shape = shape.Primitive(constexpr.U8)
	}
	return c.read(tag, nil)
}

// discriminant returns the number that the program gives the variant in a value or place.
func (c *compiler) discriminant(v operand) operand {
	values, tag := c.Host.Discriminants(model.DefOf(v.shape.Type)).Values, c.tagOf(v)
	counts := true
	for i, value := range values {
		if value.Kind != constexpr.Value {
			abortReported(model.DefOf(v.shape.Type))
		}
		counts = counts && value.Bits == constexpr.Bits{Lo: uint64(i)}
	}
	if counts {
		return tag
	}
	table := constexpr.NewArray(values[0].Type, constexpr.NewUsize(uint64(len(values))))
	return c.load(c.element(c.term(constexpr.NewBranch(table, values...)), tag), nil)
}
