package ide

import (
	"iter"
	"slices"
	"strings"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// importable is an item, and the path of a module that exports it under a name.
type importable struct {
	module string
	resolve.Entry
}

func (i importable) path() string { return i.module + spellName(i.Name) }

// importables yields the items with wanted names that code in a scope can reach through modules, by shortest paths
// first. An item comes once for each of its namespaces and exports.
func (v *view) importables(scope *resolve.Def, wanted func(name string) bool) iter.Seq[importable] {
	return func(yield func(importable) bool) {
		type module struct {
			path string
			def  *resolve.Def
		}
		queue := []module{{"crate::", scope.Root()}, {"std::", v.db.Lookup(scope, "std", resolve.Types).Def}}
		if scope.Module() == scope.Root() {
			queue[0].path = ""
		}
		seen := map[*resolve.Def]bool{nil: true}
		for ; len(queue) > 0; queue = queue[1:] {
			next := queue[0]
			if seen[next.def] || next.def.Kind != resolve.Module || next.path == "std::prelude::" {
				continue
			}
			seen[next.def] = true
			for _, entry := range v.exports(next.def, wanted) {
				if !scope.IsWithin(entry.Within) || entry.Within != nil && entry.Def.Parent != next.def {
					continue // a private import is no way to an item
				}
				found := importable{next.path, entry}
				if entry.Def.Kind == resolve.Module {
					queue = append(queue, module{found.path() + "::", entry.Def})
				}
				if wanted(entry.Name) && !yield(found) {
					return
				}
			}
		}
	}
}

// exports lists a module's names, or at least its modules and those that are wanted. In a large program it pays not to
// look the others up.
func (v *view) exports(module *resolve.Def, wanted func(name string) bool) (entries []resolve.Entry) {
	for _, it := range itemsOfModule(module) {
		root := it.Root()
		if root.Kind() == syntax.Use && root.Is(syntax.Public|syntax.PublicSuper) {
			return v.db.Exported(module)
		}
		if name := root.Name().Text(); name != "" && (root.Kind() == syntax.Mod || wanted(name)) {
			for _, space := range [...]resolve.Namespace{resolve.Types, resolve.Values} {
				if found := v.db.Member(module, name, space); found.Status == resolve.Found && !found.Def.IsHidden() {
					entries = append(entries, resolve.Entry{Name: name, Space: space, Binding: found})
				}
			}
		}
	}
	return entries
}

func itemsOfModule(module *resolve.Def) []*syntax.Item {
	if module.Node().Is(syntax.Braced) {
		return module.Item.Nested()
	} else if file := module.Contents(); file != nil {
		return file.Items
	}
	return nil
}

// importEdit adds a `use` to the module of a scope, among the others in order.
func importEdit(scope *resolve.Def, path string) Edit {
	items, line := itemsOfModule(scope.Module()), "use "+path+";"
	var last syntax.Node
	for _, it := range items {
		if root := it.Root(); root.Kind() == syntax.Use {
			if "use "+root.Value().Text() > line {
				return insertAbove(it, line+"\n")
			}
			last = root
		}
	}
	if span := last.Span(); last.Exists() {
		return Edit{last.After().Span(), indented(span.File, "\n"+line, indentAt(span.File, span.Start))}
	}
	first := slices.IndexFunc(items, func(it *syntax.Item) bool { return it.Root().Kind() != syntax.InnerAttribute })
	return insertAbove(items[first], line+"\n\n")
}

// pathTo returns how code in a scope names an item, or "" if it cannot.
func (v *view) pathTo(def, scope *resolve.Def) string {
	if v.db.Lookup(scope, def.Name, resolve.Types).Def == def ||
		v.db.Lookup(scope, def.Name, resolve.Values).Def == def {
		return spellName(def.Name)
	}
	for found := range v.importables(scope, func(name string) bool { return name == def.Name }) {
		if found.Def == def {
			return found.path()
		}
	}
	return ""
}

// spell returns a type or constant as code in a scope writes it, or "" if part of it has no name there.
func (v *view) spell(t *term, scope *resolve.Def) string {
	const longest = 1000
	nameable := t.Size < longest
	var qualify func(part *term) *term
	qualify = func(part *term) *term {
		switch part = part.Map(qualify); {
		case part.Kind == constexpr.Closure, part.Kind == constexpr.FnDef, part.Kind == constexpr.Error,
			part.Kind == constexpr.Param && !syntax.IsIdentifier(part.Name) && part.Name != "Self",
			part.Kind == constexpr.Branch && part.Symbol != nil,
			part.Kind == constexpr.Expr && part.Form == constexpr.FunctionCall:
			nameable = false
		case part.Kind == constexpr.Adt:
			path := v.pathTo(model.DefOf(part), scope)
			if nameable = nameable && path != ""; strings.Contains(path, "::") {
				return constexpr.NewAdt(spelledSymbol(path), part.Args...)
			}
		}
		return part
	}
	if nameable {
		if text := qualify(t).String(); nameable && !strings.Contains(text, "…") {
			return text
		}
	}
	return ""
}

// spelledSymbol makes a term print an item by its path.
type spelledSymbol string

func (s spelledSymbol) SymbolName() string { return string(s) }
func (spelledSymbol) SymbolHash() uint64   { return 0 }

// spellName returns an identifier as it is written, which is raw for a keyword.
func spellName(name string) string {
	if syntax.IsKeyword(name) && syntax.IsIdentifier("r#"+name) && !isPathKeyword(name) {
		return "r#" + name
	}
	return name
}

func isPathKeyword(name string) bool {
	return name == "self" || name == "Self" || name == "super" || name == "crate"
}
