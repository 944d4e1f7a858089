package extent

import (
	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// maxTermSize is the size of the largest expression that is followed, counting the variables that it goes through.
const maxTermSize = 256

// varying marks a term that has a loop variable or a run-time value.
const varying = constexpr.HasPlaceholder | constexpr.HasBound

// values reads expressions as constants. A loop variable becomes a Placeholder, and an immutable `let` stands for
// its value. In a stencil, which must prove its accesses, any other immutable integer becomes a Bound variable.
// Whatever else is known only at run time gives nil.
type values struct {
	db      model.Program
	def     *resolve.Def
	facts   *model.Facts
	stencil bool
	locals  []local
	// depth counts the expressions that are being read.
	depth int
}

// local is what is known of a variable that never changes.
type local struct {
	// source is the expression that it is bound to, and term its value once isRead.
	source syntax.Node
	term   *Term
	isRead bool
	// loop is set for a loop variable.
	loop *loop
	// borrowed means that its address is taken, which hides its value from rustc.
	borrowed bool
}

// localOf returns the entry of the immutable variable that a name refers to, or nil.
func (v *values) localOf(name syntax.Node) *local {
	if target := v.facts.TargetOf(name); target.Kind == model.ToLocal && !v.facts.Locals[target.Index].Mutable {
		return &v.locals[target.Index]
	}
	return nil
}

// of returns the value of an integer, bool or char expression, or nil.
func (v *values) of(n syntax.Node) *Term {
	typ := v.facts.TypeOf(n)
	if typ == nil || !typ.Prim.IsInteger() && typ.Prim != constexpr.Bool && typ.Prim != constexpr.Char || v.depth > maxTermSize {
		return nil
	}
	v.depth++
	t := v.read(n, typ)
	v.depth--
	if t == nil || t.Size > maxTermSize || t.Has(constexpr.HasError) {
		return nil
	}
	return t
}

func (v *values) read(n syntax.Node, typ *Term) *Term {
	switch n.Kind() {
	case syntax.Int, syntax.Byte:
		bits, _, _ := n.Integer()
		return constexpr.NewValue(typ, constexpr.Wrap(typ.Prim, bits))
	case syntax.Char:
		bits, _, _ := n.Integer()
		return constexpr.NewValue(typ, bits)
	case syntax.Bool:
		return constexpr.NewBool(n.Text() == "true")
	case syntax.Name, syntax.Path, syntax.Field, syntax.Index:
		if part := v.partOfConstant(n, typ); part != nil {
			return v.folded(part)
		}
		return v.variable(n, typ)
	case syntax.Paren:
		return v.of(n.Value())
	case syntax.Block:
		if n.Len() == 0 {
			return v.of(n.Value())
		}
	case syntax.ConstBlock:
		if t := v.facts.Constants[n.ID()]; t != nil {
			return v.folded(t)
		}
		return v.of(n.Body())
	case syntax.Call, syntax.MethodCall:
		if v.libraryMethod(n) == "contains" {
			return v.contained(n)
		} else if length := v.measured(n); length != nil {
			return length
		}
		return v.called(n, typ)
	case syntax.Unary, syntax.Cast, syntax.Binary:
		return v.operation(n, typ)
	}
	return nil
}

// partOfConstant returns a constant or const parameter of any type, or a field or fixed element of one, or nil.
func (v *values) partOfConstant(n syntax.Node, typ *Term) *Term {
	switch target := v.facts.TargetOf(n); {
	case target.Kind == model.ToParam:
		return v.db.Generics(v.def).Params[target.Index]
	case target.Kind == model.ToDef && target.Def.Kind == resolve.Const:
		return v.unlessGeneric(constexpr.NewNamed(typ, target.Def, target.Args...))
	case n.Kind() != syntax.Field && n.Kind() != syntax.Index, target.Kind != model.NoTarget, len(v.facts.AdjustmentsOf(n.Value())) > 0:
		return nil
	}
	whole := v.partOfConstant(n.Value(), v.facts.TypeOf(n.Value()))
	if whole == nil {
		return nil
	} else if n.Kind() == syntax.Field {
		return constexpr.NewField(typ, whole, int(v.facts.TargetOf(n.Name()).Index), n.Name().Text())
	}
	if index := v.of(n.Right()); index != nil && !index.Has(varying) {
		return constexpr.NewIndex(typ, whole, index)
	}
	return nil
}

func (v *values) operation(n syntax.Node, typ *Term) *Term {
	if n.Kind() == syntax.Binary {
		if left := v.of(n.Left()); left != nil {
			if right := v.of(n.Right()); right != nil && v.facts.TargetOf(n).Kind == model.NoTarget {
				return v.folded(constexpr.NewBinop(n.Op(), left, right))
			}
		}
		return nil
	}
	switch operand := v.of(n.Value()); {
	case operand == nil:
		return nil
	case n.Kind() == syntax.Unary:
		return v.folded(constexpr.NewUnary(n.Op(), operand))
	case operand.Type == typ:
		return operand
	default:
		return v.folded(constexpr.NewCast(typ, operand))
	}
}

// folded evaluates a term that is concrete, and gives nil if that fails.
func (v *values) folded(t *Term) *Term {
	if t.Has(constexpr.Open) || !t.Has(constexpr.HasComputation) {
		return t
	}
	value, _ := traits.Fold(v.db, t)
	return value
}

// unlessGeneric returns the definition of a named constant if that uses none of its generic arguments, so that
// `Self::RADIUS` is shown as a number. Otherwise it returns the name.
func (v *values) unlessGeneric(named *Term) *Term {
	if named.Has(constexpr.Open) {
		if definition := traits.Context(v.db, v.def, nil).Oracle.Unfold(named); definition != nil && !definition.Has(constexpr.Open) {
			return definition
		}
	}
	return named
}

// variable returns the value of the variable that a name refers to, or nil.
func (v *values) variable(name syntax.Node, typ *Term) *Term {
	l := v.localOf(name)
	if l == nil {
		return nil
	}
	if !l.isRead {
		if l.term, l.isRead = v.of(l.source), true; l.term == nil && v.stencil {
			l.term = constexpr.NewBound(0, int(v.facts.TargetOf(name).Index), name.Text(), typ)
		}
	}
	return l.term
}

// lengthOf returns the length of an array, or in a stencil that of a slice or Vec that cannot change, or nil.
func (v *values) lengthOf(n syntax.Node) *Term {
	t := sequenceOf(v.facts, n)
	switch {
	case t == nil || t.Has(constexpr.HasError):
		return nil
	case t.Kind == constexpr.Array:
		return v.folded(t.Len())
	case v.stencil && v.localOf(n) != nil && (t.Kind == constexpr.Slice || !v.facts.TypeOf(n).Mutable):
		return constexpr.NewBound(0, int(v.facts.TargetOf(n).Index), n.Text()+".len()", constexpr.Usize.Type())
	}
	return nil
}

// sequenceOf returns the array, slice or Vec type that an expression is or points to, or nil.
func sequenceOf(facts *model.Facts, n syntax.Node) *Term {
	t, steps := facts.TypeOf(n), facts.AdjustmentsOf(n)
	for t != nil {
		switch {
		case t.Kind == constexpr.Array, t.Kind == constexpr.Slice, model.Is(t, resolve.LangVec):
			return t
		case len(steps) > 0:
			t, steps = steps[0].Type, steps[1:]
		case t.Kind == constexpr.Ref:
			t = t.Elem()
		default:
			return nil
		}
	}
	return nil
}
