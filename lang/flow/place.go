package flow

import (
	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// access is what a write asks of a place.
type access uint8

const (
	readOnly access = iota
	// unique is asked of a `&mut` that is written through: it need not be mutable, but must not be shared.
	unique
	mutable
)

// action is the way in which a place is changed.
type action uint8

const (
	// initializing is a plain assignment, which a local without a value allows once.
	initializing action = iota
	assigning
	borrowing
	// calling changes the callee only if that turns out to be FnMut.
	calling
)

// write is a use that changes a place: an expression after the first steps of its adjustments.
type write struct {
	place  syntax.Node
	steps  int
	needs  access
	action action
}

// origin is where the path to a written place starts, or the first thing on it that forbids the write.
type origin struct {
	kind originKind
	node syntax.Node
	// typ is the type that lacks DerefMut or IndexMut.
	typ *Term
}

type originKind uint8

const (
	inTemporary originKind = iota
	inWritableLocal
	inImmutableLocal
	inStatic
	behindSharedReference
	behindDeref
	behindIndex
)

func (c *checker) whole(place syntax.Node, needs access, how action) write {
	return write{place, len(c.facts.AdjustmentsOf(place)), needs, how}
}

// eachWrite visits the writes that a node makes by itself.
func (c *checker) eachWrite(n syntax.Node, visit func(write)) {
	switch n.Kind() {
	case syntax.Binding:
		return // Its borrow is of the value that the whole pattern matches.
	case syntax.Assign:
		if n.Op() != constexpr.OpNone {
			visit(c.whole(n.Left(), mutable, assigning))
			break
		}
		eachAssignee(n.Left(), func(place syntax.Node) { visit(c.whole(place, mutable, initializing)) })
	case syntax.Borrow:
		if n.Is(syntax.Mutable) {
			visit(c.whole(n.Value(), mutable, borrowing))
		}
	case syntax.MethodCall:
		c.eachReborrow(n, visit)
	case syntax.Call:
		c.eachReborrow(n, visit)
		if t := c.facts.AdjustedTypeOf(n.Callee()); t != nil && t.Kind != constexpr.FnDef {
			visit(c.whole(n.Callee(), mutable, calling))
		}
	case syntax.Let, syntax.LetTest, syntax.Matches, syntax.Match:
		if needs := c.accessOf(n); needs != readOnly {
			visit(c.whole(n.Value(), needs, borrowing))
		}
	}
	for i, step := range c.facts.AdjustmentsOf(n) {
		if step.Kind == model.Borrow && step.Type.Mutable {
			visit(write{n, i, mutable, borrowing})
		}
	}
}

// eachReborrow visits the `&mut` references that a call passes as they are, and so lends without an adjustment.
func (c *checker) eachReborrow(call syntax.Node, visit func(write)) {
	for i := -1; i < call.Len(); i++ {
		argument := call.At(i)
		if i < 0 {
			argument = call.Value()
		}
		if t := c.facts.TypeOf(argument); t != nil && t.Mutable && len(c.facts.AdjustmentsOf(argument)) == 0 && t.Kind == constexpr.Ref {
			visit(write{argument, 0, unique, borrowing})
		}
	}
}

// accessOf returns what the mutable borrows in a pattern, or in the patterns of a node, ask of the matched place.
func (c *checker) accessOf(n syntax.Node) access {
	needs := readOnly
	if inner := n.Pattern(); inner.Exists() {
		needs = c.accessOf(inner)
	}
	for _, part := range n.Items() {
		needs = max(needs, c.accessOf(part))
	}
	throughReference := n.Kind() == syntax.RefPattern
	if n.Kind() >= syntax.Binding {
		for _, step := range c.facts.AdjustmentsOf(n) {
			throughReference = throughReference || step.Kind == model.Deref
			if step.Kind == model.Borrow && step.Type.Mutable {
				needs = mutable
			}
		}
	}
	if throughReference {
		return min(needs, unique)
	}
	return needs
}

// typeAfter returns the type of an expression after the first steps of its adjustments.
func (c *checker) typeAfter(n syntax.Node, steps int) *Term {
	if steps == 0 {
		return c.facts.TypeOf(n)
	}
	return c.facts.AdjustmentsOf(n)[steps-1].Type
}

// originOf follows a written place inwards, through its adjustments, fields, indices and dereferences.
func (c *checker) originOf(w write) origin {
	for {
		n := w.place
		var through model.AdjustmentKind
		if w.steps > 0 {
			w.steps--
			through = c.facts.AdjustmentsOf(n)[w.steps].Kind
		} else {
			w = c.whole(n.Value(), w.needs, w.action)
			switch kind := n.Kind(); {
			case kind == syntax.Name || kind == syntax.Path:
				return c.originOfName(n, w.needs)
			case kind == syntax.Paren || kind == syntax.Field:
				continue
			case kind == syntax.Index:
				target, base := c.facts.TargetOf(n), c.typeAfter(w.place, w.steps)
				if target.Kind == model.ToDef && !c.implements(resolve.LangIndexMut, target.Args...) {
					return origin{behindIndex, w.place, base}
				}
				if target.Kind == model.ToDef || base != nil && base.Kind == constexpr.Adt {
					w.needs = mutable
				}
				continue
			case kind != syntax.Unary || n.Op() != constexpr.OpDeref:
				return origin{}
			case c.facts.TargetOf(n).Kind == model.ToDef:
				through = model.OverloadedDeref
			}
		}
		switch pointer := c.typeAfter(w.place, w.steps); {
		case pointer == nil || through > model.OverloadedDeref:
			return origin{}
		case pointer.Kind == constexpr.Ref && !pointer.Mutable:
			return origin{kind: behindSharedReference, node: w.place}
		case pointer.Kind == constexpr.Ref:
			w.needs = unique
		case through == model.OverloadedDeref:
			if !model.Is(pointer, resolve.LangVec) && !c.implements(resolve.LangDerefMut, pointer) {
				return origin{behindDeref, w.place, pointer}
			}
			w.needs = mutable
		}
	}
}

func (c *checker) originOfName(n syntax.Node, needs access) origin {
	switch target := c.facts.TargetOf(n); {
	case target.Kind == model.ToLocal && (needs == unique || c.facts.Locals[target.Index].Mutable):
		return origin{kind: inWritableLocal, node: n}
	case target.Kind == model.ToLocal:
		return origin{kind: inImmutableLocal, node: n}
	case target.Kind == model.ToDef && target.Def.Kind == resolve.Static:
		return origin{kind: inStatic, node: n}
	}
	return origin{}
}

func (c *checker) implements(trait resolve.LangItem, args ...*Term) bool {
	return traits.Implements(c.db, c.facts.Def, resolve.Lang(trait), args...)
}

// isIndirect reports whether an expression is a place that is reached through a pointer.
func (c *checker) isIndirect(n syntax.Node) bool {
	for ; len(c.facts.AdjustmentsOf(n)) == 0; n = n.Value() {
		if kind := n.Kind(); kind != syntax.Paren && kind != syntax.Field && kind != syntax.Index {
			return kind == syntax.Unary && n.Op() == constexpr.OpDeref
		}
	}
	return true
}
