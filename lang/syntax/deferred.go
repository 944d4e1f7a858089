package syntax

// A program calls few of the library's functions, and parsing them all would take most of a short run. So the parser
// only skims a function of the library for its name and its end, and parses it when it is first asked for. Such a
// function may not have items inside it.

import (
	"strings"
	"sync"
)

// deferred is a function that was skimmed.
type deferred struct {
	item Item
	once sync.Once
	// outline is a tree of the root and its name, in the arrays beside it.
	outline Tree
	nodes   [3]node
	edges   [maxNamed]ID
}

// Outline returns a node that has the kind, the visibility and the name of the item's root, and perhaps nothing else.
// Unlike Root, it never costs a parse.
func (it *Item) Outline() Node {
	if it.deferred != nil {
		return it.deferred.outline.Root()
	}
	return it.latest.Root()
}

func (it *Item) tree() *Tree {
	if it.deferred != nil {
		it.deferred.once.Do(it.parseDeferred)
	}
	return it.latest
}

func (it *Item) parseDeferred() {
	p := &parser{lexer: lexer{text: it.deferred.outline.text}, file: it.file, builder: &builder{}, library: true}
	p.scan()
	tree := p.build(it.setting.where, func() ID { return p.itemRoot(it.setting.where) }).latest
	tree.item, it.latest = it, tree
}

// skimFunction takes a function of the library that has no attributes. It returns nil at any other item.
func (p *parser) skimFunction(where place) *Item {
	whole := p.text[p.start:]
	rest, public := strings.CutPrefix(whole, "pub ")
	rest, isFunction := strings.CutPrefix(rest, "fn ")
	if !isFunction {
		return nil
	}
	nameStart := len(whole) - len(rest)
	nameEnd, end := identifierEnd(whole, nameStart), functionEnd(whole)
	if end < 0 {
		return nil
	}
	const name = rootID + 1
	d := &deferred{}
	d.item = Item{parent: p.item, file: p.file, offset: p.start - p.base, setting: p.settingIn(where), deferred: d, faulty: true}
	d.outline.nodes, d.outline.edges, d.outline.text, d.outline.item = d.nodes[:], d.edges[:], whole[:end], &d.item
	d.nodes[rootID] = node{kind: Fn, end: int32(end), first: maxNamed}
	d.nodes[name] = node{kind: Name, start: int32(nameStart), end: int32(nameEnd)}
	d.edges[maxNamed-slots[Fn][asName]] = name
	if public {
		d.nodes[rootID].flags = Public
	}
	p.end = p.start + int32(end)
	p.next()
	return &d.item
}

// skimmed has the bytes that functionEnd looks at.
var skimmed = [256]bool{'(': true, '[': true, '{': true, ')': true, ']': true, '}': true, ';': true, '"': true, '\'': true, '/': true}

// functionEnd returns the end of the function that starts a text, which is the first semicolon or brace outside all
// brackets that ends a line or comes before another member or a brace. It returns -1 if there is none.
func functionEnd(text string) int {
	l, depth := lexer{text: text}, 0
	for i := 0; i < len(text); i++ {
		if !skimmed[text[i]] {
			continue
		}
		switch c := text[i]; c {
		case '(', '[', '{':
			depth++
		case ')', ']', '}', ';':
			if c != ';' {
				depth--
			}
			if depth == 0 && (c == ';' || c == '}' && (l.at(i+1) == '\n' || l.at(i+1) == ' ' && (l.at(i+2) == '}' || isLetter(l.at(i+2))))) {
				return i + 1
			}
			if depth < 0 {
				return -1
			}
		case '"', '\'', '/':
			_, end := l.token(i)
			i = end - 1
		}
	}
	return -1
}
