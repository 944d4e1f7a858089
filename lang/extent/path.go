package extent

import (
	"tally/constexpr"
	"tally/lang/syntax"
)

// maxSteps is how many conditions are followed back from a place. It keeps the analysis linear.
const maxSteps = 48

// condition is what is known of a test from both sides: it can pass only where may holds, and it does pass where
// must holds. Proofs use may and counterexamples use must, so that neither guesses at a run-time value.
type condition struct{ may, must *Term }

var (
	certain    = exactly(constexpr.True)
	impossible = exactly(constexpr.False)
	unknown    = condition{may: constexpr.True, must: constexpr.False}
)

// exactly returns the condition that a term states, which is unknown for nil.
func exactly(t *Term) condition {
	if t == nil {
		return unknown
	}
	return condition{t, t}
}

func (c condition) not() condition { return condition{constexpr.Not(c.must), constexpr.Not(c.may)} }

func (c condition) and(d condition) condition {
	return condition{constexpr.And(c.may, d.may), constexpr.And(c.must, d.must)}
}

// bounded gives up on a condition that has grown too large.
func (c condition) bounded() condition {
	if max(c.may.Size, c.must.Size) > 4*maxTermSize {
		return unknown
	}
	return c
}

// isExact reports whether const parameters and loop variables decide the condition.
func (c condition) isExact() bool { return c.may == c.must && !c.may.Has(constexpr.HasBound) }

// step is a path through a function, named by its last condition. The nil step is the function's start.
type step struct {
	condition
	before *step
	// test is the expression that an unknown condition comes from, if there is one.
	test syntax.Node
	// enters is set if the condition is the range of a loop.
	enters *loop
}

// unreachable is the path that nothing takes.
var unreachable = &step{condition: impossible}

// then returns the path that goes on where a condition holds.
func (s *step) then(c condition) *step { return s.thenTesting(c, syntax.Node{}) }

func (s *step) thenTesting(c condition, test syntax.Node) *step {
	switch {
	case s == unreachable || c.may == constexpr.False:
		return unreachable
	case c == certain:
		return s
	}
	return &step{condition: c, before: s, test: test}
}

func (s *step) lastTest() syntax.Node {
	if s == nil {
		return syntax.Node{}
	}
	return s.test
}

// steps yields the latest conditions of the path, from the last one back.
func (s *step) steps(yield func(*step) bool) {
	for count := 0; s != nil && count < maxSteps && yield(s); count++ {
		s = s.before
	}
}

// has reports whether a condition is one of the path's latest.
func (s *step) has(t *Term) bool {
	for latest := range s.steps {
		if latest.may == t {
			return true
		}
	}
	return false
}

// latest returns what the last few conditions of the path say, and whether it has more.
func (s *step) latest(count int) (may *Term, hasMore bool) {
	for may = constexpr.True; s != nil && count > 0; s, count = s.before, count-1 {
		may = constexpr.And(s.may, may)
	}
	return may, s != nil
}

// since returns the condition under which s is reached from an earlier step of it.
func (s *step) since(earlier *step) condition {
	if s == unreachable {
		return impossible
	}
	c := certain
	for count := 0; s != earlier; s, count = s.before, count+1 {
		if count == maxSteps {
			return unknown.and(c).bounded()
		}
		c = s.and(c)
	}
	return c.bounded()
}
