package lower

import (
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// NodeFacts returns the facts of a node, to be filled in.
func (c *Context) NodeFacts(n syntax.Node) *model.NodeFacts {
	if c.Facts.Nodes == nil {
		c.Facts.Nodes = make([]model.NodeFacts, c.nodeCount)
		clear(c.Facts.Nodes) // a new page that is read before it is written costs two faults
	}
	return &c.Facts.Nodes[n.ID()]
}

// SetType records and returns the type of a node.
func (c *Context) SetType(n syntax.Node, t *Term) *Term {
	if n.Exists() {
		c.NodeFacts(n).Type = t
	}
	return t
}

// SetTarget records what a node refers to. A Path shares that with its Name.
func (c *Context) SetTarget(n syntax.Node, target model.Target) {
	if !n.Exists() {
		return
	}
	facts := c.NodeFacts(n)
	switch {
	case target.Kind == model.ToLocal:
		facts.Target = -1 - target.Index
	case facts.Target > 0:
		c.Facts.Targets[facts.Target-1] = target
	default:
		c.Facts.Targets = append(c.Facts.Targets, target)
		facts.Target = int32(len(c.Facts.Targets))
	}
	if n.Kind() == syntax.Path && n.Name().Exists() {
		c.NodeFacts(n.Name()).Target = facts.Target
	}
}

// SetDef records that a node refers to an item.
func (c *Context) SetDef(n syntax.Node, def *resolve.Def, args []*Term) {
	c.SetTarget(n, model.Target{Kind: model.ToDef, Def: def, Args: args})
}

// Adjust adds implicit steps to a node.
func (c *Context) Adjust(n syntax.Node, steps ...model.Adjustment) {
	if len(steps) == 0 || !n.Exists() {
		return
	}
	facts := c.NodeFacts(n)
	if facts.Adjustments == 0 {
		c.Facts.Adjustments = append(c.Facts.Adjustments, nil)
		facts.Adjustments = int32(len(c.Facts.Adjustments))
	}
	list := &c.Facts.Adjustments[facts.Adjustments-1]
	*list = append(*list, steps...)
}

// SetConstant records and returns the term of a constant.
func (c *Context) SetConstant(n syntax.Node, t *Term) *Term {
	if c.Facts.Constants == nil {
		c.Facts.Constants = map[syntax.ID]*Term{}
	}
	c.Facts.Constants[n.ID()] = t
	return t
}

// SetExpected records the type that was wanted where an expression is missing or unresolved.
func (c *Context) SetExpected(n syntax.Node, t *Term) {
	if t == nil {
		return
	}
	if c.Facts.Expected == nil {
		c.Facts.Expected = map[syntax.ID]*Term{}
	}
	c.Facts.Expected[n.ID()] = t
}
