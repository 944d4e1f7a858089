// Package shape says how the interpreter lays values out, which is not how Rust does.
//
// A value is plain bytes. Every field, like every variable, starts on a word and holds a narrow scalar extended by
// zeros, so that an instruction reads it whole; only the elements of arrays are packed. An enum starts with the
// number of its variant.
package shape

import (
	"slices"

	"tally/constexpr"
	"tally/lang/resolve"
)

// Term is a type or a constant.
type Term = constexpr.Term

const (
	// Word is the size of a register and of an address.
	Word = 8
	// Huge is the size of every type that is too large for any evaluation.
	Huge = 1 << 30
	// LengthOffset is where a Vec, or a pointer to a slice or a str, has its length. Its address comes first.
	LengthOffset = Word
	// CapacityOffset is where a Vec has its capacity.
	CapacityOffset = 2 * Word
)

// Kind says what a value is made of.
type Kind uint8

// The kinds.
const (
	// Never has no values. Raw pointers have none either.
	Never Kind = iota
	Scalar
	// Record is a tuple, a struct, a function or the variables that a closure captured.
	Record
	Enum
	Array
	// Slice is a slice or a str.
	Slice
	Reference
	Box
	Vec
	// Function is a fn pointer.
	Function
)

// Traits summarize what a value may hold.
type Traits uint8

// The traits.
const (
	// Points marks a value that holds an address or a fn pointer, so that its bytes alone mean nothing.
	Points Traits = 1 << iota
	// Owns marks a value that holds a Box or a Vec.
	Owns
	// Borrows marks a value that may lead to a reference.
	Borrows
	// Stores marks a value through which a reference may be stored.
	Stores
	// Declared marks a value that is or holds a struct, an enum or a closure, whose Clone may do anything.
	Declared
)

// Shape is the layout of a concrete type.
type Shape struct {
	Type   *Term
	Kind   Kind
	Prim   constexpr.Primitive
	Traits Traits
	// Size is also the distance between the elements of an array.
	Size int
	// Len is the length of an Array.
	Len uint64
	// Elem is the element of an Array or Slice, the target of a Reference or Box, or the Slice of a Vec. For the last
	// three it is nil until Table.Elem has been asked, which is what lets a type hold itself.
	Elem *Shape
	// Variants has one element for a Record.
	Variants []Variant
}

// Variant is a struct, a tuple or one variant of an enum.
type Variant struct {
	// Def is nil for a tuple, a function or a closure.
	Def    *resolve.Def
	Fields []Field
}

// Field is a part of a Variant. A positional one has no Name.
type Field struct {
	Name   string
	Offset int
	Shape  *Shape
}

// Shapes that need no Table.
var (
	Unit    = &Shape{Type: constexpr.Unit, Kind: Record, Variants: make([]Variant, 1)}
	Nothing = Primitive(constexpr.Never)
	Bool    = Primitive(constexpr.Bool)
	Usize   = Primitive(constexpr.Usize)
)

var primitives = func() (shapes [constexpr.Never + 1]Shape) {
	for p := constexpr.I8; p <= constexpr.Never; p++ {
		shapes[p] = Shape{Type: p.Type(), Kind: Scalar, Prim: p, Size: p.Width() / 8}
	}
	shapes[constexpr.Never].Kind = Never
	shapes[constexpr.Str].Kind = Slice
	shapes[constexpr.Str].Elem = &Shape{Type: constexpr.U8.Type(), Kind: Scalar, Prim: constexpr.U8, Size: 1}
	return shapes
}()

// Primitive returns the shape of a primitive type.
func Primitive(p constexpr.Primitive) *Shape { return &primitives[p] }

// Has reports whether the shape has any of the traits.
func (s *Shape) Has(traits Traits) bool { return s.Traits&traits != 0 }

// Room is the size of a field or variable of this shape.
func (s *Shape) Room() int { return (s.Size + Word - 1) &^ (Word - 1) }

// Fields returns the fields of a Record.
func (s *Shape) Fields() []Field { return s.Variants[0].Fields }

// IsPointer reports whether s is a Reference or a Box.
func (s *Shape) IsPointer() bool { return s.Kind == Reference || s.Kind == Box }

// HasLength reports whether s is a Vec or a pointer to a slice or str.
func (s *Shape) HasLength() bool { return s.Kind == Vec || s.IsPointer() && s.Size > Word }

// Times returns the size of count values in a row, or Huge.
func (s *Shape) Times(count uint64) int { return int(min(min(count, Huge)*uint64(s.Size), Huge)) }

// Same reports whether two shapes, from any tables, describe the same layout under the same names.
func Same(a, b *Shape) bool { return same(a, b, map[*Shape]bool{}) }

func same(a, b *Shape, seen map[*Shape]bool) bool {
	if a == b || a == nil || b == nil {
		return a == b
	}
	if a.Type != b.Type || a.Size != b.Size {
		return false
	}
	if seen[a] {
		return true
	}
	seen[a] = true
	return same(a.Elem, b.Elem, seen) && slices.EqualFunc(a.Variants, b.Variants, func(v, w Variant) bool {
		return v.Def == w.Def && slices.EqualFunc(v.Fields, w.Fields, func(f, g Field) bool {
			return f.Name == g.Name && same(f.Shape, g.Shape, seen)
		})
	})
}

// Bits returns the scalar that the words of a variable hold.
func Bits(p constexpr.Primitive, words constexpr.Bits) constexpr.Bits {
	if p.IsSigned() {
		return constexpr.Wrap(p, words)
	}
	return words
}

// Words is the inverse of Bits.
func Words(p constexpr.Primitive, bits constexpr.Bits) constexpr.Bits {
	if p.Width() > 64 {
		return bits
	}
	return constexpr.Bits{Lo: bits.Lo & (^uint64(0) >> (64 - p.Width()))}
}
