package compile

import (
	"tally/constexpr"
	"tally/lang/interp/machine"
	"tally/lang/interp/shape"
	"tally/lang/syntax"
)

// branch compiles a condition that goes to a label if its value is when, and otherwise falls through.
func (c *compiler) branch(n syntax.Node, when bool, to label) {
	outer := c.Site.Node
	c.Site.Node = n
	switch op := n.Op(); {
	case c.Dead():
	case n.Kind() == syntax.Paren:
		c.branch(n.Value(), when, to)
	case n.Kind() == syntax.Unary && op == constexpr.OpNot && c.isBuiltIn(n, n.Value()):
		c.branch(n.Value(), !when, to)
	case n.Kind() == syntax.Binary && (op.IsComparison() || op == constexpr.OpAnd || op == constexpr.OpOr):
		c.branchOnBinary(n, when, to)
	case n.Kind() == syntax.LetTest, n.Kind() == syntax.Matches:
		c.either(when, to, func(no label) {
			m := matcher{compiler: c, subject: c.place(n.Value(), c.bindsMutably(n.Pattern()))}
			m.arm(n.Pattern(), n.Condition(), no)
		})
	default:
		c.test(c.value(n, nil), when, to)
	}
	c.Site.Node = outer
}

// either makes a branch on either outcome from code that can only branch when its condition fails.
func (c *compiler) either(when bool, to label, unless func(no label)) {
	if !when {
		unless(to)
		return
	}
	no := c.Label()
	unless(no)
	c.Jump(to)
	c.Bind(no)
}

func (c *compiler) branchOnBinary(n syntax.Node, when bool, to label) {
	switch op := n.Op(); {
	case op.IsComparison() && c.isBuiltIn(n, n.Left(), n.Right()):
		a, b := c.pair(n)
		c.compare(op, a, b, when, to)
	case op.IsComparison():
		a := c.stable(c.borrow(c.place(n.Left(), false), false))
		c.test(c.call(c.calleeAt(n), []operand{a, c.borrow(c.place(n.Right(), false), false)}, nil, nil), when, to)
	case when == (op == constexpr.OpOr):
		c.branch(n.Left(), when, to)
		c.branch(n.Right(), when, to)
	default:
		decided := c.Label()
		c.branch(n.Left(), !when, decided)
		c.branch(n.Right(), when, to)
		c.Bind(decided)
	}
}

// test goes to a label if a bool is when.
func (c *compiler) test(v operand, when bool, to label) {
	c.compare(constexpr.OpNe, v, operand{shape: shape.Bool}, when, to)
}

// truthOf makes a bool of code that goes to a label unless its condition holds.
func (c *compiler) truthOf(hint *operand, unless func(no label)) operand {
	start, mark := c.Len(), c.top
	e, no := c.newExit(shape.Bool, hint), c.Label()
	unless(no)
	if c.Len() == start && !c.Dead() {
		c.top = mark
		return operand{shape: shape.Bool, k: 1}
	}
	c.leaveWith(e, operand{shape: shape.Bool, k: 1})
	c.Bind(no)
	return c.join(e, operand{shape: shape.Bool})
}

var (
	branches = [...]struct{ unsigned, signed machine.Op }{
		constexpr.OpEq: {machine.IfEqual, machine.IfEqual},
		constexpr.OpNe: {machine.IfUnequal, machine.IfUnequal},
		constexpr.OpLt: {machine.IfLess, machine.IfLessSigned},
		constexpr.OpLe: {machine.IfAtMost, machine.IfAtMostSigned},
		constexpr.OpGt: {machine.IfGreater, machine.IfGreaterSigned},
		constexpr.OpGe: {machine.IfAtLeast, machine.IfAtLeastSigned},
	}
	mirrored = [...]constexpr.Op{
		constexpr.OpEq: constexpr.OpEq, constexpr.OpNe: constexpr.OpNe,
		constexpr.OpLt: constexpr.OpGt, constexpr.OpGt: constexpr.OpLt,
		constexpr.OpLe: constexpr.OpGe, constexpr.OpGe: constexpr.OpLe,
	}
)

// compare goes to a label if the outcome of comparing two scalars is when.
func (c *compiler) compare(op constexpr.Op, a, b operand, when bool, to label) {
	p := a.shape.Prim
	switch {
	case c.Dead():
	case a.mode == immediate && b.mode == immediate:
		if outcome, _ := constexpr.Binary(op, p, a.bits(), b.as(a.shape).bits()); outcome == constexpr.BoolBits(when) {
			c.Jump(to)
		}
	case p.IsFloat():
		c.compareFloats(op, a, b, when, to)
	case a.shape.Size > shape.Word:
		c.compareWide(op, a, b, when, to)
	case a.mode == immediate:
		c.compare(mirrored[op], b, a, when, to)
	default:
		in := instruction{Op: branches[op].unsigned, Shift: shiftFor(a.shape), A: int32(to), B: a.register}
		if in.C, in.K = right(b); p.IsSigned() {
			in.Op = branches[op].signed
		}
		if !when {
			in.Op = in.Op.Inverse()
		}
		c.Emit(in)
	}
}

func (c *compiler) compareFloats(op constexpr.Op, a, b operand, when bool, to label) {
	if op == constexpr.OpGt || op == constexpr.OpGe {
		op, a, b = mirrored[op], b, a
	}
	code := machine.FloatEqual
	switch op {
	case constexpr.OpLt:
		code = machine.FloatLess
	case constexpr.OpLe:
		code = machine.FloatAtMost
	case constexpr.OpNe:
		when = !when
	}
	c.test(c.word(code, a, b, nil).as(shape.Bool), when, to)
}

// compareWide lets the upper words decide, unless they are equal.
func (c *compiler) compareWide(op constexpr.Op, a, b operand, when bool, to label) {
	upper := shape.Usize
	if a.shape.Prim.IsSigned() {
		upper = shape.Primitive(constexpr.I64)
	}
	tied, done := c.Label(), c.Label()
	c.compare(constexpr.OpEq, a.word(shape.Word), b.word(shape.Word), true, tied)
	c.compare(op, a.part(shape.Word, upper), b.part(shape.Word, upper), when, to)
	c.Jump(done)
	c.Bind(tied)
	c.compare(op, a.word(0), b.word(0), when, to)
	c.Bind(done)
}
