package ide

import (
	"slices"
	"strings"

	"tally/lang/resolve"
	"tally/lang/syntax"
)

// template is a label and the snippet that it stands for.
type template struct{ label, snippet string }

var (
	itemTemplates = []template{
		{"fn", "fn ${1:name}($2) {\n\t$0\n}"},
		{"const", "const ${1:NAME}: ${2:usize} = $0;"},
		{"type", "type ${1:Name} = $0;"},
		{"struct", "struct ${1:Name} {\n\t$0\n}"},
		{"enum", "enum ${1:Name} {\n\t$0\n}"},
		{"trait", "trait ${1:Name} {\n\t$0\n}"},
		{"impl", "impl ${1:Type} {\n\t$0\n}"},
		{"static", "static ${1:NAME}: ${2:usize} = $0;"},
		{"mod", "mod ${1:name} {\n\t$0\n}"},
		{"use", ""},
	}
	// memberTemplates are the items that a trait or an impl may hold.
	memberTemplates     = itemTemplates[:3]
	expressionTemplates = []template{
		{"if", "if ${1:condition} {\n\t$0\n}"},
		{"match", "match ${1:value} {\n\t$0\n}"},
		{"loop", "loop {\n\t$0\n}"},
		{"const", "const { $0 }"},
		{"true", ""}, {"false", ""}, {"return", ""}, {"move", ""},
	}
	statementTemplates = []template{
		{"let", "let ${1:name} = $0;"},
		{"for", "for ${1:i} in ${2:0..n} {\n\t$0\n}"},
		{"while", "while ${1:condition} {\n\t$0\n}"},
	}
	branchSnippets = []template{
		{"if const", "if const { ${1:N > 0} } {\n\t$2\n} else {\n\t$0\n}"},
		{"if let", "if let ${1:Some(x)} = ${2:value} {\n\t$0\n}"},
	}
	macroTemplates = []template{
		{"assert!", "assert!($0)"}, {"assert_eq!", "assert_eq!($1, $0)"}, {"assert_ne!", "assert_ne!($1, $0)"},
		{"debug_assert!", "debug_assert!($0)"}, {"matches!", "matches!($1, $0)"}, {"panic!", `panic!("$0")`},
		{"print!", `print!("$1"$0)`}, {"println!", `println!("$1"$0)`}, {"todo!", "todo!()"},
		{"unreachable!", "unreachable!()"}, {"vec!", "vec![$0]"},
	}
	attributeTemplates = []template{
		{"derive", "derive($0)"}, {"repr", "repr($0)"}, {"allow", "allow($0)"}, {"stencil", ""}, {"stub", ""},
	}
	attributeArguments = map[string]string{
		"derive": "Clone Copy Debug Default PartialEq Eq PartialOrd Ord Hash ConstParamTy",
		"repr":   "C u8 u16 u32 u64 i8 i16 i32 i64",
		"allow":  "unused_variables unused_imports index_out_of_bounds cycle_stub where_contradiction",
	}
)

// gatherWords offers the keywords and snippets that fit the position.
func (c *completer) gatherWords() {
	switch c.position {
	case inItems:
		c.gatherItemWords()
	case inAttribute:
		if attribute := ancestor(c.node, syntax.Attribute); attribute.Name() == c.node || !attribute.Exists() {
			c.addTemplates(KindKeyword, attributeTemplates)
		} else {
			c.addKeywords(attributeArguments[attribute.Name().Text()])
			for _, written := range attribute.Items() {
				c.candidates = slices.DeleteFunc(c.candidates, func(next candidate) bool {
					return written != c.node && next.Label == written.Text()
				})
			}
		}
		return
	case inExpression:
		c.gatherExpressionWords()
	case inPattern:
		c.addKeywords("true false mut ref")
	case inConstant:
		c.addKeywords("true false")
	case inType:
		if c.startsClause() {
			c.addTemplates(KindKeyword, []template{{"const", "const { $0 }"}})
		} else if c.previous.End == c.root.Params().Span().End { // The parser takes the word for a result that lacks its arrow.
			c.gatherWhere()
		}
	}
	if c.position == inItems {
		return
	}
	if c.position != inImport && (c.def.IsAssociated() || c.def.Kind == resolve.Impl || c.def.Kind == resolve.Trait) {
		c.addKeywords("Self")
	}
	if c.addKeywords("crate"); c.def.Module().Parent != nil {
		c.addKeywords("super")
	}
}

func (c *completer) gatherItemWords() {
	if c.item == nil || c.root.Kind() != syntax.Impl && c.root.Kind() != syntax.Trait {
		c.addTemplates(KindKeyword, itemTemplates)
	} else {
		c.gatherMissingMembers("")
		c.addTemplates(KindKeyword, memberTemplates)
	}
	c.addKeywords("pub")
}

// gatherInfixWords offers the keywords that follow an operand, and reports whether the cursor is after one.
func (c *completer) gatherInfixWords() bool {
	previous := c.previous.Text()
	isOperand := syntax.IsIdentifier(previous) || previous == "self" || previous == ")" || previous == "]" ||
		previous != "" && '0' <= previous[0] && previous[0] <= '9'
	afterAttribute := ancestor(c.node, syntax.Statement, syntax.Let).Attributes().Span().End == c.previous.End
	if !isOperand || afterAttribute || c.position != inExpression || strings.Contains(c.word.File.Text[c.previous.End:c.word.Start], "\n") {
		return false
	}
	if loop := ancestor(c.node, syntax.For); loop.Pattern().Span().End == c.previous.End {
		c.addKeywords("in")
	} else {
		c.addKeywords("as else")
	}
	return true
}

func (c *completer) gatherExpressionWords() {
	switch c.previous.Text() {
	case "&":
		c.addKeywords("mut")
	case "}":
		c.addKeywords("else")
		fallthrough
	case "", "{", ";":
		c.addTemplates(KindKeyword, statementTemplates)
	}
	if ancestor(c.node, syntax.For, syntax.While, syntax.Loop).Exists() {
		c.addKeywords("break continue")
	}
	c.addTemplates(KindKeyword, expressionTemplates)
	c.addTemplates(KindSnippet, branchSnippets)
	c.addTemplates(KindFunction, macroTemplates)
}

func (c *completer) addKeywords(words string) {
	for word := range strings.FieldsSeq(words) {
		c.addTemplates(KindKeyword, []template{{label: word}})
	}
}

func (c *completer) addTemplates(kind Kind, templates []template) {
	for _, t := range templates {
		completion := Completion{Label: t.label, Kind: kind, Snippet: t.snippet}
		c.candidates = append(c.candidates, candidate{Completion: completion, nearness: keyword})
	}
}
