package compile

import (
	"tally/lang/interp/machine"
	"tally/lang/interp/shape"
)

// A move copies bits, so that both ends share their boxes and vectors. That shows only if the source is used again,
// which Rust refuses. So the compiler notes what the user's code does to each variable that owns something, looks
// for a use that control can reach from a move with no assignment between, and has just those moves copy deeply.

// path names a part of a variable, by the offsets that lead to it.
type path struct {
	parent   *path
	offset   int
	depth    int
	variable *history
}

// Offsets of parts that are no fields.
const (
	boxTarget = -1 - iota
	enumTag
)

// retained is the path of a place that keeps its value: a constant, an element, or what a reference leads to.
var retained = &path{}

func (p *path) child(offset int) *path {
	if p == nil || p == retained {
		return p
	}
	return &path{p, offset, p.depth + 1, p.variable}
}

// covers reports whether q is p or a part of it.
func (p *path) covers(q *path) bool {
	for q.depth > p.depth {
		q = q.parent
	}
	for ; p != nil && q != nil && p.depth == q.depth && p.offset == q.offset; p, q = p.parent, q.parent {
	}
	return p == nil
}

// history spans the code that mentions a variable.
type history struct {
	first, last int
	loops       int
}

type action uint8

const (
	uses action = iota
	movesOut
	assigns
)

type event struct {
	action action
	path   *path
	key    key
	// repeats says that a loop may come back to the event with the same variable.
	repeats bool
}

// moves is what one pass has noted.
type moves struct {
	// events is keyed by the position of a Nop that stands for each.
	events    table[int, event]
	positions []int
	// While a pattern may still fail, its moves wait in deferred.
	deferred *[]event
}

func (c *compiler) track() *path {
	return &path{variable: &history{first: c.Len(), loops: c.loops}}
}

func (c *compiler) note(e event) {
	if e.path == nil || e.path == retained || c.Dead() {
		return
	}
	e.path.variable.last, e.repeats = c.Len(), c.loops > e.path.variable.loops
	c.moves.events.put(c.Len(), e)
	if e.action == movesOut {
		c.moves.positions = append(c.moves.positions, c.Len())
	}
	c.Emit(instruction{Op: machine.Nop})
}

// read returns the value of a place, as a move or a copy does.
func (c *compiler) read(place operand, hint *operand) operand {
	if place.path == nil {
		return c.load(place, hint)
	}
	c.note(event{action: uses, path: place.path})
	if !place.shape.Has(shape.Owns) {
		return c.load(place, hint)
	}
	move := event{action: movesOut, path: place.path, key: c.keyOf(c.Site.Node).with(^uint64(place.path.offset))}
	switch {
	case place.path == retained || c.flagged.get(move.key):
		v := c.copied(c.load(place, nil))
		c.native([]operand{v}, func(f machine.Frame) { view(f, v).Own(&c.Shapes) })
		return v
	case c.moves.deferred != nil:
		*c.moves.deferred = append(*c.moves.deferred, move)
	default:
		c.note(move)
	}
	return c.load(place, hint)
}

// assign gives a place a new value.
func (c *compiler) assign(place, v operand) {
	c.note(event{action: assigns, path: place.path})
	c.store(place, v)
}

func (c *compiler) flagReusedMoves() {
	if len(c.moves.positions) == 0 {
		return
	}
	// A huge function could take quadratic time. Past the budget its moves copy, which is never wrong.
	visited, budget := make([]int, c.Len()), 1<<20+32*c.Len()
	for _, position := range c.moves.positions {
		if move := c.moves.events.get(position); c.isReused(move, position, visited, &budget) {
			c.again = c.flagged.put(move.key, true)
		}
	}
}

// isReused searches from a move, and marks the positions that it passes with the one after the move's.
func (c *compiler) isReused(move event, from int, visited []int, budget *int) bool {
	variable := move.path.variable
	for pending := []int{from + 1}; len(pending) > 0; {
		position := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if position < variable.first || position > variable.last && !move.repeats || visited[position] == from+1 {
			continue
		}
		if visited[position], *budget = from+1, *budget-1; *budget < 0 {
			return true
		}
		if e, ok := c.moves.events.find(position); ok && e.path.variable == variable {
			if e.action == assigns && e.path.covers(move.path) {
				continue
			}
			if e.path.covers(move.path) || move.path.covers(e.path) {
				return true
			}
		}
		pending = c.Successors(pending, position)
	}
	return false
}
