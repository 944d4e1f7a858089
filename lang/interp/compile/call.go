package compile

import (
	"slices"

	"tally/constexpr"
	"tally/lang/interp/machine"
	"tally/lang/interp/shape"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// What is inlined, by the number of nodes in its syntax. A function of the user's never is: asking for its body
// before it is entered could close a cycle that is none.
const (
	tinyBody  = 64
	smallBody = 256
	// fewFields is the most fields of a type whose derived methods are inlined.
	fewFields        = 8
	deepestInlining  = 24
	longestInlinedIn = 1 << 12
)

// largestForgotten is the size of the largest result that is cleared before a call.
const largestForgotten = 8 * shape.Word

// callee is something that can be called.
type callee struct {
	// typ is the FnDef of what runs, or the type of a closure.
	typ        *Term
	def        *resolve.Def
	args       []*Term
	structural bool
	params     []*shape.Shape
	result     *shape.Shape
}

func (p *Program) callee(def *resolve.Def, args []*Term) *callee {
	return p.calleeOf(constexpr.NewFnDef(def, args...))
}

// calleeOf returns what a value of a FnDef or Closure type runs.
func (p *Program) calleeOf(typ *Term) *callee {
	if known := p.callees.get(typ); known != nil {
		return known
	}
	target := &callee{typ: typ, def: model.DefOf(typ), args: typ.Args}
	var signature *Term
	if typ.Kind == constexpr.Closure {
		signature, target.args = typ.Args[0], typ.Args[1:]
		if p.Shapes.Of(typ).Size > 0 {
			target.params = append(target.params, p.Shapes.Of(constexpr.NewRef(typ, true)))
		}
	} else {
		if target.def.Kind == resolve.Fn && target.def.Parent.Kind == resolve.Trait {
			instance := p.Host.Resolve(target.def, target.args)
			if instance.Def == nil {
				abortReported(nil)
			}
			target.def, target.args, target.structural = instance.Def, instance.Args, instance.Structural
			target.typ = constexpr.NewFnDef(target.def, target.args...)
		}
		signature = p.signatureOf(target.typ)
		if target.typ != typ && !target.def.Library && signature != p.signatureOf(typ) {
			abortReported(target.def) // It differs from the trait's.
		}
	}
	target.setSignature(signature, &p.Shapes)
	p.callees.put(target.typ, target)
	return p.callees.put(typ, target)
}

func (p *Program) signatureOf(function *Term) *Term {
	return p.Concrete(traits.DeclaredSignature(p.Host, model.DefOf(function)), function.Args)
}

func (f *callee) setSignature(signature *Term, shapes *shape.Table) {
	for _, input := range signature.Inputs() {
		f.params = append(f.params, shapes.Of(input))
	}
	f.result = shapes.Of(signature.Output())
}

func (c *compiler) callExpression(n syntax.Node, hint *operand) operand {
	nodes := make([]syntax.Node, 0, n.Len()+1)
	if n.Kind() == syntax.MethodCall {
		nodes = append(nodes, n.Value())
	}
	for _, argument := range n.Items() {
		nodes = append(nodes, argument)
	}
	if n.Kind() == syntax.MethodCall {
		return c.call(c.calleeAt(n.Name()), nil, nodes, hint)
	}
	return c.invoke(c.pointee(n.Callee(), false), nil, nodes, hint)
}

// invoke calls the function, closure or fn pointer in a place.
func (c *compiler) invoke(function operand, args []operand, nodes []syntax.Node, hint *operand) operand {
	for function.shape.IsPointer() {
		function = c.deref(function)
	}
	switch {
	case c.Dead():
		return never
	case function.shape.Kind == shape.Function:
		var target callee
		target.setSignature(function.shape.Type, &c.Shapes)
		pointer := c.inRegister(c.stable(c.read(function, nil)))
		return c.transfer(&target, instruction{Op: machine.CallIndirect, B: pointer, D: 1}, args, nodes)
	case function.shape.Size > 0:
		args = slices.Insert(args, 0, c.borrow(function, true))
	}
	return c.call(c.calleeOf(function.shape.Type), args, nodes, hint)
}

// callWith calls a function with values.
func (c *compiler) callWith(def *resolve.Def, generics []*Term, hint *operand, args ...operand) operand {
	if c.Dead() {
		return never
	}
	return c.call(c.callee(def, generics), args, nil, hint)
}

// call calls a function with args and then the values of nodes.
func (c *compiler) call(target *callee, args []operand, nodes []syntax.Node, hint *operand) operand {
	switch {
	case c.Dead():
		return never
	case target.isConstructor() && len(args) == 0:
		return c.construct(target.result, target.def.Index, hint, func(i int, field operand) { c.into(nodes[i], field) })
	case !c.inlines(target):
		return c.transfer(target, instruction{Op: machine.Link, K: c.Machine.Memory.Pointer(target.typ)}, args, nodes)
	}
	args = slices.Grow(args, len(nodes))
	settled := 0
	for _, n := range nodes {
		for ; settled < len(args) && !isInert(n); settled++ {
			args[settled] = c.stable(args[settled])
		}
		args = append(args, c.value(n, nil))
	}
	if c.Dead() {
		return never
	}
	return c.inline(target, args, hint)
}

func (f *callee) isConstructor() bool {
	return f.typ.Kind == constexpr.FnDef && f.def.Kind != resolve.Fn
}

func (f *callee) isIntrinsic() bool {
	return f.def.Parent != nil && f.def.Parent.Lang == resolve.LangIntrinsics
}

func (c *compiler) inlines(target *callee) bool {
	if target.isConstructor() || target.isIntrinsic() {
		return true
	}
	for s := c.scope; s != nil; s = s.outer {
		if s.function == target.typ {
			return false
		}
	}
	size := smallBody + 1
	switch {
	case c.depth > deepestInlining:
	case target.structural:
		if fieldCount(c.Shapes.Of(target.args[0])) <= fewFields {
			size = smallBody
		}
	case target.typ.Kind == constexpr.Closure:
		size = c.closureOf(target.typ).size
	case target.def.Library:
		size = target.def.Node().Tree().Len()
	}
	length := c.Len() + c.inlined
	return size <= tinyBody && (length < 4*longestInlinedIn || c.depth <= 1) || size <= smallBody && c.loops > 0 && length < longestInlinedIn
}

// inline compiles what a function does with its arguments.
func (c *compiler) inline(target *callee, args []operand, hint *operand) operand {
	switch {
	case target.isConstructor():
		return c.constructFrom(target.result, target.def.Index, hint, args...)
	case target.isIntrinsic():
		return c.intrinsic(target, args, hint)
	case target.structural:
		c.enter(target, nil)
		v := c.derived(target, args, hint)
		c.leave()
		return v
	}
	var body, params syntax.Node
	if target.typ.Kind == constexpr.Closure {
		closure := c.closureOf(target.typ)
		c.enter(target, closure.facts)
		body, params, args = closure.node.Body(), closure.node, c.bindCaptures(closure, target, args)
	} else {
		facts, item := c.body(target.def)
		c.enter(target, facts)
		body, params = item.Body(), item.Params()
	}
	c.demand(body)
	for i, param := range params.Items() {
		if param.Kind() == syntax.SelfParam {
			c.bind(param.Name(), args[i])
		} else {
			c.bindAll(param.Pattern(), args[i])
		}
	}
	v := c.run(body, target.result, hint)
	c.leave()
	return v
}

// transfer makes a real call. The arguments are built where the callee will find them.
func (c *compiler) transfer(target *callee, call instruction, args []operand, nodes []syntax.Node) operand {
	frame := c.allocate(shape.Usize).register
	result := c.allocate(target.result)
	params := make([]operand, len(target.params))
	for i, s := range target.params {
		params[i] = c.allocate(s)
	}
	end := c.top
	for i, param := range params {
		mark := c.top
		var v operand
		if i < len(args) {
			v = args[i]
		} else {
			v = c.value(nodes[i-len(args)], &param)
		}
		if v.mode == symbolic && v.target.owner != 0 && !c.mayKeep(target) {
			c.lend(param, v)
			if i < len(args) || v.target.mode == inFrame && v.target.register < mark {
				c.top = mark
			}
			continue
		}
		c.store(param, v)
		c.top = mark
	}
	// The callee's frame must start after any temporary that it borrows.
	if c.top > end {
		shift := c.allocate(&shape.Shape{Size: int(end - frame)}).register - frame
		c.moveRegisters(params[0].register+shift, params[0].register, end-params[0].register)
		frame, result.register, end = frame+shift, result.register+shift, end+shift
	}
	if c.loops > 0 && target.result.Has(shape.Owns) && target.result.Size <= largestForgotten {
		// The result of the last turn must not be kept alive while that of this one is built.
		for offset := 0; offset < target.result.Size; offset += shape.Word {
			c.store(result.word(offset), usize(0))
		}
	}
	call.A, call.E = frame, end-frame
	c.Emit(call)
	c.top = result.register + int32(target.result.Room())
	if target.result.Kind == shape.Never {
		c.unreachable()
	}
	return result
}

// mayKeep reports whether the types of a function allow it to let a reference outlive the call.
func (c *compiler) mayKeep(target *callee) bool {
	return target.result.Has(shape.Borrows) || slices.ContainsFunc(target.params, func(s *shape.Shape) bool {
		return s.Has(shape.Stores) && (s.Kind != shape.Reference || c.Shapes.Elem(s).Has(shape.Borrows))
	})
}
