package syntax

import (
	"slices"
	"strings"

	"tally/constexpr"
	"tally/lang/diag"
)

func (p *parser) atMacroCall() bool { return p.tok == tBang && p.peek().isOpener() }

func (p *parser) atBracedMacro() bool {
	ahead := p.lexer
	return p.advance(&ahead) == tBang && p.advance(&ahead) == tLBrace
}

// macroKind returns the kind of node that a built-in macro makes, and None for any other.
func macroKind(name string) (Kind, constexpr.Op) {
	switch name {
	case "assert", "debug_assert":
		return Assert, constexpr.OpNone
	case "assert_eq", "debug_assert_eq":
		return AssertCmp, constexpr.OpEq
	case "assert_ne", "debug_assert_ne":
		return AssertCmp, constexpr.OpNe
	case "panic", "todo", "unimplemented", "unreachable":
		return Panic, constexpr.OpNone
	case "print", "println":
		return Print, constexpr.OpNone
	case "matches":
		return Matches, constexpr.OpNone
	case "vec":
		return VecList, constexpr.OpNone
	}
	return None, constexpr.OpNone
}

// macro = path '!' group
// The path was parsed since the checkpoint. Only its last segment counts.
func (p *parser) macro(start int32, path ID, c checkpoint) ID {
	last := p.nodes[path]
	if last.kind == Path {
		last = p.nodes[p.edges[last.first-int32(slots[Path][asName])]]
	}
	p.discard(c)
	word := p.text[p.base+last.start : p.base+last.end]
	kind, op := macroKind(word)
	if kind == None {
		return p.leftOutMacro(start, word)
	}
	p.nodes = append(p.nodes, last)
	name, mark := ID(len(p.nodes)-1), p.mark()
	p.next()
	g := p.open(p.tok.closer())
	switch kind {
	case VecList:
		value, count, flags := p.elements(g)
		if count != 0 {
			return p.add(VecRepeat, start, name, value, count)
		}
		return p.flagged(p.collect(VecList, start, mark, name), flags)
	case Matches:
		return p.matches(start, name, g)
	case Assert:
		return p.add(kind, start, name, p.expression(), p.trailingMessage(g))
	case AssertCmp:
		left := p.expression()
		p.expect(tComma)
		return p.withOp(p.add(kind, start, name, left, p.expression(), p.trailingMessage(g)), op)
	}
	if word == "print" && p.atCloser(g) {
		p.expected("a format string")
	}
	return p.add(kind, start, name, p.message(g))
}

// matches = expression ',' pattern [ 'if' expression ] [ ',' ]
func (p *parser) matches(start int32, name ID, g group) ID {
	value := p.expression()
	p.expect(tComma)
	pattern := p.pattern()
	var guard ID
	if p.eat(tIf) {
		guard = p.expression()
	}
	p.eat(tComma)
	p.closeAfter(g)
	return p.add(Matches, start, name, value, pattern, guard)
}

// trailingMessage = [ ',' message ] closer
func (p *parser) trailingMessage(g group) ID {
	if p.eat(tComma) {
		return p.message(g)
	}
	p.closeAfter(g)
	return 0
}

// message = [ string { [ name '=' ] expression } ] closer
func (p *parser) message(g group) ID {
	start, mark, problems := p.start, p.mark(), len(p.problems)
	if p.ends(g) {
		p.close(g)
		return 0
	}
	end := start
	flags := p.list(g, func() ID {
		id := p.formatArgument()
		end = p.last
		return id
	})
	text, format := p.pending[mark], Error
	p.pending = slices.Delete(p.pending, mark, mark+1)
	switch {
	case p.kindOf(text) != String && len(p.problems) == problems && !p.recovering:
		p.report(diag.Syntax, start, p.endOf(text), "expected a format string").
			WithFix("Add a format string", p.insertion(start, `"`+strings.Repeat("{} ", p.mark()-mark)+`{}", `))
	case p.kindOf(text) == String && flags == 0 && p.checkTemplate(text, mark):
		format = Format
	}
	var id ID
	if format == Format {
		id = p.collect(Format, start, mark, text)
	} else {
		p.pending = p.pending[:mark]
		id = p.add(Error, start)
	}
	p.nodes[id].end = max(p.nodes[id].start, end-p.base)
	return id
}

func (p *parser) formatArgument() ID {
	if p.tok != tIdent || p.peek() != tAssign {
		return p.expression()
	}
	start := p.start
	name := p.leaf(Name)
	p.next()
	return p.add(FieldInit, start, name, p.expression())
}

// checkTemplate ties a format string to the arguments pushed since the mark, and pushes the names that it captures.
func (p *parser) checkTemplate(text ID, mark int) bool {
	literal, base, arguments := p.textOf(text), p.startOf(text), p.pending[mark:]
	if len(arguments) == 0 && !strings.ContainsAny(literal, `{}\`) {
		return true
	}
	t := newTemplate(literal)
	for _, argument := range arguments {
		var name string
		if d := p.nodes[argument]; d.kind == FieldInit {
			name = strings.TrimPrefix(p.textOf(p.edges[d.first-int32(slots[FieldInit][asName])]), "r#")
		}
		t.addArgument(name)
	}
	t.read()
	if f := t.fault; f.message != "" {
		p.report(t.code, base+int32(f.start), base+int32(f.end), f.message)
		return false
	}
	if i := slices.Index(t.used, false); i >= 0 {
		p.report(diag.Arity, p.startOf(arguments[i]), p.endOf(arguments[i]), "the format string does not use this argument")
		return false
	}
	for _, capture := range t.captures {
		offset := base - p.base
		p.nodes = append(p.nodes, node{kind: Name, start: offset + int32(capture[0]), end: offset + int32(capture[1])})
		p.push(ID(len(p.nodes) - 1))
	}
	return true
}
