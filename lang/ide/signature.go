package ide

import (
	"slices"
	"strings"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
	"tally/lang/workspace"
)

// Signature describes the parameters of what is being called or given generic arguments.
type Signature struct {
	Label      string
	Docs       string
	Parameters [][2]int // byte ranges in Label
	Active     int      // may be len(Parameters)
}

// SignatureHelp describes the innermost list of arguments, plain or generic, around an offset.
func SignatureHelp(s *workspace.Snapshot, path string, offset int) (Signature, bool) {
	v := open(s, path)
	if v == nil {
		return Signature{}, false
	}
	c := cursorAt(v.file, offset)
	if !c.node.Exists() || c.within.Kind == syntax.CommentToken {
		return Signature{}, false
	}
	it := v.itemOf(c.node.Item())
	for n := range ancestors(c.node) {
		var signature Signature
		switch owner := c.genericOwner(n); {
		case n.Kind() == syntax.Block && !isGenericArgument(n):
			return Signature{}, false
		case owner.Exists():
			signature = it.genericSignature(owner.Name())
		case n.Kind() == syntax.Call, n.Kind() == syntax.MethodCall, n.Kind() == syntax.VariantPattern:
			if c.word.Start > max(n.Callee().Span().End, n.Name().Span().End, n.Generics().Span().End) {
				signature = it.callSignature(n)
			}
		}
		if signature.Label != "" {
			signature.Active = min(c.indexIn(n), len(signature.Parameters))
			return signature, true
		}
	}
	return Signature{}, false
}

func (it *item) genericSignature(name syntax.Node) Signature {
	e := it.meaning(name)
	if e.def == nil {
		return Signature{}
	}
	declaration := traits.AdtOf(e.def).Node()
	if declaration.Generics().Len() == 0 {
		return Signature{}
	}
	signature := signatureOf(declaration.Name().Text()+"<", textsOf(declaration.Generics()), ">")
	signature.Docs = declaration.Docs()
	return signature
}

func (it *item) callSignature(call syntax.Node) (signature Signature) {
	e := it.used(calleeOf(call))
	switch declaration := e.declaration(); {
	case e.is(resolve.Fn):
		opening, params := "fn "+e.def.Name+oneLine(declaration.Generics().Text())+"(", textsOf(declaration.Params())
		for i := range params {
			params[i] = it.asUsed(calleeOf(call), strings.TrimPrefix(params[i], "mut ")) // mut concerns only the body
		}
		closing := ")"
		if result := declaration.Type(); result.Exists() {
			closing += " -> " + oneLine(result.Text())
		}
		if call.Kind() == syntax.MethodCall && len(params) > 0 {
			if opening, params = opening+params[0], params[1:]; len(params) > 0 {
				opening += ", "
			}
		}
		signature = signatureOf(opening, params, it.asUsed(calleeOf(call), closing))
	case e.is(resolve.Struct), e.is(resolve.Variant):
		signature = signatureOf(e.def.Name+"(", textsOf(declaration), ")")
	default:
		return it.valueSignature(call.Callee())
	}
	signature.Docs = docsOf(e)
	return signature
}

// valueSignature describes a closure or a function pointer by its type.
func (it *item) valueSignature(callee syntax.Node) Signature {
	typ := it.factsOf(callee).AdjustedTypeOf(callee)
	if typ == nil {
		return Signature{}
	}
	solver := traits.Within(it.db, it.def)
	var inputs []*term
	var output *term
	if pointer := solver.SignatureOf(typ); pointer != nil {
		inputs, output = pointer.Inputs(), pointer.Output()
	} else if i := slices.IndexFunc(solver.Bounds(typ), func(p model.Predicate) bool {
		return p.Kind == model.Implements && p.Args[0] == typ && model.IsCallTrait(p.Def)
	}); i >= 0 {
		inputs, output = solver.Bounds(typ)[i].Args[1].Args, it.typeOf(callee.Parent())
	} else {
		return Signature{}
	}
	params, closing := make([]string, len(inputs)), ")"
	for i, input := range inputs {
		params[i] = input.String()
	}
	if output != nil && output != constexpr.Unit && output != constexpr.Invalid {
		closing += " -> " + output.String()
	}
	return signatureOf(excerpt(callee)+"(", params, closing)
}

func signatureOf(opening string, params []string, closing string) Signature {
	signature := Signature{Label: opening + strings.Join(params, ", ") + closing}
	start := len(opening)
	for _, param := range params {
		signature.Parameters = append(signature.Parameters, [2]int{start, start + len(param)})
		start += len(param) + len(", ")
	}
	return signature
}

// textsOf returns the text of each of a node's Items.
func textsOf(list syntax.Node) []string {
	texts := make([]string, list.Len())
	for i, member := range list.Items() {
		texts[i] = oneLine(member.Text())
	}
	return texts
}
