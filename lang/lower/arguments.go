package lower

import (
	"fmt"
	"slices"
	"strings"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Arguments returns all the generic arguments of def: the inherited ones, and those written in the last segment of
// path, completed by defaults. With infer, a segment that has none gives unknowns.
func (c *Context) Arguments(path syntax.Node, def *resolve.Def, inherited []*Term, infer bool) []*Term {
	generics, list := c.DB.Generics(def), path.Generics()
	written := 0
	for _, argument := range list.Items() {
		if argument.Kind() != syntax.AssocBinding {
			written++
		} else if def.Kind != resolve.Trait {
			c.Errorf(diag.Arity, argument, "`%s` is not a trait, so it has no associated type to set", def.Name)
		}
	}
	if len(generics.Params) == 0 && written == 0 {
		return nil
	}
	infer = infer && written == 0
	wellCounted := infer || c.checkCount(path, def, generics, written)
	args := append(make([]*Term, 0, len(generics.Params)), inherited...)
	for index := len(args); index < len(generics.Params); index++ {
		param, position := generics.Params[index], index-generics.Inherited
		hasDefault := position < generics.Written && generics.Nodes[index].Value().Exists()
		var arg *Term
		switch {
		case position < written && position < generics.Written:
			arg = c.argument(list.At(position), param, args)
			if def.Kind != resolve.Fn && def.Kind != resolve.Alias && !slices.Contains(generics.Unsized, index) {
				arg = c.Sized(list.At(position), arg)
			}
		case infer || position >= generics.Written:
			arg = c.Solver.NewArg(param, args)
			if hasDefault && param.IsConst() {
				c.Defaulted = append(c.Defaulted, Defaulted{path, def, args[:cap(args)], index})
			}
		case hasDefault && wellCounted:
			arg = c.Default(path, def, index, args)
		default:
			arg = c.Excuse()
		}
		args = append(args, arg)
	}
	return args
}

func (c *Context) argument(n syntax.Node, param *Term, earlier []*Term) *Term {
	switch {
	case n.Kind() == syntax.AssocBinding:
		c.Errorf(diag.GenericsOrder, n, "generic arguments must come before an associated type is set")
		return constexpr.Invalid
	case !param.IsConst():
		return c.Type(n)
	case n.Kind() == syntax.Underscore && !c.Header:
		return c.SetConstant(n, c.Solver.NewArg(param, earlier))
	case n.Kind() >= syntax.TupleType && n.Kind() <= syntax.ImplType || c.namesOnlyAType(n):
		c.Errorf(diag.TypeMismatch, n, "expected a constant for `%s`, found a type", param.Name)
		return constexpr.Invalid
	}
	return c.Constant(n, c.Solver.Normalize(n, constexpr.Substitute(param.Type, earlier)))
}

func (c *Context) namesOnlyAType(n syntax.Node) bool {
	if n.Kind() != syntax.Name || c.parameterNamed(n.Text(), resolve.Values) != nil {
		return false
	}
	return Peek(c.DB, c.Scope, n, resolve.Values) == nil && Peek(c.DB, c.Scope, n, resolve.Types) != nil
}

// Default returns the default of a parameter for the arguments before it, and requires what that default does.
func (c *Context) Default(at syntax.Node, def *resolve.Def, index int, args []*Term) *Term {
	declared := c.DB.Default(def, index)
	if declared.Term.Has(constexpr.HasError) {
		return c.Excuse()
	}
	for _, demand := range declared.Facts.Demands {
		if demand.Def != nil {
			c.Demand(at, demand.Def, constexpr.SubstituteAll(demand.Args, args))
		} else {
			c.Require(at, demand.Predicate.Substitute(args))
		}
	}
	return constexpr.Substitute(declared.Term, args)
}

// checkCount reports too many or too few generic arguments.
func (c *Context) checkCount(path syntax.Node, def *resolve.Def, generics *model.Generics, written int) bool {
	most, least := generics.Written, 0
	for i, n := range generics.Nodes[generics.Inherited : generics.Inherited+most] {
		if !n.Value().Exists() {
			least = i + 1
		}
	}
	if least <= written && written <= most {
		return true
	}
	declaration := c.DB.Syntax(def)
	if path.Generics().Is(syntax.Broken) || declaration.Generics().Is(syntax.Broken) {
		c.Excuse()
		return false
	}
	expected := Count(most, "generic argument")
	if least < most {
		expected = fmt.Sprintf("%d to %d generic arguments", least, most)
	}
	d := c.Errorf(diag.Arity, path.LastName(), "`%s` takes %s, but is given %d", def.Name, expected, written)
	if !def.Library {
		d.Relatef(declaration.Name(), "declared here")
	}
	if !c.Header && written < least && !path.Generics().Exists() {
		blanks := "::<_" + strings.Repeat(", _", least-1) + ">"
		d.WithFix("Add `"+blanks+"`", diag.Edit{Place: path.LastName().After(), Text: blanks})
	} else if !c.Header && written < least && written > 0 {
		blanks := strings.Repeat(", _", least-written)
		d.WithFix("Add `_` for the rest", diag.Edit{Place: path.Generics().At(written - 1).After(), Text: blanks})
	}
	return false
}

// Count spells a number of things.
func Count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
