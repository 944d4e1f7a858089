package infer

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/lower"
	"tally/lang/syntax"
)

func (c *Checker) closure(n syntax.Node, expected expectation) *Term {
	s := c.Solver
	wantedInputs, output := c.expectedSignature(expected)
	outer, entered, diverges := c.frame, c.scope.enter(), c.diverges
	c.frame = frame{closure: n.ID(), floor: int32(len(c.Facts.Locals)), barrier: outer.barrier, outer: &outer}
	inputs, group := make([]*Term, n.Len()), c.newBindings()
	for i, param := range n.Items() {
		switch {
		case param.Type().Exists():
			if inputs[i] = c.writtenType(param.Type()); len(wantedInputs) == len(inputs) {
				s.Equate(param, wantedInputs[i], inputs[i])
			}
		case len(wantedInputs) == len(inputs):
			inputs[i] = wantedInputs[i]
		case wantedInputs != nil || c.hint(expected) == expected.typ && expected.typ == constexpr.Invalid:
			inputs[i] = constexpr.Invalid
		default:
			inputs[i] = c.newType()
		}
		c.pattern(param.Pattern(), inputs[i], byValue, group)
	}
	if wantedInputs != nil && len(wantedInputs) != len(inputs) {
		d := c.Errorf(diag.Arity, n, "this closure should take %s, but takes %d", lower.Count(len(wantedInputs), "argument"), len(inputs))
		if len(wantedInputs) == 1 && referent(s.Resolve(wantedInputs[0])).Kind == constexpr.Tuple {
			d.Helpf("its argument is a tuple: take that apart with a pattern, as in `|(a, b)|`")
		}
		output = constexpr.Invalid
	}
	if n.Type().Exists() {
		output = c.writtenType(n.Type())
	} else if output == nil {
		output = c.newType()
	}
	c.frame.result, c.diverges = output, false
	c.coerce(n.Body(), output)
	c.scope.leave(entered)
	c.frame, c.diverges = outer, diverges
	var generics []*Term
	if !c.InConstant() {
		generics = c.OwnGenerics().Params
	}
	return constexpr.NewClosure(c.Owner(), int(n.ID()), s.Resolve(constexpr.NewFnPtr(inputs, output)), generics)
}

// expectedSignature returns what the context says about a closure. Its inputs are nil, not empty, if it says nothing.
func (c *Checker) expectedSignature(expected expectation) (inputs []*Term, output *Term) {
	c.Solver.Select()
	switch hint := c.hint(expected); hint.Kind {
	case constexpr.FnPtr:
		return append([]*Term{}, hint.Inputs()...), hint.Output()
	case constexpr.Infer:
		if tuple, output := c.Solver.ExpectedSignature(hint); tuple != nil && c.Solver.Shallow(tuple).Kind == constexpr.Tuple {
			return append([]*Term{}, c.Solver.Shallow(tuple).Args...), output
		}
	}
	return nil, nil
}
