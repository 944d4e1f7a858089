package ide

import (
	"slices"
	"strings"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// importAfter is the number of bytes to type before items that need an import are offered.
const importAfter = 2

func (c *completer) gather() {
	if strings.HasSuffix(c.word.File.Text[:c.word.Start], "'") && c.gatherLabels() {
		return
	}
	if c.within.End > 0 && (c.within.Kind != syntax.NumberToken || c.previous.Text() != ".") {
		c.gatherInString()
		return
	}
	switch c.position = c.findPosition(); c.position {
	case inNewName:
		c.gatherDeclaring()
	case inItems, inAttribute:
		c.gatherWords()
	case inFieldName:
		c.gatherFieldNames()
	case inImport:
		c.gatherImport()
	default:
		c.expected = c.findExpected()
		switch c.previous.Text() {
		case ".":
			c.gatherMembers()
		case "::":
			c.gatherQualified(c.node.Parent().Qualifier())
		default:
			if c.gatherInfixWords() {
				return
			}
			c.gatherScope()
			c.gatherWords()
			c.gatherUnimported()
		}
	}
}

// gatherInString offers what a format string can capture: after a brace, or as a width or a precision.
func (c *completer) gatherInString() {
	before := c.word.File.Text[:c.word.Start]
	opened := (len(before)-len(strings.TrimRight(before, "{")))%2 == 1
	inFormat := c.node.Kind() == syntax.Format || c.node.Parent().Kind() == syntax.Format ||
		c.isFormatOf(ancestor(c.node, syntax.Print, syntax.Panic, syntax.Assert, syntax.AssertCmp))
	isCount := strings.HasPrefix(strings.TrimLeftFunc(c.word.File.Text[c.word.End:], isWordPart), "$")
	if c.within.Kind == syntax.StringToken && inFormat && (opened || isCount || c.node.Kind() == syntax.Name) {
		c.word.Start = c.word.End - len(strings.TrimLeft(c.word.Text(), "0")) // the flag that pads with zeros
		c.gatherLocals()
	}
}

// isFormatOf reports whether the string at the cursor is a macro's format string, which need not parse yet.
func (c *completer) isFormatOf(macro syntax.Node) bool {
	comesFirst := macro.Kind() == syntax.Print || macro.Kind() == syntax.Panic
	return comesFirst && c.previous.Text() == "(" && c.previous.Start <= macro.Name().Span().End+len("!") ||
		macro.Message().Exists() && macro.Message().Span().Start == c.within.Start
}

// gatherLabels offers the labels that a jump can name, and reports whether the cursor is in one.
func (c *completer) gatherLabels() bool {
	before := strings.TrimRight(c.word.File.Text[:c.word.Start-1], " ")
	isCode := c.within.Kind != syntax.CommentToken && c.within.Kind != syntax.StringToken
	if !isCode || !strings.HasSuffix(before, "break") && !strings.HasSuffix(before, "continue") {
		return false
	}
	for outer := range ancestors(c.node) {
		if label := outer.Label(); label.Exists() && kindOfDeclaration(outer) == KindLabel {
			c.add(strings.TrimPrefix(label.Text(), "'"), entity{node: outer}, nil)
		}
	}
	return true
}

// gatherFieldsOfSelf offers `self.field` for a word that starts a field's name.
func (c *completer) gatherFieldsOfSelf() {
	self := c.root.Params().At(0)
	if self.Kind() != syntax.SelfParam || c.word.Text() == "" || !c.root.Body().Contains(c.node) {
		return
	}
	typ := dereferenced(c.typeAt(self.Name()))
	if typ == nil || typ.Kind != constexpr.Adt || model.DefOf(typ).Kind != resolve.Struct {
		return
	}
	for _, field := range traits.Fields(c.db, model.DefOf(typ)) {
		if hasPrefixFold(field.Name, c.word.Text()) && resolve.Sees(c.scopeAt(c.node), model.DefOf(typ), field.Node) {
			c.add("self."+spellName(field.Name), entity{node: latest(field.Node)}, constexpr.Substitute(field.Type, typ.Args))
		}
	}
}

func (c *completer) gatherLocals() {
	for name := range c.localsAt(c.node, c.offset) {
		c.add(name.Text(), entity{node: name}, c.typeAt(name))
	}
}

func (c *completer) gatherScope() {
	if c.position == inExpression {
		c.gatherLocals()
		c.gatherFieldsOfSelf()
	}
	for param := range boundVariables(c.node) {
		if e := (entity{node: param}); c.position.admits(e) {
			c.add(param.Name().Text(), e, c.typeOf(param.Type()))
		}
	}
	c.gatherAssociatedTypes()
	if c.isChecked() {
		generics := c.db.Generics(c.def)
		for i, param := range generics.Params {
			if e := (entity{node: latest(generics.Nodes[i])}); declaresMember(e.node) && c.position.admits(e) {
				c.add(param.Name, e, param.Type)
			}
		}
	}
	scope := c.scopeAt(c.node)
	c.gatherVariants(scope)
	c.addEntries(c.db.Visible(scope), scope)
}

// gatherAssociatedTypes offers those that can be set among the generic arguments of a trait.
func (c *completer) gatherAssociatedTypes() {
	list, child := c.slot()
	if list.Kind() == syntax.AssocBinding && child == list.Name() {
		list = list.Parent()
	}
	trait := c.used(c.genericOwner(list).Name())
	if !trait.is(resolve.Trait) {
		return
	}
	for _, super := range traits.Supertraits(c.db, trait.def, c.db.Generics(trait.def).Params) {
		if super.Kind != model.Implements {
			continue
		}
		for _, member := range c.db.Members(super.Def) {
			if member.Kind == resolve.Alias {
				c.add(member.Name, entity{def: member}, nil).nearness = local
			}
		}
	}
}

func (c *completer) addEntries(entries []resolve.Entry, scope *resolve.Def) {
	c.candidates = slices.Grow(c.candidates, len(entries))
	for _, entry := range entries {
		if e := (entity{def: entry.Def}); scope.IsWithin(entry.Within) && c.position.admits(e) {
			c.add(entry.Name, e, nil)
		}
	}
}

// gatherVariants offers, by their paths, the variants of an expected enum that are not in scope.
func (c *completer) gatherVariants(scope *resolve.Def) {
	if c.expected == nil || c.expected.Kind != constexpr.Adt {
		return
	}
	enum := model.DefOf(c.expected)
	for _, variant := range c.db.Members(enum) {
		if c.db.Lookup(scope, variant.Name, resolve.Types).Def == variant {
			continue
		}
		if path := c.pathTo(enum, scope); path != "" {
			c.add(path+"::"+spellName(variant.Name), entity{def: variant}, nil)
		}
	}
}

func (c *completer) gatherUnimported() {
	word := c.word.Text()
	if c.incomplete = len(word) < importAfter; c.incomplete {
		return
	}
	scope, seen := c.scopeAt(c.node), map[*resolve.Def]bool{}
	for found := range c.importables(scope, func(name string) bool { return hasPrefixFold(name, word) }) {
		if c.incomplete = len(seen) == maxCompletions; c.incomplete {
			return
		}
		e := entity{def: found.Def}
		if seen[e.def] || !c.position.admits(e) {
			continue
		}
		if seen[e.def] = true; c.db.Lookup(scope, found.Name, found.Space).Status == resolve.Missing {
			added := c.add(found.Name, e, nil)
			added.Import, added.nearness = found.path(), unimported
		}
	}
}
