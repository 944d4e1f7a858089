package infer

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// maxDerefs bounds automatic dereferencing, which a Deref impl can make endless.
const maxDerefs = 128

// coerce checks an expression, and converts it implicitly to a type.
func (c *Checker) coerce(n syntax.Node, target *Term) {
	if found := c.expression(n, firm(target)); !c.tryCoerce(n, found, target) {
		c.mismatch(n, target, found)
	}
}

// equate reports it if two types differ.
func (c *Checker) equate(at syntax.Node, expected, found *Term) bool {
	if c.Solver.Equate(at, expected, found) {
		return true
	}
	c.mismatch(at, expected, found)
	return false
}

func (c *Checker) mismatch(at syntax.Node, expected, found *Term) {
	c.Solver.Select()
	expected, found = c.Solver.Final(expected), c.Solver.Final(found)
	if (expected.Flags|found.Flags)&constexpr.HasError != 0 {
		c.Excuse()
		return
	}
	if at.Kind() == syntax.Block && at.Value().Exists() {
		at = at.Value()
	}
	d := c.Errorf(diag.TypeMismatch, at, "expected `%s`, found `%s`", expected, found)
	switch {
	case expected.Prim.IsFloat() && at.Kind() == syntax.Int:
		d.Helpf("write it as a float: `%s.0`", at.Text())
	case expected.Prim.IsNumber() && found.Prim.IsNumber():
		d.Helpf("convert it with `as %s`", expected)
	case expected.Kind == constexpr.Ref && found.Kind != constexpr.Ref && c.Solver.MayMatch(expected.Elem(), found):
		d.Helpf("borrow it with `&`")
	case found.Kind == constexpr.Ref && expected.Kind != constexpr.Ref && c.Solver.MayMatch(found.Elem(), expected):
		d.Helpf("dereference it with `*`")
	}
}

// tryCoerce converts a checked expression implicitly, or changes nothing and returns false.
func (c *Checker) tryCoerce(n syntax.Node, found, target *Term) bool {
	s := c.Solver
	if found == target {
		return true
	}
	found, target = s.Shallow(found), s.Shallow(target)
	if found == neverType {
		if traits.IsOpen(target) {
			c.neverTyped = append(c.neverTyped, target)
		}
		return true
	}
	if traits.IsOpen(found) && target.Kind != constexpr.Prim {
		found, target = s.Known(found), s.Shallow(target)
	}
	switch {
	case found.Kind == constexpr.Ref && target.Kind == constexpr.Ref:
		return (found.Mutable || !target.Mutable) && (c.unsize(n, found, target) || c.reborrow(n, found, target))
	case target.Kind == constexpr.Ptr && (found.Kind == constexpr.Ref || found.Kind == constexpr.Ptr && found.Mutable):
		if target.Mutable && !found.Mutable || !s.Equate(n, target.Elem(), found.Elem()) {
			return false
		}
		c.Adjust(n, model.Adjustment{Kind: model.Deref, Type: found.Elem()}, model.Adjustment{Kind: model.Borrow, Type: target})
		return true
	case model.Is(found, resolve.LangBox) && model.Is(target, resolve.LangBox) && c.unsize(n, found, target):
		return true
	case target.Kind == constexpr.FnPtr && c.isPlainFunction(found):
		s.Site.Node = n
		if !s.Equate(n, target, s.SignatureOf(found)) {
			return false
		}
		c.Adjust(n, model.Adjustment{Kind: model.Reify, Type: target})
		return true
	}
	return s.Equate(n, target, found)
}

func (c *Checker) isPlainFunction(t *Term) bool {
	return t.Kind == constexpr.FnDef || t.Kind == constexpr.Closure && !c.capturing[syntax.ID(t.Index)]
}

// unsize converts a pointer to an array into one to a slice.
func (c *Checker) unsize(n syntax.Node, found, target *Term) bool {
	slice := c.Solver.Shallow(target.Args[0])
	if slice.Kind != constexpr.Slice {
		return false
	}
	array := c.Solver.Known(found.Args[0])
	if array.Kind != constexpr.Array || !c.Solver.Equate(n, slice.Elem(), array.Elem()) {
		return false
	}
	c.Adjust(n, model.Adjustment{Kind: model.Unsize, Type: target})
	return true
}

