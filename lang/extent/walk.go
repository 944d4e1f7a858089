package extent

import (
	"slices"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// mode says what an access does with its element.
type mode uint8

const (
	reads mode = 1 << iota
	writes
)

// access is one Index node on an array, slice or Vec.
type access struct {
	node syntax.Node
	mode mode
	// index and length are nil if they are known only at run time.
	index, length *Term
	path          *step
	loop          *loop
	// within is the access in whose index this one stands, or nil.
	within *access
	// illegal is set once the access, or the one that it stands within, was reported for its form.
	illegal bool
}

// isKnown reports whether the index and the length are both numbers.
func (a *access) isKnown() bool {
	return a.index != nil && a.length != nil && a.index.Kind == constexpr.Value && a.length.Kind == constexpr.Value
}

// exit is a jump, a return or a panic whose end the walk has not yet passed.
type exit struct {
	path *step
	// to is the loop or block that is left or continued, and zero for the function.
	to        syntax.ID
	continues bool
	// overflows marks a panic in arithmetic. It is no way out that the author means to be taken, so
	// it does not hide what follows its loop.
	overflows bool
}

// walker follows the paths through a body.
type walker struct {
	*body
	exits  []exit
	loop   *loop
	within *access
	// closures counts the closures around the node that is being visited.
	closures int
}

// visit records the accesses in n, which is reached by a path, and returns the path that goes on after it.
func (w *walker) visit(n syntax.Node, path *step) *step {
	mark := len(w.exits)
	switch n.Kind() {
	case syntax.None, syntax.Int, syntax.Float, syntax.Bool, syntax.String, syntax.ItemRef:
		return path
	case syntax.Name, syntax.Path, syntax.Index, syntax.Field, syntax.Paren:
		return w.place(n, reads, path)
	case syntax.Statement, syntax.Cast, syntax.Repeat, syntax.FieldInit:
		return w.visit(n.Value(), path)
	case syntax.Assign:
		if n.Op() == constexpr.OpNone {
			return w.place(n.Left(), writes, w.visit(n.Right(), path))
		}
		return w.place(n.Left(), reads|writes, w.visit(n.Right(), path))
	case syntax.Borrow:
		if w.borrow(n.Value()); n.Is(syntax.Mutable) {
			return w.place(n.Value(), reads|writes, path)
		}
		return w.visit(n.Value(), path)
	case syntax.Binary:
		if n.Op() != constexpr.OpAnd && n.Op() != constexpr.OpOr {
			return w.require(w.visit(n.Right(), w.visit(n.Left(), path)), w.nonZeroDivisor(n))
		}
		w.test(n, path)
	case syntax.Let:
		w.visit(n.Else(), w.bind(n, path))
	case syntax.If:
		yes, no := w.test(n.Condition(), path)
		w.visit(n.Body(), yes)
		w.visit(n.Else(), no)
	case syntax.Match, syntax.Matches:
		w.match(n, path)
	case syntax.For, syntax.While, syntax.Loop:
		w.repeat(n, path)
	case syntax.Block:
		if !n.Label().Exists() {
			return w.children(n, path)
		}
		w.children(n, path)
		w.land(n, mark)
	case syntax.Closure:
		w.closures++
		w.visit(n.Body(), path.then(unknown))
		w.closures, w.exits = w.closures-1, w.exits[:mark]
	case syntax.ConstBlock:
		return w.constant(n, path)
	default:
		return w.stop(n, path)
	}
	return w.after(mark, path)
}

func (w *walker) children(n syntax.Node, path *step) *step {
	for child := range n.Children() {
		if n.Kind() == syntax.Format || n.Kind() == syntax.AssertCmp {
			w.borrow(child)
		}
		path = w.visit(child, path)
	}
	return path
}

// stop visits an expression that may not hand on to the next.
func (w *walker) stop(n syntax.Node, path *step) *step {
	var failing *step
	switch n.Kind() {
	case syntax.Break, syntax.Continue:
		w.leave(exit{path: w.visit(n.Value(), path), to: syntax.ID(w.facts.TargetOf(n).Index), continues: n.Kind() == syntax.Continue})
		return unreachable
	case syntax.Return, syntax.Panic:
		path, failing = unreachable, w.children(n, path)
	case syntax.Assert:
		path, failing = w.test(n.Condition(), path)
		w.visit(n.Message(), failing)
	case syntax.AssertCmp:
		w.borrow(n.Left())
		w.borrow(n.Right())
		path = w.visit(n.Right(), w.visit(n.Left(), path))
		path, failing = w.fork(path, n, w.compare(n.Op(), w.of(n.Left()), w.of(n.Right())))
		w.visit(n.Message(), failing)
	default:
		switch path = w.children(n, path); {
		case w.facts.TypeOf(n) == constexpr.Never.Type():
			path, failing = unreachable, path
		case n.Kind() == syntax.Try || w.mayAssert(n):
			path, failing = w.fork(path, n, nil)
		default:
			return path
		}
	}
	w.leave(exit{path: failing})
	return path
}

// mayAssert reports whether n is a call that looks like a check: it unwraps, or it gives nothing back and takes a
// condition or nothing that it could change.
func (w *walker) mayAssert(n syntax.Node) bool {
	switch method := w.libraryMethod(n); {
	case method != "":
		return method == "unwrap" || method == "expect"
	case !isCall(n) || w.facts.TypeOf(n) != constexpr.Unit:
		return false
	case n.Len() > 0:
		return w.facts.TypeOf(n.At(0)) == constexpr.Bool.Type()
	case n.Kind() == syntax.Call:
		return constexpr.FlagsOf(w.facts.TargetOf(n.Callee()).Args)&constexpr.HasParam != 0
	}
	receiver := w.facts.TypeOf(n.Value())
	if steps := w.facts.AdjustmentsOf(n.Value()); len(steps) > 0 {
		receiver = steps[len(steps)-1].Type
	}
	return receiver.Has(constexpr.HasParam) && !receiver.Mutable
}

// nonZeroDivisor returns the condition that a const parameter by which n divides is not zero, or nil.
func (w *walker) nonZeroDivisor(n syntax.Node) *Term {
	if n.Op() != constexpr.OpDiv && n.Op() != constexpr.OpRem {
		return nil
	}
	divisor := w.of(n.Right())
	if divisor == nil || divisor.Kind != constexpr.Param {
		return nil
	}
	return constexpr.NewBinop(constexpr.OpNe, divisor, constexpr.NewValue(divisor.Type, constexpr.Bits{}))
}

func (w *walker) leave(e exit) {
	if e.path != unreachable {
		w.exits = append(w.exits, e)
	}
}

// land forgets the exits since mark that end with n, a loop or a labelled block.
func (w *walker) land(n syntax.Node, mark int) {
	ends := func(e exit) bool { return e.to == n.ID() || e.overflows && n.Kind() != syntax.Block }
	w.exits = w.exits[:mark+len(slices.DeleteFunc(w.exits[mark:], ends))]
}

// after returns the path that goes on from start in the runs that take none of the exits since mark.
func (w *walker) after(mark int, start *step) *step {
	if len(w.exits)-mark > maxSteps {
		return start.then(unknown)
	}
	path := start
	for _, e := range w.exits[mark:] {
		path = path.thenTesting(e.path.since(start).not(), e.path.lastTest())
	}
	return path
}

func (w *walker) borrow(n syntax.Node) {
	if l := w.localOf(n); l != nil {
		l.borrowed = true
	}
}

// place visits an expression whose memory is used in a mode.
func (w *walker) place(n syntax.Node, m mode, path *step) *step {
	for _, adjustment := range w.facts.AdjustmentsOf(n) {
		if adjustment.Kind == model.Borrow {
			if w.borrow(n); adjustment.Type.Mutable {
				m = reads | writes
			}
		}
	}
	switch kind := n.Kind(); {
	case kind == syntax.Name, kind == syntax.Path:
		if w.closures > 0 {
			w.borrow(n)
		}
		// A generic constant of type () is there to assert something.
		if w.facts.TypeOf(n) == constexpr.Unit && isGenericConstant(w.facts.TargetOf(n)) {
			w.always = w.always.then(unknown)
		}
		return path
	case kind == syntax.Field, kind == syntax.Paren, kind == syntax.Unary && n.Op() == constexpr.OpDeref:
		return w.place(n.Value(), m, path)
	case kind == syntax.Index:
		return w.index(n, m, w.place(n.Value(), m, path))
	case m == writes && (kind == syntax.Tuple || kind == syntax.Array):
		for _, element := range n.Items() {
			path = w.place(element, m, path)
		}
		return path
	}
	return w.visit(n, path)
}

func isGenericConstant(target model.Target) bool {
	return target.Kind == model.ToDef && target.Def.Kind == resolve.Const && len(target.Args) > 0
}

func (w *walker) index(n syntax.Node, m mode, path *step) *step {
	if sequenceOf(w.facts, n.Value()) == nil || !w.stencil && w.facts.TargetOf(n).Kind != model.NoTarget {
		return w.visit(n.Right(), path)
	}
	a := &access{node: n, mode: m, loop: w.loop, within: w.within}
	w.accesses, w.within = append(w.accesses, a), a
	a.path = w.visit(n.Right(), path)
	a.index, a.length, w.within = w.of(n.Right()), w.lengthOf(n.Value()), a.within
	return a.path
}
