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

// callee is what a call must fit.
type callee struct {
	inputs []*Term
	output *Term
	// def is the function or constructor, if the call names one.
	def *resolve.Def
}

func (c *Checker) call(n syntax.Node, expected expectation) *Term {
	called := n.Callee()
	d := c.autoderef(called, c.known(called, c.expression(called, expectation{})))
	for more := true; more && d.typ != constexpr.Invalid; more = d.next() {
		if f, ok := c.callable(called, d.typ); ok {
			c.Adjust(called, d.commit()...)
			return c.arguments(n, f, expected)
		}
	}
	if d.typ != constexpr.Invalid && !c.Solver.HasBrokenBound(d.typ) {
		c.Errorf(diag.TypeMismatch, called, "`%s` is not a function, so it cannot be called", c.Solver.Final(d.start))
	}
	return c.argumentsOfNothing(n)
}

func (c *Checker) callable(at syntax.Node, t *Term) (callee, bool) {
	c.Solver.Site.Node = at
	switch t.Kind {
	case constexpr.FnDef:
		def := model.DefOf(t)
		if def.Kind == resolve.Fn {
			return c.function(at, def, t.Args), true
		}
		for i := range traits.Fields(c.DB, def) {
			if !c.seesField(def, i) {
				c.Errorf(diag.Private, at, "`%s` has private fields, so it cannot be built here", def.Name)
				break
			}
		}
		signature := c.Solver.SignatureOf(t)
		return callee{signature.Inputs(), signature.Output(), def}, true
	case constexpr.FnPtr, constexpr.Closure:
		signature := c.Solver.SignatureOf(t)
		return callee{inputs: signature.Inputs(), output: signature.Output()}, true
	case constexpr.Param, constexpr.Projection:
		once := resolve.Lang(resolve.LangFnOnce)
		for _, p := range c.Solver.Bounds(t) {
			if p.Kind == model.Implements && p.Def == once && p.Args[0] == t && p.Args[1].Kind == constexpr.Tuple {
				inputs := c.Solver.Normalize(at, c.Solver.Open(p).Args[1])
				return callee{inputs: inputs.Args, output: c.associated(at, once, "Output", t, inputs)}, true
			}
		}
	}
	return callee{}, false
}

func (c *Checker) function(at syntax.Node, def *resolve.Def, args []*Term) callee {
	signature := c.DB.Signature(def)
	f := callee{signature.Inputs, c.instantiate(at, signature.Type, args), def}
	if constexpr.FlagsOf(f.inputs)&(constexpr.HasParam|constexpr.HasProjection|constexpr.HasComputation) != 0 {
		f.inputs = slices.Clone(f.inputs)
		for i, input := range f.inputs {
			f.inputs[i] = c.instantiate(at, input, args)
		}
	}
	return f
}

// argumentsOfNothing checks the arguments of a call whose callee has an error.
func (c *Checker) argumentsOfNothing(n syntax.Node) *Term {
	for _, argument := range n.Items() {
		c.coerce(argument, constexpr.Invalid)
	}
	return constexpr.Invalid
}

// arguments checks the arguments of a call. Closures go last, so that the others can give their parameters types.
func (c *Checker) arguments(n syntax.Node, f callee, expected expectation) *Term {
	if n.Len() != len(f.inputs) {
		c.wrongCount(n, f)
		for i, argument := range n.Items() {
			if i < len(f.inputs) {
				c.expression(argument, expectation{typ: f.inputs[i]})
			} else {
				c.coerce(argument, constexpr.Invalid)
			}
		}
		return f.output
	}
	hints := c.hintsFromResult(n, expected, f.output, f.inputs)
	if hints == nil {
		hints = f.inputs
	}
	for _, closures := range [...]bool{false, true} {
		for i, argument := range n.Items() {
			if (argument.Kind() == syntax.Closure) == closures {
				c.argument(argument, f.inputs[i], hints[i])
			}
		}
	}
	return c.Solver.Shallow(f.output)
}

func (c *Checker) wrongCount(n syntax.Node, f callee) {
	name, at := "this function", n.Callee()
	if n.Kind() == syntax.MethodCall {
		at = n.Name()
	}
	if n.Is(syntax.Broken) || f.def != nil && c.DB.Signature(traits.AdtOf(f.def)).Broken {
		c.Excuse()
		return
	}
	if f.def != nil {
		name = "`" + f.def.Name + "`"
	}
	d := c.Errorf(diag.Arity, at, "%s takes %s, but is given %d", name, lower.Count(len(f.inputs), "argument"), n.Len())
	if f.def != nil && !f.def.Library {
		d.Relatef(c.DB.Syntax(f.def).Name(), "declared here")
	}
}

// hintsFromResult returns what the inputs would be if the output were as expected, without making it so: the
// output may yet be coerced. It returns nil if that tells nothing.
func (c *Checker) hintsFromResult(at syntax.Node, expected expectation, output *Term, inputs []*Term) (hints []*Term) {
	s := c.Solver
	if !expected.firm || !output.Has(constexpr.HasInfer) || constexpr.FlagsOf(inputs)&constexpr.HasInfer == 0 {
		return nil
	}
	if wanted := s.Shallow(expected.typ); traits.IsOpen(wanted) || s.Resolve(wanted).Has(constexpr.HasError) {
		return nil
	}
	mark := s.Mark()
	if s.Equate(at, expected.typ, output) && !s.MadeUnknowns(mark) {
		hints = s.ResolveAll(inputs)
	}
	s.Rollback(mark)
	return hints
}

// argument coerces an expression to a formal type, by way of a more definite hint if it fits that.
func (c *Checker) argument(n syntax.Node, formal, hint *Term) {
	s := c.Solver
	if hint == formal || hint.Has(constexpr.HasComputation) || traits.IsUnsized(hint) {
		if hint != formal {
			c.finishCoercion(n, c.expression(n, expectation{typ: hint}), formal)
			return
		}
		c.coerce(n, s.Known(formal))
		return
	}
	found := c.expression(n, firm(hint))
	if c.tryCoerce(n, found, hint) {
		found = hint
	}
	c.finishCoercion(n, found, formal)
}

func (c *Checker) finishCoercion(n syntax.Node, found, target *Term) {
	if !c.tryCoerce(n, found, target) {
		c.mismatch(n, target, found)
	}
}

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
		c.Errorf(diag.Arity, n, "this closure should take %s, but takes %d", lower.Count(len(wantedInputs), "argument"), len(inputs))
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
	return constexpr.NewClosure(c.Owner(), int(n.ID()), constexpr.NewFnPtr(inputs, output), generics)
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
