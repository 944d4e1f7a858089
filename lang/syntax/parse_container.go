package syntax

// structure = 'struct' name generics ( where namedFields | [ positionalFields ] where ';' )
func (p *parser) structure(attributes ID) ID {
	p.next()
	name, generics, mark := p.name(), p.genericParams(), p.mark()
	var flags Flags
	if p.tok == tLParen {
		flags = Parenthesized | p.delimited(p.positionalField)
	}
	clauses := p.whereClauses()
	if flags != 0 || p.tok == tSemi {
		p.endItem()
	} else if g, ok := p.openBrace(); ok {
		flags = Braced | p.list(g, p.namedField)
	} else {
		p.eat(tSemi)
	}
	return p.flagged(p.collect(Struct, p.base, mark, attributes, name, generics, clauses), flags)
}

// namedField = attributes visibility name ':' type
func (p *parser) namedField() ID {
	start := p.start
	attributes, flags := p.attributes(), p.visibility()
	name := p.name()
	if p.textOf(name) == "" {
		return 0
	}
	return p.flagged(p.add(FieldDecl, start, attributes, name, p.annotation()), flags)
}

// positionalField = attributes visibility type
func (p *parser) positionalField() ID {
	start := p.start
	attributes, flags := p.attributes(), p.visibility()
	return p.flagged(p.add(FieldDecl, start, attributes, 0, p.typ()), flags)
}

// enum = 'enum' name generics where '{' { variant } '}'
func (p *parser) enum(attributes ID) ID {
	p.next()
	name, generics, clauses := p.name(), p.genericParams(), p.whereClauses()
	mark := p.mark()
	if g, ok := p.openBrace(); ok {
		p.list(g, p.variant)
	}
	return p.collect(Enum, p.base, mark, attributes, name, generics, clauses)
}

// variant = attributes name [ namedFields | positionalFields ] [ '=' expression ]
func (p *parser) variant() ID {
	start := p.start
	attributes, name, mark := p.attributes(), p.name(), p.mark()
	if p.textOf(name) == "" {
		return 0
	}
	var flags Flags
	switch p.tok {
	case tLParen:
		flags = Parenthesized | p.delimited(p.positionalField)
	case tLBrace:
		flags = Braced | p.delimited(p.namedField)
	}
	var value ID
	if p.eat(tAssign) {
		value = p.expression()
	}
	return p.flagged(p.collect(Variant, start, mark, attributes, name, value), flags)
}

// trait = 'trait' name generics [ ':' bounds ] where members
func (p *parser) trait(attributes ID) ID {
	p.next()
	name, generics, bounds, clauses := p.name(), p.genericParams(), p.optionalBounds(), p.whereClauses()
	mark, flags := p.mark(), p.members(inTrait)
	return p.flagged(p.collect(Trait, p.base, mark, attributes, name, generics, bounds, clauses), flags)
}

// impl = 'impl' generics [ path 'for' ] type where members
func (p *parser) impl(attributes ID) ID {
	p.next()
	var generics, trait ID
	if p.tok == tLt && p.atGenericParams() || p.tok == tConst {
		generics = p.genericParams()
	}
	if p.tok == tBang && p.peek() == tIdent {
		p.unsupported(p.start, p.end, "negative impls are")
		return p.skipItem(0)
	}
	typ := p.typ()
	if p.eat(tFor) {
		trait = typ
		if kind := p.kindOf(trait); kind != Name && kind != Path && kind != Error {
			p.mistake(p.startOf(trait), p.endOf(trait), "expected the name of a trait before `for`")
			trait = p.replace(trait)
		}
		typ = p.typ()
	}
	clauses := p.whereClauses()
	mark, flags := p.mark(), p.members(inImpl)
	return p.flagged(p.collect(Impl, p.base, mark, attributes, generics, trait, typ, clauses), flags)
}

// atGenericParams tells impl<T> from impl <T as Trait>::Type.
func (p *parser) atGenericParams() bool {
	ahead := p.lexer
	if p.advance(&ahead) != tIdent {
		return ahead.tok != tLParen && ahead.tok != tLBracket && ahead.tok != tAmp
	}
	next := p.advance(&ahead)
	return next != tAs && next != tLt && next != tPathSep
}

// module = 'mod' name ( ';' | members )
func (p *parser) module(attributes ID) ID {
	p.next()
	name, mark := p.name(), p.mark()
	var flags Flags
	if p.tok == tLBrace || p.first && p.indent > p.margin && p.tok != tSemi {
		flags = Braced | p.members(inModule)
	} else {
		p.endItem()
	}
	return p.flagged(p.collect(Mod, p.base, mark, attributes, name), flags)
}

// members = '{' { item } '}'
// It ends the header, and returns Broken if that is.
func (p *parser) members(where place) Flags {
	p.finishHeader()
	outer := p.reuse
	p.reuse = p.reuseMembers()
	g, ok := p.openBrace()
	flags := p.endHeader()
	if ok {
		for p.more(g) {
			p.push(p.itemRef(where))
		}
		p.close(g)
	}
	p.reuse = outer
	return flags
}

// useTree = [ '::' ] ( path [ 'as' ( name | '_' ) ] | [ path '::' ] ( '*' | '{' { useTree } '}' ) )
func (p *parser) useTree() ID {
	start, mark := p.start, p.mark()
	p.eat(tPathSep)
	var path ID
	for p.tok != tStar && p.tok != tLBrace {
		if name := p.segmentName(); path == 0 {
			path = name
		} else {
			path = p.add(Path, p.startOf(path), path, name, 0)
		}
		if !p.eat(tPathSep) {
			var rename ID
			if p.eat(tAs) {
				rename = p.nameOrUnderscore()
			}
			return p.add(UseTree, start, path, rename)
		}
	}
	if p.eat(tStar) {
		return p.flagged(p.add(UseTree, start, path, 0), Glob)
	}
	flags := Braced | p.delimited(func() ID {
		if tree := p.nest(p.useTree); p.kindOf(tree) == UseTree {
			return tree
		}
		return 0
	})
	return p.flagged(p.collect(UseTree, start, mark, path, 0), flags)
}
