package machine

import (
	"encoding/binary"
	"fmt"
	"slices"

	"tally/constexpr"
	"tally/lang/interp/memory"
	"tally/lang/interp/shape"
)

// Frame is the registers of the running function.
type Frame struct {
	Memory *memory.Memory
	base   uint64
}

// Address returns the address of a register.
func (f Frame) Address(register int32) uint64 { return f.base + uint64(register) }

// Word returns a register.
func (f Frame) Word(register int32) uint64 { return f.Memory.Word(f.Address(register)) }

// SetWord writes a register.
func (f Frame) SetWord(register int32, word uint64) { f.Memory.SetWord(f.Address(register), word) }

// Allocate sets a register to the address of count new values. What an earlier turn left there is not kept alive.
func (f Frame) Allocate(register int32, of *shape.Shape, count uint64) {
	word := f.Memory.Bytes(f.Address(register), shape.Word)
	binary.LittleEndian.PutUint64(word, 0)
	binary.LittleEndian.PutUint64(word, f.Memory.Allocate(of, count))
}

// Bits returns the scalar that starts at a register.
func (f Frame) Bits(p constexpr.Primitive, register int32) constexpr.Bits {
	words := constexpr.Bits{Lo: f.Word(register)}
	if p.Width() > 64 {
		words.Hi = f.Word(register + shape.Word)
	}
	return shape.Bits(p, words)
}

// SetBits writes a scalar from a register on.
func (f Frame) SetBits(p constexpr.Primitive, register int32, bits constexpr.Bits) {
	words := shape.Words(p, bits)
	f.SetWord(register, words.Lo)
	if p.Width() > 64 {
		f.SetWord(register+shape.Word, words.Hi)
	}
}

// step does the instruction that execute stopped at, or else clears the way for it.
func (m *Machine) step(env Environment) {
	in, f := &m.code[m.pc], Frame{&m.Memory, memory.Stack + uint64(m.frame)}
	if m.Memory.Work >= bytesPerStep {
		m.refuel(0, env)
	}
	switch op := in.Op; {
	case op == Native, op == Fail:
		m.natives[in.K](f)
	case op >= Add && op <= Arithmetic, op == AddThenIfLess, op == AddSignedThenIfLess:
		f.arithmetic(in)
	case op == Convert, op == IntegerToFloat:
		to := constexpr.Primitive(in.E)
		f.SetBits(to, in.A, constexpr.Convert(in.Prim, to, f.Bits(in.Prim, in.B)))
	case op == MoveMany:
		m.Memory.Copy(f.Address(in.A), f.Address(in.B), int(in.D))
	case op == LoadMany:
		m.Memory.Copy(f.Address(in.A), f.Word(in.B)+in.K, int(in.D))
	case op == StoreMany:
		m.Memory.Copy(f.Word(in.B)+in.K, f.Address(in.C), int(in.D))
	case op == Load, op == Store:
		memory.Corrupt()
	case op.IsBranch():
		m.refuel(int(in.D), env)
		return
	case op == Link, op == Call, op == CallIndirect:
		m.call(f, env)
		return
	default:
		Panic(fmt.Sprintf("index out of bounds: the len is %d but the index is %d", f.Word(in.D)+in.K, f.Word(in.C)))
	}
	m.pc++
}

func (f Frame) arithmetic(in *Instruction) {
	p := in.Prim
	b, x := f.Bits(p, in.B), constexpr.Bits{Lo: f.Word(in.C) + in.K}
	switch {
	case in.Operator.IsShift():
	case p.Width() > 64:
		x = f.Bits(p, in.C)
	default:
		x = shape.Bits(p, x)
	}
	var result constexpr.Bits
	var fault constexpr.Fault
	if in.Operator == constexpr.OpNeg {
		result, fault = constexpr.Unary(in.Operator, p, x)
	} else {
		result, fault = constexpr.Binary(in.Operator, p, b, x)
	}
	switch {
	case fault == constexpr.NoFault:
	case in.E == Panics:
		Panic(fault.String())
	case in.E == Flags:
		f.SetWord(in.A+int32(shape.Primitive(p).Room()), 1)
	}
	if in.Operator.IsComparison() {
		p = constexpr.Bool
	}
	f.SetBits(p, in.A, result)
}

// call links a call and makes room for it. It makes an indirect call itself, and leaves any other to execute.
func (m *Machine) call(f Frame, env Environment) {
	in := m.code[m.pc]
	if in.Op != Call {
		if in.Op == CallIndirect {
			in.K = f.Word(in.B)
		}
		callee := m.link(in.K, env)
		in.B, in.C = int32((callee.entry-1)*stride), int32(callee.FrameSize)
		if in.Op == Link {
			in.Op, in.D = Call, int32(truth(callee.Counted))
			m.code[m.pc] = in
		}
	}
	if m.framesLeft < int(in.D) {
		exceed("its calls are nested more than %d deep", m.limits.Frames)
	}
	m.refuel(1, env)
	m.growStack(m.frame + int(in.A) + int(in.C))
	if m.depth == len(m.calls) {
		m.calls = slices.Grow(m.calls, max(m.depth, 16))
		m.calls = m.calls[:cap(m.calls)]
	}
	if in.Op == CallIndirect {
		m.calls[m.depth] = int32(m.pc * stride)
		m.depth, m.framesLeft, m.fuel = m.depth+1, m.framesLeft-int(in.D), m.fuel-1
		m.pc, m.frame = int(in.B)/stride+1, m.frame+int(in.A)
		f.SetWord(in.A+Zero, 0)
	}
}
