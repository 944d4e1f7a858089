package syntax

import "tally/lang/diag"

// genericParams = [ '<' { genericParam } '>' ]
func (p *parser) genericParams() ID {
	start, mark := p.start, p.mark()
	var g group
	switch {
	case p.tok == tLt:
		g = p.open(tGt)
	case p.tok == tConst && !p.first && p.peek() == tIdent:
		p.expected("`<`").WithFix("Add `<`", p.insertion(p.start, "<"))
		g = group{tGt, start, p.margin, false}
	default:
		return 0
	}
	flags := p.list(g, p.genericParam)
	return p.flagged(p.collect(List, start, mark), flags)
}

// genericParam = outlives | 'const' name ':' type [ '=' argument ] | name [ ':' bounds ] [ '=' type ]
func (p *parser) genericParam() ID {
	p.skipAttributes()
	start := p.start
	var value ID
	switch {
	case p.tok == tLifetime:
		p.outlives()
	case p.eat(tConst):
		name, typ := p.name(), p.annotation()
		if p.eat(tAssign) {
			value = p.argument()
		}
		return p.add(ConstParam, start, name, typ, value)
	case p.tok == tIdent:
		name, bounds := p.leaf(Name), p.optionalBounds()
		if p.eat(tAssign) {
			value = p.typ()
		}
		return p.add(TypeParam, start, name, bounds, value)
	default:
		p.expected("a generic parameter")
	}
	return 0
}

// outlives = lifetime [ ':' { lifetime '+' } ]
func (p *parser) outlives() {
	p.next()
	for more := p.eat(tColon); more; {
		more = p.eat(tLifetime) && p.eat(tPlus)
	}
}

// binder = [ 'for' genericParams ]
func (p *parser) binder() ID {
	if !p.eat(tFor) {
		return 0
	}
	if p.tok != tLt {
		p.expect(tLt)
	}
	return p.genericParams()
}

func (p *parser) optionalBounds() ID {
	if !p.eat(tColon) {
		return 0
	}
	return p.bounds()
}

// bounds = { bound '+' }
func (p *parser) bounds() ID {
	start, mark := p.start, p.mark()
	for p.tok.startsPath() || p.tok == tLifetime || p.tok == tQuestion || p.tok == tFor || p.tok == tLParen {
		if !p.eat(tLifetime) {
			p.push(p.bound())
		}
		if !p.eat(tPlus) {
			break
		}
	}
	return p.collect(List, start, mark)
}

// bound = '(' bound ')' | binder [ '?' ] path
func (p *parser) bound() ID {
	return p.nest(func() ID {
		if p.tok == tLParen {
			g := p.open(tRParen)
			bound := p.bound()
			p.closeAfter(g)
			return bound
		}
		start := p.start
		binder, flags := p.binder(), p.eatFlag(tQuestion, Relaxed)
		if !p.tok.startsPath() {
			return p.missing("a trait")
		}
		trait := p.flagged(p.path(inBound), flags)
		if binder == 0 {
			return trait
		}
		return p.add(BinderBound, start, binder, trait)
	})
}

// where = [ 'where' { clause ',' } ]
func (p *parser) whereClauses() ID {
	start, mark, mistakes := p.start, p.mark(), p.mistakes
	if !p.eat(tWhere) {
		return 0
	}
	for p.tok != tLBrace && p.tok != tSemi && p.tok != tAssign && p.tok != tEOF && !p.tok.isCloser() {
		if p.atBoundary() && p.atItem() && p.peek() == tIdent {
			break
		}
		p.push(p.clause())
		if p.eat(tComma) {
			continue
		}
		if p.tok != tIdent || p.recovering || p.atBoundary() {
			break
		}
		p.expect(tComma)
	}
	if p.mistakes > mistakes {
		return p.flagged(p.collect(List, start, mark), Broken)
	}
	return p.collect(List, start, mark)
}

// clause = outlives | 'const' block | binder type ':' bounds
func (p *parser) clause() ID {
	start := p.start
	switch {
	case p.tok == tLifetime:
		p.outlives()
		return 0
	case p.eat(tConst):
		if p.tok != tLBrace {
			return p.bareCondition(start, "{ ")
		}
		return p.add(ConstClause, start, p.nest(p.plainBlock))
	case p.tok != tFor && p.atCondition():
		return p.bareCondition(start, "const { ")
	}
	c, binder := p.checkpoint(), p.binder()
	if p.tok == tConst && p.peek() == tLBrace {
		p.mistake(start, p.end, "`for<..>` goes before a bound, and cannot go before a condition")
		p.next()
		p.skip()
		p.discard(c)
		return 0
	}
	typ := p.typ()
	p.expect(tColon)
	return p.add(BoundClause, start, binder, typ, p.bounds())
}

