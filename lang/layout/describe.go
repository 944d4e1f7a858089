package layout

import (
	"encoding/json"
	"iter"
	"slices"
	"strconv"
	"strings"

	"tally/constexpr"
	"tally/lang/graph"
	"tally/lang/model"
	"tally/lang/resolve"
)

// maxDescribed is how many types a Description lays out.
const maxDescribed = 50_000

// Description is a finite account of a type and of the program's structs and enums that it reaches.
type Description struct {
	// Types starts with the described type. Each appears once.
	Types []*Layout `json:"types"`
	// Truncated means that there were more types than a description holds.
	Truncated bool `json:"truncated,omitempty"`
}

// Layout is how one type lies in memory.
type Layout struct {
	Type  string   `json:"type"`
	Size  Quantity `json:"size"`
	Align Quantity `json:"align"`
	// Unsized says why the type has no size. It is empty for a generic type whose size no constant describes.
	Unsized string `json:"unsized,omitempty"`
	Stub    bool   `json:"stub,omitempty"`
	// Tag is the size of an enum's discriminant, which lies at offset 0.
	Tag uint64 `json:"tag,omitempty"`
	// Variants has one element, without a name, for a struct or a tuple.
	Variants []Variant `json:"variants,omitempty"`
	// Links are those of a type without fields, such as an array or a pointer.
	Links []Link `json:"links,omitempty"`
}

// Variant lists fields by rising offset.
type Variant struct {
	Name   string  `json:"name,omitempty"`
	Fields []Field `json:"fields,omitempty"`
}

// Field is the place of a field in its type.
type Field struct {
	Name   string   `json:"name"`
	Type   string   `json:"type"`
	Offset Quantity `json:"offset"`
	Size   Quantity `json:"size"`
	Align  Quantity `json:"align"`
	// Padding is the unused room that follows the field.
	Padding Quantity `json:"padding"`
	Links   []Link   `json:"links,omitempty"`
}

// Link leads from a field, through arrays, tuples and the library's types, to a struct or enum of the program.
type Link struct {
	// To is an index into Description.Types.
	To int `json:"to"`
	// Type is the instance that the field names. It differs from that of To where a recursive type grows.
	Type    string `json:"type"`
	Pointer bool   `json:"pointer,omitempty"`
	// Back marks a back-reference, which closes a cycle, and Cycle any link that lies on one.
	Back  bool `json:"back,omitempty"`
	Cycle bool `json:"cycle,omitempty"`
}

// Quantity is a number of bytes or a constant such as `4 * N`. It is empty when it is not known.
// In JSON it is a number, a string or null.
type Quantity string

// MarshalJSON implements json.Marshaler.
func (q Quantity) MarshalJSON() ([]byte, error) {
	if q == "" {
		return []byte("null"), nil
	}
	if q.isNumber() {
		return []byte(q), nil
	}
	return json.Marshal(string(q))
}

// UnmarshalJSON implements json.Unmarshaler.
func (q *Quantity) UnmarshalJSON(data []byte) error {
	if *q = Quantity(data); q.isNumber() {
		return nil
	}
	*q = ""
	return json.Unmarshal(data, (*string)(q))
}

func (q Quantity) isNumber() bool {
	_, err := strconv.ParseUint(string(q), 10, 64)
	return err == nil
}

// Describe lays out t, which may mention the generic parameters of within, and all that it reaches.
func Describe(db model.Program, within *resolve.Def, t *Term) *Description {
	d := newDescriber(db, within)
	d.describe(d.instantiate(t, nil))
	d.markCycles()
	return &d.Description
}

// DescribeGeneric lays out, in terms of its own parameters, the generic struct, enum or alias that a path such as
// `shapes::Matrix` leads to from a module. It returns nil if there is none.
func DescribeGeneric(db model.Program, module *resolve.Def, path string) *Description {
	names := strings.Split(path, "::")
	def := db.Lookup(module, names[0], resolve.Types).Def
	for _, name := range names[1:] {
		if def == nil || def.Kind != resolve.Module {
			return nil
		}
		def = db.Member(def, name, resolve.Types).Def
	}
	if def == nil || !slices.Contains([]resolve.Kind{resolve.Struct, resolve.Enum, resolve.Alias}, def.Kind) ||
		len(db.Generics(def).Params) == 0 || db.Signature(def).Type == nil {
		return nil
	}
	return Describe(db, def, db.Signature(def).Type)
}

// describer walks the types depth first, so that a link to a type on its path is a back-reference.
type describer struct {
	sizer
	Description
	index map[*Term]int
	// path lists the types being described, and onPath gives, for each item, the positions of its instances there.
	path   []*Term
	onPath map[*resolve.Def][]int
	// chosen holds the stubs of each tangle that has been met.
	chosen map[*tangle]map[*holder]bool
}

func newDescriber(db model.Program, within *resolve.Def) *describer {
	return &describer{
		sizer: sizer{db: db, within: within},
		index: map[*Term]int{}, onPath: map[*resolve.Def][]int{}, chosen: map[*tangle]map[*holder]bool{},
	}
}

