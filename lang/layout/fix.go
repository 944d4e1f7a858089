package layout

import (
	"slices"
	"strings"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/source"
	"tally/lang/syntax"
)

// boxer writes the edits that put a stub's uses inside one tangle in a Box.
type boxer struct {
	db    model.Program
	graph *typeGraph
	// uses lists, for each member, the fields of members that hold it.
	uses map[*holder][]use
}

type use struct {
	owner   *resolve.Def
	mention syntax.Node
}

func newBoxer(db model.Program, g *typeGraph, t *tangle) *boxer {
	b := &boxer{db: db, graph: g, uses: map[*holder][]use{}}
	for _, h := range t.members {
		for _, e := range h.edges {
			if uses, u := b.uses[e.target], (use{h.def, e.mention}); len(uses) == 0 || uses[len(uses)-1] != u {
				b.uses[e.target] = append(uses, u)
			}
		}
	}
	return b
}

func (b *boxer) edits(stub *holder) []diag.Edit {
	var edits []diag.Edit
	for _, u := range b.uses[stub] {
		box := "Box<"
		if named := b.db.Lookup(u.owner.Scope(), "Box", resolve.Types).Def; named == nil || named.Lang != resolve.LangBox {
			box = "std::boxed::Box<"
		}
		for _, site := range b.sites(u.owner, u.mention, stub) {
			edits = append(edits, diag.Edit{Place: site.Before(), Text: box}, diag.Edit{Place: site.After(), Text: ">"})
		}
	}
	return edits
}

// sites returns the deepest parts of a written type that, once boxed, keep it from holding the stub by value.
func (b *boxer) sites(owner *resolve.Def, written syntax.Node, stub *holder) []syntax.Node {
	facts := b.db.Signature(owner).Facts
	var sites []syntax.Node
	for _, part := range b.heldParts(facts, written, stub) {
		if t := facts.TypeOf(part); t != nil && b.graph.contents(b.db, owner, t).holds(stub) {
			sites = append(sites, b.sites(owner, part, stub)...)
		}
	}
	if sites == nil {
		return []syntax.Node{written}
	}
	return sites
}

// heldParts returns the parts of a written type that it holds by value. It returns none if boxing those would not
// do: if the type holds the stub in another way too, or asks of its arguments what a Box may not offer.
func (b *boxer) heldParts(facts *model.Facts, written syntax.Node, stub *holder) (parts []syntax.Node) {
	switch written.Kind() {
	case syntax.ArrayType, syntax.SliceType:
		return []syntax.Node{written.Type()}
	case syntax.TupleType:
		return slices.Collect(written.Children())
	}
	def, arguments := facts.TargetOf(written).Def, written.Generics()
	if def == nil || def == stub.def || def.IsAssociated() || arguments.Len() == 0 || b.hasBounds(def) {
		return nil
	}
	target := b.db.Signature(def).Type
	if target == nil {
		return nil
	}
	wrapper := b.graph.contents(b.db, def, target)
	if wrapper.holds(stub) {
		return nil
	}
	slices.SortFunc(wrapper.openings, func(a, b *Term) int { return int(a.Index - b.Index) })
	for _, opening := range wrapper.openings {
		if opening.Kind != constexpr.Param || int(opening.Index) >= arguments.Len() {
			return nil
		}
		parts = append(parts, arguments.At(int(opening.Index)))
	}
	return parts
}

func (b *boxer) hasBounds(def *resolve.Def) bool {
	return slices.ContainsFunc(b.db.Clauses(def).Predicates, func(p model.Predicate) bool {
		return p.Kind == model.Implements && p.Def.Lang != resolve.LangSized
	})
}

// withSpaceAfter is the place of a node and of the white space that follows it.
type withSpaceAfter struct{ node syntax.Node }

func (p withSpaceAfter) Span() source.Span {
	span := p.node.Span()
	text := span.File.Text
	span.End = len(text) - len(strings.TrimLeft(text[span.End:], " \t\r\n"))
	return span
}
