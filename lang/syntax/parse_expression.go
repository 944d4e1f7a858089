package syntax

import (
	"tally/constexpr"
	"tally/lang/diag"
)

// restriction names the tokens that end an expression because its surroundings need them.
type restriction uint8

const (
	noStruct restriction = 1 << iota // { starts a block
	noAngle                          // > ends generic arguments
)

// The levels of precedence, from the loosest.
const (
	noLevel = iota
	assignLevel
	rangeLevel
	orLevel
	andLevel
	compareLevel
	bitOrLevel
	bitXorLevel
	bitAndLevel
	shiftLevel
	sumLevel
	productLevel
	castLevel
)

var levels = [256]uint8{
	tAssign: assignLevel, tPlusAssign: assignLevel, tMinusAssign: assignLevel, tStarAssign: assignLevel,
	tSlashAssign: assignLevel, tPercentAssign: assignLevel, tAmpAssign: assignLevel, tPipeAssign: assignLevel,
	tCaretAssign: assignLevel, tShlAssign: assignLevel, tShrAssign: assignLevel,
	tDotDot: rangeLevel, tDotDotEq: rangeLevel, tEllipsis: rangeLevel, tOrOr: orLevel, tAndAnd: andLevel,
	tEq: compareLevel, tNe: compareLevel, tLt: compareLevel, tLe: compareLevel, tGt: compareLevel, tGe: compareLevel,
	tPipe: bitOrLevel, tCaret: bitXorLevel, tAmp: bitAndLevel, tShl: shiftLevel, tShr: shiftLevel,
	tPlus: sumLevel, tMinus: sumLevel, tStar: productLevel, tSlash: productLevel, tPercent: productLevel,
	tAs: castLevel,
}

// level returns the precedence of the present token as a binary operator.
func (p *parser) level(r restriction) uint8 {
	if r&noAngle != 0 && p.tok.startsWithGt() {
		return noLevel
	}
	return levels[p.tok]
}

func (p *parser) expression() ID { return p.binary(assignLevel, 0) }

// wholeValue parses the value of a `let` or a constant. Followed by stray text it is only a part, and so an Error.
func (p *parser) wholeValue() ID {
	mistakes := p.mistakes
	value := p.expression()
	ended := p.first || p.tok == tEOF || p.tok.isCloser() || p.tok == tSemi || p.tok == tElse || p.tok == tWhere
	if ended || p.mistakes > mistakes || p.tok == tLet || p.mayStartItem() {
		return value
	}
	return p.replace(value)
}

// binary parses an expression whose operators are of the given level or tighter.
func (p *parser) binary(lowest uint8, r restriction) ID {
	start := p.start
	var left ID
	if levels[p.tok] != rangeLevel {
		left = p.operand(r)
	} else if left = p.nest(func() ID { return p.rangeRest(start, 0, r) }); lowest > assignLevel {
		return left
	}
	return p.binaryRest(start, left, lowest, r)
}

// binaryRest takes the operators that follow a left operand.
func (p *parser) binaryRest(start int32, left ID, lowest uint8, r restriction) ID {
	for previous := uint8(noLevel); ; {
		level, operator := p.level(r), p.tok
		if level < lowest {
			return left
		}
		if level == previous && (level == compareLevel || level == rangeLevel) {
			return p.chained(start, left, r)
		}
		previous = level
		if level == rangeLevel {
			left = p.rangeRest(start, left, r)
			continue
		}
		p.next()
		switch level {
		case castLevel:
			left = p.add(Cast, start, left, p.typ())
		case assignLevel:
			right := p.nest(func() ID { return p.binary(assignLevel, r) })
			if left = p.add(Assign, start, left, right); operator != tAssign {
				p.withOp(left, constexpr.OpAdd+constexpr.Op(operator-tPlusAssign))
			}
		default:
			right := p.binary(level+1, r)
			left = p.withOp(p.add(Binary, start, left, right), constexpr.OpAdd+constexpr.Op(operator-tPlus))
		}
	}
}

// chained reports the second operator of a < b < c or a..b..c, and takes the rest of the chain.
func (p *parser) chained(start int32, left ID, r restriction) ID {
	switch d := p.mistake(p.start, p.end, quote(p.word())+" cannot be chained with the operator before it"); {
	case p.nodes[left].op == constexpr.OpLt && p.tok == tGt:
		d.Helpf("generic arguments in an expression are written `::<..>`")
	case p.kindOf(left) == Binary:
		d.Helpf("join two comparisons with `&&`")
	}
	for level := p.level(r); p.level(r) == level; {
		p.next()
		p.eat(tPathSep)
		p.binary(level+1, r)
	}
	return p.add(Error, start)
}

