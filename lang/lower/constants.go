package lower

import (
	"strings"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Constant lowers a constant of a normalized type: to a tree if it is generic, and otherwise to its value.
// While its type is unknown, so is the constant.
func (c *Context) Constant(n syntax.Node, typ *Term) *Term {
	if !n.Exists() {
		return c.Excuse()
	}
	if n.Kind() == syntax.Underscore {
		if !c.mayInfer(n) {
			return constexpr.Invalid
		}
		return c.SetConstant(n, c.Solver.NewConst("_", typ))
	}
	if plain := c.plainConstant(n, typ); plain != nil {
		c.SetType(n, typ)
		return c.SetConstant(n, plain)
	}
	// Earlier goals go first, so that their failure is not taken for this constant's.
	s := c.Solver
	s.Select()
	tainted, demands := s.Tainted, len(c.Facts.Demands)
	s.Tainted = typ.Has(constexpr.HasError)
	c.InferConstant(n, typ)
	var result *Term
	if open := c.inference.Settle(n); open == nil || s.Tainted {
		result = c.finishConstant(n)
	} else if c.Header {
		c.Errorf(diag.CannotInfer, n, "cannot infer all the types in this constant").Helpf("write the generic arguments out")
		result = constexpr.Invalid
	} else {
		result = s.NewConst("_", typ)
		c.finishLater(n, open, result)
		s.Tainted = tainted
		return result
	}
	if result == constexpr.Invalid {
		c.Facts.Demands = c.Facts.Demands[:demands]
	}
	s.Tainted = s.Tainted || tainted
	return c.SetConstant(n, result)
}

// InferConstant types a constant and, if its own type is known, gives the open literals in it theirs.
func (c *Context) InferConstant(n syntax.Node, typ *Term) {
	s := c.Solver
	start, demands := s.Mark(), len(c.Facts.Demands)
	c.constantDepth++
	c.inference.Infer(n, typ)
	c.constantDepth--
	s.Select()
	// A header asks for another item's predicates only if inference needs them, since they may mention this header.
	for _, demand := range c.Facts.Demands[demands:] {
		if demand.Def != nil && !demand.Def.Library && constexpr.FlagsOf(s.ResolveAll(demand.Args))&constexpr.HasInfer != 0 {
			s.RequireOf(demand.Node, demand.Def, demand.Args)
			s.Select()
		}
	}
	if !s.Resolve(typ).Has(constexpr.HasInfer) {
		s.FallBack(start)
		s.Select()
	}
}

// plainConstant lowers the commonest constants, which need no inference. It returns nil for any other.
func (c *Context) plainConstant(n syntax.Node, typ *Term) *Term {
	switch n.Kind() {
	case syntax.Int:
		value, suffix, ok := n.Integer()
		if ok && typ.Prim.IsInteger() && suffix == constexpr.NoPrimitive && Fits(typ.Prim, value, false) {
			return constexpr.NewValue(typ, value)
		}
	case syntax.Name:
		if !c.Header && c.inference.IsLocal(n.Text()) {
			return nil
		}
		if param := c.parameterNamed(n.Text(), resolve.Values); param != nil {
			if param.Kind != constexpr.Param || param.Type != typ || c.shadowed(n.Text(), resolve.Values) {
				return nil
			}
			c.referToParameter(n, param)
			return param
		}
		def := Peek(c.DB, c.Scope, n, resolve.Values)
		if def == nil || def.Kind != resolve.Const || len(c.DB.Generics(def).Params) > 0 || c.DB.Signature(def).Type != typ {
			return nil
		}
		c.SetDef(n, def, nil)
		if value, failure := c.DB.Evaluate(constexpr.NewNamed(typ, def)); failure == nil {
			return value
		}
	}
	return nil
}

// Fits reports whether an integer type holds a literal, or its negation.
func Fits(p constexpr.Primitive, magnitude constexpr.Bits, negated bool) bool {
	limit := constexpr.Max(p)
	if negated && p.IsSigned() {
		limit, _ = constexpr.Binary(constexpr.OpAdd, constexpr.U128, limit, constexpr.Bits{Lo: 1})
	}
	return !constexpr.Less(constexpr.U128, limit, magnitude)
}

// finishLater makes result the constant at n once nothing in it is unknown.
func (c *Context) finishLater(n syntax.Node, open, result *Term) {
	s := c.Solver
	s.Wait(open, func() bool {
		tainted := s.Tainted
		s.Tainted = false
		if open := c.inference.Settle(n); open != nil {
			c.finishLater(n, open, result)
		} else {
			s.Equate(n, result, c.SetConstant(n, c.finishConstant(n)))
		}
		s.Tainted = s.Tainted || tainted
		return true
	})
}

// finishConstant turns a constant whose facts are complete into a term.
func (c *Context) finishConstant(n syntax.Node) *Term {
	if c.Solver.Tainted {
		return constexpr.Invalid
	}
	if !c.mentionsParameter(n) {
		facts := *c.Facts
		facts.Diagnostics, facts.Broken = nil, false
		value, failure := c.DB.EvaluateNode(&facts, n, nil)
		if failure != nil {
			c.Report(failure.Diagnose(n))
			return constexpr.Invalid
		}
		return value
	}
	term, complex := c.Tree(n)
	if term == nil {
		c.Errorf(diag.ConstTooComplex, complex, "%s cannot stand in a constant that mentions a generic parameter", describe(complex)).
			Helpf("move it into a function, and call that here")
		return constexpr.Invalid
	}
	if term.Has(constexpr.HasComputation) {
		c.Require(n, model.Predicate{Kind: model.Evaluates, Term: term, Condition: constexpr.Requirement(term), Origin: n})
	}
	return term
}

func (c *Context) mentionsParameter(n syntax.Node) bool {
	flags, target := constexpr.Flags(0), c.Facts.TargetOf(n)
	for _, t := range [...]*Term{c.Facts.TypeOf(n), c.Facts.Constants[n.ID()]} {
		if t != nil {
			flags |= t.Flags
		}
	}
	if target.Kind == model.ToParam || (flags|constexpr.FlagsOf(target.Args))&constexpr.Generic != 0 {
		return true
	}
	for child := range n.Children() {
		if c.mentionsParameter(child) {
			return true
		}
	}
	return false
}

func describe(n syntax.Node) string {
	switch n.Kind() {
	case syntax.If:
		return "`if`"
	case syntax.Match:
		return "`match`"
	case syntax.Let:
		return "`let`"
	case syntax.Loop, syntax.While, syntax.For:
		return "a loop"
	case syntax.Closure:
		return "a closure"
	case syntax.Statement:
		return "a statement"
	}
	if name, _, isMacro := strings.Cut(n.Text(), "!"); isMacro && name != "" && !strings.ContainsAny(name, " ([{") {
		return "`" + name + "!`"
	}
	return "this expression"
}
