package compile

import (
	"math"
	"math/bits"

	"tally/constexpr"
	"tally/lang/interp/machine"
	"tally/lang/interp/memory"
	"tally/lang/interp/shape"
)

// mode says where an operand is.
type mode uint8

const (
	// immediate is the word k, or a value of no size.
	immediate mode = iota
	// inFrame starts at the register.
	inFrame
	// inMemory is at the address in the register, plus k. With the register Zero it is a constant.
	inMemory
	// symbolic is a reference to the target, whose address has not been needed.
	symbolic
)

// operand is a value, or a place that holds one. A value is never inMemory.
type operand struct {
	shape  *shape.Shape
	target *operand
	// length is the number of elements of a slice or str.
	length *operand
	// path says what a move out of the place would leave behind.
	path *path
	// owner is the variable in the frame that the place is part of. A value inFrame that has none, and is not
	// volatile, is a temporary that its user may keep.
	owner    key
	k        uint64
	register int32
	mode     mode
	// volatile says that later code may change the registers that the operand names.
	volatile bool
}

var (
	unit = operand{shape: shape.Unit}
	// never is the operand of an expression after which the code is dead.
	never = operand{shape: shape.Nothing}
)

func usize(n uint64) operand { return operand{shape: shape.Usize, k: n} }

// as returns the same bytes as another type.
func (v operand) as(s *shape.Shape) operand {
	v.shape = s
	return v
}

// part returns what lies at an offset in a value or place.
func (v operand) part(offset int, s *shape.Shape) operand {
	v.shape, v.length, v.path = s, nil, v.path.child(offset)
	switch {
	case v.mode == inFrame:
		v.register += int32(offset)
	case v.mode == inMemory:
		v.k += uint64(offset)
	case offset > 0:
		v.k = 0
	}
	return v
}

func (v operand) field(f shape.Field) operand { return v.part(f.Offset, f.Shape) }

func (v operand) word(offset int) operand { return v.part(offset, shape.Usize) }

func (v operand) isConstantMemory() bool { return v.mode == inMemory && v.register == machine.Zero }

// isScalarSized reports whether one Load or Store moves a value of a shape.
func isScalarSized(s *shape.Shape) bool {
	return s.Size <= shape.Word && bits.OnesCount(uint(s.Size)) == 1
}

func shiftFor(s *shape.Shape) uint8 { return uint8(64 - 8*min(s.Size, shape.Word)) }

// allocate returns fresh registers.
func (c *compiler) allocate(s *shape.Shape) operand {
	if limit := c.Machine.Memory.Limit; s.Size >= shape.Huge || int(c.top)+s.Room() > limit {
		memory.Abort(c.Machine.Memory.Exhausted())
	}
	v := operand{shape: s, mode: inFrame, register: c.top}
	c.top += int32(s.Room())
	c.frameSize = max(c.frameSize, c.top)
	return v
}

// destination returns where to build a value: at the hint if there is one, or else in fresh registers.
func (c *compiler) destination(s *shape.Shape, hint *operand) operand {
	if hint != nil && hint.mode == inFrame && hint.shape.Room() == s.Room() {
		return operand{shape: s, mode: inFrame, register: hint.register}
	}
	return c.allocate(s)
}

// constant returns a scalar that is known.
func (c *compiler) constant(p constexpr.Primitive, value constexpr.Bits) operand {
	words, s := shape.Words(p, value), shape.Primitive(p)
	if words.Hi == 0 {
		return operand{shape: s, k: words.Lo}
	}
	v := c.allocate(s)
	c.store(v.word(0), usize(words.Lo))
	c.store(v.word(shape.Word), usize(words.Hi))
	return v
}

func (v operand) bits() constexpr.Bits { return shape.Bits(v.shape.Prim, constexpr.Bits{Lo: v.k}) }

// load returns the value of a place, bit for bit.
func (c *compiler) load(v operand, hint *operand) operand {
	v.path = nil
	switch {
	case v.shape.Size == 0:
		return operand{shape: v.shape}
	case v.mode != inMemory:
		return v
	case v.isConstantMemory() && (v.shape.Kind == shape.Scalar || v.shape.Kind == shape.Reference):
		return c.loadConstant(v)
	}
	dest := c.destination(v.shape, hint)
	in := instruction{Op: machine.LoadMany, A: dest.register, B: v.register, D: int32(v.shape.Size), K: v.k}
	if isScalarSized(v.shape) {
		in.Op, in.Shift, in.D = machine.Load, shiftFor(v.shape), 0
	}
	c.Emit(in)
	return dest
}

