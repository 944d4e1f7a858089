package constexpr

import (
	"cmp"
	"slices"

	"tally/constexpr/integer"
)

// A polynomial is an immutable sum of monomials with different atoms, of falling degree. Zero is empty.
type polynomial []monomial

// A monomial is a product of sorted atoms, which are any terms, and a coefficient that is not zero.
type monomial struct {
	coefficient integer.Int
	atoms       []*Term
}

// Beyond these sizes a polynomial is not expanded further, but stands for itself.
const (
	mostMonomials = 256
	mostDegree    = 16
	mostBits      = 512
)

func constant(n integer.Int) polynomial {
	if n.IsZero() {
		return nil
	}
	return polynomial{{coefficient: n}}
}

func lone(atom *Term) polynomial { return polynomial{{integer.One, []*Term{atom}}} }

// compareAtoms orders variables as they are declared. It gives 0 for identical terms only.
func compareAtoms(a, b *Term) int {
	if a == b {
		return 0
	}
	return cmp.Or(int(a.Kind)-int(b.Kind), int(a.Level-b.Level), int(a.Index-b.Index), cmp.Compare(a.hash, b.hash), 1)
}

func compareMonomials(a, b monomial) int {
	if len(a.atoms) != len(b.atoms) {
		return len(b.atoms) - len(a.atoms)
	}
	return slices.CompareFunc(a.atoms, b.atoms, compareAtoms)
}

// zip visits the monomials of two polynomials in order, each with its coefficients in both, while visit allows.
func zip(p, q polynomial, visit func(atoms []*Term, inP, inQ integer.Int) bool) bool {
	for len(p) > 0 || len(q) > 0 {
		order := len(q) - len(p)
		if len(p) > 0 && len(q) > 0 {
			order = compareMonomials(p[0], q[0])
		}
		var atoms []*Term
		var inP, inQ integer.Int
		if order <= 0 {
			atoms, inP, p = p[0].atoms, p[0].coefficient, p[1:]
		}
		if order >= 0 {
			atoms, inQ, q = q[0].atoms, q[0].coefficient, q[1:]
		}
		if !visit(atoms, inP, inQ) {
			return false
		}
	}
	return true
}

// plusTimes returns p + n*q.
func (p polynomial) plusTimes(n integer.Int, q polynomial) polynomial {
	if len(q) == 0 || n.IsZero() {
		return p
	}
	sum := make(polynomial, 0, len(p)+len(q))
	zip(p, q, func(atoms []*Term, inP, inQ integer.Int) bool {
		if coefficient := inP.Add(n.Mul(inQ)); !coefficient.IsZero() {
			sum = append(sum, monomial{coefficient, atoms})
		}
		return true
	})
	return sum
}

func (p polynomial) plus(q polynomial) polynomial { return p.plusTimes(integer.One, q) }

func (p polynomial) minus(q polynomial) polynomial { return p.plusTimes(integer.Of(-1), q) }

func (p polynomial) scaled(n integer.Int) polynomial { return polynomial{}.plusTimes(n, p) }

func (p polynomial) negated() polynomial { return p.scaled(integer.Of(-1)) }

func (p polynomial) lessOne() polynomial { return p.minus(constant(integer.One)) }

func (p polynomial) times(q polynomial) (product polynomial) {
	if len(p) > len(q) {
		p, q = q, p
	}
	for _, a := range p {
		row := slices.Clone(q)
		for i := 0; len(a.atoms) > 0 && i < len(row); i++ {
			row[i].atoms = slices.Concat(a.atoms, row[i].atoms)
			slices.SortFunc(row[i].atoms, compareAtoms)
		}
		product = product.plusTimes(a.coefficient, row)
	}
	return product
}

// canMultiply guards against blow-up: it reports whether a product is worth expanding.
func canMultiply(p, q polynomial) bool {
	return len(p)*len(q) <= mostMonomials && p.degree()+q.degree() <= mostDegree && p.bits()+q.bits() <= mostBits
}

