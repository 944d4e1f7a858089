package syntax

import "tally/lang/diag"

// pathStyle says how the generic arguments of a path are written.
type pathStyle uint8

const (
	inValue pathStyle = iota // ::<A>
	inType                   // also <A>
	inBound                  // also (A) -> R
)

// path = ( qualifiedSelf '::' | [ '::' ] ) segment { '::' segment }
func (p *parser) path(style pathStyle) ID {
	start := p.start
	var path ID
	if p.tok == tLt || p.tok == tShl {
		path = p.qualifiedSelf()
		p.expect(tPathSep)
	} else {
		p.eat(tPathSep)
	}
	for {
		name := p.segmentName()
		more := p.eat(tPathSep)
		end := p.endOf(name)
		var arguments ID
		var flags Flags
		switch {
		case (p.tok == tLt || p.tok == tShl) && (more || style != inValue || p.lacksTurbofish()):
			arguments = p.genericArguments()
			end = p.last
			more = p.eat(tPathSep)
		case p.tok == tLParen && style == inBound:
			arguments, flags = p.callArguments(), Parenthesized
			end, more = p.last, false
		}
		if path == 0 && end == p.endOf(name) {
			path = name
		} else {
			path = p.flagged(p.add(Path, start, path, name, arguments), flags)
			p.nodes[path].end = end - p.base
		}
		if !more {
			return path
		}
	}
}

// lacksTurbofish reports the `<` of f<T>() or Vec<T>::new(), where it cannot be a comparison.
func (p *parser) lacksTurbofish() bool {
	const farthest = 50
	if p.tok != tLt || p.start != p.last {
		return false
	}
	ahead, angles, hasComma := p.lexer, int32(1), false
	for i := 0; angles > 0; i++ {
		switch tok := p.advance(&ahead); {
		case i == farthest:
			return false
		case tok == tLt:
			angles++
		case tok == tGt || tok == tShr:
			angles -= ahead.end - ahead.start
		case tok == tComma:
			hasComma = true
		case !tok.isSegment() && !tok.isLiteral() && tok != tPathSep && tok != tUnderscore:
			return false
		}
	}
	// With a comma, f(a<b, c>(d)) has two comparisons.
	touching := ahead.end
	next := p.advance(&ahead)
	if angles < 0 || (next != tPathSep || ahead.start != touching) && (next != tLParen || hasComma && p.advance(&ahead) != tRParen) {
		return false
	}
	p.report(diag.Syntax, p.start, p.end, "generic arguments in an expression are written `::<..>`").
		WithFix("Add `::`", p.insertion(p.start, "::"))
	return true
}

func (p *parser) segmentName() ID {
	if p.tok.isSegment() {
		return p.leaf(Name)
	}
	p.expected("a name")
	return p.add(Name, p.last)
}

// qualifiedSelf = '<' type [ 'as' path ] '>'
func (p *parser) qualifiedSelf() ID {
	g := p.open(tGt)
	typ := p.typ()
	var trait ID
	if p.eat(tAs) {
		trait = p.nest(func() ID { return p.path(inBound) })
	}
	p.close(g)
	return p.add(QualifiedSelf, g.start, typ, trait)
}

// callArguments = '(' { type } ')' [ '->' type ]
func (p *parser) callArguments() ID {
	start, mark := p.start, p.mark()
	flags := p.delimited(p.typ)
	p.push(p.flagged(p.collect(TupleType, start, mark), flags))
	result := p.result()
	if result == 0 {
		result = p.add(TupleType, p.last)
	}
	p.push(p.add(AssocBinding, p.startOf(result), 0, result, 0))
	return p.flagged(p.collect(List, start, mark), Parenthesized)
}

// result = [ '->' type ]
func (p *parser) result() ID {
	if !p.eat(tArrow) {
		return 0
	}
	return p.typ()
}

// annotation = ':' type
func (p *parser) annotation() ID {
	if !p.eat(tColon) {
		return p.typeAfterMissing("`:` and a type")
	}
	return p.typ()
}

