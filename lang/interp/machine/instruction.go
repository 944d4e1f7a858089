// Package machine runs register code.
//
// The registers of a function are the words of its frame, named by their offsets. A frame starts with a word that
// holds zero, then has room for the result, then the arguments. A caller writes the arguments at the end of its own
// frame, where that of the callee begins. Return addresses are kept apart, out of the program's reach.
package machine

import (
	"tally/constexpr"
	"tally/lang/interp/shape"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Term is a type or a constant.
type Term = constexpr.Term

// The registers that every frame has.
const (
	Zero   = 0
	Result = shape.Word
)

// Instruction is one step. Below, a, b, c and d are the registers that A, B, C and D name, and x is c + K: so one
// opcode serves for a register and, with C naming Zero, for a constant.
type Instruction struct {
	Op Op
	// Shift is 64 less the width of the operands in bits.
	Shift uint8
	// Prim and Operator say what an arithmetic instruction computes, for when it leaves its fast path.
	Prim     constexpr.Primitive
	Operator constexpr.Op
	A, B, C  int32
	D, E     int32
	K        uint64
}

// Op is an opcode.
type Op uint8

// The opcodes.
const (
	// Nop does nothing, and is left out of assembled code.
	Nop      Op = iota
	Move        // a = x
	MoveMany    // copies D bytes from register B on to register A on

	// These set a = b op x. E holds an Overflow.
	Add
	AddSigned
	Sub
	SubSigned
	Mul
	MulSigned
	Div
	DivSigned
	Rem
	RemSigned
	WrappingAdd
	WrappingSub
	WrappingMul
	And
	Or
	Xor
	Shl
	Shr
	ShrSigned
	RotateLeft
	FloatAdd
	FloatSub
	FloatMul
	FloatDiv
	FloatLess
	FloatAtMost
	FloatEqual
	// These take 128 bits from b and, but for the amount of a shift, from c.
	WideAdd
	WideSub
	WideMul
	WideDiv
	WideRem
	WideShl
	WideShr
	// Arithmetic is any other operator, at any width.
	Arithmetic

	Truncate // a = b, extended by its sign from the width that Shift gives, & K
	Convert  // a = b as the primitive E
	// IntegerToFloat is a Convert from 64 bits, with K 1 if they are signed, to the float that Shift gives.
	IntegerToFloat
	// FloatToInteger is a Convert from the float that Shift gives, to an integer from -K on whose own Shift is D.
	FloatToInteger
	// FloatToFloat is a Convert from the float that Shift gives to the other.
	FloatToFloat
	Sqrt    // a = the root of b
	Compute // a = the formula K of b, c and d

	// These go to A if their condition on b and x holds, and then count D steps.
	IfEqual
	IfUnequal
	IfLess
	IfAtLeast
	IfGreater
	IfAtMost
	IfLessSigned
	IfAtLeastSigned
	IfGreaterSigned
	IfAtMostSigned
	Jump
	// These are IfLess and IfLessSigned, but if they go they copy b to the register E and add 1 to b.
	Count
	CountSigned

	Address      // a = the address of register B, which exposes D bytes
	Element      // a = b + c * E, after checking that c < d + K
	FrameElement // a = the address of register B + c * E, after checking that c < K
	Load         // a = the scalar at the address b + K
	Store        // the scalar at the address b + K = c + E
	LoadMany     // copies D bytes from the address b + K to register A on
	StoreMany    // copies D bytes from register C on to the address b + K

	// These start a frame at register A, of which E bytes are filled in.
	Link         // calls the function that K points to, and becomes a Call
	Call         // calls the code at K, whose frame takes C bytes; D is 1 if it counts among the frames
	CallIndirect // sets K and C for the function that b points to, and is then a Call
	Return       // leaves a result of E bytes
	Native       // calls the native K, which reads at most D bytes from register B on; those from E on are dead
	Fail         // is a Native that does not return

	// These do the work of the instruction that they replace, and then that of the next, to save a dispatch.
	AddThenIfLess
	AddSignedThenIfLess
	ElementThenLoad
	ElementThenStore
	ElementThenLoadMany
	FrameElementThenLoad
	FrameElementThenStore
	MoveThenMove
	MoveThenAdd
	MoveThenReturn
)

// Overflow says what an arithmetic instruction does when its result does not fit.
const (
	Panics = iota
	Wraps
	// Flags wraps, and sets the register after the result to 1.
	Flags
)

// IsBranch reports whether op may go to the instruction that A gives.
func (op Op) IsBranch() bool { return op >= IfEqual && op <= CountSigned }

// IsTest reports whether op is a branch that does nothing but compare.
func (op Op) IsTest() bool { return op >= IfEqual && op < Jump }

// Inverse returns the test that is taken when op is not.
func (op Op) Inverse() Op { return IfEqual + ((op - IfEqual) ^ 1) }

// Function is compiled code. The targets of its branches are distances in instructions.
type Function struct {
	Code []Instruction
	// Sites says where each instruction comes from.
	Sites     []Site
	FrameSize int
	// Counted marks a function that the user wrote. Only those count towards the limit on frames.
	Counted bool
}

// Site is an expression in an instance of a body.
type Site struct {
	Node   syntax.Node
	Within *Instance
}

// Instance is a body with its generic arguments, and the call that it was inlined at, if any.
type Instance struct {
	Def    *resolve.Def
	Args   []*Term
	Caller Site
}

// AppendTo adds the site to a call stack, after the calls that it was inlined at.
func (s Site) AppendTo(stack []model.Frame) []model.Frame {
	if s.Within == nil {
		return stack
	}
	if stack = s.Within.Caller.AppendTo(stack); !s.Node.Exists() {
		return stack
	}
	return append(stack, model.Frame{Node: s.Node, Def: s.Within.Def, Args: s.Within.Args})
}
