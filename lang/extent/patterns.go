package extent

import (
	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/syntax"
)

// isPairwise reports whether a pattern and its value are both tuples as written, with an element for each.
func isPairwise(pattern, value syntax.Node) bool {
	return pattern.Kind() == syntax.TuplePattern && value.Kind() == syntax.Tuple && pattern.Len() == value.Len()
}

// declare notes the expressions that the variables of a pattern are bound to.
func (v *values) declare(pattern, value syntax.Node) {
	if l := v.boundBy(pattern); l != nil {
		l.source = value
	} else if isPairwise(pattern, value) {
		for i, part := range pattern.Items() {
			v.declare(part, value.At(i))
		}
	}
}

// boundBy returns the entry of the variable that a pattern binds as a whole and by value, or nil.
func (v *values) boundBy(pattern syntax.Node) *local {
	if pattern.Kind() != syntax.Binding || len(v.facts.AdjustmentsOf(pattern)) > 0 {
		return nil
	}
	return v.localOf(pattern.Name())
}

// matches returns the condition under which a pattern takes a value, or nil if that is not known.
func (v *values) matches(pattern, value syntax.Node) *Term {
	switch kind := pattern.Kind(); {
	case kind == syntax.Underscore:
		return constexpr.True
	case kind == syntax.Binding && v.facts.TargetOf(pattern.Name()).Kind == model.ToLocal:
		if pattern.Pattern().Exists() {
			return v.matches(pattern.Pattern(), value)
		}
		return constexpr.True
	case kind == syntax.OrPattern:
		return joined(pattern, constexpr.Or, func(i int) *Term { return v.matches(pattern.At(i), value) })
	case isPairwise(pattern, value):
		return joined(pattern, constexpr.And, func(i int) *Term { return v.matches(pattern.At(i), value.At(i)) })
	}
	switch t := v.of(value); {
	case t == nil:
		return nil
	case pattern.Kind() == syntax.Binding:
		return v.compare(constexpr.OpEq, t, v.read(pattern.Name(), t.Type))
	case pattern.Kind() == syntax.RangePattern:
		return v.inRange(pattern, t)
	default:
		return v.compare(constexpr.OpEq, t, v.of(pattern))
	}
}

// joined combines a condition for each part of a pattern, or returns nil if one is not known.
func joined(pattern syntax.Node, join func(...*Term) *Term, conditionOf func(int) *Term) *Term {
	whole := join()
	for i := range pattern.Len() {
		part := conditionOf(i)
		if part == nil || whole.Size > maxTermSize {
			return nil
		}
		whole = join(whole, part)
	}
	return whole
}

// inRange returns the condition that a value lies in a Range or a RangePattern, or nil if that is not known.
func (v *values) inRange(span syntax.Node, value *Term) *Term {
	above, below, op := constexpr.True, constexpr.True, constexpr.OpLt
	if span.Is(syntax.Inclusive) {
		op = constexpr.OpLe
	}
	if span.Left().Exists() {
		above = v.compare(constexpr.OpGe, value, v.of(span.Left()))
	}
	if span.Right().Exists() {
		below = v.compare(op, value, v.of(span.Right()))
	}
	if above == nil || below == nil {
		return nil
	}
	return constexpr.And(above, below)
}

// compare returns a comparison, or nil if a side is.
func (v *values) compare(op constexpr.Op, left, right *Term) *Term {
	if left == nil || right == nil {
		return nil
	}
	return v.folded(constexpr.NewBinop(op, left, right))
}
