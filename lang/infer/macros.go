package infer

import (
	"tally/constexpr"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

var formatTraits = [...]resolve.LangItem{
	syntax.Display: resolve.LangDisplay, syntax.Debug: resolve.LangDebug, syntax.LowerHex: resolve.LangLowerHex,
	syntax.UpperHex: resolve.LangUpperHex, syntax.BinaryVerb: resolve.LangBinary, syntax.Octal: resolve.LangOctal,
	syntax.Exp: resolve.LangLowerExp,
}

func (c *Checker) macro(n syntax.Node, expected expectation) *Term {
	switch n.Kind() {
	case syntax.VecList:
		return library(resolve.LangVec, c.elements(n, expected))
	case syntax.VecRepeat:
		element := c.repeated(n, expected)
		c.coerce(n.Count(), usizeType)
		c.require(n.Value(), resolve.LangClone, element)
		return library(resolve.LangVec, element)
	case syntax.Matches:
		scrutinee, entered := c.expression(n.Value(), expectation{}), c.scope.enter()
		c.guardedPattern(n, scrutinee)
		c.scope.leave(entered)
		return boolType
	case syntax.Assert:
		c.coerce(n.Condition(), boolType)
	case syntax.AssertCmp:
		c.operation(n, false)
		c.Solver.Select()
		c.formats(n, c.Facts.TypeOf(n.Left()), syntax.Debug)
		c.formats(n, c.Facts.TypeOf(n.Right()), syntax.Debug)
	}
	diverges := c.diverges
	c.format(n.Message())
	if c.diverges = diverges; n.Kind() == syntax.Panic {
		return neverType
	}
	return constexpr.Unit
}

func (c *Checker) format(n syntax.Node) {
	if n.Is(syntax.Broken) {
		c.Excuse()
	}
	if n.Len() == 0 {
		return
	}
	values := make([]syntax.Node, n.Len())
	for i, argument := range n.Items() {
		if values[i] = argument; argument.Kind() == syntax.FieldInit {
			values[i] = argument.Value()
		}
		c.expression(values[i], expectation{})
	}
	for _, piece := range n.Pieces() {
		if piece.Argument < 0 || piece.Argument >= len(values) {
			continue
		}
		c.formats(values[piece.Argument], c.Facts.TypeOf(values[piece.Argument]), piece.Verb)
		for _, count := range [...]syntax.Count{piece.Width, piece.Precision} {
			if count.Set && count.Argument >= 0 && count.Argument < len(values) {
				c.equate(values[count.Argument], usizeType, c.Facts.TypeOf(values[count.Argument]))
			}
		}
	}
}

// formats requires that a placeholder can show a type.
func (c *Checker) formats(at syntax.Node, t *Term, verb syntax.Verb) {
	if t == nil {
		return
	}
	if t = c.Solver.Shallow(t); !traits.IsInteger(t) && (!isScalar(t) || verb > syntax.Debug) {
		c.require(at, formatTraits[verb], t)
	}
}
