package constexpr

import (
	"cmp"
	"slices"

	"tally/constexpr/integer"
)

// A row is the equation unknown = known, where the first has the monomials with unknowns.
type row struct {
	unknown, known polynomial
	typ            Primitive
	source         int
}

func newRow(left, right *Term, source int) row {
	return rowOf(normalForm(left).minus(normalForm(right)), left.Type.Prim, source)
}

// rowOf returns the row for zero = 0.
func rowOf(zero polynomial, typ Primitive, source int) row {
	unknown, known := zero.partition(monomial.hasUnknown)
	return row{unknown, known.negated(), typ, source}
}

// mostRows bounds a system for elimination, which takes cubic time.
const mostRows = 128

// eliminate runs Gauss-Jordan elimination, with each monomial that has an unknown as a variable. It gives the atoms
// that come to stand alone an equation of their own, and reports whether there were any.
func (s *system) eliminate() (progress bool) {
	rows := s.rows()
	if len(rows) > mostRows {
		return false
	}
	for i := range rows {
		for j := 0; j < len(rows) && len(rows[i].unknown) > 0; j++ {
			if i != j {
				rows[j] = rows[j].without(rows[i])
			}
		}
	}
	for _, r := range rows {
		if n, ok := r.known.number(); len(r.unknown) == 0 && ok && !n.IsZero() {
			s.blame(r.source)
			return true
		}
		if len(r.unknown) != 1 || r.unknown.degree() != 1 {
			continue
		}
		if atom := r.unknown[0].atoms[0]; isInvertible(atom) && !s.isolated[atom] {
			if value := s.isolate(r); value != nil {
				if s.isolated == nil {
					s.isolated = map[*Term]bool{}
				}
				s.isolated[atom], progress = true, true
				s.open = slices.Insert(s.open, 0, sourced{Equation{atom, value}, r.source})
			}
		}
	}
	return progress
}

// rows returns the integer equations, and for each remainder by a number the one that ties it to its quotient.
func (s *system) rows() (rows []row) {
	for _, equation := range s.open {
		if equation.Left.Type.Prim.IsInteger() {
			rows = append(rows, newRow(equation.Left, equation.Right, equation.source))
		}
	}
	for _, r := range rows {
		for _, m := range r.unknown {
			if remainder := m.atoms[0]; remainder.Op == OpRem && remainder.Args[1].isNumeral() {
				dividend, divisor := remainder.Args[0], remainder.Args[1]
				rebuilt := lone(remainder).plusTimes(divisor.number(), normalForm(NewBinop(OpDiv, dividend, divisor)))
				rows = append(rows, rowOf(rebuilt.minus(normalForm(dividend)), r.typ, r.source))
			}
		}
	}
	return rows
}

// without removes from r the first monomial of another row.
func (r row) without(pivot row) row {
	lead := pivot.unknown[0]
	times := r.unknown.coefficientOf(lead).Neg()
	if times.IsZero() || r.unknown.bits()+pivot.unknown.bits() > mostBits {
		return r
	}
	r.unknown = r.unknown.scaled(lead.coefficient).plusTimes(times, pivot.unknown)
	r.known = r.known.scaled(lead.coefficient).plusTimes(times, pivot.known)
	r.source = max(r.source, pivot.source)
	return r.dividedBy(integer.GCD(r.unknown.content(), r.known.content()))
}

// dividedBy divides by a common factor of all coefficients.
func (r row) dividedBy(factor integer.Int) row {
	r.unknown, _ = r.unknown.over(monomial{coefficient: factor})
	r.known, _ = r.known.over(monomial{coefficient: factor})
	return r
}

// adopt takes a polynomial that can be spelled as part of a solution. One of an unsigned type must not be negative.
func (s *system) adopt(p polynomial, typ Primitive, source int) {
	s.rearranged = s.rearranged || p.degree() > 0
	if typ.IsUnsigned() && !exceeds(p, nil) {
		added, subtracted := p.bySign()
		s.require(cmp.Or(inequality(p, typ), comparison(OpGe, added, subtracted, typ)), source)
	}
}

// isolate returns the value of a row's one unknown atom, and requires that it exists. It gives nil if there is no
// such value, or none that can be written in its type.
func (s *system) isolate(r row) *Term {
	factor := integer.GCD(r.unknown[0].coefficient, r.known.content())
	if r.unknown[0].coefficient.Sign() < 0 {
		factor = factor.Neg()
	}
	r = r.dividedBy(factor)
	times := r.unknown[0].coefficient
	varying, offset := r.known.split()
	value, divisor := spell(r.known, r.typ), numeral(r.typ, times)
	switch {
	case times != integer.One && varying.content().Mod(times).IsZero(), len(varying) == 0 && value == nil:
		s.blame(r.source)
		return nil
	case value == nil || divisor == nil:
		return nil
	}
	s.adopt(r.known, r.typ, r.source)
	if times == integer.One {
		return value
	}
	dividend, remainder := value, integer.Int{}
	if exceeds(varying, nil) {
		dividend, remainder = spell(varying, r.typ), offset.Neg().Mod(times)
	}
	s.require(NewBinop(OpEq, NewBinop(OpRem, dividend, divisor), numeral(r.typ, remainder)), r.source)
	return NewBinop(OpDiv, value, divisor)
}

// divideOut solves an equation whose one unknown has a generic factor that cannot be zero, as in ?N * M = TOTAL.
// It reports whether there was one.
func (s *system) divideOut() bool {
	for _, r := range s.rows() {
		unknown, factor := r.factored()
		if unknown == nil {
			continue
		}
		if factor[0].coefficient.Sign() < 0 {
			factor, r.known = factor.negated(), r.known.negated()
		}
		dividend, divisor, zero := spell(r.known, r.typ), spell(factor, r.typ), numeral(r.typ, integer.Int{})
		if dividend == nil || divisor == nil || !s.context.Proves(And(Requirement(divisor), NewBinop(OpNe, divisor, zero))) {
			continue
		}
		s.adopt(r.known, r.typ, r.source)
		s.require(NewBinop(OpEq, NewBinop(OpRem, dividend, divisor), zero), r.source)
		s.bind(unknown, NewBinop(OpDiv, dividend, divisor))
		return true
	}
	return false
}

// factored writes the side with unknowns as one unknown times a generic factor. The unknown is nil if it cannot.
func (r row) factored() (unknown *Term, factor polynomial) {
	if r.unknown.degree() < 2 {
		return nil, nil
	}
	atoms := r.unknown[0].atoms
	unknown = atoms[slices.IndexFunc(atoms, func(atom *Term) bool { return atom.Has(HasInfer) })]
	factor, rest := r.unknown.over(lone(unknown)[0])
	if unknown.Kind != Infer || len(rest) > 0 || slices.ContainsFunc(factor, monomial.hasUnknown) {
		return nil, nil
	}
	return unknown, factor
}

func (m monomial) hasUnknown() bool { return FlagsOf(m.atoms)&HasInfer != 0 }
