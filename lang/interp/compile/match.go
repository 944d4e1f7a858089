package compile

import (
	"maps"
	"slices"

	"tally/constexpr"
	"tally/lang/interp/shape"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// searchedFrom is how many different variants or numbers make a search quicker than trying each arm.
const searchedFrom = 10

func (c *compiler) match(n syntax.Node, hint *operand) operand {
	mutable := false
	for _, arm := range n.Items() {
		mutable = mutable || c.bindsMutably(arm.Pattern())
	}
	e := c.newExit(c.shapeAt(n), hint)
	m := matcher{compiler: c, subject: c.place(n.Value(), mutable)}
	if m.tagged = m.subject; m.tagged.shape.Kind == shape.Reference && m.tagged.mode != inMemory && n.Len() > 2 {
		m.tagged = c.deref(m.tagged)
	}
	if m.tagged.shape.Kind == shape.Enum && m.tagged.mode == inMemory {
		m.tag = c.tagOf(m.tagged)
	}
	entries := m.dispatch(n)
	for i, arm := range n.Items() {
		mark, next := c.top, c.Label()
		if entry := entries[i]; entry != 0 {
			c.Bind(entry)
		}
		// The arms are exhaustive, so the last needs no test.
		if i == n.Len()-1 && !arm.Condition().Exists() {
			m.arm(arm.Pattern(), syntax.Node{}, 0)
			return c.join(e, c.value(arm.Body(), &e.dest))
		}
		m.arm(arm.Pattern(), arm.Condition(), next)
		c.leaveBy(e, arm.Body())
		c.top = mark
		c.Bind(next)
	}
	c.unreachable()
	return c.join(e, never)
}

// dispatch compiles a binary search among the leading arms that each want certain variants or numbers. It only skips
// arms that cannot match, and leaves all tests to the arms. It returns the labels of those that it goes to.
func (m *matcher) dispatch(n syntax.Node) map[int]label {
	s := m.tagged.shape
	if n.Len() < searchedFrom || s.Kind != shape.Enum && (s.Kind != shape.Scalar || s.Prim.IsFloat() || s.Size > shape.Word) {
		return nil
	}
	firstArm := map[uint64]int{}
	for i, arm := range n.Items() {
		if !m.eachKey(arm.Pattern(), func(key uint64) {
			if _, seen := firstArm[key]; !seen {
				firstArm[key] = i
			}
		}) {
			break
		}
	}
	if len(firstArm) < searchedFrom {
		return nil
	}
	subject, entries := m.tag, map[int]label{}
	switch {
	case s.Kind == shape.Scalar:
		subject = m.load(m.tagged, nil).as(shape.Usize)
	case subject.shape == nil:
		subject = m.tagOf(m.tagged)
	}
	var search func(keys []uint64)
	search = func(keys []uint64) {
		if arm := firstArm[keys[0]]; len(keys) == 1 {
			if entries[arm] == 0 {
				entries[arm] = m.Label()
			}
			m.Jump(entries[arm])
			return
		}
		middle, upper := len(keys)/2, m.Label()
		m.compare(constexpr.OpGe, subject, usize(keys[middle]), true, upper)
		search(keys[:middle])
		m.Bind(upper)
		search(keys[middle:])
	}
	search(slices.Sorted(maps.Keys(firstArm)))
	return entries
}

// eachKey visits the tags or words that a pattern wants. It reports false if the pattern may match others too.
func (m *matcher) eachKey(n syntax.Node, visit func(key uint64)) bool {
	literal, _ := signedLiteral(n)
	switch target := m.facts.TargetOf(n); {
	case n.Kind() == syntax.OrPattern:
		for _, alternative := range n.Items() {
			if !m.eachKey(alternative, visit) {
				return false
			}
		}
	case n.Kind() == syntax.Binding && !n.Pattern().Exists():
		return m.eachKey(n.Name(), visit)
	case target.Kind == model.ToDef && target.Def.Kind == resolve.Variant:
		visit(uint64(target.Def.Index))
	case m.tagged.shape.Kind == shape.Scalar && (literal.Exists() || isConstant(target) && m.subject.shape == m.tagged.shape):
		visit(m.scalar(n, m.tagged.shape).k)
	default:
		return false
	}
	return true
}
