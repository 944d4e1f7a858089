package ide

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tally/constexpr"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// extractConstant offers to move a constant that is too complex for a type into a function, which takes the generic
// parameters that the constant mentions.
func (it *item) extractConstant(n syntax.Node) []Action {
	constant := it.constantAround(n)
	result := it.typeWantedOf(constant)
	if result == "" {
		return nil
	}
	params, ok := it.parametersIn(constant)
	if !ok {
		return nil
	}
	var declared, given []string
	for _, param := range params {
		given = append(given, spellName(param.Name().Text()))
		declared = append(declared, it.declarationWithBounds(param))
	}
	name, host := it.freshName("computed", it.scopeAt(n)), it.def
	if host.IsAssociated() {
		host = host.Parent
	}
	body, span := unbraced(constant), constant.Span()
	text := strings.ReplaceAll(body.Text(), "\n"+indentAt(span.File, span.Start), "\n")
	if body.Kind() != syntax.Block {
		text = "{\n" + indentUnit + strings.ReplaceAll(text, "\n", "\n"+indentUnit) + "\n}"
	}
	function := fmt.Sprintf("const fn %s<%s>() -> %s %s\n\n", name, strings.Join(declared, ", "), result, text)
	call := name + "::<" + strings.Join(given, ", ") + ">()"
	if kind := constant.Parent().Kind(); kind != syntax.ArrayType && kind != syntax.Repeat {
		call = "{ " + call + " }"
	}
	edits := []Edit{insertAbove(host.Item, function), {span, call}}
	return []Action{{Title: "Move the constant into a function", Edits: edits}}
}

// typeWantedOf spells the type that a whole constant must have, or returns "".
func (it *item) typeWantedOf(constant syntax.Node) string {
	switch parent := constant.Parent(); parent.Kind() {
	case syntax.ArrayType, syntax.Repeat:
		return "usize"
	case syntax.ConstClause:
		return "bool"
	case syntax.ConstParam:
		return parent.Type().Text()
	case syntax.List:
		if param := it.parameterFor(parent.Parent(), indexOf(constant)); param != nil && param.IsConst() {
			args := it.targetOf(parent.Parent().Name()).Args
			return it.spell(constexpr.Substitute(param.Type, args), it.scopeAt(constant))
		}
	}
	return ""
}

// parametersIn returns the declarations of the generic parameters that a constant mentions, and of those that they
// mention in turn. It fails if the constant needs Self, which a function outside cannot name.
func (it *item) parametersIn(constant syntax.Node) (params []syntax.Node, ok bool) {
	mentioned := map[string]bool{}
	note := func(n syntax.Node) {
		for part := range descendants(n) {
			if part.Kind() == syntax.Name {
				mentioned[part.Text()] = true
			}
		}
	}
	note(constant)
	for _, param := range slices.Backward(it.db.Generics(it.def).Nodes) {
		if param = latest(param); declaresMember(param) && mentioned[param.Name().Text()] {
			params = append(params, param)
			note(param.Type())
			for _, bounds := range it.boundsOf(param) {
				note(bounds)
			}
		}
	}
	slices.Reverse(params)
	return params, len(params) > 0 && !mentioned["Self"]
}

// boundsOf returns the Lists of bounds that a parameter has at its declaration and in where-clauses.
func (it *item) boundsOf(param syntax.Node) (lists []syntax.Node) {
	if param.Bounds().Len() > 0 {
		lists = append(lists, param.Bounds())
	}
	for _, owner := range unique([]syntax.Node{param.Item().Root(), it.root}) {
		for _, clause := range owner.Where().Items() {
			if clause.Type().Text() == param.Name().Text() && clause.Bounds().Len() > 0 && !clause.Generics().Exists() {
				lists = append(lists, clause.Bounds())
			}
		}
	}
	return lists
}

func (it *item) declarationWithBounds(param syntax.Node) string {
	name := spellName(param.Name().Text())
	if param.Kind() == syntax.ConstParam {
		return "const " + name + ": " + oneLine(param.Type().Text())
	}
	var bounds []string
	for _, list := range it.boundsOf(param) {
		bounds = append(bounds, textsOf(list)...)
	}
	if len(bounds) == 0 {
		return name
	}
	return name + ": " + strings.Join(bounds, " + ")
}

// freshName numbers a name until it means nothing in a scope.
func (v *view) freshName(base string, scope *resolve.Def) string {
	name := base
	for i := 2; v.db.Lookup(scope, name, resolve.Values).Def != nil; i++ {
		name = base + strconv.Itoa(i)
	}
	return name
}
