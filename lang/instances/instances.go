// Package instances checks the concrete instances of generic code.
//
// From each body without generics it follows the generic functions and constants that are used, with their
// arguments filled in, and evaluates the constants in each. The workspace remembers the [Outcome] of every instance,
// so each is visited once however many bodies reach it.
package instances

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// Program is what the check asks of the workspace.
type Program interface {
	model.Program
	// Instance returns the outcome of [Visit]. That is [Recursion] for an instance that reaches the asking one, and
	// [Endless] for one that starts too long a chain.
	Instance(def *resolve.Def, args []*model.Term) *Outcome
	// Extends reports whether the library, given a struct or enum, may call generic code of the program.
	Extends(adt *resolve.Def) bool
}

// Outcome says whether an instance and all that it reaches are sound. It is nil if they are.
type Outcome struct {
	fault *fault
	// recursive lists the uses of instances that lead back to this one. They are left to whoever is outside the
	// recursion, and so can ask for their outcomes.
	recursive []edge
}

// The outcomes that the workspace gives of its own accord.
var (
	Recursion = &Outcome{}
	Endless   = &Outcome{fault: &fault{}}
)

// edge is a use of an instance.
type edge struct {
	from model.Frame
	to   model.Instance
}

// fault is a chain of uses that ends in a failure, or in that of Endless.
type fault struct {
	at      model.Frame
	failure *model.Failure
	next    *fault
}

// visitor goes through the uses in one instance.
type visitor struct {
	db     Program
	facts  *model.Facts
	args   []*model.Term
	// taken remembers the value of each `if const` condition, which is nil if it fails.
	taken map[syntax.ID]*model.Term
	// derivedFor holds the types whose derived methods have been followed for the present use.
	derivedFor map[*model.Term]bool
}

// Check returns an error for each use, in a body without generics, that leads to an instance that fails.
func Check(db Program, facts *model.Facts) (found []*diag.Diagnostic) {
	if facts.Broken {
		return nil
	}
	v := visitor{db: db, facts: facts}
	for _, use := range facts.Uses {
		edges, f := v.step(use)
		if f != nil {
			if d := f.failure.Diagnose(f.at.Node); d != nil {
				found = append(found, d)
			}
		}
		for _, e := range edges {
			if f := follow(db, e, db.Instance(e.to.Def, e.to.Args)); f != nil {
				found = append(found, report(db, e, f))
				break
			}
		}
	}
	if len(found) > 0 {
		return found
	}
	if f := v.locals(); f != nil && !f.failure.Reported() {
		return []*diag.Diagnostic{f.failure.DiagnoseAt(f.at.Node)}
	}
	return nil
}

// Visit checks one instance, and those that it uses.
func Visit(db Program, def *resolve.Def, args []*model.Term) *Outcome {
	if def.Kind == resolve.Struct || def.Kind == resolve.Enum {
		return visitType(db, def, args)
	}
	facts := db.Body(def)
	if facts == nil || facts.Broken {
		return nil
	}
	v := visitor{db: db, facts: facts, args: args}
	if f := v.header(); f != nil && !f.failure.Reported() {
		return &Outcome{fault: f}
	}
	var recursive []edge
	for _, use := range facts.Uses {
		edges, f := v.step(use)
		if f != nil && !f.failure.Reported() {
			return &Outcome{fault: f}
		}
		for _, e := range edges {
			outcome := db.Instance(e.to.Def, e.to.Args)
			if outcome == Recursion {
				recursive = append(recursive, e)
			} else if f := follow(db, e, outcome); f != nil {
				return &Outcome{fault: f}
			}
		}
	}
	if f := v.locals(); f != nil && !f.failure.Reported() {
		return &Outcome{fault: f}
	}
	// A constant is evaluated last, as it may enter what has failed above.
	if def.Kind == resolve.Const {
		named := constexpr.NewNamed(db.Instantiate(db.Signature(def).Type, args), def, args...)
		if _, failure := db.Evaluate(named); failure != nil && !failure.Reported() {
			return &Outcome{fault: &fault{failure: failure}}
		}
	}
	if len(recursive) > 0 {
		return &Outcome{recursive: recursive}
	}
	return nil
}

// follow returns the nearest fault that a use leads to, given the outcome of the instance that it names.
func follow(db Program, e edge, outcome *Outcome) *fault {
	if outcome == nil {
		return nil
	}
	type stop struct {
		outcome *Outcome
		from    model.Frame
		parent  *stop
	}
	seen := map[*Outcome]bool{outcome: true, nil: true}
	for queue := []*stop{{outcome: outcome, from: e.from}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if f := at.outcome.fault; f != nil {
			for ; at != nil; at = at.parent {
				f = &fault{at: at.from, next: f}
			}
			return f
		}
		for _, next := range at.outcome.recursive {
			if outcome := db.Instance(next.to.Def, next.to.Args); !seen[outcome] {
				seen[outcome], queue = true, append(queue, &stop{outcome, next.from, at})
			}
		}
	}
	return nil
}

func (v *visitor) frame(n syntax.Node) model.Frame {
	return model.Frame{Node: n, Def: v.facts.Def, Args: v.args}
}

// header evaluates the constants in the header, which a generic user has taken to be in range.
func (v *visitor) header() *fault {
	for _, p := range v.db.Predicates(v.facts.Def) {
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

func (v *visitor) fold(t *model.Term, at syntax.Node) (*model.Term, *fault) {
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
		if args[i] = v.db.Instantiate(arg, v.args); args[i].Has(constexpr.HasError | constexpr.Open) {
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
	case !mentionsOwn(instance.Args, nil, nil) && instance.Def.Library:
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
	if args = args[:len(v.db.Generics(trait).Params)]; traits.Implements(v.db, nil, trait, args...) {
		return nil
	}
	message := "no impl of `" + model.TraitName(trait, args) + "` applies to `" + args[0].String() + "`"
	return &fault{at: v.frame(at), failure: &model.Failure{Code: diag.ConstEval, Message: message}}
}

// mentionsOwn reports whether terms, with args for their parameters, name a struct or enum of the program that
// passes a test, if one is given. Without one, the library has nothing to check and runs none of the program's impls.
func mentionsOwn(terms, args []*model.Term, test func(*resolve.Def) bool) (found bool) {
	visit := func(part *model.Term) bool {
		switch {
		case found:
		case part.Kind == constexpr.Param && int(part.Index) < len(args):
			found = mentionsOwn(args[part.Index:part.Index+1], nil, test)
		case part.Kind == constexpr.Projection:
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
