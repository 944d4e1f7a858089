package flow

import (
	"slices"
	"strings"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// noteSpelling remembers how a pattern names a variant, so that witnesses name its siblings in a way that resolves.
func (s *search) noteSpelling(variant *resolve.Def, path syntax.Node) {
	if variant.Kind != resolve.Variant || !path.Qualifier().Exists() {
		return
	}
	if s.qualifiers == nil {
		s.qualifiers = map[*resolve.Def]string{}
	}
	s.qualifiers[variant.Parent] = path.Qualifier().Text()
}

// spell writes the values with these numbers as a pattern, whose fields are the first count values of w. It also
// returns the rest of w.
func (s *search) spell(d *domain, numbers interval, count int, w *witness) (string, *witness) {
	s.spend(count)
	fields := slices.Repeat([]string{"_"}, count)
	for i := 0; i < count && w != nil; i++ {
		fields[i], w = w.head, w.tail
	}
	switch t := d.typ; t.Kind {
	case constexpr.Tuple:
		if count == 1 {
			fields[0] += ","
		}
		return "(" + strings.Join(fields, ", ") + ")", w
	case constexpr.Slice, constexpr.Array:
		if t.Kind == constexpr.Slice && numbers.high == d.intervals[0].high ||
			t.Kind == constexpr.Array && d.longest < 0 && t.Len() != constexpr.NewUsize(uint64(count)) {
			fields = slices.Insert(fields, count-d.suffix, "..")
		}
		return "[" + strings.Join(fields, ", ") + "]", w
	case constexpr.Adt:
		return s.spellVariant(s.db.Signature(model.DefOf(t)).Variants[numbers.low.Lo], fields), w
	}
	return spellNumbers(d, numbers), w
}

func (s *search) spellVariant(variant model.Variant, fields []string) string {
	name, enum := variant.Def.Name, variant.Def.Parent
	if qualifier, written := s.qualifiers[enum]; written {
		name = qualifier + "::" + name
	} else if variant.Def.Kind == resolve.Variant && enum.Lang != resolve.LangOption && enum.Lang != resolve.LangResult {
		name = enum.Name + "::" + name
	}
	switch {
	case variant.Node.Is(syntax.Parenthesized):
		return name + "(" + strings.Join(fields, ", ") + ")"
	case !variant.Node.Is(syntax.Braced):
		return name
	}
	var named []string
	for i, field := range fields {
		if field != "_" {
			named = append(named, variant.Fields[i].Name+": "+field)
		}
	}
	if len(named) < len(fields) || len(fields) == 0 {
		named = append(named, "..")
	}
	return name + " { " + strings.Join(named, ", ") + " }"
}

func spellNumbers(d *domain, numbers interval) string {
	p := d.typ.Prim
	if !p.IsScalar() || p.IsFloat() {
		return "_"
	}
	spell := func(n constexpr.Bits) string {
		switch {
		case p.IsSigned() && n == constexpr.Min(p):
			return p.String() + "::MIN"
		case p.IsInteger() && n == constexpr.Max(p):
			return p.String() + "::MAX"
		}
		return constexpr.FormatScalar(p, n)
	}
	// The numbers just past the limits of usize and isize are reached by open ranges alone.
	below, above := d.compare(numbers.low, constexpr.Min(p)) < 0, d.compare(numbers.high, constexpr.Max(p)) > 0
	switch {
	case below && above:
		return "_"
	case below && numbers.low == numbers.high:
		return "..=" + spell(constexpr.Min(p))
	case below:
		return "..=" + spell(numbers.high)
	case above:
		return spell(d.least(numbers.low, constexpr.Max(p))) + ".."
	case numbers.low == numbers.high:
		return spell(numbers.low)
	}
	return spell(numbers.low) + "..=" + spell(numbers.high)
}
