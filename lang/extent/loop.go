package extent

import (
	"slices"

	"tally/constexpr"
	"tally/lang/syntax"
)

// loop is a `for` loop that counts.
type loop struct {
	variable *Term
	// start and end are the ends of its range as written, each nil if it is not known.
	start, end          *Term
	inclusive, reversed bool
	// stride is the argument of step_by, or nil.
	stride *Term
	// sparse means that the loop may leave out any value of its range.
	sparse bool
	// leaves is the condition under which a turn is the last because it takes an exit.
	leaves condition
	outer  *loop
}

// loopOf returns what a For counts through, or nil if it binds no integer that stays as it is.
func (v *values) loopOf(n syntax.Node, outer *loop) *loop {
	pattern, source := n.Pattern(), n.Value()
	if pattern.Kind() == syntax.TuplePattern && v.enumerates(source) {
		pattern = pattern.At(0)
	}
	counter, typ := v.boundBy(pattern), v.facts.TypeOf(pattern)
	if counter == nil || typ == nil || !typ.Prim.IsInteger() {
		return nil
	}
	variable := constexpr.NewPlaceholder(0, int(v.facts.TargetOf(pattern.Name()).Index), pattern.Name().Text(), typ)
	l := &loop{variable: variable, leaves: impossible, outer: outer}
	*counter = local{term: variable, isRead: true, loop: l}
	v.readRange(l, source)
	return l
}

// enumerates reports whether an iterator yields pairs from enumerate(), perhaps not all or in reverse.
func (v *values) enumerates(n syntax.Node) bool {
	for slices.Contains([]string{"rev", "skip", "step_by", "take", "filter"}, v.libraryMethod(n)) {
		n = n.Value()
	}
	return v.libraryMethod(n) == "enumerate"
}

// readRange reads a range through the adapters that yield only what it does.
func (v *values) readRange(l *loop, n syntax.Node) {
	method := v.libraryMethod(n)
	switch {
	case n.Kind() == syntax.Range:
		l.start, l.end, l.inclusive = v.of(n.Left()), v.of(n.Right()), n.Is(syntax.Inclusive)
	case n.Kind() == syntax.Paren, method == "into_iter":
		v.readRange(l, n.Value())
	case method == "enumerate":
		l.start = constexpr.NewUsize(0)
		if source := v.libraryMethod(n.Value()); source == "iter" || source == "iter_mut" || source == "into_iter" {
			l.end = v.lengthOf(n.Value().Value())
		}
	case method == "rev":
		v.readRange(l, n.Value())
		l.reversed, l.sparse = !l.reversed, l.sparse || l.stride != nil
	case method == "step_by":
		v.readRange(l, n.Value())
		if stride := v.of(n.At(0)); l.countsUpIn(stride) {
			l.stride = stride
		} else {
			l.sparse = true
		}
	case method == "skip":
		v.readRange(l, n.Value())
		if count := v.of(n.At(0)); l.countsUpIn(count) {
			l.start = v.folded(constexpr.NewBinop(constexpr.OpAdd, l.start, count))
		} else {
			l.sparse = true
		}
	case method == "take", method == "filter", method == "take_while", method == "skip_while":
		v.readRange(l, n.Value())
		l.sparse = true
	}
}

// countsUpIn reports whether the loop takes each value from a known start, in the type of a known amount.
func (l *loop) countsUpIn(amount *Term) bool {
	return !l.reversed && !l.sparse && l.stride == nil && l.start != nil && amount != nil && amount.Type == l.variable.Type
}

// turn returns the condition that the variable has one of its values.
func (l *loop) turn() condition {
	t, op := constexpr.True, constexpr.OpLt
	if l.inclusive {
		op = constexpr.OpLe
	}
	if l.start != nil {
		t = evaluated(constexpr.NewBinop(constexpr.OpGe, l.variable, l.start))
	}
	if l.end != nil {
		t = constexpr.And(t, evaluated(constexpr.NewBinop(op, l.variable, l.end)))
	}
	if l.stride != nil {
		rest := constexpr.NewBinop(constexpr.OpRem, constexpr.NewBinop(constexpr.OpSub, l.variable, l.start), l.stride)
		t = constexpr.And(t, constexpr.NewBinop(constexpr.OpNe, l.stride, l.number(0)), constexpr.NewBinop(constexpr.OpEq, rest, l.number(0)))
	}
	if !l.isRegular() {
		return condition{may: t, must: constexpr.False}
	}
	return exactly(t)
}

// turns returns the condition that the variables of the loop and of those around it lie in their ranges.
func (l *loop) turns() *Term {
	all := constexpr.True
	for around := range l.andOuter {
		all = constexpr.And(around.turn().may, all)
	}
	return all
}

// evaluated returns the condition that a test has a value, and that the value is true.
func evaluated(test *Term) *Term { return constexpr.And(constexpr.Requirement(test), test) }

// isRegular reports whether the order of the loop's turns is known.
func (l *loop) isRegular() bool { return l.start != nil && l.end != nil && !l.sparse }

func (l *loop) number(n uint64) *Term {
	return constexpr.NewValue(l.variable.Type, constexpr.Bits{Lo: n})
}

// greatest returns the last value of the range.
func (l *loop) greatest() *Term {
	if l.inclusive {
		return l.end
	}
	return constexpr.NewBinop(constexpr.OpSub, l.end, l.number(1))
}

// first returns the variable's value in the first turn of a regular loop.
func (l *loop) first() *Term {
	if l.reversed {
		return l.greatest()
	}
	return l.start
}

// last returns the variable's value in the last turn of a regular loop without a stride.
func (l *loop) last() *Term {
	if l.reversed {
		return l.start
	}
	return l.greatest()
}

// previous returns the variable's value in the turn before.
func (l *loop) previous() *Term {
	switch {
	case l.reversed:
		return constexpr.NewBinop(constexpr.OpAdd, l.variable, l.number(1))
	case l.stride != nil:
		return constexpr.NewBinop(constexpr.OpSub, l.variable, l.stride)
	}
	return constexpr.NewBinop(constexpr.OpSub, l.variable, l.number(1))
}

// at returns t as it is in the turn where the variable has a value.
func (l *loop) at(value, t *Term) *Term {
	return constexpr.Model{{Variable: l.variable, Value: value}}.Apply(t)
}

// follows returns the condition that this turn is the first, or comes after one that does not meet stop.
func (l *loop) follows(stop *Term) *Term {
	return constexpr.Or(constexpr.NewBinop(constexpr.OpEq, l.variable, l.first()), constexpr.Not(l.at(l.previous(), stop)))
}

// leftBefore returns the condition that some turn before the one with the value may have taken an exit.
func (l *loop) leftBefore(value *Term) *Term {
	op := constexpr.OpLt
	if l.reversed {
		op = constexpr.OpGt
	}
	return constexpr.And(l.turn().may, constexpr.NewBinop(op, l.variable, value), l.leaves.may)
}

// andOuter yields the loop and the nearest ones around it.
func (l *loop) andOuter(yield func(*loop) bool) {
	for count := 0; l != nil && count < maxSteps && yield(l); count++ {
		l = l.outer
	}
}
