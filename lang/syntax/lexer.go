package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// lexer stands on one token of a text. It is a small value: a copy of it looks ahead, or marks a place to return to.
type lexer struct {
	text       string
	tok        token
	start, end int32
	// first says that the token is the first on its line, and indent is the column of that first token.
	first  bool
	indent int32
	// reach bounds the bytes that the tokens so far depend on.
	reach        int32
	keepComments bool
}

// lookahead bounds the bytes past its end that decide where a token ends.
const lookahead = 2 * utf8.UTFMax

func (l *lexer) word() string { return l.text[l.start:l.end] }

// at returns the byte at an offset, or 0 past the end.
func (l *lexer) at(i int) byte {
	if i < len(l.text) {
		return l.text[i]
	}
	return 0
}

// scan moves to the next token.
func (l *lexer) scan() {
	text, i, lineStart := l.text, int(l.end), -1
	for {
		for i < len(text) && text[i] == ' ' {
			i++
		}
		if i < len(text) && text[i] == '\n' {
			i++
			lineStart = i
			continue
		}
		tok, end := singles[l.at(i)], i+1
		if tok == tEOF {
			tok, end = l.token(i)
		}
		if tok == tSpace || tok == tComment && !l.keepComments {
			i = end
			continue
		}
		l.tok, l.start, l.end, l.first = tok, int32(i), int32(end), lineStart >= 0
		l.reach = max(l.reach, l.end+lookahead)
		if l.first {
			l.indent = int32(i - lineStart)
		}
		return
	}
}

// token returns the token that starts at i, and its end, unless it is one of the singles.
func (l *lexer) token(i int) (token, int) {
	if i >= len(l.text) {
		return tEOF, i
	}
	c := l.text[i]
	if isLetter(c) {
		return l.wordAt(i)
	}
	next := l.at(i + 1)
	switch c {
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return l.number(i)
	case '"':
		return l.quoted(tString, i)
	case '\'':
		return l.charOrLifetime(i)
	case '#':
		if i == 0 && next == '!' && l.isShebang() {
			return tComment, l.lineEnd(i)
		}
		return tPound, i + 1
	case ':':
		if next == ':' {
			return tPathSep, i + 2
		}
		return tColon, i + 1
	case '.':
		switch {
		case next != '.':
			return tDot, i + 1
		case l.at(i+2) == '=':
			return tDotDotEq, i + 3
		case l.at(i+2) == '.':
			return tEllipsis, i + 3
		}
		return tDotDot, i + 2
	case '=':
		if next == '>' {
			return tFatArrow, i + 2
		}
		return l.orWithEquals(i+1, tAssign, tEq)
	case '!':
		return l.orWithEquals(i+1, tBang, tNe)
	case '<':
		if next == '<' {
			return l.orWithEquals(i+2, tShl, tShlAssign)
		}
		return l.orWithEquals(i+1, tLt, tLe)
	case '>':
		if next == '>' {
			return l.orWithEquals(i+2, tShr, tShrAssign)
		}
		return l.orWithEquals(i+1, tGt, tGe)
	case '&':
		if next == '&' {
			return tAndAnd, i + 2
		}
		return l.orWithEquals(i+1, tAmp, tAmpAssign)
	case '|':
		if next == '|' {
			return tOrOr, i + 2
		}
		return l.orWithEquals(i+1, tPipe, tPipeAssign)
	case '-':
		if next == '>' {
			return tArrow, i + 2
		}
		return l.orWithEquals(i+1, tMinus, tMinusAssign)
	case '/':
		switch next {
		case '/':
			return tComment, l.lineEnd(i)
		case '*':
			return l.blockComment(i)
		}
		return l.orWithEquals(i+1, tSlash, tSlashAssign)
	case '+':
		return l.orWithEquals(i+1, tPlus, tPlusAssign)
	case '*':
		return l.orWithEquals(i+1, tStar, tStarAssign)
	case '%':
		return l.orWithEquals(i+1, tPercent, tPercentAssign)
	case '^':
		return l.orWithEquals(i+1, tCaret, tCaretAssign)
	}
	r, size := utf8.DecodeRuneInString(l.text[i:])
	switch {
	case startsIdentifier(r):
		return l.wordAt(i)
	case unicode.Is(unicode.Pattern_White_Space, r) || r == '\uFEFF' && i == 0:
		return tSpace, i + size
	}
	return tInvalid, i + size
}

// singles has the bytes that are a token whatever follows.
var singles = [256]token{
	'(': tLParen, ')': tRParen, '[': tLBracket, ']': tRBracket, '{': tLBrace, '}': tRBrace, ',': tComma, ';': tSemi,
	'$': tDollar, '?': tQuestion, '@': tAt, '\t': tSpace, '\r': tSpace,
}

func (l *lexer) orWithEquals(end int, plain, withEquals token) (token, int) {
	if l.at(end) == '=' {
		return withEquals, end + 1
	}
	return plain, end
}

// isShebang tells #!/bin/sh from #![attribute].
func (l *lexer) isShebang() bool {
	rest := strings.TrimLeft(l.text[2:], " \t\r\n")
	l.reach = max(l.reach, int32(len(l.text)-len(rest)+1))
	return !strings.HasPrefix(rest, "[")
}

// lineEnd returns the offset of the next line break.
func (l *lexer) lineEnd(i int) int {
	length := strings.IndexByte(l.text[i:], '\n')
	if length < 0 {
		return len(l.text)
	}
	if length > 0 && l.text[i+length-1] == '\r' {
		length--
	}
	return i + length
}

