package ide

import (
	"strings"

	"tally/constexpr"
	"tally/lang/flow"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// addMissingArms offers to make the match at a node exhaustive.
func (it *item) addMissingArms(n syntax.Node) []Action {
	match := ancestor(n, syntax.Match, syntax.Arm, syntax.Let)
	if match.Kind() != syntax.Match {
		return nil
	}
	var arms []string
	paths := it.pathsOfTypesIn(it.typeOf(match.Value()), it.scopeAt(match))
	for _, pattern := range flow.MissingArms(it.db, it.factsOf(match), match) {
		arms = append(arms, qualified(pattern, paths)+" => todo!()")
	}
	edits, ok := appendToList(match, arms)
	if !ok {
		return nil
	}
	return []Action{{Title: "Add the missing arms", Edits: edits}}
}

// pathsOfTypesIn gives, by name, the paths of the structs and enums in a type that are not in scope under their names.
func (v *view) pathsOfTypesIn(t *term, scope *resolve.Def) map[string]string {
	paths, seen := map[string]string{}, map[*resolve.Def]bool{}
	for queue := []*term{t}; len(queue) > 0 && queue[0] != nil; queue = queue[1:] {
		constexpr.Walk(queue[0], func(part *term) bool {
			if adt := model.DefOf(part); part.Kind == constexpr.Adt && !seen[adt] {
				if seen[adt] = true; v.db.Lookup(scope, adt.Name, resolve.Types).Def == nil {
					paths[adt.Name] = v.pathTo(adt, scope)
				}
				for _, variant := range v.db.Signature(adt).Variants {
					for _, field := range variant.Fields {
						queue = append(queue, field.Type)
					}
				}
			}
			return !part.IsConst()
		})
	}
	return paths
}

// qualified replaces the first segments of the paths in a pattern.
func qualified(pattern string, paths map[string]string) string {
	return replaceTokens(pattern, func(before, token string) string {
		if path := paths[token]; path != "" && !strings.HasSuffix(before, "::") {
			return path
		}
		return token
	})
}
