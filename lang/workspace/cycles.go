package workspace

import (
	"cmp"
	"maps"
	"slices"

	"tally/lang/diag"
	"tally/lang/graph"
	"tally/lang/memo"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// knot is a tangle of queries, seen as a graph of the items that they are about.
type knot struct {
	// queries holds those about each member.
	queries map[*resolve.Def][]*query
	// needs gives, for each member, the members that it needs and where it names them, if it does.
	needs map[*resolve.Def]map[*resolve.Def]syntax.Node
}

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
	if cycle[0].File() != file {
		// The file of a generic member does not know of a cycle among instances that only other files use.
		if slices.ContainsFunc(k.queries[cycle[0]], func(q *query) bool { return q.term == nil }) && !cycle[0].Library {
			return nil
		}
		d.Place = nameOf(user)
	}
	return []*diag.Diagnostic{d}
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
	if firstWith(discriminantsOf, bodyOf) >= 0 {
		return diag.ConstCycle, "has a constant that needs itself", max(firstWith(discriminantsOf, signatureOf), 0)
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

// isMember reports whether a query makes its def a member. The others only pass a need on.
func isMember(q *query) bool {
	return q.def != nil && !q.def.Library && q.kind != resolutionOf && q.kind != definitionOf
}

func (db *database) untangle(tangle *memo.Tangle) *knot {
	k := &knot{map[*resolve.Def][]*query{}, map[*resolve.Def]map[*resolve.Def]syntax.Node{}}
	for n := range tangle.Members {
		if q := n.Key.(*query); isMember(q) {
			k.queries[q.def] = append(k.queries[q.def], q)
		}
	}
	for _, member := range slices.Collect(maps.Keys(k.queries)) {
		needed, entered := map[*resolve.Def]bool{}, map[*resolve.Def]bool{}
		for _, q := range k.queries[member] {
			explore(q, tangle, needed, entered)
		}
		db.connect(k, member, needed, entered)
	}
	return k
}

// explore finds the members that a query needs next, and the functions that its evaluations enter.
func explore(from *query, tangle *memo.Tangle, needed, entered map[*resolve.Def]bool) {
	seen := map[*memo.Node]bool{}
	for n := range from.Reads {
		n.Walk(seen, func(n *memo.Node) bool {
			q := n.Key.(*query)
			if q.kind == bodyOf && q.def.Kind == resolve.Fn && !q.def.Library {
				entered[q.def] = true
			}
			if !tangle.Members[n] {
				return false
			}
			// An item's value needs its body, and its body its header, without that being a cycle.
			if isMember(q) && (q.def != from.def || q == from || q.kind == valueOf || q.kind == genericValueOf) {
				needed[q.def] = true
				return false
			}
			return true
		})
	}
}

// connect adds the edges from a member to those that it needs. An evaluation is one query however many functions it
// enters, so the way through those is found from what each names, and they become members.
func (db *database) connect(k *knot, member *resolve.Def, needed, entered map[*resolve.Def]bool) {
	type step struct {
		from    *resolve.Def
		mention syntax.Node
	}
	reached := map[*resolve.Def]step{}
	for queue := []*resolve.Def{member}; len(queue) > 0; queue = queue[1:] {
		for named, mention := range db.mentions(queue[0], k.queries[queue[0]], queue[0] != member) {
			for _, def := range candidates(named, needed, entered) {
				if _, known := reached[def]; !known {
					if reached[def] = (step{queue[0], mention}); entered[def] && def != member {
						queue = append(queue, def)
					}
				}
			}
		}
	}
	for def := range needed {
		for at := def; ; {
			s := cmp.Or(reached[at], step{from: member})
			if k.needs[s.from] == nil {
				k.needs[s.from] = map[*resolve.Def]syntax.Node{}
			}
			if k.needs[s.from][at] = s.mention; s.from == member {
				break
			}
			if at = s.from; k.queries[at] == nil {
				k.queries[at] = []*query{}
			}
		}
	}
}

// candidates returns the defs in the sets that a use of named may lead to: itself, or an impl's item for a trait's.
func candidates(named *resolve.Def, needed, entered map[*resolve.Def]bool) (defs []*resolve.Def) {
	if named.Kind == resolve.Variant {
		named = named.Parent
	}
	if needed[named] || entered[named] {
		return []*resolve.Def{named}
	}
	if named.Parent == nil || named.Parent.Kind != resolve.Trait {
		return nil
	}
	for _, set := range []map[*resolve.Def]bool{needed, entered} {
		for def := range set {
			if def.Name == named.Name && def.IsAssociated() {
				defs = append(defs, def)
			}
		}
	}
	slices.SortFunc(defs, resolve.Compare)
	return defs
}

// mentions yields the items that def names, with where: in the parts that the queries are about, in source order.
func (db *database) mentions(def *resolve.Def, queries []*query, inBody bool) func(func(*resolve.Def, syntax.Node) bool) {
	var parts []*model.Facts
	for _, q := range queries {
		switch answer := db.worker.Get(&q.Node).(type) {
		case *model.Generics:
			parts = append(parts, answer.Facts)
		case *model.Default:
			parts = append(parts, answer.Facts)
		case *model.Signature:
			parts = append(parts, answer.Facts)
		case *model.Clauses:
			parts = append(parts, answer.Facts)
		case *model.Discriminants:
			parts = append(parts, answer.Facts)
		case *model.Facts, *evaluated:
			inBody = true
		}
	}
	if inBody {
		parts = append(parts, db.Body(def))
	}
	return func(yield func(*resolve.Def, syntax.Node) bool) {
		tree := def.Node().Tree()
		for id := range syntax.ID(tree.Len()) {
			for _, facts := range parts {
				if facts == nil {
					continue
				}
				if target := facts.TargetOf(tree.Node(id)); target.Kind == model.ToDef && !yield(target.Def, tree.Node(id)) {
					return
				}
			}
		}
	}
}
