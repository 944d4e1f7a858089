package compile

import (
	"tally/constexpr"
	"tally/lang/interp/machine"
	"tally/lang/interp/shape"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// value compiles an expression with its adjustments. The result may be built at the hint, which nothing reads meanwhile.
func (c *compiler) value(n syntax.Node, hint *operand) operand {
	outer := c.Site.Node
	c.Site.Node = n
	v, _ := c.adjusted(n, false, hint)
	if v = c.read(v, hint); v.shape.Kind == shape.Never {
		c.unreachable()
	}
	c.Site.Node = outer
	return v
}

// into compiles an expression and stores its value.
func (c *compiler) into(n syntax.Node, dest operand) {
	mark := c.top
	c.store(dest, c.value(n, &dest))
	c.top = mark
}

// place compiles an expression that is borrowed, matched or assigned to. A value gets a temporary place.
func (c *compiler) place(n syntax.Node, mutable bool) operand {
	outer := c.Site.Node
	c.Site.Node = n
	v, isPlace := c.adjusted(n, mutable, nil)
	if !isPlace {
		v = c.temporary(v, 0, mutable)
	}
	c.Site.Node = outer
	return v
}

// pointee compiles an expression whose parts are wanted, and follows any pointers to them.
func (c *compiler) pointee(n syntax.Node, mutable bool) operand {
	outer := c.Site.Node
	c.Site.Node = n
	v, isPlace := c.adjusted(n, mutable, nil)
	for ; v.shape.IsPointer(); isPlace = true {
		v = c.deref(v)
	}
	if !isPlace {
		v = c.temporary(v, 0, mutable)
	}
	c.Site.Node = outer
	return v
}

func (c *compiler) adjusted(n syntax.Node, mutable bool, hint *operand) (v operand, isPlace bool) {
	steps := c.facts.AdjustmentsOf(n)
	if len(steps) > 0 {
		hint = nil
	}
	if c.Dead() {
		return never, true
	}
	if c.nesting++; c.nesting%nestingPerStack == 0 {
		v, isPlace = c.onNewStack(n, wantsMutable(steps, mutable), hint)
	} else {
		v, isPlace = c.unadjusted(n, wantsMutable(steps, mutable), hint)
	}
	c.nesting--
	for i, step := range steps {
		if c.Dead() {
			break
		}
		mutable := wantsMutable(steps[i:], mutable)
		if !isPlace && (step.Kind == model.Borrow || step.Kind == model.OverloadedDeref && !v.shape.IsPointer()) {
			v = c.temporary(v, i+1, mutable)
		}
		switch isPlace = step.Kind <= model.OverloadedDeref; {
		case isPlace:
			v = c.derefAny(v, mutable)
		case step.Kind == model.Borrow:
			v = c.borrow(v, mutable)
		default:
			v = c.coerce(c.read(v, nil), c.shapeOf(step.Type))
		}
	}
	if c.Dead() {
		return never, true
	}
	return v, isPlace
}

// nestingPerStack keeps the longest chains of operators and methods well within the limit of one goroutine's stack.
const nestingPerStack = 1 << 12

// onNewStack is unadjusted on a goroutine of its own.
func (c *compiler) onNewStack(n syntax.Node, mutable bool, hint *operand) (v operand, isPlace bool) {
	done := make(chan any)
	go func() {
		defer func() { done <- recover() }()
		v, isPlace = c.unadjusted(n, mutable, hint)
	}()
	if cause := <-done; cause != nil {
		panic(cause)
	}
	return v, isPlace
}

// wantsMutable reports whether steps may write to the place that they start from.
func wantsMutable(steps []model.Adjustment, atEnd bool) bool {
	for _, step := range steps {
		if step.Kind == model.Borrow {
			return step.Type.Mutable
		}
	}
	return atEnd
}

func (c *compiler) unadjusted(n syntax.Node, mutable bool, hint *operand) (v operand, isPlace bool) {
	switch n.Kind() {
	case syntax.Paren:
		return c.adjusted(n.Value(), mutable, hint)
	case syntax.Name, syntax.Path:
		if target := c.facts.TargetOf(n); target.Kind == model.ToLocal {
			return c.locals.get(target.Index), true
		}
		if cell, ok := c.ringCell(n); ok {
			return cell, true
		}
		return c.named(n, hint), false
	case syntax.Field:
		if base := c.pointee(n.Value(), mutable); !c.Dead() {
			return base.field(base.shape.Fields()[c.facts.TargetOf(n.Name()).Index]), true
		}
		return never, true
	case syntax.Index:
		return c.index(n, mutable), true
	case syntax.Unary:
		if n.Op() != constexpr.OpDeref {
			break
		}
		if v, isPlace = c.adjusted(n.Value(), mutable, nil); !isPlace && !v.shape.IsPointer() {
			v = c.temporary(v, 1, mutable)
		}
		return c.derefAny(v, mutable), true
	}
	return c.expression(n, hint), false
}

// borrow returns a reference to a place.
func (c *compiler) borrow(place operand, mutable bool) operand {
	c.note(event{action: uses, path: place.path})
	return operand{shape: c.Shapes.Of(constexpr.NewRef(place.shape.Type, mutable)), mode: symbolic, target: &place}
}

// deref returns the target of a reference or Box, or the elements of a Vec.
func (c *compiler) deref(pointer operand) (place operand) {
	s, from := pointer.shape, pointer.path
	if s.Kind == shape.Vec {
		c.note(event{action: uses, path: from})
		pointer.shape = shape.Primitive(constexpr.U128) // Its capacity is not needed.
	}
	if pointer = c.load(pointer, nil); pointer.mode == symbolic {
		place = *pointer.target
	} else {
		place = operand{shape: c.Shapes.Elem(s), mode: inMemory, register: c.inRegister(pointer), volatile: pointer.volatile}
		if s.HasLength() {
			length := pointer.word(shape.LengthOffset)
			place.length = &length
		}
	}
	switch {
	case s.Kind == shape.Box:
		place.path = from.child(boxTarget)
	case c.Def != nil && !c.Def.Library:
		place.path = retained
	default:
		place.path = nil
	}
	return place
}

// derefAny is deref for any type that implements Deref.
func (c *compiler) derefAny(v operand, mutable bool) operand {
	if c.Dead() {
		return never
	}
	if v.shape.IsPointer() || v.shape.Kind == shape.Vec {
		return c.deref(v)
	}
	method := c.method(resolve.LangDeref, "deref")
	if mutable {
		method = c.method(resolve.LangDerefMut, "deref_mut")
	}
	return c.derefResult(c.callWith(method, []*Term{v.shape.Type}, nil, c.borrow(v, mutable)))
}

func (c *compiler) derefResult(pointer operand) operand {
	if c.Dead() {
		return never
	}
	return c.deref(pointer)
}

func (c *compiler) index(n syntax.Node, mutable bool) operand {
	if target := c.facts.TargetOf(n); target.Kind == model.ToDef {
		base, method := c.borrow(c.place(n.Value(), mutable), mutable), target.Def
		if mutable {
			method = c.method(resolve.LangIndexMut, "index_mut")
		}
		callee := c.callee(method, c.concreteAll(target.Args, c.Args))
		return c.derefResult(c.call(callee, []operand{base}, []syntax.Node{n.Right()}, nil))
	}
	base := c.pointee(n.Value(), mutable)
	if !isInert(n.Right()) {
		base = c.pinned(base)
	}
	index := c.value(n.Right(), nil)
	if c.Dead() {
		return never
	}
	c.note(event{action: uses, path: base.path})
	if base.shape.Kind == shape.Vec {
		base = c.deref(base)
	}
	element := c.element(base, index)
	if element.path != nil {
		element.path = retained
	}
	return element
}

// lengthOf returns the number of elements of an array, slice or str.
func lengthOf(place operand) operand {
	if place.length != nil {
		return *place.length
	}
	return usize(place.shape.Len)
}

// element returns an element of an array or slice, after checking that it has one.
func (c *compiler) element(base, index operand) operand {
	s, length := base.shape.Elem, lengthOf(base)
	if index.mode == immediate && length.mode == immediate && index.k < length.k && (base.mode != inFrame || s.Size%shape.Word == 0) {
		return base.part(s.Times(index.k), s)
	}
	in := instruction{Op: machine.Element, C: c.inRegister(index), E: int32(s.Size)}
	in.D, in.K = right(length)
	element := operand{shape: s, mode: inMemory, owner: base.owner, path: base.path}
	if index.mode == immediate {
		element.path = base.path.child(s.Times(index.k))
	}
	switch base.mode {
	case inFrame:
		in.Op, in.B = machine.FrameElement, base.register
	case inMemory:
		in.B, element.k = base.register, base.k
	}
	element.register = c.allocate(shape.Usize).register
	in.A = element.register
	c.Emit(in)
	return element
}

// byAddress returns the same place, as one that is reached through its address.
func (c *compiler) byAddress(place operand) operand {
	if place.mode == inMemory {
		return place
	}
	address := c.allocate(shape.Usize)
	c.storeAddress(address, place)
	return operand{shape: place.shape, mode: inMemory, register: address.register, owner: place.owner, path: place.path}
}

// subslice returns the place of count elements of an array or slice from start on, as an array or slice of shape s.
// They must be there.
func (c *compiler) subslice(base, start, count operand, s *shape.Shape) operand {
	base = c.byAddress(base)
	size := usize(uint64(base.shape.Elem.Size))
	if offset := c.word(machine.WrappingMul, start, size, nil); offset.mode == immediate {
		base = base.part(int(offset.k), s)
	} else {
		address := operand{shape: shape.Usize, mode: inFrame, register: base.register}
		base.register, base.volatile = c.word(machine.WrappingAdd, address, offset, nil).register, false
	}
	if base.shape, base.length = s, nil; s.Kind == shape.Slice {
		base.length = &count
	}
	return base
}

// coerce turns a value into one of another shape: by unsizing it, by making a fn pointer of it, or as it is.
func (c *compiler) coerce(v operand, to *shape.Shape) operand {
	switch {
	case c.Dead():
		return never
	case to.Kind == shape.Function && v.shape.Kind != shape.Function:
		return operand{shape: to, k: c.Machine.Memory.Pointer(v.shape.Type)}
	case to.HasLength() && !v.shape.HasLength():
		array := c.deref(v)
		length := lengthOf(array)
		array.shape, array.length = c.Shapes.Elem(to), &length
		reference := operand{shape: to, mode: symbolic, target: &array}
		if to.Kind == shape.Box {
			return c.copied(reference)
		}
		return reference
	}
	return v.as(to)
}

// isInert reports whether an expression is plainly unable to change a variable.
func isInert(n syntax.Node) bool {
	const depth = 4
	return isInertWithin(n, depth)
}

func isInertWithin(n syntax.Node, depth int) bool {
	switch n.Kind() {
	case syntax.None, syntax.Name, syntax.Path, syntax.Int, syntax.Float, syntax.Bool, syntax.Char, syntax.Byte, syntax.String:
		return true
	case syntax.Paren, syntax.Unary, syntax.Binary, syntax.Cast, syntax.Field, syntax.Index:
		return depth > 0 && isInertWithin(n.Value(), depth-1) && isInertWithin(n.Left(), depth-1) && isInertWithin(n.Right(), depth-1)
	}
	return false
}
