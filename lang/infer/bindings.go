package infer

import (
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/syntax"
)

// bindings are the variables of one pattern, or of one list of parameters.
type bindings struct {
	// first is the index of the first local that the pattern declares.
	first int32
	// shared lists the locals that a later alternative of an or-pattern must bind again, and has not yet.
	shared []int32
	// bound lists the locals in the order in which the current alternative binds them.
	bound []int32
	// inAlternative counts the later alternatives that enclose the part being checked.
	inAlternative int
	// assigns means that the pattern is the left side of an assignment, whose parts are places.
	assigns bool
}

func (c *Checker) newBindings() *bindings { return &bindings{first: int32(len(c.Facts.Locals))} }

func (c *Checker) binding(n syntax.Node, t *Term, mode bindingMode, group *bindings) {
	c.checkNotAVariant(n, t)
	c.bindAs(n, t, mode, group)
	c.pattern(n.Pattern(), t, mode, group)
}

// bindAs declares the variable of a Binding that matches a value of type t.
func (c *Checker) bindAs(n syntax.Node, t *Term, mode bindingMode, group *bindings) {
	mutable := n.Is(syntax.Mutable)
	switch {
	case n.Is(syntax.ByRef):
		t, mutable = constexpr.NewRef(t, mutable), false
	case mode != byValue && !mutable:
		t = constexpr.NewRef(t, mode == byMutRef)
	default:
		c.bind(n.Name(), t, mutable, group)
		return
	}
	c.Adjust(n, model.Adjustment{Kind: model.Borrow, Type: t})
	c.bind(n.Name(), t, mutable, group)
}

func (c *Checker) bind(name syntax.Node, t *Term, mutable bool, group *bindings) {
	index, known := c.scope.locals[name.Text()]
	switch position := slices.Index(group.shared, index); {
	case known && position >= 0:
		group.shared = slices.Delete(group.shared, position, position+1)
		if first := c.Facts.Locals[index]; c.equate(name, first.Type, t) && first.Mutable != mutable {
			c.Errorf(diag.TypeMismatch, name, "`%s` must be `mut` in every alternative, or in none", name.Text()).Relatef(first.Name, "first bound here")
		}
	default:
		if known && index >= group.first && name.Text() != "" {
			c.Errorf(diag.Duplicate, name, "`%s` is bound twice", name.Text()).Relatef(c.Facts.Locals[index].Name, "first bound here")
		} else if group.inAlternative > 0 {
			c.notInAllAlternatives(name, name)
		}
		index = int32(len(c.Facts.Locals))
		c.Facts.Locals = append(c.Facts.Locals, model.Local{Name: name, Type: t, Mutable: mutable})
		c.scope.declare(name.Text(), index)
	}
	if group.inAlternative > 0 {
		group.bound = append(group.bound, index)
	}
	c.SetTarget(name, model.Target{Kind: model.ToLocal, Index: index})
}

// alternatives checks an or-pattern, all of whose alternatives bind the variables of the first.
func (c *Checker) alternatives(n syntax.Node, t *Term, mode bindingMode, group *bindings) {
	declared, rebound := int32(len(c.Facts.Locals)), len(group.bound)
	c.pattern(n.At(0), t, mode, group)
	locals := slices.Clone(group.bound[rebound:])
	for index := declared; group.inAlternative == 0 && int(index) < len(c.Facts.Locals); index++ {
		locals = append(locals, index)
	}
	for i := 1; i < n.Len(); i++ {
		later := bindings{first: group.first, shared: slices.Clone(locals), inAlternative: group.inAlternative + 1}
		if c.pattern(n.At(i), t, mode, &later); len(later.shared) > 0 {
			c.notInAllAlternatives(n.At(i), c.Facts.Locals[later.shared[0]].Name)
		}
	}
}

func (c *Checker) notInAllAlternatives(at, name syntax.Node) {
	c.Errorf(diag.Unresolved, at, "`%s` is not bound in every alternative of this pattern", name.Text())
}

// checkNotAVariant reports a new variable that has the name of a variant of its own type, and so matches all of them.
func (c *Checker) checkNotAVariant(binding syntax.Node, t *Term) {
	name := binding.Name()
	if !startsInUpperCase(name.Text()) || binding.Is(syntax.ByRef|syntax.Mutable) || binding.Pattern().Exists() || binding.Parent().Is(syntax.Shorthand) {
		return
	}
	if variant := c.variantOf(referent(c.Solver.Resolve(t)), name); variant != nil && !c.DB.Syntax(variant).Is(syntax.Braced|syntax.Parenthesized) {
		path := variant.Parent.Name + "::" + variant.Name
		c.Errorf(diag.Unresolved, name, "the variant `%s` is not in scope, so this would be a variable that matches anything", variant.Name).
			Helpf("write `%s`", path).WithFix("Change to `"+path+"`", diag.Edit{Place: name, Text: path})
	}
}
