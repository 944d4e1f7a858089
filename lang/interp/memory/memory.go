// Package memory holds the values of one evaluation: its stack, its constants and a collected heap.
//
// An address names a segment and an offset in it, and every access is checked against the segment. Since borrows are
// not checked, a program can come to read a number as an address; it then gets a failure, and never reaches the
// memory of the process. Addresses are the same in every run.
package memory

import (
	"encoding/binary"
	"runtime"
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/interp/shape"
	"tally/lang/model"
)

// Term is a type or a constant.
type Term = constexpr.Term

const (
	// SegmentShift is the width of an address's offset.
	SegmentShift = 32
	// FirstSegment is the upper half of the least address. Few numbers come near it, and so few pass for addresses.
	FirstSegment = 0xA5C3_0000
	// Stack is the address of the stack, which is the first segment.
	Stack = FirstSegment << SegmentShift
)

// Memory is an address space. Its methods stop with [Abort] at a bad address or when it is full.
type Memory struct {
	// Segments holds the bytes of each segment.
	Segments [][]byte
	// Limit bounds the bytes that are live.
	Limit int
	// Roots returns the part of the stack that is in use. Without it nothing is collected.
	Roots func() []byte
	// Work counts the bytes that were cleared, copied or compared in bulk. What takes longer, such as mapping,
	// counts several times.
	Work int

	heap
	// fixed counts the bytes of the stack and the constants.
	fixed int
	// spare is the address of the unused end of the latest segment of constants, and room its size.
	spare uint64
	room  int

	// functions holds the FnDef or Closure type that each fn pointer stands for.
	functions []*Term
	numbers   map[*Term]uint64
}

// Init prepares a zero Memory, with an empty stack.
func (m *Memory) Init(limit int) {
	m.Limit = limit
	m.addSegment(nil, nil)
}

// Abort stops an evaluation. The failure is caught by [Catch].
func Abort(failure *model.Failure) { panic(aborted{failure}) }

type aborted struct{ failure *model.Failure }

// Catch calls f and returns the failure that stopped it, if any. Other panics pass.
func Catch(f func()) *model.Failure {
	switch cause := attempt(f).(type) {
	case nil:
		return nil
	case aborted:
		return cause.failure
	default:
		panic(cause)
	}
}

// attempt returns what f panics with. Raising that again from a deferred function would keep the old frames, and take
// quadratic time through nested evaluations; it is done only for a fault, whose frames are wanted.
func attempt(f func()) (cause any) {
	defer func() {
		cause = recover()
		if fault, ok := cause.(runtime.Error); ok {
			panic(fault)
		}
	}()
	f()
	return nil
}

// Corrupt stops an evaluation that has read one type as another.
func Corrupt() {
	Abort(&model.Failure{Code: diag.ConstEval, Message: "a value was changed while it was borrowed"})
}

// Bytes returns the size bytes at an address. They are valid until the stack next grows.
func (m *Memory) Bytes(address uint64, size int) []byte {
	if size == 0 {
		return nil
	}
	index, offset := address>>SegmentShift-FirstSegment, int(uint32(address))
	if index >= uint64(len(m.Segments)) || offset+size > len(m.Segments[index]) {
		Corrupt()
	}
	return m.Segments[index][offset : offset+size]
}

// Word returns the word at an address.
func (m *Memory) Word(address uint64) uint64 {
	return binary.LittleEndian.Uint64(m.Bytes(address, shape.Word))
}

// SetWord writes the word at an address.
func (m *Memory) SetWord(address, word uint64) {
	binary.LittleEndian.PutUint64(m.Bytes(address, shape.Word), word)
}

// Copy copies size bytes, which may overlap.
func (m *Memory) Copy(to, from uint64, size int) {
	m.Work += copy(m.Bytes(to, size), m.Bytes(from, size))
}

// GrowStack makes the stack at least size bytes long.
func (m *Memory) GrowStack(size int) {
	const mostSpare = 1 << 16
	old := len(m.Segments[0])
	m.makeRoom(size - old)
	size = max(size, old+min(old, mostSpare, m.Available())&^(shape.Word-1))
	m.lengthen(0, size)
	m.fixed += size - old
}

// lengthen adds zeros to a segment. The capacity that it keeps for later costs little until it is written to.
func (m *Memory) lengthen(segment, size int) {
	old := m.Segments[segment]
	if size > cap(old) {
		capacity := size
		if len(old) > 0 || size > largestSlab {
			capacity = max(size, min(4*size, m.Limit))
		}
		old = append(make([]byte, 0, capacity), old...)
	}
	m.Segments[segment] = old[:size]
}

// Constant returns the address of size zero bytes that are never collected, and may lead only to other constants.
func (m *Memory) Constant(size int) uint64 {
	const largestChunk = 1 << 16
	size = (size + shape.Word - 1) &^ (shape.Word - 1)
	if size > m.room {
		m.room = max(size, shape.Word<<min(len(m.Segments), 13), min(m.fixed/4, largestChunk)&^(shape.Word-1))
		m.makeRoom(m.room)
		m.fixed += m.room
		m.spare = m.addSegment(make([]byte, m.room), nil)
	}
	address := m.spare
	m.spare, m.room = address+uint64(size), m.room-size
	return address
}

// Pointer returns the fn pointer to a function or closure, given its type.
func (m *Memory) Pointer(function *Term) uint64 {
	if m.numbers[function] == 0 {
		if m.numbers == nil {
			m.numbers = map[*Term]uint64{}
		}
		m.functions = append(m.functions, function)
		m.numbers[function] = uint64(len(m.functions))
	}
	return m.numbers[function]
}

// Function is the inverse of Pointer.
func (m *Memory) Function(pointer uint64) *Term {
	if pointer-1 >= uint64(len(m.functions)) {
		Corrupt()
	}
	return m.functions[pointer-1]
}

// Equal reports whether two memories hold the same bytes and functions.
func (m *Memory) Equal(other *Memory) bool {
	return slices.EqualFunc(m.Segments, other.Segments, slices.Equal) && slices.Equal(m.functions, other.functions)
}
