package infer

import (
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/lower"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// bindingMode is how a plain identifier binds, which passing through a reference changes.
type bindingMode uint8

const (
	byValue bindingMode = iota
	byMutRef
	bySharedRef
)

// pattern checks a pattern against a type, and declares its variables.
func (c *Checker) pattern(n syntax.Node, t *Term, mode bindingMode, group *bindings) {
	if group.assigns && !isDestructuring(n) {
		c.assignTo(n, t)
		return
	}
	switch n.Kind() {
	case syntax.None:
		return
	case syntax.Paren:
		c.pattern(n.Value(), t, mode, group)
	case syntax.Tuple:
		c.tuplePattern(n, c.Solver.Known(t), mode, group)
	case syntax.Array:
		c.slicePattern(n, c.Solver.Known(t), mode, group)
	case syntax.Call:
		c.variantPattern(n, t, mode, group)
	case syntax.StructLit:
		c.structPattern(n, t, mode, group)
	case syntax.Underscore:
	case syntax.Binding:
		if !c.namesAnItem(n) {
			c.binding(n, t, mode, group)
			break
		}
		t = c.valuePattern(n, n.Name(), t)
	case syntax.OrPattern:
		c.alternatives(n, t, mode, group)
	case syntax.RefPattern:
		t = c.referencePattern(n, t, group)
	case syntax.TuplePattern:
		t, mode = c.peel(n, t, mode, 0)
		c.tuplePattern(n, t, mode, group)
	case syntax.SlicePattern:
		t, mode = c.peel(n, t, mode, 0)
		c.slicePattern(n, t, mode, group)
	case syntax.VariantPattern:
		t, mode = c.peel(n, t, mode, 0)
		c.variantPattern(n, t, mode, group)
	case syntax.StructPattern:
		t, mode = c.peel(n, t, mode, 0)
		c.structPattern(n, t, mode, group)
	case syntax.RangePattern:
		t, _ = c.peel(n, t, mode, 0)
		c.rangePattern(n, t)
	case syntax.RestPattern:
		c.Errorf(diag.Misplaced, n, "`..` can stand only once, in a tuple, slice or struct pattern")
	default:
		t = c.valuePattern(n, n, t)
	}
	c.SetType(n, t)
}

// matches reports it if a pattern's own type is not that of the value.
func (c *Checker) matches(n syntax.Node, value, own *Term) bool {
	if c.Solver.Equate(n, value, own) {
		return true
	}
	if d := c.differ(n, value, own); d != nil {
		c.adviseOnPattern(d, n, c.Solver.Final(value), c.Solver.Final(own))
	}
	return false
}

// peel goes through the references of a type, but for the innermost few that the pattern itself matches.
func (c *Checker) peel(n syntax.Node, t *Term, mode bindingMode, keep int) (*Term, bindingMode) {
	for t = c.Solver.Known(t); c.referenceDepth(t) > keep; {
		if mode = max(mode, byMutRef); !t.Mutable {
			mode = bySharedRef
		}
		t = c.Solver.Known(t.Elem())
		c.Adjust(n, model.Adjustment{Kind: model.Deref, Type: t})
	}
	return t, mode
}

func (c *Checker) referenceDepth(t *Term) (depth int) {
	for t = c.Solver.Shallow(t); t.Kind == constexpr.Ref; t = c.Solver.Shallow(t.Elem()) {
		depth++
	}
	return depth
}

// namesAnItem reports whether an identifier in a pattern is a constant or a constructor, rather than a new variable.
func (c *Checker) namesAnItem(n syntax.Node) bool {
	if n.Is(syntax.ByRef|syntax.Mutable) || n.Pattern().Exists() {
		return false
	}
	name := n.Name().Text()
	if slices.ContainsFunc(c.OwnGenerics().Params, func(param *Term) bool { return param.IsConst() && param.Name == name }) {
		return true
	}
	found := c.DB.Lookup(c.Scope, name, resolve.Values)
	return found.Status == resolve.Found && found.Def.Kind != resolve.Fn
}

// valuePattern checks a literal, a constant or a unit variant, and returns the type that it is compared with.
func (c *Checker) valuePattern(n, value syntax.Node, t *Term) *Term {
	hint := c.Solver.Known(t)
	for hint.Kind == constexpr.Ref {
		hint = c.Solver.Known(hint.Elem())
	}
	own := c.constantPattern(value, hint)
	t, _ = c.peel(n, t, byValue, c.referenceDepth(own))
	if value.Kind() == syntax.ByteString && hint.Kind == constexpr.Slice {
		own = constexpr.NewRef(constexpr.NewSlice(constexpr.U8.Type()), false)
	}
	if !c.matches(n, t, own) {
		return constexpr.Invalid
	}
	return t
}

func (c *Checker) constantPattern(n syntax.Node, hint *Term) *Term {
	if n.Kind() == syntax.Name && c.IsLocal(n.Text()) {
		c.Errorf(diag.NotConst, n, "`%s` is a run-time value, so it cannot stand in a pattern", n.Text())
		return constexpr.Invalid
	}
	t := c.expression(n, expectation{typ: hint})
	switch target := c.Facts.TargetOf(n); {
	case t.Has(constexpr.HasError):
	case t.Kind == constexpr.FnDef && target.Def.Kind != resolve.Fn:
		c.Errorf(diag.Arity, n, "`%s` has fields, so its pattern is `%s(..)`", target.Def.Name, target.Def.Name)
	case target.Kind == model.ToParam, target.Def != nil && target.Def.Kind == resolve.Const && constexpr.FlagsOf(target.Args)&constexpr.Generic != 0:
		c.Errorf(diag.NotConst, n, "a pattern cannot depend on a generic parameter").Helpf("compare in a guard: `x if x == %s`", n.Text())
	case target.Def != nil && (target.Def.Kind == resolve.Fn || target.Def.Kind == resolve.Static):
		c.Errorf(diag.NotConst, n, "the %s `%s` cannot stand in a pattern", target.Def.Kind, target.Def.Name)
	case target.Def != nil && target.Def.Kind == resolve.Const && t.Kind == constexpr.Adt &&
		!model.DefOf(t).Library && !traits.Derivation(c.DB, model.DefOf(t), resolve.Lang(resolve.LangPartialEq)).Exists():
		c.Errorf(diag.TraitUnsatisfied, n, "a constant of type `%s` cannot be a pattern unless that derives `PartialEq`", t)
	default:
		return t
	}
	return constexpr.Invalid
}

func (c *Checker) rangePattern(n syntax.Node, t *Term) {
	for _, end := range [...]syntax.Node{n.Left(), n.Right()} {
		if end.Exists() && !c.matches(end, t, c.constantPattern(end, c.Solver.Shallow(t))) {
			return
		}
	}
	if t = c.Solver.Shallow(t); t != constexpr.Invalid && (!isScalar(t) || t == boolType) {
		c.Errorf(diag.TypeMismatch, n, "a range pattern needs numbers or characters, not `%s`", c.Solver.Final(t))
	}
}

func (c *Checker) referencePattern(n syntax.Node, t *Term, group *bindings) *Term {
	target := constexpr.Invalid
	if t = c.Solver.Known(t); t.Kind == constexpr.Ref && t.Mutable == n.Is(syntax.Mutable) {
		target = t.Elem()
	} else if fresh := c.newType(); c.matches(n, t, constexpr.NewRef(fresh, n.Is(syntax.Mutable))) {
		target = fresh
	}
	c.pattern(n.Pattern(), target, byValue, group)
	return t
}

// restAt returns the position of the `..` among the elements of a pattern or of an assignment's target, or -1.
func restAt(n syntax.Node) int {
	for i, element := range n.Items() {
		isFullRange := element.Kind() == syntax.Range && !element.Left().Exists() && !element.Right().Exists()
		if element.Kind() == syntax.RestPattern || isFullRange || n.Kind() == syntax.SlicePattern && element.Pattern().Kind() == syntax.RestPattern {
			return i
		}
	}
	return -1
}

func takesCount(n syntax.Node, count int) bool {
	return n.Len() == count || restAt(n) >= 0 && n.Len()-1 <= count
}

// positional checks the elements of a pattern against as many types, or against none after an error.
func (c *Checker) positional(n syntax.Node, types []*Term, mode bindingMode, group *bindings) {
	rest := restAt(n)
	for i, element := range n.Items() {
		switch {
		case i == rest:
		case types == nil:
			c.pattern(element, c.Excuse(), mode, group)
		case rest >= 0 && i > rest:
			c.pattern(element, types[len(types)-n.Len()+i], mode, group)
		default:
			c.pattern(element, types[i], mode, group)
		}
	}
}

func (c *Checker) tuplePattern(n syntax.Node, t *Term, mode bindingMode, group *bindings) {
	if restAt(n) >= 0 {
		t = c.known(n, t)
	}
	var types []*Term
	if t.Kind == constexpr.Tuple && takesCount(n, len(t.Args)) {
		types = t.Args
	} else if !n.Is(syntax.Broken) {
		for range n.Len() {
			types = append(types, c.newType())
		}
		if !c.matches(n, t, constexpr.NewTuple(types...)) {
			types = nil
		}
	}
	c.positional(n, types, mode, group)
}

func (c *Checker) variantPattern(n syntax.Node, t *Term, mode bindingMode, group *bindings) {
	var types []*Term
	switch variant, args := c.valueItem(n.Callee(), c.resolveValue(n.Callee())); {
	case variant == nil:
	case group.assigns && variant.Kind != resolve.Struct:
		c.mustBePlace(n)
	case variant.Kind != resolve.Struct && variant.Kind != resolve.Variant || !c.DB.Syntax(variant).Is(syntax.Parenthesized):
		c.Errorf(diag.TypeMismatch, n.Callee(), "`%s` is not a tuple struct or tuple variant", variant.Name)
	case !c.matches(n, t, constexpr.NewAdt(traits.AdtOf(variant), args...)):
	case !takesCount(n, len(traits.Fields(c.DB, variant))):
		if !n.Is(syntax.Broken) && !c.DB.Signature(traits.AdtOf(variant)).Broken {
			c.Errorf(diag.Arity, n, "`%s` has %s, but this pattern has %d", variant.Name, lower.Count(len(traits.Fields(c.DB, variant)), "field"), n.Len())
		}
	default:
		c.SetDef(n, variant, args)
		args = c.Solver.ResolveAll(args)
		for i, field := range traits.Fields(c.DB, variant) {
			if types = append(types, c.instantiate(n, field.Type, args)); !c.seesField(variant, i) && restAt(n) < 0 {
				c.Errorf(diag.Private, n.At(i), "the field `%d` of `%s` is private", i, variant.Name)
			}
		}
	}
	if types == nil && n.Len() > 0 && restAt(n) < 0 {
		c.Excuse()
	}
	c.positional(n, types, mode, group)
}

func (c *Checker) slicePattern(n syntax.Node, t *Term, mode bindingMode, group *bindings) {
	s, rest := c.Solver, restAt(n)
	count := constexpr.NewUsize(uint64(n.Len()))
	if rest >= 0 {
		count = constexpr.NewUsize(uint64(n.Len() - 1))
	} else if traits.IsOpen(t) {
		s.Equate(n, t, constexpr.NewArray(c.newType(), count))
	}
	element, remainder := constexpr.Invalid, constexpr.Invalid
	switch t = c.known(n, t); {
	case t == constexpr.Invalid || n.Is(syntax.Broken):
		c.Excuse()
	case t.Kind == constexpr.Slice:
		element, remainder = t.Elem(), t
	case t.Kind != constexpr.Array:
		d := c.Errorf(diag.TypeMismatch, n, "this pattern needs an array or a slice, not `%s`", s.Final(t))
		if model.Is(t, resolve.LangVec) {
			d.Helpf("match on its elements, with `.as_slice()`")
		}
	case rest < 0:
		element = t.Elem()
		s.Equate(n, t, constexpr.NewArray(element, count))
	default:
		element = t.Elem()
		length := s.Final(t.Len())
		if length.Kind == constexpr.Value && length.Bits.Lo < count.Bits.Lo {
			c.Errorf(diag.ConstMismatch, n, "this pattern needs at least %s elements, but the array has %s", count, length)
			break
		}
		c.Require(n, model.Predicate{Kind: model.Holds, Condition: constexpr.NewBinop(constexpr.OpGe, length, count)})
		remainder = s.Normalize(n, constexpr.NewArray(element, constexpr.NewBinop(constexpr.OpSub, length, count)))
	}
	for i, part := range n.Items() {
		switch {
		case i != rest:
			c.pattern(part, element, mode, group)
		case part.Kind() == syntax.Binding:
			c.bindAs(part, c.SetType(part, remainder), mode, group)
		}
	}
}
