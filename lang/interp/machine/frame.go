package machine

import (
	"encoding/binary"

	"tally/constexpr"
	"tally/lang/interp/memory"
	"tally/lang/interp/shape"
)

// Frame is the registers of the running function.
type Frame struct {
	Memory *memory.Memory
	// offset is where the frame starts in the stack.
	offset int
}

// Address returns the address of a register.
func (f Frame) Address(register int32) uint64 { return memory.Stack + uint64(f.offset+int(register)) }

func (f Frame) bytes(register int32) []byte { return f.Memory.Segments[0][f.offset+int(register):] }

// Word returns a register.
func (f Frame) Word(register int32) uint64 { return binary.LittleEndian.Uint64(f.bytes(register)) }

// SetWord writes a register.
func (f Frame) SetWord(register int32, word uint64) {
	binary.LittleEndian.PutUint64(f.bytes(register), word)
}

// Allocate sets a register to the address of count new values. What an earlier turn left there is not kept alive.
func (f Frame) Allocate(register int32, of *shape.Shape, count uint64) {
	f.SetWord(register, 0)
	f.SetWord(register, f.Memory.Allocate(of, count))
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
