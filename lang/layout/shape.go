package layout

import (
	"cmp"
	"slices"
	"strconv"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// shape is a tuple, struct or enum with the types of its fields, ready to be measured and arranged.
type shape struct {
	repr repr
	// tag is the size of an enum's discriminant, and zero if there is none.
	tag      uint64
	variants []variant
}

// variant is a tuple, a struct or one variant of an enum.
type variant struct {
	name    string
	members []member
}

// member is a field. Its offset and the padding that follows it are set by shape.arrange.
type member struct {
	name string
	typ  *Term
	footprint
	offset, padding amount
}

// repr is what #[repr] asks for.
type repr struct {
	c, transparent bool
	// ordered keeps the fields in the order of their declaration.
	ordered bool
	// packed is the greatest alignment of a field, and align the least of the whole; zero if not set.
	packed, align uint64
}

func reprOf(declaration syntax.Node) (r repr) {
	for _, attribute := range declaration.Attributes().Items() {
		if attribute.Name().Text() != "repr" {
			continue
		}
		for _, hint := range attribute.Items() {
			name, number := hint.Text(), uint64(1)
			if hint.Kind() == syntax.Attribute {
				name = hint.Name().Text()
				for _, argument := range hint.Items() {
					if value, _, ok := argument.Integer(); ok && value.Lo != 0 && value.Lo&(value.Lo-1) == 0 {
						number = value.Lo
					}
				}
			}
			switch name {
			case "C":
				r.c, r.ordered = true, true
			case "transparent":
				r.transparent = true
			case "packed":
				r.packed = number
			case "align":
				r.align = max(r.align, number)
			default:
				r.ordered = r.ordered || constexpr.PrimitiveNamed(name).IsInteger()
			}
		}
	}
	return r
}

// shapeOf returns the fields of a tuple, struct or enum, or false if a reported error hides some of them.
func (s *sizer) shapeOf(t *Term) (sh shape, complete bool) {
	if t.Kind == constexpr.Tuple {
		members := make([]member, len(t.Args))
		for i, element := range t.Args {
			members[i] = member{name: strconv.Itoa(i), typ: element}
		}
		return shape{variants: []variant{{members: members}}}, true
	}
	def := model.DefOf(t)
	signature := s.db.Signature(def)
	sh.repr, complete = reprOf(s.db.Syntax(def)), !signature.Broken
	for _, declared := range signature.Variants {
		v := variant{members: make([]member, len(declared.Fields))}
		if def.Kind == resolve.Enum {
			v.name = declared.Def.Name
		}
		for i, field := range declared.Fields {
			v.members[i] = member{name: field.Name, typ: s.instantiate(field.Type, t.Args)}
		}
		sh.variants = append(sh.variants, v)
	}
	if def.Kind == resolve.Enum && (def.Lang != resolve.LangOption || !s.isNeverNull(t.Args[0])) {
		discriminants := s.db.Discriminants(def)
		sh.tag = tagSize(discriminants, sh.repr.c)
		complete = complete && !slices.Contains(discriminants.Values, constexpr.Invalid)
	}
	return sh, complete
}

// tagSize returns the size of the integer that #[repr] names, or else of the smallest that holds every discriminant.
func tagSize(discriminants *model.Discriminants, likeC bool) uint64 {
	switch {
	case discriminants.Repr != constexpr.NoPrimitive:
		return uint64(discriminants.Repr.Width() / 8)
	case len(discriminants.Values) == 0, len(discriminants.Values) == 1 && !likeC:
		return 0
	}
	var least, greatest int64
	for _, value := range discriminants.Values {
		least, greatest = min(least, int64(value.Bits.Lo)), max(greatest, int64(value.Bits.Lo))
	}
	size := uint64(1)
	if likeC {
		size = 4
	}
	for ; size < 8; size *= 2 {
		half := int64(1) << (8*size - 1)
		if least == 0 && greatest < 2*half || least >= -half && greatest < half {
			break
		}
	}
	return size
}

// arrange gives each measured member its offset, sorts the members by it, and returns the footprint of the whole.
//
// Sizes are multiples of alignments, which are powers of two, so falling alignment leaves no hole between fields.
// After a tag, rising alignment does as well: every hole is one that the final rounding would have added.
func (sh *shape) arrange() footprint {
	fieldAlign := exactly(1)
	for _, v := range sh.variants {
		for i := range v.members {
			m := &v.members[i]
			if sh.repr.packed != 0 && m.align.isFixed() {
				m.align = exactly(min(m.align.fixed, sh.repr.packed))
			} else if sh.repr.packed == 1 {
				m.align = exactly(1)
			} else if sh.repr.packed != 0 {
				m.align = unknown
			}
			fieldAlign = strictest(fieldAlign, m.align)
		}
	}
	start := exactly(sh.tag)
	if sh.repr.c {
		start = start.roundUp(fieldAlign) // the variants form a union that follows the tag
	}
	whole := footprint{size: start, align: strictest(fieldAlign, exactly(max(1, sh.tag, sh.repr.align)))}
	aligned := sh.tag == 0
	for _, v := range sh.variants {
		whole.size = whole.size.atLeast(sh.place(v.members, start))
		aligned = aligned && !slices.ContainsFunc(v.members, func(m member) bool { return !m.keeps(whole.align) })
	}
	if !aligned || whole.align.unknown {
		whole.size = whole.size.roundUp(whole.align)
	}
	for _, v := range sh.variants {
		end := whole.size
		for i, m := range slices.Backward(v.members) {
			v.members[i].padding, end = end.minus(m.offset.plus(m.size)), m.offset
		}
	}
	return whole
}

// keeps reports whether a multiple of an alignment is still one after the member.
func (m member) keeps(align amount) bool {
	return !align.unknown && m.align == align || m.size == exactly(0)
}

// place lays the members of one variant out from start, and returns where they end.
func (sh *shape) place(members []member, start amount) amount {
	ordered := sh.repr.ordered
	if !ordered && !slices.ContainsFunc(members, func(m member) bool { return !m.align.isFixed() }) {
		ordered = true
		slices.SortStableFunc(members, func(a, b member) int {
			if sh.tag != 0 {
				a, b = b, a
			}
			return cmp.Compare(b.align.fixed, a.align.fixed)
		})
	}
	// Where the order depends on a type parameter, offsets are known only if every order is as good as this one.
	if !ordered && slices.ContainsFunc(members, func(m member) bool { return !m.keeps(members[0].align) }) {
		start = unknown
	}
	end := start
	for i := range members {
		m := &members[i]
		if m.offset = end; i == 0 || !members[i-1].keeps(m.align) || members[i-1].align != m.align {
			m.offset = end.roundUp(m.align)
		}
		end = m.offset.plus(m.size)
	}
	return end
}
