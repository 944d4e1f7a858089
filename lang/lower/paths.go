package lower

import (
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Meaning is what a path names: an item, or else a term, which is Invalid after an error.
type Meaning struct {
	Def *resolve.Def
	// Term is a generic parameter, a bound variable or a type.
	Term *Term
	// Relative means that the last segment is still to be found among the associated items of Term, or of the
	// trait Def.
	Relative bool
}

// Resolve finds what a path names, as far as that needs no types.
func (c *Context) Resolve(path syntax.Node, space resolve.Namespace) Meaning {
	name, qualifier := path.LastName(), path.Qualifier()
	if !qualifier.Exists() {
		return c.firstSegment(path, space)
	}
	if qualifier.Kind() == syntax.QualifiedSelf {
		return c.qualifiedSelf(qualifier)
	}
	outer := c.Resolve(qualifier, resolve.Types)
	if def := outer.Def; def != nil && !outer.Relative {
		if def.Kind == resolve.Trait {
			return Meaning{Def: def, Relative: true}
		}
		if def.Kind == resolve.Module || def.Kind == resolve.Enum {
			binding := c.DB.Member(def, name.Text(), space)
			if binding.Status == resolve.Found {
				return c.meaningOf(path, binding, def, space)
			}
			if def.Kind == resolve.Module && c.primitiveBehind(qualifier, outer) == nil {
				return c.meaningOf(path, binding, def, space)
			}
		}
	}
	self := c.TypeOfPath(qualifier, outer, space == resolve.Values)
	return Meaning{Term: c.SetType(qualifier, self), Relative: self != constexpr.Invalid}
}

// primitiveBehind returns the primitive type that a module of the same name hides, as `std::f32` does.
func (c *Context) primitiveBehind(path syntax.Node, m Meaning) *Term {
	if p := constexpr.PrimitiveNamed(path.Text()); p != constexpr.NoPrimitive && m.Def.Kind == resolve.Module {
		return p.Type()
	}
	return nil
}

// qualifiedSelf lowers <Type> or <Type as Trait>. For a trait the meaning has both its Def and the self type.
func (c *Context) qualifiedSelf(n syntax.Node) Meaning {
	m := Meaning{Term: c.SetType(n, c.Type(n.Type())), Relative: true}
	if n.Trait().Exists() {
		if m.Def = c.traitNamed(n.Trait()); m.Def == nil {
			return Meaning{Term: c.Excuse()}
		}
	}
	if m.Term == constexpr.Invalid {
		return Meaning{Term: c.Excuse()}
	}
	return m
}

func (c *Context) firstSegment(path syntax.Node, space resolve.Namespace) Meaning {
	name := path.LastName().Text()
	if name == "" || path.Kind() == syntax.Error {
		return Meaning{Term: c.Excuse()}
	}
	if name == "Self" {
		return Meaning{Term: c.selfType(path)}
	}
	if param := c.parameterNamed(name, space); param != nil && !c.shadowed(name, space) {
		if param.Kind == constexpr.Param {
			c.referToParameter(path, param)
		}
		if path.Generics().Len() > 0 {
			c.Errorf(diag.Arity, path.Generics(), "the parameter `%s` takes no generic arguments", name)
		}
		return Meaning{Term: param}
	}
	return c.meaningOf(path, c.DB.Lookup(c.Scope, name, space), nil, space)
}

func (c *Context) parameterNamed(name string, space resolve.Namespace) *Term {
	for _, params := range [...][]*Term{c.binder, c.OwnGenerics().Params} {
		for _, param := range slices.Backward(params) {
			if param.Name == name && param.IsConst() == (space == resolve.Values) {
				return param
			}
		}
	}
	return nil
}

// shadowed reports whether an item in one of the owner's own blocks hides a generic parameter.
func (c *Context) shadowed(name string, space resolve.Namespace) bool {
	if c.Scope.Item != c.Owner().Item || c.Scope.Kind != resolve.Block {
		return false
	}
	found := c.DB.Lookup(c.Scope, name, space).Def
	return found != nil && found.Item != nil && found.Item.Parent() == c.Owner().Item
}

func (c *Context) referToParameter(n syntax.Node, param *Term) {
	declarer := c.Owner()
	if declarer.IsAssociated() && int(param.Index) < c.OwnGenerics().Inherited {
		declarer = declarer.Parent
	}
	c.SetTarget(n, model.Target{Kind: model.ToParam, Def: declarer, Index: param.Index})
}

func (c *Context) selfType(at syntax.Node) *Term {
	owner := c.Owner()
	if owner.IsAssociated() {
		owner = owner.Parent
	}
	switch owner.Kind {
	case resolve.Trait:
		self := c.OwnGenerics().Params[0]
		c.referToParameter(at, self)
		return self
	case resolve.Impl:
		c.SetDef(at, owner, nil)
		if header := c.DB.Syntax(owner); c.Owner() == owner && header.Trait().Contains(at) {
			// In `impl Trait<Self> for T` the signature is not complete, but the self type is.
			return c.Facts.TypeOf(header.Type())
		}
		return c.DB.Signature(owner).Type
	case resolve.Struct, resolve.Enum:
		c.SetDef(at, owner, c.OwnGenerics().Params)
		return constexpr.NewAdt(owner, c.OwnGenerics().Params...)
	}
	c.Errorf(diag.Unresolved, at, "`Self` has a meaning only in an impl, a trait or a type's definition")
	return constexpr.Invalid
}

// meaningOf reports what is wrong with a binding, which was looked up in a container or else in the scope.
func (c *Context) meaningOf(path syntax.Node, b resolve.Binding, container *resolve.Def, space resolve.Namespace) Meaning {
	name := path.LastName()
	switch {
	case b.Status == resolve.Found:
		if !c.Scope.IsWithin(b.Within) {
			c.Errorf(diag.Private, name, "the %s `%s` is private", b.Def.Kind, name.Text()).
				Notef("it can be used only inside `%s`", b.Within.Path())
		}
		c.SetDef(path, b.Def, nil)
		return Meaning{Def: b.Def}
	case name.Text() == "":
	case b.Status == resolve.Ambiguous:
		c.Errorf(diag.Ambiguous, name, "`%s` is ambiguous: several glob imports bring it in", name.Text()).
			Helpf("import the one that you mean by name")
	case b.Status == resolve.Unsupported:
		c.Errorf(diag.Unsupported, name, "`%s` is part of Rust's library that Tally does not have", name.Text())
	case b.Status == resolve.Missing:
		c.unresolved(name, container, space)
	}
	return Meaning{Term: c.Excuse()}
}

func (c *Context) unresolved(name syntax.Node, container *resolve.Def, space resolve.Namespace) {
	text, what, other := name.Text(), "type", resolve.Values
	if space == resolve.Values {
		what, other = "value", resolve.Types
	}
	var entries []resolve.Entry
	var candidates []string
	var d *diag.Diagnostic
	if container != nil {
		d = c.Errorf(diag.Unresolved, name, "cannot find the %s `%s` in `%s`", what, text, container.Name)
		entries = c.DB.Exported(container)
	} else {
		d = c.Errorf(diag.Unresolved, name, "cannot find the %s `%s` in this scope", what, text)
		entries = c.DB.Visible(c.Scope)
		if space == resolve.Values {
			candidates = c.inference.LocalNames()
		}
		for _, param := range c.OwnGenerics().Params {
			if param.IsConst() == (space == resolve.Values) {
				candidates = append(candidates, param.Name)
			}
		}
		if param := c.parameterNamed(text, other); param != nil {
			d.Code, d.Message = diag.TypeMismatch, "expected a "+what+", found the parameter `"+text+"`"
			return
		}
	}
	for _, entry := range resolve.Around(entries, text) {
		if entry.Space == space {
			candidates = append(candidates, entry.Name)
		} else if entry.Name == text && entry.Def != nil {
			d.Notef("the %s `%s` is not a %s", entry.Def.Kind, text, what)
		}
	}
	Suggest(d, name, candidates)
}

// Suggest adds the candidate that is nearest to a misspelled name, as help and as a fix.
func Suggest(d *diag.Diagnostic, name syntax.Node, candidates []string) {
	if near := diag.Nearest(name.Text(), candidates); near != "" {
		d.Helpf("did you mean `%s`?", near).WithFix("Change to `"+near+"`", diag.Edit{Place: name, Text: near})
	}
}

// traitNamed resolves the path of a trait, or returns nil after an error.
func (c *Context) traitNamed(path syntax.Node) *resolve.Def {
	switch m := c.Resolve(path, resolve.Types); {
	case m.Def != nil && m.Def.Kind == resolve.Trait && !m.Relative:
		return m.Def
	case m.Term != constexpr.Invalid:
		c.Errorf(diag.Unresolved, path, "`%s` is not a trait", path.LastName().Text())
	}
	return nil
}

// Peek returns the item that a path of modules leads to, or nil. It reports and records nothing.
func Peek(db resolve.Names, scope *resolve.Def, path syntax.Node, space resolve.Namespace) *resolve.Def {
	name := path.LastName().Text()
	if !path.Qualifier().Exists() {
		return db.Lookup(scope, name, space).Def
	}
	if outer := Peek(db, scope, path.Qualifier(), resolve.Types); outer != nil && outer.Kind == resolve.Module {
		return db.Member(outer, name, space).Def
	}
	return nil
}
