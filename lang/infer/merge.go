package infer

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// merge finds the one type of several branches or elements.
type merge struct {
	// typ is nil until the first branch that has a value, unless the context fixes it.
	typ   *Term
	fixed bool
	hint  expectation
	// first is the branch that gave the type, and nodes lists those that may need converting to a wider one.
	first syntax.Node
	nodes []syntax.Node
}

func (c *Checker) newMerge(expected expectation) merge {
	if expected.firm && !traits.IsOpen(c.Solver.Known(expected.typ)) {
		return merge{typ: expected.typ, fixed: true, hint: expected}
	}
	return merge{hint: expectation{typ: expected.typ}}
}

// newChoice is newMerge for the branches of an `if`, `match` or `loop`. As in Rust, the target of a cast does not
// reach the literals in them.
func (c *Checker) newChoice(expected expectation) merge {
	if !expected.firm && c.hint(expected).Prim.IsScalar() {
		return merge{}
	}
	return c.newMerge(expected)
}

// branch checks an expression and merges its type in.
func (c *Checker) branch(m *merge, n syntax.Node) {
	c.join(m, n, c.expression(n, m.expectation()))
}

func (m *merge) expectation() expectation {
	expected := m.hint
	if expected.typ == nil && m.typ != nil && m.typ.Prim.IsNumber() {
		expected.typ = m.typ
	}
	return expected
}

// otherBranch is branch for the `else` of an `if const` whose first branch has given the type. That type may hold
// only under its own assumption, as `[u8; 3]` does for `N == 3`, and the type of the `else` then serves both.
func (c *Checker) otherBranch(m *merge, n syntax.Node, first *model.Guard) {
	s, found := c.Solver, c.expression(n, m.expectation())
	agreeUnder := func(guard *model.Guard) bool {
		return s.Try(func() bool {
			s.Site.Guard = guard
			return s.Equate(n, m.typ, found)
		}) == traits.Certain
	}
	if found != m.typ && !agreeUnder(s.Site.Guard) && agreeUnder(first) {
		otherwise := s.Site.Guard
		s.Site.Guard = first
		s.Equate(m.first, found, m.typ)
		s.Site.Guard, m.typ = otherwise, found
	}
	c.join(m, n, found)
}

func (c *Checker) join(m *merge, n syntax.Node, found *Term) {
	s := c.Solver
	if found = s.Shallow(found); found == neverType {
		return
	}
	if m.typ == nil {
		m.typ, m.first = found, n
	}
	if !c.tryCoerce(n, found, m.typ) && (m.fixed || !c.widen(m, n, found)) {
		if d := c.mismatch(n, m.typ, found); d != nil && m.first.Exists() {
			d.Relatef(tailOf(m.first), "it must have the same type as this")
		}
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

// noValue merges in the () of a block without a tail, or of an `if` without an `else`.
func (c *Checker) noValue(m *merge, n syntax.Node) {
	if m.typ == nil {
		m.typ = constexpr.Unit
	}
	if c.Solver.Equate(n, m.typ, constexpr.Unit) {
		return
	}
	wanted, last := c.Solver.Final(m.typ), n.At(n.Len()-1)
	if m.typ = c.Excuse(); wanted.Has(constexpr.HasError) || c.Facts.TypeOf(last.Value()) == constexpr.Invalid {
		return
	}
	at := n
	if root := n.Tree().Root(); root.Body() == n && root.Type().Exists() {
		at = root.Type()
	}
	d := c.Errorf(diag.TypeMismatch, at, "expected `%s`, found `()`", wanted)
	switch found := c.Facts.TypeOf(last.Value()); {
	case n.Kind() == syntax.If:
		d.Labelf("an `if` without an `else` has no value").Helpf("add an `else` that gives a value")
	case n.Kind() == syntax.Break:
		d.Helpf("give `break` the value of the loop")
	case last.Kind() == syntax.Statement && found != nil && c.couldBe(wanted, found):
		d.Relatef(last, "this has the right type").Helpf("remove the `;` after the last expression")
	case model.Is(wanted, resolve.LangResult) && wanted.Args[0] == constexpr.Unit:
		d.Labelf("the block ends without a value").Helpf("end it with `Ok(())`")
	case n.Kind() == syntax.Block:
		d.Labelf("the block ends without a value")
	}
}
