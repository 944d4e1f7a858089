package ide

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sahilm/fuzzy"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/source"
	"tally/lang/syntax"
	"tally/lang/traits"
	"tally/lang/workspace"
)

// maxCompletions is the most completions that are returned at once.
const maxCompletions = 200

// Completion is something that can be written at the cursor.
type Completion struct {
	Label  string // the bare name
	Kind   Kind
	Detail string // its type or signature
	Docs   string // Markdown as the author wrote it
	// Snippet, in the LSP snippet syntax, is inserted in place of Label by clients that can; it may be empty.
	// An item of KindSnippet is only for those clients.
	Snippet string
	// Import is the path that Edits bring into scope, for an auto-import.
	Import string
	Edits  []Edit
}

// Completions are sorted best first, and replace Span. Incomplete means: ask again when more is typed.
type Completions struct {
	Span       source.Span
	Items      []Completion
	Incomplete bool
}

// Complete returns what can be written at an offset. Names that start with what is typed come first, then those of
// the expected type, then the nearest in scope.
func Complete(s *workspace.Snapshot, path string, offset int) Completions {
	v := open(s, path)
	if v == nil {
		return Completions{}
	}
	c := &completer{cursor: cursorAt(v.file, offset)}
	if c.node.Exists() {
		c.item = v.itemOf(c.node.Item())
	}
	c.gather()
	ranked := c.ranked()
	result := Completions{Span: c.word, Incomplete: c.incomplete || len(ranked) > maxCompletions}
	for _, best := range ranked[:min(len(ranked), maxCompletions)] {
		result.Items = append(result.Items, c.describe(best))
	}
	return result
}

// completer gathers the candidates at a cursor. Its item is nil between the items of a file.
type completer struct {
	cursor
	*item
	position position
	// expected is the type that is wanted, or nil.
	expected *term
	// owner is the type before the dot or the ::, or nil.
	owner      *term
	candidates candidates
	incomplete bool
}

// nearness orders candidates that are otherwise as good as each other.
type nearness uint8

const (
	local nearness = iota
	inProgram
	keyword
	inLibrary
	commonplace
	unimported
)

// candidate is a completion before the work of describing it.
type candidate struct {
	Completion
	// entity is absent for a keyword, a snippet or a tuple's field.
	entity entity
	// typ is the type of a variable or field.
	typ      *term
	nearness nearness
	rank     int
}

// candidates is a fuzzy.Source.
type candidates []candidate

func (c candidates) Len() int            { return len(c) }
func (c candidates) String(i int) string { return c[i].Label }

func (c *completer) add(name string, e entity, typ *term) *candidate {
	next := candidate{Completion: Completion{Label: spellName(name), Kind: KindField}, entity: e, typ: typ}
	if e.exists() {
		next.Kind = e.kind()
	}
	if e.def != nil {
		if next.nearness = inProgram; e.def.Library {
			next.nearness = inLibrary
		}
	}
	c.candidates = append(c.candidates, next)
	return &c.candidates[len(c.candidates)-1]
}

// ranked returns the candidates that match the word, best first. Of those with one label, the first shadows the rest.
func (c *completer) ranked() (matching []*candidate) {
	word, seen := c.word.Text(), map[[2]string]bool{}
	consider := func(next *candidate) {
		key := [2]string{next.Label, next.Import}
		if next.Kind == KindMethod || next.Kind == KindSnippet {
			key[1] = "()" // a method and a field may share a name, as may a snippet and a keyword
		}
		if next.Label == "" || seen[key] || !startsAPart(next.Label, word) {
			return
		}
		seen[key], matching = true, append(matching, next)
		name := strings.TrimPrefix(next.Label, "self.")
		merits := [...]bool{hasPrefixFold(name, word), strings.HasPrefix(name, word), c.fits(next)}
		for _, better := range merits {
			if next.rank *= 2; !better {
				next.rank++
			}
		}
	}
	if word == "" {
		for i := range c.candidates {
			consider(&c.candidates[i])
		}
	}
	for _, match := range fuzzy.FindFromNoSort(word, c.candidates) {
		consider(&c.candidates[match.Index])
	}
	slices.SortStableFunc(matching, func(a, b *candidate) int {
		return cmp.Or(a.rank-b.rank, cmp.Compare(a.nearness, b.nearness))
	})
	return matching
}

