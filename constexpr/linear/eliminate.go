package linear

import (
	"slices"

	"tally/constexpr/integer"
)

// An eliminator solves a conjunction by removing one variable at a time, after Pugh's Omega test.
//
// An equation removes a variable by substitution, once Euclid's algorithm has made a coefficient 1. Otherwise each
// lower limit of a variable is paired with each upper one, which gives the shadow of the solutions on the other
// variables. If a coefficient in each pair is 1, every whole point of the shadow has a whole solution above it.
// If not, that is sure only in the dark shadow, where the limits lie well apart; and a solution outside of that is
// close to a lower limit, which leaves a few equations to try.
//
// Each method reports whether it found a solution, which is then in model. It is false also when the budget is spent.
type eliminator struct {
	model  Model
	budget *Budget
	usage  []usage // scratch space, by variable
}

// usage describes the limits on a variable.
type usage struct {
	lower, upper           int
	steepLower, steepUpper bool // some limit has a coefficient other than 1
	shared                 bool // it occurs together with another variable
}

func (u usage) isExact() bool { return !u.steepLower || !u.steepUpper }

// cost ranks variables for elimination: the exact ones first, and then by the number of constraints gained.
func (u usage) cost() int {
	cost := u.lower*u.upper - u.lower - u.upper
	if !u.isExact() {
		cost += 1 << 30
	}
	return cost
}

// solve takes normalized bands, and uses the slice up.
func (e *eliminator) solve(bands []band) bool {
	if !e.budget.Spend(1 + 2*len(bands)) {
		return false
	}
	bands, ok := merged(bands)
	if ok {
		bands, ok = pruned(bands)
	}
	if !ok {
		return false
	}
	if len(bands) == 0 || len(bands[len(bands)-1].terms) == 1 {
		clear(e.model)
		e.assign(bands)
		return true
	}
	e.count(bands)
	if slices.ContainsFunc(bands, e.isFree) {
		return e.setAside(bands)
	}
	if equation, pivot := leastPivot(bands); !pivot.Coefficient.IsZero() {
		return e.substitute(bands, equation, pivot)
	}
	best := bands[0].terms[0].Var
	for _, b := range bands {
		for _, t := range b.terms {
			if e.usage[t.Var].cost() < e.usage[best].cost() {
				best = t.Var
			}
		}
	}
	return e.project(bands, best)
}

func (e *eliminator) count(bands []band) {
	for _, b := range bands {
		for _, t := range b.terms {
			e.usage[t.Var] = usage{}
		}
	}
	for _, b := range bands {
		e.budget.Spend(len(b.terms) / 4)
		for _, t := range b.terms {
			u, lower, upper := &e.usage[t.Var], b.lo.set, b.hi.set
			if t.Coefficient.Sign() < 0 {
				lower, upper = upper, lower
			}
			if lower {
				u.lower++
				u.steepLower = u.steepLower || !t.Coefficient.IsUnit()
			}
			if upper {
				u.upper++
				u.steepUpper = u.steepUpper || !t.Coefficient.IsUnit()
			}
			u.shared = u.shared || len(b.terms) > 1
		}
	}
}

func (e *eliminator) isFree(b band) bool { return !e.usage[b.terms[0].Var].shared }

func (e *eliminator) assign(own []band) {
	for _, b := range own {
		e.model[b.terms[0].Var] = b.smallest()
	}
}

// setAside solves the variables that have only limits of their own apart from the others.
func (e *eliminator) setAside(bands []band) bool {
	free := slices.DeleteFunc(slices.Clone(bands), func(b band) bool { return !e.isFree(b) })
	if !e.solve(slices.DeleteFunc(bands, e.isFree)) {
		return false
	}
	e.assign(free)
	return true
}

// leastPivot finds the least coefficient in any equation. It is zero if there is no equation.
func leastPivot(bands []band) (equation band, pivot Term) {
	for _, b := range bands {
		for i := 0; b.isEquation() && i < len(b.terms); i++ {
			if t := b.terms[i]; pivot.Coefficient.IsZero() || t.Coefficient.Abs().Less(pivot.Coefficient.Abs()) {
				equation, pivot = b, t
			}
		}
	}
	return equation, pivot
}

// substitute takes one step of Euclid's algorithm on an equation: it replaces the pivot's variable x
// by x - shift + offset, so that the other coefficients become remainders. At 1, x is gone.
func (e *eliminator) substitute(bands []band, equation band, pivot Term) bool {
	var shift []Term
	for _, t := range equation.terms {
		quotient := nearest(t.Coefficient, pivot.Coefficient)
		if !quotient.IsZero() && (t.Var != pivot.Var || pivot.Coefficient.IsUnit()) {
			shift = append(shift, Term{t.Var, quotient})
		}
	}
	offset := equation.lo.at.Floor(pivot.Coefficient)
	for i, b := range bands {
		if n := b.coefficient(pivot.Var).Neg(); !n.IsZero() {
			b.terms = combine(integer.One, b.terms, n, shift)
			bands[i] = b.limitsPlus(n.Mul(offset)).normalized()
		}
	}
	if !e.solve(bands) {
		return false
	}
	e.model[pivot.Var] = e.model[pivot.Var].Sub(sum(shift, e.model)).Add(offset)
	return true
}

