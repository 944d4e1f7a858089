package lower

import (
	"cmp"
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Signature lowers the types in the owner's header.
func (c *Context) Signature() *model.Signature {
	owner := c.Owner()
	declaration := c.DB.Syntax(owner)
	s := &model.Signature{Facts: c.Facts, Broken: declaration.Is(syntax.Broken) || declaration.Params().Is(syntax.Broken)}
	switch owner.Kind {
	case resolve.Fn:
		c.function(s, declaration)
	case resolve.Const, resolve.Static:
		s.Type = c.sizedType(declaration.Type())
	case resolve.Alias:
		if declaration.Type().Exists() || !owner.IsAssociated() {
			s.Type = c.Type(declaration.Type())
		}
	case resolve.Struct:
		s.Type = constexpr.NewAdt(owner, c.OwnGenerics().Params...)
		s.Variants = []model.Variant{c.variant(owner, declaration)}
	case resolve.Enum:
		s.Type = constexpr.NewAdt(owner, c.OwnGenerics().Params...)
		for _, variant := range c.DB.Members(owner) {
			n := declaration.At(variant.Index)
			s.Variants, s.Broken = append(s.Variants, c.variant(variant, n)), s.Broken || n.Is(syntax.Broken)
		}
	case resolve.Impl:
		c.implHeader(s, declaration)
	default:
		s.Type = constexpr.Invalid
	}
	return s
}

func (c *Context) function(s *model.Signature, declaration syntax.Node) {
	s.Inputs = make([]*Term, declaration.Params().Len())
	for i, param := range declaration.Params().Items() {
		if param.Kind() != syntax.SelfParam {
			s.Inputs[i] = c.sizedType(param.Type())
			continue
		}
		if !c.Owner().IsAssociated() || i > 0 {
			c.Errorf(diag.Misplaced, param, "`self` can only be the first parameter of a function in an impl or a trait")
			s.Inputs[i] = constexpr.Invalid
			continue
		}
		s.HasSelf = true
		switch {
		case param.Type().Exists():
			s.Inputs[i] = c.Type(param.Type())
		case param.Is(syntax.ByRef):
			s.Inputs[i] = constexpr.NewRef(c.selfType(syntax.Node{}), param.Is(syntax.Mutable))
		default:
			s.Inputs[i] = c.selfType(syntax.Node{})
		}
	}
	s.Type = c.Sized(declaration.Type(), c.TypeOrUnit(declaration.Type()))
}

func (c *Context) variant(def *resolve.Def, n syntax.Node) model.Variant {
	fields := make([]model.Field, n.Len())
	for i, field := range n.Items() {
		fields[i] = model.Field{Name: fieldName(field, i), Type: c.Type(field.Type()), Node: field}
		if def.Kind == resolve.Variant || i < len(fields)-1 {
			fields[i].Type = c.Sized(field.Type(), fields[i].Type)
		}
	}
	return model.Variant{Def: def, Node: n, Fields: fields}
}

func (c *Context) implHeader(s *model.Signature, declaration syntax.Node) {
	s.Type = c.Type(declaration.Type())
	path := declaration.Trait()
	if !path.Exists() {
		return
	}
	if s.Trait = c.traitNamed(path); s.Trait != nil {
		s.TraitArgs = c.Arguments(path, s.Trait, []*Term{s.Type}, false)
		c.SetDef(path, s.Trait, s.TraitArgs)
	}
}

// Discriminants numbers the variants of the owner.
func (c *Context) Discriminants() *model.Discriminants {
	declaration := c.DB.Syntax(c.Owner())
	d := &model.Discriminants{Facts: c.Facts, Repr: reprOf(declaration)}
	taken := map[*Term]syntax.Node{}
	for i, variant := range declaration.Items() {
		value := c.discriminant(variant, i, d.Repr, func() *Term { return d.Values[i-1] })
		if earlier, ok := taken[value]; ok && value != constexpr.Invalid {
			c.Errorf(diag.Duplicate, variant.Name(), "the discriminant `%s` is given twice", value).Relatef(earlier.Name(), "first given here")
		}
		taken[value], d.Values = variant, append(d.Values, value)
	}
	return d
}

// Discriminant numbers one variant of the owner.
func (c *Context) Discriminant(index int) *Term {
	declaration := c.DB.Syntax(c.Owner())
	return c.discriminant(declaration.At(index), index, reprOf(declaration), func() *Term {
		return c.DB.Discriminant(c.DB.Members(c.Owner())[index-1])
	})
}

func reprOf(enum syntax.Node) (repr constexpr.Primitive) {
	for _, attribute := range enum.Attributes().Items() {
		for _, name := range attribute.Items() {
			if named := constexpr.PrimitiveNamed(name.Text()); named.IsInteger() && attribute.Name().Text() == "repr" {
				repr = named
			}
		}
	}
	return repr
}

func (c *Context) discriminant(variant syntax.Node, index int, repr constexpr.Primitive, previous func() *Term) *Term {
	typ := cmp.Or(repr, constexpr.Isize).Type()
	switch {
	case variant.Value().Exists():
		value := c.Constant(variant.Value(), typ)
		if !value.Has(constexpr.Generic) {
			return value
		}
		c.Errorf(diag.NotConst, variant.Value(), "a discriminant cannot depend on a generic parameter")
		return constexpr.Invalid
	case index > 0:
		return c.successor(variant, previous())
	}
	return constexpr.NewValue(typ, constexpr.Bits{})
}

func (c *Context) successor(variant syntax.Node, previous *Term) *Term {
	if previous == constexpr.Invalid {
		return previous
	}
	next, fault := constexpr.Binary(constexpr.OpAdd, previous.Type.Prim, previous.Bits, constexpr.Bits{Lo: 1})
	if fault != constexpr.NoFault {
		c.Errorf(diag.ConstEval, variant.Name(), "the discriminant of `%s` overflows `%s`", variant.Name().Text(), previous.Type)
		return constexpr.Invalid
	}
	return constexpr.NewValue(previous.Type, next)
}
