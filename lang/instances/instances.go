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
