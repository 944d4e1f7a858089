package ide

import (
	"cmp"
	"fmt"

	"tally/constexpr"
	"tally/lang/interp"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
	"tally/lang/workspace"
)

// outcome is what came of evaluating a constant. It is zero if there was nothing to evaluate.
type outcome struct {
	value   *interp.Value
	failure *model.Failure
	// subject is what was evaluated.
	subject syntax.Node
}

func (o outcome) exists() bool { return o != outcome{} }

// evaluateItem returns the value of a const or static, if the arguments are concrete and select one with a body.
func (v *view) evaluateItem(def *resolve.Def, args []*term) outcome {
	if len(args) != len(v.db.Generics(def).Params) || constexpr.FlagsOf(args)&(constexpr.Open|constexpr.HasError) != 0 {
		return outcome{}
	}
	instance := traits.Resolve(v.db, def, args)
	if instance.Def == nil || !instance.Def.Node().Body().Exists() {
		return outcome{}
	}
	value, failure := v.snapshot.Constant(instance.Def, instance.Args)
	return outcome{value, failure, instance.Def.Node()}
}

// evaluate returns the value of an expression that stands on its own. Outside constants it runs no function, since
// code that is meant for run time may take long.
func (it *item) evaluate(n syntax.Node) outcome {
	facts := it.factsOf(n)
	if facts.Broken || !it.isExpression(n) || it.isAdapter(facts.TypeOf(n)) && !it.isWholeConstant(n) ||
		!isClosed(facts, n, it.constantAround(n).Exists()) {
		return outcome{}
	}
	// The workspace remembers the value of an item, and finishes it however slow it is.
	isInitializer := it.root.Kind() != syntax.Fn && unbraced(n) == unbraced(it.root.Body())
	if isInitializer && facts.TypeOf(n) == it.db.Signature(it.def).Type && len(it.db.Generics(it.def).Params) == 0 {
		return it.evaluateItem(it.def, nil)
	}
	if it.gaveUp {
		return outcome{failure: workspace.Pending, subject: n}
	}
	value, failure := it.snapshot.Expression(facts, n, nil)
	it.gaveUp = failure == workspace.Pending
	return outcome{value, failure, n}
}

// isAdapter reports whether a type is one of the library's iterators, whose fields would mean nothing to a reader.
func (it *item) isAdapter(t *term) bool {
	return t.Kind == constexpr.Adt && model.DefOf(t).Library && model.DefOf(t).Lang == resolve.NoLang &&
		traits.Implements(it.db, it.def, resolve.Lang(resolve.LangIterator), t)
}

// isExpression reports whether a node computes a value that can be shown.
func (it *item) isExpression(n syntax.Node) bool {
	typ := it.typeOf(n)
	if typ == nil || typ.Kind == constexpr.FnDef || typ.Kind == constexpr.Closure || traits.IsUnsized(typ) {
		return false
	}
	switch kind := n.Kind(); {
	case isPath(n):
		e := it.used(n)
		return pathOf(n) == n && n.Parent().Kind() != syntax.Path && n.Parent().Callee() != n &&
			(e.is(resolve.Const) || e.is(resolve.Static) || e.is(resolve.Variant))
	case kind == syntax.FieldInit, kind == syntax.LetTest, kind == syntax.Arm:
		return false
	default:
		return kind >= syntax.Int && kind <= syntax.Loop || kind >= syntax.Matches && kind <= syntax.VecRepeat
	}
}

// isClosed reports whether an expression depends on no generic parameter, and on no local or loop outside itself.
func isClosed(facts *model.Facts, expression syntax.Node, mayRun bool) bool {
	const open = constexpr.Open | constexpr.HasError
	for n := range descendants(expression) {
		target := facts.TargetOf(n)
		if typ := facts.TypeOf(n); typ != nil && typ.Has(open) || constexpr.FlagsOf(target.Args)&open != 0 {
			return false
		}
		switch target.Kind {
		case model.ToParam:
			return false
		case model.ToLocal:
			if !expression.Contains(facts.Locals[target.Index].Name) {
				return false
			}
		case model.ToLoop:
			if !expression.Contains(n.Tree().Node(syntax.ID(target.Index))) {
				return false
			}
		}
		switch n.Kind() {
		case syntax.Return, syntax.Try:
			if !expression.Contains(ancestor(n, syntax.Closure)) {
				return false
			}
		case syntax.Call, syntax.MethodCall, syntax.While, syntax.Loop, syntax.For, syntax.VecRepeat, syntax.Repeat:
			if !mayRun {
				return false
			}
		}
	}
	return true
}

