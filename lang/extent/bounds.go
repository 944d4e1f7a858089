package extent

import (
	"math"
	"slices"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/traits"
)

// An access is in range if no values meet both the conditions on its path and a way of failing. It is out of range
// only if a witness shows it: values that meet what suffices to get there, confirmed by evaluation.
//
// An exit also ends the later turns of a loop. The proof goes by induction, and looks at the first turn that fails:
// the turn before it, if there is one, neither left the loop nor failed. A witness is checked against all its
// earlier turns.
//
// Behind a test of run-time values nothing is known to suffice, since the test may be what keeps the access in
// range. Such an access is reported only if it fails whatever got past that test.

// verdict is the outcome for one access.
type verdict struct {
	bounds  Bounds
	witness constexpr.Model
	// negative is the part of the index that goes below zero, if that is how it fails.
	negative *Term
	// presumed means that the witness takes for granted that tests of run-time values pass.
	presumed bool
}

// failure is one way for an index to be out of range.
type failure struct {
	when     *Term
	negative *Term
}

// judge decides whether the accesses of a body are in range.
type judge struct {
	*body
	// context is set by assumptions, and restricted with it: bounds may rule out values that the context allows.
	context    *constexpr.Context
	restricted bool
	answers    map[*Term]constexpr.Verdict
}

func (j *judge) decide(a *access) verdict {
	switch {
	case a.path == unreachable:
		return verdict{bounds: InRange}
	case a.index == nil || a.length == nil:
		return verdict{bounds: Declined}
	case j.isPlainlyInRange(a):
		return verdict{bounds: InRange}
	}
	v := verdict{bounds: InRange}
	for _, f := range failures(a) {
		if j.isRuledOutNearby(a, f.when) {
			continue
		}
		reached := a.reached()
		possible := j.satisfy(firstToFail(a, reached.may, f.when))
		if possible.Answer == constexpr.Refuted {
			continue
		}
		v.bounds = Unproved
		if witness, ok := j.witness(a, reached.must, f.when); ok {
			return verdict{OutOfRange, witness, f.negative, false}
		}
		if a.isKnown() || possible.Answer == constexpr.Proved && j.failsRegardless(a, f.when) {
			return verdict{OutOfRange, possible.Model, f.negative, true}
		}
	}
	return v
}

// nearSteps is how many conditions before an access count as near it.
const nearSteps = 3

// isRuledOutNearby reports whether the conditions nearest to an access on a long path, and the ranges of its loops,
// exclude a failure. They mostly do, and the prover is far quicker without the others.
func (j *judge) isRuledOutNearby(a *access, fails *Term) bool {
	near, isLong := a.path.latest(nearSteps)
	return isLong && j.satisfy(constexpr.And(a.loop.turns(), near, fails)).Answer == constexpr.Refuted
}

// reached returns the condition under which an access runs. Where its path is too long to follow to the start, the
// ranges of its loops still hold.
func (a *access) reached() condition {
	c := a.path.since(nil)
	if c.must == constexpr.False {
		c.may = constexpr.And(a.loop.turns(), c.may)
	}
	return c
}

// isPlainlyInRange reports whether interval arithmetic alone proves the access.
func (j *judge) isPlainlyInRange(a *access) bool {
	if a.isKnown() {
		return a.index.Bits.Lo < a.length.Bits.Lo
	}
	if a.index.Kind == constexpr.Placeholder {
		if l := j.locals[a.index.Index].loop; l.end == a.length && !l.inclusive {
			return true
		}
	}
	r := ranges{&j.values, a.path}
	if greatest, ok := r.extreme(affineOf(a.index), true); !ok || !affineOf(a.length).Minus(greatest).Minus(one).IsNatural() {
		return false
	}
	return !slices.ContainsFunc(signedParts(nil, a.index, true), func(part *Term) bool {
		least, ok := r.extreme(affineOf(part), false)
		return !ok || !least.IsNatural()
	})
}

