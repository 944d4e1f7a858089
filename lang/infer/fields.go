package infer

import (
	"slices"
	"strconv"
	"strings"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/lower"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

func (c *Checker) field(n syntax.Node) *Term {
	name := n.Name()
	d := c.autoderef(n, c.known(n.Value(), c.expression(n.Value(), expectation{})))
	var hiddenIn *resolve.Def
	for more := name.Text() != ""; more; more = d.next() {
		switch t := d.typ; {
		case t == constexpr.Invalid, t.Kind == constexpr.Adt && c.DB.Signature(model.DefOf(t)).Broken && c.fieldIndex(model.DefOf(t), name) < 0:
			return constexpr.Invalid
		case t.Kind == constexpr.Tuple:
			if index, err := strconv.Atoi(name.Text()); err == nil && index < len(t.Args) {
				c.Adjust(n.Value(), d.commit()...)
				c.SetTarget(name, model.Target{Kind: model.ToField, Index: int32(index)})
				return c.Solver.Shallow(t.Args[index])
			}
		case t.Kind == constexpr.Adt && model.DefOf(t).Kind == resolve.Struct:
			def := model.DefOf(t)
			if index := c.fieldIndex(def, name); index >= 0 && c.seesField(def, index) {
				c.Adjust(n.Value(), d.commit()...)
				return c.selectField(name, def, index, t.Args)
			} else if index >= 0 && !def.Library {
				hiddenIn = def
			}
		}
	}
	switch {
	case hiddenIn != nil:
		c.privateField(name, hiddenIn)
	case name.Text() != "":
		c.noSuchField(name, d.start)
	}
	return constexpr.Invalid
}

func (c *Checker) fieldIndex(variant *resolve.Def, name syntax.Node) int {
	text := name.Text()
	return slices.IndexFunc(traits.Fields(c.DB, variant), func(f model.Field) bool { return f.Name == text })
}

func (c *Checker) seesField(variant *resolve.Def, index int) bool {
	return variant.Kind == resolve.Variant || resolve.Sees(c.Scope, variant, traits.Fields(c.DB, variant)[index].Node)
}

func (c *Checker) privateField(name syntax.Node, owner *resolve.Def) {
	c.Errorf(diag.Private, name, "the field `%s` of `%s` is private", name.Text(), owner.Name)
}

func (c *Checker) selectField(name syntax.Node, variant *resolve.Def, index int, args []*Term) *Term {
	c.SetTarget(name, model.Target{Kind: model.ToField, Def: variant, Index: int32(index)})
	return c.instantiate(name, traits.Fields(c.DB, variant)[index].Type, args)
}

func (c *Checker) noSuchField(name syntax.Node, t *Term) {
	d := c.Errorf(diag.Unresolved, name, "`%s` has no field `%s`", c.Solver.Final(t), name.Text())
	var fields []string
	for _, member := range c.members(t) {
		if member.Def == nil {
			fields = append(fields, member.Name)
		} else if member.Name == name.Text() {
			d.Helpf("`%s` is a method: call it with `()`", member.Name)
			return
		}
	}
	lower.Suggest(d, name, fields)
}

// variantNamed resolves the path of a struct literal or pattern. The variant is nil after an error.
func (c *Checker) variantNamed(n syntax.Node) (variant *resolve.Def, args []*Term) {
	path := n.Callee()
	switch m := c.Resolve(path, resolve.Types); {
	case m.Def != nil && !m.Relative && (m.Def.Kind == resolve.Variant || m.Def.Kind == resolve.Struct):
		variant, args = c.valueItem(path, m)
	case m.Relative && m.Def == nil && c.variantOf(c.Solver.Normalize(path, m.Term), path.Name()) != nil:
		variant, args = c.valueItem(path, m)
	default:
		variant, args = c.structOf(path, c.TypeOfPath(path, m, true))
	}
	if variant != nil {
		c.SetDef(n, variant, slices.Clone(args))
	}
	return variant, args
}

// namedField finds a field that a struct literal or pattern names, and marks it in given.
func (c *Checker) namedField(name syntax.Node, variant *resolve.Def, args []*Term, given []bool) *Term {
	if variant == nil || name.Text() == "" {
		return constexpr.Invalid
	}
	index := c.fieldIndex(variant, name)
	switch {
	case index < 0 && c.DB.Signature(traits.AdtOf(variant)).Broken:
		return c.Excuse()
	case index < 0:
		d := c.Errorf(diag.Unresolved, name, "`%s` has no field `%s`", variant.Name, name.Text())
		lower.Suggest(d, name, missingFields(traits.Fields(c.DB, variant), given))
		return constexpr.Invalid
	case given[index]:
		c.Errorf(diag.Duplicate, name, "the field `%s` is given twice", name.Text())
	case !c.seesField(variant, index):
		c.privateField(name, variant)
	}
	given[index] = true
	return c.selectField(name, variant, index, args)
}

func missingFields(fields []model.Field, given []bool) (names []string) {
	for i, field := range fields {
		if !given[i] {
			names = append(names, field.Name)
		}
	}
	return names
}

// checkAllGiven reports the fields that a struct literal or pattern leaves out, unless it misspells one.
func (c *Checker) checkAllGiven(n syntax.Node, variant *resolve.Def, given []bool) {
	missing := missingFields(traits.Fields(c.DB, variant), given)
	switch {
	case len(missing) == 0:
	case n.Is(syntax.Broken) || len(given)-len(missing) < n.Len():
		c.Excuse()
	default:
		d := c.Errorf(diag.Arity, n.Callee(), "`%s` is missing %s: `%s`", variant.Name, lower.Count(len(missing), "field"), strings.Join(missing, "`, `"))
		if n.Kind() == syntax.StructPattern {
			d.Helpf("add `..` to ignore the rest")
		}
	}
}

func (c *Checker) structLiteral(n syntax.Node, expected expectation) *Term {
	variant, args := c.variantNamed(n)
	typ := constexpr.Invalid
	var given []bool
	var hints []*Term
	if variant != nil {
		typ, given = constexpr.NewAdt(traits.AdtOf(variant), args...), make([]bool, len(traits.Fields(c.DB, variant)))
		hints = c.hintsFromResult(n, expected, typ, args)
	}
	for _, init := range n.Items() {
		declared := c.namedField(init.Name(), variant, args, given)
		hint := declared
		if hints != nil && declared.Has(constexpr.HasInfer) && !declared.Has(constexpr.HasError) {
			if raw := traits.Fields(c.DB, variant)[c.fieldIndex(variant, init.Name())].Type; !raw.Has(constexpr.HasProjection | constexpr.HasComputation) {
				hint = constexpr.Substitute(raw, hints)
			}
		}
		c.argument(init.Value(), declared, hint)
	}
	switch {
	case n.Value().Exists():
		c.coerce(n.Value(), typ)
		if variant != nil && variant.Kind == resolve.Variant {
			c.Errorf(diag.TypeMismatch, n.Value(), "only a struct can take its other fields from a value")
		}
	case variant != nil:
		c.checkAllGiven(n, variant, given)
	}
	return typ
}
