package syntax

import "iter"

// TokenKind is the class of a token.
type TokenKind uint8

// The classes of tokens.
const (
	InvalidToken TokenKind = iota
	CommentToken           // a shebang line too
	IdentifierToken
	KeywordToken
	LifetimeToken // a label too
	NumberToken
	CharToken   // a byte too
	StringToken // a byte string too
	PunctuationToken
)

// Token is a range of text that the lexer takes as one.
type Token struct {
	Kind       TokenKind
	Start, End int
}

// Scan yields the tokens and comments of a text. A line comment ends before its line break.
func Scan(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		l := lexer{text: text, keepComments: true}
		for l.scan(); l.tok != tEOF; l.scan() {
			if !yield(Token{l.tok.class(), int(l.start), int(l.end)}) {
				return
			}
		}
	}
}

// IsKeyword reports whether s is a keyword, in use or reserved.
func IsKeyword(s string) bool { return keyword(s) != tIdent }

// IsIdentifier reports whether s is one identifier, and so no keyword unless it is written raw.
func IsIdentifier(s string) bool {
	l := lexer{text: s}
	l.scan()
	return l.tok == tIdent && l.start == 0 && int(l.end) == len(s)
}

// token is the exact kind of a token, as the parser sees it.
type token uint8

const (
	tEOF token = iota
	tInvalid
	tSpace
	tComment
	tIdent
	tLifetime
	tInt
	tFloat
	tChar
	tByte
	tString
	tByteString

	tLParen
	tRParen
	tLBracket
	tRBracket
	tLBrace
	tRBrace
	tComma
	tSemi
	tColon
	tPathSep
	tDot
	tDotDot
	tDotDotEq
	tEllipsis
	tArrow
	tFatArrow
	tPound
	tDollar
	tQuestion
	tAt
	tBang
	tAssign

	// The binary operators, in the order of constexpr's.
	tPlus
	tMinus
	tStar
	tSlash
	tPercent
	tAmp
	tPipe
	tCaret
	tShl
	tShr
	tEq
	tNe
	tLt
	tLe
	tGt
	tGe
	tAndAnd
	tOrOr

	// The compound assignments, in the same order.
	tPlusAssign
	tMinusAssign
	tStarAssign
	tSlashAssign
	tPercentAssign
	tAmpAssign
	tPipeAssign
	tCaretAssign
	tShlAssign
	tShrAssign

	tUnderscore
	tAs
	tAsync
	tAwait
	tBreak
	tConst
	tContinue
	tCrate
	tDyn
	tElse
	tEnum
	tExtern
	tFalse
	tFn
	tFor
	tIf
	tImpl
	tIn
	tLet
	tLoop
	tMatch
	tMod
	tMove
	tMut
	tPub
	tRef
	tReturn
	tSelfValue
	tSelfType
	tStatic
	tStruct
	tSuper
	tTrait
	tTrue
	tType
	tUnsafe
	tUse
	tWhere
	tWhile
	tReserved
)

func (t token) class() TokenKind {
	switch {
	case t > tUnderscore:
		return KeywordToken
	case t >= tLParen:
		return PunctuationToken
	}
	return [...]TokenKind{
		tComment: CommentToken, tIdent: IdentifierToken, tLifetime: LifetimeToken, tInt: NumberToken,
		tFloat: NumberToken, tChar: CharToken, tByte: CharToken, tString: StringToken, tByteString: StringToken,
	}[t]
}

func (t token) isOpener() bool { return t == tLParen || t == tLBracket || t == tLBrace }
func (t token) isCloser() bool { return t == tRParen || t == tRBracket || t == tRBrace }

func (t token) isLiteral() bool { return t >= tInt && t <= tByteString || t == tTrue || t == tFalse }

func (t token) isSegment() bool {
	return t == tIdent || t == tSelfValue || t == tSelfType || t == tSuper || t == tCrate
}

func (t token) startsPath() bool   { return t.isSegment() || t == tPathSep || t == tLt || t == tShl }
func (t token) startsWithGt() bool { return t == tGt || t == tShr || t == tGe || t == tShrAssign }

// closer returns the delimiter that matches an opener.
func (t token) closer() token { return t + 1 }

// spellings has the tokens that the parser asks for by name.
var spellings = [...]string{
	tRParen: ")", tRBracket: "]", tRBrace: "}", tLParen: "(", tLBracket: "[", tLBrace: "{", tComma: ",", tSemi: ";",
	tColon: ":", tPathSep: "::", tFatArrow: "=>", tAssign: "=", tPipe: "|", tLt: "<", tGt: ">", tIn: "in", tFn: "fn",
}

// keyword returns the token of a word.
func keyword(word string) token {
	switch word {
	case "_":
		return tUnderscore
	case "as":
		return tAs
	case "async":
		return tAsync
	case "await":
		return tAwait
	case "break":
		return tBreak
	case "const":
		return tConst
	case "continue":
		return tContinue
	case "crate":
		return tCrate
	case "dyn":
		return tDyn
	case "else":
		return tElse
	case "enum":
		return tEnum
	case "extern":
		return tExtern
	case "false":
		return tFalse
	case "fn":
		return tFn
	case "for":
		return tFor
	case "if":
		return tIf
	case "impl":
		return tImpl
	case "in":
		return tIn
	case "let":
		return tLet
	case "loop":
		return tLoop
	case "match":
		return tMatch
	case "mod":
		return tMod
	case "move":
		return tMove
	case "mut":
		return tMut
	case "pub":
		return tPub
	case "ref":
		return tRef
	case "return":
		return tReturn
	case "self":
		return tSelfValue
	case "Self":
		return tSelfType
	case "static":
		return tStatic
	case "struct":
		return tStruct
	case "super":
		return tSuper
	case "trait":
		return tTrait
	case "true":
		return tTrue
	case "type":
		return tType
	case "unsafe":
		return tUnsafe
	case "use":
		return tUse
	case "where":
		return tWhere
	case "while":
		return tWhile
	case "abstract", "become", "box", "do", "final", "macro", "override", "priv", "try", "typeof", "unsized",
		"virtual", "yield":
		return tReserved
	}
	return tIdent
}
