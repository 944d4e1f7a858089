package flow

import (
	"slices"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/traits"
)

// The search for values that no pattern matches works on a matrix, with a row for each arm and a column for each
// part of the value that is still to be tested. It splits the values of the first column into classes that no row
// tells apart, and for each class replaces that column by the fields of those values, keeping the rows that match.
// A matrix that runs out of rows has found a witness. The problem is NP-hard, so the search has a budget of steps.

const (
	searchBudget = 5_000_000
	// deepestEmptiness bounds the search for an uninhabited field, which a type that contains itself would not end.
	deepestEmptiness = 64
)

// row is the patterns that one arm has left. Trailing wildcards are dropped, so the nil row matches anything.
type row struct {
	head *pattern
	tail *row
}

func prepend(fields []*pattern, tail *row) *row {
	for _, field := range slices.Backward(fields) {
		if field != nil || tail != nil {
			tail = &row{field, tail}
		}
	}
	return tail
}

// isSettled reports whether the row matches whatever has the number of its head.
func (r *row) isSettled() bool {
	return r.tail == nil && !slices.ContainsFunc(r.head.fields, func(p *pattern) bool { return p != nil })
}

type column struct {
	typ *Term
	// indirect marks a value behind a pointer, which Rust does not trust to be valid: even an empty type counts.
	indirect bool
	next     *column
}

// witness spells a value for each column. Trailing wildcards may be dropped.
type witness struct {
	head string
	tail *witness
}

type search struct {
	db    model.Program
	facts *model.Facts
	// wanted is the most witnesses to find.
	wanted int
	steps  int
	empty  map[*Term]bool
	depth  int
	// qualifiers holds what the patterns write before the variants of each enum.
	qualifiers map[*resolve.Def]string
}

func newSearch(db model.Program, facts *model.Facts, wanted int) *search {
	return &search{db: db, facts: facts, wanted: wanted}
}

// spend counts steps, and reports whether the budget still holds.
func (s *search) spend(steps int) bool {
	s.steps += steps
	return s.steps <= searchBudget
}

// missing returns up to wanted values of the columns that no row matches.
func (s *search) missing(rows []*row, columns *column, wanted int) []*witness {
	if !s.spend(1+len(rows)) || slices.Contains(rows, nil) {
		return nil
	}
	if columns == nil {
		return []*witness{nil}
	}
	first := column{peel(columns.typ), columns.indirect || columns.typ.Kind == constexpr.Ref, columns.next}
	if first.typ.Kind == constexpr.Error {
		return nil
	}
	var headed, wild []*row
	for _, r := range rows {
		s.sortRow(r, &headed, &wild)
	}
	if len(headed) > 0 {
		return s.missingByClass(&first, headed, wild, wanted)
	}
	found := s.missing(wild, first.next, wanted)
	if len(found) == 0 || !first.indirect && s.isEmpty(first.typ) {
		return nil
	}
	for i, rest := range found {
		found[i] = &witness{"_", rest}
	}
	return found
}

// sortRow files a row, or one for each of its alternatives: whole under headed, or without its wildcard under wild.
func (s *search) sortRow(r *row, headed, wild *[]*row) {
	switch {
	case r.head == nil:
		*wild = append(*wild, r.tail)
	case r.head.isChoice:
		s.spend(len(r.head.fields))
		for _, alternative := range r.head.fields {
			s.sortRow(&row{alternative, r.tail}, headed, wild)
		}
	default:
		*headed = append(*headed, r)
	}
}

