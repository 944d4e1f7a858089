package ide

import (
	"cmp"
	"strings"

	"tally/constexpr"
	"tally/lang/layout"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// name tells what a name means, and returns the docs that go last.
func (h *hover) name(n syntax.Node) (docs string) {
	e := h.meaning(n)
	if !e.exists() {
		if parent := n.Parent(); parent.Kind() == syntax.Field && parent.Name() == n {
			h.expression(parent) // of a tuple
		}
		return ""
	}
	switch e.kind() {
	case KindVariable, KindParameter:
		h.local(n, e.node)
		return ""
	case KindLabel:
		return ""
	case KindTypeParameter, KindConstParameter:
		h.parameter(e.node)
		return ""
	case KindField:
		h.field(n, e.node)
	case KindFunction, KindMethod:
		h.function(n, e.def)
	case KindConstant, KindStatic:
		h.constant(n, e.def)
	case KindVariant:
		h.variant(n, e.def)
	case KindStruct, KindEnum, KindAlias:
		h.namedType(n, e.def)
	case KindImpl:
		self := h.db.Signature(e.def).Type
		h.code("Self = " + self.String())
		h.layout(self)
		return docsOf(entity{def: model.DefOf(self)})
	case KindPrimitive:
		h.primitive(e.def.Prim)
	case KindModule:
		h.code("mod " + e.def.Path())
	default:
		h.code(whereabouts(e.def) + fullHeader(e.declaration()))
	}
	return cmp.Or(docsOf(h.served(n, e)), docsOf(h.declared(e)))
}

// docsOf returns the doc comments on an entity, which for a module may also open its file.
func docsOf(e entity) string {
	docs := e.declaration().Docs()
	if docs != "" || !e.is(resolve.Module) || e.declaration().Is(syntax.Braced) || e.def.Contents() == nil {
		return docs
	}
	for line := range strings.Lines(e.def.Contents().Source.Text) {
		text, ok := strings.CutPrefix(line, "//!")
		if !ok {
			break
		}
		docs += strings.TrimPrefix(text, " ")
	}
	return strings.TrimSpace(docs)
}

// whereabouts returns a line that says where an item is declared, unless that is the root of the program.
func whereabouts(def *resolve.Def) string {
	switch module := def.Parent.Module(); {
	case def.IsAssociated() || def.Kind == resolve.Variant:
		return "// in " + strings.TrimPrefix(header(def.Parent.Node()), "pub ") + "\n"
	case module.Parent != nil || module.Library:
		return "// in " + module.Path() + "\n"
	}
	return ""
}

func (h *hover) local(n, declaration syntax.Node) {
	text := declaration.Text()
	if binding := declaration.Parent(); binding.Is(syntax.Mutable) && !binding.Is(syntax.ByRef) {
		text = "mut " + text
	}
	let := ancestor(declaration, syntax.Let, syntax.Param, syntax.Arm, syntax.For, syntax.LetTest)
	if let.Kind() == syntax.Let {
		text = "let " + text
	}
	if typ := h.typeAt(declaration); typ != nil && typ != constexpr.Invalid {
		text += ": " + h.worked(typ).String()
	}
	h.code(text)
	if callee := calleeOf(let.Value()); let.Kind() == syntax.Let && callee.Exists() {
		if with := h.arguments(h.targetOf(callee), true); with != "" {
			h.sayf("From %s, with %s", h.quote(callee.Text()), with)
		}
	}
	if n != declaration && callOf(n).Exists() {
		h.result(n, "")
	}
}

// parameter shows a generic parameter with the assumptions that mention it.
func (h *hover) parameter(declaration syntax.Node) {
	h.code(header(declaration))
	var assumed []string
	for _, p := range h.assumed() {
		mentioned := false
		p.Map(func(t *term) *term {
			constexpr.Walk(t, func(part *term) bool {
				mentioned = mentioned || part.Kind == constexpr.Param && part.Name == declaration.Name().Text()
				return part.Has(constexpr.HasParam)
			})
			return t
		})
		if mentioned && !declaration.Contains(p.Origin) {
			assumed = append(assumed, claimOf(p))
		}
	}
	if len(assumed) > 0 {
		h.sayf("Assumed here: %s", h.quote(unique(assumed)...))
	}
}

func (h *hover) field(n, declaration syntax.Node) {
	owner := h.snapshot.DefOf(declaration.Item())
	text := header(declaration)
	if !declaration.Name().Exists() {
		text = titleOf(declaration) + ": " + oneLine(declaration.Type().Text())
	}
	variant, container := 0, strings.TrimPrefix(header(owner.Node()), "pub ")
	if parent := declaration.Parent(); parent.Kind() == syntax.Variant {
		variant, container = indexOf(parent), owner.Name+"::"+parent.Name().Text()
	}
	h.code("// in " + container + "\n" + text)

	within, typ := owner, h.db.Signature(owner).Type
	if used := h.fieldOwner(n.Parent()); used != nil && model.DefOf(used) == owner {
		within, typ = h.def, h.worked(used)
		if t := h.typeAt(n); t != nil && len(typ.Args) > 0 && !strings.HasSuffix(text, ": "+h.worked(t).String()) {
			h.sayf("Here it is %s", h.quote(h.worked(t).String()))
		}
	}
	h.verbatim(layout.FieldSummary(h.db, within, typ, variant, titleOf(declaration)))
	h.partOfConstant(n.Parent())
}

// fieldOwner returns the type whose field a node reads, sets or matches, or nil.
func (it *item) fieldOwner(use syntax.Node) *term {
	switch use.Kind() {
	case syntax.Field:
		return it.factsOf(use.Value()).AdjustedTypeOf(use.Value())
	case syntax.FieldInit, syntax.FieldPattern:
		return it.typeOf(use.Parent())
	}
	return nil
}

func (h *hover) function(n syntax.Node, def *resolve.Def) {
	h.code(whereabouts(def) + fullHeader(def.Node()))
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

// arguments quotes what an item's parameters are at a use, leaving out those that stand for themselves.
func (h *hover) arguments(target model.Target, onlyConstants bool) string {
	if target.Kind != model.ToDef || target.Def.Item == nil {
		return ""
	}
	var bindings []string
	generics := h.db.Generics(traits.AdtOf(target.Def))
	for i, param := range generics.Params[:min(len(generics.Params), len(target.Args))] {
		arg := h.worked(target.Args[i]).String()
		if arg != param.Name && !target.Args[i].Has(constexpr.HasError) && (param.IsConst() || !onlyConstants) &&
			generics.Nodes[i].Kind() != syntax.ImplType {
			bindings = append(bindings, param.Name+" = "+shorten(arg, valueWidth))
		}
	}
	return h.quote(bindings...)
}

func (h *hover) constant(n syntax.Node, def *resolve.Def) {
	target, shown := h.targetOf(n), def
	if served := h.served(n, entity{def: def}); served.def.Node().Body().Exists() {
		shown = served.def
	}
	text := whereabouts(shown) + header(shown.Node())
	o := h.evaluateItem(def, target.Args)
	body := unbraced(shown.Node().Body())
	if !o.exists() && body.Exists() {
		text += " = " + excerpt(body)
	}
	h.valued(text+whereOf(shown.Node()), o)
	with := h.arguments(target, false)
	if o.value != nil && o.value.Type().String() != oneLine(shown.Node().Type().Text()) {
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
	if len(target.Args) != len(h.db.Generics(def).Params) || constexpr.FlagsOf(target.Args)&constexpr.HasError != 0 {
		h.item = h.view.item(def.Item) // the type is shown in its own generics
	} else if def.Parent.Kind == resolve.Trait {
		typ = constexpr.NewProjection(def, target.Args...)
	} else if typ != nil {
		typ = constexpr.Substitute(typ, target.Args)
	}
	if typ == nil || typ.Has(constexpr.HasError) {
		return
	}
	if with := h.arguments(target, false); with != "" {
		h.sayf("With %s", with)
	}
	if worked := h.worked(typ); worked.Kind != constexpr.Projection {
		h.layout(worked)
	}
}

func (h *hover) primitive(p constexpr.Primitive) {
	h.code(p.String())
	h.layout(p.Type())
	if p.IsInteger() {
		least, greatest := constexpr.NewValue(p.Type(), constexpr.Min(p)), constexpr.NewValue(p.Type(), constexpr.Max(p))
		h.sayf("From %s to %s", h.quote(least.String()), h.quote(greatest.String()))
	}
}
