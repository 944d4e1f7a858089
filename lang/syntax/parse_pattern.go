package syntax

// pattern = [ '|' ] singlePattern { '|' singlePattern }
func (p *parser) pattern() ID {
	p.eat(tPipe)
	start := p.start
	first := p.singlePattern()
	if p.tok != tPipe {
		return first
	}
	mark := p.mark()
	for p.push(first); p.eat(tPipe); {
		p.push(p.singlePattern())
	}
	return p.collect(OrPattern, start, mark)
}

func (p *parser) singlePattern() ID { return p.nest(p.barePattern) }

// singlePattern = '_' | '..' | binding | '&' [ 'mut' ] singlePattern | tuple | slice | bound [ range ] | range | pathPattern
func (p *parser) barePattern() ID {
	start, mark := p.start, p.mark()
	switch p.tok {
	case tUnderscore:
		return p.leaf(Underscore)
	case tRef, tMut:
		return p.binding()
	case tAmp, tAndAnd:
		p.split()
		flags := p.eatFlag(tMut, Mutable)
		return p.flagged(p.add(RefPattern, start, p.singlePattern()), flags)
	case tLParen:
		return p.parenthesized(TuplePattern, p.pattern)
	case tLBracket:
		flags := p.delimited(p.pattern)
		return p.flagged(p.collect(SlicePattern, start, mark), flags)
	case tDotDot, tDotDotEq:
		if p.tok == tDotDot && !startsRangeBound(p.peek()) {
			return p.leaf(RestPattern)
		}
		return p.rangePattern(start, 0)
	}
	if !startsRangeBound(p.tok) {
		return p.missing("a pattern")
	}
	isPath, isIdentifier := p.tok.startsPath(), p.tok == tIdent
	value := p.rangeBound()
	switch {
	case levels[p.tok] == rangeLevel:
		return p.rangePattern(start, value)
	case !isPath:
	case p.tok == tLParen:
		flags := p.delimited(p.pattern)
		return p.flagged(p.collect(VariantPattern, start, mark, value), flags)
	case p.tok == tLBrace && !p.atBodyAfterPattern():
		flags := p.delimited(p.fieldPattern)
		return p.flagged(p.collect(StructPattern, start, mark, value), flags)
	case p.atMacroCall():
		return p.leftOutMacro(start, p.textOf(value))
	case isIdentifier && p.kindOf(value) == Name:
		return p.add(Binding, start, value, p.subpattern())
	}
	return value
}

// atBodyAfterPattern tells the block after a half-typed `for x` from the fields of a struct.
func (p *parser) atBodyAfterPattern() bool {
	next := p.peek()
	return next == tLet || next == tIf || next == tFor
}

func startsRangeBound(tok token) bool { return tok.isLiteral() || tok == tMinus || tok.startsPath() }

// bound = [ '-' ] literal | path
func (p *parser) rangeBound() ID {
	switch {
	case p.tok.startsPath():
		return p.path(inValue)
	case startsRangeBound(p.tok):
		return p.signedLiteral()
	}
	return p.missing("the end of the range")
}

// range = '..' [ bound ] | '..=' bound
func (p *parser) rangePattern(start int32, left ID) ID {
	flags := p.rangeOperator()
	var right ID
	if flags == Inclusive || startsRangeBound(p.tok) {
		right = p.rangeBound()
	}
	return p.flagged(p.add(RangePattern, start, left, right), flags)
}

// binding = [ 'ref' ] [ 'mut' ] name subpattern
func (p *parser) binding() ID {
	start := p.start
	flags := p.eatFlag(tRef, ByRef) | p.eatFlag(tMut, Mutable)
	if p.tok != tIdent {
		return p.missing("a name")
	}
	return p.flagged(p.add(Binding, start, p.leaf(Name), p.subpattern()), flags)
}

// subpattern = [ '@' singlePattern ]
func (p *parser) subpattern() ID {
	if !p.eat(tAt) {
		return 0
	}
	return p.singlePattern()
}

// fieldPattern = '..' | ( name | integer ) ':' pattern | [ 'ref' ] [ 'mut' ] name
func (p *parser) fieldPattern() ID {
	p.skipAttributes()
	start := p.start
	if p.tok == tDotDot {
		rest := p.leaf(RestPattern)
		if p.tok == tComma {
			p.expect(tRBrace)
		}
		return rest
	}
	if (p.tok == tIdent || p.tok == tInt) && p.peek() == tColon {
		name := p.leaf(Name)
		p.next()
		return p.add(FieldPattern, start, name, p.pattern())
	}
	flags := p.eatFlag(tRef, ByRef) | p.eatFlag(tMut, Mutable)
	if p.tok != tIdent {
		p.expected("a field")
		return 0
	}
	name := p.leaf(Name)
	binding := p.flagged(p.add(Binding, start, p.twin(name), 0), flags)
	return p.flagged(p.add(FieldPattern, start, name, binding), Shorthand)
}
