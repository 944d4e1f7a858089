package constexpr

import (
	"slices"

	"tally/constexpr/integer"
	"tally/constexpr/linear"
)

// A coding writes each value of a type as a list of whole numbers, its slots, so that equal values have equal lists.
//
// An integer, bool or char is its own number. A tuple, short array, reference, struct or enum has the slots of all its
// fields, after the number of its variant if there are several; fields of the other variants are zero. Any other
// value, and any of a recursive or very large type, has one slot with a serial number that says only which it is.
type coding struct {
	typ      *Term
	width    int
	variants []codedVariant
	// inUse marks a serial coding that another one has taken for a field, after which it must not change.
	inUse bool
}

type codedVariant struct {
	symbol Symbol
	fields []codedField
}

type codedField struct {
	*coding
	offset int
}

func (f codedField) of(slots []polynomial) []polynomial { return slots[f.offset : f.offset+f.width] }

// Limits on the arrays and other values that are taken apart, and on the types of one question.
const (
	longestCoded     = 16
	mostSlotsInValue = 128
	mostCodings      = 256
)

// codings holds the codings of one question.
type codings struct {
	oracle Oracle
	byType map[*Term]*coding
	// serials holds the values that have a serial number, which is their index.
	serials []*Term
}

var scalarCodings = func() (all [Char + 1]coding) {
	for p := I8; p <= Char; p++ {
		all[p] = coding{typ: p.Type(), width: 1}
	}
	return all
}()

func (cs *codings) of(typ *Term) *coding {
	if typ.Prim.IsScalar() {
		return &scalarCodings[typ.Prim]
	}
	if known := cs.byType[typ]; known != nil {
		known.inUse = true
		return known
	}
	if cs.byType == nil {
		cs.byType = map[*Term]*coding{}
	}
	serial := &coding{typ: typ, width: 1}
	cs.byType[typ] = serial
	shapes := cs.shapes(typ)
	whole := coding{typ: typ}
	if len(shapes) > 1 {
		whole.width = 1
	}
	for _, shape := range shapes {
		variant := codedVariant{symbol: shape.Symbol}
		for _, fieldType := range shape.Fields {
			field := codedField{cs.of(fieldType), whole.width}
			variant.fields = append(variant.fields, field)
			whole.width += field.width
		}
		whole.variants = append(whole.variants, variant)
	}
	if len(shapes) > 0 && !serial.inUse && whole.width <= mostSlotsInValue {
		*serial = whole
	}
	return serial
}

func (cs *codings) shapes(typ *Term) []Shape {
	switch {
	case len(cs.byType) > mostCodings || typ.Size > sharedAbove:
	case typ.Kind == Tuple || typ.Kind == Ref:
		return []Shape{{Fields: typ.Args}}
	case typ.Kind == Array && typ.Len().isNumeral() && typ.Len().Bits.Lo <= longestCoded:
		return []Shape{{Fields: slices.Repeat(typ.Args[:1], int(typ.Len().Bits.Lo))}}
	case typ.Kind == Adt && cs.oracle != nil:
		return cs.oracle.Variants(typ)
	}
	return nil
}

// matches reports whether two codings, of types that may be spelled differently, use their slots alike.
func (c *coding) matches(other *coding) bool {
	return c == other || c.typ.Prim == other.typ.Prim && slices.EqualFunc(c.variants, other.variants, func(a, b codedVariant) bool {
		return slices.EqualFunc(a.fields, b.fields, func(x, y codedField) bool { return x.matches(y.coding) })
	})
}

// hasFloat reports whether == may differ from being the same value.
func (c *coding) hasFloat() (found bool) {
	Walk(c.typ, func(part *Term) bool {
		found = found || part.Prim.IsFloat()
		return !found
	})
	return found || slices.ContainsFunc(c.variants, func(v codedVariant) bool {
		return slices.ContainsFunc(v.fields, func(f codedField) bool { return f.width > 0 && f.hasFloat() })
	})
}

// admits says that the slots are those of some value.
func (c *coding) admits(s *space, slots []polynomial) formula {
	switch p := c.typ.Prim; {
	case c.width == 0:
		return linear.True
	case p == Char:
		surrogates := slots[0].minus(constant(integer.Of(0xD7FF)))
		above := slots[0].minus(constant(integer.Of(0xE000)))
		return linear.All(s.inRange(slots[0], p), linear.Any(s.notPositive(surrogates), s.notNegative(above)))
	case p.isDiscrete():
		return s.inRange(slots[0], p)
	case c.variants == nil:
		return s.notNegative(slots[0])
	}
	var parts []formula
	if len(c.variants) > 1 {
		parts = append(parts, s.between(slots[0], integer.Int{}, integer.Of(int64(len(c.variants)-1))))
	}
	for i, variant := range c.variants {
		for _, field := range variant.fields {
			parts = append(parts, field.admits(s, field.of(slots)))
			if len(c.variants) > 1 {
				chosen := s.vanishes(slots[0].minus(constant(integer.Of(int64(i)))), true)
				parts = append(parts, linear.Any(chosen, s.agree(field.of(slots), make([]polynomial, field.width), true)))
			}
		}
	}
	return linear.All(parts...)
}

func (cs *codings) serialOf(value *Term) polynomial {
	i := slices.IndexFunc(cs.serials, func(known *Term) bool { return sameValue(known, value) })
	if i < 0 {
		i, cs.serials = len(cs.serials), append(cs.serials, value)
	}
	return constant(integer.Of(int64(i)))
}

// sameValue compares two values whose types may be spelled differently.
func sameValue(a, b *Term) bool {
	return a == b || a.Kind == Branch && sameHead(a, b) && slices.EqualFunc(a.Args, b.Args, sameValue)
}

// decode returns the value that has the given numbers in its slots, or nil if none is known to.
// For a serial number that no value has, it asks invent for the nth of the other values.
func (cs *codings) decode(c *coding, numbers []polynomial, invent func(typ *Term, n int64) *Term) *Term {
	var first integer.Int
	if len(numbers) > 0 {
		first, _ = numbers[0].number()
	}
	index := first.Int64()
	switch {
	case c.typ.Prim.isDiscrete():
		return numeral(c.typ.Prim, first)
	case c.variants == nil && index >= 0 && index < int64(len(cs.serials)) && cs.serials[index].Type == c.typ:
		return cs.serials[index]
	case c.variants == nil:
		return invent(c.typ, max(0, index-int64(len(cs.serials))))
	case len(c.variants) == 1:
		index = 0
	case index < 0 || index >= int64(len(c.variants)):
		return nil
	}
	var fields []*Term
	for _, field := range c.variants[index].fields {
		value := cs.decode(field.coding, field.of(numbers), invent)
		if value == nil {
			return nil
		}
		fields = append(fields, value)
	}
	return NewVariant(c.typ, c.variants[index].symbol, int(index), fields...)
}

func noValue(*Term, int64) *Term { return nil }

// someValue makes up a string or a slice of integers of the given length.
func someValue(typ *Term, length int64) *Term {
	switch {
	case length > longestCoded:
	case typ.Prim == Str:
		return NewBranch(typ, slices.Repeat([]*Term{NewValue(U8.Type(), Bits{Lo: 'a'})}, int(length))...)
	case typ.Kind == Slice && typ.Elem().Prim.IsInteger():
		return NewBranch(typ, slices.Repeat([]*Term{NewValue(typ.Elem(), Bits{})}, int(length))...)
	}
	return nil
}