// atCondition tells `N > 0` from a bound, by a comparison or an unmatched angle bracket before the clause's colon.
func (p *parser) atCondition() bool {
	const farthest = 200
	ahead, angles, brackets, previous := p.lexer, 0, 0, tEOF
	for range farthest {
		switch tok := ahead.tok; {
		case tok == tEOF:
			return angles > 0
		case tok.isOpener() && (tok != tLBrace || brackets > 0 || angles > 0 && (previous == tLt || previous == tComma)):
			brackets++
		case brackets > 0:
			if tok.isCloser() {
				brackets--
			}
		case tok == tEq || tok == tNe || tok == tLe || tok == tGe || tok == tOrOr || tok == tAndAnd && previous == tIdent:
			return true
		case tok == tLt || tok == tShl:
			angles += int(ahead.end - ahead.start)
		case tok == tGt || tok == tShr:
			if angles -= int(ahead.end - ahead.start); angles < 0 {
				return true
			}
		case tok == tColon || tok == tLBrace || tok == tSemi || tok.isCloser() || tok == tComma && angles == 0:
			return angles > 0
		}
		previous = ahead.tok
		p.advance(&ahead)
	}
	return false
}

// bareCondition parses a condition that lacks its opening text and its closing brace.
func (p *parser) bareCondition(start int32, opening string) ID {
	from, mistakes := p.start, p.mistakes
	condition := p.binary(orLevel, noStruct)
	if p.mistakes == mistakes {
		p.report(diag.Syntax, from, p.last, "a condition in a `where` clause is written `const { .. }`").
			WithFix("Wrap it in `const { }`", p.insertion(from, opening), p.insertion(p.last, " }"))
	}
	return p.flagged(p.add(ConstClause, start, condition), Bare)
}

// genericArguments = '<' { lifetime | binding | argument } '>'
// They are absent if there are only lifetimes.
func (p *parser) genericArguments() ID {
	start, mark := p.start, p.mark()
	flags := p.list(p.open(tGt), func() ID {
		if p.eat(tLifetime) {
			return 0
		}
		start := p.start
		argument := p.argument()
		switch {
		case p.kindOf(argument) != Name:
		case p.eat(tAssign):
			return p.add(AssocBinding, start, argument, p.typ(), 0)
		case p.eat(tColon):
			return p.add(AssocBinding, start, argument, 0, p.bounds())
		}
		return argument
	})
	if p.mark() == mark && flags == 0 {
		return 0
	}
	return p.flagged(p.collect(List, start, mark), flags)
}

// argument = type | [ '-' ] literal | block | an array that starts with a literal
// Any other expression is understood too, and told to wear braces.
func (p *parser) argument() ID {
	start, mistakes := p.start, p.mistakes
	var value ID
	switch {
	case p.tok == tLBrace:
		return p.nest(p.plainBlock)
	case p.tok.isLiteral() || p.tok == tMinus && p.peek().isLiteral():
		value = p.signedLiteral()
	case p.tok == tLBracket && p.atConstant():
		value = p.nest(p.array)
	case p.atConstant():
		return p.unbraced(start, mistakes, p.binary(orLevel, noAngle))
	default:
		if value = p.typ(); p.kindOf(value) != Name && p.kindOf(value) != Path {
			return value
		}
	}
	if !p.first && (p.tok == tDot || p.tok == tLParen && p.start == p.last || p.level(noAngle) >= orLevel) {
		return p.unbraced(start, mistakes, p.binaryRest(start, p.postfix(start, value), orLevel, noAngle))
	}
	return value
}

// atConstant reports whether the first tokens of an argument cannot be those of a type.
func (p *parser) atConstant() bool {
	ahead, opened := p.lexer, 0
	for ; opened < maxDepth && (ahead.tok == tLBracket || ahead.tok == tLParen || ahead.tok == tAmp); opened++ {
		p.advance(&ahead)
	}
	switch ahead.tok {
	case tBang:
		return p.advance(&ahead) == tIdent
	case tIdent:
		return p.tok == tLParen && p.advance(&ahead) >= tPlus && ahead.tok <= tPercent
	}
	return ahead.tok == tMinus || ahead.tok.isLiteral()
}

// unbraced reports a constant argument that needs braces, and returns the Block that they would make.
func (p *parser) unbraced(start int32, mistakes int, value ID) ID {
	if p.mistakes == mistakes {
		p.report(diag.Syntax, start, p.last, "an expression as a generic argument needs braces").
			WithFix("Add the braces", p.insertion(start, "{ "), p.insertion(p.last, " }"))
	}
	return p.add(Block, start, 0, value)
}
