package constexpr

// largestComputed is the size up to which a constant is computed without remembering its parts.
const largestComputed = 64

// Compute returns the value of a small constant of built-in arithmetic and logic, given values for its parameters.
// It returns nil for any other constant, and for one that fails. Unlike Substitute and Fold it makes no terms on the
// way, which is most of their cost.
func Compute(t *Term, args []*Term) *Term {
	if t.Size > largestComputed || !t.IsConst() {
		return nil
	}
	bits, ok := compute(t, func(variable *Term) (Bits, bool) {
		if variable.Kind != Param || int(variable.Index) >= len(args) {
			return Bits{}, false
		}
		arg := args[variable.Index]
		return arg.Bits, arg.Kind == Value && arg.Type == variable.Type
	})
	switch {
	case !ok:
		return nil
	case t.Type.Prim == Bool:
		return NewBool(bits.Lo != 0)
	}
	return NewValue(t.Type, bits)
}

func compute(t *Term, valueOf func(variable *Term) (Bits, bool)) (Bits, bool) {
	switch {
	case !t.IsConst() || !t.Type.Prim.isDiscrete():
		return Bits{}, false
	case t.Kind == Value:
		return t.Bits, true
	case t.isVariable():
		return valueOf(t)
	case t.Form != Binop && t.Form != Cast && t.Op != OpNot && t.Op != OpNeg:
		return Bits{}, false
	}
	left, ok := compute(t.Args[0], valueOf)
	if !ok || t.Op == OpAnd && left.Lo == 0 || t.Op == OpOr && left.Lo != 0 {
		return left, ok
	}
	var fault Fault
	switch typ := t.Args[0].Type.Prim; t.Form {
	case Cast:
		left = Convert(typ, t.Type.Prim, left)
	case UnaryOp:
		left, fault = Unary(t.Op, typ, left)
	default:
		right, ok := compute(t.Args[1], valueOf)
		if !ok || t.Op == OpAnd || t.Op == OpOr {
			return right, ok
		}
		left, fault = Binary(t.Op, typ, left, right)
	}
	return left, fault == NoFault
}
