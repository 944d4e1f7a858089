package constexpr

import (
	"tally/constexpr/integer"
	"tally/constexpr/linear"
)

// products is what a space knows of multiplication.
//
// To the linear solver a product is a variable like any other, so its models may multiply wrongly. Each time one
// does, the rule of signs is stated for some factors that it gets wrong, and the solver is asked again.
type products struct {
	columns   map[string]linear.Var
	monomials [][]*Term
	// written holds the factors of the products as they were written.
	written [][2]polynomial
	// compared holds polynomials whose sign the question speaks of.
	compared []polynomial
}

// mostRules bounds the rules that are stated for one model.
const mostRules = 24

// correctProducts states facts that rule out a model that multiplies wrongly. It reports whether it found any.
func (s *space) correctProducts(model linear.Model) bool {
	var wrong [][]*Term
	for _, atoms := range s.monomials {
		if s.valueOf(productOf(atoms), model).Cmp(multiplied(atoms, model)) != 0 {
			wrong = append(wrong, atoms)
		}
	}
	if len(wrong) == 0 {
		return false
	}
	stated := 0
	check := func(x, y polynomial) {
		if stated < mostRules && s.budget >= 0 && s.checkSigns(x, y, model) {
			stated++
		}
	}
	for _, factors := range s.written {
		check(factors[0], factors[1])
	}
	for _, atoms := range wrong {
		check(productOf(atoms[:1]), productOf(atoms[1:]))
		s.eachMultiple(atoms, check)
	}
	if stated > 0 {
		return true
	}
	// Measured from the model's own values, the rule of signs gives the planes that touch the product there.
	for _, atoms := range wrong {
		x, y := productOf(atoms[:1]), productOf(atoms[1:])
		check(x.minus(constant(s.valueOf(x, model))), y.minus(constant(s.valueOf(y, model))))
	}
	return stated > 0
}

func productOf(atoms []*Term) polynomial { return polynomial{{integer.One, atoms}} }

// eachMultiple visits the comparisons that speak of a product once they are multiplied by a factor.
// So A == B + 1 bears on A * C.
func (s *space) eachMultiple(atoms []*Term, visit func(compared, factor polynomial)) {
	for _, p := range s.compared {
		if !s.budget.Spend(len(p)) {
			return
		}
		for _, m := range p {
			if factor, ok := without(atoms, m.atoms); ok && len(m.atoms) > 0 && len(factor) > 0 {
				visit(p, productOf(factor))
			}
		}
	}
}

// checkSigns states the rule of signs for x * y if the model breaks it.
func (s *space) checkSigns(x, y polynomial, model linear.Model) bool {
	if !canMultiply(x, y) {
		return false
	}
	product := x.times(y)
	if s.valueOf(product, model).Sign() == s.valueOf(x, model).Sign()*s.valueOf(y, model).Sign() {
		return false
	}
	s.assert(linear.Any(s.vanishes(product, true), linear.All(s.vanishes(x, false), s.vanishes(y, false))))
	for _, a := range s.signsOf(x) {
		for _, b := range s.signsOf(y) {
			// Whole numbers a and b that are both positive have a * b >= a + b - 1.
			excess := a.lessOne().times(b.lessOne())
			s.assert(linear.Any(s.notPositive(a), s.notPositive(b), s.notNegative(excess)))
		}
	}
	return true
}

// signsOf returns those of p and -p that may be positive.
func (s *space) signsOf(p polynomial) []polynomial {
	if s.isNatural(p) {
		return []polynomial{p}
	}
	return []polynomial{p, p.negated()}
}
