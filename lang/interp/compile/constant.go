package compile

import (
	"cmp"

	"tally/constexpr"
	"tally/lang/interp/machine"
	"tally/lang/interp/memory"
	"tally/lang/interp/shape"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// constantKey names a value, an item with its arguments as a FnDef does, or else a node in an instance.
type constantKey struct {
	term *Term
	node syntax.Node
}

// demand evaluates every constant that a body of the user's mentions, in source order, whether or not its code will
// run. It goes on after a failure, so that each cycle is seen whole. The body of a closure waits until it is compiled.
func (c *compiler) demand(body syntax.Node) {
	if c.Def != nil && c.Def.Library {
		return
	}
	var first *model.Failure
	var culprit syntax.Node
	attempt := func(n syntax.Node, evaluate func()) {
		if failure := memory.Catch(evaluate); first == nil {
			first, culprit = failure, n
		}
	}
	var visit func(n syntax.Node) bool
	visit = func(n syntax.Node) bool {
		switch target := c.facts.TargetOf(n); {
		case n.Kind() == syntax.Name || n.Kind() == syntax.Path:
			if _, tied := c.ringCell(n); isConstant(target) && !tied {
				attempt(n, func() { c.importItem(target.Def, c.concreteAll(target.Args, c.Args)) })
			}
		case n.Kind() == syntax.ConstBlock:
			attempt(n, func() { c.importBlock(n) })
		case n.Kind() == syntax.If && n.Condition().Kind() == syntax.ConstBlock:
			var taken syntax.Node
			attempt(n.Condition(), func() {
				if taken = n.Else(); c.importBlock(n.Condition()).Bits().Lo != 0 {
					taken = n.Body()
				}
			})
			walk(taken, visit)
		default:
			return n.Kind() != syntax.Closure
		}
		return false
	}
	if walk(body, visit); first != nil {
		c.Site.Node = culprit
		memory.Abort(first)
	}
}

// constantAt returns the place of a value among the constants.
func constantAt(v memory.View) operand {
	place := operand{shape: v.Shape, mode: inMemory, register: machine.Zero, k: v.Address, path: retained}
	if v.Shape.Kind == shape.Slice {
		length := usize(v.Len)
		place.length = &length
	}
	return place
}

// loadConstant reads a scalar or a reference at compile time.
func (c *compiler) loadConstant(place operand) operand {
	v := c.Machine.Memory.View(place.shape, place.k)
	if place.shape.Kind == shape.Scalar {
		return c.constant(place.shape.Prim, v.Bits())
	}
	target := constantAt(v.Target(&c.Shapes))
	return operand{shape: place.shape, mode: symbolic, target: &target}
}

// item returns the place of a const or static.
func (c *compiler) item(def *resolve.Def, args []*Term) operand {
	return constantAt(c.importItem(def, args))
}

func (p *Program) typeOf(item *resolve.Def, args []*Term) *Term {
	return p.Concrete(p.Signature(item).Type, args)
}

func (p *Program) importItem(def *resolve.Def, args []*Term) memory.View {
	return p.importOnce(constantKey{term: constexpr.NewFnDef(def, args...)}, func() (memory.View, *model.Failure) {
		if def.Parent.Kind == resolve.Trait {
			instance := p.Host.Resolve(def, args)
			if instance.Def == nil || !instance.Def.Library && p.typeOf(instance.Def, instance.Args) != p.typeOf(def, args) {
				abortReported(instance.Def)
			}
			def, args = instance.Def, instance.Args
		}
		v, failure := p.Constants.Item(def, args)
		if failure != nil && len(args) == 0 {
			// It is reported where it is declared.
			failure = &model.Failure{Message: failure.Message, Stack: failure.Stack}
		}
		return v, failure
	})
}

func (c *compiler) constBlock(n syntax.Node) operand { return constantAt(c.importBlock(n)) }

func (c *compiler) importBlock(n syntax.Node) memory.View {
	return c.importOnce(constantKey{constexpr.NewTuple(c.Args...), n}, func() (memory.View, *model.Failure) {
		v, failure := c.Constants.Block(Root{Def: c.Def, Args: c.Args, Facts: c.facts, Node: n.Body()})
		if failure != nil && len(c.Args) == 0 && c.Def != c.Root.Def {
			// It is reported with its function.
			failure = &model.Failure{Message: failure.Message, Stack: failure.Stack}
		}
		return v, failure
	})
}

// importOnce copies the result of another evaluation into this one.
func (p *Program) importOnce(k constantKey, evaluate func() (memory.View, *model.Failure)) memory.View {
	if v, ok := p.imported.find(k); ok {
		return v
	}
	v, failure := evaluate()
	if failure != nil {
		memory.Abort(failure)
	}
	v = v.Transfer(&p.Machine.Memory, nil, nil)
	// The other evaluation's shapes are shared, so that they must not be filled in any further.
	v.Shape = p.Shapes.Of(v.Shape.Type)
	return p.imported.put(k, v)
}

// term returns a constant that stands in a type.
func (c *compiler) term(t *Term) operand {
	switch {
	case t.Kind == constexpr.Value && t.Type.Prim.IsScalar():
		return c.constant(t.Type.Prim, t.Bits)
	case !t.IsValue():
		abortReported(nil)
	}
	v, ok := c.imported.find(constantKey{term: t})
	if !ok {
		v = c.imported.put(constantKey{term: t}, c.Machine.Memory.Encode(t, &c.Shapes))
	}
	return constantAt(v)
}

// text returns the place of the contents of a string literal.
func (c *compiler) text(n syntax.Node) operand {
	contents := n.Unquote()
	v := memory.View{Memory: &c.Machine.Memory, Shape: shape.Primitive(constexpr.Str), Len: uint64(len(contents))}
	if n.Kind() == syntax.ByteString {
		v.Shape = c.Shapes.Of(constexpr.NewArray(constexpr.U8.Type(), constexpr.NewUsize(v.Len)))
	}
	v.Address = v.Memory.Constant(len(contents))
	copy(v.Bytes(), contents)
	return constantAt(v)
}

// operation compiles a Named, FunctionCall or Cast whose operands are values.
func (c *compiler) operation(t *Term, hint *operand) operand {
	if t.Kind == constexpr.Named {
		return c.read(c.item(model.DefOf(t), t.Args), hint)
	}
	args := make([]operand, len(t.Args))
	for i, arg := range t.Args {
		args[i] = c.read(c.term(arg), nil)
	}
	if t.Form == constexpr.Cast {
		return c.cast(args[0], c.Shapes.Of(t.Type), hint)
	}
	return c.invoke(args[0], args[1:], nil, hint)
}

// knownText returns the contents of a &str that is known at compile time.
func (c *compiler) knownText(v operand) string {
	place := c.deref(v)
	if !place.isConstantMemory() {
		abortReported(cmp.Or(c.Def, c.Root.Def))
	}
	return string(c.Machine.Memory.Bytes(place.k, int(place.length.k)))
}