func (l *lexer) blockComment(i int) (token, int) {
	for depth := 0; i+1 < len(l.text); i++ {
		switch l.text[i : i+2] {
		case "/*":
			depth++
			i++
		case "*/":
			i++
			if depth--; depth == 0 {
				return tComment, i + 1
			}
		}
	}
	return tInvalid, len(l.text)
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 || c == '_' }
func isDigit(c byte) bool  { return c-'0' < 10 }

func startsIdentifier(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Nl, unicode.Other_ID_Start)
}

func (l *lexer) identifierAt(i int) bool {
	r, _ := utf8.DecodeRuneInString(l.text[min(i, len(l.text)):])
	return startsIdentifier(r)
}

var continuesWord = func() (table [256]bool) {
	for c := range table {
		table[c] = isLetter(byte(c)) || isDigit(byte(c))
	}
	return table
}()

// identifierEnd returns the end of the letters, digits and marks that start at i.
func identifierEnd(text string, i int) int {
	for i < len(text) {
		c := text[i]
		if continuesWord[c] {
			i++
			continue
		}
		if c < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if !startsIdentifier(r) && !unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue) {
			break
		}
		i += size
	}
	return i
}

// wordAt scans an identifier, a keyword, or a literal that starts with b or r.
func (l *lexer) wordAt(i int) (token, int) {
	end := identifierEnd(l.text, i)
	word := l.text[i:end]
	if next := l.at(end); len(word) <= 2 && (next == '"' || next == '\'' || next == '#') {
		switch {
		case word == "b" && next == '"':
			return l.quoted(tByteString, end)
		case word == "b" && next == '\'':
			return l.char(tByte, end)
		case word == "r" && next == '#' && l.identifierAt(end+1):
			return tIdent, identifierEnd(l.text, end+1)
		case word == "r" && next != '\'':
			return l.raw(tString, end)
		case word == "br" && next != '\'':
			return l.raw(tByteString, end)
		}
	}
	return keyword(word), end
}

func (l *lexer) digitsEnd(i int) int {
	for isDigit(l.at(i)) || l.at(i) == '_' {
		i++
	}
	return i
}

// number scans a number with whatever suffix it has. The parser checks its digits.
func (l *lexer) number(start int) (token, int) {
	if radixOf(l.text[start:]) != 10 {
		return tInt, identifierEnd(l.text, start)
	}
	tok, i := tInt, l.digitsEnd(start)
	if l.at(i) == '.' && l.at(i+1) != '.' && !l.identifierAt(i+1) {
		tok, i = tFloat, l.digitsEnd(i+1)
	}
	if next := l.at(i + 1); l.at(i)|0x20 == 'e' {
		if next == '+' || next == '-' {
			tok, i = tFloat, l.digitsEnd(i+2)
		} else if isDigit(next) || next == '_' {
			tok, i = tFloat, l.digitsEnd(i+1)
		}
	}
	end := identifierEnd(l.text, i)
	if suffix := l.text[i:end]; suffix == "f32" || suffix == "f64" {
		tok = tFloat
	}
	return tok, end
}

// quoted scans a string from its opening quote. One that lacks its closing quote is given up at the end of its first
// line, so that the lines after it are still read.
func (l *lexer) quoted(tok token, quote int) (token, int) {
	// Giving up a string that holds escaped quotes would start a new search at each of them.
	multiline, escapesQuote := false, false
	i := quote + 1
	for ; i < len(l.text) && l.text[i] != '"'; i++ {
		switch l.text[i] {
		case '\\':
			i++
			escapesQuote = escapesQuote || multiline && l.at(i) == '"'
		case '\n':
			multiline = true
		}
	}
	l.reach = max(l.reach, int32(i)+lookahead)
	switch {
	// A quote that a letter follows opens a later string.
	case i < len(l.text) && (!multiline || escapesQuote || !isLetter(l.at(i+1))):
		return tok, i + 1
	case escapesQuote:
		return tInvalid, len(l.text)
	}
	return tInvalid, l.lineEnd(quote)
}

// raw scans a raw string from its first # or its opening quote.
func (l *lexer) raw(tok token, start int) (token, int) {
	i := start
	for l.at(i) == '#' {
		i++
	}
	if l.at(i) != '"' {
		return tInvalid, i
	}
	closer := `"` + l.text[start:i]
	length := strings.Index(l.text[i+1:], closer)
	if length < 0 {
		return tInvalid, len(l.text)
	}
	return tok, i + 1 + length + len(closer)
}

func (l *lexer) charOrLifetime(quote int) (token, int) {
	if l.identifierAt(quote + 1) {
		if end := identifierEnd(l.text, quote+1); l.at(end) != '\'' {
			return tLifetime, end
		}
	}
	return l.char(tChar, quote)
}

// char scans from an opening quote to the closing one on the same line. The parser checks what stands between.
func (l *lexer) char(tok token, quote int) (token, int) {
	const longest = 80
	i := quote + 1
	for ; i < min(len(l.text), quote+longest) && l.text[i] != '\n'; i++ {
		switch l.text[i] {
		case '\\':
			i++
		case '\'':
			return tok, i + 1
		}
	}
	l.reach = max(l.reach, int32(i)+lookahead)
	return tInvalid, quote + 1
}
