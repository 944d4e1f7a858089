package linear

import (
	"cmp"
	"slices"

	"tally/constexpr/integer"
)

// limit is one end of a band. The zero value is no limit.
type limit struct {
	at  Int
	set bool
}

// band is the constraint lo <= sum of terms <= hi. The terms are sorted by variable and never changed.
type band struct {
	terms  []Term
	lo, hi limit
}

func (b band) contains(n Int) bool {
	return (!b.lo.set || !n.Less(b.lo.at)) && (!b.hi.set || !b.hi.at.Less(n))
}

func (b band) isEmpty() bool {
	return b.isClosed() && b.hi.at.Less(b.lo.at) || len(b.terms) == 0 && !b.contains(Int{})
}

func (b band) isClosed() bool { return b.lo.set && b.hi.set }

func (b band) isEquation() bool { return b.isClosed() && b.lo.at.Cmp(b.hi.at) == 0 }

// smallest returns the number nearest to zero within the limits.
func (b band) smallest() Int {
	switch {
	case b.lo.set && b.lo.at.Sign() > 0:
		return b.lo.at
	case b.hi.set && b.hi.at.Sign() < 0:
		return b.hi.at
	}
	return Int{}
}

func (b band) coefficient(v Var) Int {
	for _, t := range b.terms {
		if t.Var == v {
			return t.Coefficient
		}
	}
	return Int{}
}

// normalized divides by the coefficients' common factor, which rounds the limits inward, and makes the first positive.
func (b band) normalized() band {
	if len(b.terms) == 0 {
		return b
	}
	var factor Int
	for i := 0; i < len(b.terms) && factor != integer.One; i++ {
		factor = integer.GCD(factor, b.terms[i].Coefficient)
	}
	if b.terms[0].Coefficient.Sign() < 0 {
		factor = factor.Neg()
	}
	if factor == integer.One {
		return b
	}
	terms := make([]Term, len(b.terms))
	for i, t := range b.terms {
		terms[i] = Term{t.Var, t.Coefficient.Floor(factor)}
	}
	b.terms = terms
	return b.limitsOver(factor)
}

// limitsOver divides the limits by n.
func (b band) limitsOver(n Int) band {
	if n.Sign() < 0 {
		b.lo, b.hi = b.hi, b.lo
	}
	b.lo.at, b.hi.at = b.lo.at.Ceil(n), b.hi.at.Floor(n)
	return b
}

// limitsPlus moves the limits by n.
func (b band) limitsPlus(n Int) band {
	b.lo.at, b.hi.at = b.lo.at.Add(n), b.hi.at.Add(n)
	return b
}

// within narrows the limits to those of another band.
func (b band) within(other band) band {
	if other.lo.set && (!b.lo.set || b.lo.at.Less(other.lo.at)) {
		b.lo = other.lo
	}
	if other.hi.set && (!b.hi.set || other.hi.at.Less(b.hi.at)) {
		b.hi = other.hi
	}
	return b
}

// combine returns the terms of m*a + n*b.
func combine(m Int, a []Term, n Int, b []Term) []Term {
	terms := make([]Term, 0, len(a)+len(b))
	for len(a) > 0 || len(b) > 0 {
		var t Term
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].Var < b[0].Var:
			t, a = Term{a[0].Var, m.Mul(a[0].Coefficient)}, a[1:]
		case len(a) == 0 || b[0].Var < a[0].Var:
			t, b = Term{b[0].Var, n.Mul(b[0].Coefficient)}, b[1:]
		default:
			t, a, b = Term{a[0].Var, m.Mul(a[0].Coefficient).Add(n.Mul(b[0].Coefficient))}, a[1:], b[1:]
		}
		if !t.Coefficient.IsZero() {
			terms = append(terms, t)
		}
	}
	return terms
}

func compareTerms(a, b band) int {
	if len(a.terms) != len(b.terms) {
		return len(a.terms) - len(b.terms)
	}
	for i, t := range a.terms {
		if order := cmp.Or(int(t.Var-b.terms[i].Var), t.Coefficient.Cmp(b.terms[i].Coefficient)); order != 0 {
			return order
		}
	}
	return 0
}

// merged sorts normalized bands in place, the short ones first, and joins those that limit the same sum.
// It reports false if that leaves one empty.
func merged(bands []band) ([]band, bool) {
	slices.SortFunc(bands, compareTerms)
	kept := bands[:0]
	for _, b := range bands {
		if last := len(kept) - 1; last >= 0 && compareTerms(kept[last], b) == 0 {
			b, kept = b.within(kept[last]), kept[:last]
		}
		if b.isEmpty() {
			return nil, false
		}
		if len(b.terms) > 0 {
			kept = append(kept, b)
		}
	}
	return kept, true
}

// reach returns the limits that the variables' own limits put on a sum.
func reach(terms []Term, own []band) band {
	total := band{lo: limit{set: true}, hi: limit{set: true}}
	for _, t := range terms {
		i, found := slices.BinarySearchFunc(own, t.Var, func(b band, v Var) int { return int(b.terms[0].Var - v) })
		if !found {
			return band{}
		}
		lo, hi := own[i].lo, own[i].hi
		if t.Coefficient.Sign() < 0 {
			lo, hi = hi, lo
		}
		total.lo = limit{total.lo.at.Add(lo.at.Mul(t.Coefficient)), total.lo.set && lo.set}
		total.hi = limit{total.hi.at.Add(hi.at.Mul(t.Coefficient)), total.hi.set && hi.set}
	}
	return total
}

// pruned drops from merged bands the limits that follow from those of single variables.
// It reports false if one cannot be met.
func pruned(bands []band) ([]band, bool) {
	count := 0
	for count < len(bands) && len(bands[count].terms) == 1 {
		count++
	}
	kept := bands[:count]
	for _, b := range bands[count:] {
		reached := reach(b.terms, bands[:count])
		if b.within(reached).isEmpty() {
			return nil, false
		}
		if !b.isEquation() {
			b.lo.set = b.lo.set && (!reached.lo.set || reached.lo.at.Less(b.lo.at))
			b.hi.set = b.hi.set && (!reached.hi.set || b.hi.at.Less(reached.hi.at))
		}
		if b.lo.set || b.hi.set {
			kept = append(kept, b)
		}
	}
	return kept, true
}
