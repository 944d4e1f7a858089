package workspace

import (
	"cmp"
	"maps"
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/graph"
	"tally/lang/memo"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// tangleReport returns the one error of a tangle, if that belongs in a file. user is an item that needs the tangle.
func (db *database) tangleReport(tangle *memo.Tangle, user *resolve.Def, file *syntax.File) []*diag.Diagnostic {
	k := db.untangle(tangle)
	members := slices.SortedFunc(maps.Keys(k.queries), resolve.Compare)
	if len(members) == 0 {
		return []*diag.Diagnostic{diag.Errorf(diag.ConstCycle, nameOf(user), "a constant that this %s uses needs itself", user.Kind)}
	}
	code, what, first := k.classify(members)
	edges := make(graph.Graph, len(members))
	for i, member := range members {
		for _, needed := range slices.SortedFunc(maps.Keys(k.needs[member]), resolve.Compare) {
			j, _ := slices.BinarySearchFunc(members, needed, resolve.Compare)
			edges[i] = append(edges[i], j)
		}
	}
	cycle := graph.Select(members, edges.ShortestCycle(first))
	if len(cycle) == 0 {
		cycle = members[first : first+1]
	}
	path := make([]graph.Step, len(cycle))
	onPath := map[*resolve.Def]bool{}
	for i, member := range cycle {
		path[i], onPath[member] = graph.Step{Name: nameOf(member).Text(), Declared: nameOf(member)}, true
		if mention := k.needs[member][cycle[(i+1)%len(cycle)]]; mention.Exists() {
			path[i].Mention = mention
		}
	}
	var others []string
	for _, member := range members {
		if !onPath[member] {
			others = append(others, nameOf(member).Text())
		}
	}
	if code == diag.WhereCycle {
		path[0].Declared = clauseAround(cycle[0], k.needs[cycle[0]][cycle[1%len(cycle)]])
	}
	d := graph.Report(code, what, path, others)
	switch amongInstances := !slices.ContainsFunc(k.queries[cycle[0]], func(q *query) bool { return q.term == nil }); {
	case amongInstances && (k.hangsOnArguments || cycle[0].File() != file):
		// The file of a generic member does not know of a cycle among instances that only other files use.
		d.Place = db.useOf(tangle, user)
	case cycle[0].File() != file:
		return nil
	}
	return []*diag.Diagnostic{d}
}

// useOf returns the place at which an item leads into a tangle of instances.
func (db *database) useOf(tangle *memo.Tangle, user *resolve.Def) syntax.Node {
	facts := db.Body(user)
	if facts == nil {
		return nameOf(user)
	}
	for _, use := range facts.Uses {
		if use.Kind != model.UsesItem || constexpr.FlagsOf(use.Args) != 0 {
			continue
		}
		instance, reaches := db.Resolve(use.Def, use.Args), false
		if q := db.keyedQuery(question{kind: instanceOf, def: instance.Def, term: constexpr.NewTuple(instance.Args...)}); q.IsClean() {
			q.Walk(map[*memo.Node]bool{}, func(n *memo.Node) bool {
				reaches = reaches || tangle.Members[n]
				return n.Marks()&memo.Tangled != 0
			})
		}
		if reaches {
			return use.Node
		}
	}
	return nameOf(user)
}

// classify returns the code and the wording of the error, and the member that it stands on.
func (k *knot) classify(members []*resolve.Def) (code diag.Code, what string, first int) {
	firstWith := func(kinds ...kind) int {
		return slices.IndexFunc(members, func(member *resolve.Def) bool {
			return !member.Library && slices.ContainsFunc(k.queries[member], func(q *query) bool { return slices.Contains(kinds, q.kind) })
		})
	}
	for _, value := range []kind{valueOf, genericValueOf} {
		if i := firstWith(value); i >= 0 {
			return diag.ConstCycle, "needs its own value", i
		}
	}
	if i := firstWith(clausesOf); i >= 0 {
		return diag.WhereCycle, "has a clause that needs itself", i
	}
	// Only a constant can lead from the signature of a function or type back to it.
	throughConstant := firstWith(defaultOf, genericsOf) < 0 && slices.ContainsFunc(members, func(member *resolve.Def) bool {
		return member.Kind != resolve.Alias && member.Kind != resolve.Impl && member.Kind != resolve.Trait
	})
	if throughConstant || firstWith(discriminantsOf, discriminantOf, bodyOf) >= 0 {
		return diag.ConstCycle, "has a constant that needs itself", max(firstWith(discriminantsOf, discriminantOf, signatureOf), 0)
	}
	return diag.DefinitionCycle, "is defined by itself", max(firstWith(genericsOf, signatureOf, defaultOf, predicatesOf), 0)
}

// clauseAround returns the clause or parameter of def that holds a node, or else its first.
func clauseAround(def *resolve.Def, n syntax.Node) syntax.Node {
	root := def.Node()
	for _, list := range []syntax.Node{root.Generics(), root.Bounds(), root.Where()} {
		for _, clause := range list.Items() {
			if n.Exists() && clause.Contains(n) {
				return clause
			}
		}
	}
	return cmp.Or(root.Where().At(0), nameOf(def))
}