// signedParts appends the parts of an index that must not be negative, the innermost first: unsigned differences,
// and signed numbers that are cast to a summand of the whole.
func signedParts(parts []*Term, t *Term, isSummand bool) []*Term {
	if t.Kind != constexpr.Expr || t.Op == constexpr.OpAnd || t.Op == constexpr.OpOr {
		return parts
	}
	isLinear := t.Op == constexpr.OpAdd || t.Op == constexpr.OpSub || t.Op == constexpr.OpMul || keepsIndex(t)
	for _, operand := range t.Args {
		parts = signedParts(parts, operand, isSummand && isLinear)
	}
	switch {
	case !t.Type.Prim.IsUnsigned():
	case t.Op == constexpr.OpSub:
		parts = append(parts, t)
	case isSummand && keepsIndex(t) && t.Args[0].Type.Prim.IsSigned():
		parts = append(parts, t.Args[0])
	}
	return parts
}

// failures lists the ways in which an access can fail. Each takes for granted that the earlier ones do not happen.
func failures(a *access) (all []failure) {
	sound := constexpr.True
	for _, part := range signedParts(nil, a.index, true) {
		below := constexpr.NewBinop(constexpr.OpLt, part, constexpr.NewValue(part.Type, constexpr.Bits{}))
		if part.Type.Prim.IsUnsigned() {
			below = constexpr.NewBinop(constexpr.OpLt, part.Args[0], part.Args[1])
		}
		all = append(all, failure{constexpr.And(sound, evaluated(below)), part})
		sound = constexpr.And(sound, constexpr.Not(below))
	}
	return append(all, failure{when: constexpr.And(sound, evaluated(constexpr.NewBinop(constexpr.OpGe, a.index, a.length)))})
}

// firstToFail returns what holds in the first turn in which an access fails.
func firstToFail(a *access, reached, fails *Term) *Term {
	failing := constexpr.And(reached, fails)
	first, isInnermost := constexpr.And(failing, moderate(a, failing)), true
	for l := range a.loop.andOuter {
		if !l.isRegular() || l.leaves.must == constexpr.False {
			continue
		}
		// Had an outer loop failed a turn earlier, an exit of an inner one might have prevented it.
		stop := l.leaves.must
		if isInnermost {
			stop, isInnermost = constexpr.Or(stop, failing), false
		}
		first = constexpr.And(first, l.follows(stop))
	}
	return first
}

// moderate returns, if a question narrows a usize, the condition that the array and the loops are short enough for
// that to change nothing.
func moderate(a *access, question *Term) *Term {
	narrows := false
	constexpr.Walk(question, func(part *Term) bool {
		narrows = narrows || keepsIndex(part) && part.Args[0].Type.Prim == constexpr.Usize
		return !narrows
	})
	if !narrows {
		return constexpr.True
	}
	short := constexpr.True
	limit := func(t *Term) {
		if t != nil && t.Kind != constexpr.Value && t.Type.Prim == constexpr.Usize {
			short = constexpr.And(short, constexpr.NewBinop(constexpr.OpLe, t, constexpr.NewUsize(math.MaxInt32)))
		}
	}
	limit(a.length)
	for l := range a.loop.andOuter {
		limit(l.end)
	}
	return short
}

// satisfy asks the prover, once for each question.
func (j *judge) satisfy(question *Term) constexpr.Verdict {
	context := j.assumptions()
	answer, asked := j.answers[question]
	if !asked {
		answer = context.Satisfy(withDefinitions(question))
		j.answers[question] = answer
	}
	return answer
}

// assumptions returns the prover with what the function assumes.
func (j *judge) assumptions() constexpr.Context {
	if j.context == nil {
		context := traits.Context(j.db, j.def, nil)
		j.context, j.answers = &context, map[*Term]constexpr.Verdict{}
		j.restricted = slices.ContainsFunc(j.db.Predicates(j.def), restrictsConstants)
	}
	return *j.context
}

// restrictsConstants reports whether a bound may hold for only some values of a const parameter, as
// `If<{ N > 0 }>: True` does.
func restrictsConstants(p model.Predicate) (restricts bool) {
	if p.Kind != model.Implements || p.Def.Lang == resolve.LangSized {
		return false
	}
	for _, arg := range p.Args {
		constexpr.Walk(arg, func(part *Term) bool {
			restricts = restricts || part.Kind == constexpr.Param && part.IsConst()
			return !restricts
		})
	}
	return restricts
}
