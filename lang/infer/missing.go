package infer

import (
	"slices"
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

// reportMissing explains why a type has no method or associated item of the name.
func (p *probe) reportMissing(t *Term) {
	s, name := p.Solver, p.name.Text()
	steps, what := []*Term{t}, "associated item"
	if p.name.Parent().Kind() == syntax.MethodCall {
		steps, what = p.stepsOf(t), "method"
	} else if t.Kind == constexpr.Adt && model.DefOf(t).Kind == resolve.Enum {
		what = "variant or associated item"
	}
	if p.derefsWithoutEnd(p.name, steps) {
		return
	}
	var owners []string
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
	}
	d := p.noSuchMember(p.name, "`"+s.Final(t).String()+"` has no "+what, owners)
	if d.Code == diag.Unresolved && p.mayAdvise() {
		_ = what == "method" && p.adviseOnReceiver(d, steps) || p.adviseOnTrait(d, steps) || p.adviseOnName(d, steps)
	}
}

// adviseOnReceiver looks for a value close at hand that has the method, and reports whether it found one.
func (p *probe) adviseOnReceiver(d *diag.Diagnostic, steps []*Term) bool {
	name, t := p.name.Text(), referent(p.Solver.Final(steps[0]))
	hasMethod := func(t *Term, name string) bool {
		return slices.ContainsFunc(p.members(t), func(m Member) bool { return m.Def != nil && m.Name == name })
	}
	ofIterator := p.valueIn(resolve.Lang(resolve.LangIterator), name) != nil
	switch field := slices.IndexFunc(p.members(t), func(m Member) bool { return m.Def == nil && m.Name == name }); {
	case field >= 0 && isCallable(p.members(t)[field].Type):
		d.Helpf("`%s` is a field: to call what it holds, write `(value.%[1]s)(..)`", name)
	case field >= 0:
		d.Helpf("`%s` is a field: remove the parentheses", name)
	case isWrapper(t) && hasMethod(t.Args[0], name):
		d.Helpf(unwrapping, model.DefOf(t).Name)
	case ofIterator && hasMethod(t, "iter"):
		d.Helpf("iterators have it: call `.iter()` first").WithFix("Add `.iter()`", diag.Edit{Place: p.name.Before(), Text: "iter()."})
	case ofIterator && t.Prim == constexpr.Str:
		d.Helpf("iterators have it: call `.chars()` or `.bytes()` first")
	case elementOf(t) != nil && hasMethod(library(resolve.LangVec, elementOf(t)), name):
		d.Helpf("only a `Vec` has it")
	case traits.IsInteger(t) && ofIterator && p.name.Parent().Parent().Kind() == syntax.Range:
		d.Helpf("put the range in parentheses, as in `(a..b).%s()`", name)
	case !p.isIterator(t):
		return false
	case name == "iter":
		d.Helpf("it is an iterator already: remove `.iter()`")
	case name == "len":
		d.Helpf("its length is not known beforehand: use `.count()`")
	case hasMethod(library(resolve.LangVec, constexpr.I32.Type()), name):
		d.Helpf("vectors have it: gather the items first, with `.collect::<Vec<_>>()`")
	}
	return d.Help != ""
}

func isCallable(t *Term) bool {
	return t.Kind == constexpr.FnPtr || t.Kind == constexpr.Closure || t.Kind == constexpr.Param
}

func (c *Checker) isIterator(t *Term) bool {
	return !traits.IsOpen(t) && c.mayImplement(resolve.LangIterator, t)
}

