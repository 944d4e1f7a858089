package infer

import (
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/lower"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// loop is a loop or a labelled block, which a `break` can leave.
type loop struct {
	node   syntax.Node
	values merge
	left   bool
}

// repetition checks a loop of any of the three kinds.
func (c *Checker) repetition(n syntax.Node, expected expectation) *Term {
	entered, l := c.scope.enter(), &loop{node: n}
	switch n.Kind() {
	case syntax.For:
		c.pattern(n.Pattern(), c.iterate(n), byValue, c.newBindings())
	case syntax.Loop:
		l.values = c.newChoice(expected)
	}
	diverged := c.diverges
	c.frame.loops = append(c.frame.loops, l)
	if n.Kind() == syntax.While {
		c.coerce(n.Condition(), boolType)
	}
	c.coerce(n.Body(), constexpr.Unit)
	c.frame.loops, c.diverges = c.frame.loops[:len(c.frame.loops)-1], diverged
	c.scope.leave(entered)
	switch {
	case n.Kind() != syntax.Loop:
		return constexpr.Unit
	case !l.left:
		return neverType
	}
	return l.values.result()
}

// iterate checks what a `for` runs over, and returns the type of its items.
func (c *Checker) iterate(n syntax.Node) *Term {
	s, trait := c.Solver, resolve.Lang(resolve.LangIntoIterator)
	source := s.Known(c.expression(n.Value(), expectation{}))
	c.callsTrait(n, trait, "into_iter", source)
	if item := c.commonItem(source); item != nil {
		return item
	}
	c.Require(n.Value(), lower.Implements(trait, source))
	next := c.valueIn(resolve.Lang(resolve.LangIterator), "next")
	c.reach(n.Value(), next, []*Term{c.associated(n.Value(), trait, "IntoIter", source)})
	return c.associated(n.Value(), trait, "Item", source)
}

// commonItem spares the solver the loops that most code has: over integers, and over an array, slice or Vec.
func (c *Checker) commonItem(source *Term) *Term {
	switch {
	case model.Is(source, resolve.LangRange), model.Is(source, resolve.LangRangeInclusive):
		if traits.IsInteger(c.Solver.Shallow(source.Args[0])) {
			return source.Args[0]
		}
	case source.Kind == constexpr.Ref:
		if element := elementOf(c.Solver.Shallow(source.Elem())); element != nil {
			return constexpr.NewRef(element, source.Mutable)
		}
	case source.Kind != constexpr.Slice:
		return elementOf(source)
	}
	return nil
}

func (c *Checker) jump(n syntax.Node) {
	l := c.loopOf(n)
	switch {
	case l == nil || n.Kind() == syntax.Continue:
	case l.node.Kind() == syntax.Loop || l.node.Kind() == syntax.Block:
		if l.left = true; n.Value().Exists() {
			c.branch(&l.values, n.Value())
		} else {
			c.noValue(&l.values, n)
		}
		return
	case n.Value().Exists():
		c.Errorf(diag.Misplaced, n, "only `loop` and a labelled block can be left with a value")
	}
	if n.Value().Exists() {
		c.expression(n.Value(), expectation{})
	}
}

func (c *Checker) loopOf(jump syntax.Node) *loop {
	label := jump.Label()
	for _, l := range slices.Backward(c.frame.loops) {
		isBlock := l.node.Kind() == syntax.Block
		if label.Exists() && l.node.Label().Text() != label.Text() {
			continue
		}
		if isBlock && (!label.Exists() || jump.Kind() == syntax.Continue) {
			c.Errorf(diag.Misplaced, jump, "inside a labelled block, a jump must name a loop, or `break` the block by its label")
			return nil
		}
		target := model.Target{Kind: model.ToLoop, Index: int32(l.node.ID())}
		c.SetTarget(jump, target)
		c.SetTarget(label, target)
		return l
	}
	if label.Exists() {
		c.Errorf(diag.Unresolved, label, "cannot find the label `%s`", label.Text())
	} else {
		c.Errorf(diag.Misplaced, jump, "there is no loop here to jump out of")
	}
	return nil
}
