package layout

import (
	"slices"

	"tally/constexpr"
	"tally/lang/graph"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// The type graph has a node for each struct and enum, and an edge to each that it holds by value.
//
// A generic type is summed up by its openings: the parameters and projections that it holds by value. A field of
// type Wrapper<X> then holds Wrapper and its openings with X put in. So the edge to X starts at the field's owner,
// wrappers are no members of the cycles that pass through them, and types that grow need no special care.
// Openings depend on each other, so a type is looked at again whenever those of a type that it uses have grown.

const (
	// maxOpenProjections bounds the openings of a type that holds ever larger projections of its parameters.
	maxOpenProjections = 32
	// sharedAbove is the size from which a type may repeat its parts so often that a walk must remember them.
	sharedAbove = 64
)

// holder is a struct or enum as a node of the type graph.
type holder struct {
	def *resolve.Def
	// byHand means that the type has #[stub]. It then lends no openings to its users.
	byHand   bool
	edges    []edge
	openings []*Term
	// endless is the first field whose type contains itself for these generic arguments alone.
	endless *endlessField
	// tangle is nil unless the type lies on a cycle that no stub by hand breaks.
	tangle *tangle

	users  []*holder
	queued bool
	// number is the holder's node in the graph that was last built over it.
	number int
}

// edge says that a field, whose type is written at mention, holds target by value.
type edge struct {
	target  *holder
	mention syntax.Node
}

type endlessField struct {
	mention syntax.Node
	// path lists the instances that lead back to the first of them.
	path []*Term
}

// tangle is a set of types, in source order, that all hold each other.
type tangle struct {
	members []*holder
	// graph has a node for each member.
	graph graph.Graph
}

// stubs returns the members that the checker chooses to break the tangle.
func (t *tangle) stubs() []*holder {
	all := make([]int, len(t.members))
	for i := range all {
		all[i] = i
	}
	return graph.Select(t.members, t.graph.Stubs(all))
}

// typeGraph is the part of the type graph that has been asked for. Its zero value is empty.
type typeGraph struct {
	holders map[*resolve.Def]*holder
	// all lists the holders as they were met, and pending those whose fields are yet to be looked at.
	all, pending []*holder
}

// include adds types and all that they hold to the graph, and returns the node of the last.
func (g *typeGraph) include(db model.Program, defs ...*resolve.Def) (last *holder) {
	if g.holders == nil {
		g.holders = make(map[*resolve.Def]*holder, len(defs))
	}
	known := len(g.all)
	for _, def := range defs {
		last = g.holderOf(db, def)
	}
	for ; len(g.pending) > 0; g.pending = g.pending[1:] {
		g.inspect(db, g.pending[0])
	}
	// Nothing that was known holds a new type, so each new tangle lies among the new types.
	for _, t := range tanglesAmong(g.all[known:], func(h *holder) bool { return !h.byHand }) {
		for _, h := range t.members {
			h.tangle = t
		}
	}
	return last
}

func (g *typeGraph) holderOf(db model.Program, def *resolve.Def) *holder {
	h := g.holders[def]
	if h == nil {
		h = &holder{def: def, byHand: isStubbedByHand(db, def)}
		g.holders[def], g.all = h, append(g.all, h)
		g.enqueue(h)
	}
	return h
}

func (g *typeGraph) enqueue(h *holder) {
	if !h.queued {
		h.queued, g.pending = true, append(g.pending, h)
	}
}

// inspect finds the edges and openings of a type from what is known so far of the others.
func (g *typeGraph) inspect(db model.Program, h *holder) {
	h.queued, h.edges, h.endless = false, h.edges[:0], nil
	openings := len(h.openings)
	for _, v := range db.Signature(h.def).Variants {
		for _, field := range v.Fields {
			if field.Type.Kind != constexpr.Prim {
				w := fieldWalk{db: db, graph: g, owner: h, mention: field.Node.Type()}
				w.visit(field.Type)
			}
		}
	}
	if len(h.openings) > openings {
		for _, user := range h.users {
			g.enqueue(user)
		}
	}
}

// contents returns what a type holds by value, as a holder that is not part of the graph.
func (g *typeGraph) contents(db model.Program, within *resolve.Def, t *Term) *holder {
	for {
		h := &holder{def: within, queued: true}
		w := fieldWalk{db: db, graph: g, owner: h}
		if w.visit(t); len(g.pending) == 0 {
			return h
		}
		g.include(db)
	}
}

func (h *holder) holds(target *holder) bool {
	return slices.ContainsFunc(h.edges, func(e edge) bool { return e.target == target })
}

// tanglesAmong returns the tangles that the admitted holders form.
func tanglesAmong(holders []*holder, admit func(*holder) bool) []*tangle {
	for i, h := range holders {
		h.number = i
	}
	g := make(graph.Graph, len(holders))
	var successors []int
	for i, h := range holders {
		start := len(successors)
		for _, e := range h.edges {
			if n := e.target.number; admit(h) && n < len(holders) && holders[n] == e.target {
				successors = append(successors, n)
			}
		}
		g[i] = successors[start:]
	}
	var tangles []*tangle
	for _, numbers := range g.Tangles() {
		tangles = append(tangles, newTangle(graph.Select(holders, numbers)))
	}
	return tangles
}

func newTangle(members []*holder) *tangle {
	slices.SortFunc(members, func(a, b *holder) int { return resolve.Compare(a.def, b.def) })
	for i, h := range members {
		h.number = i
	}
	t := &tangle{members: members, graph: make(graph.Graph, len(members))}
	for i, h := range members {
		for _, e := range h.edges {
			if n := e.target.number; n < len(members) && members[n] == e.target {
				t.graph[i] = append(t.graph[i], n)
			}
		}
	}
	return t
}

// fieldWalk visits all that the type of one field holds by value.
type fieldWalk struct {
	db      model.Program
	graph   *typeGraph
	owner   *holder
	mention syntax.Node
	// done remembers large types and projections, with false while they are being visited.
	done map[*Term]bool
	// path lists the instances whose projections are being visited.
	path []*Term
	// steps counts the projections that were resolved.
	steps int
}

func (w *fieldWalk) visit(t *Term) {
	if t.Size > sharedAbove {
		if w.done[t] {
			return
		}
		defer w.mark(t, true)
	}
	switch t.Kind {
	case constexpr.Array, constexpr.Slice:
		w.visit(t.Elem())
	case constexpr.Tuple:
		for _, element := range t.Args {
			w.visit(element)
		}
	case constexpr.Adt:
		w.visitInstance(t)
	case constexpr.Projection:
		if resolved := traits.Normalize(w.db, w.owner.def, t); resolved.Kind != constexpr.Projection {
			w.visit(resolved)
		} else if len(w.owner.openings) < maxOpenProjections && resolved.Has(constexpr.HasParam) {
			w.open(resolved)
		}
	case constexpr.Param:
		w.open(t)
	}
}

func (w *fieldWalk) mark(t *Term, done bool) {
	if w.done == nil {
		w.done = map[*Term]bool{}
	}
	w.done[t] = done
}

func (w *fieldWalk) open(t *Term) {
	if !slices.Contains(w.owner.openings, t) {
		w.owner.openings = append(w.owner.openings, t)
	}
}

func (w *fieldWalk) visitInstance(t *Term) {
	if isOpaque(t) {
		return
	}
	held := w.graph.holderOf(w.db, model.DefOf(t))
	if !held.def.Library {
		w.owner.edges = append(w.owner.edges, edge{held, w.mention})
	}
	if len(t.Args) == 0 || held.byHand {
		return
	}
	if n := len(held.users); n == 0 || held.users[n-1] != w.owner {
		held.users = append(held.users, w.owner)
	}
	for _, opening := range held.openings {
		if inner := constexpr.Substitute(opening, t.Args); opening.Kind == constexpr.Param {
			w.visit(inner)
		} else {
			w.visitProjection(t, inner)
		}
	}
}

// visitProjection follows a projection that an instance holds. Only here can the walk come back to where it was.
func (w *fieldWalk) visitProjection(instance, projection *Term) {
	done, seen := w.done[projection]
	switch w.steps++; {
	case done || w.owner.endless != nil || w.steps > maxTypes:
	case seen:
		from := max(slices.Index(w.path, instance), 0)
		w.owner.endless = &endlessField{w.mention, slices.Clone(w.path[from:])}
	case len(w.path) == maxInstanceDepth:
		w.owner.endless = &endlessField{w.mention, w.path[:1:1]}
	default:
		w.mark(projection, false)
		w.path = append(w.path, instance)
		w.visit(projection)
		w.path = w.path[:len(w.path)-1]
		w.mark(projection, true)
	}
}
