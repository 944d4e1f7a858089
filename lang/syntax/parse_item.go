package syntax

import "tally/lang/diag"

// place says what an item is written in.
type place uint8

const (
	inModule place = iota
	inBlock
	inTrait
	inImpl
)

// mayStartItem reports whether an item, or its attributes, may start here.
func (p *parser) mayStartItem() bool { return p.tok == tPound || p.atItem() }

// atItem reports whether an item starts here, after its attributes.
func (p *parser) atItem() bool {
	switch p.tok {
	case tPub, tFn, tStruct, tEnum, tType, tTrait, tImpl, tMod, tUse, tStatic, tExtern:
		return true
	case tConst, tUnsafe:
		return p.peek() != tLBrace
	case tAsync:
		next := p.peek()
		return next == tFn || next == tUnsafe
	case tIdent:
		return p.word() == "union" && p.peek() == tIdent || p.word() == "macro_rules" && p.peek() == tBang
	}
	return false
}

// nextItem parses an item, or takes it over from the previous version.
func (p *parser) nextItem(where place) *Item {
	if item := p.reuseItem(where); item != nil {
		return item
	}
	if p.library {
		if item := p.skimFunction(where); item != nil {
			return item
		}
	}
	return p.build(where, func() ID { return p.itemRoot(where) })
}

// itemRef parses an item inside another.
func (p *parser) itemRef(where place) ID {
	start := p.start
	if p.depth >= maxDepth {
		p.skipTooDeep()
		p.skipPast(tSemi, start)
		return 0
	}
	p.depth++
	item := p.nextItem(where)
	p.depth--
	p.nested = append(p.nested, item)
	id := p.add(ItemRef, start)
	p.nodes[id].first = int32(len(p.nested) - 1)
	return id
}

// item = innerAttribute | attributes visibility declaration
func (p *parser) itemRoot(where place) ID {
	if p.atInnerAttribute() {
		mark := p.mark()
		p.push(p.attribute())
		return p.add(InnerAttribute, p.base, p.collect(List, p.base, mark))
	}
	attributes := p.attributes()
	flags := p.visibility()
	root := p.declaration(where, attributes)
	if p.headerLen == 0 && p.mistakes > 0 {
		flags |= Broken
	}
	return p.flagged(root, flags)
}

// visibility = [ 'pub' [ '(' ( 'crate' | 'self' | 'super' | 'in' path ) ')' ] ]
func (p *parser) visibility() Flags {
	if !p.eat(tPub) {
		return 0
	}
	if p.tok != tLParen {
		return Public
	}
	ahead := p.lexer
	scope := p.advance(&ahead)
	if scope != tIn && (scope != tCrate && scope != tSelfValue && scope != tSuper || p.advance(&ahead) != tRParen) {
		return Public // the parenthesis starts the type of a positional field
	}
	p.skip()
	switch scope {
	case tSelfValue:
		return 0
	case tSuper:
		return PublicSuper
	}
	return Public
}

func (p *parser) declaration(where place, attributes ID) ID {
	if p.tok == tConst {
		if next := p.peek(); next == tFn || next == tUnsafe || next == tAsync || next == tExtern {
			p.next()
		}
	}
	if id := p.leftOutItem(); id != 0 {
		return id
	}
	switch p.tok {
	case tFn:
		return p.function(where, attributes)
	case tConst:
		return p.constant(where, attributes)
	case tType:
		return p.alias(where, attributes)
	}
	if where == inTrait || where == inImpl {
		return p.strayText("`fn`, `const` or `type`")
	}
	switch p.tok {
	case tStatic:
		return p.static(attributes)
	case tStruct:
		return p.structure(attributes)
	case tEnum:
		return p.enum(attributes)
	case tTrait:
		return p.trait(attributes)
	case tImpl:
		return p.impl(attributes)
	case tMod:
		return p.module(attributes)
	case tUse:
		p.next()
		tree := p.useTree()
		p.endItem()
		return p.add(Use, p.base, attributes, tree)
	}
	return p.strayText("an item")
}

