package compile

import (
	"strings"

	"tally/constexpr"
	"tally/lang/interp/builtin"
	"tally/lang/interp/machine"
	"tally/lang/interp/memory"
	"tally/lang/interp/shape"
)

var arithmeticNamed = map[string]constexpr.Op{"add": constexpr.OpAdd, "sub": constexpr.OpSub, "mul": constexpr.OpMul}

// intrinsic compiles one of the library's functions that have no body.
func (c *compiler) intrinsic(target *callee, args []operand, hint *operand) operand {
	name, result := target.def.Name, target.result
	switch family, member, _ := strings.Cut(name, "_"); family {
	case "wrapping":
		return c.arithmetic(arithmeticNamed[member], args[0], args[1], machine.Wraps, hint)
	case "overflowing":
		dest := c.allocate(result)
		value := dest.field(result.Fields()[0])
		c.store(dest.field(result.Fields()[1]), operand{shape: shape.Bool})
		c.store(value, c.arithmetic(arithmeticNamed[member], args[0], args[1], machine.Flags, &value))
		return dest
	case "vec", "box":
		return c.heapIntrinsic(name, args, result)
	case "slice", "subslice", "regroup", "str":
		return c.sliceIntrinsic(name, args, result)
	case "float", "char":
		name, args = c.knownText(args[0]), args[1:]
		if family == "char" {
			name = member + "_" + name
		}
	}
	switch name {
	case "min_value":
		return c.constant(result.Prim, constexpr.Min(result.Prim))
	case "max_value":
		return c.constant(result.Prim, constexpr.Max(result.Prim))
	case "cast":
		return c.cast(args[0], result, hint)
	case "transmute", "as_mut":
		return args[0].as(result)
	case "size_of", "align_of":
		return c.measure(target.args[0], name == "size_of")
	case "variant_number":
		if place := c.deref(args[0]); place.shape.Kind == shape.Enum {
			return c.tagOf(place).as(result)
		}
		return usize(0)
	case "read":
		return c.load(c.deref(args[0]), hint)
	case "swap":
		a, b := c.pinned(c.deref(args[0])), c.pinned(c.deref(args[1]))
		old := c.stable(c.load(a, nil))
		c.store(a, c.load(b, nil))
		c.store(b, old)
		return unit
	case "array_from_fn":
		return c.arrayFrom(c.temporary(args[0], 1, true), c.destination(result, hint))
	case "parse_float":
		return c.parseFloat(args[0], result)
	}
	return c.numeric(name, args, result, hint)
}

func (c *compiler) numeric(name string, args []operand, result *shape.Shape, hint *operand) operand {
	v := args[0]
	if name == "rotate_right" {
		name, args[1] = "rotate_left", c.word(machine.WrappingSub, operand{shape: args[1].shape}, args[1], nil)
	}
	switch {
	case name == "sqrt":
		return c.word(machine.Sqrt, v, usize(0), hint)
	case name == "rotate_left" && v.shape.Size <= shape.Word:
		return c.word(machine.RotateLeft, v, args[1], hint)
	}
	formula := builtin.Named(name, v.shape.Prim)
	if v.shape.Size <= shape.Word {
		return c.compute(formula, c.destination(result, hint), args...)
	}
	lo, hi, dest := v.word(0), v.word(shape.Word), c.allocate(result)
	c.compute(formula, dest, append([]operand{lo, hi}, args[1:]...)...)
	if result.Size > shape.Word {
		c.compute(formula, dest.word(shape.Word), append([]operand{hi, lo}, args[1:]...)...)
	}
	return dest
}

func (c *compiler) measure(t *Term, wantsSize bool) operand {
	size, align, failure := c.Host.SizeOf(t)
	switch {
	case failure != nil:
		memory.Abort(failure)
	case wantsSize:
		return usize(size)
	}
	return usize(align)
}

func (c *compiler) arrayFrom(function, dest operand) operand {
	c.times(usize(dest.shape.Len), func(i operand) {
		v := c.invoke(function, []operand{i}, nil, nil)
		c.store(c.element(dest, i), v)
	})
	return dest
}

func (c *compiler) parseFloat(text operand, result *shape.Shape) operand {
	args, shapes, dest := c.pack(text), &c.Shapes, c.allocate(result)
	p := result.Fields()[0].Shape.Prim
	c.native(args, func(f machine.Frame) {
		value, ok := builtin.ParseFloat(string(view(f, args[0]).Target(shapes).Bytes()), p)
		f.SetBits(p, dest.register, value)
		f.SetBits(constexpr.Bool, dest.register+shape.Word, constexpr.BoolBits(ok))
	})
	return dest
}

func (c *compiler) sliceIntrinsic(name string, args []operand, result *shape.Shape) operand {
	place := c.deref(args[0])
	switch name {
	case "slice_len":
		return *place.length
	case "slice_copy":
		c.copyElements(place, c.deref(args[1]))
		return unit
	case "str_compare":
		return c.compareBytes(place, c.deref(args[1]))
	case "subslice":
		place = c.subslice(place, args[1], c.word(machine.WrappingSub, args[2], args[1], nil), place.shape)
	case "regroup":
		place = c.byAddress(place)
		place.shape, place.length = c.Shapes.Elem(result), &args[1]
	case "slice_as_array":
		place = c.subslice(place, usize(0), usize(0), c.Shapes.Elem(result))
	default: // Between a str and its bytes.
		place.shape = c.Shapes.Elem(result)
	}
	return operand{shape: result, mode: symbolic, target: &place}
}

func (c *compiler) heapIntrinsic(name string, args []operand, result *shape.Shape) operand {
	switch name {
	case "vec_new":
		return c.newElements(result, usize(0))
	case "box_new":
		cell := c.onHeap(args[0].shape)
		c.store(cell, args[0])
		return operand{shape: result, mode: inFrame, register: cell.register}
	}
	place := c.deref(args[0])
	switch name {
	case "box_slice":
		boxed := c.newElements(result, *place.length)
		c.copyElements(c.deref(boxed), place)
		return boxed
	case "vec_len":
		return c.load(place.word(shape.LengthOffset), nil)
	case "vec_slice":
		return c.borrow(c.deref(place), true)
	case "vec_push":
		c.push(place, args[1])
	case "vec_append":
		c.extend(place, c.deref(args[1]))
	default:
		c.store(place.word(shape.LengthOffset), args[1])
	}
	return unit
}