// nearest rounds a / b to the nearest whole number.
func nearest(a, b Int) Int { return a.Add(a).Add(b).Floor(b.Add(b)) }

// side is the constraint sum of terms >= lo, in which the variable being removed has the coefficient ±steepness.
type side struct {
	terms     []Term
	lo        Int
	steepness Int
}

// sides splits bands into the lower and upper limits on v, and the rest.
func sides(bands []band, v Var) (lower, upper []side, rest []band) {
	for _, b := range bands {
		n := b.coefficient(v)
		if n.IsZero() {
			rest = append(rest, b)
			continue
		}
		from, to := &lower, &upper
		if n.Sign() < 0 {
			from, to = to, from
		}
		if b.lo.set {
			*from = append(*from, side{b.terms, b.lo.at, n.Abs()})
		}
		if b.hi.set {
			*to = append(*to, side{combine(integer.Of(-1), b.terms, Int{}, nil), b.hi.at.Neg(), n.Abs()})
		}
	}
	return lower, upper, rest
}

// mostCases is the number of equations beyond which it is more promising to split a variable's range.
const mostCases = 64

func (e *eliminator) project(bands []band, v Var) bool {
	lower, upper, rest := sides(bands, v)
	if !e.solveShadow(lower, upper, rest, false) {
		return false
	}
	if e.lift(bands, v) {
		return true
	}
	gap := e.model[v]
	cases := splinters(lower, upper)
	if others := splinters(upper, lower); width(others...).Less(width(cases...)) {
		cases = others
	}
	// A narrow band is a complete list of cases by itself.
	for _, b := range bands {
		if b.isClosed() && !width(cases...).Less(width(b)) {
			cases, lower = []band{b}, nil
		}
	}
	if lower != nil && e.solveShadow(lower, upper, rest, true) {
		return e.lift(bands, v)
	}
	if integer.Of(mostCases).Less(width(cases...)) {
		return e.bisect(bands, v, gap)
	}
	return slices.ContainsFunc(cases, func(b band) bool { return e.tryEach(bands, b) })
}

func (e *eliminator) solveShadow(lower, upper []side, rest []band, dark bool) bool {
	if !e.budget.Spend(2 * len(lower) * len(upper)) {
		return false
	}
	shadow := append(make([]band, 0, len(rest)+len(lower)*len(upper)), rest...)
	for _, l := range lower {
		for _, u := range upper {
			lo := u.steepness.Mul(l.lo).Add(l.steepness.Mul(u.lo))
			if dark {
				lo = lo.Add(l.steepness.Sub(integer.One).Mul(u.steepness.Sub(integer.One)))
			}
			e.budget.Spend(lo.BitLen() / 32)
			terms := combine(u.steepness, l.terms, l.steepness, u.terms)
			shadow = append(shadow, band{terms: terms, lo: limit{lo, true}}.normalized())
		}
	}
	return e.solve(shadow)
}

// lift gives v the smallest value that the other variables' values leave it. If they leave only fractions, it
// reports false and gives v the whole number just below them.
func (e *eliminator) lift(bands []band, v Var) bool {
	e.model[v] = Int{}
	room := band{}
	for _, b := range bands {
		if n := b.coefficient(v); !n.IsZero() {
			room = room.within(b.limitsPlus(sum(b.terms, e.model).Neg()).limitsOver(n))
		}
	}
	if e.model[v] = room.smallest(); room.contains(e.model[v]) {
		return true
	}
	e.model[v] = room.hi.at
	return false
}

// bisect solves the bands with v at most n, and with v above n, the side nearer to zero first.
func (e *eliminator) bisect(bands []band, v Var, n Int) bool {
	halves := []band{{terms: Alone(v), hi: limit{n, true}}, {terms: Alone(v), lo: limit{n.Add(integer.One), true}}}
	if n.Sign() < 0 {
		slices.Reverse(halves)
	}
	return slices.ContainsFunc(halves, func(half band) bool { return e.solve(append(slices.Clip(bands), half)) })
}

// splinters returns the strips along the near limits that hold every solution outside of the dark shadow.
func splinters(near, far []side) (strips []band) {
	var steepest Int
	for _, s := range far {
		steepest = integer.Max(steepest, s.steepness)
	}
	for _, s := range near {
		if extra := steepest.Mul(s.steepness).Sub(steepest).Sub(s.steepness).Floor(steepest); extra.Sign() >= 0 {
			strips = append(strips, band{s.terms, limit{s.lo, true}, limit{s.lo.Add(extra), true}})
		}
	}
	return strips
}

// width counts the values in closed bands.
func width(bands ...band) (total Int) {
	for _, b := range bands {
		total = total.Add(b.hi.at.Sub(b.lo.at)).Add(integer.One)
	}
	return total
}

// tryEach solves the bands with the strip's sum at each of its values.
func (e *eliminator) tryEach(bands []band, strip band) bool {
	for at := strip.lo; strip.contains(at.at) && *e.budget >= 0; at.at = at.at.Add(integer.One) {
		if e.solve(append(slices.Clip(bands), band{strip.terms, at, at}.normalized())) {
			return true
		}
	}
	return false
}
