package infer

import (
	"slices"
	"strings"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/lower"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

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
		for i, isGiven := range given {
			if !isGiven && !c.seesField(variant, i) {
				c.Errorf(diag.Private, n.Value(), "the field `%s` of `%s` is private", traits.Fields(c.DB, variant)[i].Name, variant.Name)
				break
			}
		}
	case variant != nil:
		c.checkAllGiven(n, variant, given)
	}
	return typ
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
		if c.DB.Syntax(variant).Is(syntax.Parenthesized) {
			d.Helpf("its fields have no names, so it is written `%s(..)`", variant.Name)
		} else if c.mayAdvise() {
			lower.Suggest(d, name, missingFields(traits.Fields(c.DB, variant), given))
		}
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

func hasDuplicate(fields []model.Field) bool {
	names := make(map[string]bool, len(fields))
	for _, field := range fields {
		names[field.Name] = true
	}
	return len(names) < len(fields)
}

// checkAllGiven reports the fields that a struct literal or pattern leaves out, unless it misspells one.
func (c *Checker) checkAllGiven(n syntax.Node, variant *resolve.Def, given []bool) {
	missing := missingFields(traits.Fields(c.DB, variant), given)
	switch {
	case len(missing) == 0:
	case n.Is(syntax.Broken) || len(given)-len(missing) < n.Len() || hasDuplicate(traits.Fields(c.DB, variant)):
		c.Excuse()
	default:
		const listed = 8
		names := "`" + strings.Join(missing[:min(listed, len(missing))], "`, `") + "`"
		if len(missing) > listed {
			names += " and more"
		}
		d := c.Errorf(diag.Arity, n.Callee(), "`%s` is missing %s: %s", variant.Name, lower.Count(len(missing), "field"), names)
		if n.Kind() == syntax.StructPattern {
			d.Helpf("add `..` to ignore the rest")
		}
	}
}

func (c *Checker) structPattern(n syntax.Node, t *Term, mode bindingMode, group *bindings) {
	variant, args := c.variantNamed(n)
	var given []bool
	if variant != nil && c.matches(n, t, constexpr.NewAdt(traits.AdtOf(variant), args...)) {
		given, args = make([]bool, len(traits.Fields(c.DB, variant))), c.Solver.ResolveAll(args)
	} else {
		variant = nil
	}
	for _, field := range n.Items() {
		if field.Kind() == syntax.FieldPattern {
			c.pattern(field.Pattern(), c.namedField(field.Name(), variant, args, given), mode, group)
		} else if field.Kind() == syntax.FieldInit {
			c.pattern(field.Value(), c.namedField(field.Name(), variant, args, given), mode, group)
		}
	}
	if variant != nil && restAt(n) < 0 && !n.Value().Exists() {
		c.checkAllGiven(n, variant, given)
	}
}
