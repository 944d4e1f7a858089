package workspace

import (
	"maps"
	"slices"

	"tally/lang/instances"
	"tally/lang/memo"
	"tally/lang/model"
)

// Same stops an edit from spreading. Nodes are compared with their trees, so an answer that holds any is the same
// only while the text of its own item is. That matters, as readers look at those nodes unobserved.
func (rules) Same(_ *memo.Node, old, now any) bool {
	switch a := old.(type) {
	case *model.Generics:
		b := now.(*model.Generics)
		return slices.Equal(a.Params, b.Params) && slices.Equal(a.Nodes, b.Nodes) && a.Inherited == b.Inherited &&
			a.Written == b.Written && slices.Equal(a.Unsized, b.Unsized) && sameHeaderFacts(a.Facts, b.Facts)
	case *model.Signature:
		b := now.(*model.Signature)
		return a.Type == b.Type && slices.Equal(a.Inputs, b.Inputs) && a.HasSelf == b.HasSelf && a.Trait == b.Trait &&
			slices.Equal(a.TraitArgs, b.TraitArgs) && slices.EqualFunc(a.Variants, b.Variants, sameVariant) &&
			a.Broken == b.Broken && sameHeaderFacts(a.Facts, b.Facts)
	case *model.Clauses:
		b := now.(*model.Clauses)
		return slices.EqualFunc(a.Predicates, b.Predicates, samePredicate) && sameHeaderFacts(a.Facts, b.Facts)
	case []model.Predicate:
		return slices.EqualFunc(a, now.([]model.Predicate), samePredicate)
	case *model.Term:
		return a == now
	case model.Instance:
		b := now.(model.Instance)
		return a.Def == b.Def && slices.Equal(a.Args, b.Args) && a.Structural == b.Structural
	case *evaluated:
		b := now.(*evaluated)
		return a.failure == b.failure && a.value.Equal(b.value)
	case *instances.Outcome:
		return a == now
	}
	return false
}

func sameVariant(a, b model.Variant) bool {
	return a.Def == b.Def && a.Node == b.Node && slices.Equal(a.Fields, b.Fields)
}

func samePredicate(a, b model.Predicate) bool {
	return a.Kind == b.Kind && a.Implied == b.Implied && a.Def == b.Def && slices.Equal(a.Args, b.Args) &&
		a.Term == b.Term && a.Condition == b.Condition && slices.Equal(a.Binder, b.Binder) && a.Origin == b.Origin
}

func sameHeaderFacts(a, b *model.Facts) bool {
	if a == nil || b == nil {
		return a == b
	}
	return len(a.Diagnostics)+len(b.Diagnostics)+len(a.Uses)+len(b.Uses) == 0 && a.Broken == b.Broken &&
		slices.Equal(a.Nodes, b.Nodes) && maps.Equal(a.Constants, b.Constants) &&
		slices.EqualFunc(a.Targets, b.Targets, sameTarget) && slices.EqualFunc(a.Demands, b.Demands, sameDemand)
}

func sameTarget(a, b model.Target) bool {
	return a.Kind == b.Kind && a.Index == b.Index && a.Def == b.Def && slices.Equal(a.Args, b.Args)
}

func sameDemand(a, b model.Demand) bool {
	return a.Node == b.Node && a.Def == b.Def && slices.Equal(a.Args, b.Args) && a.InConstant == b.InConstant &&
		samePredicate(a.Predicate, b.Predicate)
}
