// Package syntax parses text, broken or not, into one flat tree for each item, and keeps those trees up to date as
// the text is edited.
package syntax

import (
	"iter"
	"slices"
	"sync/atomic"

	"tally/constexpr"
)

// ID numbers the nodes of one tree from 1, which is the root. Any other node comes after its children.
type ID int32

const rootID ID = 1

// Tree is one immutable version of one item. The items nested in it have trees of their own.
type Tree struct {
	// nodes and edges hold no pointers, so the collector does not scan them.
	nodes []node
	edges []ID
	// text is the item's text, which the offsets of nodes refer to.
	text      string
	item      *Item
	nested    []*Item
	problems  []problem
	headerLen int32
	parents   atomic.Pointer[[]ID]
}

type node struct {
	kind       Kind
	op         constexpr.Op
	flags      Flags
	start, end int32
	// The node's named child in slot s is edges[first-s]. If it hasItems, edges[first] is their number, and they follow.
	// For an ItemRef, first is an index into nested.
	first int32
}

// Root returns the node of the item itself.
func (t *Tree) Root() Node { return Node{t, rootID} }

// Node returns the node with the given ID, which is absent for 0.
func (t *Tree) Node(id ID) Node {
	if id == 0 {
		return Node{}
	}
	return Node{t, id}
}

// Len is one more than the greatest ID, and so the size of a table that has an entry for each node.
func (t *Tree) Len() int { return len(t.nodes) }

// HeaderLen bounds the IDs of the header, which stay as they are when only the body or the list of members changes.
func (t *Tree) HeaderLen() int { return int(t.headerLen) }

// Node is a handle to a node of a tree. The zero Node is absent, and every method is safe on it.
type Node struct {
	tree *Tree
	id   ID
}

// Exists reports whether n is present.
func (n Node) Exists() bool { return n.tree != nil }

// ID returns n's number in its tree.
func (n Node) ID() ID { return n.id }

// Tree returns the tree that holds n.
func (n Node) Tree() *Tree { return n.tree }

// Kind says what n is.
func (n Node) Kind() Kind {
	if n.tree == nil {
		return None
	}
	return n.tree.nodes[n.id].kind
}

// Op returns n's operator.
func (n Node) Op() constexpr.Op {
	if n.tree == nil {
		return constexpr.OpNone
	}
	return n.tree.nodes[n.id].op
}

// Is reports whether n has any of the flags.
func (n Node) Is(flags Flags) bool { return n.tree != nil && n.tree.nodes[n.id].flags&flags != 0 }

// Text returns the identifier of a Name, without r#, and the text of any other node as it was parsed.
func (n Node) Text() string {
	if n.tree == nil {
		return ""
	}
	d := &n.tree.nodes[n.id]
	text := n.tree.text[d.start:d.end]
	if len(text) > 2 && text[1] == '#' && d.kind == Name {
		return text[2:]
	}
	return text
}

// Item returns the item that holds n.
func (n Node) Item() *Item {
	if n.tree == nil {
		return nil
	}
	return n.tree.item
}

// Nested returns the item that an ItemRef stands for, and nil for any other node.
func (n Node) Nested() *Item {
	if n.Kind() != ItemRef {
		return nil
	}
	return n.tree.nested[n.tree.nodes[n.id].first]
}

// Len returns the number of n's Items.
func (n Node) Len() int {
	if !n.Is(hasItems) {
		return 0
	}
	return int(n.tree.edges[n.tree.nodes[n.id].first])
}

// At returns one of n's Items, which is absent if there is none at that index.
func (n Node) At(i int) Node {
	if uint(i) >= uint(n.Len()) {
		return Node{}
	}
	return Node{n.tree, n.tree.edges[int(n.tree.nodes[n.id].first)+1+i]}
}

// Items yields the children that n has in a row, such as its elements, arguments or statements.
func (n Node) Items() iter.Seq2[int, Node] {
	return func(yield func(int, Node) bool) {
		for i, id := range n.itemIDs() {
			if !yield(i, Node{n.tree, id}) {
				return
			}
		}
	}
}

func (n Node) itemIDs() []ID {
	if !n.Is(hasItems) {
		return nil
	}
	list := n.tree.edges[n.tree.nodes[n.id].first:]
	return list[1 : 1+list[0]]
}

// namedIDs returns the slots of n from the last to the first.
func (n Node) namedIDs() []ID {
	count := int32(slices.Max(slots[n.Kind()][:]))
	if count == 0 {
		return nil
	}
	first := n.tree.nodes[n.id].first
	return n.tree.edges[first-count : first]
}

// Children yields all of n's children in source order. It does not enter nested items.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) { n.eachChild(yield) }
}

func (n Node) eachChild(yield func(Node) bool) {
	var buffer [maxNamed]ID
	named := buffer[:0]
	for _, id := range slices.Backward(n.namedIDs()) {
		if id != 0 {
			named = append(named, id)
			// Slots are in source order but for a trailing where clause.
			for i := len(named) - 1; i > 0 && n.tree.before(id, named[i-1]); i-- {
				named[i], named[i-1] = named[i-1], id
			}
		}
	}
	for items := n.itemIDs(); len(named)+len(items) > 0; {
		var id ID
		if len(named) == 0 || len(items) > 0 && n.tree.before(items[0], named[0]) {
			id, items = items[0], items[1:]
		} else {
			id, named = named[0], named[1:]
		}
		if !yield(Node{n.tree, id}) {
			return
		}
	}
}

func (t *Tree) before(a, b ID) bool { return t.nodes[a].start < t.nodes[b].start }

// Parent returns the node that holds n, which is absent for a root. The first call on a tree takes linear time.
func (n Node) Parent() Node {
	t := n.tree
	if t == nil {
		return Node{}
	}
	parents := t.parents.Load()
	if parents == nil {
		table := make([]ID, len(t.nodes))
		for id := rootID; int(id) < len(t.nodes); id++ {
			for child := range t.Node(id).Children() {
				table[child.id] = id
			}
		}
		parents = &table
		t.parents.Store(parents)
	}
	return t.Node((*parents)[n.id])
}

// Contains reports whether m is n or stands inside it, in the same item.
func (n Node) Contains(m Node) bool {
	if n.tree == nil || n.Item() != m.Item() {
		return false
	}
	if n.id == rootID {
		return true
	}
	outer, inner := n.latest(), m.latest()
	return m.id != rootID && m.id <= n.id && outer.start <= inner.start && inner.end <= outer.end
}

// LastName returns the last segment of a path.
func (n Node) LastName() Node {
	if n.Kind() == Name {
		return n
	}
	return n.Name()
}

// Attribute returns n's first attribute with the given name.
func (n Node) Attribute(name string) Node {
	for _, attribute := range n.Attributes().Items() {
		if attribute.Name().Text() == name {
			return attribute
		}
	}
	return Node{}
}
