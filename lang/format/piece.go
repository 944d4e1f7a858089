package format

import (
	"iter"
	"slices"
	"strings"

	"tally/lang/syntax"
)

// piece is a child of a node, one of the node's own tokens, or a pair of its delimiters with the pieces between them.
type piece struct {
	// comments are those before the piece, and blank says that an empty line comes after them.
	comments []*doc
	blank    bool
	// inMacro says that the piece is in the arguments of a macro, where rustfmt adds no comma and no brace.
	inMacro bool
	// token is the text of a token or an opener, which has a kind and a start.
	kind  syntax.TokenKind
	start int32
	token string

	node syntax.Node
	// doc is the layout of a child. It is nil for one whose pieces, in inner, are laid out by its parent.
	doc    *doc
	inner  []piece
	closer *piece
}

// cutter takes a text's tokens in order and deals them out to nodes.
type cutter struct {
	text   string
	tokens []syntax.Token
	// offset is the end of what was taken.
	offset int
	// stack holds the pieces of the nodes that are being taken.
	stack   []piece
	inMacro bool
}

func newCutter(text string) *cutter {
	const bytesPerToken = 4
	return &cutter{text: text, tokens: slices.AppendSeq(make([]syntax.Token, 0, len(text)/bytesPerToken), syntax.Scan(text))}
}

// file yields the layout of a file item by item, so that only one is held at a time.
func (c *cutter) file(f *syntax.File) iter.Seq[*doc] {
	return func(yield func(*doc) bool) {
		for i, item := range f.Items {
			if !yield(row(syntax.Node{}, []piece{c.child(item.Root(), syntax.Node{})}, i == 0)) {
				return
			}
		}
		yield(afterRows(c.gap(), len(f.Items) == 0))
	}
}

// gap takes the comments before the next token, and returns a piece that starts with them.
func (c *cutter) gap() (p piece) {
	p.inMacro = c.inMacro
	for len(c.tokens) > 0 {
		token := c.tokens[0]
		lineEnds := strings.Count(c.text[c.offset:token.Start], "\n")
		if p.blank = lineEnds > 1; token.Kind != syntax.CommentToken {
			c.offset = token.Start
			break
		}
		if p.blank {
			p.comments = append(p.comments, blankLine)
		}
		p.comments, p.blank = append(p.comments, c.comment(lineEnds == 0 && c.offset > 0)), false
	}
	return p
}

// comment takes the comments on one line as one. If code follows them there, they are plain text.
func (c *cutter) comment(trailing bool) *doc {
	var texts []string
	for {
		token := c.tokens[0]
		texts = append(texts, strings.TrimRight(c.text[token.Start:token.End], " \t\r"))
		c.offset, c.tokens = token.End, c.tokens[1:]
		if len(c.tokens) == 0 || strings.Contains(c.text[token.End:c.tokens[0].Start], "\n") {
			break
		}
		if c.tokens[0].Kind != syntax.CommentToken {
			return text(strings.Join(texts, " "))
		}
	}
	comment := &doc{kind: ownLineDoc, text: strings.Join(texts, " "), width: unbounded, breaks: true}
	if trailing {
		comment.kind = trailingDoc
	}
	return comment
}

// take takes the text up to an offset, which may lie inside a token such as >>.
func (c *cutter) take(end int) string {
	taken := c.text[c.offset:end]
	for c.offset = end; len(c.tokens) > 0 && c.tokens[0].End <= end; {
		c.tokens = c.tokens[1:]
	}
	if len(c.tokens) > 0 {
		c.tokens[0].Start = max(c.tokens[0].Start, end)
	}
	return taken
}

// child takes a node. The parent is passed along because a layout may depend on it.
func (c *cutter) child(n, parent syntax.Node) piece {
	p := c.gap()
	if n.Kind() == syntax.ItemRef {
		n = n.Nested().Root()
	}
	switch p.node = n; {
	case isVerbatim(n):
		p.doc = text(c.take(n.Span().End))
	case continues(n, parent):
		p.inner = c.pieces(n)
	default:
		p.doc = layout(n, parent, c.pieces(n))
	}
	return p
}

func isVerbatim(n syntax.Node) bool {
	kind := n.Kind()
	return kind == syntax.Name || kind >= syntax.Int && kind <= syntax.ByteString ||
		kind == syntax.Error || kind == syntax.UnsupportedItem || kind == syntax.NeverType || kind == syntax.RestPattern
}