func (d *describer) describe(t *Term) {
	l, sh := d.layOut(t)
	d.index[t], d.Types = len(d.Types), append(d.Types, l)
	def := model.DefOf(t)
	d.onPath[def], d.path = append(d.onPath[def], len(d.path)), append(d.path, t)
	if !hasFields(t) {
		l.Links = d.linksOf(t)
	}
	for i, v := range sh.variants {
		for j, m := range v.members {
			l.Variants[i].Fields[j].Links = d.linksOf(m.typ)
		}
	}
	d.onPath[def], d.path = d.onPath[def][:len(d.onPath[def])-1], d.path[:len(d.path)-1]
}

func hasFields(t *Term) bool {
	return t.Kind == constexpr.Tuple || t.Kind == constexpr.Adt && !isOpaque(t)
}

// layOut returns the layout of t without its links, and the shape whose members match its fields.
func (d *describer) layOut(t *Term) (*Layout, shape) {
	whole := d.measure(t)
	l := &Layout{Type: t.String(), Size: whole.size.quantity(), Align: whole.align.quantity()}
	if whole.failure != nil {
		l.Unsized, l.Stub = whole.failure.Message, d.isStub(t)
	}
	if !hasFields(t) {
		return l, shape{}
	}
	sh, _ := d.shapeOf(t)
	for _, v := range sh.variants {
		for i := range v.members {
			v.members[i].footprint = d.measure(v.members[i].typ)
		}
	}
	sh.arrange()
	l.Tag = sh.tag
	for _, v := range sh.variants {
		described := Variant{Name: v.name}
		for _, m := range v.members {
			described.Fields = append(described.Fields, Field{
				Name: m.name, Type: m.typ.String(),
				Offset: m.offset.quantity(), Size: m.size.quantity(), Align: m.align.quantity(), Padding: m.padding.quantity(),
			})
		}
		l.Variants = append(l.Variants, described)
	}
	return l, sh
}

func (d *describer) isStub(t *Term) bool {
	if t.Kind != constexpr.Adt {
		return false
	}
	h := d.holders.include(d.db, model.DefOf(t))
	if h.tangle != nil && d.chosen[h.tangle] == nil {
		d.chosen[h.tangle] = map[*holder]bool{}
		for _, stub := range h.tangle.stubs() {
			d.chosen[h.tangle][stub] = true
		}
	}
	return h.byHand || d.chosen[h.tangle][h]
}

// reach is a struct or enum of the program as a type holds it.
type reach struct {
	typ     *Term
	pointer bool
}

// reaches returns the program's structs and enums that t is, holds or points to, without looking inside those.
func reaches(t *Term) (found []reach) {
	seen := map[reach]bool{}
	var visit func(r reach)
	visit = func(r reach) {
		if seen[r] {
			return
		}
		seen[r] = true
		switch t := r.typ; {
		case t.Kind == constexpr.Adt && !model.DefOf(t).Library:
			found = append(found, r)
		case model.Is(t, resolve.LangPhantomData):
		case isPointer(t), t.Kind == constexpr.Adt, t.Kind == constexpr.Tuple, t.Kind == constexpr.Array, t.Kind == constexpr.Slice:
			for _, part := range t.Args {
				visit(reach{part, r.pointer || isOpaque(t)})
			}
		}
	}
	visit(reach{typ: t})
	return found
}

func (d *describer) linksOf(t *Term) (links []Link) {
	for _, r := range reaches(t) {
		target, back := d.closes(r.typ)
		if _, described := d.index[target]; !described {
			if len(d.Types) == maxDescribed {
				d.Truncated = true
				continue
			}
			d.describe(target)
		}
		links = append(links, Link{To: d.index[target], Type: r.typ.String(), Pointer: r.pointer, Back: back})
	}
	return links
}

// closes returns the type on the path that t refers back to, or else t. That is t itself, or another instance of its
// item whose own fields led here. One whose arguments led here, as in Pair<Pair<u8>>, is not recursive.
func (d *describer) closes(t *Term) (target *Term, back bool) {
	positions := d.onPath[model.DefOf(t)]
	if slices.ContainsFunc(positions, func(at int) bool { return d.path[at] == t }) {
		return t, true
	}
	for _, at := range slices.Backward(positions) {
		parts := map[*Term]bool{}
		constexpr.Walk(d.path[at], func(part *Term) bool {
			parts[part] = true
			return true
		})
		if !parts[t] && !slices.ContainsFunc(d.path[at+1:], func(step *Term) bool { return parts[step] }) {
			return d.path[at], true
		}
	}
	return t, false
}

// markCycles marks each link whose two ends lie in one tangle.
func (d *Description) markCycles() {
	g := make(graph.Graph, len(d.Types))
	for from, l := range d.Types {
		for _, link := range l.links() {
			g[from] = append(g[from], link.To)
		}
	}
	for _, members := range g.Tangles() {
		for _, from := range members {
			for _, link := range d.Types[from].links() {
				_, link.Cycle = slices.BinarySearch(members, link.To)
			}
		}
	}
}

// links yields every link that starts at the type, with the name of its field, as in `next` or `Cons.1`.
func (l *Layout) links() iter.Seq2[string, *Link] {
	return func(yield func(string, *Link) bool) {
		each := func(name string, links []Link) bool {
			for i := range links {
				if !yield(name, &links[i]) {
					return false
				}
			}
			return true
		}
		for _, v := range l.Variants {
			for _, field := range v.Fields {
				if !each(strings.TrimPrefix(v.Name+"."+field.Name, "."), field.Links) {
					return
				}
			}
		}
		each("", l.Links)
	}
}
