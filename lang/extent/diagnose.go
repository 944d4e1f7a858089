package extent

import (
	"slices"
	"strings"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/lower"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// maxQuoted is how many bytes of an expression a message quotes.
const maxQuoted = 60

// quote returns the text of a node on one line, cut short if it is long.
func quote(n syntax.Node) string {
	text, cut := n.Spelling(), ""
	if len(text) > maxQuoted {
		text, cut = strings.ToValidUTF8(text[:maxQuoted], ""), "…"
	}
	return text + cut
}

// report words an access that is out of range, or in a stencil one that is not proved to be in range.
func (j *judge) report(a *access, v verdict) *diag.Diagnostic {
	d := diag.Warningf(diag.IndexOutOfBounds, a.node, "`%s` is out of bounds", quote(a.node))
	isKnown := a.isKnown()
	switch {
	case v.bounds != OutOfRange:
		d.Message = "`" + quote(a.node) + "` is not proved to be in bounds"
	case isKnown && v.presumed && j.hasGuardWithout(a, j.isRunTime) && !j.stencil:
		return nil
	case isKnown:
		d.Message += j.outcome(a, v)
	default:
		if len(v.witness) > 0 {
			d.Message += " with `" + strings.ReplaceAll(v.witness.String(), ", ", "`, `") + "`"
		}
		if d.Message += j.outcome(a, v); v.presumed {
			d.Notef("it fails whenever the tests before it let it run")
		}
	}
	if a.length != nil {
		d.Labelf("`%s` has the length `%s`", quote(a.node.Value()), a.length)
	}
	if j.stencil {
		d.Notef("a `#[stencil]` function must prove each direct access in range")
	}
	if j.stencil || isKnown && j.isEvident(a.node.Right()) && !j.hasGuardWithout(a, j.isHiddenFromRust) {
		d.Severity = diag.Error
	}
	if clause := j.clauseFor(a); clause != nil {
		if edits := lower.AddCondition(j.db, j.def, clause); len(edits) > 0 {
			d.Helpf("add `where const { %s }`", clause).WithFix("Add `where const { "+clause.String()+" }`", edits...)
		}
	}
	return d
}

// outcome says what the index comes to for the witness.
func (j *judge) outcome(a *access, v verdict) string {
	if v.negative != nil {
		return ": `" + v.negative.String() + "` goes below zero"
	}
	index, length := j.folded(v.witness.Apply(a.index)), j.folded(v.witness.Apply(a.length))
	if index == nil || length == nil {
		return ""
	}
	return ": the length is " + length.String() + " but the index is " + index.String()
}

// isEvident reports whether Rust knows the value of a constant index too, and so makes its overrun an error.
// It does not look into calls, tables, generic constants, or variables whose address is taken.
func (j *judge) isEvident(n syntax.Node) bool {
	return !j.mentions(n, func(part syntax.Node) bool {
		l := j.localOf(part)
		isGeneric := constexpr.FlagsOf(j.facts.TargetOf(part).Args)&constexpr.HasParam != 0
		return isCall(part) || part.Kind() == syntax.Index || isGeneric || l != nil && l.borrowed
	})
}

// hasGuardWithout reports whether a test before the access, which the analysis did not follow, has no part that varies.
// It may then be known to be false.
func (j *judge) hasGuardWithout(a *access, varies func(syntax.Node) bool) bool {
	for s := range a.path.steps {
		if s.test.Exists() && !j.mentions(s.test, varies) {
			return true
		}
	}
	return false
}

// isHiddenFromRust is isRunTime but for the variables of a `let mut`, whose values Rust follows for a while.
func (v *values) isHiddenFromRust(n syntax.Node) bool {
	if target := v.facts.TargetOf(n); target.Kind == model.ToLocal {
		if local := v.facts.Locals[target.Index]; local.Mutable && int(local.Name.ID()) >= n.Tree().HeaderLen() {
			return false
		}
	}
	return v.isRunTime(n)
}

func (v *values) isRunTime(n syntax.Node) bool {
	if v.facts.TargetOf(n).Kind == model.ToLocal {
		l := v.localOf(n)
		return l == nil || !l.source.Exists()
	}
	callee := v.facts.TargetOf(n.Callee()).Def
	return isCall(n) && (callee == nil || callee.Kind == resolve.Fn)
}

// mentions reports whether a part of n outside const blocks, or of the value of a variable that it reads, has a
// property. It says yes where there is too much to look at.
func (v *values) mentions(n syntax.Node, has func(syntax.Node) bool) bool {
	pending := []syntax.Node{n}
	for i := 0; i < len(pending); i++ {
		switch part := pending[i]; {
		case len(pending) > maxTermSize || has(part):
			return true
		case v.localOf(part) != nil:
			pending = append(pending, v.localOf(part).source)
		case part.Exists() && part.Kind() != syntax.ConstBlock:
			pending = slices.AppendSeq(pending, part.Children())
		}
	}
	return false
}

// clauseFor returns a condition on the const parameters that puts the access in range and still lets it run, or nil.
func (j *judge) clauseFor(a *access) *Term {
	if a.index == nil || a.length == nil || j.def.Parent.Kind == resolve.Impl && j.db.Signature(j.def.Parent).Trait != nil {
		return nil
	}
	margins, err := ranges{&j.values, a.path}.interval(affineOf(a.index)).Margins(affineOf(a.length))
	if err != nil {
		return nil
	}
	needed := constexpr.True
	for _, margin := range margins {
		if _, isNumber := margin.Number(); !margin.IsNatural() && (isNumber || margin.NotNegative() == nil) {
			return nil
		} else if !margin.IsNatural() {
			needed = constexpr.And(needed, margin.NotNegative())
		}
	}
	if needed == constexpr.True || needed.Has(constexpr.HasBound) {
		return nil
	}
	clause, reached := j.assumptions().Missing(needed), a.reached().may
	if clause == nil || j.satisfy(constexpr.And(clause, reached)).Answer != constexpr.Proved {
		return nil
	}
	for _, f := range failures(a) {
		if j.satisfy(constexpr.And(clause, firstToFail(a, reached, f.when))).Answer != constexpr.Refuted {
			return nil
		}
	}
	return clause
}
