package syntax

// leftOutItem reports and skips an item of Rust that Tally lacks. It returns 0 at any other, and after the `unsafe` of
// a trait or an impl, which serve without it.
func (p *parser) leftOutItem() ID {
	start, end := p.start, p.end
	switch {
	case p.tok == tAsync || p.tok == tUnsafe || p.tok == tExtern:
		p.unsupported(start, end, quote(p.word())+" is")
		for p.tok == tAsync || p.tok == tUnsafe || p.tok == tExtern || p.tok == tString {
			p.next()
		}
		switch p.tok {
		case tImpl, tTrait:
			return 0
		case tLBrace:
			return p.foreignBlock()
		}
	case p.tok == tStatic && p.peek() == tMut:
		p.next()
		p.unsupported(start, p.end, "`static mut` is")
	case p.tok != tIdent:
		return 0
	case p.word() == "union" && p.peek() == tIdent:
		p.unsupported(start, end, "`union` is").Helpf("use an `enum`")
	case p.word() == "macro_rules" && p.peek() == tBang:
		p.next()
		p.next()
		p.unsupported(start, p.last, "`macro_rules!` is").declares = p.word() + "!"
		return p.skipItem(0)
	case p.peek() == tBang:
		p.unsupported(start, end+1, "macros in place of items are").uses = p.word() + "!"
		return p.skipItem(0)
	default:
		return 0
	}
	var name ID
	if p.peek() == tIdent {
		p.next()
		name = p.leaf(Name)
	}
	return p.skipItem(name)
}

// foreignBlock skips the braces after `extern`, and keeps the names that they declare.
func (p *parser) foreignBlock() ID {
	g, mark := p.open(tRBrace), p.mark()
	var first ID
	for p.more(g) {
		declares := p.tok == tFn || p.tok == tStatic || p.tok == tMut
		switch p.skip(); {
		case !declares || p.tok != tIdent:
		case first == 0:
			first = p.leaf(Name)
		default:
			p.push(p.leaf(Name))
		}
	}
	p.close(g)
	return p.collect(UnsupportedItem, p.base, mark, first)
}

// skipItem skips to the end of an item, which is a semicolon or else braces that stand outside its generics and value.
func (p *parser) skipItem(name ID) ID {
	previous, hasValue := tEOF, false
	for p.tok != tEOF && !p.tok.isCloser() && !p.eat(tSemi) && (p.start == p.base || !p.atBoundary() || !p.mayStartItem()) {
		isBody := p.tok == tLBrace && !hasValue && previous != tLt && previous != tConst
		previous, hasValue = p.tok, hasValue || p.tok == tAssign
		if p.skip(); isBody && p.tok != tComma && !p.tok.startsWithGt() {
			break
		}
	}
	return p.add(UnsupportedItem, p.base, name)
}

func (p *parser) genericAssociatedType(where place, name ID) ID {
	problem := p.unsupported(p.startOf(name), p.last, "generic associated types are")
	if where == inTrait {
		problem.declares = p.textOf(name)
	} else {
		problem.uses = p.textOf(name)
	}
	return p.skipItem(name)
}

// leftOut reports the construct that the present keyword starts, parses it by a production, and returns an Error.
func (p *parser) leftOut(subject string, production func() ID) ID {
	start := p.start
	p.unsupported(start, p.end, subject)
	p.next()
	c := p.checkpoint()
	production()
	if !p.recovering && !p.tooDeep {
		p.forget(c)
	}
	p.discard(c)
	return p.add(Error, start)
}

// leftOutMacro skips the call of a macro that is not built in, from its `!`.
func (p *parser) leftOutMacro(start int32, name string) ID {
	p.unsupported(start, p.end, "the macro "+quote(name+"!")+" is").uses = name + "!"
	p.next()
	if opener := p.start; p.tok.isOpener() && !p.skip() {
		p.mistake(opener, opener+1, "this "+quote(p.text[opener:opener+1])+" is never closed")
	}
	return p.add(Error, start)
}

// replace returns an Error in place of a node that was reported.
func (p *parser) replace(id ID) ID {
	p.nodes = append(p.nodes, node{kind: Error, start: p.nodes[id].start, end: p.nodes[id].end})
	return ID(len(p.nodes) - 1)
}
