package ide

import (
	"cmp"
	"sort"
	"strings"
	"unicode"

	"tally/lang/source"
	"tally/lang/syntax"
)

// cursor is a place where someone is typing. The text there seldom parses, so it is found by tokens as well as by
// nodes.
type cursor struct {
	// word is the part of an identifier that lies before the place. It may be empty.
	word source.Span
	// previous is the token before the word, which is empty at the start of an item.
	previous source.Span
	// within is the comment, literal or label that holds the place, if one does.
	within syntax.Token
	// node is the Name that is being typed, or the Error that stands for what is missing, or else the innermost node
	// around the place. It is absent between the items of a file.
	node syntax.Node
	// offset is the place, or the end of its item if that is unfinished and ends earlier.
	offset int
}

func cursorAt(file *syntax.File, offset int) cursor {
	src := file.Source
	offset = min(max(offset, 0), len(src.Text))
	start := len(strings.TrimRightFunc(src.Text[:offset], isWordPart))
	c := cursor{word: source.Span{File: src, Start: start, End: offset}, offset: offset}
	it, from := itemAround(nil, file.Items, start)
	next, opened := len(src.Text), []int{-1}
	for token := range syntax.Scan(src.Text[from:]) {
		token.Start, token.End = token.Start+from, token.End+from
		isComment := token.Kind == syntax.CommentToken
		if token.Start >= offset && !isComment {
			next = token.Start
			break
		}
		if holds(token, src.Text, offset) {
			c.within = token
		}
		if token.End <= start && !isComment {
			c.previous = source.Span{File: src, Start: token.Start, End: token.End}
			if token.Kind == syntax.NumberToken && src.Text[token.End-1] == '.' {
				c.previous.Start = token.End - 1 // in `pair.0.` the lexer sees a float
			}
			if change := nesting(src.Text[token.Start]); change > 0 {
				opened = append(opened, token.Start)
			} else if change < 0 && len(opened) > 1 {
				opened = opened[:len(opened)-1]
			}
		}
	}
	if it != nil {
		c.offset = min(offset, it.Root().Span().End)
		c.node = c.nodeIn(it, opened[len(opened)-1], next)
	}
	return c
}

func isWordPart(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// holds reports whether typing at an offset would add to a comment, a literal or a label.
func holds(token syntax.Token, text string, offset int) bool {
	switch {
	case offset <= token.Start || offset > token.End:
		return false
	case token.Kind == syntax.CommentToken:
		return offset < token.End || text[token.Start+1] == '/' || !strings.HasSuffix(text[:offset], "*/")
	case token.Kind == syntax.StringToken, token.Kind == syntax.CharToken:
		return offset < token.End
	case token.Kind == syntax.NumberToken:
		return text[offset-1] != '.'
	}
	return token.Kind == syntax.LifetimeToken || token.Kind == syntax.InvalidToken
}

// itemAround returns the innermost item that holds an offset or is left unfinished before it, and a place in that
// item from which to read tokens.
func itemAround(outer *syntax.Item, items []*syntax.Item, offset int) (*syntax.Item, int) {
	i := sort.Search(len(items), func(i int) bool { return items[i].Root().Span().Start >= offset }) - 1
	if i < 0 && outer == nil {
		return nil, 0
	} else if i < 0 {
		return outer, outer.Root().Span().Start
	}
	if span := items[i].Root().Span(); offset >= span.End && isFinished(items[i].Root()) {
		return outer, span.End
	}
	return itemAround(items[i], items[i].Nested(), offset)
}

// isFinished reports whether an item closes all its brackets and ends as items do.
func isFinished(n syntax.Node) bool {
	text, depth := n.Span().Text(), 0
	for token := range syntax.Scan(text) {
		depth += nesting(text[token.Start])
	}
	ends := strings.HasSuffix(text, ";") || strings.HasSuffix(text, "}") || n.Kind() == syntax.InnerAttribute
	return ends && depth <= 0
}

// nesting is 1 for the first byte of a token that opens brackets, -1 for one that closes them, and otherwise 0.
func nesting(first byte) int {
	switch first {
	case '(', '[', '{':
		return 1
	case ')', ']', '}':
		return -1
	}
	return 0
}

// nodeIn finds the cursor's node in an item, given the starts of the innermost open bracket and of the next token.
func (c *cursor) nodeIn(it *syntax.Item, bracket, next int) syntax.Node {
	gap := c.previous.End
	if c.previous.File == nil {
		gap = c.word.Start
	}
	around := it.Root()
	var hole syntax.Node
	for n := range nodesOf(it) {
		switch span := n.Span(); {
		case n.Kind() == syntax.Name && span.Start == c.word.Start && span.End >= c.word.End && span.End > span.Start:
			return n
		case n.Kind() == syntax.Name && n.Text() == "" || n.Kind() == syntax.Error:
			if !hole.Exists() && gap <= span.Start && span.Start <= next {
				hole = n
			}
		case span.Start >= gap || span.End < gap || !around.Contains(n):
		case c.word.Start < span.End, span.Start <= bracket, lacksClosingAngle(n):
			around = n
		}
	}
	if lacksClosingAngle(around) && !around.Contains(hole) {
		return around
	}
	return cmp.Or(hole, around)
}

func lacksClosingAngle(n syntax.Node) bool {
	return n == n.Parent().Generics() &&
		(!strings.HasSuffix(n.Text(), ">") || n.At(n.Len()-1).Span().End == n.Span().End)
}

// genericOwner returns the path or method call whose generic arguments a node around the cursor is, if it is such.
// Empty angle brackets leave no List, and then the node is the owner itself.
func (c *cursor) genericOwner(n syntax.Node) syntax.Node {
	switch owner := n.Parent(); {
	case n.Kind() == syntax.List && owner.Generics() == n && takesGenerics(owner):
		return owner
	case n == c.node && takesGenerics(n) && c.previous.Text() == "<":
		return n
	}
	return syntax.Node{}
}

// indexIn returns the number of commas of a list, or of a call's arguments, that lie before the cursor.
func (c *cursor) indexIn(list syntax.Node) int {
	for i := list.Len() - 1; i >= 0; i-- {
		span := list.At(i).Span()
		if span.Start > c.word.Start {
			continue
		}
		after := span.File.Text[min(span.End, c.word.Start):c.word.Start]
		for token := range syntax.Scan(after) {
			if after[token.Start] == ',' {
				return i + 1
			}
		}
		return i
	}
	return 0
}
