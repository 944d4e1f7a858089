package machine

import (
	"math"
	"math/bits"
	"unsafe"

	"tally/constexpr"
	"tally/lang/interp/memory"
	"tally/lang/interp/shape"
)

// The helpers of Machine.execute. Each is small enough for Go to inline.

// masks holds the greatest unsigned integer for each Shift.
var masks = [256]uint64{0: math.MaxUint64, 64 - 32: math.MaxUint32, 64 - 16: math.MaxUint16, 64 - 8: math.MaxUint8}

func at(fp unsafe.Pointer, register int32) *uint64 { return (*uint64)(unsafe.Add(fp, register)) }

func wide(fp unsafe.Pointer, register int32) *[2]uint64 {
	return (*[2]uint64)(unsafe.Add(fp, register))
}

// setWide writes word by word, which is also how the value will be read.
func setWide(fp unsafe.Pointer, register int32, lo, hi uint64) {
	*at(fp, register), *at(fp, register+shape.Word) = lo, hi
}

// copyWords copies two words or more.
func copyWords(to, from unsafe.Pointer, size int32) {
	*at(to, 0), *at(to, shape.Word) = *at(from, 0), *at(from, shape.Word)
	for offset := int32(2 * shape.Word); offset < size; offset += shape.Word {
		*at(to, offset) = *at(from, offset)
	}
}

// copyBytes copies exactly size bytes, which lie apart.
func copyBytes(to, from unsafe.Pointer, size int32) {
	for ; size%shape.Word != 0; size-- {
		*(*byte)(unsafe.Add(to, size-1)) = *(*byte)(unsafe.Add(from, size-1))
	}
	for ; size > 0; size -= shape.Word {
		*at(to, size-shape.Word) = *at(from, size-shape.Word)
	}
}

// negatedIf negates 128 bits if sign is all ones.
func negatedIf(sign, lo, hi uint64) (uint64, uint64) {
	lo, borrow := bits.Sub64(lo^sign, sign, 0)
	return lo, (hi ^ sign) - sign - borrow
}

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func (in *Instruction) next() *Instruction {
	return (*Instruction)(unsafe.Add(unsafe.Pointer(in), stride))
}

func (in *Instruction) x(fp unsafe.Pointer) uint64 { return *at(fp, in.C) + in.K }

func (in *Instruction) width() uint64 { return 64 - uint64(in.Shift) }

func (in *Instruction) mask() uint64 { return masks[in.Shift] }

// high moves a narrow integer to the top of a word, where it compares and overflows as an int64 does.
func (in *Instruction) high(word uint64) int64 { return int64(word << (in.Shift & 63)) }

func (in *Instruction) low(high int64) uint64 { return uint64(high) >> (in.Shift & 63) }

func (in *Instruction) signed(word uint64) int64 { return in.high(word) >> (in.Shift & 63) }

// signBits is 1 for an i128 and 0 for a u128.
func (in *Instruction) signBits() int { return int(truth(in.Prim == constexpr.I128)) }

// sign is all ones for a negative number of 128 bits, and else zero.
func (in *Instruction) sign(n *[2]uint64) uint64 { return -(n[1] >> 63 & uint64(in.signBits())) }

// length is how many bits a number of 128 bits needs, besides its sign.
func (in *Instruction) length(n *[2]uint64) int {
	sign := in.sign(n)
	if n[1] == sign {
		return bits.Len64(n[0] ^ sign)
	}
	return 64 + bits.Len64(n[1]^sign)
}

// element does an Element, and reports whether its index is in range.
func (in *Instruction) element(fp unsafe.Pointer) bool {
	index := *at(fp, in.C)
	if index >= *at(fp, in.D)+in.K {
		return false
	}
	*at(fp, in.A) = *at(fp, in.B) + index*uint64(in.E)
	return true
}

// float widens an f32. An f64 has enough digits that rounding its result again gives that of the f32 operation.
func (in *Instruction) float(word uint64) float64 {
	if in.Shift != 0 {
		return float64(math.Float32frombits(uint32(word)))
	}
	return math.Float64frombits(word)
}

func (in *Instruction) round(x float64) uint64 {
	if in.Shift != 0 {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

func (in *Instruction) load(p unsafe.Pointer) uint64 {
	switch in.Shift {
	case 0:
		return *(*uint64)(p)
	case 64 - 8:
		return uint64(*(*uint8)(p))
	case 64 - 32:
		return uint64(*(*uint32)(p))
	}
	return uint64(*(*uint16)(p))
}

func (in *Instruction) store(p unsafe.Pointer, word uint64) {
	switch in.Shift {
	case 0:
		*(*uint64)(p) = word
	case 64 - 8:
		*(*uint8)(p) = uint8(word)
	case 64 - 32:
		*(*uint32)(p) = uint32(word)
	default:
		*(*uint16)(p) = uint16(word)
	}
}

// locate returns the size bytes at an address, or nil if it is a bad one.
func (m *Machine) locate(address, size uint64) unsafe.Pointer {
	segments := m.Memory.Segments
	index, offset := address>>memory.SegmentShift-memory.FirstSegment, uint64(uint32(address))
	if index >= uint64(len(segments)) || offset+size > uint64(len(segments[index])) {
		return nil
	}
	return unsafe.Add(unsafe.Pointer(unsafe.SliceData(segments[index])), offset)
}

func (m *Machine) addressOf(fp unsafe.Pointer) uint64 {
	return memory.Stack + uint64(uintptr(fp)-m.stackStart)
}

func (m *Machine) offsetOf(in *Instruction) int32 {
	return int32(uintptr(unsafe.Pointer(in)) - uintptr(unsafe.Pointer(unsafe.SliceData(m.code))))
}

func (m *Machine) instructionAt(offset int32) *Instruction {
	return (*Instruction)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(m.code)), offset))
}

// growStack makes the stack longer than size bytes, so that even an empty last register lies inside it.
func (m *Machine) growStack(size int) {
	if size >= len(m.Memory.Segments[0]) {
		m.Memory.GrowStack(size + shape.Word)
	}
	stack := m.Memory.Segments[0]
	m.stackStart = uintptr(unsafe.Pointer(unsafe.SliceData(stack)))
	m.stackEnd = m.stackStart + uintptr(len(stack)-shape.Word)
}
