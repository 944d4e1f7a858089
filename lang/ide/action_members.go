package ide

import (
	"strings"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// addMissingMembers offers to write the required items that an impl lacks.
func (it *item) addMissingMembers(syntax.Node) []Action {
	var texts []string
	for _, member := range it.missingMembers() {
		texts = append(texts, it.memberText(member))
	}
	text := strings.Join(texts, "\n\n")
	if it.root.Len() > 0 {
		text = "\n" + text
	}
	if edit, ok := appendInBraces(it.root, text); ok && len(texts) > 0 {
		return []Action{{Title: "Add the missing items", Edits: []Edit{edit}}}
	}
	return nil
}

// missingMembers returns the items that an impl's trait requires and the impl lacks.
func (it *item) missingMembers() (missing []*resolve.Def) {
	if it.def.Kind != resolve.Impl || it.db.Signature(it.def).Trait == nil {
		return nil
	}
	for _, member := range it.db.Members(it.db.Signature(it.def).Trait) {
		n := member.Node()
		hasDefault := n.Body().Exists() || n.Kind() == syntax.Alias && n.Type().Exists()
		if !hasDefault && member.Kind != resolve.UnsupportedItem && traits.Member(it.db, it.def, member) == nil {
			missing = append(missing, member)
		}
	}
	return missing
}

// memberText returns an impl's version of a trait's item, with a placeholder for its body.
func (it *item) memberText(member *resolve.Def) string {
	n := member.Node()
	if n.Kind() == syntax.Alias {
		return "type " + spellName(member.Name) + " = ();"
	}
	span := headerSpan(n)
	span.End = max(span.End, n.Where().Span().End)
	text := strings.TrimSuffix(oneLine(Edited(span, it.translations(member))), ",")
	if n.Kind() == syntax.Fn {
		return text + " {\n" + indentUnit + "todo!()\n}"
	}
	typ := constexpr.Substitute(it.db.Signature(member).Type, it.db.Signature(it.def).TraitArgs)
	if typ.Prim.IsScalar() {
		return text + " = " + constexpr.FormatScalar(typ.Prim, constexpr.Bits{}) + ";"
	}
	return text + " = todo!();"
}

// translations returns the edits that make the names in a trait's item mean the same in an impl: the trait's
// parameters give way to the impl's arguments, and items that are out of scope get their paths.
func (it *item) translations(member *resolve.Def) (edits []Edit) {
	declared, scope, args := it.itemOf(member.Item), it.def.Scope(), it.db.Signature(it.def).TraitArgs
	for n := range descendants(declared.root) {
		if n.Kind() != syntax.Name || n.Text() == "Self" || pathOf(n).Qualifier().Exists() {
			continue
		}
		var text string
		switch target := declared.targetOf(n); {
		case target.Kind == model.ToParam && int(target.Index) < len(args):
			text = it.spellArgument(args[target.Index], n, scope)
		case target.Kind == model.ToDef && !target.Def.IsAssociated() && !isPathKeyword(n.Text()):
			text = it.pathTo(target.Def, scope)
		}
		if text != "" {
			edits = append(edits, Edit{n.Span(), text})
		}
	}
	return edits
}

// spellArgument spells a type or constant with the brackets that it needs in place of a node.
func (v *view) spellArgument(t *term, at syntax.Node, scope *resolve.Def) string {
	text := v.spell(t, scope)
	switch parent := at.Parent(); {
	case text == "" || syntax.IsIdentifier(text):
	case !t.IsConst() && parent.Qualifier() == at:
		return "<" + text + ">"
	case t.IsConst() && t.Kind != constexpr.Value && isGenericArgument(at):
		return "{ " + text + " }"
	case t.Kind == constexpr.Expr && parent.Kind() >= syntax.Unary && parent.Kind() <= syntax.Index:
		return "(" + text + ")"
	}
	return text
}
