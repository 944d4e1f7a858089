package syntax

import "strings"

// longestSpelling is the length past which a spelling stops.
const longestSpelling = 200

// Spelling returns the text of a node on one line, spaced in the usual way and without comments. Unlike Text, it stays
// the same for as long as the tree does, so it may be part of an answer that is remembered.
func (n Node) Spelling() string {
	var s speller
	if n.Exists() {
		s.node(n)
	}
	return s.String()
}

type speller struct {
	strings.Builder
	// spaced means that a space is due before the next token, and inWord that one is before a word.
	spaced, inWord bool
}

func (s *speller) node(n Node) {
	d := n.tree.nodes[n.id]
	at := d.start
	for child := range n.Children() {
		if c := n.tree.nodes[child.id]; c.start >= at && c.end <= d.end && s.Len() <= longestSpelling {
			s.tokens(n, n.tree.text[at:c.start])
			s.node(child)
			at = c.end
		}
	}
	s.tokens(n, n.tree.text[at:d.end])
}

// tokens adds those that a node has between its children.
func (s *speller) tokens(owner Node, text string) {
	l := lexer{text: text}
	for l.scan(); l.tok != tEOF && s.Len() <= longestSpelling; l.scan() {
		word := text[l.start:l.end]
		isWord := l.tok == tIdent || l.tok == tInt || l.tok == tLifetime || l.tok.class() == KeywordToken
		apart := owner.Kind() == Binary || owner.Kind() == Assign || owner.Kind() == Cast ||
			word == "->" || word == "=>" || word == "=" || word == "+" || word == "{" || word == "}" || word == "else"
		if s.Len() > 0 && (apart || s.spaced && !l.tok.isCloser() || s.inWord && isWord) {
			s.WriteByte(' ')
		}
		s.WriteString(word)
		s.spaced, s.inWord = apart && word != "}" || word == "," || word == ";" || word == ":", isWord
		s.spaced = s.spaced || word == "mut"
	}
}
