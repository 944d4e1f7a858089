package constexpr

import (
	"slices"

	"tally/constexpr/linear"
)

// An application is a function, of which nothing may be known, applied to numbers. All that holds of it is that
// equal operands give equal results, and that it can be evaluated once they are known.
type application struct {
	head     *Term
	operands []polynomial
	result   []polynomial
	// term is the opaque constant that it stands for, or nil if the facts define it.
	term *Term
}

// applications holds those of one question.
type applications struct {
	byHash map[uint64][]*application
	byHead map[*Term][]*application
	all    []*application
	// evaluated holds the pairs of an opaque constant and its spelling with values that have been equated.
	evaluated map[[2]*Term]bool
}

// apply returns the one application of a head to operands. A new one has no result yet.
func (as *applications) apply(head *Term, operands []polynomial) (a *application, isNew bool) {
	if commutes(head) && operands[0].hash() > operands[1].hash() {
		slices.Reverse(operands)
	}
	hash := head.hash
	for _, operand := range operands {
		hash = mix(hash, operand.hash())
	}
	for _, a := range as.byHash[hash] {
		if a.head == head && sameLists(a.operands, operands) {
			return a, false
		}
	}
	if as.byHash == nil {
		as.byHash, as.byHead = map[uint64][]*application{}, map[*Term][]*application{}
	}
	a = &application{head: head, operands: operands}
	as.byHash[hash], as.byHead[head], as.all = append(as.byHash[hash], a), append(as.byHead[head], a), append(as.all, a)
	return a, true
}

func commutes(head *Term) bool { return head.Op >= OpBitAnd && head.Op <= OpBitXor }

// auxiliary returns the variable that the encoder's own function, told by op and typ, gives for the operands.
func (e *encoder) auxiliary(op Op, typ Primitive, operands ...polynomial) (polynomial, bool) {
	a, isNew := e.apply(intern(Term{Kind: Expr, Op: op, Prim: typ}, nil), operands)
	if isNew {
		a.result = []polynomial{e.variable()}
	}
	return a.result[0], isNew
}

// mapOperands replaces the constants that an opaque term depends on, those in its generic arguments included.
func (e *encoder) mapOperands(t *Term, replace func(*Term) *Term) *Term {
	return t.Map(func(part *Term) *Term {
		switch {
		case !e.budget.Spend(1):
			return part
		case part.IsConst() && (part.Kind != Value || part.Type.Kind != FnDef):
			return replace(part)
		}
		return e.mapOperands(part, replace)
	})
}

func (e *encoder) opaque(t *Term) meaning {
	var operands []polynomial
	var defined []formula
	head := e.mapOperands(t, func(operand *Term) *Term {
		m := e.encode(operand)
		operands, defined = append(operands, m.slots...), append(defined, m.defined)
		return NewBound(-1, 0, "", operand.Type)
	})
	if e.budget < 0 {
		return e.encode(t)
	}
	a, isNew := e.apply(head, operands)
	if isNew {
		a.term, a.result = t, e.freshSlots(t.Type)
	}
	result := a.result
	if !e.of(a.term.Type).matches(e.of(t.Type)) {
		result = e.freshSlots(t.Type)
	}
	return meaning{result, linear.All(append(defined, e.of(t.Type).admits(&e.space, result))...)}
}

// correctApplications states that equal operands give equal results wherever the model says otherwise.
func (e *encoder) correctApplications(model linear.Model) (corrected bool) {
	for _, a := range e.all {
		for _, b := range e.byHead[a.head] {
			if a == b || e.budget < 0 {
				break
			}
			corrected = e.checkCongruence(a, b, b.operands, model) || corrected
			if commutes(a.head) {
				corrected = e.checkCongruence(a, b, []polynomial{b.operands[1], b.operands[0]}, model) || corrected
			}
		}
	}
	return corrected
}

func (e *encoder) checkCongruence(a, b *application, operands []polynomial, model linear.Model) bool {
	alike := func(p, q polynomial) bool { return e.valueOf(p, model).Cmp(e.valueOf(q, model)) == 0 }
	if !slices.EqualFunc(a.operands, operands, alike) || slices.EqualFunc(a.result, b.result, alike) ||
		a.term != nil && !e.of(a.term.Type).matches(e.of(b.term.Type)) {
		return false
	}
	e.assert(linear.Any(e.agree(a.result, b.result, true), e.agree(a.operands, operands, false)))
	return true
}

// evaluateAt equates each opaque constant with what it becomes when the operands that choose accepts are replaced by
// their values in the model. It returns the formula that those operands have those values, or nil if nothing was new.
func (e *encoder) evaluateAt(model linear.Model, choose func(operand *Term, numbers []polynomial) *Term) (pinned formula) {
	// Encoding the results adds variables that the model lacks, so all is read from it first.
	type instance struct {
		of             *application
		term           *Term
		slots, numbers []polynomial
	}
	var instances []instance
	for _, a := range e.all {
		if a.term == nil {
			continue
		}
		i := instance{of: a}
		i.term = e.mapOperands(a.term, func(operand *Term) *Term {
			slots := e.encode(operand).slots
			numbers := e.valuesOf(slots, model)
			if !operand.IsValue() {
				if value := choose(operand, numbers); value != nil {
					i.slots, i.numbers = append(i.slots, slots...), append(i.numbers, numbers...)
					return value
				}
			}
			return operand
		})
		if pair := [2]*Term{a.term, i.term}; i.term != a.term && !e.evaluated[pair] {
			if e.evaluated == nil {
				e.evaluated = map[[2]*Term]bool{}
			}
			e.evaluated[pair], instances = true, append(instances, i)
		}
	}
	for _, i := range instances {
		value, failure := Context{Oracle: e.oracle}.unfolded(i.term)
		if failure != nil || value.Has(HasError) || !e.of(value.Type).matches(e.of(i.of.term.Type)) {
			continue
		}
		e.assert(linear.Any(e.agree(i.of.result, e.encode(value).slots, true), e.agree(i.slots, i.numbers, false)))
		if pinned == nil {
			pinned = linear.True
		}
		pinned = linear.All(pinned, e.agree(i.slots, i.numbers, true))
	}
	return pinned
}

// evaluateForced evaluates opaque constants as far as the goal leaves their operands only one value.
func (e *encoder) evaluateForced(goal formula, model linear.Model) bool {
	other := model
	return e.evaluateAt(model, func(operand *Term, numbers []polynomial) *Term {
		slots := e.encode(operand).slots
		if !sameLists(e.valuesOf(slots, other), numbers) {
			return nil
		}
		next, status := e.solve(linear.All(goal, e.agree(slots, numbers, false)))
		if status == linear.Satisfiable {
			other = next
		}
		if status != linear.Unsatisfiable {
			return nil
		}
		return e.decode(e.of(operand.Type), numbers, noValue)
	}) != nil
}
