package constexpr_test

import (
	"iter"
	"math/rand/v2"
	"slices"

	. "tally/constexpr"
)

// A generator makes random constants over one or two variables of integer types.
type generator struct {
	*rand.Rand
	typ Primitive
	// casts are the types that the constants pass through.
	casts     []Primitive
	variables []*Term
	// linear leaves out products of variables, division by them, and opaque operations.
	linear bool
}

func newGenerator(seed int, variable func(index int, name string, typ *Term) *Term) *generator {
	return newGeneratorOf(U8, I8, seed, variable)
}

func newGeneratorOf(unsigned, signed Primitive, seed int, variable func(int, string, *Term) *Term) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), casts: []Primitive{unsigned, signed, U16, I32}}
	g.typ, g.linear = pick(g, unsigned, signed), g.IntN(4) > 0
	g.variables = []*Term{variable(0, "A", g.typ.Type())}
	if g.IntN(2) == 0 {
		g.variables = append(g.variables, variable(1, "B", pick(g, g.typ, g.typ, unsigned, signed).Type()))
	}
	return g
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) literal(typ Primitive) *Term {
	n := int64(g.IntN(pick(g, 3, 5, 9, 9, 30, 256)))
	if typ.IsSigned() && g.IntN(4) == 0 {
		n = -n
	}
	return NewValue(typ.Type(), Wrap(typ, IntBits(n)))
}

func as(typ Primitive, t *Term) *Term {
	if t.Type.Prim == typ {
		return t
	}
	return NewCast(typ.Type(), t)
}

// number returns a constant whose concrete parts can be evaluated, as others are errors before any proof.
func (g *generator) number(typ Primitive, depth int) *Term {
	for {
		t := g.anyNumber(typ, depth)
		if _, failure := Fold(t, program{}); failure == nil {
			return t
		}
	}
}

func (g *generator) anyNumber(typ Primitive, depth int) *Term {
	if depth == 0 {
		if g.IntN(4) == 0 {
			return g.literal(typ)
		}
		return as(typ, pick(g, g.variables...))
	}
	left := g.number(typ, g.IntN(depth))
	switch choice := g.IntN(16); {
	case choice < 3 && !g.linear:
		return NewBinop(pick(g, OpMul, OpMul, OpDiv, OpRem), left, g.number(typ, depth-1))
	case choice < 4 && !g.linear:
		return NewBinop(pick(g, OpBitAnd, OpBitOr, OpBitXor, OpShl, OpShr), left, g.number(typ, depth-1))
	case choice < 5 && !g.linear:
		return call(pick(g, "square", "fussy"), left)
	case choice < 7:
		return NewBinop(pick(g, OpAdd, OpSub), left, g.number(typ, depth-1))
	case choice < 12:
		return NewBinop(pick(g, OpAdd, OpSub, OpMul, OpMul, OpDiv, OpDiv, OpRem, OpRem), g.number(typ, depth-1), g.literal(typ))
	case choice == 12 && typ.IsSigned():
		return NewUnary(OpNeg, left)
	case choice == 12:
		return NewBinop(OpShr, left, NewValue(U32.Type(), Bits{Lo: uint64(g.IntN(5))}))
	case choice == 13:
		return as(typ, g.condition(depth-1))
	}
	return as(typ, g.number(pick(g, g.casts...), depth-1))
}

func (g *generator) condition(depth int) *Term {
	switch choice := g.IntN(12); {
	case depth > 0 && choice < 4:
		return NewBinop(pick(g, OpAnd, OpAnd, OpOr, OpOr, OpOr, OpEq, OpBitXor, OpBitAnd, OpLe), g.condition(depth-1), g.condition(depth-1))
	case depth > 0 && choice == 4:
		return NewUnary(OpNot, g.condition(depth-1))
	}
	typ := pick(g, g.typ, g.typ, g.typ, I32)
	return NewBinop(pick(g, OpEq, OpNe, OpLt, OpLe, OpGt, OpGe), g.number(typ, g.IntN(depth+2)), g.number(typ, g.IntN(depth+1)))
}

