package compile

import (
	"slices"

	"tally/constexpr"
	"tally/lang/interp/shape"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// expression compiles an expression that is not a place, without its adjustments.
func (c *compiler) expression(n syntax.Node, hint *operand) operand {
	switch n.Kind() {
	case syntax.Int, syntax.Float, syntax.Bool, syntax.Char, syntax.Byte:
		return c.literal(n, c.shapeAt(n).Prim, false)
	case syntax.String, syntax.ByteString:
		return c.borrow(c.text(n), false)
	case syntax.Tuple:
		return c.construct(c.shapeAt(n), 0, hint, func(i int, field operand) { c.into(n.At(i), field) })
	case syntax.Array:
		return c.array(n, c.shapeAt(n), hint)
	case syntax.Repeat:
		return c.repeat(n, hint)
	case syntax.StructLit:
		return c.structLiteral(n, hint)
	case syntax.Range:
		return c.rangeOf(n, hint)
	case syntax.Borrow:
		return c.borrow(c.place(n.Value(), n.Is(syntax.Mutable)), n.Is(syntax.Mutable))
	case syntax.Unary:
		return c.unary(n, hint)
	case syntax.Binary:
		return c.binary(n, hint)
	case syntax.Assign:
		return c.assignment(n)
	case syntax.Cast:
		return c.cast(c.castOperand(n.Value()), c.shapeAt(n), hint)
	case syntax.Call, syntax.MethodCall:
		return c.callExpression(n, hint)
	case syntax.Closure:
		return c.capture(n, hint)
	case syntax.ConstBlock:
		return c.constBlock(n)
	case syntax.Matches:
		return c.truthOf(hint, func(no label) { c.branch(n, false, no) })
	case syntax.Assert, syntax.AssertCmp, syntax.Panic, syntax.Print:
		return c.macro(n)
	case syntax.VecList:
		return c.vecList(n)
	case syntax.VecRepeat:
		return c.vecRepeat(n)
	}
	return c.control(n, hint)
}

func (c *compiler) literal(n syntax.Node, p constexpr.Primitive, negated bool) operand {
	bits, _, _ := n.Integer()
	if p.IsFloat() {
		bits = n.FloatBits(p)
	}
	if negated {
		// The least integer is written with a literal that does not fit, and wraps back to itself.
		bits, _ = constexpr.Unary(constexpr.OpNeg, p, shape.Bits(p, bits))
	}
	return c.constant(p, bits)
}

// named compiles a path to anything but a local.
func (c *compiler) named(n syntax.Node, hint *operand) operand {
	switch target := c.facts.TargetOf(n); {
	case target.Kind == model.ToParam:
		return c.term(c.Args[target.Index])
	case target.Def == nil:
		abortReported(c.Def)
	case isConstant(target):
		return c.item(target.Def, c.concreteAll(target.Args, c.Args))
	}
	s := c.shapeAt(n)
	if s.Kind == shape.Enum {
		return c.construct(s, c.facts.TargetOf(n).Def.Index, hint, nil)
	}
	return operand{shape: s}
}

// construct builds a struct, a tuple or a variant, with fill to store each of its fields.
func (c *compiler) construct(s *shape.Shape, variant int, hint *operand, fill func(index int, field operand)) operand {
	if s.Kind == shape.Enum && s.Size <= shape.Word && len(s.Variants[variant].Fields) == 0 {
		return operand{shape: s, k: uint64(variant)}
	}
	dest := c.destination(s, hint)
	for i, field := range s.Variants[variant].Fields {
		fill(i, dest.field(field))
	}
	// The tag comes last, where the assembler looks for it.
	if s.Kind == shape.Enum {
		c.store(dest.word(0), usize(uint64(variant)))
	}
	return dest
}

// constructFrom builds a struct, a tuple or a variant of values.
func (c *compiler) constructFrom(s *shape.Shape, variant int, hint *operand, fields ...operand) operand {
	return c.construct(s, variant, hint, func(i int, field operand) { c.store(field, fields[i]) })
}

func (c *compiler) structLiteral(n syntax.Node, hint *operand) operand {
	s, variant := c.shapeAt(n), 0
	if s.Kind == shape.Enum {
		variant = c.facts.TargetOf(n).Def.Index
	}
	dest, fields := c.destination(s, hint), s.Variants[variant].Fields
	written := make([]bool, len(fields))
	for _, init := range n.Items() {
		index := c.facts.TargetOf(init.Name()).Index
		written[index] = true
		c.into(init.Value(), dest.field(fields[index]))
	}
	var base operand
	if n.Value().Exists() {
		base = c.place(n.Value(), false)
	}
	return c.construct(s, variant, &dest, func(i int, field operand) {
		if !written[i] && !c.Dead() {
			c.store(field, c.read(base.field(fields[i]), &field))
		}
	})
}

func (c *compiler) rangeOf(n syntax.Node, hint *operand) operand {
	ends := slices.DeleteFunc([]syntax.Node{n.Left(), n.Right()}, func(end syntax.Node) bool { return !end.Exists() })
	return c.construct(c.shapeAt(n), 0, hint, func(i int, field operand) {
		if i < len(ends) {
			c.into(ends[i], field)
		} else {
			c.store(field, operand{shape: shape.Bool})
		}
	})
}

// signedLiteral returns the scalar literal that n is or negates, if any.
func signedLiteral(n syntax.Node) (literal syntax.Node, negated bool) {
	if negated = n.Kind() == syntax.Unary && n.Op() == constexpr.OpNeg; negated {
		for n = n.Value(); n.Kind() == syntax.Paren; n = n.Value() {
		}
	}
	if n.Kind() < syntax.Int || n.Kind() > syntax.Byte {
		return syntax.Node{}, false
	}
	return n, negated
}

// isRest reports whether n is `..` among the parts of a pattern or of the target of an assignment.
func isRest(n syntax.Node) bool {
	return n.Kind() == syntax.RestPattern || n.Kind() == syntax.Range && !n.Left().Exists() && !n.Right().Exists() ||
		n.Kind() == syntax.Binding && n.Pattern().Kind() == syntax.RestPattern
}

// eachPositional pairs the items of n with the indices of count parts, of which a `..` stands for any number.
func eachPositional(n syntax.Node, count int, visit func(item syntax.Node, index int)) {
	skipped := 0
	for i, item := range n.Items() {
		if isRest(item) {
			skipped = count - n.Len()
		} else {
			visit(item, i+skipped)
		}
	}
}

func isConstant(target model.Target) bool {
	return target.Kind == model.ToDef && (target.Def.Kind == resolve.Const || target.Def.Kind == resolve.Static)
}
