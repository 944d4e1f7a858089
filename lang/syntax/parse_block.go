package syntax

func (p *parser) plainBlock() ID { return p.block(p.start, 0) }

// block = '{' { statement } [ expression ] '}'
func (p *parser) block(start int32, label ID) ID {
	g, ok := p.openBrace()
	if !ok {
		return p.add(Error, p.last)
	}
	mark, inParams := p.mark(), p.inParams
	p.inParams = false
	var tail ID
	var flags Flags
	for p.more(g) {
		p.recovering = false
		statement, isTail, lost := p.statement(g)
		if flags |= lost; isTail {
			tail = statement
			break
		}
		p.push(statement)
	}
	p.inParams = inParams
	flags |= p.close(g)
	return p.flagged(p.collect(Block, start, mark, label, tail), flags)
}

// statement = ';' | item | attributes ( let | expression ';' | blockLike )
// An expression that ends the block is returned bare. The flag is Broken if some text was skipped.
func (p *parser) statement(block group) (id ID, isTail bool, lost Flags) {
	if p.eat(tSemi) {
		return 0, false, 0
	}
	if p.atNestedItem() {
		return p.itemRef(inBlock), false, 0
	}
	start := p.start
	isInner, attributes := p.atInnerAttribute(), p.attributes()
	if p.tok == tLet {
		id = p.let(start, attributes)
		lost = p.endStatement(start)
		p.nodes[id].end = p.last - p.base
		return id, false, lost
	}
	if isInner && (p.tok == tRBrace || p.atItem()) {
		return 0, false, 0 // they are the block's own
	}
	mistakes := p.mistakes
	value, complete := p.leadingExpression()
	switch {
	case p.eat(tSemi):
		return p.flagged(p.add(Statement, start, attributes, value), Semicolon), false, 0
	case p.ends(block):
		return value, true, 0
	case complete && p.start > start:
		return p.add(Statement, start, attributes, value), false, 0
	}
	if !p.first && p.mistakes == mistakes {
		value = p.replace(value) // only the start of what was meant
	}
	lost = p.endStatement(start)
	return p.flagged(p.add(Statement, start, attributes, value), Semicolon), false, lost
}

// atNestedItem reports whether an item starts here, perhaps with attributes.
func (p *parser) atNestedItem() bool {
	if p.tok != tPound {
		return p.atItem()
	}
	if p.atInnerAttribute() {
		return false
	}
	l, last, mistakes, c := p.lexer, p.last, p.mistakes, p.checkpoint()
	p.attributes()
	isItem := p.atItem()
	p.forget(c)
	l.reach = p.reach
	p.lexer, p.last, p.mistakes, p.recovering = l, last, mistakes, false
	return isItem
}

// endStatement takes the semicolon of the statement that began at start. It returns Broken if it had to skip text.
func (p *parser) endStatement(start int32) Flags {
	if p.expect(tSemi) || p.start > start && (p.tok == tLet || p.tok == tRBrace || p.atBoundary()) {
		return 0
	}
	p.skipPast(tSemi, start)
	return Broken
}

// let = 'let' pattern [ ':' type ] [ '=' expression [ 'else' block ] ]
func (p *parser) let(start int32, attributes ID) ID {
	p.next()
	pattern, typ := p.pattern(), p.optionalAnnotation()
	var value, otherwise ID
	if p.eat(tAssign) {
		if value = p.wholeValue(); p.eat(tElse) {
			otherwise = p.nest(p.plainBlock)
		}
	} else if p.tok != tSemi {
		value = p.missing("`=` or `;`")
	}
	return p.add(Let, start, attributes, pattern, typ, value, otherwise)
}

// leadingExpression parses the expression of a statement or an arm. One that is a block is complete at its brace.
func (p *parser) leadingExpression() (value ID, complete bool) {
	start := p.start
	switch {
	case p.atBlockLike():
		value = p.nest(p.blockLike)
	case p.tok == tIdent && p.at(int(p.end)) == '!' && p.atBracedMacro():
		value = p.nest(func() ID { return p.pathExpression(0) })
	default:
		return p.expression(), false
	}
	if p.tok != tDot && p.tok != tQuestion {
		return value, true
	}
	return p.binaryRest(start, p.postfix(start, value), assignLevel, 0), false
}

func (p *parser) atBlockLike() bool {
	switch p.tok {
	case tLBrace, tIf, tMatch, tWhile, tLoop, tFor, tLifetime:
		return true
	case tConst, tUnsafe:
		return p.peek() == tLBrace
	}
	return false
}

