package machine

import (
	"fmt"
	"slices"

	"tally/constexpr"
	"tally/lang/interp/memory"
	"tally/lang/interp/shape"
)

// step does the instruction that execute stopped at, or else clears the way for it.
func (m *Machine) step(env Environment) {
	in, f := &m.code[m.pc], Frame{&m.Memory, m.frame}
	if m.Memory.Work-m.polledWork >= workPerPoll {
		m.checkWork(env)
	}
	switch op := in.Op; {
	case op == Native, op == Fail:
		m.natives[in.K](f)
	case op == Compute:
		f.SetWord(in.A, m.formulas[in.K](f.Word(in.B), f.Word(in.C), f.Word(in.D)))
	case op >= Add && op <= Arithmetic, op == AddThenIfLess, op == AddSignedThenIfLess:
		f.arithmetic(in)
	case op >= Convert && op <= FloatToFloat:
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
	f.SetBits(p, in.A, result)
}

// call links a call and makes room for it.
func (m *Machine) call(f Frame, env Environment) {
	in := m.code[m.pc]
	switch in.Op {
	case Link:
		callee := m.link(in.K, env)
		in.Op, in.K, in.C, in.D = Call, uint64(callee.start), callee.frameSize, int32(truth(callee.counted))
		m.code[m.pc] = in
	case CallIndirect:
		in.C = m.link(f.Word(in.B), env).frameSize
	}
	if m.framesLeft < int(in.D) {
		exceed("its calls are nested more than %s deep", m.limits.Frames)
	}
	m.refuel(1, env)
	m.growStack(m.frame + int(in.A) + int(in.C))
	if m.depth == len(m.calls) {
		m.calls = slices.Grow(m.calls, max(m.depth, 16))
		m.calls = m.calls[:cap(m.calls)]
	}
}
