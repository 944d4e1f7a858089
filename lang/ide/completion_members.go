package ide

import (
	"slices"
	"strings"

	"tally/constexpr"
	"tally/lang/infer"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
	"tally/lang/workspace"
)

func (c *completer) gatherMembers() {
	access := ancestor(c.node, syntax.Field, syntax.MethodCall)
	if c.owner = c.typeOf(access.Value()); c.owner == nil || c.owner == constexpr.Invalid {
		return
	}
	for _, member := range infer.Members(c.db, c.def, c.scopeAt(access), c.owner) {
		if member.Def != nil {
			c.addMember(member.Def)
		} else if !isLibrarysOwn(member.Field) {
			c.add(member.Name, entity{node: latest(member.Field)}, member.Type)
		}
	}
}

// addMember ranks a type's own items before those of traits, and last those that nearly every type has.
func (c *completer) addMember(member *resolve.Def) {
	switch added, owner := c.add(member.Name, entity{def: member}, nil), member.Parent; {
	case owner.Kind != resolve.Trait:
		added.nearness = inProgram
	case owner.Library && (traits.IsDerivable(owner) || slices.Contains(conversions, owner.Name)):
		added.nearness = commonplace
	}
}

var conversions = strings.Fields("From Into TryFrom TryInto ToOwned Borrow BorrowMut AsRef AsMut")

// isLibrarysOwn reports whether a field is one that the library shares only among its modules.
func isLibrarysOwn(field syntax.Node) bool {
	return field.Exists() && workspace.IsLibrary(field.Span().File.Path) && strings.HasPrefix(header(field), "pub(crate)")
}

func (c *completer) gatherQualified(qualifier syntax.Node) {
	scope, typ := c.scopeAt(c.node), c.typeOf(qualifier)
	e := c.used(qualifier)
	switch {
	case qualifier.Kind() == syntax.QualifiedSelf && qualifier.Trait().Exists():
		e = c.used(qualifier.Trait())
	case qualifier.Kind() == syntax.QualifiedSelf:
		typ = c.typeOf(qualifier.Type())
	case !e.exists():
		e.def = c.lookupPath(scope, segmentsOf(qualifier))
	}
	if e.is(resolve.Module) {
		c.addEntries(c.db.Exported(e.def), scope)
		if e.def = resolve.PrimitiveNamed(e.def.Name); e.def == nil || qualifier.Kind() != syntax.Name {
			return
		}
	}
	var members []*resolve.Def
	if c.owner = c.typeNamed(e, typ); e.is(resolve.Trait) && qualifier.Text() != "Self" {
		members = c.db.Members(e.def)
	} else if c.owner != nil {
		members = c.associatedItems(scope)
	}
	for _, member := range members {
		// Only a parameter or Self leads on to an associated type; any other type would need <T as Trait>.
		isAmbiguous := member.Kind == resolve.Alias && (e.is(resolve.Struct) || e.is(resolve.Enum) || e.is(resolve.Primitive))
		if !member.IsHidden() && !isAmbiguous && c.position.admits(entity{def: member}) {
			c.addMember(member)
		}
	}
}

// associatedItems lists what can follow the owner's ::. A type with unknown arguments passes for one that has every
// trait, so of such a type's traits only those count that it has for all arguments, or by an impl of its own.
func (c *completer) associatedItems(scope *resolve.Def) []*resolve.Def {
	members := infer.AssociatedItems(c.db, c.def, scope, c.owner)
	if c.owner.Kind != constexpr.Adt || !c.owner.Has(constexpr.HasError) {
		return members
	}
	adt := model.DefOf(c.owner)
	always := infer.AssociatedItems(c.db, adt, scope, c.db.Signature(adt).Type)
	isOwn := func(impl *resolve.Def) bool { return model.DefOf(c.db.Signature(impl).Type) == adt }
	return slices.DeleteFunc(members, func(member *resolve.Def) bool {
		trait := member.Parent
		return trait.Kind == resolve.Trait && !slices.Contains(always, member) &&
			!traits.Derivation(c.db, adt, trait).Exists() && !slices.ContainsFunc(c.db.Impls(trait, resolve.HeadOf(c.owner)), isOwn)
	})
}

// typeNamed returns the type that a qualifier stands for, or nil. The checker's own answer, checked, is of no use when
// arguments that nothing could infer have spoilt it.
func (c *completer) typeNamed(e entity, checked *term) *term {
	switch {
	case checked != nil && !checked.Has(constexpr.HasError):
		return checked
	case e.is(resolve.Primitive):
		return e.def.Prim.Type()
	case e.is(resolve.Struct), e.is(resolve.Enum), e.is(resolve.Alias), e.is(resolve.Impl):
		if typ := c.db.Signature(e.def).Type; typ != nil {
			unknown := slices.Repeat([]*term{constexpr.Invalid}, len(c.db.Generics(e.def).Params))
			return constexpr.Substitute(typ, unknown)
		}
	case e.is(resolve.Trait):
		return c.db.Generics(e.def).Params[0]
	case e.node.Kind() == syntax.TypeParam:
		for _, param := range c.db.Generics(c.def).Params {
			if param.Name == e.node.Name().Text() {
				return param
			}
		}
	}
	return nil
}

func (c *completer) gatherImport() {
	scope := c.def.Scope()
	segments := groupSegments(c.node)
	if kind := c.node.Kind(); kind == syntax.Name || kind == syntax.Error {
		tree := ancestor(c.node, syntax.UseTree)
		segments = append(groupSegments(tree.Parent()), segmentsOf(pathOf(c.node).Qualifier())...)
	}
	if len(segments) == 0 {
		c.addEntries(slices.DeleteFunc(slices.Clone(c.db.Visible(scope)), func(entry resolve.Entry) bool {
			return !isContainer(entry.Def)
		}), scope)
		c.gatherWords()
	} else if container := c.lookupPath(scope, segments); isContainer(container) {
		c.addEntries(c.db.Exported(container), scope)
	}
}

func isContainer(def *resolve.Def) bool {
	return def != nil && (def.Kind == resolve.Module || def.Kind == resolve.Enum)
}

// gatherFieldNames offers the fields that a struct's literal or pattern does not have yet.
func (c *completer) gatherFieldNames() {
	literal := ancestor(c.node, syntax.StructLit, syntax.StructPattern)
	for _, field := range c.unwrittenFields(literal, c.node) {
		c.add(field.Name, entity{node: latest(field.Node)}, field.Type)
	}
}
