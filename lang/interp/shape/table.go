package shape

import (
	"math"
	"slices"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// maxDepth is how deep types may lie inside each other by value.
const maxDepth = 1 << 14

// Source tells a Table what types are made of. Where there is no answer, its methods do not return.
type Source interface {
	Signature(def *resolve.Def) *model.Signature
	// Concrete substitutes args into t and normalizes it.
	Concrete(t *Term, args []*Term) *Term
	// Captures returns the types of what a closure holds.
	Captures(closure *Term) []*Term
	// Refuse gives up on a type that has an error or no finite size.
	Refuse(t *Term)
}

// Table lays types out, each once. It stays consistent when its Source does not return.
type Table struct {
	Source Source
	// shapes holds nil for a type that is being laid out.
	shapes map[*Term]*Shape
	depth  int
}

// Of returns the shape of a concrete type.
func (t *Table) Of(typ *Term) *Shape {
	switch {
	case typ.Kind == constexpr.Prim:
		return Primitive(typ.Prim)
	case typ == constexpr.Unit:
		return Unit
	}
	s, seen := t.shapes[typ]
	if s != nil {
		return s
	}
	if seen || t.depth > maxDepth {
		t.Source.Refuse(typ)
	}
	if t.shapes == nil {
		t.shapes = map[*Term]*Shape{}
	}
	t.shapes[typ] = nil
	t.depth++
	defer func() {
		if t.depth--; t.shapes[typ] == nil {
			delete(t.shapes, typ)
		}
	}()
	s = t.layOut(typ)
	t.shapes[typ] = s
	return s
}

// Elem returns s.Elem, and first fills it in if need be. A nil Table serves for shapes that need no filling in.
func (t *Table) Elem(s *Shape) *Shape {
	switch {
	case s.Elem != nil:
	case s.Kind == Vec:
		s.Elem = t.Of(constexpr.NewSlice(s.Type.Args[0]))
	default:
		s.Elem = t.Of(s.Type.Args[0])
	}
	return s.Elem
}

func (t *Table) layOut(typ *Term) *Shape {
	s := &Shape{Type: typ, Kind: Record}
	switch {
	case typ.Kind == constexpr.Tuple:
		t.addVariant(s, nil, typ.Args)
	case typ.Kind == constexpr.Closure:
		t.addVariant(s, nil, t.Source.Captures(typ))
	case typ.Kind == constexpr.FnDef:
		t.addVariant(s, nil, nil)
	case typ.Kind == constexpr.FnPtr:
		s.Kind, s.Size, s.Traits = Function, Word, Points
	case typ.Kind == constexpr.Ptr:
		s.Kind = Never
	case typ.Kind == constexpr.Slice:
		s.Kind, s.Elem = Slice, t.Of(typ.Elem())
		s.Traits = s.Elem.Traits
	case typ.Kind == constexpr.Array && typ.Len().Kind == constexpr.Value:
		s.Kind, s.Elem, s.Len = Array, t.Of(typ.Elem()), typ.Len().Bits.Lo
		s.Size, s.Traits = s.Elem.Times(s.Len), s.Elem.Traits
	case typ.Kind == constexpr.Ref, model.Is(typ, resolve.LangBox), model.Is(typ, resolve.LangVec):
		layOutPointer(s)
	case typ.Kind == constexpr.Adt:
		t.layOutAdt(s)
	default:
		t.Source.Refuse(typ)
	}
	if typ.Kind == constexpr.Adt || typ.Kind == constexpr.Closure {
		s.Traits |= Declared
	}
	return s
}

func layOutPointer(s *Shape) {
	target := s.Type.Args[0]
	s.Kind, s.Size, s.Traits = Box, Word, Points|Owns
	if target.Kind == constexpr.Slice || target.Prim == constexpr.Str {
		s.Size += Word
	}
	var beyond Traits
	if !isPlain(target, 0) {
		beyond = Borrows | Stores
	}
	switch {
	case s.Type.Kind == constexpr.Ref && s.Type.Mutable:
		s.Kind, s.Traits = Reference, Points|Borrows|beyond
	case s.Type.Kind == constexpr.Ref:
		s.Kind, s.Traits = Reference, Points|Borrows
	case model.Is(s.Type, resolve.LangVec):
		s.Kind, s.Size, s.Traits = Vec, CapacityOffset+Word, s.Traits|beyond
	default:
		s.Traits |= beyond
	}
}

// isPlain reports whether the spelling of a type is enough to show that it leads to no reference.
func isPlain(t *Term, depth int) bool {
	const deepest = 4
	switch {
	case t.Kind == constexpr.Prim, t.IsConst():
		return true
	case t.Kind == constexpr.Tuple, t.Kind == constexpr.Array, t.Kind == constexpr.Slice,
		model.Is(t, resolve.LangBox), model.Is(t, resolve.LangVec), model.Is(t, resolve.LangOption):
		return depth < deepest && !slices.ContainsFunc(t.Args, func(part *Term) bool { return !isPlain(part, depth+1) })
	}
	return false
}

func (t *Table) layOutAdt(s *Shape) {
	def := model.DefOf(s.Type)
	signature := t.Source.Signature(def)
	if def.Kind == resolve.Enum {
		s.Kind = Enum
	}
	if signature.Broken || s.Kind == Record && len(signature.Variants) != 1 {
		t.Source.Refuse(constexpr.Invalid)
	}
	for i, variant := range signature.Variants {
		types := make([]*Term, len(variant.Fields))
		for j, field := range variant.Fields {
			types[j] = t.Source.Concrete(field.Type, s.Type.Args)
		}
		t.addVariant(s, variant.Def, types)
		if variant.Node.Is(syntax.Braced) {
			for j, field := range variant.Fields {
				s.Variants[i].Fields[j].Name = field.Name
			}
		}
	}
	if s.Kind == Enum && s.Size == Word && len(s.Variants) <= math.MaxUint8 {
		s.Size = 1
	}
}

func (t *Table) addVariant(s *Shape, def *resolve.Def, types []*Term) {
	fields, end := make([]Field, len(types)), 0
	if s.Kind == Enum {
		end = Word
	}
	for i, typ := range types {
		part := t.Of(typ)
		fields[i] = Field{Offset: end, Shape: part}
		end = min(end+part.Room(), Huge)
		s.Traits |= part.Traits
	}
	s.Size = max(s.Size, end)
	s.Variants = append(s.Variants, Variant{def, fields})
}
