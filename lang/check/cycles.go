package check

import (
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/graph"
	"tally/lang/layout"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// Some cycles never make a question need its own answer, so the workspace cannot see them. They are found here, in
// the graph of what declarations mention.

// mention is an edge of such a graph.
type mention struct {
	at syntax.Node
	of *resolve.Def
}

// tangle is the items that reach each other, in source order, with the mentions among them.
type tangle struct {
	members  []*resolve.Def
	mentions map[*resolve.Def][]mention
}

// tangleOf returns the tangle that holds def, which has no members if def is on no cycle.
func tangleOf(db model.Program, def *resolve.Def, mentionsOf func(model.Program, *resolve.Def) []mention) tangle {
	first := mentionsOf(db, def)
	if len(first) == 0 || db.IsAcyclic(def) {
		return tangle{}
	}
	reached, mentions := []*resolve.Def{def}, map[*resolve.Def][]mention{def: first}
	mentioners := map[*resolve.Def][]*resolve.Def{}
	for i := 0; i < len(reached); i++ {
		for _, m := range mentions[reached[i]] {
			mentioners[m.of] = append(mentioners[m.of], reached[i])
			if _, seen := mentions[m.of]; !seen {
				reached, mentions[m.of] = append(reached, m.of), mentionsOf(db, m.of)
			}
		}
	}
	t, inside := tangle{mentions: mentions}, map[*resolve.Def]bool{}
	for pending := slices.Clone(mentioners[def]); len(pending) > 0; pending = pending[1:] {
		if member := pending[0]; !inside[member] {
			inside[member], t.members, pending = true, append(t.members, member), append(pending, mentioners[member]...)
		}
	}
	for _, member := range t.members {
		mentions[member] = slices.DeleteFunc(mentions[member], func(m mention) bool { return !inside[m.of] })
	}
	slices.SortFunc(t.members, db.Compare)
	return t
}

// report returns the tangle's one error if def is its first member, and otherwise nil.
func (t tangle) report(db model.Program, def *resolve.Def, code diag.Code, what string) *diag.Diagnostic {
	if len(t.members) == 0 || t.members[0] != def {
		return nil
	}
	edges := make(graph.Graph, len(t.members))
	for i, member := range t.members {
		for _, m := range t.mentions[member] {
			to, _ := slices.BinarySearchFunc(t.members, m.of, resolve.Compare)
			edges[i] = append(edges[i], to)
		}
	}
	cycle := edges.ShortestCycle(0)
	var path []graph.Step
	for i, index := range cycle {
		member := t.members[index]
		step := graph.Step{Name: member.Name, Declared: db.Syntax(member).Name()}
		step.Mention = t.mentions[member][slices.Index(edges[index], cycle[(i+1)%len(cycle)])].at
		if code == diag.WhereCycle {
			step.Declared = step.Mention
		}
		path = append(path, step)
	}
	var others []string
	slices.Sort(cycle)
	for i, member := range t.members {
		if _, onPath := slices.BinarySearch(cycle, i); !onPath {
			others = append(others, member.Name)
		}
	}
	return graph.Report(code, what, path, others)
}

// clauseMentions lists the functions that the constants in clauses call, and the types that they name.
func clauseMentions(db model.Program, def *resolve.Def) (mentions []mention) {
	facts := db.Clauses(def).Facts
	if facts == nil {
		return nil
	}
	for _, demand := range facts.Demands {
		if demand.InConstant && demand.Def != nil && !demand.Def.Library && demand.Def.Kind != resolve.Trait {
			mentions = append(mentions, mention{demand.Node, demand.Def})
		}
	}
	return mentions
}

// selfRequirement returns where an impl's clauses ask for the very thing that it provides, or the absent node.
func selfRequirement(db model.Program, impl *resolve.Def) syntax.Node {
	clauses := db.Clauses(impl)
	if impl.Kind != resolve.Impl || impl.Library || clauses == model.NoClauses || clauses.Facts == nil {
		return syntax.Node{}
	}
	signature := db.Signature(impl)
	isProvided := func(trait *resolve.Def, args []*Term) bool {
		if trait == nil || trait != signature.Trait || args[0].Kind != signature.Type.Kind || constexpr.FlagsOf(args)&constexpr.HasError != 0 {
			return false
		}
		s := traits.Within(db, nil)
		defer s.Release()
		provided, asked := constexpr.NewTuple(signature.TraitArgs...), constexpr.NewTuple(args[:len(signature.TraitArgs)]...)
		return s.Try(func() bool { return s.Equate(syntax.Node{}, provided, asked) }) == traits.Certain
	}
	for _, p := range clauses.Predicates {
		if p.Kind == model.Implements && isProvided(p.Def, p.Args) {
			return p.Origin
		}
	}
	for _, demand := range clauses.Facts.Demands {
		if demand.InConstant && demand.Def != nil && isProvided(demand.Def.Parent, demand.Args) {
			return demand.Node
		}
	}
	return syntax.Node{}
}

// circularClauses returns the places in an item's clauses that lead back to those clauses.
func circularClauses(db model.Program, def *resolve.Def) (places []syntax.Node) {
	if t := tangleOf(db, def, clauseMentions); len(t.members) > 0 {
		for _, m := range t.mentions[def] {
			places = append(places, m.at)
		}
	}
	if at := selfRequirement(db, def); at.Exists() {
		places = append(places, at)
	}
	return places
}

func supertraitMentions(db model.Program, trait *resolve.Def) (mentions []mention) {
	if trait.Kind != resolve.Trait {
		return nil
	}
	for _, p := range db.Clauses(trait).Predicates {
		if p.Kind == model.Implements && !p.Def.Library && p.Args[0] == db.Generics(trait).Params[0] {
			mentions = append(mentions, mention{p.Origin, p.Def})
		}
	}
	return mentions
}

// checkCycles reports the cycles that an item is first in, and returns whether it is in any.
func (d *declaration) checkCycles() bool {
	db, def := d.db, d.def
	if at := selfRequirement(db, def); at.Exists() {
		signature := db.Signature(def)
		step := graph.Step{Name: signature.Type.String() + ": " + model.TraitName(signature.Trait, signature.TraitArgs), Declared: at}
		d.add(graph.Report(diag.WhereCycle, "is asked for by the impl that provides it", []graph.Step{step}, nil))
		return true
	}
	for _, r := range relations {
		if t := tangleOf(db, def, r.mentions); len(t.members) > 0 {
			d.add(t.report(db, def, r.code, r.what))
			return true
		}
	}
	return false
}

// cycleInSignature returns the error for the first type of a function that contains itself for its arguments alone.
func cycleInSignature(db model.Program, def *resolve.Def) *diag.Diagnostic {
	for _, demand := range db.Signature(def).Facts.Demands {
		if demand.Def != nil && !demand.InConstant && (demand.Def.Kind == resolve.Struct || demand.Def.Kind == resolve.Enum) {
			if d := layout.CycleAt(db, def, demand.Def, demand.Args, demand.Node); d != nil {
				return d
			}
		}
	}
	return nil
}

// projectionMentions lists the associated types of impls that one is made of.
func projectionMentions(db model.Program, def *resolve.Def) (mentions []mention) {
	if def.Kind != resolve.Alias || def.Parent.Kind != resolve.Impl {
		return nil
	}
	for _, member := range traits.Projected(db, def) {
		mentions = append(mentions, mention{db.Syntax(def).Type(), member})
	}
	return mentions
}

// relations are the ways in which items must not lead back to themselves.
var relations = [...]struct {
	mentions func(model.Program, *resolve.Def) []mention
	code     diag.Code
	what     string
}{
	{clauseMentions, diag.WhereCycle, "is needed to check its own where-clause"},
	{supertraitMentions, diag.DefinitionCycle, "is its own supertrait"},
	{projectionMentions, diag.DefinitionCycle, "is defined by itself"},
}

// Mentions lists the items that def leads to by any of those relations. If following them meets no cycle, which the
// workspace works out once for each item, no tangle needs to be looked for.
func Mentions(db model.Program, def *resolve.Def) (defs []*resolve.Def) {
	for _, r := range relations {
		for _, m := range r.mentions(db, def) {
			defs = append(defs, m.of)
		}
	}
	return defs
}
