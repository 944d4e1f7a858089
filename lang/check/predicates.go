package check

import (
	"slices"

	"tally/constexpr"
	"tally/lang/lower"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Predicates returns all that an item assumes, and so all that its users prove.
func Predicates(db model.Program, def *resolve.Def) []model.Predicate {
	if def.Kind == resolve.Variant {
		return db.Predicates(def.Parent)
	}
	if len(db.Generics(def).Params) == 0 {
		return nil
	}
	list := inheritedPredicates(db, def)
	if def.Kind == resolve.Alias && def.IsAssociated() {
		return list
	}
	clauses := db.Clauses(def)
	circular := circularClauses(db, def)
	for _, p := range clauses.Predicates {
		switch {
		case slices.ContainsFunc(circular, func(n syntax.Node) bool { return n.Contains(p.Origin) || p.Origin.Contains(n) }):
			list = append(list, p.Map(func(t *Term) *Term { return constexpr.Invalid }))
		case def.Kind == resolve.Alias && p.Def != nil:
			// As in Rust, the bounds on an alias mean nothing.
		case p.Flags()&(constexpr.HasParam|constexpr.HasError) != 0:
			list = append(list, p)
		}
	}
	stated := appendFacts(nil, db.Generics(def).Facts)
	if len(circular) == 0 {
		stated = appendFacts(stated, clauses.Facts)
	}
	isAdt := def.Kind == resolve.Struct || def.Kind == resolve.Enum
	if !isAdt || hasGenericConstant(db.Generics(def), db.Syntax(def)) {
		stated = appendFacts(stated, db.Signature(def).Facts)
	}
	for _, facts := range stated {
		for _, demand := range facts.Demands {
			switch {
			case guardOf(facts, demand) != nil:
				// The constant around it requires this only where it is reached.
			case demand.Def == nil && demand.Predicate.Kind == model.Evaluates:
				list = appendNew(list, demand.Predicate)
			case demand.Def != nil && !isAdt && def.Kind != resolve.Trait:
				list = appendImplied(db, list, demand, def.Kind == resolve.Alias)
			}
		}
	}
	return slices.Clip(list)
}

// guardOf returns what holds at a demand because it stands to the right of && or || in a constant.
func guardOf(facts *model.Facts, demand model.Demand) (guard *model.Guard) {
	for n := demand.Node; demand.InConstant && n.Exists(); n = n.Parent() {
		operator := n.Parent()
		if operator.Kind() != syntax.Binary || n != operator.Right() {
			continue
		}
		switch left := facts.Constants[operator.Left().ID()]; {
		case left != nil && operator.Op() == constexpr.OpAnd:
			guard = &model.Guard{Assumption: left, Outer: guard}
		case left != nil && operator.Op() == constexpr.OpOr:
			guard = &model.Guard{Assumption: constexpr.Not(left), Outer: guard}
		}
	}
	return guard
}

func inheritedPredicates(db model.Program, def *resolve.Def) (list []model.Predicate) {
	switch {
	case !def.IsAssociated():
		return nil
	case def.Parent.Kind == resolve.Impl:
		return slices.Clip(db.Predicates(def.Parent))
	}
	// What the trait says of Self follows from this one bound, and whoever proved that has met its conditions.
	params := db.Generics(def.Parent).Params
	list = append(list, lower.Implements(def.Parent, params...))
	for _, p := range db.Predicates(def.Parent) {
		if p.Def == nil || p.Args[0] != params[0] || p.Term == constexpr.Invalid {
			p.Implied = true
			list = append(list, p)
		}
	}
	return list
}

// appendImplied adds the conditions of a type that a header names, and for an alias that type's bounds too.
func appendImplied(db model.Program, list []model.Predicate, named model.Demand, withBounds bool) []model.Predicate {
	kind := named.Def.Kind
	isType := kind == resolve.Struct || kind == resolve.Enum || kind == resolve.Alias
	if !isType || constexpr.FlagsOf(named.Args)&constexpr.HasParam == 0 {
		return list
	}
	for _, p := range db.Predicates(named.Def) {
		if p.Def != nil && !withBounds {
			continue
		}
		if p = p.Substitute(named.Args); p.Flags()&constexpr.HasParam != 0 {
			p.Implied = true
			list = appendNew(list, p)
		}
	}
	return list
}

func appendNew(list []model.Predicate, p model.Predicate) []model.Predicate {
	if slices.ContainsFunc(list, p.Same) {
		return list
	}
	return append(list, p)
}

// hasGenericConstant is a test, on syntax alone, of whether a type's fields may compute with its parameters.
// Only then do its predicates need its fields, whose other constants may well use the type.
func hasGenericConstant(generics *model.Generics, declaration syntax.Node) bool {
	var search func(n syntax.Node, computing bool) bool
	search = func(n syntax.Node, computing bool) bool {
		if n.Kind() == syntax.Name {
			name := n.Text()
			return computing && (name == "Self" || slices.ContainsFunc(generics.Params, func(p *Term) bool { return p.Name == name }))
		}
		for child := range n.Children() {
			isLength := n.Kind() == syntax.ArrayType && child == n.Value() && child.Kind() != syntax.Name
			if search(child, computing || isLength || child.Kind() == syntax.Block || child.Kind() == syntax.Array) {
				return true
			}
		}
		return false
	}
	for _, part := range declaration.Items() {
		if search(part, false) {
			return true
		}
	}
	return false
}