// strayText makes an item of the text up to the next one. After a misspelt or lost keyword it still declares the name.
func (p *parser) strayText(expected string) ID {
	d := p.expected(expected)
	if p.tok == tLet {
		d.Helpf("outside a function, a value is declared with `const`")
	}
	if last := len(p.problems) - 1; last >= 0 && p.problems[last].Diagnostic == d {
		p.problems[last].stray = true
	}
	var name ID
	switch next := p.peek(); {
	case (p.tok == tIdent || p.tok.class() == KeywordToken) && next == tIdent:
		p.next()
		name = p.leaf(Name)
	case p.tok == tIdent && (next == tLParen || next == tLt || next == tColon || next == tLBrace):
		name = p.leaf(Name)
	}
	for p.tok != tEOF && (p.tok != tRBrace || p.braces == 0) && (p.start == p.base || !p.mayStartItem() || p.inList()) {
		p.skip()
	}
	return p.add(UnsupportedItem, p.base, name)
}

// inList reports whether the present token follows an opener or a comma on its line, as `const` does in <const N: u8>.
func (p *parser) inList() bool {
	return !p.first && p.last > p.base && (p.text[p.last-1] == '<' || p.text[p.last-1] == ',')
}

// finishHeader skips what a mistake has left of a header on its line, up to the body or the closing semicolon.
func (p *parser) finishHeader() {
	for p.recovering && !p.first && p.tok != tEOF && p.tok != tRBrace && (p.tok != tLBrace || p.inList()) {
		if p.tok == tSemi && !p.semicolonPrecedesLength() || p.tok != tConst && p.mayStartItem() {
			return
		}
		p.skip()
	}
}

// semicolonPrecedesLength tells the semicolon of an array that lost its bracket from one that ends an item.
func (p *parser) semicolonPrecedesLength() bool {
	ahead := p.lexer
	next := p.advance(&ahead)
	return !ahead.first && (next.isSegment() || next == tInt || next == tLParen)
}

// endHeader says that the nodes from here on belong to the item's body. It returns Broken if the header is.
func (p *parser) endHeader() Flags {
	p.headerLen = int32(len(p.nodes))
	if p.mistakes > 0 {
		return Broken
	}
	return 0
}

// endItem takes the semicolon that ends an item.
func (p *parser) endItem() {
	if !p.expect(tSemi) && !p.mayStartItem() {
		p.skipPast(tSemi, p.base)
	}
}

// name takes an identifier. Where it is missing the Name is empty.
func (p *parser) name() ID {
	if p.tok == tIdent {
		return p.leaf(Name)
	}
	d := p.expected("a name")
	if p.tok.class() == KeywordToken && !p.first {
		if next := p.peek(); next == tLParen || next == tColon || next == tLt {
			d.Helpf("a keyword serves as a name when it is written `r#%s`", p.word())
			return p.leaf(Name)
		}
	}
	return p.add(Name, p.last)
}

// function = 'fn' name generics params [ '->' type ] where ( block | ';' )
func (p *parser) function(where place, attributes ID) ID {
	p.next()
	name, generics, params := p.name(), p.genericParams(), p.params(where)
	result := p.result()
	if result == 0 && p.tok != tLBrace && p.tok != tSemi && p.tok != tWhere {
		result = p.typeAfterMissing("`->` or `{`")
	}
	clauses := p.whereClauses()
	p.finishHeader()
	flags := p.endHeader()
	var body ID
	switch {
	case p.tok != tSemi:
		body = p.block(p.start, 0)
		if p.kindOf(body) == Error {
			p.eat(tSemi)
		}
	case where == inTrait || p.library:
		p.next()
	default:
		p.report(diag.Syntax, p.start, p.end, "this function has no body").Labelf("expected `{`")
		body = p.leaf(Error)
	}
	return p.flagged(p.add(Fn, p.base, attributes, name, generics, params, result, clauses, body), flags)
}