// adviseOnTrait looks for a trait that has the name, and reports whether it found one.
func (p *probe) adviseOnTrait(d *diag.Diagnostic, steps []*Term) bool {
	for _, trait := range p.DB.TraitsWith(nil, p.name.Text()) {
		inScope := slices.Contains(p.inScope, p.valueIn(trait, p.name.Text()))
		for _, step := range steps {
			isOwn := step.Kind == constexpr.Adt && !model.DefOf(step).Library
			switch {
			case p.DB.Syntax(trait).Attribute("hidden").Exists():
			case p.Solver.MayImplement(trait, step) != traits.Impossible:
				if !inScope {
					d.Helpf("the trait `%s` has it, but is not in scope: import it with `use`", trait.Path())
				}
				return !inScope
			case step.Kind == constexpr.Param && step.Name != "Self":
				d.Helpf("the trait `%s` has it: add the bound `%s: %s`", trait.Name, step, trait.Name)
			case isOwn && traits.IsDerivable(trait):
				d.Helpf("the trait `%s` has it: add `#[derive(%[1]s)]` to `%s`", trait.Name, model.DefOf(step).Name)
			case d.Help == "" && (isOwn || !trait.Library):
				d.Helpf("the trait `%s` has it, but `%s` does not implement that", trait.Name, p.Solver.Final(step))
			}
		}
	}
	return d.Help != ""
}

// synonyms maps the names that other languages use to Rust's.
var synonyms = map[string]string{"length": "len", "size": "len", "includes": "contains", "empty": "is_empty", "push_back": "push"}

// adviseOnName looks for a function that takes no self, or for a name that is near.
func (p *probe) adviseOnName(d *diag.Diagnostic, steps []*Term) bool {
	var names []string
	for _, step := range steps {
		for _, item := range p.associatedItems(step) {
			switch {
			case item.Name == p.name.Text() && item.Kind == resolve.Fn:
				d.Helpf("`%s` takes no `self`: call it as `%s::%[1]s`", item.Name, p.Solver.Final(step))
				return true
			case item.Name == synonyms[p.name.Text()]:
				d.Helpf("did you mean `%s`?", item.Name)
				return true
			case item.Parent.Lang != resolve.LangPartialEq && item.Parent.Lang != resolve.LangPartialOrd: // `le` is near too much.
				names = append(names, item.Name)
			}
		}
	}
	lower.Suggest(d, p.name, names)
	return d.Help != ""
}

// noSuchMember reports a name that is unsupported if Rust gives it to one of the owners, and otherwise unresolved.
func (c *Checker) noSuchMember(name syntax.Node, claim string, owners []string) *diag.Diagnostic {
	for _, owner := range owners {
		if std.Lacks(owner, name.Text()) {
			return c.Errorf(diag.Unsupported, name, "`%s` is part of Rust's library that Tally does not have", name.Text())
		}
	}
	return c.Errorf(diag.Unresolved, name, "%s `%s`", claim, name.Text())
}

func (c *Checker) noSuchField(name syntax.Node, t *Term) {
	if t = c.Solver.Final(t); c.derefsWithoutEnd(name, c.stepsOf(t)) {
		return
	}
	d := c.Errorf(diag.Unresolved, name, "`%s` has no field `%s`", t, name.Text())
	if !c.mayAdvise() {
		return
	}
	isField := func(m Member) bool { return m.Def == nil && m.Name == name.Text() }
	_, notNumber := strconv.Atoi(name.Text())
	var fields []string
	for _, member := range c.members(t) {
		if member.Def == nil {
			fields = append(fields, member.Name)
		} else if member.Name == name.Text() {
			d.Helpf("`%s` is a method: call it with `()`", member.Name)
			return
		}
	}
	switch t = referent(t); {
	case isWrapper(t) && slices.ContainsFunc(c.members(t.Args[0]), isField):
		d.Helpf(unwrapping, model.DefOf(t).Name)
	case elementOf(t) != nil && notNumber == nil:
		d.Helpf("index it: `[%s]`", name.Text())
	case t.Kind == constexpr.Adt && model.DefOf(t).Kind == resolve.Enum:
		d.Helpf("read the fields of an enum's variant with `match` or `if let`")
	default:
		lower.Suggest(d, name, fields)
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
	if c.isIterator(t) {
		owners = append(owners, "Iterator")
	}
	return owners
}

// lacks reports whether a type of the library has an item, or implements a trait, in Rust only.
func lacks(t *Term, name string) bool {
	return t.Kind == constexpr.Adt && model.DefOf(t).Library && std.Lacks(model.DefOf(t).Name, name)
}
