package compile

import (
	"bytes"
	"math"

	"tally/constexpr"
	"tally/lang/interp/machine"
	"tally/lang/interp/memory"
	"tally/lang/interp/shape"
)

// pack puts values in registers for a native, which keeps no reference that it is given.
func (c *compiler) pack(values ...operand) []operand {
	packed := make([]operand, len(values))
	for i, v := range values {
		if packed[i] = v; v.mode != inFrame {
			packed[i] = c.allocate(v.shape)
			c.lend(packed[i], v)
		}
	}
	return packed
}

// native calls a Go function that reads the given registers.
func (c *compiler) native(reads []operand, f func(machine.Frame)) {
	c.callOut(machine.Native, reads, f)
}

func (c *compiler) callOut(op machine.Op, reads []operand, f func(machine.Frame)) {
	if c.Dead() {
		return
	}
	start, end := int32(math.MaxInt32), int32(0)
	for _, v := range reads {
		start, end = min(start, v.register), max(end, v.register+int32(v.shape.Room()))
	}
	c.Emit(instruction{Op: op, B: min(start, end), D: max(end-start, 0), E: c.top, K: c.Machine.AddNative(f)})
}

// view returns the value in registers of the running function.
func view(f machine.Frame, v operand) memory.View {
	return f.Memory.View(v.shape, f.Address(v.register))
}

// unreachable ends code that the types say cannot run.
func (c *compiler) unreachable() {
	c.callOut(machine.Fail, nil, func(machine.Frame) { memory.Corrupt() })
}

// compute applies a formula to up to three values of one word.
func (c *compiler) compute(formula machine.Formula, dest operand, args ...operand) operand {
	var registers [3]int32
	for i, arg := range args {
		registers[i] = c.inRegister(arg)
	}
	c.Emit(instruction{Op: machine.Compute, A: dest.register, B: registers[0], C: registers[1], D: registers[2], K: c.Machine.AddFormula(formula)})
	return dest
}

// elements is the address and the number of the elements of an array, slice or str, in two registers.
type elements struct {
	operand
	of *shape.Shape
}

func (c *compiler) elementsOf(place operand) elements {
	pair := c.allocate(shape.Primitive(constexpr.U128))
	c.storeAddress(pair.word(0), place)
	c.store(pair.word(shape.LengthOffset), lengthOf(place))
	return elements{pair, place.shape.Elem}
}

func (e *elements) bytes(f machine.Frame) []byte {
	return f.Memory.Bytes(f.Word(e.register), e.of.Times(f.Word(e.register+shape.LengthOffset)))
}

// compareBytes returns an i32 that is -1, 0 or 1 as the bytes in one place sort before, with or after another's.
func (c *compiler) compareBytes(left, right operand) operand {
	a, b, dest := c.elementsOf(left), c.elementsOf(right), c.allocate(shape.Primitive(constexpr.I32))
	c.native([]operand{a.operand, b.operand}, func(f machine.Frame) {
		a, b := a.bytes(f), b.bytes(f)
		f.Memory.Work += min(len(a), len(b))
		f.SetWord(dest.register, uint64(uint32(bytes.Compare(a, b))))
	})
	return dest
}

// copyElements overwrites the elements in one place with those in another.
func (c *compiler) copyElements(to, from operand) {
	a, b := c.elementsOf(to), c.elementsOf(from)
	c.native([]operand{a.operand, b.operand}, func(f machine.Frame) { f.Memory.Work += copy(a.bytes(f), b.bytes(f)) })
}
