package syntax

import (
	"slices"
	"strings"
)

// matcher hands the identities of old items to the items that replace them, and notes what changed.
type matcher struct {
	Changes
	continues map[*Item]*Item
}

// siblings puts in place of each fresh item of a list the old one that it replaces, if any. Items may be in both lists.
func (m *matcher) siblings(parent *Item, old, fresh []*Item) {
	all, renewed := old, fresh
	for len(old) > 0 && len(fresh) > 0 && old[0] == fresh[0] {
		old, fresh = old[1:], fresh[1:]
	}
	for len(old) > 0 && len(fresh) > 0 && old[len(old)-1] == fresh[len(fresh)-1] {
		old, fresh = old[:len(old)-1], fresh[:len(fresh)-1]
	}
	partners, removed := m.pair(old, fresh)
	for i, item := range fresh {
		switch partner := partners[i]; partner {
		case item:
		case nil:
			item.parent = parent
			m.added(item)
		default:
			m.renew(partner, item)
			fresh[i] = partner
		}
	}
	for _, item := range removed {
		m.removed(item)
	}
	m.Outline = m.Outline || !slices.Equal(all, renewed)
}

// key is what two items must share to be versions of one.
type key struct {
	kind        Kind
	name, trait string
}

func looseKey(item *Item) key { return key{kind: item.Root().Kind(), name: item.Root().Name().Text()} }

// exactKey also tells impls and imports apart, which have no name.
func exactKey(item *Item) key {
	switch root := item.Root(); root.Kind() {
	case Impl:
		return key{Impl, root.Type().Text(), root.Trait().Text()}
	case Use:
		return key{kind: Use, name: root.Value().Text()}
	}
	return looseKey(item)
}

// pair returns for each fresh item its old version or nil, and the old items that are left over.
func (m *matcher) pair(old, fresh []*Item) (partners, removed []*Item) {
	partners = make([]*Item, len(fresh))
	free := make(map[*Item]bool, len(old))
	for _, item := range old {
		free[item] = true
	}
	for i, item := range fresh {
		if partners[i] = m.continues[item]; free[item] {
			partners[i] = item
		}
		delete(free, partners[i])
	}
	for _, keyOf := range [...]func(*Item) key{exactKey, looseKey} {
		waiting := map[key][]*Item{}
		for _, item := range old {
			if free[item] {
				waiting[keyOf(item)] = append(waiting[keyOf(item)], item)
			}
		}
		for i, item := range fresh {
			if queue := waiting[keyOf(item)]; partners[i] == nil && len(queue) > 0 {
				partners[i], waiting[keyOf(item)] = queue[0], queue[1:]
				delete(free, queue[0])
			}
		}
	}
	return partners, slices.DeleteFunc(slices.Clone(old), func(item *Item) bool { return !free[item] })
}

// renew makes a fresh item the latest version of an old one.
func (m *matcher) renew(item, fresh *Item) {
	before, after := item.latest, fresh.latest
	m.siblings(item, before.nested, after.nested)
	fresh.parent = item.parent
	*item = *fresh
	after.item = item
	after.detach()
	switch {
	case !sameHeader(before, after):
		m.Headers = append(m.Headers, item)
	case !sameBody(before, after):
		m.Bodies = append(m.Bodies, item)
	}
}

func (m *matcher) added(item *Item) {
	m.Headers = append(m.Headers, item)
	item.latest.detach()
	for _, nested := range item.Nested() {
		m.added(nested)
	}
}

func (m *matcher) removed(item *Item) {
	m.Headers = append(m.Headers, item)
	for _, nested := range item.Nested() {
		m.removed(nested)
	}
}

// detach copies the tree's text, which would keep a whole version of the file alive.
func (t *Tree) detach() { t.text = strings.Clone(t.text) }

func sameHeader(a, b *Tree) bool {
	x, y := a.Root(), b.Root()
	// Children in the body are the same here if both are present.
	sameSlot := func(i, j ID) bool { return i == j || int32(min(i, j)) >= a.headerLen }
	return a.headerLen == b.headerLen && (a.nodes[rootID].flags^b.nodes[rootID].flags)&^hasItems == 0 &&
		slices.EqualFunc(x.namedIDs(), y.namedIDs(), sameSlot) &&
		(x.Kind() != Struct && x.Kind() != Enum || slices.Equal(x.itemIDs(), y.itemIDs())) &&
		sameNodes(a, b, rootID+1, ID(a.headerLen))
}

func sameBody(a, b *Tree) bool {
	return a.Len() == b.Len() && (len(a.problems) > 0) == (len(b.problems) > 0) &&
		sameNode(a.Root(), b.Root()) && sameNodes(a, b, ID(a.headerLen), ID(a.Len()))
}

func sameNodes(a, b *Tree, from, to ID) bool {
	for id := from; id < to; id++ {
		if !sameNode(a.Node(id), b.Node(id)) {
			return false
		}
	}
	return true
}

// sameNode compares all but the positions.
func sameNode(x, y Node) bool {
	c, d := &x.tree.nodes[x.id], &y.tree.nodes[y.id]
	switch {
	case c.kind != d.kind || c.op != d.op || c.flags != d.flags:
		return false
	case c.kind == Name || c.kind >= Int && c.kind <= ByteString:
		return x.Text() == y.Text()
	}
	return x.Nested() == y.Nested() && slices.Equal(x.namedIDs(), y.namedIDs()) && slices.Equal(x.itemIDs(), y.itemIDs())
}
