package layout

import (
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/graph"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Cycles returns the type-cycle errors and cycle-stub warnings for a program's structs and enums, which are given in
// source order. With stubAll, for #![stub], the stubs that it chooses stand and there are no errors.
func Cycles(db model.Program, adts []*resolve.Def, stubAll bool) []*diag.Diagnostic {
	var g typeGraph
	g.include(db, adts...)
	var diagnostics []*diag.Diagnostic
	var byHand []*holder
	for _, h := range g.all[:len(adts)] {
		if h.byHand {
			byHand = append(byHand, h)
		} else if h.endless != nil && h.tangle == nil {
			diagnostics = append(diagnostics, reportEndless(h.endless, stubAll))
		}
		if h.tangle == nil || h.tangle.members[0] != h {
			continue
		}
		if !stubAll {
			diagnostics = append(diagnostics, reportTangle(db, h.tangle))
		}
		boxer := newBoxer(db, &g, h.tangle)
		for _, stub := range h.tangle.stubs() {
			d := diag.Warningf(diag.CycleStub, nameOf(db, stub), "`%s` is stubbed to break a cycle of types", stub.def.Name)
			d.Labelf("what holds this by value has no size").Helpf("put its uses inside the cycle in a `Box`")
			diagnostics = append(diagnostics, d.WithFix(boxTitle(stub), boxer.edits(stub)...))
		}
	}
	return append(diagnostics, reportHandStubs(db, &g, byHand)...)
}

// CycleAt returns the error for a struct or enum, named outside any field, that contains itself for its generic
// arguments alone, or else nil. It looks only at those with a projection in their own fields.
func CycleAt(db model.Program, within, adt *resolve.Def, args []*Term, at syntax.Node) *diag.Diagnostic {
	if !hasProjectedField(db, adt) {
		return nil
	}
	var g typeGraph
	g.include(db, adt)
	field := g.contents(db, within, constexpr.NewAdt(adt, args...)).endless
	if field == nil {
		return nil
	}
	return reportEndless(&endlessField{at, field.path}, within.Root().HasInnerAttribute("stub"))
}

func hasProjectedField(db model.Program, adt *resolve.Def) bool {
	return !adt.Library && slices.ContainsFunc(db.Signature(adt).Variants, func(v model.Variant) bool {
		return slices.ContainsFunc(v.Fields, func(f model.Field) bool { return f.Type.Has(constexpr.HasProjection) })
	})
}

func isStubbedByHand(db model.Program, def *resolve.Def) bool { return stubAttribute(db, def).Exists() }

func stubAttribute(db model.Program, def *resolve.Def) syntax.Node {
	return db.Syntax(def).Attribute("stub")
}

func nameOf(db model.Program, h *holder) syntax.Node { return db.Syntax(h.def).Name() }

func boxTitle(stub *holder) string { return "Put `" + stub.def.Name + "` in a `Box` inside the cycle" }

func reportTangle(db model.Program, t *tangle) *diag.Diagnostic {
	cycle := t.graph.ShortestCycle(0)
	path := make([]graph.Step, len(cycle))
	onPath := make([]bool, len(t.members))
	for i, node := range cycle {
		h, next := t.members[node], t.members[cycle[(i+1)%len(cycle)]]
		first := slices.IndexFunc(h.edges, func(e edge) bool { return e.target == next })
		path[i] = graph.Step{Name: h.def.Name, Declared: nameOf(db, h), Mention: h.edges[first].mention}
		onPath[node] = true
	}
	var others []string
	for node, h := range t.members {
		if !onPath[node] {
			others = append(others, h.def.Name)
		}
	}
	return graph.Report(diag.TypeCycle, "contains itself by value", path, others).
		Labelf("this type would have an infinite size").
		Helpf("break the cycle with a `Box`, a `Vec` or a reference")
}

func reportEndless(field *endlessField, stubAll bool) *diag.Diagnostic {
	path := make([]graph.Step, len(field.path))
	for i, instance := range field.path {
		path[i] = graph.Step{Name: model.DefOf(instance).Name, Declared: field.mention}
	}
	d := graph.Report(diag.TypeCycle, "contains itself by value", path, nil).
		Notef("the cycle closes for the arguments of `%s`", field.path[0])
	if stubAll {
		d.Code, d.Severity = diag.CycleStub, diag.Warning
	}
	return d
}

func reportHandStubs(db model.Program, g *typeGraph, stubs []*holder) []*diag.Diagnostic {
	if len(stubs) == 0 {
		return nil
	}
	boxers := map[*holder]*boxer{}
	for _, t := range tanglesAmong(g.all, func(*holder) bool { return true }) {
		b := newBoxer(db, g, t)
		for _, h := range t.members {
			boxers[h] = b
		}
	}
	var diagnostics []*diag.Diagnostic
	for _, stub := range stubs {
		d := diag.Warningf(diag.CycleStub, nameOf(db, stub), "`%s` is stubbed by hand", stub.def.Name).
			Labelf("what holds this by value has no size")
		unstub := diag.Edit{Place: withSpaceAfter{stubAttribute(db, stub.def)}}
		if b := boxers[stub]; b != nil {
			d.WithFix(boxTitle(stub), append(b.edits(stub), unstub)...)
		} else if len(stub.openings) == 0 {
			d.Notef("it lies on no cycle").WithFix("Remove `#[stub]`", unstub)
		}
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}
