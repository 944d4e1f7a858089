package constexpr

import (
	"tally/constexpr/integer"
	"tally/constexpr/linear"
)

// An encoder translates constants into a space.
//
// Every constant has slots, computed as if integers had no bounds, and apart from them a formula that holds when
// it can be evaluated: all its intermediate results lie in their types' ranges. That formula is used only where the
// constant is known to be evaluated. So the N - 1 in `N == 0 || N - 1 < 8` never suggests that N is positive.
type encoder struct {
	space
	codings
	applications
	meanings map[*Term]meaning
	truths   map[literal]formula
	// variables lists the const parameters and unknowns that have been met.
	variables []*Term
}

type meaning struct {
	slots   []polynomial
	defined formula
}

// stepsForEach bounds the work on one question, to about a tenth of a second.
const stepsForEach = 600_000

func newEncoder(oracle Oracle) *encoder {
	return &encoder{space: space{budget: stepsForEach}, codings: codings{oracle: oracle}, meanings: map[*Term]meaning{}}
}

func scalar(p polynomial, defined ...formula) meaning {
	return meaning{[]polynomial{p}, linear.All(defined...)}
}

func (e *encoder) encode(t *Term) meaning {
	m, ok := e.meanings[t]
	if ok {
		return m
	}
	if e.budget.Spend(8) {
		m, ok = e.interpret(t)
	} else {
		m, ok = meaning{make([]polynomial, e.of(t.Type).width), linear.True}, true
	}
	if !ok {
		m = e.opaque(t)
	}
	e.meanings[t] = m
	return m
}

func (e *encoder) number(t *Term) polynomial { return e.encode(t).slots[0] }

// interpret encodes a constant that is not opaque.
func (e *encoder) interpret(t *Term) (meaning, bool) {
	switch p := t.Type.Prim; {
	case t.isVariable():
		return e.declare(t), true
	case t.isNumeral():
		return scalar(constant(t.number())), true
	case t.Kind == Branch && e.of(t.Type).variants != nil:
		return e.construct(t)
	case t.IsValue():
		return scalar(e.serialOf(t)), true
	case t.Op == OpField || t.Op == OpDeref || t.Op == OpIndex:
		return e.project(t)
	case e.isLogical(t):
		return e.truthValue(t), true
	case t.Form == Cast && p.isDiscrete() && t.Args[0].Type.Prim.isDiscrete():
		return e.cast(t.Args[0], p), true
	case t.Form == Cast && p.IsInteger() && t.Args[0].Type.Kind == Adt:
		return e.discriminant(t)
	case t.Op == OpNeg && p.IsInteger():
		negated := e.number(t.Args[0]).negated()
		return scalar(negated, e.encode(t.Args[0]).defined, e.inRange(negated, p)), true
	case t.Op >= OpAdd && t.Op <= OpRem && p.IsInteger():
		return e.arithmetic(t.Op, t.Args[0], t.Args[1]), true
	case t.Op == OpShr && p.IsInteger():
		if divisor := shiftDivisor(p, e.number(t.Args[1])); divisor != nil {
			return e.arithmetic(OpDiv, t.Args[0], divisor), true
		}
	}
	return meaning{}, false
}

func (e *encoder) freshSlots(typ *Term) []polynomial {
	slots := make([]polynomial, e.of(typ).width)
	for i := range slots {
		slots[i] = e.variable()
	}
	return slots
}

func (e *encoder) declare(t *Term) meaning {
	e.variables = append(e.variables, t)
	slots := e.freshSlots(t.Type)
	e.assert(e.of(t.Type).admits(&e.space, slots))
	if t.Type.Prim.IsUnsigned() {
		e.natural[slots[0].atom().Index] = true
	}
	return meaning{slots, linear.True}
}

func (e *encoder) construct(t *Term) (meaning, bool) {
	c := e.of(t.Type)
	m := meaning{make([]polynomial, c.width), linear.True}
	if len(t.Args) != len(c.variants[t.Index].fields) {
		return m, false
	}
	if len(c.variants) > 1 {
		m.slots[0] = constant(integer.Of(int64(t.Index)))
	}
	for i, field := range c.variants[t.Index].fields {
		if !field.matches(e.of(t.Args[i].Type)) {
			return m, false
		}
		child := e.encode(t.Args[i])
		copy(field.of(m.slots), child.slots)
		m.defined = linear.All(m.defined, child.defined)
	}
	return m, true
}

func (e *encoder) project(t *Term) (meaning, bool) {
	c := e.of(t.Args[0].Type)
	if c.variants == nil || t.Op == OpIndex && (c.typ.Kind != Array || t.Args[1].Type.Prim != Usize) {
		return meaning{}, false
	}
	base := e.encode(t.Args[0])
	if t.Index == variantTest {
		other := base.slots[0].minus(constant(integer.Of(int64(t.Level))))
		return scalar(e.bit(e.vanishes(other, true), e.vanishes(other, false)), base.defined), true
	}
	fields, index := c.variants[t.Level].fields, int64(t.Index)
	if t.Op == OpIndex {
		n, known := e.number(t.Args[1]).number()
		if index = n.Int64(); !known || index < 0 || index >= int64(len(fields)) {
			return meaning{}, false
		}
	}
	field := fields[index]
	return meaning{field.of(base.slots), base.defined}, field.matches(e.of(t.Type))
}

