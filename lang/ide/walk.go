package ide

import (
	"iter"
	"slices"
	"sort"

	"tally/lang/source"
	"tally/lang/syntax"
)

// itemsOf yields a file's items in source order, each before those nested in it.
func itemsOf(file *syntax.File) iter.Seq[*syntax.Item] { return itemsWithin(file.Items...) }

// itemsWithin yields some items, each before those nested in it.
func itemsWithin(items ...*syntax.Item) iter.Seq[*syntax.Item] {
	return func(yield func(*syntax.Item) bool) { visitItems(items, yield) }
}

func visitItems(items []*syntax.Item, yield func(*syntax.Item) bool) bool {
	for _, it := range items {
		if !yield(it) || !visitItems(it.Nested(), yield) {
			return false
		}
	}
	return true
}

// itemsBetween is itemsOf for the items that touch a range.
func itemsBetween(file *syntax.File, start, end int) iter.Seq[*syntax.Item] {
	return func(yield func(*syntax.Item) bool) {
		var visit func(items []*syntax.Item) bool
		visit = func(items []*syntax.Item) bool {
			for _, it := range items {
				if touches(it.Root().Span(), start, end) && (!yield(it) || !visit(it.Nested())) {
					return false
				}
			}
			return true
		}
		visit(file.Items)
	}
}

// nodesOf yields all the nodes of an item. It is much quicker than descendants, but keeps no useful order.
func nodesOf(it *syntax.Item) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		tree := it.Root().Tree()
		for id := 1; id < tree.Len() && yield(tree.Node(syntax.ID(id))); id++ {
		}
	}
}

// descendants yields n and all that it holds, in source order. It keeps its own stack, as chains may be long.
func descendants(n syntax.Node) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		for stack := []syntax.Node{n}; n.Exists() && len(stack) > 0; {
			top := len(stack) - 1
			next := stack[top]
			if !yield(next) {
				return
			}
			stack = slices.AppendSeq(stack[:top], next.Children())
			slices.Reverse(stack[top:])
		}
	}
}

// ancestors yields n and the nodes around it, up to the root of its item.
func ancestors(n syntax.Node) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		for at := n; at.Exists() && yield(at); at = at.Parent() {
		}
	}
}

// ancestor returns the innermost of n's ancestors that has one of the kinds.
func ancestor(n syntax.Node, kinds ...syntax.Kind) syntax.Node {
	for outer := range ancestors(n) {
		if slices.Contains(kinds, outer.Kind()) {
			return outer
		}
	}
	return syntax.Node{}
}

// enclosing is Parent, but goes on from the root of a nested item to what holds that item.
func enclosing(n syntax.Node) syntax.Node {
	if parent := n.Parent(); parent.Exists() || n.Item().Parent() == nil {
		return parent
	}
	for outer := range nodesOf(n.Item().Parent()) {
		if outer.Nested() == n.Item() {
			return outer.Parent()
		}
	}
	return syntax.Node{}
}

// latest returns the counterpart of a remembered node in its item's latest tree, so that nodes can be compared.
func latest(n syntax.Node) syntax.Node {
	if !n.Exists() {
		return n
	}
	tree := n.Item().Root().Tree()
	if int(n.ID()) >= tree.Len() {
		return syntax.Node{}
	}
	return tree.Node(n.ID())
}

// pathOf returns the path that ends in a name, which is the name itself if it stands alone.
func pathOf(name syntax.Node) syntax.Node {
	if parent := name.Parent(); parent.Kind() == syntax.Path && parent.Name() == name {
		return parent
	}
	return name
}

// callOf returns the call of the function or method that a name names, if it is called there.
func callOf(name syntax.Node) syntax.Node {
	path := pathOf(name)
	switch parent := path.Parent(); {
	case parent.Kind() == syntax.MethodCall && parent.Name() == name,
		parent.Kind() == syntax.Call && parent.Callee() == path:
		return parent
	}
	return syntax.Node{}
}

// calleeOf returns the name of the function or method that a call calls.
func calleeOf(call syntax.Node) syntax.Node {
	if call.Kind() == syntax.MethodCall {
		return call.Name()
	}
	if callee := call.Callee(); isPath(callee) {
		return callee.LastName()
	}
	return syntax.Node{}
}

func isPath(n syntax.Node) bool { return n.Kind() == syntax.Name || n.Kind() == syntax.Path }

func isLiteral(n syntax.Node) bool {
	if n.Kind() == syntax.Unary {
		n = n.Value()
	}
	return n.Kind() >= syntax.Int && n.Kind() <= syntax.ByteString
}

// unbraced returns the expression inside any blocks that hold nothing else.
func unbraced(n syntax.Node) syntax.Node {
	for n.Kind() == syntax.Block && n.Len() == 0 && n.Value().Exists() {
		n = n.Value()
	}
	return n
}

func touches(span source.Span, start, end int) bool { return span.Start <= end && start <= span.End }

func emptySpan(src *source.File, offset int) source.Span {
	return source.Span{File: src, Start: offset, End: offset}
}

// indexOf returns the place of n among the Items of its parent, of which it is one.
func indexOf(n syntax.Node) int {
	parent := n.Parent()
	return sort.Search(parent.Len(), func(i int) bool { return parent.At(i).ID() >= n.ID() })
}