// constantAround returns the innermost whole constant that holds a node: one in a type or a clause, a const block, a
// discriminant, or the initializer of a const or static.
func (it *item) constantAround(n syntax.Node) syntax.Node {
	for outer := range ancestors(n) {
		if it.isWholeConstant(outer) {
			return outer
		}
	}
	return syntax.Node{}
}

func (it *item) isWholeConstant(n syntax.Node) bool {
	switch parent := n.Parent(); parent.Kind() {
	case syntax.Const, syntax.Static, syntax.ConstClause, syntax.ConstBlock:
		return parent.Body() == n
	case syntax.ArrayType, syntax.ConstParam, syntax.Variant:
		return parent.Value() == n
	case syntax.Repeat:
		return parent.Count() == n
	case syntax.List:
		return isGenericArgument(n) && (n.Kind() == syntax.Block || it.constantOf(n) != nil)
	}
	return false
}

func isGenericArgument(n syntax.Node) bool {
	owner := n.Parent().Parent()
	return owner.Generics() == n.Parent() && takesGenerics(owner)
}

func takesGenerics(n syntax.Node) bool {
	return n.Kind() == syntax.Path || n.Kind() == syntax.MethodCall
}

// parameterFor returns the parameter that the generic argument at an index of a path or method call is for, or nil.
func (it *item) parameterFor(owner syntax.Node, index int) *term {
	if def := it.used(owner.Name()).def; def != nil && def.Item != nil && def.Kind != resolve.Module {
		if generics := it.db.Generics(traits.AdtOf(def)); index < generics.Written {
			return generics.Params[generics.Inherited+index]
		}
	}
	return nil
}

// genericTerm returns the term of a node if it is, or is part of, a constant that mentions a parameter.
func (it *item) genericTerm(n syntax.Node) *term {
	t := cmp.Or(it.constantOf(n), it.constantOf(unbraced(n)))
	if t == nil && it.root.Kind() == syntax.Const && unbraced(n) == unbraced(it.root.Body()) {
		t = it.db.Definition(it.def)
	}
	if t == nil || !t.Has(constexpr.Generic) || t.Has(constexpr.HasError) {
		return nil
	}
	return t
}

// normalForm returns a generic constant in its simplest spelling, with the definitions that it names unfolded.
func (it *item) normalForm(t *term) *term { return traits.Context(it.db, it.def, nil).Simplify(t) }

// worked returns a type or constant with its projections resolved and its lengths worked out.
func (it *item) worked(t *term) *term {
	return constexpr.Rewrite(traits.Normalize(it.db, it.def, t), constexpr.HasComputation, func(part *term) *term {
		if !part.IsConst() {
			return nil
		}
		if simple := constexpr.Simplify(part); simple.Size < part.Size {
			return simple
		}
		return part
	})
}

func mentionsParameter(t *term, name string) (mentioned bool) {
	constexpr.Walk(t, func(part *term) bool {
		mentioned = mentioned || part.Kind == constexpr.Param && part.Name == name
		return part.Has(constexpr.HasParam)
	})
	return mentioned
}

// hexOf spells an integer in hexadecimal, and is empty where that would add nothing.
func hexOf(value *interp.Value) string {
	p := value.Type().Prim
	if !p.IsInteger() {
		return ""
	}
	t, _ := value.Term()
	switch bits := t.Bits; {
	case bits.Hi == 0 && bits.Lo < 10:
		return ""
	case p.Width() <= 64:
		return fmt.Sprintf("0x%X", bits.Lo&(^uint64(0)>>(64-p.Width())))
	case bits.Hi == 0:
		return fmt.Sprintf("0x%X", bits.Lo)
	default:
		return fmt.Sprintf("0x%X%016X", bits.Hi, bits.Lo)
	}
}