// cast gives the number in the target's range that differs from the operand by a multiple of the range's size.
func (e *encoder) cast(operand *Term, to Primitive) meaning {
	source := e.encode(operand)
	if widens(operand.Type.Prim, to) {
		return source
	}
	wrapped, isNew := e.auxiliary(OpNone, to, source.slots[0])
	if isNew {
		lost := source.slots[0].minus(wrapped)
		e.assert(e.vanishes(lost.plusTimes(integer.PowerOfTwo(to.Width()), e.variable()), true))
		e.assert(e.inRange(wrapped, to))
		e.natural[wrapped.atom().Index] = to.IsUnsigned()
		e.compared = append(e.compared, lost)
	}
	return scalar(wrapped, source.defined)
}

// mostDiscriminants bounds the variants of an enum whose cast is spelled out.
const mostDiscriminants = 64

// discriminant encodes the cast of an enum without fields, by the number that each variant gives.
func (e *encoder) discriminant(t *Term) (meaning, bool) {
	c := e.of(t.Args[0].Type)
	if len(c.variants) < 2 || len(c.variants) > mostDiscriminants || c.width != 1 || c.typ.Has(Open) {
		return meaning{}, false
	}
	source, result := e.encode(t.Args[0]), e.variable()
	cases := make([]formula, len(c.variants))
	for i, variant := range c.variants {
		value, failure := Fold(NewCast(t.Type, NewVariant(c.typ, variant.symbol, i)), e.oracle)
		if failure != nil || !value.isNumeral() {
			return meaning{}, false
		}
		numbers := []polynomial{constant(integer.Of(int64(i))), constant(value.number())}
		cases[i] = e.agree([]polynomial{source.slots[0], result}, numbers, true)
	}
	return scalar(result, source.defined, linear.Any(cases...)), true
}

func (e *encoder) arithmetic(op Op, left, right *Term) meaning {
	typ, a, b := left.Type.Prim, e.encode(left), e.encode(right)
	x, y := a.slots[0], b.slots[0]
	result, ok := arithmetic(op, typ, x, y)
	defined := linear.All(a.defined, b.defined)
	switch {
	case op == OpDiv || op == OpRem:
		if defined = linear.All(defined, e.vanishes(y, false)); !ok {
			return e.divide(op, typ, x, y, defined)
		}
	case op == OpMul:
		result = e.multiply(x, y)
	case !ok:
		result = e.abbreviate(result)
	}
	return scalar(result, defined, e.inRange(result, typ))
}

// multiply expands a product, after naming the factors that would blow it up.
func (e *encoder) multiply(x, y polynomial) polynomial {
	if x.hash() > y.hash() {
		x, y = y, x
	}
	if len(x) < len(y) || len(x) == len(y) && x.degree() < y.degree() {
		x, y = y, x
	}
	if !canMultiply(x, y) {
		x = e.abbreviate(x)
	}
	if !canMultiply(x, y) {
		y = e.abbreviate(y)
	}
	if x.degree() > 0 && y.degree() > 0 && len(x)+len(y) > 2 {
		e.written = append(e.written, [2]polynomial{x, y})
	}
	e.budget.Spend(len(x) * len(y))
	return x.times(y)
}

// abbreviate returns a variable that equals p.
func (e *encoder) abbreviate(p polynomial) polynomial {
	name, isNew := e.auxiliary(OpAdd, NoPrimitive, p)
	if isNew {
		e.assert(e.vanishes(name.minus(p), true))
		e.natural[name.atom().Index] = e.isNatural(p)
	}
	return name
}

// divide names the quotient, and says that the remainder is smaller than the divisor and has the dividend's sign.
func (e *encoder) divide(op Op, typ Primitive, x, y polynomial, defined formula) meaning {
	var whole polynomial
	dividend := x
	if typ.IsUnsigned() && len(y) == 1 {
		whole, x = x.over(y[0])
	}
	quotient, isNew := e.auxiliary(OpDiv, typ, x, y)
	remainder := x.minus(e.multiply(quotient, y))
	if isNew {
		spare := y.minus(remainder).lessOne()
		if typ.IsUnsigned() {
			e.assert(linear.Any(e.notPositive(y), linear.All(e.notNegative(remainder), e.notNegative(spare))))
		} else {
			e.assertTruncation(x, y, remainder)
		}
	}
	if quotient = quotient.plus(whole); typ.IsUnsigned() && y.degree() > 0 {
		defined = linear.All(defined, e.notNegative(dividend.minus(quotient)))
	}
	if defined = linear.All(defined, e.inRange(quotient, typ)); op == OpDiv {
		return scalar(quotient, defined)
	}
	return scalar(remainder, defined)
}

func (e *encoder) assertTruncation(x, y, remainder polynomial) {
	for _, size := range []polynomial{y, y.negated()} {
		smaller := linear.All(e.notNegative(size.minus(remainder).lessOne()), e.notNegative(size.plus(remainder).lessOne()))
		e.assert(linear.Any(e.notPositive(size), smaller))
	}
	e.assert(linear.Any(
		linear.All(e.notNegative(x), e.notNegative(remainder)),
		linear.All(e.notPositive(x), e.notPositive(remainder)),
		e.vanishes(y, true)))
}
