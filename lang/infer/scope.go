package infer

import (
	"maps"
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// frame is the function, closure or constant whose code is being checked.
type frame struct {
	// result is what `return` takes. It is nil in a constant.
	result  *Term
	loops   []*loop
	closure syntax.ID
	// floor is the first local of the frame, and barrier that of the innermost constant.
	floor, barrier int32
	outer          *frame
}

// scope maps names to locals.
type scope struct {
	locals map[string]int32
	// hidden records what each declaration replaced, so that leaving a block can restore it.
	hidden []hiddenLocal
	// blocks lists the enclosing blocks that declare items, which hide the variables from outside them.
	blocks []itemBlock
}

type itemBlock struct {
	names *resolve.Def
	// firstLocal is the index of the first variable that is declared inside.
	firstLocal int32
}

type hiddenLocal struct {
	name  string
	local int32 // or -1
}

func (s *scope) declare(name string, local int32) {
	if s.locals == nil {
		s.locals = map[string]int32{}
	}
	previous, ok := s.locals[name]
	if !ok {
		previous = -1
	}
	s.hidden, s.locals[name] = append(s.hidden, hiddenLocal{name, previous}), local
}

func (s *scope) enter() int { return len(s.hidden) }

func (s *scope) leave(entered int) {
	for _, h := range slices.Backward(s.hidden[entered:]) {
		if h.local < 0 {
			delete(s.locals, h.name)
		} else {
			s.locals[h.name] = h.local
		}
	}
	s.hidden = s.hidden[:entered]
}

// IsLocal implements lower.Inference.
func (c *Checker) IsLocal(name string) bool {
	_, ok := c.lookUpLocal(name)
	return ok
}

func (c *Checker) lookUpLocal(name string) (index int32, ok bool) {
	index, ok = c.scope.locals[name]
	for i := len(c.scope.blocks) - 1; ok && i >= 0 && index < c.scope.blocks[i].firstLocal; i-- {
		ok = c.DB.Member(c.scope.blocks[i].names, name, resolve.Values).Status != resolve.Found
	}
	return index, ok
}

// LocalNames implements lower.Inference.
func (c *Checker) LocalNames() []string {
	if !c.mayAdvise() {
		return nil
	}
	return slices.Sorted(maps.Keys(c.scope.locals))
}

func (c *Checker) local(name syntax.Node, index int32) *Term {
	c.SetTarget(name, model.Target{Kind: model.ToLocal, Index: index})
	if index < c.frame.barrier {
		c.Report(isRunTime(&diag.Diagnostic{Place: name}, name.Text()))
		return constexpr.Invalid
	}
	for f := &c.frame; index < f.floor; f = f.outer {
		if c.capturing == nil {
			c.capturing = map[syntax.ID]bool{}
		}
		c.capturing[f.closure] = true
	}
	return c.Solver.Shallow(c.Solver.Refine(c.Facts.Locals[index].Type))
}
