package infer

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/syntax"
)

func (c *Checker) control(n syntax.Node, expected expectation) *Term {
	switch n.Kind() {
	case syntax.Block:
		return c.block(n, expected)
	case syntax.ConstBlock:
		return c.constBlock(n, expected)
	case syntax.If:
		return c.ifElse(n, expected)
	case syntax.LetTest:
		c.pattern(n.Pattern(), c.expression(n.Value(), expectation{}), byValue, c.newBindings())
		return boolType
	case syntax.Match:
		return c.match(n, expected)
	case syntax.Break, syntax.Continue:
		c.jump(n)
	case syntax.Return:
		c.giveBack(n)
	default:
		return c.repetition(n, expected)
	}
	return neverType
}

func (c *Checker) block(n syntax.Node, expected expectation) *Term {
	entered, names, diverged, site := c.scope.enter(), c.Scope, c.diverges, c.Solver.Site.Statement
	if len(n.Item().Nested()) > 0 && declaresItems(n) {
		c.Scope = c.DB.BlockScope(c.Owner(), n)
		c.scope.blocks = append(c.scope.blocks, itemBlock{c.Scope, int32(len(c.Facts.Locals))})
	}
	values := c.newMerge(expected)
	m := &values
	var exit *loop
	if n.Label().Exists() {
		exit = &loop{node: n, values: c.newChoice(expected)}
		m, c.frame.loops = &exit.values, append(c.frame.loops, exit)
	}
	c.diverges = false
	for _, statement := range n.Items() {
		c.Solver.Site.Statement = statement.ID()
		c.statement(statement)
	}
	c.Solver.Site.Statement = n.Value().ID()
	switch {
	case n.Is(syntax.Broken):
		if n.Value().Exists() {
			c.expression(n.Value(), expectation{typ: expected.typ})
		}
		m.typ = c.Excuse()
	case n.Value().Exists():
		c.branch(m, n.Value())
	case !c.diverges:
		c.noValue(m, n)
	}
	if exit != nil {
		c.frame.loops, c.diverges = c.frame.loops[:len(c.frame.loops)-1], c.diverges && !exit.left
	}
	if c.scope.leave(entered); c.Scope != names {
		c.scope.blocks = c.scope.blocks[:len(c.scope.blocks)-1]
	}
	c.Scope, c.diverges, c.Solver.Site.Statement = names, c.diverges || diverged, site
	return m.result()
}

func declaresItems(block syntax.Node) bool {
	for _, statement := range block.Items() {
		if statement.Kind() == syntax.ItemRef {
			return true
		}
	}
	return false
}

func (c *Checker) statement(n syntax.Node) {
	switch {
	case n.Kind() == syntax.Let:
		c.let(n)
	case n.Kind() != syntax.Statement:
	case n.Is(syntax.Semicolon | syntax.Broken):
		c.expression(n.Value(), expectation{})
	default:
		c.coerce(n.Value(), constexpr.Unit)
	}
}

func (c *Checker) let(n syntax.Node) {
	var typ *Term
	switch value := n.Value(); {
	case n.Type().Exists():
		if typ = c.writtenType(n.Type()); value.Exists() {
			c.coerce(value, typ)
		}
	case value.Exists():
		typ = c.valueOf(value, c.expression(value, expectation{}))
	default:
		typ = c.newType()
	}
	if n.Else().Exists() {
		diverges := c.diverges
		if t := c.Solver.Shallow(c.expression(n.Else(), expectation{})); t != neverType && t != constexpr.Invalid {
			c.Errorf(diag.TypeMismatch, n.Else(), "the `else` of a `let` must leave, as with `return`, `break` or `panic!`")
		}
		c.diverges = diverges
	}
	c.pattern(n.Pattern(), typ, byValue, c.newBindings())
}

func (c *Checker) constBlock(n syntax.Node, expected expectation) *Term {
	typ := expected.typ
	if !expected.firm {
		typ = c.newType()
	}
	c.Infer(n.Body(), typ)
	c.Facts.Uses = append(c.Facts.Uses, model.Use{Kind: model.UsesBlock, Node: n, Guard: c.Solver.Site.Guard})
	return typ
}

func (c *Checker) ifElse(n syntax.Node, expected expectation) *Term {
	s, entered := c.Solver, c.scope.enter()
	outer := s.Site.Guard
	then, otherwise := c.condition(n.Condition())
	diverged, m := c.diverges, c.newChoice(expected)
	c.diverges, s.Site.Guard = false, then
	c.branch(&m, n.Body())
	c.scope.leave(entered)
	bothDiverge := c.diverges
	c.diverges, s.Site.Guard = false, otherwise
	switch {
	case n.Else().Exists() && then != outer && m.first.Exists():
		c.otherBranch(&m, n.Else(), then)
	case n.Else().Exists():
		c.branch(&m, n.Else())
	default:
		c.noValue(&m, n)
	}
	c.diverges, s.Site.Guard = diverged || bothDiverge && c.diverges, outer
	return m.result()
}

func (c *Checker) match(n syntax.Node, expected expectation) *Term {
	scrutinee := c.expression(n.Value(), expectation{})
	diverged, allDiverge, m := c.diverges, true, c.newChoice(expected)
	for _, arm := range n.Items() {
		entered := c.scope.enter()
		c.guardedPattern(arm, scrutinee)
		c.diverges = false
		c.branch(&m, arm.Body())
		allDiverge = allDiverge && c.diverges
		c.scope.leave(entered)
	}
	if c.diverges = diverged || allDiverge; n.Is(syntax.Broken) {
		return constexpr.Invalid
	}
	return m.result()
}

func (c *Checker) guardedPattern(n syntax.Node, scrutinee *Term) {
	c.pattern(n.Pattern(), scrutinee, byValue, c.newBindings())
	if n.Condition().Exists() {
		c.coerce(n.Condition(), boolType)
	}
}

func (c *Checker) giveBack(n syntax.Node) {
	result := c.frame.result
	if result == nil {
		c.Errorf(diag.Misplaced, n, "`return` can be used only in a function or a closure")
		result = constexpr.Invalid
	}
	if n.Value().Exists() {
		c.coerce(n.Value(), result)
	} else {
		c.equate(n, result, constexpr.Unit)
	}
}