func (g *generator) conditions(most int) []*Term {
	conditions := make([]*Term, g.IntN(most+1))
	for i := range conditions {
		conditions[i] = g.condition(g.IntN(3))
	}
	return conditions
}

// A point gives each variable a value, by its index.
type point [2]int64

// points yields the points that meet the conditions. Those on one variable are tried once for each of its values.
func (g *generator) points(conditions ...*Term) iter.Seq[point] {
	values := [2][]int64{{0}, {0}}
	for i, variable := range g.variables {
		var own []*Term
		conditions = slices.DeleteFunc(slices.Clone(conditions), func(t *Term) bool {
			isOwn := true
			Walk(t, func(part *Term) bool {
				isOwn = isOwn && (part == variable || !slices.Contains(g.variables, part))
				return isOwn
			})
			if isOwn {
				own = append(own, t)
			}
			return isOwn
		})
		values[i] = nil
		for n := range int64(256) {
			if n = wrapTo(variable.Type.Prim, n); (point{n, n}).meets(own...) {
				values[i] = append(values[i], n)
			}
		}
	}
	return func(yield func(point) bool) {
		for _, b := range values[1] {
			for _, a := range values[0] {
				if at := (point{a, b}); at.meets(conditions...) && !yield(at) {
					return
				}
			}
		}
	}
}

func (g *generator) canMeet(conditions ...*Term) bool {
	for range g.points(conditions...) {
		return true
	}
	return false
}

func wrapTo(p Primitive, n int64) int64 {
	spare := 64 - p.Width()
	if p.IsSigned() {
		return n << spare >> spare
	}
	return int64(uint64(n) << spare >> spare)
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// value evaluates a constant by the plainest means, and reports false if it panics.
func (at point) value(t *Term) (int64, bool) {
	switch {
	case t.Kind == Value:
		return int64(t.Bits.Lo), true
	case t.Kind != Expr:
		return at[t.Index], true
	case t.Form == FunctionCall:
		n, ok := at.value(t.Args[1])
		if t.Args[0].Type.Symbol == item("square") {
			return wrapTo(t.Type.Prim, n*n), ok
		}
		return n, ok && n != 0
	}
	p := t.Type.Prim
	a, ok := at.value(t.Args[0])
	switch {
	case !ok || t.Op == OpAnd && a == 0 || t.Op == OpOr && a == 1:
		return a, ok
	case t.Form == Cast:
		return wrapTo(p, a), true
	case t.Op == OpNot:
		return 1 - a, true
	case t.Op == OpNeg:
		return -a, wrapTo(p, -a) == -a
	}
	b, ok := at.value(t.Args[1])
	if !ok || (t.Op == OpDiv || t.Op == OpRem) && (b == 0 || wrapTo(p, a/b) != a/b) || t.Op.IsShift() && (b < 0 || b >= int64(p.Width())) {
		return 0, false
	}
	n := operate(t.Op, a, b)
	return wrapTo(p, n), wrapTo(p, n) == n || t.Op == OpShl
}

func operate(op Op, a, b int64) int64 {
	switch op {
	case OpAdd:
		return a + b
	case OpSub:
		return a - b
	case OpMul:
		return a * b
	case OpDiv:
		return a / b
	case OpRem:
		return a % b
	case OpShl:
		return a << b
	case OpShr:
		return a >> b
	case OpBitAnd, OpAnd:
		return a & b
	case OpBitOr, OpOr:
		return a | b
	case OpBitXor:
		return a ^ b
	}
	return truth([...]bool{a == b, a != b, a < b, a <= b, a > b, a >= b}[op-OpEq])
}

func (at point) meets(conditions ...*Term) bool {
	for _, condition := range conditions {
		if n, ok := at.value(condition); !ok || n == 0 {
			return false
		}
	}
	return true
}