// pieces takes all of a node.
func (c *cutter) pieces(n syntax.Node) []piece {
	mark, wasInMacro := len(c.stack), c.inMacro
	c.inMacro = isMacro(n) || wasInMacro && n.Kind() != syntax.Block
	c.pushChildren(n, n, mark)
	c.pushTokens(n, n.Span().End, mark)
	pieces, _ := fold(n, c.stack[mark:], "")
	c.stack, c.inMacro = c.stack[:mark], wasInMacro
	return slices.Clone(pieces)
}

// isMacro reports whether n is a macro other than vec!, which is laid out as an array.
func isMacro(n syntax.Node) bool { return n.Kind() >= syntax.Assert && n.Kind() <= syntax.Matches }

// pushChildren takes n up to the end of its last child, on behalf of an owner whose pieces start at a mark.
func (c *cutter) pushChildren(n, owner syntax.Node, mark int) {
	for child := range n.Children() {
		switch span := child.Span(); {
		case child.Kind() == syntax.List || child.Kind() == syntax.Format || child.Kind() == syntax.AssocBinding:
			c.pushChildren(child, owner, mark)
		// Attributes are taken as tokens, since the tree lacks some. A shorthand or a captured name repeats some text.
		case child.Kind() != syntax.Attribute && span.Start >= c.offset && span.End > span.Start:
			c.pushTokens(owner, span.Start, mark)
			p := c.child(child, owner)
			c.stack = append(c.stack, p)
		}
	}
}

// pushTokens takes the tokens that start before an offset.
func (c *cutter) pushTokens(owner syntax.Node, end, mark int) {
	for c.hasTokenBefore(end) {
		p := c.gap()
		token := c.tokens[0]
		if !isOperation(owner) && strings.IndexByte("<>|", c.text[token.Start]) >= 0 {
			token.End = token.Start + 1
		}
		p.token, p.kind, p.start = c.take(min(token.End, end)), token.Kind, int32(token.Start)
		if p.token == "[" && startsAttribute(c.stack[mark:]) {
			if end, plain := c.attribute(); !plain {
				p.token += c.take(end)
			}
		}
		c.stack = append(c.stack, p)
	}
}

func (c *cutter) hasTokenBefore(end int) bool {
	i := slices.IndexFunc(c.tokens, func(t syntax.Token) bool { return t.Kind != syntax.CommentToken })
	return i >= 0 && c.tokens[i].Start < end
}

// startsAttribute reports whether the pieces end in # or #!.
func startsAttribute(pieces []piece) bool {
	n := len(pieces)
	return n > 0 && pieces[n-1].token == "#" || n > 1 && pieces[n-1].token == "!" && pieces[n-2].token == "#"
}

// attribute scans the rest of an attribute. It is plain if it holds only words, literals and parentheses.
func (c *cutter) attribute() (end int, plain bool) {
	const deepest = 10
	depth, plain := 1, true
	for _, token := range c.tokens {
		word := c.text[token.Start:token.End]
		switch word {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if end = token.End; depth == 0 {
			break
		}
		plain = plain && depth < deepest && token.Kind != syntax.InvalidToken &&
			(token.Kind != syntax.PunctuationToken || slices.Contains([]string{"(", ")", ",", "=", "::"}, word))
	}
	return end, plain
}

func isOperation(n syntax.Node) bool { return n.Kind() == syntax.Binary || n.Kind() == syntax.Assign }

// fold nests the pieces between delimiters, up to a closer. It returns what is left, from that closer on.
// The folded pieces overwrite those that were read.
func fold(n syntax.Node, flat []piece, closer string) (folded, rest []piece) {
	for folded = flat[:0]; len(flat) > 0 && (closer == "" || flat[0].token != closer); {
		p := flat[0]
		flat = flat[1:]
		if wanted := closerOf(n, p.token); wanted != "" {
			var inner []piece
			if inner, flat = fold(n, flat, wanted); len(flat) == 0 {
				return append(append(folded, p), inner...), nil
			}
			own := append(append(make([]piece, 0, len(inner)+1), inner...), flat[0])
			p.inner, p.closer, flat = own[:len(inner)], &own[len(inner)], flat[1:]
		}
		folded = append(folded, p)
	}
	return folded, flat
}

func closerOf(n syntax.Node, opener string) string {
	switch {
	case opener == "(":
		return ")"
	case opener == "[":
		return "]"
	case opener == "{":
		return "}"
	case opener == "<" && !isOperation(n):
		return ">"
	case opener == "|" && n.Kind() == syntax.Closure:
		return "|"
	}
	return ""
}
