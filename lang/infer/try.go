package infer

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

func (c *Checker) try(n syntax.Node) *Term {
	operand := c.known(n.Value(), c.expression(n.Value(), expectation{}))
	isResult := model.Is(operand, resolve.LangResult)
	switch {
	case operand == constexpr.Invalid:
		return operand
	case lacks(operand, "Try"):
		c.Errorf(diag.Unsupported, n, "`?` on a `%s` is not supported", model.DefOf(operand).Name).Helpf("use `match`")
		return constexpr.Invalid
	case !isWrapper(operand):
		c.Errorf(diag.TraitUnsatisfied, n, "`?` applies to an `Option` or a `Result`, not to `%s`", c.Solver.Final(operand))
		return constexpr.Invalid
	case c.frame.result == nil:
		c.Errorf(diag.Misplaced, n, "`?` can be used only in a function or a closure")
		return operand.Args[0]
	}
	c.mayNeverArrive(operand.Args[0])
	adt := model.DefOf(operand)
	returned := constexpr.NewAdt(adt, c.Solver.FreshArgs(adt)...)
	if !c.Solver.Equate(n, c.frame.result, returned) {
		c.cannotPassOn(n, adt)
	} else if isResult {
		c.require(n, resolve.LangFrom, returned.Args[1], operand.Args[1])
		c.callsTrait(n, resolve.Lang(resolve.LangFrom), "from", returned.Args[1], operand.Args[1])
	}
	return operand.Args[0]
}

// cannotPassOn reports a `?` on an Option or Result in a function that returns something else.
func (c *Checker) cannotPassOn(n syntax.Node, adt *resolve.Def) {
	result, what := c.Solver.Final(c.frame.result), "function"
	if c.frame.closure != 0 {
		what = "closure"
	}
	d := c.Errorf(diag.TraitUnsatisfied, n, "`?` on this `%s` cannot be used in a %s that returns `%s`", adt.Name, what, result)
	switch {
	case model.Is(result, resolve.LangOption):
		d.Helpf("drop the error first, with `.ok()`").WithFix("Add `.ok()`", diag.Edit{Place: n.Value().After(), Text: ".ok()"})
	case model.Is(result, resolve.LangResult):
		d.Helpf("say which error `None` is, with `.ok_or(..)`")
	default:
		d.Helpf("make the %s return the type `%s`, or take the value out with `match` or `unwrap`", what, adt.Name)
	}
}
