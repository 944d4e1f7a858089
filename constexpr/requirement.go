package constexpr

import "slices"

// Requirement returns the condition under which the generic constants in t, as written, subtract nothing unsigned
// below zero and divide by nothing that is zero. It is nil if there is none.
func Requirement(t *Term) *Term {
	if !t.Has(HasComputation) || !t.Has(Open) {
		return nil
	}
	r := requirer{forms: normalizerFor(t)}
	if t.Size > sharedAbove {
		r.seen, r.guarded = map[*Term]bool{}, map[*Term]*Term{}
	}
	if condition := r.requirement(t); condition != True {
		return condition
	}
	return nil
}

// A requirer collects clauses in the order of evaluation. Its maps are nil for a small term.
type requirer struct {
	forms   normalizer
	seen    map[*Term]bool
	guarded map[*Term]*Term
	clauses []*Term
}

func (r *requirer) requirement(t *Term) *Term {
	r.collect(t)
	return And(r.clauses...)
}

func (r *requirer) collect(t *Term) {
	if !t.Has(HasComputation) || !t.Has(Open) || t.isVariable() || r.seen[t] {
		return
	}
	if r.seen != nil {
		r.seen[t] = true
	}
	if t.Op == OpAnd || t.Op == OpOr {
		r.collect(t.Args[0])
		r.guard(t)
		return
	}
	if t.Type != nil {
		r.collect(t.Type)
	}
	for _, arg := range t.Args {
		r.collect(arg)
	}
	switch {
	case t.Op == OpSub && t.Type.Prim.IsUnsigned():
		r.add(r.atLeast(t.Args[0], t.Args[1]))
	case (t.Op == OpDiv || t.Op == OpRem) && t.Type.Prim.IsInteger():
		r.add(r.nonZero(t.Args[1]))
	}
}

// guard requires what the right side of && or || does, unless the left side decides.
func (r *requirer) guard(t *Term) {
	right := r.guarded[t.Args[1]]
	if right == nil {
		inner := requirer{forms: r.forms, guarded: r.guarded}
		if r.seen != nil {
			inner.seen = map[*Term]bool{}
		}
		if right = inner.requirement(t.Args[1]); r.guarded != nil {
			r.guarded[t.Args[1]] = right
		}
	}
	if t.Op == OpOr {
		r.add(Or(t.Args[0], right))
	} else if right != True {
		r.add(Or(Not(t.Args[0]), right))
	}
}

// add appends a clause, unless it is known. A lower bound replaces a weaker one just before it.
func (r *requirer) add(clause *Term) {
	if clause == True || slices.Contains(r.clauses[max(0, len(r.clauses)-mostClauses):], clause) {
		return
	}
	if last := len(r.clauses) - 1; last >= 0 && isLowerBound(clause) && isLowerBound(r.clauses[last]) && clause.Args[0] == r.clauses[last].Args[0] {
		if r.clauses[last].Args[1].Bits.below(clause.Args[1].Bits) {
			r.clauses[last] = clause
		}
		return
	}
	r.clauses = append(r.clauses, clause)
}

func isLowerBound(t *Term) bool {
	return t.Op == OpGe && t.Args[1].isNumeral() && t.Args[1].Type.Prim.IsUnsigned()
}

func (r *requirer) atLeast(a, b *Term) *Term {
	if tidy := plainBound(r.forms.form(a).minus(r.forms.form(b)), a.Type.Prim); tidy != nil {
		return tidy
	}
	if a.isNumeral() {
		return NewBinop(OpLe, b, a)
	}
	return NewBinop(OpGe, a, b)
}

func (r *requirer) nonZero(divisor *Term) *Term {
	typ := divisor.Type
	if divisor.isNumeral() && divisor.Bits != (Bits{}) {
		return True
	}
	if typ.Prim.IsUnsigned() && exceeds(r.forms.form(divisor).lessOne(), nil) {
		return True
	}
	return NewBinop(OpNe, divisor, NewValue(typ, Bits{}))
}

// plainBound spells p >= 0 if it is always true, or bounds one atom from below by a number or another atom.
// Any other rearrangement could overflow where the constant as written does not.
func plainBound(p polynomial, typ Primitive) *Term {
	if exceeds(p, nil) {
		return True
	}
	tidy := inequality(p, typ)
	if tidy == nil || tidy.Op != OpGe && tidy.Op != OpGt || slices.ContainsFunc(tidy.Args, isRingOperation) {
		return nil
	}
	return tidy
}
