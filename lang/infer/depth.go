package infer

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/syntax"
)

// maxDepth bounds the nesting of inferred types, which a row of statements can deepen without end.
const maxDepth = 1000

// limitDepth returns the type of an expression, or refuses it as too deep. What is built from a refused type is cut
// short much sooner, and in silence.
func (c *Checker) limitDepth(n syntax.Node, t *Term) *Term {
	const large = 64
	for _, part := range t.Args {
		switch part = c.Solver.Shallow(part); {
		case part.Size < large:
			continue
		case part.Has(constexpr.HasError):
		case c.depthOf(t) > maxDepth:
			c.Errorf(diag.InputLimit, n, "the type of this expression is nested more than %d deep", maxDepth)
		default:
			continue
		}
		c.Solver.Poison(t)
		return constexpr.Invalid
	}
	return t
}

// depthOf remembers its answers, so it may fall short for a type whose unknowns were bound since.
func (c *Checker) depthOf(t *Term) int {
	t = c.Solver.Shallow(t)
	depth, known := c.depths[t]
	if known || len(t.Args) == 0 || t.IsConst() {
		return depth
	}
	for _, part := range t.Args {
		depth = max(depth, 1+c.depthOf(part))
	}
	if t.Kind == constexpr.Closure {
		depth-- // It is one with its signature.
	}
	if c.depths == nil {
		c.depths = map[*Term]int{}
	}
	c.depths[t] = depth
	return depth
}
