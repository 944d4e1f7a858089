// Package linear decides linear arithmetic over the whole numbers, with `and` and `or`, on a budget of steps.
// It finds values that satisfy a formula, or proves that there are none.
package linear

import (
	"cmp"
	"slices"

	"tally/constexpr/integer"
)

// Int is a whole number.
type Int = integer.Int

// Var numbers a variable, from 0.
type Var int32

// Term is a multiple of a variable.
type Term struct {
	Var         Var
	Coefficient Int
}

// Model holds the value of each variable.
type Model []Int

// Formula is an immutable condition on variables. It has no negation: each constraint has an opposite.
type Formula struct {
	kind  kind
	band  band
	parts []*Formula
}

type kind uint8

const (
	constraint kind = iota
	conjunction
	disjunction
)

// The formulas that need no values.
var (
	True  = &Formula{kind: conjunction}
	False = &Formula{kind: disjunction}
)

// AtLeast says that the sum of the terms, whose variables differ, is at least lo. It keeps the slice.
func AtLeast(terms []Term, lo Int) *Formula { return atom(band{terms: terms, lo: limit{lo, true}}) }

// AtMost says that the sum is at most hi.
func AtMost(terms []Term, hi Int) *Formula { return atom(band{terms: terms, hi: limit{hi, true}}) }

// Between says that the sum lies from lo to hi.
func Between(terms []Term, lo, hi Int) *Formula {
	return atom(band{terms, limit{lo, true}, limit{hi, true}})
}

// Differs says that the sum is not n.
func Differs(terms []Term, n Int) *Formula {
	return Any(AtMost(terms, n.Sub(integer.One)), AtLeast(terms, n.Add(integer.One)))
}

// Alone is the sum that consists of a variable.
func Alone(v Var) []Term { return []Term{{v, integer.One}} }

func atom(b band) *Formula {
	slices.SortFunc(b.terms, func(x, y Term) int { return cmp.Compare(x.Var, y.Var) })
	switch b = b.normalized(); {
	case b.isEmpty():
		return False
	case len(b.terms) == 0:
		return True
	}
	return &Formula{band: b}
}

// All is the conjunction of the formulas.
func All(parts ...*Formula) *Formula { return join(True, False, parts) }

// Any is the disjunction of the formulas.
func Any(parts ...*Formula) *Formula { return join(False, True, parts) }

func join(neutral, absorbing *Formula, parts []*Formula) *Formula {
	last, count := neutral, 0
	for _, part := range parts {
		if part == absorbing {
			return absorbing
		} else if part != neutral {
			last = part
			count++
		}
	}
	if count <= 1 {
		return last
	}
	kept := make([]*Formula, 0, count)
	for _, part := range parts {
		if part != neutral {
			kept = append(kept, part)
		}
	}
	return &Formula{kind: neutral.kind, parts: kept}
}

// Budget is the number of steps that are left. A step handles one constraint once.
type Budget int

// Spend takes steps from the budget, and reports whether it had them.
func (b *Budget) Spend(steps int) bool {
	*b -= Budget(steps)
	return *b >= 0
}

// holds evaluates the formula. The result means nothing once the budget is spent.
func (f *Formula) holds(model Model, budget *Budget) bool {
	if !budget.Spend(1) || f.kind == constraint {
		return f.band.contains(sum(f.band.terms, model))
	}
	for _, part := range f.parts {
		if part.holds(model, budget) == (f.kind == disjunction) {
			return f.kind == disjunction
		}
	}
	return f.kind == conjunction
}

func sum(terms []Term, model Model) (total Int) {
	for _, t := range terms {
		total = total.Add(t.Coefficient.Mul(model[t.Var]))
	}
	return total
}
