package traits

import (
	"slices"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
)

// A goal without parameters or unknowns has the same answer wherever it arises, so the workspace remembers it.

// Decide answers a concrete question, which is a Projection of a trait or of an associated type.
//
// The answer is Unit for a trait that is implemented, and the type for an associated type. It is nil if the goal
// fails, Invalid if a reported error hides it, and a term that still has a projection if that needs itself.
func Decide(db model.Program, question *Term) *Term {
	s := Within(db, nil)
	defer s.Release()
	s.deciding = true
	def, answer := model.DefOf(question), constexpr.Unit
	if def.Kind == resolve.Trait {
		if chosen := s.weigh(def, question.Args, false); chosen.likelihood != Certain {
			return s.undetermined(chosen)
		}
	} else {
		value, result := s.projectAnew(def, question.Args)
		if s.Select(); result != holds || len(s.Errors) > 0 {
			return nil
		}
		if answer = s.Final(value); answer.Has(constexpr.HasInfer) {
			return s.undetermined(s.choose(def.Parent, question.Args))
		}
	}
	if s.Tainted {
		return constexpr.Invalid
	}
	return answer
}

// undetermined is the answer to a question that stays open: Invalid if the impl has the error of a parameter that its
// header does not determine, and otherwise nil.
func (s *Solver) undetermined(chosen choice) *Term {
	if chosen.likelihood >= Undecided && chosen.impl != nil && len(Unconstrained(s.db, chosen.impl)) > 0 {
		return constexpr.Invalid
	}
	return nil
}

// Undecidable is the answer to a question that needs itself. A trait is not implemented on such grounds.
func Undecidable(question *Term) *Term {
	if model.DefOf(question).Kind == resolve.Trait {
		return nil
	}
	return question
}

func isConcrete(args []*Term) bool {
	return constexpr.FlagsOf(args)&(constexpr.Open|constexpr.HasError|constexpr.HasComputation|constexpr.HasProjection) == 0
}

// decided reports whether a trait is implemented for concrete arguments.
func (s *Solver) decided(trait *resolve.Def, args []*Term) bool {
	answer := s.db.Decide(constexpr.NewProjection(trait, args...))
	s.Tainted = s.Tainted || answer == constexpr.Invalid
	return answer != nil
}

// decidedProjection returns an associated type for concrete arguments, or nil if the goal fails.
func (s *Solver) decidedProjection(item *resolve.Def, args []*Term) *Term {
	answer := s.db.Decide(constexpr.NewProjection(item, args...))
	if answer == nil || !answer.Has(constexpr.HasProjection|constexpr.HasError) || s.deciding && !answer.Has(constexpr.HasError) {
		return answer
	}
	s.Tainted = true
	if answer.Has(constexpr.HasProjection) && !s.leadsToCycle(s.Instance(item, args).Def, nil) {
		s.push(model.Predicate{Kind: circular, Term: constexpr.NewProjection(item, args...)})
	}
	return constexpr.Invalid
}

// leadsToCycle reports whether an impl's associated type needs itself whatever its arguments, or needs one that does.
func (s *Solver) leadsToCycle(alias *resolve.Def, path []*resolve.Def) bool {
	if alias == nil || slices.Contains(path, alias) {
		return alias != nil
	}
	path = append(path, alias)
	return slices.ContainsFunc(Projected(s.db, alias), func(next *resolve.Def) bool { return s.leadsToCycle(next, path) })
}

// Projected lists the associated types of impls that the definition of another one is made of. It leaves out steps
// to smaller arguments or other constants, which may be an induction.
func Projected(db model.Program, alias *resolve.Def) (members []*resolve.Def) {
	declared := db.Signature(alias).Type
	if declared == nil || !declared.Has(constexpr.HasProjection) || alias.Parent.Kind != resolve.Impl {
		return nil
	}
	s, own := Within(db, alias), constexpr.NewTuple(Header(db, alias.Parent)...)
	defer s.Release()
	constexpr.Walk(declared, func(part *Term) bool {
		const unclear = constexpr.HasProjection | constexpr.HasComputation | constexpr.HasError
		if part.Kind != constexpr.Projection || constexpr.FlagsOf(part.Args)&unclear != 0 {
			return part.Has(constexpr.HasProjection)
		}
		member := s.Instance(model.DefOf(part), part.Args)
		isAsLarge := part.Has(constexpr.HasParam) && constexpr.NewTuple(part.Args...).Size >= own.Size
		if member.Def != nil && member.Def.Parent.Kind == resolve.Impl && (len(member.Args) == 0 || isAsLarge) {
			members = append(members, member.Def)
		}
		return false
	})
	return members
}