// typeAfterMissing reports that the mark before a type is missing, and takes the type if it is there all the same.
func (p *parser) typeAfterMissing(what string) ID {
	if p.recovering || p.first || p.tok != tIdent && p.tok != tSelfType && p.tok != tLBracket && p.tok != tAmp && p.tok != tLParen {
		return p.missing(what)
	}
	p.expected(what)
	// It may be no type at all, as in `u8 count`.
	c, start := p.checkpoint(), p.start
	p.typ()
	p.forget(c)
	return p.add(Error, start)
}

func (p *parser) typ() ID { return p.nest(p.bareType) }

// type = path | tupleType | arrayType | refType | pointerType | fnType | 'impl' bounds | '!' | '_'
func (p *parser) bareType() ID {
	start := p.start
	switch p.tok {
	case tLParen:
		return p.parenthesized(TupleType, p.typ)
	case tLBracket:
		return p.arrayType()
	case tAmp, tAndAnd:
		p.split()
		p.eat(tLifetime)
		flags := p.eatFlag(tMut, Mutable)
		return p.flagged(p.add(RefType, start, p.typ()), flags)
	case tStar:
		p.next()
		flags := p.eatFlag(tMut, Mutable)
		if flags == 0 && !p.eat(tConst) {
			p.expected("`const` or `mut`")
		}
		return p.flagged(p.add(PtrType, start, p.typ()), flags)
	case tFn, tFor:
		if !p.atBoundary() || p.peek() != tIdent {
			return p.fnType()
		}
	case tImpl:
		if !p.inParams {
			return p.leftOut("`impl Trait` outside a function's parameters is", p.bounds)
		}
		p.next()
		return p.add(ImplType, start, p.bounds())
	case tDyn:
		return p.leftOut("`dyn` is", p.bounds)
	case tUnsafe, tExtern:
		return p.leftOut(quote(p.word())+" is", func() ID {
			p.eat(tString)
			return p.typ()
		})
	case tBang:
		return p.leaf(NeverType)
	case tUnderscore:
		return p.leaf(Underscore)
	}
	if !p.tok.startsPath() {
		return p.missing("a type")
	}
	path := p.path(inType)
	if p.atMacroCall() {
		return p.leftOutMacro(start, p.textOf(path))
	}
	return path
}

// parenthesized parses a tuple of types or patterns. One element without a comma stands for itself.
func (p *parser) parenthesized(kind Kind, element func() ID) ID {
	start, mark := p.start, p.mark()
	lone := false
	flags := p.delimited(func() ID {
		id := element()
		lone = p.mark() == mark && p.tok != tComma && p.kindOf(id) != RestPattern
		return id
	})
	if lone {
		id := p.pending[mark]
		p.pending = p.pending[:mark]
		return id
	}
	return p.flagged(p.collect(kind, start, mark), flags)
}

// arrayType = '[' type [ ';' expression ] ']'
func (p *parser) arrayType() ID {
	g := p.open(tRBracket)
	element := p.typ()
	if p.tok == tRBracket {
		p.close(g)
		return p.add(SliceType, g.start, element)
	}
	var length ID
	if p.eat(tSemi) {
		inParams := p.inParams
		p.inParams = false
		if length = p.expression(); p.tok != tRBracket && !p.recovering {
			length = p.replace(length) // only the start of what was meant
		}
		p.inParams = inParams
	} else {
		length = p.missing("`;` or `]`")
	}
	p.closeAfter(g)
	return p.add(ArrayType, g.start, element, length)
}

// fnType = binder 'fn' '(' { [ name ':' ] type } ')' [ '->' type ]
func (p *parser) fnType() ID {
	start, mark, c := p.start, p.mark(), p.checkpoint()
	p.binder()
	p.discard(c)
	if !p.expect(tFn) || p.tok != tLParen {
		return p.missing("`(`")
	}
	flags := p.delimited(func() ID {
		if (p.tok == tIdent || p.tok == tUnderscore) && p.peek() == tColon {
			p.next()
			p.next()
		}
		return p.typ()
	})
	return p.flagged(p.collect(FnType, start, mark, p.result()), flags)
}
