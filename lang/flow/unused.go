package flow

import (
	"strings"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/syntax"
)

// Unused returns a warning for each variable of the item at root that is never read. Broken code gets none, as
// the read may be in the part that was not understood.
func Unused(facts *model.Facts, root syntax.Node) []*diag.Diagnostic {
	if facts.Broken || len(facts.Locals) == 0 {
		return nil
	}
	tree := root.Tree()
	// A mention is a read unless it binds the local or is assigned to.
	reads := append(make([]int32, 0, 32), make([]int32, len(facts.Locals))...) // on the stack, for most bodies
	count := func(n syntax.Node, by int32) {
		if index, ok := localOf(facts, n); ok {
			reads[index] += by
		}
	}
	for id := range syntax.ID(tree.Len()) {
		switch n := tree.Node(id); n.Kind() {
		case syntax.Name:
			count(n, 1)
		case syntax.Binding:
			count(n.Name(), -1)
		case syntax.Assign:
			if n.Op() == constexpr.OpNone || facts.TargetOf(n).Kind == model.NoTarget {
				eachAssignee(n.Left(), func(place syntax.Node) { count(place, -1) })
			}
		}
	}
	var warnings map[int32]*diag.Diagnostic
	var ordered []*diag.Diagnostic
	for index, local := range facts.Locals {
		if name := local.Name.Text(); reads[index] == 0 && name != "self" && !strings.HasPrefix(name, "_") {
			d := diag.Warningf(diag.UnusedVariables, local.Name, "the variable `%s` is never read", name).
				Helpf("if that is intended, call it `_%s`", name).WithFix("Rename to `_" + name + "`")
			if warnings == nil {
				warnings = map[int32]*diag.Diagnostic{}
			}
			warnings[int32(index)], ordered = d, append(ordered, d)
		}
	}
	for id := syntax.ID(1); warnings != nil && int(id) < tree.Len(); id++ {
		if index, ok := localOf(facts, tree.Node(id)); ok && warnings[index] != nil {
			fix := &warnings[index].Fixes[0]
			fix.Edits = append(fix.Edits, underscore(tree.Node(id))...)
		}
	}
	return ordered
}

// underscore returns the edits that put `_` before a mention of a local.
func underscore(name syntax.Node) []diag.Edit {
	binding, field := name.Parent(), name.Parent()
	if binding.Kind() == syntax.Binding {
		field = binding.Parent()
	}
	renamed := diag.Edit{Place: name, Text: "_" + name.Text()}
	if !field.Is(syntax.Shorthand) {
		return []diag.Edit{renamed}
	}
	// The field keeps its name, which goes before any `ref` or `mut`.
	spelled := field.Text()
	start := strings.LastIndex(spelled, name.Text())
	return []diag.Edit{{Place: field, Text: spelled[start:] + ": " + strings.TrimSuffix(spelled[:start], "r#") + renamed.Text}}
}
