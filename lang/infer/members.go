package infer

import (
	"strconv"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/lower"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/std"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// Member is a field or a method.
type Member struct {
	Name string
	// Def is nil for a field, which has a Type, and a declaration in Field unless it is a tuple's.
	Def   *resolve.Def
	Type  *Term
	Field syntax.Node
}

func newInquiry(db model.Program, within, scope *resolve.Def) *Checker {
	c := newChecker(db, within, 0, traits.Within(db, within))
	c.Scope = scope
	return c
}

// Members lists the fields and methods that code in a scope of an item can use on a receiver.
func Members(db model.Program, within, scope *resolve.Def, receiver *Term) []Member {
	return newInquiry(db, within, scope).members(receiver)
}

// AssociatedItems lists what can follow `typ::` in a scope of an item.
func AssociatedItems(db model.Program, within, scope *resolve.Def, typ *Term) []*resolve.Def {
	return newInquiry(db, within, scope).associatedItems(typ)
}

func (c *Checker) associatedItems(t *Term) (items []*resolve.Def) {
	if t == constexpr.Invalid || traits.IsOpen(t) {
		return nil
	}
	if t.Kind == constexpr.Adt && model.DefOf(t).Kind == resolve.Enum {
		items = append(items, c.DB.Members(model.DefOf(t))...)
	}
	fitting := map[*resolve.Def]bool{}
	add := func(candidates []*resolve.Def) {
		for _, item := range candidates {
			fits, known := fitting[item.Parent]
			if !known {
				fits = c.fits(item, t, false) != traits.Impossible
				fitting[item.Parent] = fits
			}
			if fits && c.sees(item) {
				items = append(items, item)
			}
		}
	}
	if t.Kind != constexpr.Infer {
		add(c.DB.Inherent(resolve.HeadOf(t), ""))
	}
	for _, trait := range append(c.boundingTraits(t), c.DB.TraitsWith(c.Scope, "")...) {
		if _, seen := fitting[trait]; !seen {
			add(c.DB.Members(trait))
		}
	}
	return items
}

// stepsOf lists a type, all that it dereferences to, and last an array's slice.
func (c *Checker) stepsOf(t *Term) (steps []*Term) {
	d := c.autoderef(syntax.Node{}, t)
	for more := true; more; more = d.next() {
		steps = append(steps, d.typ)
	}
	if d.typ.Kind == constexpr.Array {
		steps = append(steps, constexpr.NewSlice(d.typ.Elem()))
	}
	return steps
}

func (c *Checker) members(receiver *Term) (members []Member) {
	seen := map[Member]bool{}
	add := func(m Member, isMethod bool) {
		key := Member{Name: m.Name}
		if isMethod {
			key.Type = constexpr.Unit
		}
		if !seen[key] {
			seen[key], members = true, append(members, m)
		}
	}
	for _, t := range c.stepsOf(receiver) {
		if t.Kind == constexpr.Tuple {
			for i, element := range t.Args {
				add(Member{Name: strconv.Itoa(i), Type: element}, false)
			}
		}
		if t.Kind == constexpr.Adt && model.DefOf(t).Kind == resolve.Struct {
			for i, field := range traits.Fields(c.DB, model.DefOf(t)) {
				if c.seesField(model.DefOf(t), i) {
					typ := closed(c.instantiate(syntax.Node{}, field.Type, t.Args))
					add(Member{Name: field.Name, Type: typ, Field: field.Node}, false)
				}
			}
		}
		for _, item := range c.associatedItems(t) {
			if item.Kind == resolve.Fn && c.passingOf(item) != notAMethod {
				add(Member{Name: item.Name, Def: item}, true)
			}
		}
	}
	return members
}

// reportMissing explains why a type has no method or associated item of the name.
func (p *probe) reportMissing(t *Term) {
	s, name := p.Solver, p.name.Text()
	isMethod := p.name.Parent().Kind() == syntax.MethodCall
	steps, what := []*Term{t}, "variant or associated item"
	if isMethod {
		steps, what = p.stepsOf(t), "method"
	}
	var owners, names []string
	var sameName *resolve.Def
	for _, step := range steps {
		if s.Final(step).Has(constexpr.HasError) || s.HasBrokenBound(step) || step.Kind == constexpr.Adt && p.DB.Syntax(model.DefOf(step)).Is(syntax.Broken) {
			p.Excuse()
			return
		}
		if step.Kind == constexpr.Infer && len(p.DB.Inherent(resolve.HeadOf(defaultOf(step)), name)) > 0 {
			p.Errorf(diag.CannotInfer, p.name, "cannot call `%s` on a number whose type is not known yet", name).
				Helpf("give the number a type, as in `2_%s`", defaultOf(step))
			return
		}
		owners = append(owners, p.libraryOwners(step)...)
		for _, item := range p.associatedItems(step) {
			if names = append(names, item.Name); item.Name == name {
				sameName = item
			}
		}
	}
	d := p.noSuchMember(p.name, "`"+s.Final(t).String()+"` has no "+what, owners, names)
	if sameName != nil {
		d.Helpf("`%s` takes no `self`: call it as `%s::%s`", name, s.Final(t), name)
		return
	}
	for _, trait := range p.DB.TraitsWith(nil, name) {
		for _, step := range steps {
			switch {
			case d.Code != diag.Unresolved || p.DB.Syntax(trait).Attribute("hidden").Exists():
			case s.MayImplement(trait, step) != traits.Impossible:
				d.Helpf("the trait `%s` has it, but is not in scope: import it with `use`", trait.Path())
				return
			case step.Kind == constexpr.Param && step.Name != "Self":
				d.Helpf("the trait `%s` has it: add the bound `%s: %s`", trait.Name, step, trait.Name)
			case d.Help == "" && step.Kind == constexpr.Adt:
				d.Helpf("the trait `%s` has it, but `%s` does not implement that", trait.Name, s.Final(step))
			}
		}
	}
}

func defaultOf(literal *Term) *Term {
	if literal.Class == constexpr.FloatClass {
		return constexpr.F64.Type()
	}
	return constexpr.I32.Type()
}

// libraryOwners names a type as std.Lacks knows it.
func (c *Checker) libraryOwners(t *Term) []string {
	owners := []string{"any"}
	switch {
	case traits.IsInteger(t):
		owners = append(owners, "integer")
	case traits.IsFloat(t):
		owners = append(owners, "float")
	case t.Kind == constexpr.Prim:
		owners = append(owners, t.Prim.String())
	case t.Kind == constexpr.Array:
		owners = append(owners, "array")
	case t.Kind == constexpr.Slice:
		owners = append(owners, "slice")
	case t.Kind == constexpr.Adt && model.DefOf(t).Library:
		owners = append(owners, model.DefOf(t).Name)
	}
	if !traits.IsOpen(t) && c.Solver.MayImplement(resolve.Lang(resolve.LangIterator), t) != traits.Impossible {
		owners = append(owners, "Iterator")
	}
	return owners
}

func (c *Checker) noSuchMember(name syntax.Node, claim string, owners, candidates []string) *diag.Diagnostic {
	for _, owner := range owners {
		if std.Lacks(owner, name.Text()) {
			return c.Errorf(diag.Unsupported, name, "`%s` is part of Rust's library that Tally does not have", name.Text())
		}
	}
	d := c.Errorf(diag.Unresolved, name, "%s `%s`", claim, name.Text())
	lower.Suggest(d, name, candidates)
	return d
}
