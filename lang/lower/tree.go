package lower

import (
	"slices"
	"strconv"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// maxRepeat is the longest `[x; n]` that a generic constant spells out as a Branch.
const maxRepeat = 4096

// reader reads a typed expression off as a ConstKind tree.
type reader struct {
	*Context
	// complex is the first part that has no place in a tree.
	complex syntax.Node
}

// Tree returns the tree of an expression whose facts are complete, or else the part that is too complex for one.
func (c *Context) Tree(n syntax.Node) (*Term, syntax.Node) {
	r := reader{Context: c}
	if term := r.adjusted(n); !r.complex.Exists() {
		return term, syntax.Node{}
	}
	return nil, r.complex
}

func (r *reader) refuse(n syntax.Node) *Term {
	if !r.complex.Exists() {
		r.complex = n
	}
	return constexpr.Invalid
}

func (r *reader) adjusted(n syntax.Node) *Term {
	term := r.Facts.Constants[n.ID()]
	if term == nil || term.Kind != constexpr.Bound {
		if term = r.read(n); term == constexpr.Invalid {
			return term
		}
		r.SetConstant(n, term)
	}
	for _, step := range r.Facts.AdjustmentsOf(n) {
		switch step.Kind {
		case model.Deref:
			term = deref(step.Type, term)
		case model.OverloadedDeref:
			term = r.throughTrait(resolve.Lang(resolve.LangDeref), "deref", step.Type, []*Term{term.Type}, term)
		case model.Borrow:
			term = borrow(step.Type, term)
		default:
			term = constexpr.NewCast(step.Type, term)
		}
		if term == constexpr.Invalid {
			break
		}
	}
	return term
}

func (r *reader) all(list syntax.Node) []*Term {
	terms := make([]*Term, list.Len())
	for i, n := range list.Items() {
		terms[i] = r.adjusted(n)
	}
	return terms
}

func (r *reader) read(n syntax.Node) *Term {
	typ, target := r.Facts.TypeOf(n), r.Facts.TargetOf(n)
	if typ == nil || typ.Has(constexpr.HasError) {
		return r.refuse(n)
	}
	switch n.Kind() {
	case syntax.Int, syntax.Float, syntax.Bool, syntax.Char, syntax.Byte, syntax.String, syntax.ByteString:
		return literal(n, typ)
	case syntax.Name, syntax.Path:
		return r.path(n, typ, target)
	case syntax.Paren:
		return r.adjusted(n.Value())
	case syntax.ConstBlock:
		return r.adjusted(n.Body())
	case syntax.Block:
		for _, statement := range n.Items() {
			if statement.Kind() != syntax.ItemRef {
				return r.refuse(statement)
			}
		}
		if !n.Value().Exists() {
			return constexpr.NewBranch(typ)
		}
		return r.adjusted(n.Value())
	case syntax.Tuple, syntax.Array, syntax.VecList:
		return constexpr.NewBranch(typ, r.all(n)...)
	case syntax.Repeat:
		return r.repeat(n, typ)
	case syntax.Range:
		return r.bounded(n, typ)
	case syntax.StructLit:
		return r.structure(n, typ, target.Def)
	case syntax.Unary, syntax.Binary, syntax.Index:
		return r.operator(n, typ, target)
	case syntax.Borrow:
		return borrow(typ, r.adjusted(n.Value()))
	case syntax.Cast:
		return constexpr.NewCast(typ, r.adjusted(n.Value()))
	case syntax.Field:
		return constexpr.NewField(typ, r.adjusted(n.Value()), int(r.Facts.TargetOf(n.Name()).Index), n.Name().Text())
	case syntax.Call:
		callee := r.adjusted(n.Callee())
		if callee.Kind == constexpr.Value && callee.Type.Kind == constexpr.FnDef && model.DefOf(callee.Type).Kind != resolve.Fn {
			variant := model.DefOf(callee.Type)
			return constexpr.NewVariant(typ, variant, variant.Index, r.all(n)...)
		}
		return constexpr.NewCall(typ, callee, r.all(n)...)
	case syntax.MethodCall:
		method := r.Facts.TargetOf(n.Name())
		return call(typ, method.Def, method.Args, append([]*Term{r.adjusted(n.Value())}, r.all(n)...)...)
	}
	return r.refuse(n)
}

// repeat spells `[x; n]` out if n is a small number, and otherwise reads it as a call of the library's array::repeat.
func (r *reader) repeat(n syntax.Node, typ *Term) *Term {
	element, clone := r.adjusted(n.Value()), resolve.Lang(resolve.LangClone)
	if length := typ.Len(); length.Kind == constexpr.Value && length.Bits.Lo <= maxRepeat {
		return constexpr.NewBranch(typ, slices.Repeat([]*Term{element}, int(length.Bits.Lo))...)
	}
	if r.Solver.MayImplement(clone, typ.Elem()) != traits.Certain {
		return r.refuse(n)
	}
	module := r.DB.Member(clone.Root(), "array", resolve.Types).Def
	return call(typ, r.DB.Member(module, "repeat", resolve.Values).Def, typ.Args, element)
}

// bounded reads a range as the struct that it is.
func (r *reader) bounded(n syntax.Node, typ *Term) *Term {
	var fields []*Term
	for _, bound := range [...]syntax.Node{n.Left(), n.Right()} {
		if bound.Exists() {
			fields = append(fields, r.adjusted(bound))
		}
	}
	if model.Is(typ, resolve.LangRangeInclusive) {
		fields = append(fields, constexpr.False) // not exhausted
	}
	return constexpr.NewVariant(typ, typ.Symbol, 0, fields...)
}

func literal(n syntax.Node, typ *Term) *Term {
	switch {
	case typ.Kind == constexpr.Ref:
		var bytes []*Term
		for _, b := range []byte(n.Unquote()) {
			bytes = append(bytes, constexpr.NewValue(constexpr.U8.Type(), constexpr.Bits{Lo: uint64(b)}))
		}
		return constexpr.NewBranch(typ, constexpr.NewBranch(typ.Elem(), bytes...))
	case typ.Prim.IsFloat():
		return constexpr.NewValue(typ, n.FloatBits(typ.Prim))
	}
	value, _, _ := n.Integer()
	return constexpr.NewValue(typ, value)
}

func (r *reader) path(n syntax.Node, typ *Term, target model.Target) *Term {
	switch {
	case target.Kind == model.ToParam:
		return r.OwnGenerics().Params[target.Index]
	case target.Kind != model.ToDef:
		return r.refuse(n)
	case target.Def.Kind == resolve.Const || target.Def.Kind == resolve.Static:
		return constexpr.NewNamed(typ, target.Def, target.Args...)
	case typ.Kind == constexpr.FnDef:
		return constexpr.NewValue(typ, constexpr.Bits{})
	}
	return constexpr.NewVariant(typ, target.Def, target.Def.Index)
}

func (r *reader) structure(n syntax.Node, typ *Term, variant *resolve.Def) *Term {
	declared := traits.Fields(r.DB, variant)
	fields := make([]*Term, len(declared))
	for _, init := range n.Items() {
		fields[r.Facts.TargetOf(init.Name()).Index] = r.adjusted(init.Value())
	}
	for i, field := range declared {
		if fields[i] == nil {
			fieldType := traits.Normalize(r.DB, nil, constexpr.Substitute(field.Type, typ.Args))
			fields[i] = constexpr.NewField(fieldType, r.adjusted(n.Value()), i, field.Name)
		}
	}
	return constexpr.NewVariant(typ, variant, variant.Index, fields...)
}

// operator reads an operator as built in, or as a call of its trait's method if it has a target.
func (r *reader) operator(n syntax.Node, typ *Term, method model.Target) *Term {
	op, overloaded := n.Op(), method.Kind == model.ToDef
	first := n.Value()
	if n.Kind() == syntax.Binary {
		first = n.Left()
	}
	operands := []*Term{r.adjusted(first)}
	if n.Kind() != syntax.Unary {
		operands = append(operands, r.adjusted(n.Right()))
	}
	switch {
	case slices.Contains(operands, constexpr.Invalid):
		return constexpr.Invalid
	case overloaded && (n.Kind() == syntax.Index || op == constexpr.OpDeref):
		return r.throughTrait(method.Def.Parent, method.Def.Name, typ, method.Args, operands...)
	case overloaded && op.IsComparison() && !r.isStructuralEquality(op, operands):
		return call(typ, method.Def, method.Args, share(operands[0]), share(operands[1]))
	case overloaded && !op.IsComparison():
		return call(typ, method.Def, method.Args, operands...)
	case n.Kind() == syntax.Index:
		return constexpr.NewIndex(typ, operands[0], operands[1])
	case n.Kind() == syntax.Binary:
		return constexpr.NewBinop(op, operands[0], operands[1])
	case op == constexpr.OpDeref:
		return deref(typ, operands[0])
	case op == constexpr.OpNeg && isLiteral(first):
		// The least value of a type is a literal, although its magnitude is out of range.
		negated, _ := constexpr.Unary(op, typ.Prim, constexpr.Wrap(typ.Prim, operands[0].Bits))
		return constexpr.NewValue(typ, negated)
	}
	return constexpr.NewUnary(op, operands[0])
}

func isLiteral(n syntax.Node) bool {
	return n.Kind() == syntax.Int && !n.Suffix().IsFloat() || n.Kind() == syntax.Paren && isLiteral(n.Value())
}

func (r *reader) isStructuralEquality(op constexpr.Op, operands []*Term) bool {
	typ, opaque := operands[0].Type, false
	constexpr.Walk(typ, func(part *Term) bool {
		opaque = opaque || !part.IsConst() && (part.Kind == constexpr.Param || part.Kind == constexpr.Projection)
		return !part.IsConst()
	})
	return (op == constexpr.OpEq || op == constexpr.OpNe) && typ == operands[1].Type && !opaque && traits.NonStructural(r.DB, typ) == nil
}

// throughTrait returns the place, of type typ, that a method such as deref or index gives a reference to.
func (r *reader) throughTrait(trait *resolve.Def, name string, typ *Term, args []*Term, operands ...*Term) *Term {
	operands[0] = share(operands[0])
	return deref(typ, call(constexpr.NewRef(typ, false), MemberNamed(r.DB, trait, name, resolve.Values), args, operands...))
}

func call(typ *Term, function *resolve.Def, args []*Term, operands ...*Term) *Term {
	return constexpr.NewCall(typ, constexpr.NewValue(constexpr.NewFnDef(function, args...), constexpr.Bits{}), operands...)
}

func share(t *Term) *Term { return borrow(constexpr.NewRef(t.Type, false), t) }

func borrow(typ, place *Term) *Term {
	if place.Op == constexpr.OpDeref && place.Args[0].Type == typ {
		return place.Args[0]
	}
	return constexpr.NewBranch(typ, place)
}

func deref(typ, pointer *Term) *Term {
	if pointer.Kind == constexpr.Branch {
		return pointer.Args[0]
	}
	return constexpr.NewDeref(typ, pointer)
}

// fieldName is the name of a field, which for a positional one is its number.
func fieldName(declaration syntax.Node, index int) string {
	if declaration.Name().Exists() {
		return declaration.Name().Text()
	}
	return strconv.Itoa(index)
}
