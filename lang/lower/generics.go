package lower

import (
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Generics lists the parameters of a declaration after the inherited ones. typeOf gives the type of a const
// parameter, and sees the list so far.
func Generics(inherited *model.Generics, declaration syntax.Node, typeOf func(*model.Generics, syntax.Node) *Term) *model.Generics {
	g := &model.Generics{
		Params: slices.Clip(inherited.Params), Nodes: slices.Clip(inherited.Nodes), Unsized: slices.Clip(inherited.Unsized),
	}
	add := func(n syntax.Node, name string, typ *Term) {
		if typ == nil && (name == "Self" || isRelaxed(declaration, n, name)) {
			g.Unsized = append(g.Unsized, len(g.Params))
		}
		g.Params, g.Nodes = append(g.Params, constexpr.NewParam(len(g.Params), name, typ)), append(g.Nodes, n)
	}
	if declaration.Kind() == syntax.Trait {
		add(declaration.Name(), "Self", nil)
	}
	g.Inherited = len(g.Params)
	for _, n := range declaration.Generics().Items() {
		var typ *Term
		if n.Kind() == syntax.ConstParam {
			typ = typeOf(g, n)
		}
		add(n, n.Name().Text(), typ)
		g.Written++
	}
	for _, param := range declaration.Params().Items() {
		eachImplType(param.Type(), func(n syntax.Node) { add(n, n.Spelling(), nil) })
	}
	return g
}

// HasGenerics reports whether a declaration adds parameters to its parent's.
func HasGenerics(declaration syntax.Node) bool {
	found := declaration.Kind() == syntax.Trait || declaration.Generics().Len() > 0
	for _, param := range declaration.Params().Items() {
		eachImplType(param.Type(), func(syntax.Node) { found = true })
	}
	return found
}

func eachImplType(n syntax.Node, visit func(syntax.Node)) {
	if n.Kind() == syntax.Name || !n.Exists() {
		return
	}
	if n.Kind() == syntax.ImplType {
		visit(n)
	}
	for child := range n.Children() {
		eachImplType(child, visit)
	}
}

// isRelaxed reports whether a type parameter is bounded by ?Sized.
func isRelaxed(declaration, param syntax.Node, name string) bool {
	relaxes := func(bounded syntax.Node) bool {
		for _, bound := range bounded.Bounds().Items() {
			if bound.Is(syntax.Relaxed) {
				return true
			}
		}
		return false
	}
	for _, clause := range declaration.Where().Items() {
		if clause.Type().Text() == name && relaxes(clause) {
			return true
		}
	}
	return relaxes(param)
}

// ParameterType lowers the type of a const parameter, in which only the parameters before it may stand.
func (c *Context) ParameterType(earlier *model.Generics, param syntax.Node) *Term {
	c.generics = earlier
	return c.Type(param.Type())
}

// ParameterDefault lowers the default of the owner's parameter at index.
func (c *Context) ParameterDefault(index int) *Term {
	all := c.OwnGenerics()
	param, written := all.Params[index], all.Nodes[index].Value()
	term := c.argument(written, param, nil)
	later := false
	constexpr.Walk(term, func(part *Term) bool {
		later = later || part.Kind == constexpr.Param && int(part.Index) >= index
		return part.Has(constexpr.HasParam)
	})
	if later {
		c.Errorf(diag.GenericsOrder, written, "the default of `%s` may use only the parameters before it", param.Name)
		return constexpr.Invalid
	}
	return term
}

// Clauses lowers the predicates written on the owner.
func (c *Context) Clauses() []model.Predicate {
	declaration, generics := c.DB.Syntax(c.Owner()), c.OwnGenerics()
	var list []model.Predicate
	for i := generics.Inherited; i < len(generics.Params); i++ {
		list = c.bounds(list, generics.Params[i], generics.Nodes[i].Bounds())
	}
	switch {
	case c.Owner().Kind == resolve.Trait:
		list = c.bounds(list, generics.Params[0], declaration.Bounds())
	case c.Owner().Kind == resolve.Alias && c.Owner().Parent.Kind == resolve.Trait:
		list = c.bounds(list, constexpr.NewProjection(c.Owner(), generics.Params...), declaration.Bounds())
	}
	for _, clause := range declaration.Where().Items() {
		switch clause.Kind() {
		case syntax.ConstClause:
			condition := c.Constant(clause.Body(), constexpr.Bool.Type())
			list = append(list, model.Predicate{Kind: model.Holds, Condition: condition, Origin: clause})
		case syntax.BoundClause:
			list = c.under(clause.Generics(), list, func(list []model.Predicate) []model.Predicate {
				return c.bounds(list, c.Type(clause.Type()), clause.Bounds())
			})
		}
	}
	if declaration.Where().Is(syntax.Broken) {
		list = append(list, model.Predicate{Kind: model.Holds, Condition: c.Excuse(), Origin: declaration.Where()})
	}
	return list
}
