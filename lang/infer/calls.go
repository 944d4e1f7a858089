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
		e := c.Errorf(diag.TypeMismatch, called, "`%s` is not a function, so it cannot be called", c.Solver.Final(d.start))
		if def := c.Facts.TargetOf(called).Def; def != nil && (def.Kind == resolve.Variant || def.Kind == resolve.Struct) {
			e.Helpf("`%s` has no fields, so it is written without parentheses", def.Name)
		}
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
			if (bare(argument).Kind() == syntax.Closure) == closures {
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
	if f.def != nil && n.Kind() == syntax.Call && n.Len() == len(f.inputs)-1 && c.passingOf(f.def) != notAMethod {
		d.Helpf("its first argument is `self`: call it on a value, as in `value.%s(..)`", f.def.Name)
	}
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
	switch {
	case hint == formal:
		c.coerce(n, c.Solver.Known(formal))
	case hint.Has(constexpr.HasComputation) || traits.IsUnsized(hint):
		c.convert(n, c.expression(n, expectation{typ: hint}), formal)
	default:
		found := c.expression(n, firm(hint))
		if c.tryCoerce(n, found, hint) {
			found = hint
		}
		c.convert(n, found, formal)
	}
}
