package lower

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// Type lowers a type, without normalizing it. An absent one is Invalid.
func (c *Context) Type(n syntax.Node) *Term { return c.SetType(n, c.lowerType(n)) }

// TypeOrUnit lowers the result type of a function.
func (c *Context) TypeOrUnit(n syntax.Node) *Term {
	if !n.Exists() {
		return constexpr.Unit
	}
	return c.Type(n)
}

func (c *Context) lowerType(n syntax.Node) *Term {
	switch n.Kind() {
	case syntax.Name, syntax.Path:
		return c.TypeOfPath(n, c.Resolve(n, resolve.Types), false)
	case syntax.TupleType:
		if n.Is(syntax.Broken) {
			return c.Excuse()
		}
		return constexpr.NewTuple(c.types(n)...)
	case syntax.ArrayType:
		return constexpr.NewArray(c.sizedType(n.Type()), c.Constant(n.Value(), constexpr.Usize.Type()))
	case syntax.SliceType:
		return constexpr.NewSlice(c.sizedType(n.Type()))
	case syntax.RefType:
		return constexpr.NewRef(c.Type(n.Type()), n.Is(syntax.Mutable))
	case syntax.PtrType:
		return constexpr.NewPtr(c.Type(n.Type()), n.Is(syntax.Mutable))
	case syntax.FnType:
		return constexpr.NewFnPtr(c.types(n), c.TypeOrUnit(n.Type()))
	case syntax.NeverType:
		return constexpr.Never.Type()
	case syntax.ImplType:
		generics := c.OwnGenerics()
		for i := generics.Inherited + generics.Written; i < len(generics.Nodes); i++ {
			if generics.Nodes[i].ID() == n.ID() {
				return generics.Params[i]
			}
		}
		c.Errorf(diag.Unsupported, n, "`impl Trait` is supported only as the type of a function's parameter")
	case syntax.Underscore:
		if c.mayInfer(n) {
			return c.Solver.NewType(constexpr.AnyClass)
		}
	case syntax.None, syntax.Error:
	default:
		c.Errorf(diag.TypeMismatch, n, "expected a type, found a constant")
	}
	return c.Excuse()
}

func (c *Context) types(list syntax.Node) []*Term {
	types := make([]*Term, list.Len())
	for i, n := range list.Items() {
		types[i] = c.Type(n)
	}
	return types
}

func (c *Context) sizedType(n syntax.Node) *Term { return c.Sized(n, c.Type(n)) }

// Sized returns t, or reports that a slice or str stands where a value must.
func (c *Context) Sized(at syntax.Node, t *Term) *Term {
	if !traits.IsUnsized(t) {
		return t
	}
	c.Errorf(diag.TraitUnsatisfied, at, "`%s` does not implement `Sized`, so it cannot stand here by value", t).
		Helpf("put it behind a reference: `&%s`", t)
	return constexpr.Invalid
}

// mayInfer reports whether a `_` is allowed, and reports the error if not.
func (c *Context) mayInfer(underscore syntax.Node) bool {
	if c.Header && !c.InConstant() {
		c.Errorf(diag.CannotInfer, underscore, "`_` cannot be inferred in a signature").Helpf("write it out")
		return false
	}
	return true
}

// TypeOfPath returns the type that a resolved path names. With infer, omitted generic arguments are unknowns.
func (c *Context) TypeOfPath(path syntax.Node, m Meaning, infer bool) *Term {
	switch {
	case m.Relative:
		return c.associatedType(path, m)
	case m.Def == nil:
		c.Solver.Tainted = c.Solver.Tainted || m.Term.Has(constexpr.HasError)
		return m.Term
	}
	switch def := m.Def; def.Kind {
	case resolve.Primitive:
		if path.Generics().Len() > 0 {
			c.Errorf(diag.Arity, path.Generics(), "`%s` takes no generic arguments", def.Name)
		}
		return def.Prim.Type()
	case resolve.Struct, resolve.Enum:
		return constexpr.NewAdt(def, c.Apply(path, def, infer)...)
	case resolve.Alias:
		target := c.DB.Signature(def).Type
		if target == nil || target.Has(constexpr.HasError) {
			c.Arguments(path, def, nil, infer)
			return c.Excuse()
		}
		return c.limited(path, constexpr.Substitute(target, c.Apply(path, def, infer)))
	case resolve.Trait:
		c.Errorf(diag.TypeMismatch, path, "expected a type, found the trait `%s`", def.Name).
			Helpf("use a type parameter bounded by it, or `impl %s` for an argument", def.Name)
	default:
		if primitive := c.primitiveBehind(path, m); primitive != nil {
			return primitive
		}
		c.Errorf(diag.Unresolved, path, "expected a type, found the %s `%s`", def.Kind, def.Name)
	}
	return constexpr.Invalid
}

// Apply lowers the generic arguments that a path gives to a type, and requires what the type assumes.
func (c *Context) Apply(path syntax.Node, def *resolve.Def, infer bool) []*Term {
	args := c.Arguments(path, def, nil, infer)
	c.SetDef(path, def, args)
	if !def.Library {
		c.Demand(path, def, args)
	}
	return args
}

// maxDepth is the deepest nesting that the parser accepts.
const maxDepth = 1000

// limited refuses a type that aliases have made deeper than a written one may be.
func (c *Context) limited(at syntax.Node, t *Term) *Term {
	if t.Size <= maxDepth || depthOf(t, map[*Term]int{}) <= maxDepth {
		return t
	}
	c.Errorf(diag.InputLimit, at, "this alias stands for a type that is nested more than %d deep", maxDepth)
	return constexpr.Invalid
}

func depthOf(t *Term, known map[*Term]int) int {
	if len(t.Args) == 0 || t.IsConst() {
		return 0
	}
	depth, ok := known[t]
	if !ok {
		for _, arg := range t.Args {
			depth = max(depth, 1+depthOf(arg, known))
		}
		known[t] = depth
	}
	return depth
}
