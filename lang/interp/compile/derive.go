package compile

import (
	"slices"

	"tally/constexpr"
	"tally/lang/interp/shape"
	"tally/lang/model"
	"tally/lang/resolve"
)

func fieldCount(s *shape.Shape) (count int) {
	for _, variant := range s.Variants {
		count += len(variant.Fields)
	}
	return count
}

// derived compiles the method of a derivable trait for a type that has no written impl.
func (c *compiler) derived(target *callee, args []operand, hint *operand) operand {
	places := make([]operand, len(args))
	for i, arg := range args {
		places[i] = c.pinned(c.deref(arg))
	}
	if s := c.Shapes.Of(target.args[0]); s.Kind == shape.Function || s.Kind == shape.Never {
		return c.derivedForPointer(target, places, hint)
	}
	switch target.def.Name {
	case "clone":
		return c.derivedClone(places[0], hint)
	case "eq":
		return c.truthOf(hint, func(no label) { c.derivedEqual(places[0], places[1], no) })
	case "default":
		return c.derivedDefault(target, hint)
	}
	return c.derivedOrder(target, places[0], places[1], hint)
}

// derivedForPointer compares fn pointers by their numbers. A raw pointer has no values.
func (c *compiler) derivedForPointer(target *callee, places []operand, hint *operand) operand {
	switch {
	case places[0].shape.Kind == shape.Never:
		c.unreachable()
		return never
	case len(places) == 1:
		return c.load(places[0], hint)
	}
	number := shape.Usize.Type
	a, b := c.borrow(places[0].as(shape.Usize), false), c.borrow(places[1].as(shape.Usize), false)
	return c.callWith(target.def, []*Term{number, number}[:len(target.args)], hint, a, b)
}

// eachVariant compiles one case for each variant with fields. Control falls through for the others.
func (c *compiler) eachVariant(v operand, compile func(fields []shape.Field)) {
	if v.shape.Kind != shape.Enum {
		compile(v.shape.Fields())
		return
	}
	tag, done := c.tagOf(v), c.Label()
	for i, variant := range v.shape.Variants {
		if mark, next := c.top, c.Label(); len(variant.Fields) > 0 {
			c.compare(constexpr.OpEq, tag, usize(uint64(i)), false, next)
			compile(variant.Fields)
			c.Jump(done)
			c.Bind(next)
			c.top = mark
		}
	}
	c.Bind(done)
}

// clonesBitwise reports whether it is plain that cloning a value copies its bits and does nothing else.
func clonesBitwise(s *shape.Shape) bool { return !s.Has(shape.Declared) }

// clone returns a clone of the value in a place.
func (c *compiler) clone(place operand, hint *operand) operand {
	if clonesBitwise(place.shape) {
		return c.load(place, hint)
	}
	return c.callWith(c.method(resolve.LangClone, "clone"), []*Term{place.shape.Type}, hint, c.borrow(place, false))
}

func (c *compiler) derivedClone(place operand, hint *operand) operand {
	s := place.shape
	if clonesBitwise(s) || fieldCount(s) == 0 {
		return c.load(place, hint)
	}
	dest := c.destination(s, hint)
	c.eachVariant(place, func(fields []shape.Field) {
		for _, f := range fields {
			mark, field := c.top, dest.field(f)
			c.store(field, c.clone(place.field(f), &field))
			c.top = mark
		}
	})
	if s.Kind == shape.Enum {
		c.store(dest.word(0), c.tagOf(place))
	}
	return dest
}

func (c *compiler) derivedEqual(a, b operand, no label) {
	if a.shape.Kind == shape.Enum {
		c.compare(constexpr.OpEq, c.tagOf(a), c.tagOf(b), false, no)
	}
	c.eachVariant(a, func(fields []shape.Field) {
		for _, f := range fields {
			mark := c.top
			c.requireEqual(a.field(f), b.field(f), no)
			c.top = mark
		}
	})
}

func (c *compiler) derivedDefault(target *callee, hint *operand) operand {
	s, variant := target.result, 0
	if s.Kind == shape.Enum {
		variant = slices.IndexFunc(c.Signature(model.DefOf(s.Type)).Variants, func(v model.Variant) bool {
			return v.Node.Attribute("default").Exists()
		})
	}
	if variant < 0 {
		abortReported(model.DefOf(s.Type))
	}
	return c.construct(s, variant, hint, func(_ int, field operand) {
		c.store(field, c.callWith(target.def, []*Term{field.shape.Type}, &field))
	})
}

// derivedOrder compiles cmp or partial_cmp. The first pair of parts that is not equal decides.
func (c *compiler) derivedOrder(target *callee, a, b operand, hint *operand) operand {
	e := c.newExit(target.result, hint)
	ordering := c.Shapes.Of(constexpr.NewAdt(resolve.Lang(resolve.LangOrdering)))
	equal, some := operand{shape: ordering, k: uint64(variantNamed(ordering, "Equal"))}, variantNamed(target.result, "Some")
	decide := func(a, b operand) {
		mark, generics := c.top, []*Term{a.shape.Type, a.shape.Type}
		outcome := c.callWith(target.def, generics[:len(target.args)], &e.dest, c.borrow(a, false), c.borrow(b, false))
		c.store(e.dest, outcome)
		if outcome = e.dest; some >= 0 {
			c.compare(constexpr.OpEq, c.tagOf(outcome), usize(uint64(some)), false, e.done)
			outcome = outcome.field(outcome.shape.Variants[some].Fields[0])
		}
		c.compare(constexpr.OpEq, c.tagOf(outcome), equal, false, e.done)
		e.used, c.top = true, mark
	}
	if a.shape.Kind == shape.Enum {
		decide(c.temporary(c.discriminant(a), 1, false), c.temporary(c.discriminant(b), 2, false))
	}
	c.eachVariant(a, func(fields []shape.Field) {
		for _, f := range fields {
			decide(a.field(f), b.field(f))
		}
	})
	if some >= 0 {
		equal = c.constructFrom(target.result, some, &e.dest, equal)
	}
	return c.join(e, equal)
}
