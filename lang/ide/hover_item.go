package ide

import (
	"strings"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

func (h *hover) function(n syntax.Node, def *resolve.Def) {
	if served := h.served(n, entity{def: def}).def; !served.Library {
		def = served // the library's impls say less than their traits
	}
	h.code(h.asUsed(n, whereabouts(def)+fullHeader(def.Node())))
	if n == def.Node().Name() {
		h.implied()
		return
	}
	h.result(n, h.arguments(h.targetOf(n), false))
}

// implied tells the conditions that the item assumes without a clause that says so.
func (h *hover) implied() {
	if conditions := h.impliedConditions(); len(conditions) > 0 {
		h.sayf("Its types require %s", h.quote(conditions...))
	}
}

// result tells what was inferred for a use of a function, and what a call of it gives.
func (h *hover) result(callee syntax.Node, with string) {
	call := callOf(callee)
	switch typ := h.typeOf(call); {
	case with == "":
	case typ == nil || typ == constexpr.Unit || typ.Has(constexpr.HasError):
		h.sayf("With %s", with)
	default:
		h.sayf("Returns %s, with %s", h.quote(h.worked(typ).String()), with)
	}
	h.partOfConstant(call)
}

// partOfConstant adds the value or the normal form of a call or a field read that is part of a constant.
func (h *hover) partOfConstant(n syntax.Node) {
	if t := h.genericTerm(n); t != nil {
		if constexpr.Requirement(t) != nil || h.normalForm(t).String() != t.String() {
			h.code(excerpt(n))
			h.generic(t)
		}
	} else if o := h.evaluate(n); o.exists() {
		h.valued(excerpt(n), o)
	}
}

// arguments quotes what an item's parameters are at a use, leaving out those that would tell nothing.
func (h *hover) arguments(target model.Target, onlyConstants bool) string {
	if target.Kind != model.ToDef || target.Def.Item == nil {
		return ""
	}
	var bindings []string
	generics := h.db.Generics(traits.AdtOf(target.Def))
	for i, param := range generics.Params[:min(len(generics.Params), len(target.Args))] {
		switch arg := h.worked(target.Args[i]); {
		case arg.Has(constexpr.HasError), arg.Kind == constexpr.Closure, onlyConstants && !param.IsConst():
		case generics.Nodes[i].Kind() == syntax.ImplType, param == h.numberParameter(target.Def):
		case arg.String() != param.Name:
			bindings = append(bindings, param.Name+" = "+shorten(arg.String(), valueWidth))
		}
	}
	return h.quote(bindings...)
}

func (h *hover) constant(n syntax.Node, def *resolve.Def) {
	target, shown := h.targetOf(n), def
	if served := h.served(n, entity{def: def}); served.def.Node().Body().Exists() {
		shown = served.def
	}
	text := h.asUsed(n, whereabouts(shown)+header(shown.Node()))
	o := h.evaluateItem(def, target.Args)
	body := unbraced(shown.Node().Body())
	if !o.exists() && body.Exists() {
		text += " = " + excerpt(body)
	}
	h.valued(text+whereOf(shown.Node()), o)
	with := h.arguments(target, false)
	if o.value != nil && !strings.HasSuffix(text, ": "+o.value.Type().String()) {
		h.sayf("Its type is %s", h.quote(o.value.Type().String()))
	}
	if with != "" {
		h.sayf("With %s", with)
	}
	if t := h.genericTerm(pathOf(n)); t != nil {
		h.generic(t)
	} else if t := h.genericTerm(h.root.Body()); t != nil && def == h.def {
		h.generic(t)
	}
}

func (h *hover) variant(n syntax.Node, def *resolve.Def) {
	node := def.Node()
	text := whereabouts(def) + header(node)
	values := h.db.Discriminants(def.Parent).Values
	if def.Index < len(values) && values[def.Index] != constexpr.Invalid && node.Len() == 0 {
		text = whereabouts(def) + def.Name + " = " + values[def.Index].String()
	}
	h.code(text)
	if with := h.arguments(h.targetOf(n), false); with != "" {
		h.sayf("With %s", with)
	}
}

func (h *hover) namedType(n syntax.Node, def *resolve.Def) {
	h.code(whereabouts(def) + fullHeader(def.Node()))
	typ, target := h.db.Signature(def).Type, h.targetOf(n)
	if n == def.Node().Name() {
		h.implied()
	}
	if with := h.arguments(target, true); with != "" {
		h.sayf("With %s", with)
	}
	switch {
	case len(target.Args) != len(h.db.Generics(def).Params) || constexpr.FlagsOf(target.Args)&constexpr.HasError != 0:
		h.layout(h.itemOf(def.Item), typ)
	case def.Parent.Kind == resolve.Trait:
		h.layout(h.item, constexpr.NewProjection(def, target.Args...))
	case typ != nil:
		h.layout(h.item, constexpr.Substitute(typ, target.Args))
	}
}

func (h *hover) primitive(p constexpr.Primitive) {
	h.layout(h.item, p.Type())
	if p.IsInteger() {
		least, greatest := constexpr.FormatScalar(p, constexpr.Min(p)), constexpr.FormatScalar(p, constexpr.Max(p))
		h.sayf("From %s to %s", h.quote(least), h.quote(greatest))
	}
}
