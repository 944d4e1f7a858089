package compile

import (
	"slices"

	"tally/constexpr"
	"tally/lang/interp/machine"
	"tally/lang/interp/shape"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// matcher compiles patterns against one place.
type matcher struct {
	*compiler
	subject operand
	// fail is where a test that fails goes. It is zero where the pattern is known to match.
	fail label
	// guarded says that a guard follows, which must be tried with each alternative that matches.
	guarded bool
	// tagged is an enum in memory whose tag has been loaded for all the arms.
	tagged, tag operand
}

// isVariable reports whether a pattern is just a name that takes a value.
func (c *compiler) isVariable(n syntax.Node) bool {
	return n.Kind() == syntax.Binding && !n.Pattern().Exists() && len(c.facts.AdjustmentsOf(n)) == 0 &&
		c.facts.TargetOf(n.Name()).Kind == model.ToLocal
}

// bindsMutably reports whether a pattern may borrow mutably from the very place that it matches.
func (c *compiler) bindsMutably(pattern syntax.Node) (found bool) {
	walk(pattern, func(n syntax.Node) bool {
		found = found || n.Kind() == syntax.Binding && n.Is(syntax.ByRef) && n.Is(syntax.Mutable)
		return !found
	})
	return found
}

// bindAll matches a value with a pattern that cannot fail.
func (c *compiler) bindAll(pattern syntax.Node, v operand) {
	switch {
	case c.Dead():
	case c.isVariable(pattern):
		c.bind(pattern.Name(), v)
	default:
		m := matcher{compiler: c, subject: c.hold(v, c.keyOf(pattern), c.bindsMutably(pattern))}
		m.arm(pattern, syntax.Node{}, 0)
	}
}

// arm falls through, with the locals bound, if the subject matches and any guard holds. Otherwise it goes to fail.
func (m *matcher) arm(pattern, guard syntax.Node, fail label) {
	m.fail, m.guarded = fail, guard.Exists()
	var deferred []event
	outer := m.moves.deferred
	m.moves.deferred = &deferred
	m.pattern(pattern, m.subject)
	m.moves.deferred = outer
	if guard.Exists() {
		m.branch(guard, false, m.fail)
	}
	for _, move := range deferred {
		m.note(move)
	}
}

func (m *matcher) pattern(n syntax.Node, place operand) {
	if m.Dead() {
		return
	}
	outer := m.Site.Node
	m.Site.Node = n
	for _, step := range m.facts.AdjustmentsOf(n) {
		if step.Kind == model.Deref {
			place = m.deref(place)
		}
	}
	switch n.Kind() {
	case syntax.Underscore, syntax.RestPattern:
	case syntax.Binding:
		m.binding(n, place)
	case syntax.RefPattern:
		m.pattern(n.Pattern(), m.deref(place))
	case syntax.OrPattern:
		m.alternatives(n, place)
	case syntax.RangePattern:
		m.between(n, place)
	case syntax.SlicePattern:
		m.slice(n, place)
	case syntax.TuplePattern, syntax.VariantPattern:
		fields := m.variant(n, place)
		eachPositional(n, len(fields), func(item syntax.Node, i int) { m.pattern(item, place.field(fields[i])) })
	case syntax.StructPattern:
		fields := m.variant(n, place)
		for _, item := range n.Items() {
			if item.Kind() == syntax.FieldPattern {
				m.pattern(item.Pattern(), place.field(fields[m.facts.TargetOf(item.Name()).Index]))
			}
		}
	default:
		m.constantPattern(n, place)
	}
	m.Site.Node = outer
}

func (m *matcher) binding(n syntax.Node, place operand) {
	if m.facts.TargetOf(n.Name()).Kind != model.ToLocal {
		m.constantPattern(n.Name(), place)
		return
	}
	if n.Pattern().Exists() {
		m.pattern(n.Pattern(), place)
	}
	steps := m.facts.AdjustmentsOf(n)
	if i := slices.IndexFunc(steps, func(step model.Adjustment) bool { return step.Kind == model.Borrow }); i >= 0 {
		m.bind(n.Name(), m.borrow(place, steps[i].Type.Mutable))
	} else {
		m.bind(n.Name(), m.read(place, nil))
	}
}

// require fails unless a comparison holds.
func (m *matcher) require(op constexpr.Op, a, b operand) {
	if m.fail != 0 {
		m.compare(op, a, b, false, m.fail)
	}
}

// variant tests for the variant that n names, if the place holds an enum, and returns the fields.
func (m *matcher) variant(n syntax.Node, place operand) []shape.Field {
	if place.shape.Kind != shape.Enum {
		return place.shape.Fields()
	}
	index := m.facts.TargetOf(n).Def.Index
	if m.fail != 0 {
		tag := m.tag
		if tag.shape == nil || place.mode != inMemory || place.register != m.tagged.register || place.k != m.tagged.k {
			tag = m.tagOf(place)
		}
		m.require(constexpr.OpEq, tag, usize(uint64(index)))
	}
	return place.shape.Variants[index].Fields
}

// scalar returns the value of a literal or a constant, as the type of the place that it is matched with.
func (m *matcher) scalar(n syntax.Node, s *shape.Shape) operand {
	if literal, negated := signedLiteral(n); literal.Exists() {
		return m.literal(literal, s.Prim, negated)
	}
	if n.Kind() == syntax.Binding {
		n = n.Name()
	}
	return m.load(m.named(n, nil), nil)
}

func (m *matcher) between(n syntax.Node, place operand) {
	v, below := m.read(place, nil), constexpr.OpLt
	if n.Is(syntax.Inclusive) {
		below = constexpr.OpLe
	}
	if n.Left().Exists() {
		m.require(constexpr.OpGe, v, m.scalar(n.Left(), v.shape))
	}
	if n.Right().Exists() {
		m.require(below, v, m.scalar(n.Right(), v.shape))
	}
}

func (m *matcher) constantPattern(n syntax.Node, place operand) {
	target := m.facts.TargetOf(n)
	switch {
	case m.fail == 0:
	case target.Kind == model.ToDef && !isConstant(target):
		m.variant(n, place)
	case place.shape.Kind == shape.Scalar:
		m.require(constexpr.OpEq, m.read(place, nil), m.scalar(n, place.shape))
	case n.Kind() == syntax.String, n.Kind() == syntax.ByteString:
		for place.shape.IsPointer() {
			place = m.deref(place)
		}
		text := m.text(n)
		m.require(constexpr.OpEq, lengthOf(place), lengthOf(text))
		m.require(constexpr.OpEq, m.compareBytes(place, text), usize(0))
	default:
		constant := m.temporary(m.named(n, nil), 1, false)
		for constant.shape.Type != place.shape.Type && constant.shape.IsPointer() {
			constant = m.deref(constant)
		}
		m.requireEqual(place, constant, m.fail)
	}
}

// requireEqual goes to a label unless the values in two places of one type are equal.
func (c *compiler) requireEqual(a, b operand, fail label) {
	if a.shape.Kind == shape.Scalar || a.shape.Kind == shape.Function {
		c.compare(constexpr.OpEq, c.read(a, nil), c.read(b, nil), false, fail)
		return
	}
	eq, typ := c.method(resolve.LangPartialEq, "eq"), a.shape.Type
	c.test(c.callWith(eq, []*Term{typ, typ}, nil, c.borrow(a, false), c.borrow(b, false)), false, fail)
}

func (m *matcher) slice(n syntax.Node, place operand) {
	rest := n.Len()
	for i, item := range n.Items() {
		if isRest(item) {
			rest = i
		}
	}
	length, fixed := lengthOf(place), usize(uint64(n.Len()-1))
	if rest == n.Len() {
		m.require(constexpr.OpEq, length, usize(uint64(n.Len())))
	} else {
		m.require(constexpr.OpGe, length, fixed)
	}
	for i, item := range n.Items() {
		switch index := usize(uint64(i)); {
		case m.Dead(), item.Kind() == syntax.Underscore, item.Kind() == syntax.RestPattern:
		case i == rest:
			count := m.word(machine.WrappingSub, length, fixed, nil)
			s := place.shape
			if s.Kind == shape.Array {
				s = m.Shapes.Of(constexpr.NewArray(s.Elem.Type, constexpr.NewUsize(count.k)))
			}
			m.pattern(item, m.subslice(place, index, count, s))
		case i > rest:
			m.pattern(item, m.element(place, m.word(machine.WrappingSub, length, usize(uint64(n.Len()-i)), nil)))
		default:
			m.pattern(item, m.element(place, index))
		}
	}
}

// alternatives compiles an or-pattern. Before a guard, a register remembers which alternative matched, and a later
// failure goes back to try the next.
func (m *matcher) alternatives(n syntax.Node, place operand) {
	m.declare(n)
	fail, matched := m.fail, m.Label()
	var choice operand
	if m.guarded {
		choice = m.allocate(shape.Usize)
	}
	var retries []label
	for i, alternative := range n.Items() {
		next := m.Label()
		if m.fail = next; i == n.Len()-1 {
			m.fail = fail
		}
		m.pattern(alternative, place)
		if m.guarded {
			m.store(choice, usize(uint64(i)))
			retries = append(retries, m.fail)
		}
		m.Jump(matched)
		// It is the retries below that may be the only way here.
		m.BindReachable(next, m.guarded && i < n.Len()-1)
	}
	if m.fail = fail; m.guarded {
		m.fail = m.Label()
		m.BindReachable(m.fail, true)
		// Many such patterns have countless combinations, so each retry is a step.
		counted := m.Label()
		m.Repeat(counted)
		m.Bind(counted)
		for i, retry := range retries[:len(retries)-1] {
			m.compare(constexpr.OpEq, choice, usize(uint64(i)), true, retry)
		}
		m.Jump(retries[len(retries)-1])
	}
	m.Bind(matched)
}
