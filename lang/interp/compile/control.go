package compile

import (
	"tally/constexpr"
	"tally/lang/interp/shape"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// exit is the end of an expression that has several ways there, each of which leaves its value in dest.
type exit struct {
	dest operand
	done label
	// again is where `continue` goes.
	again label
	// top is the first register that the expression is free to use.
	top  int32
	used bool
}

func (c *compiler) newExit(s *shape.Shape, hint *operand) *exit {
	dest := c.destination(s, hint)
	return &exit{dest: dest, done: c.Label(), top: c.top}
}

func (c *compiler) leaveWith(e *exit, v operand) {
	e.used = e.used || !c.Dead()
	c.store(e.dest, v)
	c.Jump(e.done)
}

// join ends an expression, with v as the value of the way that falls through. If that is the only one, v stays as it is.
func (c *compiler) join(e *exit, v operand) operand {
	if !e.used {
		return v
	}
	c.leaveWith(e, v)
	c.Bind(e.done)
	c.top = e.top
	return e.dest
}

// leaveBy compiles an expression, or () if it is absent, as one way to an exit.
func (c *compiler) leaveBy(e *exit, n syntax.Node) {
	mark := c.top
	c.leaveWith(e, c.optional(n, &e.dest))
	c.top = mark
}

func (c *compiler) optional(n syntax.Node, hint *operand) operand {
	if !n.Exists() {
		return unit
	}
	return c.value(n, hint)
}

// open returns the exit of a loop or labelled block.
func (c *compiler) open(n syntax.Node, hint *operand) *exit {
	e := c.newExit(c.shapeAt(n), hint)
	e.again = c.Label()
	return c.exits.put(n.ID(), e)
}

func (c *compiler) control(n syntax.Node, hint *operand) operand {
	switch n.Kind() {
	case syntax.Block:
		if !n.Label().Exists() {
			return c.block(n, hint)
		}
		e := c.open(n, hint)
		return c.join(e, c.block(n, &e.dest))
	case syntax.If:
		return c.conditional(n, hint)
	case syntax.Match:
		return c.match(n, hint)
	case syntax.Loop, syntax.While:
		e := c.open(n, hint)
		c.loop(e, n.Body(), func() {
			if e.used = n.Kind() == syntax.While; e.used {
				c.branch(n.Condition(), false, e.done)
			}
		}, nil)
		return c.join(e, never)
	case syntax.For:
		return c.forLoop(n)
	case syntax.Try:
		return c.try(n)
	case syntax.Break:
		c.leaveBy(c.exits.get(syntax.ID(c.facts.TargetOf(n).Index)), n.Value())
	case syntax.Continue:
		c.Jump(c.exits.get(syntax.ID(c.facts.TargetOf(n).Index)).again)
	case syntax.Return:
		c.leaveBy(c.returns, n.Value())
	default:
		abortReported(c.Def)
	}
	return never
}

// block leaves its locals in place, as its value may be one of them. The statement around it frees them.
func (c *compiler) block(n syntax.Node, hint *operand) operand {
	for _, statement := range n.Items() {
		switch {
		case c.Dead():
			return never
		case statement.Kind() == syntax.Let:
			c.let(statement)
		case statement.Kind() == syntax.Statement:
			c.discard(statement.Value())
		}
	}
	return c.optional(n.Value(), hint)
}

func (c *compiler) discard(n syntax.Node) {
	mark := c.top
	c.optional(n, nil)
	c.top = mark
}

func (c *compiler) let(n syntax.Node) {
	pattern := n.Pattern()
	switch {
	case !n.Value().Exists():
		c.declare(pattern)
	case n.Else().Exists():
		m, no, yes := matcher{compiler: c, subject: c.place(n.Value(), c.bindsMutably(pattern))}, c.Label(), c.Label()
		m.arm(pattern, syntax.Node{}, no)
		c.Jump(yes)
		c.Bind(no)
		c.discard(n.Else())
		c.Bind(yes)
	case c.isVariable(pattern) && n.Value().Kind() == syntax.Repeat && c.flagged.get(c.keyOf(pattern.Name())):
		// A large array is built where it will live, so that it is not there twice.
		element := c.value(n.Value().Value(), nil)
		array := c.onHeap(c.shapeAt(n.Value()))
		c.fill(array, element)
		c.define(c.facts.TargetOf(pattern.Name()).Index, array)
	case c.isVariable(pattern):
		c.bindAll(pattern, c.value(n.Value(), nil))
	case c.namesEachElement(pattern, n.Value()):
		for i, element := range n.Value().Items() {
			c.bindAll(pattern.At(i), c.value(element, nil))
		}
	default:
		m := matcher{compiler: c, subject: c.place(n.Value(), c.bindsMutably(pattern))}
		m.arm(pattern, syntax.Node{}, 0)
	}
}

// namesEachElement recognizes `let (a, b) = (x, y)`, whose tuple need not be built.
func (c *compiler) namesEachElement(pattern, value syntax.Node) bool {
	if pattern.Kind() != syntax.TuplePattern || value.Kind() != syntax.Tuple {
		return false
	}
	for _, element := range pattern.Items() {
		if !c.isVariable(element) {
			return false
		}
	}
	return true
}

func (c *compiler) conditional(n syntax.Node, hint *operand) operand {
	e, no := c.newExit(c.shapeAt(n), hint), c.Label()
	if c.branch(n.Condition(), false, no); !c.Used(no) {
		return c.value(n.Body(), &e.dest)
	}
	c.leaveBy(e, n.Body())
	c.top = e.top
	c.Bind(no)
	return c.join(e, c.optional(n.Else(), &e.dest))
}

// try compiles `?` on an Option or a Result.
func (c *compiler) try(n syntax.Node) operand {
	v := c.value(n.Value(), nil)
	if c.Dead() {
		return never
	}
	success, result := "Ok", c.returns.dest
	if model.Is(v.shape.Type, resolve.LangOption) {
		success = "Some"
	}
	good, goOn, mark := variantNamed(v.shape, success), c.Label(), c.top
	c.compare(constexpr.OpEq, c.tagOf(v), usize(uint64(good)), true, goOn)
	var reason operand
	if fields := v.shape.Variants[1-good].Fields; len(fields) > 0 {
		if reason = v.field(fields[0]); c.facts.TargetOf(n).Kind == model.ToDef {
			reason = c.call(c.calleeAt(n), []operand{reason}, nil, nil)
		}
	}
	c.leaveWith(c.returns, c.constructFrom(result.shape, 1-good, &result, reason))
	c.top = mark
	c.Bind(goOn)
	return v.field(v.shape.Variants[good].Fields[0])
}
