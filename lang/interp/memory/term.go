package memory

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/interp/shape"
	"tally/lang/model"
)

// A constant in a type is walked by recursion and compared part by part, so its size is limited.
const (
	maxTermParts = 1 << 20
	maxTermDepth = 1 << 12
)

// Term returns the value as a constant. Its shapes must be filled in.
func (v View) Term() *Term {
	parts := 0
	return v.term(0, &parts)
}

func (v View) term(depth int, parts *int) *Term {
	if *parts++; *parts > maxTermParts || depth > maxTermDepth {
		Abort(&model.Failure{Code: diag.EvalLimit, Message: "the value is too large to stand in a type"})
	}
	typ := v.Shape.Type
	var children []*Term
	switch v.Shape.Kind {
	case shape.Scalar:
		return constexpr.NewValue(typ, v.Bits())
	case shape.Reference, shape.Box:
		return constexpr.NewBranch(typ, v.Target(nil).term(depth+1, parts))
	case shape.Vec:
		v = v.Target(nil)
		fallthrough
	case shape.Array, shape.Slice:
		for i := range v.Len {
			children = append(children, v.Element(i).term(depth+1, parts))
		}
		return constexpr.NewBranch(typ, children...)
	case shape.Function:
		return constexpr.NewBranch(typ, constexpr.NewValue(v.Memory.Function(v.Bits().Lo), constexpr.Bits{}))
	}
	if typ.Kind == constexpr.FnDef {
		return constexpr.NewValue(typ, constexpr.Bits{})
	}
	index := v.Variant()
	variant := v.Shape.Variants[index]
	for _, field := range variant.Fields {
		children = append(children, v.Field(field).term(depth+1, parts))
	}
	if variant.Def == nil {
		return constexpr.NewBranch(typ, children...)
	}
	return constexpr.NewVariant(typ, variant.Def, index, children...)
}

// Encode writes a value among the constants.
func (m *Memory) Encode(value *Term, shapes *shape.Table) View {
	return m.encodeAs(shapes.Of(value.Type), value, shapes)
}

func (m *Memory) encodeAs(s *shape.Shape, value *Term, shapes *shape.Table) View {
	v := View{Memory: m, Shape: s, Len: uint64(len(value.Args))}
	v.Address = m.Constant(v.Size())
	v.encode(value, shapes)
	return v
}

func (v View) encode(value *Term, shapes *shape.Table) {
	m := v.Memory
	switch v.Shape.Kind {
	case shape.Scalar:
		v.SetBits(value.Bits)
	case shape.Function:
		m.SetWord(v.Address, m.Pointer(value.Args[0].Type))
	case shape.Array, shape.Slice:
		for i, element := range value.Args {
			v.Element(uint64(i)).encode(element, shapes)
		}
	case shape.Record, shape.Enum:
		if v.Shape.Kind == shape.Enum {
			v.SetBits(constexpr.Bits{Lo: uint64(value.Index)})
		}
		for i, field := range value.Args {
			v.Field(v.Shape.Variants[value.Index].Fields[i]).encode(field, shapes)
		}
	case shape.Reference, shape.Box, shape.Vec:
		if v.Shape.IsPointer() {
			value = value.Args[0]
		}
		target := m.encodeAs(shapes.Elem(v.Shape), value, shapes)
		m.SetWord(v.Address, target.Address)
		for offset := shape.LengthOffset; offset < v.Shape.Size; offset += shape.Word {
			m.SetWord(v.Address+uint64(offset), target.Len)
		}
	}
}
