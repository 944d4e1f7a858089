package traits

import (
	"slices"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
)

// Unconstrained returns the parameters of an impl that its header does not determine.
func Unconstrained(db model.Program, impl *resolve.Def) []*Term {
	generics := db.Generics(impl)
	if len(generics.Params) == 0 {
		return nil
	}
	known, constants := map[*Term]bool{}, []*Term(nil)
	learn := func(t *Term) {
		constexpr.Walk(t, func(part *Term) bool {
			if part.IsConst() {
				constants = append(constants, part)
			}
			known[part] = true
			return part.Has(constexpr.HasParam) && part.Kind != constexpr.Projection && (!part.IsConst() || part.Kind == constexpr.Param)
		})
	}
	for _, t := range Header(db, impl) {
		learn(t)
	}
	// A bound such as `F: Fn() -> T` determines T once F is known.
	pending := slices.DeleteFunc(slices.Clone(db.Clauses(impl).Predicates), func(p model.Predicate) bool { return p.Kind != model.Projects })
	for count := -1; count != len(pending); {
		count = len(pending)
		pending = slices.DeleteFunc(pending, func(p model.Predicate) bool {
			if slices.ContainsFunc(p.Args, func(t *Term) bool { return hasUnknownType(t, known) }) {
				return false
			}
			learn(p.Term)
			return true
		})
	}
	open := slices.DeleteFunc(slices.Clone(generics.Params), func(param *Term) bool { return known[param] })
	if len(open) > 0 && !slices.ContainsFunc(open, func(param *Term) bool { return !param.IsConst() }) {
		open = Context(db, impl, nil).Undetermined(open, constants)
	}
	return open
}

func hasUnknownType(t *Term, known map[*Term]bool) (found bool) {
	constexpr.Walk(t, func(part *Term) bool {
		found = found || part.Kind == constexpr.Param && !part.IsConst() && !known[part]
		return !found && part.Has(constexpr.HasParam)
	})
	return found
}
