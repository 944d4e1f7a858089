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
	scope, wanted := it.scopeAt(name), it.importsFor(name)
	seen := map[*resolve.Def]bool{}
	for found := range it.importables(scope) {
		if !seen[found.Def] && wanted(found.Entry) && it.db.Lookup(scope, found.Name, found.Space).Status == resolve.Missing {
			seen[found.Def] = true
			actions = append(actions, Action{Title: "Import `" + found.path() + "`", Edits: []Edit{importEdit(scope, found.path())}})
		}
	}
	return actions
}

// importsFor returns a test of whether importing an item would resolve a name.
func (it *item) importsFor(name syntax.Node) func(resolve.Entry) bool {
	path := pathOf(name)
	owner := path.Qualifier()
	if parent := name.Parent(); parent.Kind() == syntax.MethodCall && parent.Name() == name {
		owner = parent.Value()
	}
	if !owner.Exists() {
		isMember := path == name && name.Parent().Name() == name
		return func(entry resolve.Entry) bool {
			return !isMember && entry.Name == name.Text() && entry.Space == namespaceOf(path)
		}
	}
	typ, suppliers := it.typeOf(owner), it.db.TraitsWith(nil, name.Text())
	return func(entry resolve.Entry) bool {
		return typ != nil && slices.Contains(suppliers, entry.Def) &&
			(traits.Implements(it.db, it.def, entry.Def, typ) || traits.Implements(it.db, it.def, entry.Def, dereferenced(typ)))
	}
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