// blockLike = if | match | 'const' block | [ label ':' ] ( block | while | loop | for )
func (p *parser) blockLike() ID {
	start := p.start
	switch p.tok {
	case tIf:
		return p.ifChain()
	case tMatch:
		return p.match()
	case tConst:
		p.next()
		return p.add(ConstBlock, start, p.plainBlock())
	case tUnsafe:
		return p.leftOut("`unsafe` is", p.plainBlock)
	}
	var label ID
	if p.tok == tLifetime {
		label = p.leaf(Name)
		p.expect(tColon)
	}
	switch {
	case p.eat(tWhile):
		return p.add(While, start, label, p.condition(), p.plainBlock())
	case p.eat(tLoop):
		return p.add(Loop, start, label, p.plainBlock())
	case p.eat(tFor):
		pattern := p.pattern()
		p.expect(tIn)
		return p.add(For, start, label, pattern, p.head(), p.plainBlock())
	}
	return p.block(start, label)
}

// ifChain = 'if' condition block { 'else' 'if' condition block } [ 'else' block ]
func (p *parser) ifChain() ID {
	// Each link waits on the stack as its start, its condition and its block, until its `else` is known.
	const link = 3
	mark := p.mark()
	var otherwise ID
	for {
		start := p.start
		p.next()
		condition, body := p.condition(), p.plainBlock()
		p.pending = append(p.pending, ID(start), condition, body)
		if !p.eat(tElse) {
			if p.kindOf(body) == Error {
				otherwise = p.add(Error, p.last) // the `else` may be lost with the block
			}
			break
		}
		if p.tok != tIf {
			otherwise = p.plainBlock()
			break
		}
	}
	for top := p.mark() - link; top >= mark; top -= link {
		otherwise = p.add(If, int32(p.pending[top]), p.pending[top+1], p.pending[top+2], otherwise)
	}
	p.pending = p.pending[:mark]
	return otherwise
}

// condition = letTest | expression
func (p *parser) condition() ID {
	if p.tok != tLet {
		return p.head()
	}
	test := p.letTest()
	if p.tok == tAndAnd || p.tok == tOrOr {
		p.mistake(p.start, p.end, "a `let` must be the whole condition").Helpf("test the rest in an inner `if`")
	}
	return test
}

// letTest = 'let' pattern '=' expression
func (p *parser) letTest() ID {
	start := p.start
	p.next()
	pattern := p.pattern()
	p.expect(tAssign)
	if p.tok == tLBrace && p.recovering {
		return p.add(LetTest, start, pattern, p.missing("an expression"))
	}
	value := p.binary(compareLevel, noStruct)
	if levels[p.tok] == rangeLevel {
		value = p.rangeRest(p.startOf(value), value, noStruct)
	}
	return p.add(LetTest, start, pattern, value)
}

// head parses the expression before the braces of an `if`, a loop or a `match`.
func (p *parser) head() ID {
	if p.tok == tLBrace && p.recovering {
		return p.missing("an expression")
	}
	value := p.binary(assignLevel, noStruct)
	if p.tok != tLBrace && !p.first && !p.recovering {
		return p.replace(value)
	}
	return value
}

// match = 'match' expression '{' { arm } '}'
func (p *parser) match() ID {
	start := p.start
	p.next()
	value, mark := p.head(), p.mark()
	g, ok := p.openBrace()
	if !ok {
		return p.flagged(p.add(Match, start, value), Broken)
	}
	mistakes := p.mistakes
	for p.more(g) {
		p.recovering = false
		p.push(p.arm(g))
	}
	flags := p.close(g)
	if p.mistakes > mistakes {
		flags = Broken
	}
	return p.flagged(p.collect(Match, start, mark, value), flags)
}

// arm = pattern [ 'if' expression ] '=>' ( expression ',' | blockLike [ ',' ] )
func (p *parser) arm(match group) ID {
	start := p.start
	p.skipAttributes()
	pattern := p.pattern()
	var guard ID
	if p.eat(tIf) {
		guard = p.expression()
	}
	if !p.expect(tFatArrow) {
		if p.skipTo(tFatArrow, tComma); !p.eat(tFatArrow) {
			arm := p.add(Arm, start, pattern, guard, p.add(Error, p.last))
			p.skipPast(tComma, start)
			return arm
		}
	}
	body, complete := p.leadingExpression()
	if complete && p.kindOf(body) != Block && levels[p.tok] != noLevel && !p.first {
		body, complete = p.binaryRest(p.startOf(body), body, assignLevel, 0), false
	}
	arm := p.add(Arm, start, pattern, guard, body)
	if !p.eat(tComma) && !complete && !p.ends(match) {
		p.expect(tComma)
		p.skipPast(tComma, start)
	}
	return arm
}
