package ide

import (
	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/source"
	"tally/lang/syntax"
	"tally/lang/traits"
	"tally/lang/workspace"
)

// Link leads from the name under the cursor to a declaration: Full is all of it and Name its name.
type Link struct{ Origin, Full, Name source.Span }

// Definition leads to the declaration of a name, or to the method behind an overloaded operator. A use of a trait's
// item leads to the impl that serves it, if that is known, and the impl's item leads on to the trait's.
func Definition(s *workspace.Snapshot, path string, offset int) []Link {
	it, n := nodeAt(s, path, offset)
	switch n.Kind() {
	case syntax.Name:
	case syntax.Unary, syntax.Binary, syntax.Assign, syntax.Index:
		return links(n, it.served(n, it.used(n)))
	default:
		return nil
	}
	if field := shorthandOf(n); field.Exists() {
		return links(n, it.meaning(shorthandVariable(field)), it.meaning(field.Name()))
	}
	e := it.meaning(n)
	switch {
	case e.name() == n:
		e = it.declared(e)
	case e.is(resolve.Impl):
		if self := it.db.Signature(e.def).Type; self.Kind == constexpr.Adt {
			e = entity{def: model.DefOf(self)}
		}
	default:
		e = it.served(n, e)
	}
	return links(n, e)
}

// served replaces a trait's function or constant, used at n, by that of the impl which the use selects.
func (it *item) served(n syntax.Node, e entity) entity {
	target := it.targetOf(n)
	if !e.is(resolve.Fn) && !e.is(resolve.Const) || target.Kind != model.ToDef || e.def.Parent.Kind != resolve.Trait {
		return e
	}
	if instance := traits.Resolve(it.db, e.def, target.Args); instance.Def != nil {
		return entity{def: instance.Def}
	}
	return e
}

// TypeDefinition leads to the structs, enums and parameters that the type of an expression or a field is made of.
func TypeDefinition(s *workspace.Snapshot, path string, offset int) []Link {
	it, n := nodeAt(s, path, offset)
	if it == nil {
		return nil
	}
	typ := it.typeAt(n)
	if typ == nil {
		return nil
	}
	var found []entity
	constexpr.Walk(typ, func(part *term) bool {
		switch {
		case part.Kind == constexpr.Adt:
			found = append(found, entity{def: model.DefOf(part)})
		case part.Kind == constexpr.Param && !part.IsConst():
			if nodes := it.db.Generics(it.def).Nodes; int(part.Index) < len(nodes) {
				found = append(found, entity{node: latest(nodes[part.Index])})
			}
		}
		return !part.IsConst()
	})
	return links(n, found...)
}

// typeAt returns the type of a node, or for a name that of the value which it declares, selects or calls for.
func (it *item) typeAt(n syntax.Node) *term {
	if n.Kind() != syntax.Name {
		return it.typeOf(n)
	}
	if call := callOf(n); call.Exists() {
		return it.typeOf(call)
	}
	facts, parent := it.factsOf(n), n.Parent()
	if target := facts.TargetOf(n); target.Kind == model.ToLocal {
		return facts.Locals[target.Index].Type
	}
	if typ := it.typeOf(n); typ != nil || parent.Name() != n {
		return typ
	}
	switch {
	case parent.Type().Exists():
		return it.typeOf(parent.Type())
	case parent.Parent().Kind() == syntax.Param:
		return it.typeOf(parent.Parent().Type())
	case parent.Kind() == syntax.FieldInit:
		return it.factsOf(parent.Value()).AdjustedTypeOf(parent.Value())
	case parent.Kind() == syntax.FieldPattern:
		return it.typeOf(parent.Pattern())
	}
	return it.typeOf(parent)
}

// Implementations leads to the impls of a trait, to their versions of one of its items, or to the impls for a type.
func Implementations(s *workspace.Snapshot, path string, offset int) []Link {
	it, name := nameAt(s, path, offset)
	if it == nil {
		return nil
	}
	var found []entity
	switch e := it.declared(it.meaning(name)); {
	case e.is(resolve.Trait):
		for _, impl := range it.db.Impls(e.def, resolve.Head{}) {
			found = append(found, entity{def: impl})
		}
	case e.def != nil && e.def.IsAssociated() && e.def.Parent.Kind == resolve.Trait:
		for _, impl := range it.db.Impls(e.def.Parent, resolve.Head{}) {
			found = append(found, entity{def: traits.Member(it.db, impl, e.def)})
		}
	case e.is(resolve.Struct), e.is(resolve.Enum), e.is(resolve.Primitive):
		found = it.implsFor(e.def)
	}
	return links(name, found...)
}

func (v *view) implsFor(typ *resolve.Def) (impls []entity) {
	for _, file := range v.filesThatSee(entity{def: typ}) {
		for it := range itemsOf(file) {
			if it.Root().Kind() != syntax.Impl {
				continue
			}
			impl := v.snapshot.DefOf(it)
			if self := v.db.Signature(impl).Type; model.DefOf(self) == typ || typ.Prim != 0 && self.Prim == typ.Prim {
				impls = append(impls, entity{def: impl})
			}
		}
	}
	return impls
}

// links returns a link to each of the entities that is written somewhere.
func links(origin syntax.Node, entities ...entity) (list []Link) {
	seen := map[source.Span]bool{}
	for _, e := range entities {
		full, name := placeOf(e)
		if full.File != nil && !seen[name] {
			seen[name] = true
			list = append(list, Link{origin.Span(), full, name})
		}
	}
	return list
}

func placeOf(e entity) (full, name source.Span) {
	declaration := e.declaration()
	if e.is(resolve.Module) && !declaration.Is(syntax.Braced) {
		if file := e.def.Contents(); file != nil {
			return wholeFile(file.Source), emptySpan(file.Source, 0)
		}
	}
	if declaration.Label().Exists() {
		return declaration.Span(), declaration.Label().Span()
	}
	return declaration.Span(), nameSpan(declaration)
}
