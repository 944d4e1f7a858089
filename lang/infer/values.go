package infer

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/lower"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// value checks a path that stands for a value.
func (c *Checker) value(path syntax.Node) *Term {
	if path.Kind() == syntax.Name {
		if index, ok := c.lookUpLocal(path.Text()); ok {
			return c.local(path, index)
		}
	}
	m := c.resolveValue(path)
	if m.Def == nil && !m.Relative && m.Term.IsConst() {
		if m.Term.Kind == constexpr.Bound {
			c.SetConstant(path, m.Term)
		}
		return c.Solver.Normalize(path, m.Term.Type)
	}
	def, args := c.valueItem(path, m)
	if def == nil {
		return constexpr.Invalid
	}
	switch declaration := c.DB.Syntax(def); {
	case def.Kind == resolve.Const || def.Kind == resolve.Static:
		return c.instantiate(path, c.DB.Signature(def).Type, args)
	case def.Kind == resolve.Fn || declaration.Is(syntax.Parenthesized):
		return constexpr.NewFnDef(def, args...)
	case declaration.Is(syntax.Braced):
		c.Errorf(diag.TypeMismatch, path, "`%s` has named fields, so it is written `%s { .. }`", def.Name, def.Name)
		return constexpr.Invalid
	}
	return constexpr.NewAdt(traits.AdtOf(def), args...)
}

// valueItem completes the meaning of a path to a function, constant, struct or variant with all its arguments,
// and requires what that item assumes. The item is nil after an error.
func (c *Checker) valueItem(path syntax.Node, m lower.Meaning) (def *resolve.Def, args []*Term) {
	switch def = m.Def; {
	case m.Relative:
		def, args = c.associatedValue(path, m)
	case def == nil:
		def, args = c.structOf(path, m.Term)
	case def.Kind == resolve.Variant:
		written := path
		if path.Qualifier().Generics().Exists() {
			written = path.Qualifier()
		}
		args = c.Arguments(written, def.Parent, nil, true)
	case def.Kind == resolve.Fn, def.Kind == resolve.Const, def.Kind == resolve.Static, def.Kind == resolve.Struct:
		args = c.Arguments(path, def, nil, true)
	default:
		c.Errorf(diag.Unresolved, path, "expected a value, found the %s `%s`", def.Kind, def.Name)
		def = nil
	}
	if def != nil {
		args = c.use(path, def, args)
	}
	return def, args
}

// use records and demands a use of an item, and returns its arguments normalized.
func (c *Checker) use(n syntax.Node, def *resolve.Def, args []*Term) []*Term {
	isCode := def.Kind == resolve.Fn || def.Kind == resolve.Const
	if constexpr.FlagsOf(args)&(constexpr.HasProjection|constexpr.HasComputation) != 0 {
		args = c.Solver.Normalize(n, constexpr.NewTuple(args...)).Args
	}
	// The facts are completed in place, and the arguments may be an interned term's.
	args = append([]*Term(nil), args...)
	c.SetDef(n, def, args)
	if isCode || !def.Library {
		c.Demand(n, traits.AdtOf(def), args)
	}
	if isCode {
		c.reach(n, def, args)
	}
	return args
}

// structOf returns the struct that `Self` or an alias stands for.
func (c *Checker) structOf(path syntax.Node, t *Term) (*resolve.Def, []*Term) {
	if t = c.Solver.Known(c.Solver.Normalize(path, t)); t.Kind == constexpr.Adt && model.DefOf(t).Kind == resolve.Struct {
		return model.DefOf(t), t.Args
	}
	if t != constexpr.Invalid {
		c.Errorf(diag.TypeMismatch, path, "`%s` is not a struct", t)
	}
	return nil, nil
}

// associatedValue finds the last segment of a path in the type or trait before it.
func (c *Checker) associatedValue(path syntax.Node, m lower.Meaning) (*resolve.Def, []*Term) {
	name := path.Name()
	if name.Text() == "" {
		return nil, nil
	}
	if m.Def != nil {
		args := c.TraitArguments(path, m, true)
		item := c.valueIn(m.Def, name.Text())
		if item == nil {
			d := c.noSuchMember(name, "the trait `"+m.Def.Name+"` has no item", []string{m.Def.Name})
			lower.Suggest(d, name, namesOf(c.DB.Members(m.Def)))
			return nil, nil
		}
		return item, c.Arguments(path, item, args, true)
	}
	if c.Header && m.Term.Kind == constexpr.Param {
		if item, args, failed := c.FromBounds(path, m.Term, resolve.Values); failed {
			return nil, nil
		} else if item != nil {
			return item, c.Arguments(path, item, args, true)
		}
	}
	self := c.Solver.Known(c.SetType(path.Qualifier(), c.Solver.Normalize(path, m.Term)))
	if self == constexpr.Invalid {
		return nil, nil
	}
	if variant := c.variantOf(self, name); variant != nil {
		return variant, self.Args
	}
	p := probe{Checker: c, name: name}
	if !p.among(option{self, notAMethod}) && c.known(path.Qualifier(), self) != constexpr.Invalid {
		p.giveUp(self)
	}
	if p.found.item == nil {
		return nil, nil
	}
	if args := c.ownConstantArguments(path, p.found.item); args != nil {
		return p.found.item, c.Arguments(path, p.found.item, args, true)
	}
	return p.found.item, c.Arguments(path, p.found.item, p.confirm(), true)
}

// ownConstantArguments returns the arguments of the trait being implemented, or of a supertrait, if a path is `Self::`
// and a constant of that trait whose type could not tell them. Otherwise it returns nil.
func (c *Checker) ownConstantArguments(path syntax.Node, item *resolve.Def) (args []*Term) {
	impl, trait := Enclosing(c.Owner()), item.Parent
	if item.Kind != resolve.Const || trait.Kind != resolve.Trait || path.Qualifier().Text() != "Self" || impl == nil || impl.Kind != resolve.Impl {
		return nil
	}
	own := c.DB.Signature(impl)
	if own.Trait == nil || len(c.DB.Generics(trait).Params) == 1 || c.DB.Signature(item).Type.Has(constexpr.HasParam) {
		return nil
	}
	for _, p := range traits.Supertraits(c.DB, own.Trait, own.TraitArgs) {
		if p.Kind == model.Implements && p.Def == trait && p.Args[0] == own.Type && p.Binder == nil {
			if args != nil {
				return nil
			}
			args = p.Args
		}
	}
	return args
}

func (c *Checker) variantOf(t *Term, name syntax.Node) *resolve.Def {
	if t.Kind != constexpr.Adt || model.DefOf(t).Kind != resolve.Enum {
		return nil
	}
	return c.DB.Member(model.DefOf(t), name.Text(), resolve.Values).Def
}

func namesOf(defs []*resolve.Def) []string {
	names := make([]string, len(defs))
	for i, def := range defs {
		names[i] = def.Name
	}
	return names
}
