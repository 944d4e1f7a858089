package flow

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/syntax"
)

// A local that is declared without a value is followed through the body in the order of evaluation. A loop needs no
// second turn: its back edge can leave nothing unassigned that was assigned at its start, and an immutable local
// that the edge newly assigns would be assigned again.

// A state is a set with two members for each deferred local: that it may lack a value, and that it may have one.
// The state of unreachable code is nil.
type state = *set

const (
	mayLack = iota
	mayHave
)

// jumps gathers the states in which a loop or labelled block is left, or a loop is restarted.
type jumps struct{ breaks, continues state }

type tracker struct {
	*checker
	now   state
	jumps map[syntax.ID]*jumps
	// locals, lastAssigned and reported are indexed by the numbers that deferred gives.
	locals       []model.Local
	lastAssigned []syntax.Node
	reported     []bool
}

func (c *checker) declareDeferred(pattern syntax.Node) {
	c.eachLocal(pattern, func(index int32) {
		if c.deferred == nil {
			c.deferred = map[int32]int{}
		}
		if _, known := c.deferred[index]; !known {
			c.deferred[index] = len(c.deferred)
		}
	})
}

func (c *checker) eachLocal(pattern syntax.Node, visit func(index int32)) {
	if index, ok := localOf(c.facts, pattern); ok {
		visit(index)
	}
	for child := range pattern.Children() {
		c.eachLocal(child, visit)
	}
}

func (c checker) checkAssignments(body syntax.Node) []*diag.Diagnostic {
	count := len(c.deferred)
	t := tracker{&c, emptySet(2 * count), map[syntax.ID]*jumps{}, make([]model.Local, count), make([]syntax.Node, count), make([]bool, count)}
	for index, slot := range c.deferred {
		t.locals[slot] = c.facts.Locals[index]
	}
	t.walk(body)
	return c.diagnostics
}

func (t *tracker) may(s state, slot, what int) bool { return s != nil && s.has(2*slot+what) }

// settle records that a local surely lacks a value, or surely has one.
func (t *tracker) settle(slot, what int) {
	if t.now != nil {
		t.now = t.now.with(2*slot+what, true).with(2*slot+1-what, false)
	}
}

func (t *tracker) slotOf(n syntax.Node) (int, bool) {
	index, isLocal := localOf(t.facts, n)
	slot, ok := t.deferred[index]
	return slot, isLocal && ok
}

func (t *tracker) walk(n syntax.Node) {
	switch n.Kind() {
	case syntax.Name:
		t.read(n)
	case syntax.Let:
		t.let(n)
	case syntax.Assign:
		t.walk(n.Right())
		if n.Op() != constexpr.OpNone {
			t.walk(n.Left())
			break
		}
		eachAssignee(n.Left(), t.assign)
	case syntax.If:
		yes, no := t.test(n.Condition())
		t.now = join(t.after(yes, n.Body()), t.after(no, n.Else()))
	case syntax.Assert:
		yes, no := t.test(n.Condition())
		t.after(no, n.Message())
		t.now = yes
	case syntax.AssertCmp, syntax.Matches:
		t.walk(n.Value())
		t.walk(n.Left())
		t.walk(n.Right())
		before := t.now
		t.after(before, n.Message())
		t.now = join(before, t.after(before, n.Condition()))
	case syntax.Match:
		t.match(n)
	case syntax.While, syntax.Loop, syntax.For, syntax.Closure:
		t.loop(n)
	case syntax.Break, syntax.Continue:
		t.jump(n)
	default:
		t.inOrder(n)
	}
	if typ := t.facts.TypeOf(n); typ != nil && n.Kind() >= syntax.Paren && t.diverges(n, typ) {
		t.now = nil
	}
}

func (t *tracker) diverges(n syntax.Node, typ *Term) bool {
	if n.Kind() == syntax.Call || n.Kind() == syntax.MethodCall {
		return newSearch(t.db, t.facts, 1).isEmpty(typ)
	}
	return typ.Prim == constexpr.Never
}

// inOrder walks a node that evaluates its parts from left to right.
func (t *tracker) inOrder(n syntax.Node) {
	if n.Op() == constexpr.OpAnd || n.Op() == constexpr.OpOr {
		t.now = join(t.test(n))
		return
	}
	exits := &jumps{}
	if n.Label().Exists() {
		t.jumps[n.ID()] = exits
	}
	for child := range n.Children() {
		t.walk(child)
	}
	if t.now = join(t.now, exits.breaks); n.Kind() == syntax.Return {
		t.now = nil
	}
}

