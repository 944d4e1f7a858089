package ide

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/sahilm/fuzzy"

	"tally/lang/source"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

// maxWorkspaceSymbols is the most symbols that a search returns.
const maxWorkspaceSymbols = 256

// Symbol is a declaration in an outline. Full is all of it, and Selection its name.
type Symbol struct {
	Name, Detail, Container string
	Kind                    Kind
	Full, Selection         source.Span
	Children                []Symbol
}

// DocumentSymbols returns the outline of a file.
func DocumentSymbols(s *workspace.Snapshot, path string) []Symbol {
	if file := s.File(path); file != nil {
		return outline(nil, file.Items)
	}
	return nil
}

func outline(symbols []Symbol, items []*syntax.Item) []Symbol {
	for _, it := range items {
		if root := it.Root(); isSymbol(root) {
			symbol := symbolOf(root)
			symbol.Children = outline(memberSymbols(root), it.Nested())
			symbols = append(symbols, symbol)
		}
	}
	return symbols
}

func memberSymbols(n syntax.Node) (symbols []Symbol) {
	for _, member := range n.Items() {
		if isSymbol(member) {
			symbol := symbolOf(member)
			symbol.Children = memberSymbols(member)
			symbols = append(symbols, symbol)
		}
	}
	return symbols
}

// WorkspaceSymbols returns the items and variants whose names match a query loosely, best first.
func WorkspaceSymbols(s *workspace.Snapshot, query string) []Symbol {
	var found declarations
	for _, file := range s.Files() {
		s.Poll()
		for it := range itemsOf(file) {
			root := it.Root()
			if isSymbol(root) && root.Kind() != syntax.Impl {
				found = append(found, root)
			}
			for _, member := range root.Items() {
				if member.Kind() == syntax.Variant && isSymbol(member) {
					found = append(found, member)
				}
			}
		}
	}
	if query != "" {
		matches := fuzzy.FindFromNoSort(query, found) // Its own sort is stable, and slow on many matches.
		slices.SortFunc(matches, func(a, b fuzzy.Match) int { return cmp.Or(b.Score-a.Score, a.Index-b.Index) })
		var matching declarations
		for _, match := range matches[:min(len(matches), maxWorkspaceSymbols)] {
			matching = append(matching, found[match.Index])
		}
		found = matching
	}
	var symbols []Symbol
	for _, n := range found[:min(len(found), maxWorkspaceSymbols)] {
		symbols = append(symbols, symbolOf(n))
	}
	return symbols
}

// declarations is a fuzzy.Source of names.
type declarations []syntax.Node

func (d declarations) Len() int            { return len(d) }
func (d declarations) String(i int) string { return d[i].Name().Text() }

func isSymbol(n syntax.Node) bool {
	return n.Kind() == syntax.Impl || n.Name().Text() != "" && n.Kind() != syntax.UnsupportedItem
}

func symbolOf(n syntax.Node) Symbol {
	symbol := Symbol{Name: titleOf(n), Kind: kindOfDeclaration(n), Full: n.Span(), Selection: nameSpan(n)}
	switch n.Kind() {
	case syntax.Fn:
		detail := headerSpan(n)
		detail.Start = min(symbol.Selection.End, detail.End)
		symbol.Detail = "fn" + oneLine(detail.Text())
	case syntax.Const, syntax.Static, syntax.Alias, syntax.FieldDecl:
		symbol.Detail = oneLine(n.Type().Text())
	}
	if container := n.Parent(); container.Exists() {
		symbol.Container = titleOf(container)
	} else if container := n.Item().Parent(); container != nil {
		symbol.Container = titleOf(container.Root())
	}
	return symbol
}

// titleOf returns a declaration's name, or for an impl what it implements.
func titleOf(n syntax.Node) string {
	switch {
	case n.Kind() == syntax.Impl && n.Trait().Exists():
		return oneLine("impl " + n.Trait().Text() + " for " + n.Type().Text())
	case n.Kind() == syntax.Impl:
		return oneLine("impl " + n.Type().Text())
	case n.Kind() == syntax.FieldDecl && !n.Name().Exists():
		return strconv.Itoa(indexOf(n))
	}
	return n.Name().Text()
}

// nameSpan returns the part of a declaration at which to put the cursor.
func nameSpan(n syntax.Node) source.Span {
	full, name := n.Span(), n.Name()
	if n.Kind() == syntax.Impl {
		name = n.Type()
	}
	if span := name.Span(); name.Exists() && full.Start <= span.Start && span.End <= full.End {
		return span
	}
	return full
}