// startsAPart reports whether the first letter of a word starts a name or one of its parts, as s does in is_some.
func startsAPart(name, word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	previous := ' '
	for _, r := range name {
		isStart := !unicode.IsLetter(previous) || unicode.IsLower(previous) && unicode.IsUpper(r)
		if isStart && unicode.ToLower(r) == unicode.ToLower(first) {
			return true
		}
		previous = r
	}
	return word == ""
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// fits reports whether a candidate is, returns or builds a value of the expected type.
func (c *completer) fits(next *candidate) bool {
	typ, e := next.typ, next.entity
	switch {
	case c.expected == nil:
		return false
	case next.Kind == KindKeyword:
		return c.expected.Prim == constexpr.Bool && (next.Label == "true" || next.Label == "false")
	case e.is(resolve.Struct), e.is(resolve.Enum), e.is(resolve.Variant):
		return model.DefOf(c.expected) == traits.AdtOf(e.def)
	case isRunnable(e):
		typ = c.db.Signature(e.def).Type
		if typ.Has(constexpr.HasParam) {
			return typ.Kind != constexpr.Param && resolve.HeadOf(typ) == resolve.HeadOf(c.expected)
		}
	}
	return typ != nil && (typ == c.expected || c.expected.Class == constexpr.IntegerClass && typ.Prim.IsInteger())
}

func (c *completer) describe(next *candidate) Completion {
	completion, declaration := next.Completion, next.entity.declaration()
	switch {
	case next.typ != nil && next.typ != constexpr.Invalid:
		completion.Detail = c.worked(next.typ).String()
	case next.entity.def != nil:
		completion.Detail = c.forNumber(next.entity.def, dereferenced(c.owner), header(declaration))
	}
	if next.entity.def != nil || next.Kind == KindField {
		completion.Docs = declaration.Docs()
	}
	if completion.Import != "" {
		completion.Edits = []Edit{importEdit(c.scopeAt(c.node), completion.Import)}
	}
	if c.takesArguments() && completion.Snippet == "" {
		completion.Snippet = callSnippet(completion.Label, declaration, c.previous.Text() == ".")
	}
	return completion
}

// takesArguments reports whether a function that is chosen here should come with its parentheses.
func (c *completer) takesArguments() bool {
	rest := strings.TrimLeftFunc(c.word.File.Text[c.word.End:], isWordPart)
	return (c.position == inExpression || c.position == inPattern) && !strings.HasPrefix(rest, "(") &&
		!strings.HasPrefix(rest, "::") && (c.expected == nil || c.expected.Kind != constexpr.FnPtr)
}

// callSnippet returns a call with a placeholder for each argument, or "" for what cannot be called.
func callSnippet(label string, declaration syntax.Node, isMethodCall bool) string {
	list := declaration.Params()
	if declaration.Kind() == syntax.Variant && declaration.Is(syntax.Parenthesized) {
		list = declaration
	} else if declaration.Kind() != syntax.Fn {
		return ""
	}
	var arguments []string
	for _, param := range list.Items() {
		name := cmp.Or(strings.TrimLeft(cmp.Or(param.Name().Text(), param.Pattern().Name().Text()), "_"), "_")
		if param.Kind() != syntax.SelfParam || !isMethodCall {
			arguments = append(arguments, fmt.Sprintf("${%d:%s}", len(arguments)+1, name))
		}
	}
	return label + "(" + strings.Join(arguments, ", ") + ")"
}
