package ide

import (
	"strings"

	"tally/lang/resolve"
	"tally/lang/syntax"
)

// gatherDeclaring offers what may stand where a name is being declared, or where a header goes on.
func (c *completer) gatherDeclaring() {
	if c.item == nil {
		return
	}
	switch previous, params := c.previous.Text(), c.root.Params(); {
	case previous == "fn", previous == "const", previous == "type":
		c.gatherMissingMembers(previous + " ")
	case c.word.Text() == "": // What follows would only get in the way of a new name.
	case previous == "let":
		c.addKeywords("mut")
	case (previous == "<" || previous == ",") && c.root.Generics().Contains(c.node):
		c.addTemplates(KindKeyword, []template{{"const", "const ${1:N}: ${2:usize}"}})
	case c.def != nil && c.def.IsAssociated() && params.At(0).Contains(c.node):
		c.addKeywords("self mut")
	case c.previous.End == headerSpan(c.root).End && c.root.Kind() <= syntax.Impl:
		c.gatherWhere()
	}
}

func (c *completer) gatherWhere() {
	if !c.root.Where().Exists() {
		c.addKeywords("where")
		c.addTemplates(KindSnippet, []template{{"where const", "where const { $0 }"}})
	}
}

// gatherMissingMembers offers those items that the impl at the cursor lacks and that start with a keyword, which is
// written already.
func (c *completer) gatherMissingMembers(keyword string) {
	impl := c.item
	if parent := c.root.Item().Parent(); c.root.Kind() != syntax.Impl && parent != nil {
		if c.root.Span().End > c.word.End {
			return // The name of a finished item is being changed.
		}
		impl = c.itemOf(parent)
	}
	if impl.def == nil || impl.def.Kind != resolve.Impl {
		return
	}
	escape := strings.NewReplacer(`\`, `\\`, "$", `\$`, "}", `\}`, indentUnit, "\t")
	for _, member := range impl.missingMembers() {
		if text, ok := strings.CutPrefix(impl.memberText(member), keyword); ok {
			label := strings.TrimPrefix(header(member.Node()), keyword)
			c.addTemplates(KindSnippet, []template{{label, escape.Replace(text)}})
		}
	}
}
