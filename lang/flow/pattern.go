package flow

import (
	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// pattern is a pattern without its bindings and references. The nil pattern matches anything.
//
// A value has a number: a scalar is its own, a variant has its index, a slice its length, and anything else 0.
// A pattern matches an interval of numbers, and then the fields or elements.
type pattern struct {
	interval
	openBelow, openAbove bool
	fields               []*pattern
	// rest is the position of `..` among the elements of a slice pattern, or -1.
	rest int
	// isChoice marks an or-pattern, whose fields are its alternatives.
	isChoice bool
}

// These two cover nothing.
var (
	// negligible stands for a string or a float, which only a wildcard can exhaust.
	negligible = &pattern{isChoice: true}
	emptyRange = &pattern{isChoice: true}
)

func numbered(number int, fields []*pattern) *pattern {
	return &pattern{interval: only(number), fields: fields, rest: -1}
}

func scalar(value constexpr.Bits) *pattern {
	return &pattern{interval: interval{value, value}, rest: -1}
}

// isWild reports whether a pattern plainly matches anything. It spares most patterns from being lowered.
func isWild(facts *model.Facts, n syntax.Node) bool {
	switch n.Kind() {
	case syntax.None, syntax.Underscore, syntax.RestPattern, syntax.Error:
		return true
	case syntax.Binding:
		return facts.TargetOf(n.Name()).Kind != model.ToDef && isWild(facts, n.Pattern())
	case syntax.RefPattern, syntax.FieldPattern:
		return isWild(facts, n.Pattern())
	case syntax.StructPattern, syntax.VariantPattern:
		if def := facts.TargetOf(n).Def; def != nil && def.Kind == resolve.Variant {
			return false
		}
		fallthrough
	case syntax.TuplePattern:
		for _, part := range n.Items() {
			if !isWild(facts, part) {
				return false
			}
		}
		return true
	}
	return false
}

// lower simplifies a pattern. What is broken becomes a wildcard, so that no second error follows from it.
func (s *search) lower(n syntax.Node) *pattern {
	switch n.Kind() {
	case syntax.Binding:
		if target := s.facts.TargetOf(n.Name()); target.Kind == model.ToDef {
			return s.lowerPath(n, n.Name())
		}
		return s.lower(n.Pattern())
	case syntax.RefPattern:
		return s.lower(n.Pattern())
	case syntax.Name, syntax.Path:
		return s.lowerPath(n, n)
	case syntax.OrPattern:
		return &pattern{fields: s.lowerAll(n).fields, isChoice: true}
	case syntax.SlicePattern:
		return s.lowerAll(n)
	case syntax.TuplePattern:
		if t := s.facts.TypeOf(n); t != nil && t.Kind == constexpr.Tuple {
			return numbered(0, s.lowerAll(n).spread(len(t.Args)))
		}
	case syntax.VariantPattern, syntax.StructPattern:
		return s.lowerVariant(n)
	case syntax.RangePattern:
		return s.lowerRange(n)
	case syntax.Int, syntax.Bool, syntax.Char, syntax.Byte:
		value, _, _ := n.Integer()
		return scalar(value)
	case syntax.Unary:
		if value, _, ok := n.Value().Integer(); ok {
			return scalar(next(constexpr.Bits{Lo: ^value.Lo, Hi: ^value.Hi}))
		}
		return negligible
	case syntax.Float, syntax.String:
		return negligible
	case syntax.ByteString:
		var bytes []*pattern
		for _, b := range []byte(n.Unquote()) {
			bytes = append(bytes, numbered(int(b), nil))
		}
		return numbered(len(bytes), bytes)
	}
	return nil
}

// lowerAll lowers the items of a pattern as those of a slice.
func (s *search) lowerAll(n syntax.Node) *pattern {
	p := &pattern{fields: make([]*pattern, 0, n.Len()), rest: -1}
	for _, item := range n.Items() {
		if item.Kind() == syntax.RestPattern || item.Kind() == syntax.Binding && item.Pattern().Kind() == syntax.RestPattern {
			p.rest, p.openAbove = len(p.fields), true
		} else {
			p.fields = append(p.fields, s.lower(item))
		}
	}
	p.interval = only(len(p.fields))
	return p
}

// spread returns count patterns: the fields, with wildcards in place of `..`.
func (p *pattern) spread(count int) []*pattern {
	if len(p.fields) == count {
		return p.fields
	}
	all := make([]*pattern, count)
	if len(p.fields) < count && p.rest >= 0 {
		copy(all, p.fields[:p.rest])
		copy(all[count-(len(p.fields)-p.rest):], p.fields[p.rest:])
	}
	return all
}

func (s *search) lowerVariant(n syntax.Node) *pattern {
	def := s.facts.TargetOf(n).Def
	if def == nil {
		return nil
	}
	s.noteSpelling(def, n.Callee())
	count := len(traits.Fields(s.db, def))
	if n.Kind() == syntax.VariantPattern {
		return numbered(def.Index, s.lowerAll(n).spread(count))
	}
	fields := make([]*pattern, count)
	for _, field := range n.Items() {
		if target := s.facts.TargetOf(field.Name()); target.Kind == model.ToField && int(target.Index) < count {
			fields[target.Index] = s.lower(field.Pattern())
		}
	}
	return numbered(def.Index, fields)
}

func (s *search) lowerPath(n, path syntax.Node) *pattern {
	switch target, t := s.facts.TargetOf(path), s.facts.TypeOf(n); {
	case target.Kind != model.ToDef || t == nil:
	case target.Def.Kind == resolve.Variant:
		s.noteSpelling(target.Def, path)
		return numbered(target.Def.Index, nil)
	case target.Def.Kind == resolve.Const && constexpr.FlagsOf(target.Args)&constexpr.Open == 0:
		if value, failure := traits.Fold(s.db, constexpr.NewNamed(t, target.Def, target.Args...)); failure == nil {
			return s.lowerValue(value)
		}
	}
	return nil
}

func (s *search) lowerValue(value *Term) *pattern {
	switch t := value.Type; {
	case value.Kind != constexpr.Value && value.Kind != constexpr.Branch || !s.spend(1):
		return nil
	case t.Kind == constexpr.Ref:
		return s.lowerValue(value.Args[0])
	case t.Prim.IsFloat() || t.Prim == constexpr.Str || isOpaque(t):
		return negligible
	case value.Kind == constexpr.Value:
		return scalar(value.Bits)
	}
	fields := make([]*pattern, len(value.Args))
	for i, arg := range value.Args {
		fields[i] = s.lowerValue(arg)
	}
	if value.Type.Kind == constexpr.Slice {
		return numbered(len(fields), fields)
	}
	return numbered(int(value.Index), fields)
}

func (s *search) lowerRange(n syntax.Node) *pattern {
	t, low, high := s.facts.TypeOf(n), s.lower(n.Left()), s.lower(n.Right())
	p := &pattern{openBelow: !n.Left().Exists(), openAbove: !n.Right().Exists(), rest: -1}
	switch {
	case low == negligible || high == negligible:
		return negligible
	case t == nil || !t.Prim.IsScalar() || low == nil && !p.openBelow || high == nil && !p.openAbove:
		return nil
	}
	p.interval = interval{constexpr.Min(t.Prim), constexpr.Max(t.Prim)}
	if low != nil {
		p.low = low.low
	}
	if high != nil {
		p.high = high.low
	}
	exclusive := high != nil && !n.Is(syntax.Inclusive)
	if constexpr.Less(t.Prim, p.high, p.low) || exclusive && p.high == p.low {
		return emptyRange
	}
	if exclusive {
		p.high = previous(p.high)
	}
	return p
}
