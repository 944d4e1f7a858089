package constexpr

// And returns the conjunction of the conditions, leaving out those that are nil or True.
func And(conditions ...*Term) *Term { return connect(OpAnd, True, False, conditions) }

// Or returns the disjunction of the conditions, leaving out those that are nil or False.
func Or(conditions ...*Term) *Term { return connect(OpOr, False, True, conditions) }

func connect(op Op, neutral, absorbing *Term, conditions []*Term) *Term {
	result := neutral
	for _, condition := range conditions {
		switch {
		case condition == absorbing:
			return absorbing
		case condition == nil || condition == neutral || condition == result:
		case result == neutral:
			result = condition
		default:
			result = NewBinop(op, result, condition)
		}
	}
	return result
}

var opposites = [OpGe + 1]Op{OpEq: OpNe, OpNe: OpEq, OpLt: OpGe, OpGe: OpLt, OpLe: OpGt, OpGt: OpLe}

// Not returns the negation of a condition.
func Not(t *Term) *Term {
	switch {
	case t == True || t == False:
		return NewBool(t == False)
	case t.Form == UnaryOp && t.Op == OpNot:
		return t.Args[0]
	case t.Op == OpEq || t.Op == OpNe || t.Op.IsComparison() && t.Args[0].Type.Prim.isDiscrete():
		return NewBinop(opposites[t.Op], t.Args[0], t.Args[1])
	}
	return NewUnary(OpNot, t)
}

// NewBool returns True or False.
func NewBool(b bool) *Term {
	if b {
		return True
	}
	return False
}

// isDiscrete reports whether the values of p are whole numbers.
func (p Primitive) isDiscrete() bool { return p.IsScalar() && !p.IsFloat() }

// conjuncts returns the different parts of a condition that && joins, in order.
func conjuncts(conditions ...*Term) (parts []*Term) {
	seen := map[*Term]bool{True: true}
	var visit func(*Term)
	visit = func(t *Term) {
		if seen[t] {
			return
		}
		if seen[t] = true; t.Op == OpAnd {
			visit(t.Args[0])
			visit(t.Args[1])
		} else {
			parts = append(parts, t)
		}
	}
	for _, condition := range conditions {
		visit(condition)
	}
	return parts
}
