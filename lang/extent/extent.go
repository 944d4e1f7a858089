// Package extent finds out which indices a function touches: it checks accesses against lengths, holds #[stencil]
// functions to their forms, and sums up the extents, intervals and gaps of each array.
//
// One walk over the body records each access with the conditions that lead to it (walk.go, path.go), reading
// expressions as constants over the const parameters and loop variables (values.go, calls.go, patterns.go).
// Interval arithmetic settles nearly every access (ranges.go); only the rest reach the prover (bounds.go).
package extent

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Term is a type or a constant.
type Term = constexpr.Term

// Check returns the index-out-of-bounds and illegal-indirection diagnostics of an item with the checked body facts.
// It may evaluate the constants that the body names.
func Check(db model.Program, def *resolve.Def, facts *model.Facts) []*diag.Diagnostic {
	b := inspect(db, def, facts, false)
	if b == nil {
		return nil
	}
	var diagnostics []*diag.Diagnostic
	j := judge{body: b}
	for _, a := range b.accesses {
		var d *diag.Diagnostic
		if b.stencil {
			d = j.checkInStencil(a)
		} else if v := j.decide(a); v.bounds == OutOfRange {
			d = j.report(a, v)
		}
		if d != nil {
			diagnostics = append(diagnostics, d)
		}
	}
	return diagnostics
}

// Analyze returns the extents, intervals and gaps of a function, or nil if it has errors or indexes no array.
func Analyze(db model.Program, def *resolve.Def, facts *model.Facts) *Analysis {
	b := inspect(db, def, facts, true)
	if b == nil || len(b.accesses) == 0 {
		return nil
	}
	return summarize(b)
}

// Describe analyses the items, in order. It passes over those that are no functions or index no array.
func Describe(db model.Program, defs []*resolve.Def) *Report {
	report := &Report{Functions: []*Function{}}
	for _, def := range defs {
		if def.Kind != resolve.Fn {
			continue
		}
		if analysis := Analyze(db, def, db.Body(def)); analysis != nil {
			report.Functions = append(report.Functions, analysis.Function)
		}
	}
	return report
}

// body is what the walk finds in one function.
type body struct {
	values
	accesses []*access
	// always holds what the function's const blocks assert, wherever they stand.
	always *step
}

// inspect walks a function's body, or returns nil if it has no access of interest. Outside a stencil that is one
// to an array, unless all are asked for.
func inspect(db model.Program, def *resolve.Def, facts *model.Facts, all bool) *body {
	if def.Kind != resolve.Fn || facts == nil || facts.Broken {
		return nil
	}
	root := def.Item.Root()
	stencil := root.Attribute("stencil").Exists()
	for id, tree := syntax.ID(root.Tree().HeaderLen()), root.Tree(); int(id) < tree.Len(); id++ {
		n := tree.Node(id)
		if n.Kind() == syntax.Index && (all || stencil || mayBeJudged(facts, n)) {
			b := &body{values: values{db: db, def: def, facts: facts, stencil: stencil, locals: make([]local, len(facts.Locals))}}
			(&walker{body: b}).visit(root.Body(), nil)
			return b
		}
	}
	return nil
}

// mayBeJudged reports whether an Index node is into an array, by something other than a variable that changes.
func mayBeJudged(facts *model.Facts, n syntax.Node) bool {
	if index := facts.TargetOf(n.Right()); index.Kind == model.ToLocal && facts.Locals[index.Index].Mutable {
		return false
	}
	t := sequenceOf(facts, n.Value())
	return t != nil && t.Kind == constexpr.Array
}
