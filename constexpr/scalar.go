package constexpr

// Fault says why an operation panics. The zero value means that it does not.
type Fault uint8

// The faults.
const (
	NoFault Fault = iota
	AddOverflow
	SubOverflow
	MulOverflow
	DivOverflow
	RemOverflow
	NegOverflow
	ShlOverflow
	ShrOverflow
	DivByZero
	RemByZero
)

var faultMessages = [...]string{
	AddOverflow: "attempt to add with overflow",
	SubOverflow: "attempt to subtract with overflow",
	MulOverflow: "attempt to multiply with overflow",
	DivOverflow: "attempt to divide with overflow",
	RemOverflow: "attempt to calculate the remainder with overflow",
	NegOverflow: "attempt to negate with overflow",
	ShlOverflow: "attempt to shift left with overflow",
	ShrOverflow: "attempt to shift right with overflow",
	DivByZero:   "attempt to divide by zero",
	RemByZero:   "attempt to calculate the remainder with a divisor of zero",
}

// String is Rust's panic message.
func (f Fault) String() string { return faultMessages[f] }

func (f Fault) when(failed bool) Fault {
	if failed {
		return f
	}
	return NoFault
}

// Binary applies an operator to scalars of type p; the right operand of a shift may be of any integer type.
// On overflow the result is the wrapped one.
func Binary(op Op, p Primitive, a, b Bits) (Bits, Fault) {
	if p.IsFloat() {
		return floatBinary(op, p, ToFloat(p, a), ToFloat(p, b)), NoFault
	}
	switch op {
	case OpAdd:
		sum := Wrap(p, a.add(b))
		return sum, AddOverflow.when(Less(p, sum, a) != Less(p, b, Bits{}))
	case OpSub:
		difference := Wrap(p, a.sub(b))
		return difference, SubOverflow.when(Less(p, a, difference) != Less(p, b, Bits{}))
	case OpMul:
		return multiply(p, a, b)
	case OpDiv, OpRem:
		return divide(op, p, a, b)
	case OpBitAnd, OpAnd:
		return Bits{a.Lo & b.Lo, a.Hi & b.Hi}, NoFault
	case OpBitOr, OpOr:
		return Bits{a.Lo | b.Lo, a.Hi | b.Hi}, NoFault
	case OpBitXor:
		return Bits{a.Lo ^ b.Lo, a.Hi ^ b.Hi}, NoFault
	case OpShl, OpShr:
		return Shift(op, p, a, b)
	}
	return BoolBits(compares(op, Less(p, a, b), a == b, Less(p, b, a))), NoFault
}

// Less compares two integers, bools or chars.
func Less(p Primitive, a, b Bits) bool {
	return a.below(b) != (p.IsSigned() && a.isNegative() != b.isNegative())
}

func compares(op Op, less, equal, greater bool) bool {
	switch op {
	case OpEq:
		return equal
	case OpNe:
		return !equal
	case OpLt:
		return less
	case OpLe:
		return less || equal
	case OpGt:
		return greater
	}
	return greater || equal
}

func multiply(p Primitive, a, b Bits) (Bits, Fault) {
	x, negativeX := a.magnitude(p)
	y, negativeY := b.magnitude(p)
	size, lost := x.mul(y)
	negative := negativeX != negativeY
	limit := Max(p).add(BoolBits(negative))
	return Wrap(p, size.negatedIf(negative)), MulOverflow.when(lost || limit.below(size))
}

func divide(op Op, p Primitive, a, b Bits) (Bits, Fault) {
	if b == (Bits{}) {
		if op == OpDiv {
			return b, DivByZero
		}
		return b, RemByZero
	}
	x, negativeX := a.magnitude(p)
	y, negativeY := b.magnitude(p)
	quotient, remainder := x.divide(y)
	overflow := negativeY && y == Bits{Lo: 1} && a == Min(p)
	if op == OpDiv {
		return Wrap(p, quotient.negatedIf(negativeX != negativeY)), DivOverflow.when(overflow)
	}
	return remainder.negatedIf(negativeX), RemOverflow.when(overflow)
}

// Shift applies << or >> to a value of type p. On overflow the result is that of the amount modulo the width.
func Shift(op Op, p Primitive, a, amount Bits) (Bits, Fault) {
	width := uint64(p.Width())
	n, overflow := uint(amount.Lo&(width-1)), amount.Hi != 0 || amount.Lo >= width
	switch {
	case op == OpShl:
		return Wrap(p, a.shiftLeft(n)), ShlOverflow.when(overflow)
	case p.IsSigned() && a.isNegative():
		return a.not().shiftRight(n).not(), ShrOverflow.when(overflow)
	}
	return a.shiftRight(n), ShrOverflow.when(overflow)
}

// Unary applies - or ! to a scalar of type p. On overflow the result is the wrapped one.
func Unary(op Op, p Primitive, a Bits) (Bits, Fault) {
	switch {
	case p == Bool:
		return Bits{Lo: a.Lo ^ 1}, NoFault
	case p.IsFloat():
		return Bits{Lo: a.Lo ^ 1<<(p.Width()-1)}, NoFault
	case op == OpNot:
		return Wrap(p, a.not()), NoFault
	}
	negated, fault := Binary(OpSub, p, Bits{}, a)
	return negated, NegOverflow.when(fault != NoFault)
}

// Convert casts between scalar types, as `as` does.
func Convert(from, to Primitive, a Bits) Bits {
	switch {
	case from.IsFloat() && to.IsFloat():
		return FromFloat(to, ToFloat(from, a))
	case from.IsFloat():
		return floatToInteger(to, ToFloat(from, a))
	case to.IsFloat():
		return integerToFloat(from, to, a)
	}
	return Wrap(to, a)
}
