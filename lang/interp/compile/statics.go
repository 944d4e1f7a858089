package compile

import (
	"slices"

	"tally/lang/interp/machine"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// A static may hold its own address, or that of one which leads back to it: `&A` needs no value of A. Such a ring is
// evaluated as a whole, with a place for each member before any has a value.

// largestRing bounds the search for a ring, which is made for each static. A larger one counts as a cycle.
const largestRing = 256

// borrowedStatic returns the static that n names if it is directly borrowed.
func borrowedStatic(facts *model.Facts, n syntax.Node) *resolve.Def {
	if target := facts.TargetOf(n); target.Kind == model.ToDef && target.Def.Kind == resolve.Static && n.Parent().Kind() == syntax.Borrow {
		return target.Def
	}
	return nil
}

// ringOfRoot returns the statics that the root leads to and that lead back to it, itself first.
func (p *Program) ringOfRoot() (ring []*resolve.Def) {
	if p.Root.Node.Exists() || p.Root.Def.Kind != resolve.Static {
		return nil
	}
	borrowers := map[*resolve.Def][]*resolve.Def{}
	reached := []*resolve.Def{p.Root.Def}
	for i := 0; i < min(len(reached), largestRing); i++ {
		facts := p.Host.Body(reached[i])
		if facts == nil {
			continue
		}
		walk(reached[i].Node().Body(), func(n syntax.Node) bool {
			if def := borrowedStatic(facts, n); def != nil {
				if borrowers[def] == nil && def != p.Root.Def {
					reached = append(reached, def)
				}
				borrowers[def] = append(borrowers[def], reached[i])
			}
			return n.Kind() != syntax.Closure && n.Kind() != syntax.ConstBlock
		})
	}
	if borrowers[p.Root.Def] == nil {
		return nil
	}
	ring = []*resolve.Def{p.Root.Def}
	for i := 0; i < len(ring); i++ {
		for _, def := range borrowers[ring[i]] {
			if !slices.Contains(ring, def) {
				ring = append(ring, def)
			}
		}
	}
	return ring
}

// tie compiles the initializers of a ring, and returns the value of its first member.
func (c *compiler) tie(ring []*resolve.Def) operand {
	for _, def := range ring {
		cell := c.onHeap(c.shapeOf(c.Signature(def).Type))
		cell.path = retained
		c.ring.put(def, cell)
	}
	for i, def := range ring {
		facts, item := c.body(def)
		c.scope = &scope{Instance: machine.Instance{Def: def}, facts: facts, key: key(i)}
		c.Site = machine.Site{Node: item.Body(), Within: &c.Instance}
		c.demand(item.Body())
		c.store(c.ring.get(def), c.run(item.Body(), c.ring.get(def).shape, nil))
	}
	return c.load(c.ring.get(ring[0]), nil)
}

// ringCell returns the place of the static that n names, if n is borrowed and the static is being tied.
func (c *compiler) ringCell(n syntax.Node) (cell operand, ok bool) {
	return c.ring.find(borrowedStatic(c.facts, n))
}
