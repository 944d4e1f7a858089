package resolve

import (
	"strings"

	"tally/lang/syntax"
)

// These methods let a term spell a use of an associated item as source code does; see constexpr.Associated.

// TakesSelf reports whether d is a method.
func (d *Def) TakesSelf() bool {
	return d.Kind == Fn && d.Node().Params().At(0).Kind() == syntax.SelfParam
}

// Inherited counts the generic parameters that d has from its trait, Self included, or from its impl.
func (d *Def) Inherited() int {
	if !d.IsAssociated() {
		return 0
	}
	count := d.Parent.Node().Generics().Len()
	if d.Parent.Kind == Trait {
		count++
	}
	return count
}

// SelfType spells the type that d's impl is for, with the given texts for the impl's parameters.
func (d *Def) SelfType(arguments []string) string {
	header := d.Parent.Node()
	if header.Kind() != syntax.Impl {
		return d.Parent.Name
	}
	texts := map[string]string{}
	for i, argument := range arguments {
		texts[header.Generics().At(i).Name().Text()] = argument
	}
	var out strings.Builder
	written, start := header.Type().Text(), header.Type().Span().Start
	copied := 0
	var visit func(syntax.Node)
	visit = func(n syntax.Node) {
		if text, ok := texts[n.Text()]; ok && n.Kind() == syntax.Name && n.Span().Start-start >= copied {
			out.WriteString(written[copied:n.Span().Start-start] + text)
			copied = n.Span().End - start
		}
		for child := range n.Children() {
			visit(child)
		}
	}
	visit(header.Type())
	return out.String() + written[copied:]
}
