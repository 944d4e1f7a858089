package constexpr

// Primitive names a built-in type without arguments. Terms that are not of kind Prim have NoPrimitive.
type Primitive uint8

// The primitive types.
const (
	NoPrimitive Primitive = iota
	I8
	I16
	I32
	I64
	I128
	Isize
	U8
	U16
	U32
	U64
	U128
	Usize
	F32
	F64
	Bool
	Char
	Str
	Never
)

var primitives = [...]struct {
	name  string
	width int
}{
	{}, {"i8", 8}, {"i16", 16}, {"i32", 32}, {"i64", 64}, {"i128", 128}, {"isize", 64},
	{"u8", 8}, {"u16", 16}, {"u32", 32}, {"u64", 64}, {"u128", 128}, {"usize", 64},
	{"f32", 32}, {"f64", 64}, {"bool", 8}, {"char", 32}, {"str", 0}, {"!", 0},
}

var primitiveTypes = func() (types [len(primitives)]*Term) {
	for p := I8; p <= Never; p++ {
		types[p] = intern(Term{Kind: Prim, Prim: p}, nil)
	}
	return types
}()

// PrimitiveNamed returns the primitive that is spelled name, or NoPrimitive.
func PrimitiveNamed(name string) Primitive {
	for p := I8; p < Never; p++ {
		if primitives[p].name == name {
			return p
		}
	}
	return NoPrimitive
}

func (p Primitive) String() string { return primitives[p].name }

// Type returns the primitive as a term.
func (p Primitive) Type() *Term { return primitiveTypes[p] }

// Width is the number of bits that a value takes in memory.
func (p Primitive) Width() int { return primitives[p].width }

// IsInteger reports whether p is a signed or unsigned integer.
func (p Primitive) IsInteger() bool { return p >= I8 && p <= Usize }

// IsSigned reports whether p is a signed integer.
func (p Primitive) IsSigned() bool { return p >= I8 && p <= Isize }

// IsUnsigned reports whether p is an unsigned integer.
func (p Primitive) IsUnsigned() bool { return p >= U8 && p <= Usize }

// IsFloat reports whether p is f32 or f64.
func (p Primitive) IsFloat() bool { return p == F32 || p == F64 }

// IsNumber reports whether p is an integer or a float.
func (p Primitive) IsNumber() bool { return p >= I8 && p <= F64 }

// IsScalar reports whether a value of p fits in Bits.
func (p Primitive) IsScalar() bool { return p >= I8 && p <= Char }
