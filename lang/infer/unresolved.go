package infer

import (
	"slices"

	"tally/lang/diag"
	"tally/lang/lower"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// resolveValue finds what a path names among values, and improves the error if it is a lone name that means nothing.
func (c *Checker) resolveValue(path syntax.Node) lower.Meaning {
	reported := len(c.Facts.Diagnostics)
	m := c.Resolve(path, resolve.Values)
	if path.Kind() == syntax.Name && len(c.Facts.Diagnostics) > reported {
		c.explainUnresolved(c.Facts.Diagnostics[reported], path)
	}
	return m
}

// explainUnresolved looks for what a lone name that is not in scope may have meant.
func (c *Checker) explainUnresolved(d *diag.Diagnostic, name syntax.Node) {
	if d.Code != diag.Unresolved || c.explainOuterLocal(d, name.Text()) || c.Header || !c.mayAdvise() {
		return
	}
	text, parent := name.Text(), Enclosing(c.Owner())
	prefix := func(prefix string) {
		d.Helpf("did you mean `%s%s`?", prefix, text).Fixes = nil
		if !name.Parent().Is(syntax.Shorthand) && name.Parent().Kind() != syntax.Format {
			d.WithFix("Change to `"+prefix+text+"`", diag.Edit{Place: name.Before(), Text: prefix})
		}
	}
	self, hasSelf := c.scope.locals["self"]
	switch found := c.DB.Lookup(c.Scope, text, resolve.Types).Def; {
	case text == "self" && parent != nil:
		d.Helpf("`%s` takes no `self`: add `&self` as its first parameter", c.Owner().Name)
	case found != nil && name.Parent().Kind() == syntax.MethodCall && name.Parent().Value() == name:
		d.Helpf("reach its items with `::`, as in `%s::%s`", text, name.Parent().Name().Text())
	case found != nil && found.Kind == resolve.Struct && !found.Library:
		d.Helpf("`%s` has named fields, so it is written `%[1]s { .. }`", text)
	case found != nil && found.Kind == resolve.Enum:
		d.Helpf("name one of its variants, as in `%s::..`", text)
	case hasSelf && slices.ContainsFunc(c.members(c.Facts.Locals[self].Type), func(m Member) bool { return m.Name == text && (m.Def == nil || !m.Def.Library) }):
		prefix("self.")
	case parent != nil && c.valueIn(parent, text) != nil:
		prefix("Self::")
	case startsInUpperCase(text):
		for _, entry := range c.DB.Visible(c.Scope) {
			if enum := entry.Def; enum != nil && enum.Kind == resolve.Enum && c.DB.Member(enum, text, resolve.Values).Def != nil {
				prefix(entry.Name + "::")
			}
		}
	}
}

// explainOuterLocal reports whether the name is that of a variable of a function around the item being checked.
func (c *Checker) explainOuterLocal(d *diag.Diagnostic, name string) bool {
	var binding syntax.Node
	for def := c.Owner(); def.Parent != nil && !binding.Exists(); def = def.Parent {
		if def.Parent.Kind == resolve.Block && def.Kind != resolve.Block {
			binding = bindingBefore(c.DB.Whole(def.Parent), def.Item, name)
		}
	}
	if !binding.Exists() {
		return false
	}
	d.Fixes = nil
	if d.Relatef(binding, "`%s` is declared here", name); c.Owner().Kind == resolve.Fn && !c.InConstant() {
		d.Message = "a function cannot use `" + name + "`, a variable of the code around it"
		d.Helpf("pass it as an argument, or use a closure")
	} else {
		isRunTime(d, name)
	}
	return true
}

// bindingBefore returns the last variable of the name that is bound before an item, in a construct that holds it.
func bindingBefore(root syntax.Node, item *syntax.Item, name string) syntax.Node {
	var candidates []syntax.Node
	for id := range syntax.ID(root.Tree().Len()) {
		switch n := root.Tree().Node(id); {
		case n.Kind() == syntax.Binding && n.Name().Text() == name:
			candidates = append(candidates, n)
		case n.Nested() == item:
			for _, candidate := range slices.Backward(candidates) {
				if scopeOf(candidate).Contains(n) {
					return candidate.Name()
				}
			}
		}
	}
	return syntax.Node{}
}

// scopeOf returns the construct that a binding lasts to the end of.
func scopeOf(n syntax.Node) syntax.Node {
	for ; ; n = n.Parent() {
		switch n.Kind() {
		case syntax.Block, syntax.Arm, syntax.If, syntax.While, syntax.For, syntax.Closure, syntax.Matches, syntax.Fn, syntax.None:
			return n
		}
	}
}

// isRunTime makes an error say that a variable stands in a constant.
func isRunTime(d *diag.Diagnostic, name string) *diag.Diagnostic {
	d.Code, d.Message = diag.NotConst, "`"+name+"` is a run-time value, so it cannot stand in a constant"
	return d.Helpf("make it a `const` item or a const parameter")
}

func startsInUpperCase(name string) bool { return name != "" && name[0] >= 'A' && name[0] <= 'Z' }
