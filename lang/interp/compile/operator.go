package compile

import (
	"math/bits"

	"tally/constexpr"
	"tally/lang/interp/machine"
	"tally/lang/interp/shape"
	"tally/lang/model"
	"tally/lang/syntax"
)

// isBuiltIn reports whether an operator needs no method in this instance. That is what ends the recursion of the
// library's impls, such as that of Add for numbers.
func (c *compiler) isBuiltIn(n syntax.Node, operands ...syntax.Node) bool {
	if c.facts.TargetOf(n).Kind != model.ToDef {
		return true
	}
	for _, operand := range operands {
		if !c.Concrete(c.facts.AdjustedTypeOf(operand), c.Args).Prim.IsScalar() {
			return false
		}
	}
	return true
}

// calleeAt returns the function that a node's target names.
func (c *compiler) calleeAt(n syntax.Node) *callee {
	target := c.facts.TargetOf(n)
	return c.callee(target.Def, c.concreteAll(target.Args, c.Args))
}

// pair compiles the operands of a binary operator.
func (c *compiler) pair(n syntax.Node) (a, b operand) {
	if a = c.value(n.Left(), nil); !isInert(n.Right()) {
		a = c.stable(a)
	}
	return a, c.value(n.Right(), nil)
}

func (c *compiler) unary(n syntax.Node, hint *operand) operand {
	if literal, negated := signedLiteral(n); negated {
		return c.literal(literal, c.shapeAt(n).Prim, true)
	}
	if !c.isBuiltIn(n, n.Value()) {
		return c.call(c.calleeAt(n), nil, []syntax.Node{n.Value()}, hint)
	}
	v := c.value(n.Value(), nil)
	p := v.shape.Prim
	switch {
	case c.Dead():
		return never
	case n.Op() == constexpr.OpNeg && p.IsInteger():
		return c.arithmetic(constexpr.OpNeg, operand{shape: v.shape}, v, machine.Panics, hint)
	}
	// Any other flips the same bits as it does of zero.
	mask, _ := constexpr.Unary(n.Op(), p, constexpr.Bits{})
	return c.arithmetic(constexpr.OpBitXor, v.as(integerLike(v.shape)), c.constant(p, mask), machine.Panics, hint).as(v.shape)
}

// integerLike returns the integer that holds the bits of a scalar.
func integerLike(s *shape.Shape) *shape.Shape {
	switch s.Prim {
	case constexpr.F32:
		return shape.Primitive(constexpr.U32)
	case constexpr.F64:
		return shape.Usize
	}
	return s
}

func (c *compiler) binary(n syntax.Node, hint *operand) operand {
	switch op := n.Op(); {
	case op == constexpr.OpAnd, op == constexpr.OpOr, op.IsComparison():
		return c.truthOf(hint, func(no label) { c.branchOnBinary(n, false, no) })
	case !c.isBuiltIn(n, n.Left(), n.Right()):
		return c.call(c.calleeAt(n), nil, []syntax.Node{n.Left(), n.Right()}, hint)
	}
	mark := c.top
	a, b := c.pair(n)
	if c.Dead() {
		return never
	}
	if hint == nil && a.mode == inFrame && a.register == mark && a.shape.Size <= shape.Word {
		// A long chain of operators takes one register.
		v := c.arithmetic(n.Op(), a, b, machine.Panics, &a)
		c.top = mark + shape.Word
		return v
	}
	return c.arithmetic(n.Op(), a, b, machine.Panics, hint)
}

// opcodes gives the instructions of an operator for unsigned and signed integers, floats, and 128 bits.
var opcodes = [...]struct{ unsigned, signed, float, wide machine.Op }{
	constexpr.OpAdd:    {machine.Add, machine.AddSigned, machine.FloatAdd, machine.WideAdd},
	constexpr.OpSub:    {machine.Sub, machine.SubSigned, machine.FloatSub, machine.WideSub},
	constexpr.OpMul:    {machine.Mul, machine.MulSigned, machine.FloatMul, machine.WideMul},
	constexpr.OpDiv:    {machine.Div, machine.DivSigned, machine.FloatDiv, machine.WideDiv},
	constexpr.OpRem:    {machine.Rem, machine.RemSigned, machine.Arithmetic, machine.WideRem},
	constexpr.OpBitAnd: {unsigned: machine.And, signed: machine.And, wide: machine.And},
	constexpr.OpBitOr:  {unsigned: machine.Or, signed: machine.Or, wide: machine.Or},
	constexpr.OpBitXor: {unsigned: machine.Xor, signed: machine.Xor, wide: machine.Xor},
	constexpr.OpShl:    {unsigned: machine.Shl, signed: machine.Shl, wide: machine.WideShl},
	constexpr.OpShr:    {unsigned: machine.Shr, signed: machine.ShrSigned, wide: machine.WideShr},
	constexpr.OpNeg:    {signed: machine.SubSigned, wide: machine.WideSub},
}

