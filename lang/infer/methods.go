package infer

import (
	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// A method is found as Rust finds it. For each type that the receiver dereferences to, and last for an array's
// slice, the candidates are those that take it as it is, then by &, then by &mut.

// passing is how a method takes its Self: byItself, followed by two bits for each pointer, the outermost first.
type passing uint32

const (
	notAMethod passing = iota
	byItself
)

// deepestSelf is the most pointers that the type of `self` may have around Self.
const deepestSelf = 3

func (p passing) inBox() passing { return p<<2 | 1 }

func (p passing) inReference(mutable bool) passing {
	if mutable {
		return p<<2 | 3
	}
	return p<<2 | 2
}

// passingOf reads the syntax, because a header may call the very method whose signature is being lowered.
func (c *Checker) passingOf(method *resolve.Def) passing {
	param, p := c.DB.Syntax(method).Params().At(0), byItself
	switch {
	case param.Kind() != syntax.SelfParam:
		return notAMethod
	case param.Is(syntax.ByRef):
		return p.inReference(param.Is(syntax.Mutable))
	}
	for t := param.Type(); ; {
		switch {
		case t.Kind() == syntax.RefType:
			t, p = t.Type(), p.inReference(t.Is(syntax.Mutable))
		case t.Generics().Len() == 1 && t.LastName().Text() == "Box":
			t, p = t.Generics().At(0), p.inBox()
		default:
			return p
		}
	}
}

func (c *Checker) methodCall(n syntax.Node, expected expectation) *Term {
	receiver, name := n.Value(), n.Name()
	d := c.autoderef(n, c.known(receiver, c.expression(receiver, expectation{})))
	if name.Text() == "" {
		return c.argumentsOfNothing(n)
	}
	p := probe{Checker: c, name: name}
	received := p.search(&d)
	if !received {
		p.giveUp(d.start)
	}
	method := p.found.item
	if method == nil {
		return c.argumentsOfNothing(n)
	}
	f := c.function(name, method, c.use(name, method, c.Arguments(n, method, p.confirm(), true)))
	if received {
		c.Adjust(receiver, d.commit()...)
		c.equate(receiver, f.inputs[0], c.Facts.AdjustedTypeOf(receiver))
	} else {
		c.Excuse()
	}
	f.inputs = f.inputs[1:]
	return c.arguments(n, f, expected)
}

// search looks along the dereferences, and leaves in them the steps to the receiver that the method takes.
// It returns false if nothing ended the search.
func (p *probe) search(d *derefs) bool {
	for more := true; more; more = d.next() {
		if !p.isKnownThroughout(d.typ) || p.takes(d.typ) {
			return true
		}
		if reference := p.takesBorrowed(d.typ); reference != nil {
			d.steps = append(d.steps, model.Adjustment{Kind: model.Borrow, Type: reference})
			return true
		}
	}
	if d.typ.Kind != constexpr.Array {
		return false
	}
	slice := p.takesBorrowed(constexpr.NewSlice(d.typ.Elem()))
	if slice != nil {
		d.steps = append(d.steps, model.Adjustment{Kind: model.Borrow, Type: constexpr.NewRef(d.typ, slice.Mutable)},
			model.Adjustment{Kind: model.Unsize, Type: slice})
	}
	return slice != nil
}

// isKnownThroughout reports it if a type, or what it points to, is still open, so that no method can be chosen.
func (p *probe) isKnownThroughout(t *Term) bool {
	for ; t != nil; t = traits.Pointee(t) {
		if t = p.known(p.name, t); t == constexpr.Invalid {
			return false
		}
	}
	return true
}

// takesBorrowed returns the reference to t that ends the search, or nil.
func (p *probe) takesBorrowed(t *Term) *Term {
	for _, mutable := range [...]bool{false, true} {
		if reference := constexpr.NewRef(t, mutable); p.takes(reference) {
			return reference
		}
	}
	return nil
}

// takes looks for a method whose `self` has just the type t. Its Self is t, or what t points to.
func (p *probe) takes(t *Term) bool {
	if traits.IsUnsized(t) {
		return false
	}
	options := make([]option, 0, deepestSelf+1)
	for way := byItself; len(options) <= deepestSelf; t = p.Solver.Shallow(t.Args[0]) {
		options = append(options, option{t, way})
		if t.Kind == constexpr.Ref {
			way = way.inReference(t.Mutable)
		} else if way = way.inBox(); !model.Is(t, resolve.LangBox) {
			break
		}
	}
	return p.among(options...)
}
