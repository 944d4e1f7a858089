// Package graph finds the tangles of a directed graph, their shortest cycles and the fewest nodes that break them,
// and words the error for a cycle. Nothing in it recurses on the size of a graph.
package graph

import "slices"

// Graph lists the successors of each node. Nodes are numbered from 0 in source order, which settles every tie.
type Graph [][]int

// Tangles returns the strongly connected components that hold a cycle, each ascending, ordered by first member.
//
// This is Tarjan's algorithm with an explicit stack. A node's low mark is the earliest position on the open stack
// that it reaches; a node that reaches nothing before itself closes a component of all that lies above it.
func (g Graph) Tangles() [][]int {
	type frame struct{ node, position, nextEdge int }
	const unvisited, closed = 0, int(^uint(0) >> 1)
	var (
		tangles [][]int
		open    = make([]int, 0, len(g))
		path    = make([]frame, 0, len(g))
		low     = make([]int, len(g))
	)
	enter := func(node int) {
		open = append(open, node)
		low[node] = len(open)
		path = append(path, frame{node: node, position: len(open)})
	}
	for root := range g {
		if low[root] == unvisited {
			enter(root)
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			if top.nextEdge < len(g[top.node]) {
				if next := g[top.node][top.nextEdge]; low[next] == unvisited {
					enter(next)
				} else {
					low[top.node] = min(low[top.node], low[next])
					top.nextEdge++
				}
				continue
			}
			if low[top.node] == top.position {
				component := open[top.position-1:]
				if len(component) > 1 || slices.Contains(g[top.node], top.node) {
					slices.Sort(component)
					tangles = append(tangles, slices.Clone(component))
				}
				for _, member := range component {
					low[member] = closed
				}
				open = open[:top.position-1]
			}
			path = path[:len(path)-1]
		}
	}
	slices.SortFunc(tangles, func(a, b []int) int { return a[0] - b[0] })
	return tangles
}

// ShortestCycle returns a shortest cycle that starts at from, without repeating from at its end, or nil if there is
// none. Among equals it takes the edges that are listed first.
func (g Graph) ShortestCycle(from int) []int {
	previous := map[int]int{}
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		node := queue[0]
		if slices.Contains(g[node], from) {
			var cycle []int
			for ; node != from; node = previous[node] {
				cycle = append(cycle, node)
			}
			cycle = append(cycle, from)
			slices.Reverse(cycle)
			return cycle
		}
		for _, next := range g[node] {
			if _, seen := previous[next]; !seen {
				previous[next] = node
				queue = append(queue, next)
			}
		}
	}
	return nil
}

// Induced returns the graph among the ascending members, without repeated edges. Its node i stands for members[i].
func (g Graph) Induced(members []int) Graph {
	induced := make(Graph, len(members))
	lastSource := make([]int, len(members)) // the latest node with an edge to each, plus one
	room := 0
	for _, member := range members {
		room += len(g[member])
	}
	edges := make([]int, 0, room)
	for i, member := range members {
		start := len(edges)
		for _, next := range g[member] {
			if j, found := slices.BinarySearch(members, next); found && lastSource[j] != i+1 {
				lastSource[j] = i + 1
				edges = append(edges, j)
			}
		}
		induced[i] = slices.Clip(edges[start:])
	}
	return induced
}

// Select returns the items at the indices. It takes the nodes of an Induced graph back to what they stand for.
func Select[T any](items []T, indices []int) []T {
	selected := make([]T, len(indices))
	for i, index := range indices {
		selected[i] = items[index]
	}
	return selected
}