func (s *search) missingByClass(first *column, headed, wild []*row, wanted int) (found []*witness) {
	d := s.domainOf(first.typ, headed)
	classes := s.split(&d, headed)
	// The classes that no head matches leave the same matrix. If that is exhaustive, so are those with more rows.
	var unmatched []*witness
	if slices.ContainsFunc(classes, func(c class) bool { return len(c.rows) == 0 }) {
		if unmatched = s.missing(wild, first.next, wanted); len(unmatched) == 0 {
			return nil
		}
	}
	for _, c := range classes {
		if len(found) >= wanted || !s.spend(1) {
			break
		}
		types := s.fieldTypes(&d, c.interval)
		if len(c.rows) == 0 {
			if (first.indirect || !slices.ContainsFunc(types, s.isEmpty)) && !s.isDuplicate(d.typ, c.interval) {
				for _, rest := range unmatched {
					value, _ := s.spell(&d, c.interval, len(types), nil)
					found = append(found, &witness{value, rest})
				}
			}
			continue
		}
		columns := first.next
		for _, t := range slices.Backward(types) {
			columns = &column{t, first.indirect, columns}
		}
		for _, w := range s.missing(s.specialize(c.rows, wild, len(types)), columns, wanted-len(found)) {
			value, rest := s.spell(&d, c.interval, len(types), w)
			found = append(found, &witness{value, rest})
		}
	}
	return found[:min(len(found), wanted)]
}

// isDuplicate reports whether the numbers are those of one variant that no pattern can name, as an earlier one has
// its name.
func (s *search) isDuplicate(t *Term, numbers interval) bool {
	if t.Kind != constexpr.Adt || model.DefOf(t).Kind != resolve.Enum || numbers.low != numbers.high {
		return false
	}
	variant := s.db.Signature(model.DefOf(t)).Variants[numbers.low.Lo].Def
	named := s.db.Member(model.DefOf(t), variant.Name, resolve.Types).Def
	return named != nil && named != variant
}

// specialize replaces the first column of the rows by width fields.
func (s *search) specialize(headed, wild []*row, width int) []*row {
	if !s.spend((len(headed) + len(wild)) * width) {
		return nil
	}
	rows := make([]*row, 0, len(headed)+len(wild))
	for _, r := range headed {
		rows = append(rows, prepend(r.head.spread(width), r.tail))
	}
	wildcards := make([]*pattern, width)
	for _, r := range wild {
		rows = append(rows, prepend(wildcards, r))
	}
	return rows
}

// fieldTypes returns the types of the fields or elements of the values with these numbers.
func (s *search) fieldTypes(d *domain, numbers interval) []*Term {
	switch t := d.typ; t.Kind {
	case constexpr.Tuple:
		return t.Args
	case constexpr.Slice:
		return slices.Repeat(t.Args[:1], int(numbers.low.Lo))
	case constexpr.Array:
		return slices.Repeat(t.Args[:1], d.arrayWidth())
	case constexpr.Adt:
		return s.variantTypes(t, s.db.Signature(model.DefOf(t)).Variants[numbers.low.Lo])
	}
	return nil
}

func (s *search) variantTypes(t *Term, variant model.Variant) []*Term {
	types := make([]*Term, len(variant.Fields))
	for i, field := range variant.Fields {
		types[i] = traits.Normalize(s.db, s.facts.Def, constexpr.Substitute(field.Type, t.Args))
	}
	return types
}

// isEmpty reports whether a type surely has no values.
func (s *search) isEmpty(t *Term) bool {
	if t.Kind != constexpr.Adt && t.Kind != constexpr.Tuple && t.Kind != constexpr.Array {
		return t.Prim == constexpr.Never
	}
	empty, known := s.empty[t]
	if known || s.depth == deepestEmptiness || !s.spend(1) {
		return empty
	}
	if s.empty == nil {
		s.empty = map[*Term]bool{}
	}
	s.empty[t] = false
	s.depth++
	switch t.Kind {
	case constexpr.Tuple:
		empty = slices.ContainsFunc(t.Args, s.isEmpty)
	case constexpr.Array:
		empty = t.Len().Kind == constexpr.Value && t.Len().Bits.Lo > 0 && s.isEmpty(t.Elem())
	default:
		empty = !slices.ContainsFunc(s.db.Signature(model.DefOf(t)).Variants, func(v model.Variant) bool {
			return !slices.ContainsFunc(s.variantTypes(t, v), s.isEmpty)
		})
	}
	s.depth--
	s.empty[t] = empty
	return empty
}
