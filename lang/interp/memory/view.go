package memory

import (
	"encoding/binary"

	"tally/constexpr"
	"tally/lang/interp/shape"
)

// View is a value in a memory.
type View struct {
	Memory  *Memory
	Shape   *shape.Shape
	Address uint64
	// Len is the number of elements of an array, slice or str.
	Len uint64
}

// View returns the sized value at an address.
func (m *Memory) View(of *shape.Shape, address uint64) View { return View{m, of, address, of.Len} }

// Size is the number of bytes that the value takes.
func (v View) Size() int {
	if v.Shape.Kind == shape.Slice {
		return v.Shape.Elem.Times(v.Len)
	}
	return v.Shape.Size
}

// Bytes returns the bytes of the value.
func (v View) Bytes() []byte { return v.Memory.Bytes(v.Address, v.Size()) }

// Bits returns a scalar.
func (v View) Bits() constexpr.Bits {
	var words [2 * shape.Word]byte
	copy(words[:], v.Bytes())
	order := binary.LittleEndian
	return shape.Bits(v.Shape.Prim, constexpr.Bits{Lo: order.Uint64(words[:]), Hi: order.Uint64(words[shape.Word:])})
}

// SetBits writes a scalar, or the number of an enum's variant.
func (v View) SetBits(bits constexpr.Bits) {
	var words [2 * shape.Word]byte
	binary.LittleEndian.PutUint64(words[:], bits.Lo)
	binary.LittleEndian.PutUint64(words[shape.Word:], bits.Hi)
	copy(v.Bytes(), words[:])
}

// Variant returns the number of an enum's variant, or 0 for a Record.
func (v View) Variant() int {
	var tag uint64
	if v.Shape.Kind == shape.Enum {
		tag = v.Bits().Lo
	}
	if tag >= uint64(len(v.Shape.Variants)) {
		Corrupt()
	}
	return int(tag)
}

// Field returns a field of the value's variant.
func (v View) Field(field shape.Field) View {
	return v.Memory.View(field.Shape, v.Address+uint64(field.Offset))
}

// Element returns an element of an array or slice.
func (v View) Element(index uint64) View {
	return v.Memory.View(v.Shape.Elem, v.Address+index*uint64(v.Shape.Elem.Size))
}

// Target returns what a reference or Box points to, or the elements of a Vec as a slice.
func (v View) Target(shapes *shape.Table) View {
	target := v.Memory.View(shapes.Elem(v.Shape), v.Memory.Word(v.Address))
	if v.Shape.HasLength() {
		target.Len = v.Memory.Word(v.Address + shape.LengthOffset)
	}
	return target
}
