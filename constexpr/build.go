package constexpr

// Terms that every client needs.
var (
	// Invalid stands for a type or constant whose error has been reported.
	Invalid = intern(Term{Kind: Error}, nil)
	Unit    = NewTuple()
	True    = NewValue(Bool.Type(), Bits{Lo: 1})
	False   = NewValue(Bool.Type(), Bits{})
)

// NewParam returns a const parameter of type typ, or a type parameter if typ is nil.
func NewParam(index int, name string, typ *Term) *Term {
	return intern(Term{Kind: Param, Index: int32(index), Name: name, Type: typ}, nil)
}

// NewInferType returns an unknown type.
func NewInferType(index int, class Class) *Term {
	return intern(Term{Kind: Infer, Index: int32(index), Class: class}, nil)
}

// NewInferConst returns an unknown constant, named after the parameter that it stands for.
func NewInferConst(index int, name string, typ *Term) *Term {
	return intern(Term{Kind: Infer, Index: int32(index), Name: name, Type: typ}, nil)
}

// NewBound returns a variable of the binder that lies depth binders out.
func NewBound(depth, index int, name string, typ *Term) *Term {
	return intern(Term{Kind: Bound, Level: int32(depth), Index: int32(index), Name: name, Type: typ}, nil)
}

// NewPlaceholder returns the stand-in for a bound variable in a universe.
func NewPlaceholder(universe, index int, name string, typ *Term) *Term {
	return intern(Term{Kind: Placeholder, Level: int32(universe), Index: int32(index), Name: name, Type: typ}, nil)
}

// NewValue returns a scalar, or the one value of a FnDef type.
func NewValue(typ *Term, bits Bits) *Term {
	return intern(Term{Kind: Value, Type: typ, Bits: bits}, nil)
}

// NewUsize returns n as a usize.
func NewUsize(n uint64) *Term { return NewValue(Usize.Type(), Bits{Lo: n}) }

// NewBranch returns a tuple, array, slice, string, reference, Box or Vec value.
func NewBranch(typ *Term, children ...*Term) *Term {
	return intern(Term{Kind: Branch, Type: typ}, children)
}

// NewVariant returns a struct or enum value, its fields in the order of their declaration.
// For a struct, variant is the struct itself and index is 0.
func NewVariant(typ *Term, variant Symbol, index int, fields ...*Term) *Term {
	return intern(Term{Kind: Branch, Type: typ, Symbol: variant, Index: int32(index)}, fields)
}

// NewNamed returns a use of a const item or an associated constant.
func NewNamed(typ *Term, item Symbol, args ...*Term) *Term {
	return intern(Term{Kind: Named, Type: typ, Symbol: item}, args)
}

// NewBinop returns a built-in binary operation. == and != also compare structural values.
func NewBinop(op Op, left, right *Term) *Term {
	typ := left.Type
	if op.IsComparison() || op == OpAnd || op == OpOr {
		typ = Bool.Type()
	}
	return newExpr(Term{Form: Binop, Op: op, Type: typ}, left, right)
}

// NewUnary returns a built-in negation or complement.
func NewUnary(op Op, operand *Term) *Term {
	return newExpr(Term{Form: UnaryOp, Op: op, Type: operand.Type}, operand)
}

// NewDeref returns the target, of type typ, of a reference or a Box.
func NewDeref(typ, pointer *Term) *Term {
	return newExpr(Term{Form: UnaryOp, Op: OpDeref, Type: typ}, pointer)
}

// NewCall returns a call whose result has type typ.
func NewCall(typ, callee *Term, args ...*Term) *Term {
	return newExpr(Term{Form: FunctionCall, Type: typ}, append([]*Term{callee}, args...)...)
}

// NewField returns a read of a tuple's or struct's field.
func NewField(typ, base *Term, index int, name string) *Term {
	return newExpr(Term{Form: FunctionCall, Op: OpField, Type: typ, Index: int32(index), Name: name}, base)
}

// NewIndex returns a read of an element of an array, slice or Vec.
func NewIndex(typ, base, index *Term) *Term {
	return newExpr(Term{Form: FunctionCall, Op: OpIndex, Type: typ}, base, index)
}

// NewCast returns operand as typ. Coercions that change a value's representation are casts too.
func NewCast(typ, operand *Term) *Term {
	return newExpr(Term{Form: Cast, Type: typ}, operand)
}

func newExpr(head Term, operands ...*Term) *Term {
	for _, operand := range operands {
		if operand == Invalid {
			return Invalid
		}
	}
	head.Kind = Expr
	return intern(head, operands)
}

// NewTuple returns a tuple type.
func NewTuple(elements ...*Term) *Term { return intern(Term{Kind: Tuple}, elements) }

// NewArray returns the type [element; length].
func NewArray(element, length *Term) *Term {
	return intern(Term{Kind: Array}, []*Term{element, length})
}

// NewSlice returns the type [element].
func NewSlice(element *Term) *Term { return intern(Term{Kind: Slice}, []*Term{element}) }

// NewRef returns the type &target or &mut target.
func NewRef(target *Term, mutable bool) *Term {
	return intern(Term{Kind: Ref, Mutable: mutable}, []*Term{target})
}

// NewPtr returns the type *const target or *mut target.
func NewPtr(target *Term, mutable bool) *Term {
	return intern(Term{Kind: Ptr, Mutable: mutable}, []*Term{target})
}

// NewFnPtr returns the type fn(inputs) -> output.
func NewFnPtr(inputs []*Term, output *Term) *Term {
	var room [8]*Term
	return intern(Term{Kind: FnPtr}, append(append(room[:0], inputs...), output))
}

// NewAdt returns a struct or enum type.
func NewAdt(item Symbol, args ...*Term) *Term { return intern(Term{Kind: Adt, Symbol: item}, args) }

// NewFnDef returns the zero-sized type of a function or constructor.
func NewFnDef(item Symbol, args ...*Term) *Term { return intern(Term{Kind: FnDef, Symbol: item}, args) }

// NewClosure returns the type of the closure at a syntax node of owner.
func NewClosure(owner Symbol, node int, signature *Term, generics []*Term) *Term {
	return intern(Term{Kind: Closure, Symbol: owner, Index: int32(node)}, append([]*Term{signature}, generics...))
}

// NewProjection returns an associated type applied to its trait's arguments.
func NewProjection(item Symbol, args ...*Term) *Term {
	return intern(Term{Kind: Projection, Symbol: item}, args)
}
