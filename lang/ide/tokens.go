package ide

import (
	"slices"
	"sync"

	"tally/lang/model"
	"tally/lang/resolve"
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

// TokenCache holds the tokens of the items of one file from one version to the next. Its zero value is ready to use.
type TokenCache struct {
	mu    sync.Mutex
	items map[*syntax.Item]*itemTokens
}

// itemTokens holds for as long as the item has the same tree and facts. Its offsets count from the item's start.
type itemTokens struct {
	root   syntax.Node
	def    *resolve.Def
	facts  []*model.Facts
	tokens []Token
}

// SemanticTokens returns, in order, the tokens that touch [start, end); pass 0, len(text) for all.
func SemanticTokens(s *workspace.Snapshot, path string, start, end int, cache *TokenCache) []Token {
	v := open(s, path)
	if v == nil {
		return nil
	}
	cache.mu.Lock()
	defer cache.mu.Unlock()
	const bytesPerToken = 10
	tokens := make([]Token, 0, max(0, min(end, len(v.file.Source.Text))-start)/bytesPerToken)
	items := 0
	for it := range itemsBetween(v.file, start, end) {
		base := int32(it.Root().Span().Start)
		for _, token := range cache.tokensOf(v.itemOf(it)) {
			if token.Start, token.End = token.Start+base, token.End+base; int(token.Start) < end && start < int(token.End) {
				tokens = append(tokens, token)
			}
		}
		items++
	}
	if start == 0 && end >= len(v.file.Source.Text) && len(cache.items) > items {
		cache.keepOnly(v.file)
	}
	if !slices.IsSortedFunc(tokens, byStart) { // An item stands inside a body.
		slices.SortFunc(tokens, byStart)
	}
	return tokens
}

func byStart(a, b Token) int { return int(a.Start - b.Start) }

func (c *TokenCache) tokensOf(it *item) []Token {
	known := c.items[it.root.Item()]
	if known == nil || known.root != it.root || known.def != it.def || !slices.Equal(known.facts, it.facts) ||
		it.root.Kind() == syntax.Use { // What an import means is in no facts.
		known = &itemTokens{it.root, it.def, it.facts, it.tokens()}
		if c.items == nil {
			c.items = map[*syntax.Item]*itemTokens{}
		}
		c.items[it.root.Item()] = known
	}
	return known.tokens
}

// keepOnly forgets the items that a file no longer has.
func (c *TokenCache) keepOnly(file *syntax.File) {
	kept := make(map[*syntax.Item]*itemTokens, len(c.items))
	for it := range itemsOf(file) {
		kept[it] = c.items[it]
	}
	c.items = kept
}

func (it *item) tokens() (tokens []Token) {
	base := it.root.Span().Start
	for n := range nodesOf(it.root.Item()) {
		// Of a shorthand's two names, the variable's gives the colour.
		if n.Kind() != syntax.Name || shorthandOf(n).Name() == n {
			continue
		}
		if token, ok := it.classify(n); ok {
			span := n.Span()
			token.Start, token.End = int32(span.Start-base), int32(span.End-base)
			tokens = append(tokens, token)
		}
	}
	slices.SortFunc(tokens, byStart)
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
