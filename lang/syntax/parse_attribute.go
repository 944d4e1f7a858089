package syntax

func (p *parser) atInnerAttribute() bool { return p.tok == tPound && p.peek() == tBang }

// attributes = { attribute }
func (p *parser) attributes() ID {
	if p.tok != tPound {
		return 0
	}
	start, mark := p.start, p.mark()
	for p.tok == tPound {
		p.push(p.attribute())
	}
	return p.collect(List, start, mark)
}

// skipAttributes takes attributes in a place where none means anything.
func (p *parser) skipAttributes() {
	if p.tok == tPound {
		c := p.checkpoint()
		p.attributes()
		p.discard(c)
	}
}

// attribute = '#' [ '!' ] '[' meta ']'
func (p *parser) attribute() ID {
	start := p.start
	p.next()
	p.eat(tBang)
	if p.tok != tLBracket {
		p.expect(tLBracket)
		return 0
	}
	g, mark := p.open(tRBracket), p.mark()
	if !p.atWordToken() {
		p.expected("the name of an attribute")
	}
	name := p.metaName()
	if p.tok == tLParen {
		p.delimited(p.metaArgument)
	} else {
		p.skipMeta()
	}
	p.close(g)
	return p.collect(Attribute, start, mark, name)
}

func (p *parser) atWordToken() bool { return p.tok == tIdent || p.tok.class() == KeywordToken }

// metaName takes a path and returns its last segment.
func (p *parser) metaName() ID {
	for p.eat(tPathSep); p.atWordToken() && p.peek() == tPathSep; p.next() {
		p.next()
	}
	if !p.atWordToken() {
		return p.add(Name, p.last)
	}
	return p.leaf(Name)
}

// metaArgument = path [ '(' { metaArgument } ')' ] | integer | any other tokens, which are ignored
func (p *parser) metaArgument() (id ID) {
	start, mark := p.start, p.mark()
	switch {
	case p.tok == tInt:
		id = p.literal()
	case p.atWordToken() || p.tok == tPathSep:
		if id = p.metaName(); p.tok == tLParen && p.depth < maxDepth {
			p.depth++
			p.delimited(p.metaArgument)
			p.depth--
			id = p.collect(Attribute, start, mark, id)
		}
	}
	p.skipMeta()
	return id
}

var closerOf = map[token]token{tLParen: tRParen, tLBracket: tRBracket, tLBrace: tRBrace}

// skipMeta skips to the end of an attribute or of one of its arguments. What it skips must be tokens, and balanced.
func (p *parser) skipMeta() {
	var closers []token
	for ; len(closers) > 0 || p.tok != tComma; p.next() {
		last := len(closers) - 1
		switch {
		case last >= 0 && p.tok == closers[last]:
			closers = closers[:last]
		case p.tok.isOpener():
			closers = append(closers, closerOf[p.tok])
		case p.tok == tEOF || p.tok == tInvalid || p.tok.isCloser() || p.first && p.mayStartItem() && (last < 0 || p.atBoundary()):
			if last >= 0 {
				p.expected(quote(spellings[closers[last]]))
			}
			return
		}
	}
}