// after walks n from a state, and returns the state that follows.
func (t *tracker) after(before state, n syntax.Node) state {
	t.now = before
	t.walk(n)
	return t.now
}

// test walks a condition, and returns the states in which it is true and false.
func (t *tracker) test(n syntax.Node) (yes, no state) {
	switch {
	case n.Kind() == syntax.Paren:
		return t.test(n.Value())
	case n.Op() == constexpr.OpNot:
		no, yes = t.test(n.Value())
	case n.Op() == constexpr.OpAnd:
		var early state
		t.now, early = t.test(n.Left())
		yes, no = t.test(n.Right())
		no = join(early, no)
	case n.Op() == constexpr.OpOr:
		var early state
		early, t.now = t.test(n.Left())
		yes, no = t.test(n.Right())
		yes = join(early, yes)
	default:
		t.walk(n)
		yes, no = t.now, t.now
	}
	return yes, no
}

func (t *tracker) let(n syntax.Node) {
	switch {
	case !n.Value().Exists():
		t.eachLocal(n.Pattern(), func(index int32) { t.settle(t.deferred[index], mayLack) })
	case n.Pattern().Kind() != syntax.Underscore || n.Value().Kind() != syntax.Name: // `let _ = x` does not read x.
		matched := t.after(t.now, n.Value())
		t.walk(n.Else())
		t.now = matched
	}
}

func (t *tracker) match(n syntax.Node) {
	unmatched := t.after(t.now, n.Value())
	var end state
	for _, arm := range n.Items() {
		t.now = unmatched
		yes, no := t.test(arm.Condition())
		unmatched, end = join(unmatched, no), join(end, t.after(yes, arm.Body()))
	}
	t.now = end
}

// loop walks what may run any number of times, as the body of a closure may.
func (t *tracker) loop(n syntax.Node) {
	exits := &jumps{}
	t.jumps[n.ID()] = exits
	start := t.after(t.now, n.Value())
	yes, no := t.test(n.Condition())
	again := t.after(yes, n.Body())
	again = join(again, exits.continues)
	if again != nil && start != nil {
		again.eachNotIn(start, 0, func(member int) {
			if slot := member / 2; member%2 == mayHave && !n.Contains(t.locals[slot].Name) {
				t.reassigned(slot, t.lastAssigned[slot])
			}
		})
	}
	if t.now = exits.breaks; n.Kind() != syntax.Loop {
		t.now = join(t.now, join(no, again))
	}
}

func (t *tracker) jump(n syntax.Node) {
	t.walk(n.Value())
	if exits := t.jumps[syntax.ID(t.facts.TargetOf(n).Index)]; exits != nil && n.Kind() == syntax.Break {
		exits.breaks = join(exits.breaks, t.now)
	} else if exits != nil {
		exits.continues = join(exits.continues, t.now)
	}
	t.now = nil
}

func (t *tracker) read(name syntax.Node) {
	slot, ok := t.slotOf(name)
	if !ok || t.reported[slot] || !t.may(t.now, slot, mayLack) {
		return
	}
	t.reported[slot] = true
	d := diag.Errorf(diag.Unassigned, name, "`%s` is read before it is given a value", name.Text())
	if t.may(t.now, slot, mayHave) {
		d = diag.Errorf(diag.Unassigned, name, "`%s` is read here, but not every path gives it a value first", name.Text())
	}
	t.report(d.Relatef(t.locals[slot].Name, "`%s` is declared here without a value", name.Text()))
}

func (t *tracker) assign(place syntax.Node) {
	slot, ok := t.slotOf(place)
	if !ok {
		t.walk(place)
		return
	}
	if t.may(t.now, slot, mayHave) {
		t.reassigned(slot, place)
	}
	t.lastAssigned[slot] = place
	t.settle(slot, mayHave)
}

func (t *tracker) reassigned(slot int, place syntax.Node) {
	if local := t.locals[slot]; !local.Mutable && !t.reported[slot] {
		t.reported[slot] = true
		d := diag.Errorf(diag.Immutable, place, "cannot assign twice to `%s`: it is not declared `mut`", place.Text())
		t.offerMut(d, local)
		t.report(d)
	}
}
