package instances

import (
	"slices"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// Code reaches more than it names: the constants in the fields of its types, and the impls that derived ones call.

// locals evaluates the constants in the types of the variables. Such a type may have been inferred in a branch that
// the instance does not take, or hold another whose fields overflow.
func (v *visitor) locals() *fault {
	for _, local := range v.facts.Locals {
		if len(local.Type.Args) == 0 {
			continue
		}
		if f := v.typ(local.Type, local.Name); f != nil {
			if taken, _ := v.enters(guardOf(local.Name)); taken {
				return f
			}
		}
	}
	return nil
}

// guardOf returns the branches of `if const` that a node stands in.
func guardOf(n syntax.Node) *model.Guard {
	for ; n.Exists(); n = n.Parent() {
		if test := n.Parent(); test.Kind() == syntax.If && test.Condition().Kind() == syntax.ConstBlock && n != test.Condition() {
			return &model.Guard{Block: test.Condition(), Taken: n == test.Body(), Outer: guardOf(test)}
		}
	}
	return nil
}

// typ evaluates the constants in a type, and in the types that it holds by value.
func (v *visitor) typ(t *model.Term, at syntax.Node) (f *fault) {
	constexpr.Walk(t, func(part *model.Term) bool {
		switch {
		case f != nil || len(part.Args) == 0:
		case part.IsConst():
			_, f = v.fold(part, at)
		case part.Kind == constexpr.Adt && !model.DefOf(part).Library && slices.ContainsFunc(part.Args, (*model.Term).IsConst):
			f = v.held(part, at)
			return true
		case part.Kind == constexpr.Adt:
			return !model.Is(part, resolve.LangBox) && !model.Is(part, resolve.LangVec) && !model.Is(part, resolve.LangPhantomData)
		default:
			return part.Kind == constexpr.Tuple || part.Kind == constexpr.Array
		}
		return false
	})
	return f
}

// held returns the fault of an instance of a struct or enum. One that never ends is a cycle of types, not a fault.
func (v *visitor) held(adt *model.Term, at syntax.Node) *fault {
	if adt = v.db.Instantiate(adt, v.args); adt.Has(constexpr.HasError | constexpr.Open) {
		return nil
	}
	outcome := v.db.Instance(model.DefOf(adt), adt.Args)
	if outcome == nil || outcome.fault == nil || outcome == Endless {
		return nil
	}
	inner := *outcome.fault.failure
	inner.Stack = append([]model.Frame{outcome.fault.at}, inner.Stack...)
	return &fault{at: v.frame(at), failure: &inner}
}

func visitType(db Program, adt *resolve.Def, args []*model.Term) *Outcome {
	signature := db.Signature(adt)
	v := visitor{db: db, facts: signature.Facts, args: args}
	for _, variant := range signature.Variants {
		for _, field := range variant.Fields {
			if mentions(field.Type, adt) || !field.Type.Has(constexpr.HasParam) {
				continue
			}
			if f := v.typ(field.Type, field.Node.Type()); f != nil {
				return &Outcome{fault: f}
			}
		}
	}
	return nil
}

// derived returns the instances that a derived method runs for the parts of args[0].
func (v *visitor) derived(method *resolve.Def, args []*model.Term, at syntax.Node) (edges []edge) {
	self := args[0]
	if v.derivedFor[self] || len(v.derivedFor) > maxDerived || len(self.Args) == 0 {
		return nil
	}
	if v.derivedFor == nil {
		v.derivedFor = map[*model.Term]bool{}
	}
	v.derivedFor[self] = true
	for _, part := range v.partsOf(self, method.Parent) {
		if len(part.Args) == 0 || part.Has(constexpr.HasError) {
			continue
		}
		ofPart := slices.Concat(traits.Reflexive(method.Parent, part).Args, args[len(v.db.Generics(method.Parent).Params):])
		next, _ := v.dispatch(method, ofPart, at)
		edges = append(edges, next...)
	}
	return edges
}

// maxDerived bounds the types that are followed for one use of a derived method, since they may grow without end.
const maxDerived = 256

// partsOf returns the types for which a derived impl of a trait calls that trait, but for recursive ones.
func (v *visitor) partsOf(self *model.Term, trait *resolve.Def) (parts []*model.Term) {
	if self.Kind == constexpr.Tuple {
		return self.Args
	}
	adt := model.DefOf(self)
	if self.Kind != constexpr.Adt || adt.Kind == resolve.Enum && trait.Lang == resolve.LangDefault {
		return nil
	}
	for _, variant := range v.db.Signature(adt).Variants {
		for _, field := range variant.Fields {
			if mentions(field.Type, adt) {
				continue
			}
			parts = append(parts, v.db.Instantiate(field.Type, self.Args))
		}
	}
	return parts
}

func mentions(t *model.Term, adt *resolve.Def) (found bool) {
	constexpr.Walk(t, func(part *model.Term) bool {
		found = found || model.DefOf(part) == adt
		return !found
	})
	return found
}
