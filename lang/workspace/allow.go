package workspace

import (
	"slices"
	"strings"

	"tally/lang/diag"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// allows reports whether a diagnostic is a warning that an enclosing #[allow] silences.
func (p *program) allows(file *syntax.File, d *diag.Diagnostic) bool {
	if d.Severity != diag.Warning {
		return false
	}
	var attributes []syntax.Node
	collect := func(n syntax.Node) {
		for _, attribute := range n.Attributes().Items() {
			attributes = append(attributes, attribute)
		}
	}
	for n := file.NodeAt(d.Place.Span().Start); n.Exists(); n = n.Parent() {
		collect(n)
	}
	for item := file.NodeAt(d.Place.Span().Start).Item(); item != nil; item = item.Parent() {
		collect(item.Root())
		if def := p.names.DefOf(item); def != nil && def.Kind == resolve.Module {
			attributes = append(attributes, def.InnerAttributes()...)
		}
	}
	for module := p.names.ModuleOf(file); module != nil; module = module.Parent.Module() {
		collect(module.Node())
		attributes = append(attributes, module.InnerAttributes()...)
	}
	return slices.ContainsFunc(attributes, func(attribute syntax.Node) bool { return silences(attribute, d.Code) })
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