// range = [ expression ] ( '..' [ expression ] | '..=' expression )
func (p *parser) rangeRest(start int32, left ID, r restriction) ID {
	flags := p.rangeOperator()
	var right ID
	if flags == Inclusive || p.atExpression(r) {
		right = p.binary(orLevel, r)
	}
	return p.flagged(p.add(Range, start, left, right), flags)
}

func (p *parser) rangeOperator() Flags {
	if p.tok == tEllipsis {
		p.report(diag.Syntax, p.start, p.end, "an inclusive range is written `..=`").
			WithFix("Write `..=`", diag.Edit{Place: p.stretch(p.start, p.end), Text: "..="})
	}
	if p.eat(tDotDot) {
		return 0
	}
	p.next()
	return Inclusive
}

// atExpression reports whether an expression starts here.
func (p *parser) atExpression(r restriction) bool {
	switch p.tok {
	case tLBrace:
		return r&noStruct == 0
	case tLParen, tLBracket, tMinus, tBang, tStar, tAmp, tAndAnd, tPipe, tOrOr, tDotDot, tDotDotEq, tLifetime, tPound,
		tUnderscore, tIf, tMatch, tWhile, tLoop, tFor, tBreak, tContinue, tReturn, tMove, tConst, tUnsafe, tAsync:
		return true
	}
	return p.tok.startsPath() || p.tok.isLiteral()
}

// operand = { '-' | '!' | '*' | '&' [ 'mut' ] } primary postfix
func (p *parser) operand(r restriction) (id ID) {
	if p.depth > maxDepth {
		return p.skipTooDeep()
	}
	p.depth++
	switch start := p.start; p.tok {
	case tMinus:
		id = p.unary(constexpr.OpNeg, r)
	case tBang:
		id = p.unary(constexpr.OpNot, r)
	case tStar:
		id = p.unary(constexpr.OpDeref, r)
	case tAmp, tAndAnd:
		id = p.borrow(r)
	default:
		// A closure or a jump has taken all that may follow it: in `|| a as T.f()` the call is not the closure's.
		if id = p.primary(r); p.kindOf(id) != Closure && p.kindOf(id) != Return && p.kindOf(id) != Break {
			id = p.postfix(start, id)
		}
	}
	p.depth--
	return id
}

func (p *parser) unary(op constexpr.Op, r restriction) ID {
	start := p.start
	p.next()
	return p.withOp(p.add(Unary, start, p.operand(r)), op)
}

func (p *parser) borrow(r restriction) ID {
	start := p.start
	p.split()
	if p.atWord("raw") && (p.peek() == tConst || p.peek() == tMut) {
		return p.leftOut("`&raw` is", func() ID {
			p.next()
			return p.operand(r)
		})
	}
	flags := p.eatFlag(tMut, Mutable)
	return p.flagged(p.add(Borrow, start, p.operand(r)), flags)
}

// postfix = { '?' | arguments | '[' expression ']' | '.' member }
func (p *parser) postfix(start int32, value ID) ID {
	for {
		switch p.tok {
		case tQuestion:
			p.next()
			value = p.add(Try, start, value)
		case tLParen:
			mark, flags := p.mark(), p.delimited(p.expression)
			value = p.flagged(p.collect(Call, start, mark, value), flags)
		case tLBracket:
			g, index := p.open(tRBracket), p.expression()
			p.closeAfter(g)
			value = p.add(Index, start, value, index)
		case tDot:
			p.next()
			value = p.member(start, value)
		default:
			return value
		}
	}
}

// member = integer | name [ [ '::' genericArguments ] arguments ]
func (p *parser) member(start int32, value ID) ID {
	switch p.tok {
	case tInt, tFloat:
		if end := p.digitsEnd(int(p.start)); p.at(end) == '.' {
			p.end = int32(end) // in pair.0.1 the lexer saw a float
		}
		return p.add(Field, start, value, p.leaf(Name))
	case tAwait:
		p.unsupported(p.start, p.end, "`.await` is")
		p.next()
		return p.add(Error, start)
	case tIdent:
	default:
		p.expected("a field or a method")
		return p.add(Field, start, value, p.add(Name, p.last))
	}
	name, mark := p.leaf(Name), p.mark()
	var generics ID
	switch turbofish := p.eat(tPathSep); {
	case turbofish && p.tok != tLt && p.tok != tShl:
		p.expect(tLt)
	case turbofish || p.lacksTurbofish():
		generics = p.genericArguments()
	case p.tok != tLParen:
		return p.add(Field, start, value, name)
	}
	flags := Broken
	if p.tok == tLParen {
		flags = p.delimited(p.expression)
	} else {
		p.expect(tLParen)
	}
	return p.flagged(p.collect(MethodCall, start, mark, value, name, generics), flags)
}
