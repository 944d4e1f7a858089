// Package flow checks a typed body for the mistakes that types do not show: a match that misses a value, a write
// to what is not mutable, a read before assignment, and a variable that is never read.
//
// Every body is checked, so the usual case is one pass over the nodes in the order of their IDs, which allocates
// nothing. The costlier analyses start only from a node that needs them.
package flow

import (
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/syntax"
)

// Term is a type or a constant.
type Term = model.Term

type checker struct {
	db          model.Program
	facts       *model.Facts
	tree        *syntax.Tree
	diagnostics []*diag.Diagnostic
	// deferred numbers the locals, by index, that are declared without a value.
	deferred map[int32]int
	// borrowed holds the one error for each immutable local that is borrowed as mutable.
	borrowed map[int32]*diag.Diagnostic
	// captures remembers each closure's first write to something that it captures.
	captures map[syntax.ID]syntax.Node
}

// Check returns the errors in a body whose facts have no type error. If body is a function's, the patterns of its
// parameters are checked too.
func Check(db model.Program, facts *model.Facts, body syntax.Node) []*diag.Diagnostic {
	if !body.Exists() {
		return nil
	}
	c := checker{db: db, facts: facts, tree: body.Tree()}
	hasClosure := false
	for id := range syntax.ID(min(len(facts.Nodes), c.tree.Len())) {
		n := c.tree.Node(id)
		switch n.Kind() {
		case syntax.Match:
			c.checkMatch(n)
		case syntax.Let:
			if !n.Value().Exists() {
				c.declareDeferred(n.Pattern())
			}
			fallthrough
		case syntax.Param, syntax.For:
			if !n.Else().Exists() {
				c.checkIrrefutable(n)
			}
		case syntax.RangePattern:
			c.checkRange(n)
		case syntax.Closure:
			hasClosure = true
		}
		c.eachWrite(n, c.checkWrite)
	}
	if hasClosure {
		c.checkFnBounds()
	}
	if c.deferred != nil {
		return c.checkAssignments(body)
	}
	return c.diagnostics
}

func (c *checker) report(d *diag.Diagnostic) { c.diagnostics = append(c.diagnostics, d) }

// localOf returns the index of the local that a node names.
func localOf(facts *model.Facts, n syntax.Node) (index int32, ok bool) {
	if n.Kind() != syntax.Name {
		return 0, false
	}
	target := facts.TargetOf(n)
	return target.Index, target.Kind == model.ToLocal
}

// eachAssignee visits the places on the left of an assignment, which may take its value apart.
func eachAssignee(left syntax.Node, visit func(syntax.Node)) {
	switch left.Kind() {
	case syntax.None, syntax.Underscore, syntax.Range:
	case syntax.Paren, syntax.FieldInit:
		eachAssignee(left.Value(), visit)
	case syntax.Tuple, syntax.Array, syntax.Call, syntax.StructLit:
		for _, part := range left.Items() {
			eachAssignee(part, visit)
		}
	default:
		visit(left)
	}
}
