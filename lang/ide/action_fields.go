package ide

import (
	"slices"

	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// addMissingFields offers to complete the struct literal that starts at a node.
func (it *item) addMissingFields(n syntax.Node) []Action {
	literal := ancestor(n, syntax.StructLit)
	if !literal.Callee().Contains(n) || literal.Value().Exists() {
		return nil
	}
	var texts []string
	for _, field := range it.unwrittenFields(literal, syntax.Node{}) {
		texts = append(texts, spellName(field.Name)+": todo!()")
	}
	edits, ok := appendToList(literal, texts)
	if !ok {
		return nil
	}
	return []Action{{Title: "Add the missing fields", Edits: edits}}
}

// unwrittenFields returns the visible fields that a struct's literal or pattern lacks, or has only around a node.
func (it *item) unwrittenFields(literal, except syntax.Node) []model.Field {
	owner := it.used(literal)
	if !owner.is(resolve.Struct) && !owner.is(resolve.Variant) {
		return nil
	}
	written := map[string]bool{}
	for _, field := range literal.Items() {
		written[field.Name().Text()] = !field.Contains(except)
	}
	return slices.DeleteFunc(slices.Clone(traits.Fields(it.db, owner.def)), func(field model.Field) bool {
		return written[field.Name] || owner.is(resolve.Struct) && !resolve.Sees(it.scopeAt(literal), owner.def, field.Node)
	})
}
