package syntax

import (
	"tally/constexpr"
	"tally/lang/diag"
)

// primary = literal | path | macro | structLiteral | tuple | array | closure | jump | blockLike | '_'
func (p *parser) primary(r restriction) ID {
	p.skipAttributes()
	switch {
	case p.tok.startsPath():
		return p.pathExpression(r)
	case p.tok.isLiteral():
		return p.literal()
	case p.atBlockLike():
		return p.blockLike()
	}
	switch p.tok {
	case tLParen:
		return p.tuple()
	case tLBracket:
		return p.array()
	case tPipe, tOrOr, tMove:
		return p.closure(r)
	case tBreak, tContinue, tReturn:
		return p.jump(r)
	case tUnderscore:
		return p.leaf(Underscore)
	case tAsync:
		return p.leftOut("`async` is", func() ID {
			p.eat(tMove)
			return p.operand(r)
		})
	case tLet:
		if !p.first {
			p.mistake(p.start, p.end, "`let` is not an expression").
				Helpf("it starts a statement, or is the whole condition of an `if` or a `while`")
			return p.replace(p.letTest())
		}
	}
	return p.missing("an expression")
}

// literal takes a literal, which is an Error if it is malformed.
func (p *parser) literal() ID {
	var f fault
	kind := Bool
	switch word := p.word(); p.tok {
	case tInt:
		kind, f = Int, fault{0, len(word), numberFault(word, false)}
	case tFloat:
		kind, f = Float, fault{0, len(word), numberFault(word, true)}
	case tChar, tByte, tString, tByteString:
		kind, f = Char+Kind(p.tok-tChar), quotedFault(word)
	}
	if f.message != "" {
		p.report(diag.Syntax, p.start+int32(f.start), p.start+int32(f.end), f.message)
		kind = Error
	}
	return p.leaf(kind)
}

// signedLiteral = [ '-' ] literal
func (p *parser) signedLiteral() ID {
	start := p.start
	if !p.eat(tMinus) {
		return p.literal()
	}
	if !p.tok.isLiteral() {
		return p.missing("a number")
	}
	return p.withOp(p.add(Unary, start, p.literal()), constexpr.OpNeg)
}

func (p *parser) pathExpression(r restriction) ID {
	start, c := p.start, p.checkpoint()
	path := p.path(inValue)
	switch {
	case p.tok == tLBrace && r&noStruct == 0:
		return p.structLiteral(start, path)
	case p.tok == tLBrace && p.atFields():
		p.report(diag.Syntax, start, p.last, "a struct literal needs parentheses here")
		return p.structLiteral(start, path)
	case p.atMacroCall():
		return p.macro(start, path, c)
	}
	return path
}

// atFields reports whether the present brace cannot start a block, or the arms of a match.
func (p *parser) atFields() bool {
	ahead := p.lexer
	return p.advance(&ahead) == tIdent && (p.advance(&ahead) == tColon || ahead.tok == tComma)
}

// structLiteral = path '{' { ( name | integer ) ':' expression | name } [ '..' expression ] '}'
func (p *parser) structLiteral(start int32, path ID) ID {
	mark, mistakes := p.mark(), p.mistakes
	var base ID
	flags := p.delimited(func() ID {
		p.skipAttributes()
		start := p.start
		if p.eat(tDotDot) {
			if base = p.restOrBase(); p.tok == tComma {
				p.expect(tRBrace)
			}
			return 0
		}
		if p.tok != tIdent && p.tok != tInt {
			p.expected("a field")
			return 0
		}
		positional := p.tok == tInt
		name := p.leaf(Name)
		if p.eat(tColon) {
			return p.add(FieldInit, start, name, p.expression())
		}
		if positional || p.tok != tComma && p.tok != tRBrace && !p.first {
			return p.add(FieldInit, start, name, p.missing("`:` and a value"))
		}
		return p.flagged(p.add(FieldInit, start, name, p.twin(name)), Shorthand)
	})
	if p.mistakes > mistakes {
		flags = Broken
	}
	return p.flagged(p.collect(StructLit, start, mark, path, base), flags)
}

// restOrBase parses what follows the `..` of a struct literal. The target of an assignment needs nothing there.
func (p *parser) restOrBase() ID {
	if p.tok == tRBrace && p.peek() == tAssign {
		return p.add(Underscore, p.last)
	}
	return p.expression()
}

// tuple = '(' { expression } ')'
func (p *parser) tuple() ID {
	start, mark := p.start, p.mark()
	lone := false
	flags := p.delimited(func() ID {
		id := p.expression()
		lone = p.mark() == mark && p.tok != tComma
		return id
	})
	if !lone {
		return p.flagged(p.collect(Tuple, start, mark), flags)
	}
	value := p.pending[mark]
	p.pending = p.pending[:mark]
	return p.add(Paren, start, value)
}

// array = '[' elements
func (p *parser) array() ID {
	start, mark := p.start, p.mark()
	value, count, flags := p.elements(p.open(tRBracket))
	if count != 0 {
		return p.add(Repeat, start, value, count)
	}
	return p.flagged(p.collect(Array, start, mark), flags)
}

// elements = ( { expression } | expression ';' expression ) closer
// It pushes the elements of a list, or returns the value and the count of a repetition.
func (p *parser) elements(g group) (value, count ID, flags Flags) {
	mark := p.mark()
	flags = p.list(g, func() ID {
		element := p.expression()
		if p.mark() > mark || count != 0 || p.tok != tSemi || p.semicolonEndsStatement() {
			return element
		}
		p.next()
		if value, count = element, p.expression(); p.tok == tComma {
			p.expect(g.closer)
		}
		return 0
	})
	if count != 0 {
		p.pending = p.pending[:mark]
	}
	return value, count, flags
}

// semicolonEndsStatement tells that the bracket of `[a;` was left open.
func (p *parser) semicolonEndsStatement() bool {
	next := p.peek()
	return next == tLet || next == tRBrace || next == tEOF
}

// closure = [ 'move' ] '|' { pattern [ ':' type ] } '|' ( expression | '->' type block )
func (p *parser) closure(r restriction) ID {
	start, mark := p.start, p.mark()
	flags := p.eatFlag(tMove, Move)
	if p.tok != tPipe && p.tok != tOrOr {
		return p.missing("`|`")
	}
	flags |= p.list(p.open(tPipe), func() ID {
		p.skipAttributes()
		start := p.start
		return p.add(Param, start, p.singlePattern(), p.optionalAnnotation())
	})
	var body ID
	result := p.result()
	if result != 0 {
		body = p.plainBlock()
	} else {
		body = p.binary(assignLevel, r)
	}
	return p.flagged(p.collect(Closure, start, mark, result, body), flags)
}

func (p *parser) optionalAnnotation() ID {
	if p.tok != tColon {
		return 0
	}
	return p.annotation()
}

// jump = 'return' [ expression ] | 'break' [ label ] [ expression ] | 'continue' [ label ]
func (p *parser) jump(r restriction) ID {
	start, keyword := p.start, p.tok
	p.next()
	var label, value ID
	if keyword != tReturn && p.tok == tLifetime && p.peek() != tColon {
		label = p.leaf(Name)
	}
	if keyword == tContinue {
		return p.add(Continue, start, label)
	}
	if p.atExpression(r) {
		value = p.binary(assignLevel, r)
	}
	if keyword == tReturn {
		return p.add(Return, start, value)
	}
	return p.add(Break, start, label, value)
}
