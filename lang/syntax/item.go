package syntax

import (
	"sort"

	"tally/lang/diag"
	"tally/lang/source"
)

// Item is the identity of an item, which lasts while the text is edited.
type Item struct {
	// latest is read through tree, unless the item cannot be deferred.
	latest   *Tree
	deferred *deferred
	parent   *Item
	file     *File
	// offset is where the item starts, from the start of its parent, or of the file if it has none.
	offset int32
	// reach bounds the bytes, from the item's start, that its parse depends on, and setting is all else that it does.
	reach   int32
	setting setting
	// lastIndent is the indentation of the line of the token after the item.
	lastIndent int32
	// faulty says that the item, or one inside it, may have problems.
	faulty bool
}

// Root returns the item's node in its latest tree.
func (it *Item) Root() Node { return it.tree().Root() }

// Parent returns the item that this one is written in, or nil at the top of a file.
func (it *Item) Parent() *Item { return it.parent }

// Nested returns the items written directly in this one, in source order.
func (it *Item) Nested() []*Item { return it.Outline().tree.nested }

// File returns the file that holds the item.
func (it *Item) File() *File { return it.file }

// Docs returns the text of the item's doc comments.
func (it *Item) Docs() string { return it.Root().Docs() }

func (it *Item) start() int {
	start := 0
	for ; it != nil; it = it.parent {
		start += int(it.offset)
	}
	return start
}

// latest returns n's counterpart in the latest tree of its item. An outdated node may have none, and gets the root.
func (n Node) latest() *node {
	nodes := n.tree.item.tree().nodes
	if int(n.id) >= len(nodes) {
		return &nodes[rootID]
	}
	return &nodes[n.id]
}

// Span returns where n stands in the latest text of its file. That of an item includes its attributes.
func (n Node) Span() source.Span {
	if n.tree == nil {
		return source.Span{}
	}
	d := n.latest()
	return n.tree.item.span(d.start, d.end)
}

// span places a range of the item's text in its file.
func (it *Item) span(start, end int32) source.Span {
	src, base := it.file.Source, it.start()
	// An item that was deleted may lie past the end.
	return source.Span{File: src, Start: min(base+int(start), len(src.Text)), End: min(base+int(end), len(src.Text))}
}

// Before is the empty place at the start of n.
func (n Node) Before() diag.Place { return before{n} }

// After is the empty place at the end of n.
func (n Node) After() diag.Place { return after{n} }

type (
	before struct{ node Node }
	after  struct{ node Node }
)

func (b before) Span() source.Span {
	span := b.node.Span()
	span.End = span.Start
	return span
}

func (a after) Span() source.Span {
	span := a.node.Span()
	span.Start = span.End
	return span
}

// NodeAt returns the innermost node that holds or touches an offset, which is absent between items. Where two nodes
// touch it, a name wins, and otherwise the one that starts there.
func (f *File) NodeAt(offset int) Node {
	i := sort.Search(len(f.Items), func(i int) bool { return int(f.Items[i].offset) > offset }) - 1
	if i < 0 || f.Items[i].Root().Span().End < offset {
		return Node{}
	}
	n, at := f.Items[i].Root(), int32(offset)-f.Items[i].offset
	for {
		var best Node
		for child := range n.Children() {
			d := &n.tree.nodes[child.id]
			if d.start <= at && at <= d.end && (best.Kind() != Name || d.kind == Name && d.start < d.end) {
				best = child
			}
		}
		if !best.Exists() {
			return n
		}
		if n = best; n.Kind() == ItemRef {
			n, at = n.Nested().Root(), at-n.Nested().offset
		}
	}
}
