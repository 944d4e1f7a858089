package ide

import (
	"tally/lang/flow"
	"tally/lang/syntax"
)

// addMissingArms offers to make the match at a node exhaustive.
func (it *item) addMissingArms(n syntax.Node) []Action {
	match := ancestor(n, syntax.Match, syntax.Arm, syntax.Let)
	if match.Kind() != syntax.Match {
		return nil
	}
	var arms []string
	for _, pattern := range flow.MissingArms(it.db, it.factsOf(match), match) {
		arms = append(arms, pattern+" => todo!()")
	}
	edits, ok := appendToList(match, arms)
	if !ok {
		return nil
	}
	return []Action{{Title: "Add the missing arms", Edits: edits}}
}
