package syntax

// After a mistake the parser reports nothing more until the next item, statement, field or arm, and skips whole
// bracketed groups to get there.
//
// Indentation tells where a missing brace belongs, but it must never change what a correct program means. So it only
// raises a suspicion, as when an item starts as far left as the statement whose brace is still open. The suspicion is
// acted on only if the rest of the file has too few closing braces.

import (
	"slices"
	"sort"
)

// group is a pair of delimiters of which the first was taken.
type group struct {
	closer token
	// start is the offset of the opener, and margin and recovering are the parser's there.
	start, margin int32
	recovering    bool
}

// open takes the present token as the opener of a group.
func (p *parser) open(closer token) group {
	g := group{closer, p.start, p.margin, p.recovering}
	if closer == tRBrace {
		p.braces++
	}
	p.split()
	return g
}

// openBrace opens a group at the next brace, past any stray text, or where the brace was forgotten.
func (p *parser) openBrace() (g group, ok bool) {
	if p.tok != tLBrace {
		p.expect(tLBrace)
		if p.first && p.indent > p.margin && p.closersLeft() > p.braces {
			p.braces++
			return group{tRBrace, p.last, p.margin, true}, true
		}
		if p.skipTo(tLBrace); p.tok != tLBrace {
			return g, false
		}
	}
	return p.open(tRBrace), true
}

// atCloser reports whether the group's closer is the present token, or its first byte.
func (p *parser) atCloser(g group) bool {
	return p.tok == g.closer || g.closer == tGt && p.tok.startsWithGt() || g.closer == tPipe && p.tok == tOrOr
}

// ends reports whether the group has no more elements.
func (p *parser) ends(g group) bool {
	switch {
	case p.tok == tEOF || p.atCloser(g):
		return true
	case g.closer != tRBrace:
		return p.tok.isCloser() || p.tok == tSemi
	}
	return p.first && p.indent <= g.margin && p.mayStartItem() && p.closersLeft() < p.braces
}

// more starts the next element of a group, if there is one.
func (p *parser) more(g group) bool {
	if g.closer == tRBrace {
		p.margin = p.indent
	}
	return !p.ends(g)
}

// close ends a group, and returns Broken if its closer is missing.
func (p *parser) close(g group) Flags {
	closed := p.atCloser(g)
	if g.closer == tRBrace {
		closed = closed && (!p.first || p.indent >= g.margin || p.closersLeft() >= p.braces)
		p.braces--
		p.margin = g.margin
	}
	switch {
	case closed:
		p.split()
		p.recovering = g.recovering
		return 0
	case g.closer == tRBrace:
		p.mistake(g.start, g.start+1, "this `{` is never closed").
			Relatef(p.stretch(p.last, p.last), "the `}` may belong here")
	default:
		p.expected(quote(spellings[g.closer])).Relatef(p.stretch(g.start, g.start+1), "to close this")
	}
	return Broken
}

// list parses the rest of a group as elements between commas, and pushes them. It returns Broken if any may be lost.
func (p *parser) list(g group, element func() ID) Flags {
	var flags Flags
	for p.more(g) {
		start := p.start
		p.push(element())
		if p.eat(tComma) {
			p.recovering = p.recovering && g.closer != tRBrace
		} else if !p.ends(g) {
			flags = Broken
			if !p.findElement(g, start) {
				break
			}
		}
	}
	return flags | p.close(g)
}

// findElement reports a missing comma after the element that began at start, and says whether the list goes on.
func (p *parser) findElement(g group, start int32) bool {
	d := p.expected("`,` or " + quote(spellings[g.closer]))
	if g.closer != tRBrace {
		d.Relatef(p.stretch(g.start, g.start+1), "in the list that opens here")
		startsElement := p.tok == tIdent || p.tok == tMut || p.tok == tConst && g.closer == tGt
		if startsElement && p.start > start && !p.atBoundary() {
			return true
		}
		if g.closer == tGt {
			p.skipTo(tComma, tGt, tShr, tLBrace, tLParen, tAssign)
		} else {
			p.skipTo(tComma, g.closer, tLBrace, tArrow)
		}
		return p.eat(tComma)
	}
	if p.tok == tSemi && p.closersLeft() < p.braces {
		return false
	}
	if p.start == start || p.tok != tIdent && !p.first {
		p.skipPast(tComma, start)
	}
	return true
}

// delimited parses the list that the present token opens.
func (p *parser) delimited(element func() ID) Flags { return p.list(p.open(p.tok.closer()), element) }

// closeAfter ends a group that holds nothing more, past any stray text.
func (p *parser) closeAfter(g group) Flags {
	if !p.atCloser(g) {
		p.expected(quote(spellings[g.closer])).Relatef(p.stretch(g.start, g.start+1), "to close this")
		p.skipTo(tLBrace)
	}
	return p.close(g)
}

// atBoundary reports whether the present token seems to start the line after the present statement or item.
func (p *parser) atBoundary() bool {
	return p.first && p.indent <= p.margin && !p.tok.isCloser() && p.tok != tLBrace && p.tok != tWhere
}

// skipTo skips to one of the tokens, or else to a semicolon, a closer or a boundary.
func (p *parser) skipTo(stops ...token) {
	for p.tok != tEOF && p.tok != tSemi && !p.tok.isCloser() && !slices.Contains(stops, p.tok) && !p.atBoundary() {
		p.skip()
	}
}

// skipPast skips the rest of a statement, field or arm that began at start, with its separator.
func (p *parser) skipPast(separator token, start int32) {
	if p.start == start && p.tok != separator {
		p.skip()
	}
	for p.skipTo(separator); p.tok == tRParen || p.tok == tRBracket; p.skipTo(separator) {
		p.next()
	}
	if p.tok == separator || p.tok == tSemi {
		p.next()
	}
}

// skip takes one token, or a whole group, and reports whether that was closed.
func (p *parser) skip() bool {
	var braces, others int32
	for {
		switch p.tok {
		case tLBrace:
			braces++
		case tRBrace:
			braces--
		case tLParen, tLBracket:
			others += 1 - min(braces, 1)
		case tRParen, tRBracket:
			others -= 1 - min(braces, 1)
		}
		if p.next(); braces <= 0 && others <= 0 {
			return true
		}
		if p.tok == tEOF || p.tok == tRBrace && braces == 0 {
			return false
		}
		if p.atBoundary() && p.mayStartItem() && (braces == 0 || p.closersLeft() < p.braces+braces) {
			return false
		}
	}
}

// closerCount says how many closing braces from an offset on have no opening one from there on.
type closerCount struct{ offset, unmatched int32 }

// closersLeft returns how many of the open braces the rest of the file can close.
func (p *parser) closersLeft() int32 {
	p.reach = int32(len(p.text)) + lookahead
	if p.closers == nil {
		p.closers = countClosers(p.lexer)
	}
	i := sort.Search(len(p.closers), func(i int) bool { return p.closers[i].offset >= p.start })
	return p.closers[i].unmatched
}

// countClosers returns the count at each brace that a lexer has yet to pass, and at the end.
func countClosers(l lexer) []closerCount {
	var counts []closerCount
	for ; l.tok != tEOF; l.scan() {
		switch l.tok {
		case tLBrace:
			counts = append(counts, closerCount{l.start, -1})
		case tRBrace:
			counts = append(counts, closerCount{l.start, 1})
		}
	}
	counts = append(counts, closerCount{l.start, 0})
	for i := len(counts) - 2; i >= 0; i-- {
		counts[i].unmatched = max(counts[i].unmatched+counts[i+1].unmatched, 0)
	}
	return counts
}