func opcodeOf(op constexpr.Op, p constexpr.Primitive, overflow int32) machine.Op {
	switch {
	case p.Width() > 64:
		return opcodes[op].wide
	case p.IsFloat():
		return opcodes[op].float
	case overflow == machine.Wraps:
		return machine.WrappingAdd + machine.Op(op-constexpr.OpAdd)
	case p.IsSigned():
		return opcodes[op].signed
	}
	return opcodes[op].unsigned
}

// arithmetic applies an operator that is no comparison. With machine.Flags, the hint has a flag after it.
func (c *compiler) arithmetic(op constexpr.Op, a, b operand, overflow int32, hint *operand) operand {
	s, p := a.shape, a.shape.Prim
	if a.mode == immediate && b.mode == immediate && op != constexpr.OpNeg {
		if result, fault := constexpr.Binary(op, p, a.bits(), b.bits()); fault == constexpr.NoFault || overflow == machine.Wraps {
			return c.constant(p, result)
		}
	}
	if op.IsShift() {
		b = c.shiftAmount(b)
	}
	if commutes := op == constexpr.OpAdd || op == constexpr.OpMul || op >= constexpr.OpBitAnd && op <= constexpr.OpBitXor; commutes && a.mode == immediate {
		a, b = b, a
	}
	if p.IsUnsigned() && b.mode == immediate && bits.OnesCount64(b.k) == 1 {
		switch op {
		case constexpr.OpDiv:
			op, b = constexpr.OpShr, usize(uint64(bits.TrailingZeros64(b.k)))
		case constexpr.OpRem:
			op, b.k = constexpr.OpBitAnd, b.k-1
		}
	}
	in := instruction{Op: opcodeOf(op, p, overflow), Shift: shiftFor(s), Prim: p, Operator: op, E: overflow}
	switch {
	case s.Size <= shape.Word || op.IsShift():
		in.C, in.K = right(b)
	case in.Op >= machine.And && in.Op <= machine.Xor:
		return c.halves(c.destination(s, hint), func(offset int, half *operand) operand {
			return c.word(in.Op, a.word(offset), b.word(offset), half)
		})
	default:
		in.C = c.inRegister(b)
	}
	in.B = c.inRegister(a)
	dest := c.destination(s, hint)
	in.A = dest.register
	c.Emit(in)
	return dest
}

// halves builds a value of 128 bits word by word.
func (c *compiler) halves(dest operand, compute func(offset int, half *operand) operand) operand {
	for _, offset := range [...]int{0, shape.Word} {
		half := dest.word(offset)
		c.store(half, compute(offset, &half))
	}
	return dest
}

// shiftAmount reduces an amount to one word, which is out of range if the amount is.
func (c *compiler) shiftAmount(amount operand) operand {
	if amount.shape.Size <= shape.Word || amount.mode == immediate {
		return amount
	}
	low, fits := c.copied(amount.word(0)), c.Label()
	c.compare(constexpr.OpEq, amount.word(shape.Word), usize(0), true, fits)
	c.store(low, usize(128))
	c.Bind(fits)
	return low
}

// word applies an instruction that cannot fail to values of one word.
func (c *compiler) word(op machine.Op, a, b operand, hint *operand) operand {
	if op >= machine.WrappingAdd && op <= machine.WrappingMul {
		return c.arithmetic(constexpr.OpAdd+constexpr.Op(op-machine.WrappingAdd), a, b, machine.Wraps, hint)
	}
	in := instruction{Op: op, Shift: shiftFor(a.shape), B: c.inRegister(a)}
	in.C, in.K = right(b)
	dest := c.destination(a.shape, hint)
	in.A = dest.register
	c.Emit(in)
	return dest
}
