package graph

import (
	"fmt"
	"strings"

	"tally/lang/diag"
)

// namedOthers is how many of a tangle's other members a note names before it counts the rest.
const namedOthers = 100

// Step is one member of a cycle.
type Step struct {
	Name string
	// Declared is the member's own place, and Mention is where it names the next member.
	Declared, Mention diag.Place
}

// Report returns the one error of a tangle, at the first step of path: "`A` needs itself: A -> B -> A".
// what is the claim after the name, here "needs itself". others are the tangle's members that are not on the path.
func Report(code diag.Code, what string, path []Step, others []string) *diag.Diagnostic {
	var spelled strings.Builder
	for _, step := range path {
		spelled.WriteString(step.Name + " -> ")
	}
	first := path[0]
	d := diag.Errorf(code, first.Declared, "`%s` %s: %s%s", first.Name, what, spelled.String(), first.Name)
	for i, step := range path {
		place := step.Mention
		if place == nil {
			place = step.Declared
		}
		d.Relatef(place, "`%s` needs `%s` here", step.Name, path[(i+1)%len(path)].Name)
	}
	if len(others) > 0 {
		list := "`" + strings.Join(others[:min(len(others), namedOthers)], "`, `") + "`"
		if len(others) > namedOthers {
			list += fmt.Sprintf(" and %d more", len(others)-namedOthers)
		}
		d.Notef("the same tangle also holds %s", list)
	}
	return d
}
