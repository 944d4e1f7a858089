package linear

import (
	"slices"

	"tally/constexpr/integer"
)

// Status is the outcome of a search.
type Status uint8

// The outcomes.
const (
	OutOfSteps Status = iota
	Satisfiable
	Unsatisfiable
)

// Solve looks for values of the variables below count that satisfy a formula.
//
// It solves a few of the constraints, and takes in more only as the solution breaks them: a broken constraint is
// added, and a broken disjunction is split. So what has no bearing on the answer costs next to nothing.
func Solve(f *Formula, count int, budget *Budget) (Model, Status) {
	s := search{eliminator: eliminator{make(Model, count), budget, make([]usage, count)}}
	found := s.explore(branch{}, f)
	switch {
	case *budget < 0:
		return nil, OutOfSteps
	case found:
		return s.model, Satisfiable
	}
	return nil, Unsatisfiable
}

type search struct {
	eliminator
	// failures counts how often each disjunction had no way out. Splitting those first avoids retrying them under
	// every case of disjunctions that do not matter.
	failures map[*Formula]int
}

// branch is what must hold in one part of the search.
type branch struct {
	active  []band
	waiting []*Formula
}

// plainBits is the size of the limits on single variables that are taken in before a solution breaks them.
const plainBits = 32

func (s *search) gather(b *branch, f *Formula) {
	switch {
	case !s.budget.Spend(1):
	case f.kind == conjunction:
		for _, part := range f.parts {
			s.gather(b, part)
		}
	case f.kind == constraint && f.band.isEquation():
		b.active = append(b.active, f.band)
	case f.kind == constraint && len(f.band.terms) == 1:
		plain := f.band
		plain.lo.set = plain.lo.set && plain.lo.at.BitLen() <= plainBits
		plain.hi.set = plain.hi.set && plain.hi.at.BitLen() <= plainBits
		if plain.lo.set || plain.hi.set {
			b.active = append(b.active, plain)
		}
		if plain.lo.set != f.band.lo.set || plain.hi.set != f.band.hi.set {
			b.waiting = append(b.waiting, f)
		}
	default:
		b.waiting = append(b.waiting, f)
	}
}

// explore reports whether a branch has a solution that satisfies f too.
func (s *search) explore(b branch, f *Formula) bool {
	const spare = 6
	b.active = append(make([]band, 0, len(b.active)+spare), b.active...)
	b.waiting = append(make([]*Formula, 0, len(b.waiting)+spare), b.waiting...)
	s.gather(&b, f)
	for {
		var ok bool
		if b.active, ok = merged(b.active); !ok || !s.solve(slices.Clone(b.active)) {
			return false
		}
		before := len(b.active)
		choice := s.takeBroken(&b)
		switch {
		case len(b.active) > before:
		case choice == nil:
			return true
		default:
			return s.split(b, choice)
		}
	}
}

// takeBroken activates the waiting constraints that the model breaks, and returns the best broken disjunction.
func (s *search) takeBroken(b *branch) (choice *Formula) {
	b.waiting = slices.DeleteFunc(b.waiting, func(f *Formula) bool {
		switch {
		case f.holds(s.model, s.budget):
		case f.kind == constraint:
			b.active = append(b.active, f.band)
			return true
		case choice == nil || s.failures[f] > s.failures[choice]:
			choice = f
		}
		return false
	})
	return choice
}

func (s *search) split(b branch, choice *Formula) bool {
	b.waiting = slices.DeleteFunc(b.waiting, func(f *Formula) bool { return f == choice })
	for _, part := range choice.parts {
		if s.explore(b, part) {
			return true
		}
		if tried := part.band; part.kind == constraint && !tried.isClosed() {
			lo, hi := tried.limitsPlus(integer.One).hi, tried.limitsPlus(integer.Of(-1)).lo
			b.active = append(b.active, band{tried.terms, lo, hi})
		}
	}
	if s.failures == nil {
		s.failures = map[*Formula]int{}
	}
	s.failures[choice]++
	return false
}
