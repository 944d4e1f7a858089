package ide

import (
	"slices"

	"tally/lang/diag"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

// ActionKind says what sort of change an action is.
type ActionKind uint8

// The kinds of action.
const (
	QuickFix ActionKind = iota
	Rewrite
	Extract
)

// Action is a change that can be offered.
type Action struct {
	Title     string
	Kind      ActionKind
	Edits     []Edit
	Fixes     *diag.Diagnostic // or nil
	Preferred bool
}

// CodeActions returns the fixes for the diagnostics at a range, and then the rewrites at its start.
func CodeActions(s *workspace.Snapshot, path string, start, end int) (actions []Action) {
	v := open(s, path)
	if v == nil {
		return nil
	}
	for _, d := range v.diagnosticsNear(start, end) {
		fixes := v.fixesFor(d)
		for i := range fixes {
			fixes[i].Fixes, fixes[i].Preferred = d, i == 0
		}
		actions = append(actions, fixes...)
	}
	if it, n := nodeAt(s, path, start); it != nil && it.isChecked() {
		actions = slices.Concat(actions, it.replaceUnderscore(n), it.simplifyConstant(n))
	}
	for _, action := range actions {
		sortEdits(action.Edits)
	}
	return actions
}

// diagnosticsNear returns the diagnostics that touch a range, or if there are none those that start on its first line.
func (v *view) diagnosticsNear(start, end int) []*diag.Diagnostic {
	var touching, onLine []*diag.Diagnostic
	src := v.file.Source
	for _, d := range v.snapshot.Diagnostics(src.Path) {
		if span := d.Place.Span(); touches(span, start, end) {
			touching = append(touching, d)
		} else if src.LineOf(span.Start) == src.LineOf(start) {
			onLine = append(onLine, d)
		}
	}
	if touching == nil {
		return onLine
	}
	return touching
}

// fixers make the fixes that take too much work to come with every diagnostic, given the node at its start.
var fixers = map[diag.Code]func(*item, syntax.Node) []Action{
	diag.Unresolved:      (*item).importName,
	diag.Arity:           (*item).addMissingFields,
	diag.ImplMismatch:    (*item).addMissingMembers,
	diag.NonExhaustive:   (*item).addMissingArms,
	diag.ConstTooComplex: (*item).extractConstant,
}

// fixesFor returns the fixes that are made for a diagnostic here, and then those that it carries.
func (v *view) fixesFor(d *diag.Diagnostic) (fixes []Action) {
	if fixer := fixers[d.Code]; fixer != nil {
		if it, n := nodeAt(v.snapshot, v.file.Source.Path, d.Place.Span().Start); it != nil && it.isChecked() {
			fixes = fixer(it, n)
		}
	}
	for _, fix := range d.Fixes {
		action := Action{Title: fix.Title}
		for _, edit := range fix.Edits {
			action.Edits = append(action.Edits, Edit{edit.Place.Span(), edit.Text})
		}
		fixes = append(fixes, action)
	}
	return fixes
}
