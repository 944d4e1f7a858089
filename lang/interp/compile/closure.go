package compile

import (
	"tally/constexpr"
	"tally/lang/interp/shape"
	"tally/lang/model"
	"tally/lang/syntax"
)

// largestCopied is the size up to which a variable that never changes is captured by value, which nobody can tell.
const largestCopied = 4 * shape.Word

// closure is the code of a closure type.
type closure struct {
	facts    *model.Facts
	node     syntax.Node
	captures []capture
	// size counts its nodes.
	size int
}

type capture struct {
	local    int32
	typ      *Term
	borrowed bool
}

// Captures is part of shape.Source.
func (p *Program) Captures(typ *Term) (types []*Term) {
	for _, capture := range p.closureOf(typ).captures {
		types = append(types, capture.typ)
	}
	return types
}

func (p *Program) closureOf(typ *Term) *closure {
	if known := p.closures.get(typ); known != nil {
		return known
	}
	k := p.findClosure(typ)
	seen := map[int32]bool{}
	walk(k.node, func(n syntax.Node) bool {
		k.size++
		target := k.facts.TargetOf(n)
		if target.Kind != model.ToLocal || seen[target.Index] || k.node.Contains(k.facts.Locals[target.Index].Name) {
			return true
		}
		seen[target.Index] = true
		local := k.facts.Locals[target.Index]
		s := p.Shapes.Of(p.Concrete(local.Type, typ.Args[1:]))
		if k.node.Is(syntax.Move) || !local.Mutable && s.Size <= largestCopied && !s.Has(shape.Owns) {
			k.captures = append(k.captures, capture{target.Index, s.Type, false})
		} else {
			k.captures = append(k.captures, capture{target.Index, constexpr.NewRef(s.Type, true), true})
		}
		return true
	})
	return p.closures.put(typ, k)
}

// findClosure looks in the root first, whose item may still be being checked.
func (p *Program) findClosure(typ *Term) *closure {
	owner, id := model.DefOf(typ), syntax.ID(typ.Index)
	if root := p.Root.Node; root.Exists() && p.Root.Def == owner && root.Contains(root.Tree().Node(id)) {
		return &closure{facts: p.Root.Facts, node: root.Tree().Node(id)}
	}
	facts, item := p.body(owner)
	return &closure{facts: facts, node: item.Tree().Node(id)}
}

// capture compiles a closure expression.
func (c *compiler) capture(n syntax.Node, hint *operand) operand {
	s := c.shapeAt(n)
	captures := c.closureOf(s.Type).captures
	return c.construct(s, 0, hint, func(i int, field operand) {
		if place := c.locals.get(captures[i].local); captures[i].borrowed {
			c.store(field, c.borrow(place, true))
		} else {
			c.store(field, c.read(place, &field))
		}
	})
}

// bindCaptures defines the locals that a closure captured, and returns the arguments that are for its parameters.
func (c *compiler) bindCaptures(k *closure, target *callee, args []operand) []operand {
	environment := operand{shape: c.Shapes.Of(target.typ)}
	if environment.shape.Size > 0 {
		environment, args = c.pinned(c.deref(args[0])), args[1:]
	}
	for i, capture := range k.captures {
		place := environment.field(environment.shape.Fields()[i])
		switch {
		case capture.borrowed:
			place.volatile = place.volatile && place.mode != inFrame
			place = c.deref(place)
		case !c.facts.Locals[capture.local].Mutable && place.mode == inFrame:
			place.volatile = place.shape.Type.Kind == constexpr.Closure
		}
		place.path = nil
		c.locals.put(capture.local, place)
	}
	return args
}
