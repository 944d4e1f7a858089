package lower

import (
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// bounds adds to a list the predicates that bounds state about a subject.
func (c *Context) bounds(list []model.Predicate, subject *Term, bounds syntax.Node) []model.Predicate {
	for _, bound := range bounds.Items() {
		if bound.Kind() != syntax.BinderBound {
			list = c.bound(list, subject, bound)
			continue
		}
		list = c.under(bound.Generics(), list, func(list []model.Predicate) []model.Predicate {
			return c.bound(list, subject, bound.Trait())
		})
	}
	return list
}

func (c *Context) bound(list []model.Predicate, subject *Term, path syntax.Node) []model.Predicate {
	trait := c.traitNamed(path)
	switch {
	case trait == nil:
		// The trait that was meant might have given the subject anything.
		return append(list, model.Predicate{Kind: model.Implements, Def: resolve.Lang(resolve.LangSized), Args: []*Term{subject}, Term: constexpr.Invalid})
	case path.Is(syntax.Relaxed):
		return list
	}
	args := c.boundArguments(path, trait, subject)
	c.SetDef(path, trait, args)
	if !trait.Library {
		c.Demand(path, trait, args)
	}
	list = append(list, model.Predicate{Kind: model.Implements, Def: trait, Args: args, Origin: path})
	for _, binding := range path.Generics().Items() {
		if binding.Kind() == syntax.AssocBinding {
			list = c.binding(list, trait, args, binding)
		}
	}
	return list
}

// binding lowers `Item = T`, `Item: Bound`, or the result of `Fn(A) -> R`.
func (c *Context) binding(list []model.Predicate, trait *resolve.Def, args []*Term, n syntax.Node) []model.Predicate {
	name := "Output"
	if n.Name().Exists() {
		name = n.Name().Text()
	}
	item, itemArgs := c.inheritedMember(trait, args, name, resolve.Types)
	if item == nil {
		c.Errorf(diag.Unresolved, n, "the trait `%s` has no associated type `%s`", trait.Name, name)
		return list
	}
	c.SetDef(n.Name(), item, itemArgs)
	if n.Bounds().Exists() {
		return c.bounds(list, constexpr.NewProjection(item, itemArgs...), n.Bounds())
	}
	return append(list, model.Predicate{Kind: model.Projects, Def: item, Args: itemArgs, Term: c.TypeOrUnit(n.Type()), Origin: n})
}

// under lowers predicates inside for<..>. They hold for the values that meet the requirements of their constants.
// Binders that enclose each other are merged into one.
func (c *Context) under(binder syntax.Node, list []model.Predicate, add func([]model.Predicate) []model.Predicate) []model.Predicate {
	outer, first, demands := c.binder, len(list), len(c.Facts.Demands)
	for _, n := range binder.Items() {
		if n.Kind() != syntax.ConstParam {
			c.Errorf(diag.Unsupported, n, "`for<..>` binds only lifetimes and const parameters")
			continue
		}
		c.binder = append(slices.Clip(c.binder), constexpr.NewBound(0, len(c.binder), n.Name().Text(), c.Type(n.Type())))
	}
	list = add(list)
	if len(c.binder) == len(outer) {
		return list
	}
	var requirements []*Term
	kept := slices.DeleteFunc(c.Facts.Demands[demands:], func(demand model.Demand) bool {
		if (demand.Predicate.Flags()|constexpr.FlagsOf(demand.Args))&constexpr.HasBound == 0 {
			return false
		}
		requirements = append(requirements, c.conditionsOf(demand)...)
		return true
	})
	c.Facts.Demands = c.Facts.Demands[:demands+len(kept)]
	for i := first; i < len(list); i++ {
		p := &list[i]
		if p.Binder == nil {
			p.Binder = c.binder
		}
		if condition := constexpr.And(append(requirements, p.Condition)...); condition != constexpr.True {
			p.Condition = condition
		}
	}
	c.binder = outer
	return list
}

// conditionsOf returns what a demand asks of constants.
func (c *Context) conditionsOf(demand model.Demand) (conditions []*Term) {
	if demand.Def == nil {
		return []*Term{demand.Predicate.Condition}
	}
	for _, p := range c.DB.Predicates(demand.Def) {
		if p.Def == nil && p.Condition != nil {
			conditions = append(conditions, constexpr.Substitute(p.Condition, demand.Args))
		}
	}
	return conditions
}
