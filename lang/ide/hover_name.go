package ide

import (
	"cmp"
	"strings"

	"tally/constexpr"
	"tally/lang/layout"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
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
		h.layout(h.item, self)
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
			mentioned = mentioned || mentionsParameter(t, declaration.Name().Text())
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
