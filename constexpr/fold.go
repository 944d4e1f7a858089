package constexpr

import (
	"fmt"
	"slices"
)

// Oracle supplies what terms do not say themselves. A nil Oracle leaves all of it opaque.
type Oracle interface {
	// Evaluate returns the value of a concrete Named, or of a call or a cast whose operands are values.
	Evaluate(t *Term) (*Term, error)
	// Unfold returns the definition of a Named, or nil if it is opaque.
	Unfold(named *Term) *Term
	// Variants lists the variants of an enum or the one of a struct, and nothing for other types.
	Variants(typ *Term) []Shape
}

// Shape describes a struct, or a variant of an enum.
type Shape struct {
	Symbol Symbol
	// Fields are the types of the fields.
	Fields []*Term
}

// Failure says why a constant has no value.
type Failure struct {
	// At is the operation that failed, with values as its operands.
	At      *Term
	Message string
	// Cause is the oracle's error, if it was the oracle that failed.
	Cause error
}

// IsValue reports whether a constant is fully evaluated.
func (t *Term) IsValue() bool { return t.IsConst() && !t.Has(Open|HasComputation|HasError) }

// Fold evaluates the concrete parts of a constant or a type, and keeps the generic ones as written.
// A failure to the right of && or || counts only if the left side is known to let it be reached.
func Fold(t *Term, oracle Oracle) (*Term, *Failure) {
	if !t.Has(HasComputation) {
		return t, nil
	}
	f := folder{oracle: oracle}
	if t.Size > sharedAbove {
		f.seen = map[*Term]folded{}
	}
	return f.fold(t)
}

type folded struct {
	term    *Term
	failure *Failure
}

type folder struct {
	oracle Oracle
	seen   map[*Term]folded
}

func (f *folder) fold(t *Term) (*Term, *Failure) {
	if !t.Has(HasComputation) {
		return t, nil
	}
	if !t.Has(Open | HasError) {
		if value := Compute(t, nil); value != nil {
			return value, nil
		}
	}
	result, ok := f.seen[t]
	if ok {
		return result.term, result.failure
	}
	if t.Op == OpAnd || t.Op == OpOr {
		result.term, result.failure = f.connective(t)
	} else {
		result.term, result.failure = f.operation(t)
	}
	if f.seen != nil {
		f.seen[t] = result
	}
	return result.term, result.failure
}

func (f *folder) connective(t *Term) (*Term, *Failure) {
	left, failure := f.fold(t.Args[0])
	switch {
	case failure != nil || left == NewBool(t.Op == OpOr):
		return left, failure
	case left.IsValue():
		return f.fold(t.Args[1])
	}
	right, failure := f.fold(t.Args[1])
	if failure != nil {
		right = t.Args[1]
	}
	return NewBinop(t.Op, left, right), nil
}

func (f *folder) operation(t *Term) (*Term, *Failure) {
	var failure *Failure
	t = t.Map(func(part *Term) *Term {
		if failure != nil {
			return part
		}
		var value *Term
		if value, failure = f.fold(part); failure != nil {
			return part
		}
		return value
	})
	if failure != nil {
		return nil, failure
	}
	return step(t, f.oracle)
}

// step evaluates the operation at the top of t, whose parts are folded, if it can.
func step(t *Term, oracle Oracle) (*Term, *Failure) {
	switch {
	case t.Kind != Expr && t.Kind != Named:
		return t, nil
	case t.Has(HasError):
		return Invalid, nil
	case (t.Op == OpDeref || t.Op == OpField || t.Op == OpIndex) && t.Args[0].Kind == Branch:
		return access(t)
	case t.Has(Open) || FlagsOf(t.Args)&HasComputation != 0:
		return t, nil
	case t.Form == Binop || t.Form == UnaryOp || t.Form == Cast:
		if value, fault := builtin(t); fault != NoFault {
			return nil, &Failure{At: t, Message: fault.String()}
		} else if value != nil {
			return value, nil
		}
	}
	if oracle == nil {
		return t, nil
	}
	value, err := oracle.Evaluate(t)
	if err != nil {
		return nil, &Failure{At: t, Message: err.Error(), Cause: err}
	}
	return value, nil
}

func access(t *Term) (*Term, *Failure) {
	children := t.Args[0].Args
	switch matches := t.Args[0].Index == t.Level; {
	case t.Index == variantTest:
		return NewBool(matches), nil
	case !matches:
		return nil, &Failure{At: t, Message: "the value is another variant"}
	case t.Op != OpIndex:
		return children[t.Index], nil
	}
	index := t.Args[1]
	switch {
	case index.Kind != Value || index.Type.Prim != Usize:
		return t, nil
	case index.Bits.Lo >= uint64(len(children)):
		message := fmt.Sprintf("index out of bounds: the len is %d but the index is %d", len(children), index.Bits.Lo)
		return nil, &Failure{At: t, Message: message}
	}
	return children[index.Bits.Lo], nil
}

// builtin applies an operator or a cast to values. It gives nil where that takes the oracle.
func builtin(t *Term) (*Term, Fault) {
	first := t.Args[0]
	var bits Bits
	var fault Fault
	switch p := first.Type.Prim; {
	case t.Op == OpEq || t.Op == OpNe:
		return NewBool(equalValues(first, t.Args[1]) == (t.Op == OpEq)), NoFault
	case t.Form == Cast && t.Type == first.Type:
		return first, NoFault
	case !p.IsScalar() || !t.Type.Prim.IsScalar():
		return nil, NoFault
	case t.Form == Binop:
		bits, fault = Binary(t.Op, p, first.Bits, t.Args[1].Bits)
	case t.Form == UnaryOp:
		bits, fault = Unary(t.Op, p, first.Bits)
	default:
		bits = Convert(p, t.Type.Prim, first.Bits)
	}
	return NewValue(t.Type, bits), fault
}

func equalValues(a, b *Term) bool {
	if p := a.Type.Prim; p.IsFloat() {
		return ToFloat(p, a.Bits) == ToFloat(p, b.Bits)
	}
	return a == b || a.Index == b.Index && a.Bits == b.Bits && slices.EqualFunc(a.Args, b.Args, equalValues)
}
