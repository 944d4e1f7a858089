package extent

import (
	"tally/constexpr"
	"tally/lang/syntax"
)

// fork returns the paths on which a test, written at n and nil if unknown, passes and fails.
// Where its arithmetic panics it does neither, and that is an exit.
func (w *walker) fork(path *step, n syntax.Node, test *Term) (yes, no *step) {
	if test == nil {
		return path.thenTesting(unknown, n), path.thenTesting(unknown, n)
	}
	path = w.require(path, constexpr.Requirement(test))
	return path.then(exactly(test)), path.then(exactly(constexpr.Not(test)))
}

// require returns the path that goes on after arithmetic which panics unless a condition, if there is one, holds.
func (w *walker) require(path *step, hasValue *Term) *step {
	if hasValue == nil || path.has(hasValue) {
		return path
	}
	w.leave(exit{path: path.then(exactly(hasValue).not()), overflows: true})
	return path.then(exactly(hasValue))
}

// otherwise returns the path that goes on from start in the runs that neither reach a later step nor take one of
// the exits since mark.
func (w *walker) otherwise(mark int, start, later *step) *step {
	return w.after(mark, start).thenTesting(later.since(start).not(), later.lastTest())
}

// test visits a condition, and returns the paths on which it is true and false.
func (w *walker) test(n syntax.Node, path *step) (yes, no *step) {
	mark := len(w.exits)
	switch {
	case n.Kind() == syntax.Paren:
		return w.test(n.Value(), path)
	case n.Op() == constexpr.OpNot && w.facts.TypeOf(n.Value()) == constexpr.Bool.Type():
		no, yes = w.test(n.Value(), path)
		return yes, no
	case n.Kind() == syntax.Binary && n.Op() == constexpr.OpAnd:
		yes, _ = w.test(n.Left(), path)
		yes, _ = w.test(n.Right(), yes)
		return yes, w.otherwise(mark, path, yes)
	case n.Kind() == syntax.Binary && n.Op() == constexpr.OpOr:
		_, no = w.test(n.Left(), path)
		_, no = w.test(n.Right(), no)
		return w.otherwise(mark, path, no), no
	case n.Kind() == syntax.LetTest, n.Kind() == syntax.Matches:
		yes = w.take(n, n.Value(), w.visit(n.Value(), path))
		return yes, w.otherwise(mark, path, yes)
	}
	return w.fork(w.visit(n, path), n, w.of(n))
}

// take returns the path on which the pattern and guard of an arm, or of something like one, take a value.
func (w *walker) take(arm, value syntax.Node, path *step) *step {
	w.declare(arm.Pattern(), value)
	path, _ = w.fork(path, value, w.matches(arm.Pattern(), value))
	if arm.Condition().Exists() {
		path, _ = w.test(arm.Condition(), path)
	}
	return path
}

// bind visits the value of a Let, and returns the path to its `else`.
func (w *walker) bind(n syntax.Node, path *step) *step {
	path = w.visit(n.Value(), path)
	if n.Else().Exists() {
		mark := len(w.exits)
		return w.otherwise(mark, path, w.take(n, n.Value(), path))
	}
	w.declare(n.Pattern(), n.Value())
	return unreachable
}

func (w *walker) match(n syntax.Node, path *step) {
	if n.Kind() == syntax.Matches {
		w.test(n, path)
		return
	}
	rest := w.visit(n.Value(), path)
	for _, arm := range n.Items() {
		mark := len(w.exits)
		taken := w.take(arm, n.Value(), rest)
		rest = w.otherwise(mark, rest, taken)
		w.visit(arm.Body(), taken)
	}
}

// repeat visits a loop. Seen from outside, each exit that it leaves behind may be taken in any turn, or in none.
func (w *walker) repeat(n syntax.Node, path *step) {
	turn, outer := w.visit(n.Value(), path), w.loop
	mark := len(w.exits)
	if n.Kind() == syntax.While {
		turn, _ = w.test(n.Condition(), turn)
	} else if n.Kind() == syntax.For {
		turn = w.enter(n, turn)
	}
	w.visit(n.Body(), turn)
	if w.loop != outer {
		w.loop.leaves, w.loop = w.leaving(n, mark, turn), outer
	}
	w.land(n, mark)
	for i := mark; i < len(w.exits); i++ {
		w.exits[i].path = path.then(unknown)
	}
	if w.facts.TypeOf(n) == constexpr.Never.Type() {
		w.leave(exit{path: path})
	}
}

// enter returns the path into the body of a For.
func (w *walker) enter(n syntax.Node, path *step) *step {
	l := w.loopOf(n, w.loop)
	if l == nil {
		return path.then(unknown)
	}
	w.loop = l
	turn := path.then(l.turn())
	if turn != path && turn != unreachable {
		turn.enters = l
	}
	return turn
}

// leaving returns the condition under which a turn of the loop n takes an exit that ends the loop.
func (w *walker) leaving(n syntax.Node, mark int, turn *step) condition {
	stays := certain
	for _, e := range w.exits[mark:] {
		if e.to != n.ID() || !e.continues {
			stays = stays.and(e.path.since(turn).not()).bounded()
		}
	}
	// A run-time value may differ from turn to turn.
	if stays.may.Has(constexpr.HasBound) || stays.must.Has(constexpr.HasBound) {
		return unknown
	}
	return stays.not()
}

// constant visits a const block. Its accesses are checked when it is evaluated, and what it asserts holds for every
// instance that exists.
func (w *walker) constant(n syntax.Node, path *step) *step {
	accesses, mark := len(w.accesses), len(w.exits)
	asserted := w.visit(n.Body(), nil).since(nil)
	w.accesses, w.exits = w.accesses[:accesses], w.exits[:mark]
	if w.facts.TypeOf(n) == constexpr.Unit && asserted == certain {
		asserted = unknown // it is there for a check that the walk did not see
	}
	if asserted.may != constexpr.False {
		w.always = w.always.then(asserted)
	}
	return path.then(asserted)
}
