package traits

import (
	"slices"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
)

// Overlap describes how two impls may both apply.
type Overlap struct {
	// Header is a header that both take, with values for its constants if Exact.
	Header []*Term
	Exact  bool
	// OnConstants means that the headers' types alone would not decide it.
	OnConstants bool
}

// MayOverlap is a quick test of whether two impl headers could have a common instance.
func MayOverlap(a, b []*Term) bool {
	var s table // headers have no unknowns
	return slices.EqualFunc(a, b, func(x, y *Term) bool { return s.mayMatch(x, y, true, 8) })
}

// Overlaps returns nil if two impls are proved disjoint.
//
// First the const parameters of both are unknowns, and the impls are disjoint if that has no solution or some bound
// has no impl. Then they are placeholders, all equations and conditions are collected, and the prover looks for
// values that meet them.
func Overlaps(db model.Program, a, b *resolve.Def) (overlap *Overlap) {
	s := Within(db, nil)
	defer s.Release()
	likelihood := s.Try(func() bool {
		args := s.FreshArgs(a)
		header := s.normalizeAll(constexpr.SubstituteAll(Header(db, a), args))
		_, first := s.MatchImpl(a, header)
		_, second := s.MatchImpl(b, header)
		return first && second
	})
	if likelihood == Impossible {
		return nil
	}
	s.Try(func() bool {
		overlap = s.commonValues(a, b)
		return false
	})
	return overlap
}

func (s *Solver) commonValues(a, b *resolve.Def) *Overlap {
	var headers [2][]*Term
	var conditions []*Term
	s.universe = 2
	for side, impl := range [...]*resolve.Def{a, b} {
		var args []*Term
		for i, param := range s.db.Generics(impl).Params {
			if param.IsConst() {
				args = append(args, constexpr.NewPlaceholder(side+1, i, param.Name, constexpr.Substitute(param.Type, args)))
			} else {
				args = append(args, s.NewType(constexpr.AnyClass))
			}
		}
		headers[side] = s.normalizeAll(constexpr.SubstituteAll(Header(s.db, impl), args))
		for _, p := range s.db.Predicates(impl) {
			if p.Def == nil && p.Condition != nil {
				conditions = append(conditions, constexpr.Substitute(p.Condition, args))
			}
		}
	}
	if !s.unifyAll(headers[0], headers[1]) {
		return nil
	}
	for _, g := range s.queue {
		if g.Kind == equals {
			conditions = append(conditions, constexpr.NewBinop(constexpr.OpEq, g.Args[0], g.Args[1]))
		}
	}
	// The types that are still open may be anything.
	closed := func(t *Term) *Term {
		return constexpr.Rewrite(s.Resolve(t), constexpr.HasInfer, func(part *Term) *Term {
			if part.Kind == constexpr.Infer {
				return constexpr.NewParam(int(part.Index), "_", nil)
			}
			return nil
		})
	}
	condition := closed(constexpr.And(conditions...))
	verdict := s.Context(nil).Satisfy(condition)
	if verdict.Answer == constexpr.Refuted || condition.Has(constexpr.HasError) {
		return nil
	}
	overlap := &Overlap{Exact: verdict.Answer == constexpr.Proved, OnConstants: len(conditions) > 0}
	for _, t := range headers[1] {
		overlap.Header = append(overlap.Header, s.fold(verdict.Model.Apply(closed(t))))
	}
	return overlap
}