func (p polynomial) degree() int {
	if len(p) == 0 {
		return 0
	}
	return len(p[0].atoms)
}

func (p polynomial) bits() (most int) {
	for _, m := range p {
		most = max(most, m.coefficient.BitLen())
	}
	return most
}

// split separates the constant from the monomials that have atoms.
func (p polynomial) split() (polynomial, integer.Int) {
	if last := len(p) - 1; last >= 0 && len(p[last].atoms) == 0 {
		return p[:last], p[last].coefficient
	}
	return p, integer.Int{}
}

// number returns the value of a polynomial without atoms.
func (p polynomial) number() (integer.Int, bool) {
	rest, n := p.split()
	return n, len(rest) == 0
}

// coefficientOf returns the coefficient that p has for the atoms of m.
func (p polynomial) coefficientOf(m monomial) integer.Int {
	for _, own := range p {
		if slices.Equal(own.atoms, m.atoms) {
			return own.coefficient
		}
	}
	return integer.Int{}
}

// atom returns the atom that p consists of, or nil.
func (p polynomial) atom() *Term {
	if len(p) == 1 && len(p[0].atoms) == 1 && p[0].coefficient == integer.One {
		return p[0].atoms[0]
	}
	return nil
}

func (p polynomial) equals(q polynomial) bool {
	return zip(p, q, func(_ []*Term, inP, inQ integer.Int) bool { return inP.Cmp(inQ) == 0 })
}

func (p polynomial) hash() (hash uint64) {
	for _, m := range p {
		hash = mix(hash, uint64(m.coefficient.Int64()))
		for _, atom := range m.atoms {
			hash = mix(hash, atom.hash)
		}
	}
	return hash
}

// partition separates the monomials that pass a test from the others.
func (p polynomial) partition(test func(monomial) bool) (passed, others polynomial) {
	for _, m := range p {
		if test(m) {
			passed = append(passed, m)
		} else {
			others = append(others, m)
		}
	}
	return passed, others
}

// bySign returns the polynomials with positive coefficients whose difference is p.
func (p polynomial) bySign() (added, subtracted polynomial) {
	added, subtracted = p.partition(func(m monomial) bool { return m.coefficient.Sign() > 0 })
	return added, subtracted.negated()
}

// content is the greatest common divisor of the coefficients.
func (p polynomial) content() (factor integer.Int) {
	for _, m := range p {
		factor = integer.GCD(factor, m.coefficient)
	}
	return factor
}

// over writes p as whole*divisor + rest, where rest has the monomials that the divisor does not divide.
func (p polynomial) over(divisor monomial) (whole, rest polynomial) {
	for _, m := range p {
		if atoms, ok := without(m.atoms, divisor.atoms); ok && m.coefficient.Mod(divisor.coefficient).IsZero() {
			whole = append(whole, monomial{m.coefficient.Floor(divisor.coefficient), atoms})
		} else {
			rest = append(rest, m)
		}
	}
	return whole, rest
}

// without removes factors from a product, if it has them all.
func without(atoms, factors []*Term) ([]*Term, bool) {
	for _, factor := range factors {
		i := slices.Index(atoms, factor)
		if i < 0 {
			return nil, false
		}
		atoms = slices.Concat(atoms[:i], atoms[i+1:])
	}
	return atoms, true
}

// inOneAtom returns the coefficients, by power, of a polynomial of positive degree that has only one atom.
func (p polynomial) inOneAtom() (*Term, []integer.Int) {
	atom, coefficients := p[0].atoms[0], make([]integer.Int, p.degree()+1)
	for _, m := range p {
		if slices.ContainsFunc(m.atoms, func(other *Term) bool { return other != atom }) {
			return nil, nil
		}
		coefficients[len(m.atoms)] = m.coefficient
	}
	return atom, coefficients
}
