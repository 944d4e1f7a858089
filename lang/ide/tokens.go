package ide

import (
	"slices"

	"tally/lang/syntax"
	"tally/lang/workspace"
)

// Token is a name, classified. It never spans lines. Keywords, literals and comments are left to the editor's grammar.
type Token struct {
	Start, End int32
	Type       TokenType
	Modifiers  Modifiers
}

// TokenType is an index into TokenTypes.
type TokenType uint8

const (
	namespaceToken TokenType = iota
	typeToken
	structToken
	enumToken
	interfaceToken
	typeParameterToken
	parameterToken
	variableToken
	propertyToken
	enumMemberToken
	functionToken
	methodToken
	macroToken
)

// TokenTypes returns the names of the token types, all of which are standard in LSP.
func TokenTypes() []string {
	return []string{
		"namespace", "type", "struct", "enum", "interface", "typeParameter", "parameter", "variable", "property",
		"enumMember", "function", "method", "macro",
	}
}

// Modifiers is a set in which bit i stands for element i of TokenModifiers.
type Modifiers uint8

const (
	declarationModifier Modifiers = 1 << iota
	readonlyModifier
	staticModifier
	libraryModifier
)

// TokenModifiers returns the names of the modifiers. A const parameter is a readonly typeParameter, and a constant a
// readonly variable.
func TokenModifiers() []string {
	return []string{"declaration", "readonly", "static", "defaultLibrary"}
}

var tokenOfKind = [...]Token{
	KindModule:         {Type: namespaceToken},
	KindFunction:       {Type: functionToken},
	KindMethod:         {Type: methodToken},
	KindConstant:       {Type: variableToken, Modifiers: readonlyModifier},
	KindStatic:         {Type: variableToken, Modifiers: readonlyModifier | staticModifier},
	KindStruct:         {Type: structToken},
	KindEnum:           {Type: enumToken},
	KindVariant:        {Type: enumMemberToken},
	KindAlias:          {Type: typeToken},
	KindTrait:          {Type: interfaceToken},
	KindPrimitive:      {Type: typeToken},
	KindField:          {Type: propertyToken},
	KindVariable:       {Type: variableToken},
	KindParameter:      {Type: parameterToken},
	KindTypeParameter:  {Type: typeParameterToken},
	KindConstParameter: {Type: typeParameterToken, Modifiers: readonlyModifier},
}

// SemanticTokens returns, in order, the tokens that touch [start, end); pass 0, len(text) for all.
func SemanticTokens(s *workspace.Snapshot, path string, start, end int) []Token {
	v := open(s, path)
	if v == nil {
		return nil
	}
	const bytesPerToken = 8
	tokens := make([]Token, 0, max(0, min(end, len(v.file.Source.Text))-start)/bytesPerToken)
	for it := range itemsBetween(v.file, start, end) {
		tokens = v.itemOf(it).appendTokens(tokens)
	}
	// The tokens are nearly in order. Of a shorthand's two, the variable's is kept.
	slices.SortStableFunc(tokens, func(a, b Token) int { return int(a.Start - b.Start) })
	kept := tokens[:0]
	for i, token := range tokens {
		if int(token.Start) < end && start < int(token.End) && (i+1 == len(tokens) || token.End <= tokens[i+1].Start) {
			kept = append(kept, token)
		}
	}
	return kept
}

func (it *item) appendTokens(tokens []Token) []Token {
	for n := range nodesOf(it.root.Item()) {
		if n.Kind() != syntax.Name {
			continue
		}
		if token, ok := it.classify(n); ok {
			span := n.Span()
			token.Start, token.End = int32(span.Start), int32(span.End)
			tokens = append(tokens, token)
		}
	}
	return tokens
}

func (it *item) classify(name syntax.Node) (Token, bool) {
	if text := name.Text(); text == "" || text == "_" || isPathKeyword(text) {
		return Token{}, false
	}
	e := it.meaning(name)
	if !e.exists() {
		return Token{Type: macroToken}, isMacro(name.Parent()) && name.Parent().Name() == name
	}
	kind := e.kind()
	if kind == KindLabel || kind == KindImpl {
		return Token{}, false
	}
	token := tokenOfKind[kind]
	if e.def != nil && e.def.Library {
		token.Modifiers |= libraryModifier
	}
	if e.name() == name {
		token.Modifiers |= declarationModifier
	}
	return token, true
}

func isMacro(n syntax.Node) bool { return n.Kind() >= syntax.Assert && n.Kind() <= syntax.VecRepeat }
