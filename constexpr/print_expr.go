package constexpr

import (
	"cmp"
	"strconv"
)

// How tightly the forms of expression bind, beyond the binary operators.
const (
	rangeLevel      = 0
	comparisonLevel = 3
	castLevel       = 10
	prefixLevel     = 11
	postfixLevel    = 12
)

var binaryLevels = [OpOr + 1]int{
	OpOr: 1, OpAnd: 2, OpEq: 3, OpNe: 3, OpLt: 3, OpLe: 3, OpGt: 3, OpGe: 3, OpBitOr: 4, OpBitXor: 5, OpBitAnd: 6,
	OpShl: 7, OpShr: 7, OpAdd: 8, OpSub: 8, OpMul: 9, OpDiv: 9, OpRem: 9,
}

func levelOf(t *Term) int {
	switch t = asOperator(t); {
	case rangeSign(t) != "":
		return rangeLevel
	case t.Form == Binop:
		return binaryLevels[t.Op]
	case t.Form == Cast:
		return castLevel
	case t.Form == UnaryOp, t.Kind == Branch && t.Type.Kind == Ref, t.Kind == Value && t.Type.Prim.IsSigned() && t.Bits.isNegative():
		return prefixLevel
	}
	return postfixLevel
}

func (p *printer) operand(t *Term, level int) {
	if levelOf(t) < level {
		p.write("(")
		defer p.write(")")
	}
	p.term(t)
}

func (p *printer) expr(t *Term) {
	switch first := t.Args[0]; {
	case t.Form == Binop:
		p.binop(t)
	case t.Form == UnaryOp:
		p.write(t.Op.String())
		p.operand(first, prefixLevel)
	case t.Form == Cast:
		p.operand(first, castLevel)
		p.write(" as ")
		p.term(t.Type)
	case t.Op == OpField && t.Index == variantTest:
		p.list("matches!(", t.Args, p.term, ", "+t.Symbol.SymbolName()+" { .. })")
	case t.Op == OpField:
		p.operand(first, postfixLevel)
		p.write(".", cmp.Or(t.Name, strconv.Itoa(int(t.Index))))
	case t.Op == OpIndex:
		p.operand(first, postfixLevel)
		p.list("[", t.Args[1:], p.term, "]")
	default:
		p.call(t)
	}
}

func (p *printer) binop(t *Term) {
	left, level := t.Args[0], levelOf(t)
	switch {
	case (t.Op == OpLt || t.Op == OpShl) && endsInCast(left):
		// After a type, `<` would open its generic arguments.
		p.operand(left, postfixLevel)
	case level == comparisonLevel:
		p.operand(left, level+1)
	default:
		p.operand(left, level)
	}
	p.write(" ", t.Op.String(), " ")
	p.operand(t.Args[1], level+1)
}

func endsInCast(t *Term) bool {
	for t.Form == Binop && levelOf(t.Args[1]) > levelOf(t) {
		t = t.Args[1]
	}
	return t.Form == Cast
}
