package constexpr

import (
	"encoding/binary"
	"slices"

	"tally/constexpr/integer"
	"tally/constexpr/linear"
)

type formula = *linear.Formula

// A space holds the whole-number variables of one question, and turns statements about polynomials in them into
// linear formulas: each product of variables is one more variable.
type space struct {
	budget linear.Budget
	// facts define variables. They can be met whatever the parameters are, so they never hide a counterexample.
	facts []formula
	// natural tells, for each variable, whether the facts keep it from being negative.
	natural []bool
	products
}

// variable returns a new variable.
func (s *space) variable() polynomial {
	s.natural = append(s.natural, false)
	return lone(NewPlaceholder(-1, len(s.natural)-1, "", nil))
}

func (s *space) assert(f formula) { s.facts = append(s.facts, f) }

// column returns the variable that stands for a product of variables.
func (s *space) column(atoms []*Term) linear.Var {
	if len(atoms) == 1 {
		return linear.Var(atoms[0].Index)
	}
	key := productKey(atoms)
	v, ok := s.columns[key]
	if !ok {
		if s.columns == nil {
			s.columns = map[string]linear.Var{}
		}
		v = linear.Var(len(s.natural))
		s.columns[key] = v
		s.monomials = append(s.monomials, product{atoms, s.correcting})
		s.natural = append(s.natural, s.areNatural(atoms))
		if s.natural[v] {
			s.assert(linear.AtLeast(linear.Alone(v), integer.Int{}))
		}
	}
	return v
}

func productKey(atoms []*Term) string {
	key := make([]byte, 0, 4*mostDegree)
	for _, atom := range atoms {
		key = binary.AppendUvarint(key, uint64(atom.Index))
	}
	return string(key)
}

func (s *space) areNatural(atoms []*Term) bool {
	return !slices.ContainsFunc(atoms, func(atom *Term) bool { return !s.natural[atom.Index] })
}

func (s *space) isNatural(p polynomial) bool {
	return !slices.ContainsFunc(p, func(m monomial) bool { return m.coefficient.Sign() < 0 || !s.areNatural(m.atoms) })
}

// linearize returns the linear sum and the number whose difference is p.
func (s *space) linearize(p polynomial) ([]linear.Term, integer.Int) {
	p, n := p.split()
	s.budget.Spend(4 + 2*len(p))
	terms := make([]linear.Term, len(p))
	for i, m := range p {
		terms[i] = linear.Term{Var: s.column(m.atoms), Coefficient: m.coefficient}
	}
	return terms, n.Neg()
}

func (s *space) notNegative(p polynomial) formula { return linear.AtLeast(s.linearize(p)) }

func (s *space) notPositive(p polynomial) formula { return linear.AtMost(s.linearize(p)) }

func (s *space) between(p polynomial, least, most integer.Int) formula {
	terms, n := s.linearize(p)
	return linear.Between(terms, least.Add(n), most.Add(n))
}

// vanishes says that p is zero, or that it is not.
func (s *space) vanishes(p polynomial, truth bool) formula {
	if truth {
		return s.between(p, integer.Int{}, integer.Int{})
	}
	return linear.Differs(s.linearize(p))
}

// agree says that two lists are equal throughout, or that they are not.
func (s *space) agree(a, b []polynomial, truth bool) formula {
	parts := make([]formula, len(a))
	for i := range a {
		parts[i] = s.vanishes(a[i].minus(b[i]), truth)
	}
	return allOrAny(truth, parts...)
}

func allOrAny(all bool, parts ...formula) formula {
	if all {
		return linear.All(parts...)
	}
	return linear.Any(parts...)
}

func (s *space) inRange(p polynomial, typ Primitive) formula {
	return s.between(p, valueRanges[typ].least, valueRanges[typ].most)
}

// valueOf evaluates p. A product that the model has no variable for is multiplied out.
func (s *space) valueOf(p polynomial, model linear.Model) (total integer.Int) {
	s.budget.Spend(len(p))
	for _, m := range p {
		value := multiplied(m.atoms, model)
		if len(m.atoms) > 1 {
			if v, ok := s.columns[productKey(m.atoms)]; ok && int(v) < len(model) {
				value = model[v]
			}
		}
		total = total.Add(value.Mul(m.coefficient))
	}
	return total
}

func multiplied(atoms []*Term, model linear.Model) integer.Int {
	product := integer.One
	for _, atom := range atoms {
		product = product.Mul(model[atom.Index])
	}
	return product
}

// valuesOf evaluates a list, to polynomials without atoms.
func (s *space) valuesOf(list []polynomial, model linear.Model) []polynomial {
	values := make([]polynomial, len(list))
	for i, p := range list {
		values[i] = constant(s.valueOf(p, model))
	}
	return values
}

func sameLists(a, b []polynomial) bool { return slices.EqualFunc(a, b, polynomial.equals) }

func (s *space) withFacts(goal formula) formula { return linear.All(goal, linear.All(s.facts...)) }

func (s *space) solve(goal formula) (linear.Model, linear.Status) {
	return linear.Solve(s.withFacts(goal), len(s.natural), &s.budget)
}
