package compile

import (
	"tally/constexpr"
	"tally/lang/interp/machine"
	"tally/lang/interp/shape"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// loop compiles `loop { head; body; tail }`, where `continue` goes to the tail.
func (c *compiler) loop(e *exit, body syntax.Node, head, tail func()) {
	start := c.Label()
	c.Bind(start)
	c.loops++
	head()
	c.discard(body)
	if c.Bind(e.again); tail != nil {
		tail()
	}
	c.loops--
	c.Repeat(start)
}

// count compiles a loop over the integers from the one in the variable i up to, but without, end.
func (c *compiler) count(e *exit, i, end operand, body syntax.Node, head func()) {
	e.used = true
	c.loop(e, body, func() {
		c.compare(constexpr.OpLt, i, end, false, e.done)
		head()
	}, func() { c.increment(i) })
	c.join(e, never)
}

func (c *compiler) increment(i operand) {
	c.arithmetic(constexpr.OpAdd, i, operand{shape: i.shape, k: 1}, machine.Panics, &i)
}

// times compiles a loop that runs body with each index below n.
func (c *compiler) times(n operand, body func(i operand)) {
	e := c.newExit(shape.Unit, nil)
	e.again = c.Label()
	i := c.copied(usize(0))
	counter := i
	counter.volatile = true
	c.count(e, i, n, syntax.Node{}, func() { body(counter) })
}

func (c *compiler) forLoop(n syntax.Node) operand {
	e, source := c.open(n, nil), n.Value()
	for source.Kind() == syntax.Paren {
		source = source.Value()
	}
	switch typ := c.Concrete(c.facts.AdjustedTypeOf(n.Value()), c.Args); {
	case source.Kind() == syntax.Range && source.Left().Exists() && source.Right().Exists() && typ.Args[0].Prim.IsInteger():
		c.forRange(n, source, e)
		return unit
	case typ.Kind == constexpr.Array:
		c.forArray(n, e)
		return unit
	}
	iterator := c.call(c.calleeAt(n), nil, []syntax.Node{n.Value()}, nil)
	if c.Dead() {
		return never
	}
	iterator = c.temporary(iterator, 1, true)
	e.used = true
	c.loop(e, n.Body(), func() {
		next := c.callWith(c.method(resolve.LangIterator, "next"), []*Term{iterator.shape.Type}, nil, c.borrow(iterator, true))
		if !c.Dead() {
			some := variantNamed(next.shape, "Some")
			c.compare(constexpr.OpEq, c.tagOf(next), usize(uint64(some)), false, e.done)
			c.bindAll(n.Pattern(), next.field(next.shape.Variants[some].Fields[0]))
		}
	}, nil)
	return c.join(e, never)
}

// forRange compiles the commonest loops without the library, which then need not be read and checked.
func (c *compiler) forRange(n, source syntax.Node, e *exit) {
	i := c.copied(c.value(source.Left(), nil))
	end := c.stable(c.value(source.Right(), nil))
	if c.Dead() {
		return
	}
	// The counter changes only between turns, so that a variable that is not mutable may share its register.
	item := i
	item.volatile = !c.isVariable(n.Pattern()) || n.Pattern().Is(syntax.Mutable)
	head := func() { c.bindAll(n.Pattern(), item) }
	if !source.Is(syntax.Inclusive) {
		c.count(e, i, end, n.Body(), head)
		return
	}
	e.used = true
	c.compare(constexpr.OpLe, i, end, false, e.done)
	c.loop(e, n.Body(), head, func() {
		c.compare(constexpr.OpLt, i, end, false, e.done)
		c.increment(i)
	})
	c.join(e, never)
}

// forArray compiles a loop over an array that is given by value. The library's iterator would move it to the heap.
func (c *compiler) forArray(n syntax.Node, e *exit) {
	array := c.temporary(c.value(n.Value(), nil), 1, false)
	if c.Dead() {
		return
	}
	i := c.copied(usize(0))
	c.count(e, i, usize(array.shape.Len), n.Body(), func() { c.bindAll(n.Pattern(), c.load(c.element(array, i), nil)) })
}
