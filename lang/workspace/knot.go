package workspace

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"tally/constexpr"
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
	// hangsOnArguments means that what some member needs is chosen by its generic arguments.
	hangsOnArguments bool
}

// isMember reports whether a query makes its def a member. The others only pass a need on.
func isMember(q *query) bool {
	return q.def != nil && !q.def.Library && q.kind != resolutionOf && q.kind != definitionOf
}

func (db *database) untangle(tangle *memo.Tangle) *knot {
	k := &knot{queries: map[*resolve.Def][]*query{}, needs: map[*resolve.Def]map[*resolve.Def]syntax.Node{}}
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
		for mention, target := range db.mentions(queue[0], k.queries[queue[0]], queue[0] != member) {
			for _, def := range candidates(target.Def, needed, entered) {
				k.hangsOnArguments = k.hangsOnArguments || hangsOnArguments(target)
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

// hangsOnArguments reports whether a use computes its arguments, or has a parameter choose its impl.
func hangsOnArguments(use model.Target) bool {
	return constexpr.FlagsOf(use.Args)&constexpr.HasComputation != 0 ||
		use.Def.IsAssociated() && use.Def.Parent.Kind == resolve.Trait && len(use.Args) > 0 && use.Args[0].Kind == constexpr.Param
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

// mentions yields where def names items: in the parts that the queries are about, in source order.
func (db *database) mentions(def *resolve.Def, queries []*query, inBody bool) iter.Seq2[syntax.Node, model.Target] {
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
	return func(yield func(syntax.Node, model.Target) bool) {
		tree := def.Node().Tree()
		for id := range syntax.ID(tree.Len()) {
			for _, facts := range parts {
				if facts == nil {
					continue
				}
				if target := facts.TargetOf(tree.Node(id)); target.Kind == model.ToDef && !yield(tree.Node(id), target) {
					return
				}
			}
		}
	}
}
