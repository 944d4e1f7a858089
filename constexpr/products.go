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
	monomials []product
	// correcting is set while rules are stated.
	correcting bool
	// written holds the factors of the products as they were written.
	written [][2]polynomial
	// compared holds polynomials whose sign the question speaks of.
	compared []polynomial
}

type product struct {
	atoms []*Term
	// derived marks one that only the rules speak of.
	derived bool
}

// mostRules bounds the rules that are stated for one model.
const mostRules = 24

// correctProducts states facts that rule out a model that multiplies wrongly. It reports whether it found any.
func (s *space) correctProducts(model linear.Model) bool {
	var wrong [][]*Term
	matters, degree := false, 0
	for _, p := range s.monomials {
		if degree = max(degree, len(p.atoms)); s.valueOf(productOf(p.atoms), model).Cmp(multiplied(p.atoms, model)) != 0 {
			wrong, matters = append(wrong, p.atoms), matters || !p.derived
		}
	}
	if !matters {
		return false
	}
	s.correcting = true
	defer func() { s.correcting = false }()
	stated := 0
	check := func(x, y polynomial) {
		if stated < mostRules && x.degree()+y.degree() <= degree && s.budget >= 0 && s.checkSigns(x, y, model) {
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
		s.bracketPower(atoms, model)
		check(x.minus(constant(s.valueOf(x, model))), y.minus(constant(s.valueOf(y, model))))
	}
	return stated > 0
}

// bracketPower ties a power to its base near the root of its value in the model, which the planes alone would
// approach one step at a time.
func (s *space) bracketPower(atoms []*Term, model linear.Model) {
	n, size := len(atoms), s.valueOf(productOf(atoms), model).Abs()
	if atoms[0] != atoms[n-1] || size.BitLen() > mostBits {
		return
	}
	root := integer.Root(size, n)
	for _, base := range s.signsOf(lone(atoms[0])) {
		power := productOf(atoms).scaled(integer.Power(base[0].coefficient, n))
		for _, at := range []integer.Int{root, root.Add(integer.One)} {
			past, below := base.minus(constant(at)), integer.Power(integer.Max(at.Sub(integer.One), integer.Int{}), n)
			s.assert(linear.Any(s.notPositive(base), s.notNegative(past), s.notPositive(power.minus(constant(below)))))
			s.assert(linear.Any(s.notNegative(past.negated().lessOne()), s.notNegative(power.minus(constant(integer.Power(at, n))))))
		}
	}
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
