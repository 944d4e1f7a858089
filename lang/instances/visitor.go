package instances

import (
	"cmp"
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// visitor goes through the uses in one instance.
type visitor struct {
	db    Program
	facts *model.Facts
	args  []*model.Term
	// taken remembers the value of each `if const` condition, which is nil if it fails.
	taken map[syntax.ID]*model.Term
	// derivedFor holds the types whose derived methods have been followed for the present use.
	derivedFor map[*model.Term]bool
}

func (v *visitor) frame(n syntax.Node) model.Frame {
	return model.Frame{Node: n, Def: v.facts.Def, Args: v.args}
}

// header evaluates the constants in the header, which a generic user has taken to be in range.
func (v *visitor) header() *fault {
	generics := v.db.Generics(v.facts.Def)
	for i, param := range generics.Params {
		if param.IsConst() && param.Type.Has(constexpr.HasParam) && v.args[i].IsConst() && traits.NonStructural(v.db, v.args[i].Type) != nil {
			message := "`" + v.args[i].Type.String() + "` cannot be the type of a const parameter"
			return &fault{at: v.frame(generics.Nodes[i]), failure: &model.Failure{Code: diag.ConstParamType, Message: message}}
		}
	}
	for _, p := range v.db.Predicates(v.facts.Def) {
		if f := v.bound(p); f != nil {
			return f
		}
		term := p.Term
		if p.Kind == model.Holds {
			term = p.Condition
		}
		if p.Kind != model.Holds && p.Kind != model.Evaluates || len(p.Binder) > 0 {
			continue
		}
		if _, f := v.fold(term, p.Origin); f != nil {
			return f
		}
	}
	return nil
}

// bound makes sure of a bound that a generic user has proved with an impl whose conditions may overflow.
func (v *visitor) bound(p model.Predicate) *fault {
	if p.Kind != model.Implements || p.Def.Library || p.Binder != nil || !slices.ContainsFunc(v.args, hasConstant) {
		return nil
	}
	goal := v.db.Instantiate(constexpr.NewTuple(p.Args...), v.args)
	if goal.Has(constexpr.HasError) {
		return nil
	}
	return v.unimplemented(p.Def, goal.Args, cmp.Or(p.Origin, v.db.Syntax(v.facts.Def).Name()))
}

func (v *visitor) fold(t *model.Term, at syntax.Node) (*model.Term, *fault) {
	if value := constexpr.Compute(t, v.args); value != nil {
		return value, nil
	}
	value, failure := traits.Fold(v.db, constexpr.Substitute(t, v.args))
	if failure != nil {
		return nil, &fault{at: v.frame(at), failure: failure}
	}
	return value, nil
}

// step evaluates a use, or returns the instances that it needs checked.
func (v *visitor) step(use model.Use) ([]edge, *fault) {
	if use.Kind == model.UsesItem && use.Def.Library && !mentionsOwn(use.Args, v.args, nil) {
		return nil, nil
	}
	if taken, f := v.enters(use.Guard); !taken {
		return nil, f
	}
	switch use.Kind {
	case model.UsesTerm:
		_, f := v.fold(use.Term, use.Node)
		return nil, f
	case model.UsesBlock:
		_, f := v.block(use.Node)
		return nil, f
	}
	args := make([]*model.Term, len(use.Args))
	for i, arg := range use.Args {
		if args[i] = constexpr.Compute(arg, v.args); args[i] == nil {
			args[i] = v.db.Instantiate(arg, v.args)
		}
		if args[i].Has(constexpr.HasError | constexpr.Open) {
			return nil, v.whyInvalid(arg, use.Node)
		}
	}
	clear(v.derivedFor)
	return v.dispatch(use.Def, args, use.Node)
}

func (v *visitor) block(n syntax.Node) (*model.Term, *fault) {
	value, failure := v.db.EvaluateNode(v.facts, n, v.args)
	if failure == nil {
		return value, nil
	}
	if len(failure.Stack) > 0 {
		return nil, &fault{at: model.Frame{Node: n}, failure: failure}
	}
	return nil, &fault{at: v.frame(n), failure: failure}
}

// enters reports whether the instance takes a branch of an `if const`. A fault is returned only the first time.
func (v *visitor) enters(guard *model.Guard) (taken bool, f *fault) {
	if guard == nil {
		return true, nil
	}
	value, known := v.taken[guard.Block.ID()]
	if !known {
		if taken, f = v.enters(guard.Outer); taken {
			value, f = v.condition(guard.Block)
		}
		if v.taken == nil {
			v.taken = map[syntax.ID]*model.Term{}
		}
		v.taken[guard.Block.ID()] = value
	}
	return value == constexpr.NewBool(guard.Taken), f
}

func (v *visitor) condition(block syntax.Node) (*model.Term, *fault) {
	if tree := v.facts.Constants[block.ID()]; tree != nil {
		return v.fold(tree, block)
	}
	return v.block(block)
}

// whyInvalid finds the constant in a generic argument that fails.
func (v *visitor) whyInvalid(arg *model.Term, at syntax.Node) (f *fault) {
	constexpr.Walk(arg, func(part *model.Term) bool {
		if f == nil && part.IsConst() {
			_, f = v.fold(part, at)
		}
		return f == nil && !part.IsConst()
	})
	return f
}

// dispatch returns the instances that a concrete use runs, leaving out those that cannot fail.
func (v *visitor) dispatch(def *resolve.Def, args []*model.Term, at syntax.Node) ([]edge, *fault) {
	instance := v.db.Resolve(def, args)
	switch {
	case instance.Def == nil:
		return nil, v.whyUnresolved(def, args, at)
	case len(instance.Args) == 0:
		return nil, nil
	case instance.Def.Library && !mentionsOwn(instance.Args, nil, nil):
		return nil, nil
	case instance.Structural:
		return v.derived(def, args, at), nil
	case instance.Def.Library && !mentionsOwn(instance.Args, nil, v.db.Extends):
		return nil, nil
	case instance.Def.Kind != resolve.Fn && instance.Def.Kind != resolve.Const:
		return nil, nil
	}
	return []edge{{v.frame(at), instance}}, nil
}

// whyUnresolved returns the fault of a trait's item whose impl, chosen while generic, does not apply after all.
func (v *visitor) whyUnresolved(def *resolve.Def, args []*model.Term, at syntax.Node) *fault {
	trait := def.Parent
	if len(v.args) == 0 || trait.Kind != resolve.Trait {
		return nil
	}
	return v.unimplemented(trait, args[:len(v.db.Generics(trait).Params)], at)
}

func (v *visitor) unimplemented(trait *resolve.Def, args []*model.Term, at syntax.Node) *fault {
	if v.db.Decide(constexpr.NewProjection(trait, args...)) != nil {
		return nil
	}
	message := "no impl of `" + model.TraitName(trait, args) + "` applies to `" + args[0].String() + "`"
	return &fault{at: v.frame(at), failure: &model.Failure{Code: diag.ConstEval, Message: message}}
}

// largestSearched is the size from which a type is taken to hold what is looked for, since searching each of a chain
// of growing types would take quadratic time.
const largestSearched = 256

// mentionsOwn reports whether terms, with args for their parameters, name a struct or enum of the program that
// passes a test, if one is given. Without one, the library has nothing to check and runs none of the program's impls.
func mentionsOwn(terms, args []*model.Term, test func(*resolve.Def) bool) (found bool) {
	visit := func(part *model.Term) bool {
		switch {
		case found:
		case part.Kind == constexpr.Param && int(part.Index) < len(args):
			found = mentionsOwn(args[part.Index:part.Index+1], nil, test)
		case part.Kind == constexpr.Projection || part.Size > largestSearched:
			found = true
		case part.Kind == constexpr.Adt && !model.DefOf(part).Library:
			found = test == nil || test(model.DefOf(part))
		}
		return !found
	}
	for _, t := range terms {
		constexpr.Walk(t, visit)
	}
	return found
}

func hasConstant(t *model.Term) (found bool) {
	constexpr.Walk(t, func(part *model.Term) bool {
		found = found || part.IsConst() || part.Size > largestSearched
		return !found
	})
	return found
}
