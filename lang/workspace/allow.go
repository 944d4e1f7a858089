package workspace

import (
	"slices"
	"strings"
	"unicode"

	"tally/lang/diag"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// withoutAllowed drops the warnings of a file that an enclosing #[allow] silences.
func (p *program) withoutAllowed(file *syntax.File, found []*diag.Diagnostic) []*diag.Diagnostic {
	if len(found) == 0 {
		return nil
	}
	var outer []syntax.Node
	for module := p.names.ModuleOf(file); module != nil; module = module.Parent.Module() {
		outer = append(appendAttributes(outer, module.Node()), module.InnerAttributes()...)
	}
	// Most files have no such attribute, and are spared a search of their trees.
	hasOwn := mayAllow(file.Source.Text)
	return slices.DeleteFunc(found, func(d *diag.Diagnostic) bool {
		silencing := func(attribute syntax.Node) bool { return silences(attribute, d.Code) }
		return d.Severity == diag.Warning && (slices.ContainsFunc(outer, silencing) ||
			hasOwn && slices.ContainsFunc(p.attributesAround(file.NodeAt(d.Place.Span().Start)), silencing))
	})
}

func mayAllow(text string) bool {
	for found := true; found; {
		if _, text, found = strings.Cut(text, "allow"); text != "" && !unicode.IsLetter(rune(text[0])) && text[0] != '_' {
			return true
		}
	}
	return false
}

// attributesAround returns the attributes that hold for a node within its file.
func (p *program) attributesAround(inner syntax.Node) (attributes []syntax.Node) {
	for n := inner; n.Exists(); n = n.Parent() {
		attributes = appendAttributes(attributes, n)
	}
	for item := inner.Item(); item != nil; item = item.Parent() {
		attributes = appendAttributes(attributes, item.Root())
		if def := p.names.DefOf(item); def != nil && def.Kind == resolve.Module {
			attributes = append(attributes, def.InnerAttributes()...)
		}
	}
	return attributes
}

func appendAttributes(attributes []syntax.Node, n syntax.Node) []syntax.Node {
	for _, attribute := range n.Attributes().Items() {
		attributes = append(attributes, attribute)
	}
	return attributes
}

func silences(attribute syntax.Node, code diag.Code) bool {
	for _, argument := range attribute.Items() {
		name := strings.ReplaceAll(argument.Text(), "_", "-")
		if name == string(code) || name == "warnings" || name == "unused" && strings.HasPrefix(string(code), "unused-") {
			return attribute.Name().Text() == "allow"
		}
	}
	return false
}
