package ide

import (
	"strings"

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
		arms = append(arms, pattern+" => todo!(),")
	}
	edit, ok := appendInBraces(match, strings.Join(arms, "\n"))
	if !ok || len(arms) == 0 {
		return nil
	}
	edits := []Edit{edit}
	if last := match.At(match.Len() - 1).Body(); last.Exists() && last.Kind() != syntax.Block {
		after := last.After().Span()
		if after.End = edit.Span.Start; !strings.HasPrefix(oneLine(after.Text()), ",") {
			edits = []Edit{{last.After().Span(), ","}, edit}
		}
	}
	return []Action{{Title: "Add the missing arms", Edits: edits}}
}
