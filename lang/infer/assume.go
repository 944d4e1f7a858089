package infer

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/lower"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// offerAssumption adds to an error the fixes that make its unproven condition an assumption.
func (c *Checker) offerAssumption(e traits.Error) {
	if e.Unproven == nil || c.Header {
		return
	}
	if condition := c.plainIfThatProves(e); condition.Exists() {
		e.Helpf("a plain `if` gives no assumption; write `if const { %s }`", condition.Text()).WithFix("Change `if` to `if const`",
			diag.Edit{Place: condition.Before(), Text: "const { "}, diag.Edit{Place: condition.After(), Text: " }"})
		return
	}
	OfferClause(c.DB, c.Owner(), c.Solver, e)
}

// plainIfThatProves returns the condition of the innermost enclosing `if` that would serve as an `if const`.
func (c *Checker) plainIfThatProves(e traits.Error) syntax.Node {
	for inner, n := e.Site.Node, e.Site.Node.Parent(); n.Exists(); inner, n = n, n.Parent() {
		condition := n.Condition()
		if n.Kind() != syntax.If || inner == condition || condition.Kind() == syntax.ConstBlock {
			continue
		}
		assumption, _ := c.Tree(condition)
		if assumption == nil {
			continue
		}
		if inner != n.Body() {
			assumption = constexpr.Not(assumption)
		}
		guard := &model.Guard{Assumption: assumption, Outer: e.Site.Guard}
		if c.Solver.Context(guard).Prove(e.Unproven).Answer == constexpr.Proved {
			return condition
		}
	}
	return syntax.Node{}
}

// OfferClause adds to an error in def the `where const` that would mend it.
func OfferClause(db model.Program, def *resolve.Def, solver *traits.Solver, e traits.Error) {
	if e.Unproven == nil || e.Unproven.Has(constexpr.HasInfer|constexpr.HasPlaceholder|constexpr.HasError) {
		return
	}
	params, last := map[*Term]bool{}, -1
	constexpr.Walk(e.Unproven, func(part *Term) bool {
		if part.Kind == constexpr.Param {
			params[part], last = true, max(last, int(part.Index))
		}
		return part.Has(constexpr.HasParam)
	})
	// To pin the one parameter of a wrong size would hide the mistake, not mend it.
	if e.Code == diag.ConstMismatch && len(params) < 2 {
		return
	}
	// An item of a trait's impl may assume no more than the trait's does, but the impl itself may.
	if def.IsAssociated() && db.Syntax(def.Parent).Trait().Exists() {
		if last >= db.Generics(def).Inherited {
			return
		}
		def = def.Parent
	}
	missing := solver.Context(e.Site.Guard).Missing(e.Unproven)
	if missing == nil {
		return
	}
	if edits := lower.AddCondition(db, def, missing); edits != nil {
		clause := "`where const { " + missing.String() + " }`"
		e.Helpf("add %s", clause).WithFix("Add "+clause, edits...)
	}
}
