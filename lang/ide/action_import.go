package ide

import (
	"slices"

	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// importName offers the items that an unresolved name could mean, or the traits that would supply a member.
func (it *item) importName(name syntax.Node) (actions []Action) {
	if name.Kind() != syntax.Name {
		return nil
	}
	names, resolves := it.importsFor(name)
	scope, seen := it.scopeAt(name), map[*resolve.Def]bool{}
	for found := range it.importables(scope, func(name string) bool { return slices.Contains(names, name) }) {
		isFree := it.db.Lookup(scope, found.Name, found.Space).Status == resolve.Missing
		if path := found.path(); isFree && !seen[found.Def] && resolves(found.Entry) {
			seen[found.Def] = true
			actions = append(actions, Action{Title: "Import `" + path + "`", Edits: []Edit{importEdit(scope, path)}})
		}
	}
	return actions
}

// importsFor returns the names of the items that might resolve a name, and a test of whether one of them does.
func (it *item) importsFor(name syntax.Node) (names []string, resolves func(resolve.Entry) bool) {
	path := pathOf(name)
	owner := path.Qualifier()
	if parent := name.Parent(); parent.Kind() == syntax.MethodCall && parent.Name() == name {
		owner = parent.Value()
	}
	if !owner.Exists() && (path != name || name.Parent().Name() != name) {
		return []string{name.Text()}, func(entry resolve.Entry) bool { return entry.Space == namespaceOf(path) }
	}
	var suppliers []*resolve.Def
	for _, trait := range it.db.TraitsWith(nil, name.Text()) {
		implements := func(t *term) bool { return t != nil && traits.Implements(it.db, it.def, trait, t) }
		if typ := it.typeOf(owner); implements(typ) || implements(dereferenced(typ)) {
			names, suppliers = append(names, trait.Name), append(suppliers, trait)
		}
	}
	return names, func(entry resolve.Entry) bool { return slices.Contains(suppliers, entry.Def) }
}

// namespaceOf says where the first segment of a path is looked up.
func namespaceOf(path syntax.Node) resolve.Namespace {
	switch parent := path.Parent(); {
	case path == parent.Type(), path == parent.Trait(), path == parent.Qualifier(), parent.Kind() == syntax.List,
		parent.Kind() == syntax.TupleType, parent.Kind() == syntax.FnType,
		path == parent.Callee() && (parent.Kind() == syntax.StructLit || parent.Kind() == syntax.StructPattern):
		return resolve.Types
	}
	return resolve.Values
}
