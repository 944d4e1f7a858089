package ide

import (
	"slices"
	"sort"

	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
	"tally/lang/workspace"
)

// entity is what a name means. Two names mean the same when their entities are equal. The zero entity is nothing.
type entity struct {
	// def is an item, a variant, a module or a primitive type.
	def *resolve.Def
	// node declares anything else. It is a FieldDecl, a generic parameter, a labelled loop or block, or the first Name
	// that binds a local.
	node syntax.Node
}

func (e entity) exists() bool { return e != entity{} }

func (e entity) is(kind resolve.Kind) bool { return e.def != nil && e.def.Kind == kind }

// isLocal reports whether e can be named only inside the item that declares it.
func (e entity) isLocal() bool { return e.node.Exists() && e.node.Kind() != syntax.FieldDecl }

// declaration returns the syntax that declares e. A primitive type and a program's root have none.
func (e entity) declaration() syntax.Node {
	if e.def == nil {
		return e.node
	}
	return e.def.Node()
}

// name returns the Name that declares e, if it has one.
func (e entity) name() syntax.Node {
	declaration := e.declaration()
	if declaration.Label().Exists() {
		return declaration.Label()
	}
	return declaration.LastName()
}

// meaning returns what a Name uses or declares.
func (it *item) meaning(name syntax.Node) entity {
	if e := it.used(name); e.exists() && !e.is(resolve.UnsupportedItem) {
		return e
	}
	switch {
	case it.def == nil || it.def.Kind == resolve.UnsupportedItem:
		return entity{}
	case it.root.Kind() == syntax.Use:
		return entity{def: it.imported(name)}
	case name == it.root.Name():
		return entity{def: it.def}
	}
	switch parent := name.Parent(); {
	case parent.Kind() == syntax.Attribute && parent.Name().Text() == "derive":
		for _, lang := range traits.Derivable {
			if trait := resolve.Lang(lang); trait.Name == name.Text() {
				return entity{def: trait}
			}
		}
	case name == parent.Label() && parent.Kind() != syntax.Break && parent.Kind() != syntax.Continue:
		return entity{node: parent}
	case name == parent.Name() && parent.Kind() == syntax.Variant:
		if variants, index := it.db.Members(it.def), indexOf(parent); index < len(variants) {
			return entity{def: variants[index]}
		}
	case name == parent.Name() && declaresMember(parent):
		return entity{node: parent}
	case parent.Kind() == syntax.Binding && !it.root.Body().Exists():
		return entity{node: name} // a parameter of a required method
	case parent.Name() != name:
		for param := range boundVariables(name) {
			if param.Name().Text() == name.Text() {
				return entity{node: param}
			}
		}
	}
	return entity{}
}

func declaresMember(n syntax.Node) bool {
	return n.Kind() == syntax.FieldDecl || n.Kind() == syntax.TypeParam || n.Kind() == syntax.ConstParam
}

// used returns what the checker found a node to refer to.
func (it *item) used(n syntax.Node) entity {
	facts := it.factsOf(n)
	switch target := facts.TargetOf(n); target.Kind {
	case model.ToDef:
		return entity{def: target.Def}
	case model.ToLocal:
		return entity{node: latest(facts.Locals[target.Index].Name)}
	case model.ToLoop:
		return entity{node: it.root.Tree().Node(syntax.ID(target.Index))}
	case model.ToField:
		if target.Def == nil {
			break
		}
		if fields := traits.Fields(it.db, target.Def); int(target.Index) < len(fields) {
			return entity{node: latest(fields[target.Index].Node)}
		}
	case model.ToParam:
		if nodes := it.db.Generics(target.Def).Nodes; int(target.Index) < len(nodes) {
			if node := latest(nodes[target.Index]); declaresMember(node) {
				return entity{node: node}
			}
			return entity{def: it.snapshot.DefOf(nodes[target.Index].Item())} // a trait's Self
		}
	}
	return entity{}
}

// imported returns what a Name in a `use` stands for, or nil.
func (v *view) imported(name syntax.Node) *resolve.Def {
	span := name.Span()
	imports := v.snapshot.Imports(span.File.Path)
	i := sort.Search(len(imports), func(i int) bool { return imports[i].Tree.Span().End >= span.End })
	if i == len(imports) || imports[i].Use.Item != name.Item() {
		return nil
	}
	leaf := imports[i]
	segment := slices.IndexFunc(leaf.Path, func(n syntax.Node) bool { return n.ID() == name.ID() })
	if segment < 0 && ancestor(name, syntax.UseTree).ID() == leaf.Tree.ID() {
		segment = len(leaf.Path) - 1 // an alias, or the `self` of a group
	}
	if segment < 0 || segment >= len(leaf.Targets) {
		return nil
	}
	return leaf.Targets[segment]
}

// groupSegments returns the names that stand before the members of a UseTree.
func groupSegments(group syntax.Node) []string {
	if group.Kind() != syntax.UseTree {
		return nil
	}
	return append(groupSegments(group.Parent()), segmentsOf(group.Value())...)
}

func segmentsOf(path syntax.Node) (segments []string) {
	for ; isPath(path); path = path.Qualifier() {
		segments = append(segments, path.LastName().Text())
	}
	slices.Reverse(segments)
	return segments
}

// lookupPath follows names through modules and enums. Where the last is both a type and a value, the type wins.
func (v *view) lookupPath(scope *resolve.Def, segments []string) (def *resolve.Def) {
	lookup := v.db.Lookup
	for _, segment := range segments {
		if def != nil && !isContainer(def) {
			return nil
		}
		if def = lookup(scope, segment, resolve.Types).Def; def == nil {
			def = lookup(scope, segment, resolve.Values).Def
		}
		if def == nil {
			return nil
		}
		scope, lookup = def, v.db.Member
	}
	return def
}

// declared returns the trait's item for an item of one of its impls, and any other entity as it is.
func (v *view) declared(e entity) entity {
	if e.def != nil && e.def.IsAssociated() && e.def.Parent.Kind == resolve.Impl {
		if trait := v.db.Signature(e.def.Parent).Trait; trait != nil {
			if member := traits.Member(v.db, trait, e.def); member != nil {
				return entity{def: member}
			}
		}
	}
	return e
}

// nameAt returns the Name at an offset, with its item, which is nil if there is no name.
func nameAt(s *workspace.Snapshot, path string, offset int) (*item, syntax.Node) {
	it, n := nodeAt(s, path, offset)
	if n.Kind() != syntax.Name || n.Text() == "" {
		return nil, syntax.Node{}
	}
	if field := shorthandOf(n); field.Exists() {
		return it, shorthandVariable(field)
	}
	return it, n
}

// shorthandOf returns the FieldInit or FieldPattern whose one word is both a field and a variable, if a name is either.
func shorthandOf(name syntax.Node) syntax.Node {
	parent := name.Parent()
	if parent.Kind() == syntax.Binding {
		parent = parent.Parent()
	}
	if parent.Is(syntax.Shorthand) {
		return parent
	}
	return syntax.Node{}
}

func shorthandVariable(field syntax.Node) syntax.Node {
	if field.Kind() == syntax.FieldInit {
		return field.Value()
	}
	return field.Pattern().Name()
}