// store writes a value to a place. If the value is a reference, its target comes to live on the heap.
func (c *compiler) store(dest, v operand) {
	if v.mode == symbolic {
		c.flag(v.target.owner)
	}
	c.lend(dest, v)
}

// lend is store for a value that will not outlive what it refers to.
func (c *compiler) lend(dest, v operand) {
	size := int32(dest.shape.Size)
	switch {
	case c.Dead() || size == 0 || v.shape.Kind == shape.Never:
	case v.mode == symbolic:
		c.storeAddress(dest.word(0), *v.target)
		if v.shape.HasLength() {
			c.lend(dest.word(shape.LengthOffset), *v.target.length)
		}
	case v.mode == immediate && size > shape.Word:
		c.lend(dest.word(0), v)
		c.lend(dest.word(shape.Word), usize(0))
	case dest.mode == inMemory && !isScalarSized(dest.shape):
		c.Emit(instruction{Op: machine.StoreMany, B: dest.register, C: v.register, D: size, K: dest.k})
	case dest.mode == inMemory:
		in := instruction{Op: machine.Store, Shift: shiftFor(dest.shape), B: dest.register, K: dest.k}
		if v.mode == immediate && v.k <= math.MaxInt32 {
			in.E = int32(v.k)
		} else {
			in.C = c.inRegister(v.as(dest.shape))
		}
		c.Emit(in)
	case v.mode == immediate:
		c.Emit(instruction{Op: machine.Move, A: dest.register, K: v.k})
	default:
		c.moveRegisters(dest.register, v.register, int32(dest.shape.Room()))
	}
}

func (c *compiler) moveRegisters(to, from, size int32) {
	switch {
	case to == from:
	case size > 4*shape.Word, size > 2*shape.Word && c.loops == 0:
		c.Emit(instruction{Op: machine.MoveMany, A: to, B: from, D: size})
	default:
		// Single words are what the assembler can see through.
		for offset := int32(0); offset < size; offset += shape.Word {
			c.Emit(instruction{Op: machine.Move, A: to + offset, C: from + offset})
		}
	}
}

func (c *compiler) storeAddress(dest, place operand) {
	place = c.addressable(place)
	if dest.mode == inMemory {
		address := c.allocate(shape.Usize)
		c.storeAddress(address, place)
		c.lend(dest, address)
		return
	}
	if place.mode == inMemory {
		c.Emit(instruction{Op: machine.Move, A: dest.register, C: place.register, K: place.k})
		return
	}
	size := place.shape.Room()
	if place.length != nil {
		size = place.shape.Elem.Times(place.length.k)
	}
	c.Emit(instruction{Op: machine.Address, A: dest.register, B: place.register, D: int32(size)})
}

// addressable gives a place in memory to a value that was borrowed where it had none.
func (c *compiler) addressable(v operand) operand {
	switch v.mode {
	case immediate:
		view := c.Machine.Memory.View(v.shape, c.Machine.Memory.Constant(v.shape.Size))
		view.SetBits(constexpr.Bits{Lo: v.k})
		v.mode, v.register, v.k = inMemory, machine.Zero, view.Address
	case symbolic:
		cell := c.onHeap(v.shape)
		c.store(cell, v)
		return cell
	}
	return v
}

// copied returns a value in fresh registers.
func (c *compiler) copied(v operand) operand {
	dest := c.allocate(v.shape)
	c.store(dest, v)
	return dest
}

// inRegister returns the first of the registers that hold a value.
func (c *compiler) inRegister(v operand) int32 {
	switch {
	case v.mode == inFrame:
		return v.register
	case v.mode == immediate && v.k == 0 && v.shape.Size <= shape.Word:
		return machine.Zero
	}
	return c.copied(v).register
}

// right returns a value of one word as the C and K of an instruction.
func right(v operand) (register int32, k uint64) {
	if v.mode == immediate {
		return machine.Zero, v.k
	}
	return v.register, 0
}

// stable returns a value that later code cannot change.
func (c *compiler) stable(v operand) operand {
	switch {
	case v.mode == inFrame && v.volatile:
		return c.copied(v)
	case v.mode == symbolic:
		target := c.pinned(*v.target)
		v.target = &target
	}
	return v
}

// pinned returns a place that later code cannot move, though it may change what is there.
func (c *compiler) pinned(place operand) operand {
	if place.mode == inMemory && place.volatile {
		place.register, place.volatile = c.copied(operand{shape: shape.Usize, mode: inFrame, register: place.register}).register, false
	}
	if place.length != nil && place.length.volatile {
		length := c.copied(*place.length)
		place.length = &length
	}
	return place
}