// reborrow dereferences a reference until its target is the wanted one, and borrows that.
func (c *Checker) reborrow(n syntax.Node, found, target *Term) bool {
	for d := c.autoderef(n, found); d.next(); {
		if c.Solver.Equate(n, target.Elem(), d.typ) {
			if len(d.steps) > 1 || found.Mutable != target.Mutable {
				c.Adjust(n, append(d.commit(), model.Adjustment{Kind: model.Borrow, Type: target})...)
			}
			return true
		}
	}
	return false
}

// derefs walks from a type through the targets that it dereferences to.
type derefs struct {
	c     *Checker
	at    syntax.Node
	start *Term
	typ   *Term
	steps []model.Adjustment
}

func (c *Checker) autoderef(at syntax.Node, t *Term) derefs {
	t = c.Solver.Known(t)
	return derefs{c: c, at: at, start: t, typ: t}
}

// next takes one step, or returns false if the type has no target.
func (d *derefs) next() bool {
	c, kind, target := d.c, model.Deref, traits.Pointee(d.typ)
	if target == nil {
		deref := resolve.Lang(resolve.LangDeref)
		switch d.typ.Kind {
		case constexpr.Adt, constexpr.Param, constexpr.Projection:
		default:
			return false
		}
		if d.typ.Kind == constexpr.Adt && len(c.DB.Impls(deref, resolve.HeadOf(d.typ))) == 0 ||
			c.Solver.MayImplement(deref, d.typ) == traits.Impossible {
			return false
		}
		kind, target = model.OverloadedDeref, c.associated(d.at, deref, "Target", d.typ)
	}
	d.typ = c.Solver.Known(target)
	d.steps = append(d.steps, model.Adjustment{Kind: kind, Type: d.typ})
	return len(d.steps) <= maxDerefs
}

// commit records the impls that the steps so far reach, and returns the steps.
func (d *derefs) commit() []model.Adjustment {
	from := d.start
	for _, step := range d.steps {
		if step.Kind == model.OverloadedDeref && !model.Is(from, resolve.LangVec) {
			d.c.reach(d.at, d.c.DB.Members(resolve.Lang(resolve.LangDeref))[1], []*Term{from})
		}
		from = step.Type
	}
	return d.steps
}

// merge finds the one type of several branches or elements.
type merge struct {
	// typ is nil until the first branch that has a value, unless the context fixes it.
	typ   *Term
	fixed bool
	hint  expectation
	nodes []syntax.Node
}

func (c *Checker) newMerge(expected expectation) merge {
	if expected.firm && !traits.IsOpen(c.Solver.Known(expected.typ)) {
		return merge{typ: expected.typ, fixed: true, hint: expected}
	}
	return merge{hint: expectation{typ: expected.typ}}
}

// branch checks an expression and merges its type in.
func (c *Checker) branch(m *merge, n syntax.Node) {
	expected := m.hint
	if expected.typ == nil && m.typ != nil && m.typ.Prim.IsNumber() {
		expected.typ = m.typ
	}
	c.join(m, n, c.expression(n, expected))
}

func (c *Checker) join(m *merge, n syntax.Node, found *Term) {
	s := c.Solver
	if found = s.Shallow(found); found == neverType {
		return
	}
	if m.typ == nil {
		m.typ = found
	}
	if !c.tryCoerce(n, found, m.typ) && (m.fixed || !c.widen(m, n, found)) {
		c.mismatch(n, m.typ, found)
		m.typ = constexpr.Invalid
	}
	if !m.fixed && found.Kind != constexpr.Prim && found.Class == constexpr.AnyClass {
		m.nodes = append(m.nodes, n)
	}
}

// widen converts the earlier branches to the type of a new one, or all to a fn pointer.
func (c *Checker) widen(m *merge, n syntax.Node, found *Term) bool {
	wider := found
	if c.isPlainFunction(found) {
		wider = c.Solver.SignatureOf(found)
	}
	for _, earlier := range m.nodes {
		if !c.tryCoerce(earlier, m.typ, wider) {
			return false
		}
	}
	if len(m.nodes) == 0 || !c.tryCoerce(n, found, wider) {
		return false
	}
	m.typ = wider
	return true
}

// result is the merged type, which is ! if no branch has a value.
func (m *merge) result() *Term {
	if m.typ == nil {
		return neverType
	}
	return m.typ
}
