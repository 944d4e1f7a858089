package workspace

import (
	"hash/maphash"
	"slices"
	"strings"
	"unsafe"

	"tally/lang/memo"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

var seed = maphash.MakeSeed()

// hashOf hashes the identity of a def or a term, which may be nil. Go does not move what is on the heap.
func hashOf[T any](pointer *T) uint64 { return uint64(uintptr(unsafe.Pointer(pointer))) }

// observed is an answer about names. They are asked again when the names are arranged, and only those that come out
// differently count as changed. So a new item affects just the code that could mean it.
type observed[V any] struct {
	memo.Input
	value V
}

func (o *observed[V]) update(graph *memo.Graph, value V, same func(a, b V) bool) {
	if !same(o.value, value) {
		o.value = value
		graph.Change(&o.Input)
	}
}

type nameQuestion struct {
	in       *resolve.Def
	name     string
	space    resolve.Namespace
	isMember bool
}

func (q *nameQuestion) ask(names *resolve.Program) resolve.Binding {
	if q.isMember {
		return names.Member(q.in, q.name, q.space)
	}
	return names.Lookup(q.in, q.name, q.space)
}

type listKind uint8

const (
	membersList listKind = iota
	namedList
	inherentList
	implsList
	traitsList
	// extendsList holds its own def if that Extends, and is empty otherwise.
	extendsList
)

type listQuestion struct {
	def  *resolve.Def
	name string
	head resolve.Head
	kind listKind
}

func (q *listQuestion) hash() uint64 {
	hash := hashOf(q.def) + maphash.String(seed, q.name) + uint64(q.kind) + uint64(q.head.Kind)<<8 + uint64(q.head.Prim)<<16
	return hash + 3*hashOf(q.head.Def)
}

func (q *listQuestion) ask(names *resolve.Program) []*resolve.Def {
	switch q.kind {
	case membersList:
		return names.Members(q.def)
	case namedList:
		return names.MembersNamed(q.def, q.name)
	case inherentList:
		return names.Inherent(q.head, q.name)
	case implsList:
		return names.Impls(q.def, q.head)
	case traitsList:
		return names.TraitsWith(q.def, q.name)
	}
	if names.Extends(q.def) {
		return []*resolve.Def{q.def}
	}
	return nil
}

func (p *program) askNamesAgain(effect *resolve.Effect) {
	for q, o := range p.bindings.All {
		if effect.Affects(q.name) {
			o.update(&p.graph, q.ask(p.names), func(a, b resolve.Binding) bool { return a == b })
		}
	}
	for q, o := range p.lists.All {
		o.update(&p.graph, q.ask(p.names), slices.Equal)
	}
}

func (db *database) binding(q nameQuestion) resolve.Binding {
	o := db.bindings.Get(q, hashOf(q.in)+maphash.String(seed, q.name), func(q *nameQuestion, o *observed[resolve.Binding]) {
		q.name, o.value = strings.Clone(q.name), q.ask(db.names)
	})
	if !q.in.Library {
		db.worker.Read(&o.Input)
	}
	return o.value
}

func (db *database) list(q listQuestion) []*resolve.Def {
	o := db.lists.Get(q, q.hash(), func(q *listQuestion, o *observed[[]*resolve.Def]) {
		q.name, o.value = strings.Clone(q.name), slices.Clip(q.ask(db.names))
	})
	db.worker.Read(&o.Input)
	return o.value
}

func (db *database) Syntax(def *resolve.Def) syntax.Node {
	if def.Kind == resolve.Variant {
		db.Syntax(def.Parent)
	} else if !def.Library && def.Item != nil {
		db.worker.Read(&db.entry(def).header)
	}
	return def.Node()
}

func (db *database) Whole(def *resolve.Def) syntax.Node {
	if !def.Library {
		db.worker.Read(&db.entry(def).body)
	}
	return def.Node()
}

func (db *database) Compare(a, b *resolve.Def) int {
	db.worker.Read(&db.outline)
	return resolve.Compare(a, b)
}

func (db *database) Members(def *resolve.Def) []*resolve.Def {
	if def.Library {
		return db.names.Members(def)
	}
	return db.list(listQuestion{kind: membersList, def: def})
}

func (db *database) MembersNamed(def *resolve.Def, name string) []*resolve.Def {
	return db.list(listQuestion{kind: namedList, def: def, name: name})
}

func (db *database) BlockScope(owner *resolve.Def, block syntax.Node) *resolve.Def {
	db.worker.Read(&db.outline)
	return db.names.BlockScope(owner, block)
}

func (db *database) Lookup(scope *resolve.Def, name string, space resolve.Namespace) resolve.Binding {
	return db.binding(nameQuestion{in: scope, name: name, space: space})
}

func (db *database) Member(container *resolve.Def, name string, space resolve.Namespace) resolve.Binding {
	return db.binding(nameQuestion{in: container, name: name, space: space, isMember: true})
}

func (db *database) Visible(scope *resolve.Def) []resolve.Entry {
	db.worker.Read(&db.outline)
	return db.names.Visible(scope)
}

func (db *database) Exported(container *resolve.Def) []resolve.Entry {
	db.worker.Read(&db.outline)
	return db.names.Exported(container)
}

func (db *database) Inherent(head resolve.Head, name string) []*resolve.Def {
	return db.list(listQuestion{kind: inherentList, head: head, name: name})
}

func (db *database) Impls(trait *resolve.Def, head resolve.Head) []*resolve.Def {
	return db.list(listQuestion{kind: implsList, def: trait, head: head})
}

func (db *database) TraitsWith(scope *resolve.Def, name string) []*resolve.Def {
	return db.list(listQuestion{kind: traitsList, def: scope, name: name})
}

func (db *database) Extends(adt *resolve.Def) bool {
	return len(db.list(listQuestion{kind: extendsList, def: adt})) > 0
}