// params = '(' [ selfParam ] { pattern ':' type } ')'
func (p *parser) params(where place) ID {
	start, mark := p.start, p.mark()
	if p.tok != tLParen {
		p.expect(tLParen)
		return p.flagged(p.collect(List, start, mark), Broken)
	}
	p.inParams = true
	flags := p.delimited(func() ID {
		p.skipAttributes()
		if !p.atSelfParam() {
			start := p.start
			return p.add(Param, start, p.singlePattern(), p.annotation())
		}
		return p.selfParam(p.mark() == mark && (where == inTrait || where == inImpl))
	})
	p.inParams = false
	return p.flagged(p.collect(List, start, mark), flags)
}

func (p *parser) atSelfParam() bool {
	ahead := p.lexer
	for _, prefix := range [...]token{tAmp, tLifetime, tMut} {
		if ahead.tok == prefix {
			p.advance(&ahead)
		}
	}
	return ahead.tok == tSelfValue && p.advance(&ahead) != tPathSep
}

// selfParam = [ '&' [ lifetime ] ] [ 'mut' ] 'self' [ ':' type ]
func (p *parser) selfParam(allowed bool) ID {
	start := p.start
	flags := p.eatFlag(tAmp, ByRef)
	p.eat(tLifetime)
	flags |= p.eatFlag(tMut, Mutable)
	name := p.leaf(Name)
	var typ ID
	if flags&ByRef == 0 && p.eat(tColon) {
		typ = p.typ()
	}
	if !allowed {
		p.mistake(start, p.last, "`self` can only be the first parameter of a function in an impl or a trait")
		return p.add(Param, start, p.add(Binding, start, name, 0), p.add(Error, p.last))
	}
	return p.flagged(p.add(SelfParam, start, name, typ), flags)
}

// constant = 'const' ( name | '_' ) generics ':' type [ '=' expression ] where ';'
func (p *parser) constant(where place, attributes ID) ID {
	p.next()
	name, generics, typ := p.nameOrUnderscore(), p.genericParams(), p.annotation()
	clauses := p.whereClauses()
	flags := p.endHeader()
	var body ID
	if where != inTrait || p.tok == tAssign {
		body = p.initializer()
	}
	if clauses == 0 && p.tok == tWhere {
		clauses = p.whereClauses()
		flags = p.endHeader()
	}
	p.endItem()
	return p.flagged(p.add(Const, p.base, attributes, name, generics, typ, clauses, body), flags)
}

// static = 'static' name ':' type '=' expression ';'
func (p *parser) static(attributes ID) ID {
	p.next()
	name, typ := p.name(), p.annotation()
	flags := p.endHeader()
	body := p.initializer()
	p.endItem()
	return p.flagged(p.add(Static, p.base, attributes, name, typ, body), flags)
}

func (p *parser) nameOrUnderscore() ID {
	if p.tok == tUnderscore {
		return p.leaf(Name)
	}
	return p.name()
}

// initializer = '=' expression
func (p *parser) initializer() ID {
	if !p.eat(tAssign) {
		return p.missing("`=` and a value")
	}
	return p.wholeValue()
}

// alias = 'type' name generics [ ':' bounds ] where [ '=' type where ] ';'
func (p *parser) alias(where place, attributes ID) ID {
	p.next()
	name := p.name()
	if p.tok == tLt && (where == inTrait || where == inImpl) {
		return p.genericAssociatedType(where, name)
	}
	generics, bounds, clauses := p.genericParams(), p.optionalBounds(), p.whereClauses()
	var typ ID
	if p.eat(tAssign) {
		typ = p.typ()
	} else if where != inTrait {
		typ = p.missing("`=` and a type")
	}
	if clauses == 0 {
		clauses = p.whereClauses()
	}
	p.endItem()
	return p.add(Alias, p.base, attributes, name, generics, bounds, clauses, typ)
}
