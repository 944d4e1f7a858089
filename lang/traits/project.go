package traits

import (
	"slices"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Normalize resolves the projections in a term and evaluates its concrete constants. A projection that cannot be
// resolved yet becomes an unknown, and one of an assumed impl stays as it is.
func (s *Solver) Normalize(at syntax.Node, t *Term) *Term {
	s.Site.Node = at
	return s.normalize(t)
}

func (s *Solver) normalize(t *Term) *Term {
	if !t.Has(constexpr.HasProjection | constexpr.HasComputation) {
		return t
	}
	return s.fold(s.resolveProjections(t))
}

func (s *Solver) normalizeAll(terms []*Term) []*Term {
	if constexpr.FlagsOf(terms)&(constexpr.HasProjection|constexpr.HasComputation) == 0 {
		return terms
	}
	return mapped(terms, s.normalize)
}

// normalizeApart normalizes a term without unknowns, and leaves no trace. It returns the term itself on failure.
func (s *Solver) normalizeApart(t *Term) *Term {
	if !t.Has(constexpr.HasProjection | constexpr.HasComputation) {
		return t
	}
	result := t
	s.Try(func() bool {
		from := len(s.queue)
		normal := s.normalize(t)
		if s.drain(from) != fails {
			if normal = s.fold(s.Resolve(normal)); !normal.Has(constexpr.HasInfer) {
				result = normal
			}
		}
		return false
	})
	return result
}

// Refine resolves, in a type from outside an `if const`, the projections whose impl the branch's assumption selects.
func (s *Solver) Refine(t *Term) *Term {
	if s.Site.Guard == nil {
		return t
	}
	return constexpr.Rewrite(s.Resolve(t), constexpr.HasProjection, func(part *Term) *Term {
		if part.Kind != constexpr.Projection || part.Has(constexpr.HasInfer) {
			return nil
		}
		return s.normalizeApart(part)
	})
}

func (s *Solver) resolveProjections(t *Term) *Term {
	return constexpr.Rewrite(t, constexpr.HasProjection, func(part *Term) *Term {
		if part.Kind != constexpr.Projection || part.Has(constexpr.HasBound) {
			return nil
		}
		item, args := model.DefOf(part), s.ResolveAll(s.normalizeAll(part.Args))
		mark := s.Mark()
		value, result := s.project(item, args)
		if result != holds {
			s.Rollback(mark)
			value = s.NewType(constexpr.AnyClass)
			s.push(model.Predicate{Kind: model.Projects, Def: item, Args: args, Term: value})
		}
		return value
	})
}

func (s *Solver) projects(g *goal) outcome {
	value, result := s.project(g.Def, g.Args)
	if result == fails {
		g.Predicate = model.Predicate{Kind: model.Implements, Def: g.Def.Parent, Args: g.Args, Term: g.Term, Origin: g.Origin}
	}
	if result != holds {
		return result
	}
	s.Site.expected, s.Site.found = g.Term, value
	if !s.unify(g.Term, value) {
		g.site.expected, g.site.found = g.Term, value
		return fails
	}
	return holds
}

// project finds the value of an associated type for resolved arguments.
func (s *Solver) project(item *resolve.Def, args []*Term) (*Term, outcome) {
	if isConcrete(args) {
		if value := s.decidedProjection(item, args); value != nil {
			return value, holds
		}
		// Working it out again finds what to blame.
		if s.trial.active || s.deciding {
			return nil, fails
		}
	}
	// Only nested types ask again and again, and a constant that is worked out has a goal at each of its uses.
	if len(args[0].Args) == 0 || constexpr.FlagsOf(args)&constexpr.HasComputation != 0 {
		return s.projectAnew(item, args)
	}
	question := s.question(item, args)
	if value := s.confirmed.answers[question]; value != nil {
		return value, holds
	}
	value, result := s.projectAnew(item, args)
	if result == holds && !value.Has(constexpr.HasComputation) {
		s.confirmed.remember(question, value)
	}
	return value, result
}

func (s *Solver) projectAnew(item *resolve.Def, args []*Term) (*Term, outcome) {
	trait, flags := item.Parent, constexpr.FlagsOf(args)
	switch {
	case flags&constexpr.HasError != 0:
		return constexpr.Invalid, holds
	case IsOpen(args[0]):
		return nil, stalls
	case s.exhausted(args, flags):
		return nil, fails
	}
	s.Site.depth++
	s.trial.steps++
	defer func() { s.Site.depth-- }()
	if value, result := s.projectAssumed(item, args); result != fails {
		return value, result
	}
	rigid, open := constexpr.NewProjection(item, args...), flags&constexpr.HasInfer != 0
	chosen := s.choose(trait, args)
	switch {
	case chosen.likelihood == Impossible && s.Lenient && !open:
		return rigid, holds
	case chosen.likelihood == Impossible && slices.ContainsFunc(args, s.isBroken):
		s.Tainted = true
		return constexpr.Invalid, holds
	case chosen.likelihood == Impossible:
		return nil, fails
	case open && !chosen.unique:
		return nil, stalls
	case !open && chosen.likelihood == Conditional:
		// Some impl may apply, but not the same one for all values.
		s.push(model.Predicate{Kind: model.Implements, Def: trait, Args: args})
		return rigid, holds
	}
	outer := s.Site.parent
	if open && !s.trial.active && chosen.impl != nil && !chosen.impl.Library {
		// A condition of the impl that fails once the unknowns are known means that the trait is not implemented.
		s.Site.parent = &goal{Predicate: model.Predicate{Kind: model.Implements, Def: trait, Args: args}, site: s.Site}
	}
	implArgs, ok := s.confirm(chosen.candidate, trait, args)
	s.Site.parent = outer
	switch {
	case !ok:
		return nil, fails
	case chosen.bound != nil:
		return s.Resolve(rigid), holds
	case chosen.impl != nil:
		return s.projectImpl(item, args, chosen.impl, implArgs), holds
	case Pointee(args[0]) != nil:
		return s.normalize(constexpr.NewProjection(item, Pointee(args[0]), args[1])), holds
	}
	return s.SignatureOf(args[0]).Output(), holds
}

// projectAssumed looks for an assumption that fixes an associated type.
func (s *Solver) projectAssumed(item *resolve.Def, args []*Term) (*Term, outcome) {
	var match *model.Predicate
	bounds := s.Bounds(args[0])
	for i := range bounds {
		p := &bounds[i]
		if p.Kind != model.Projects || p.Def != item || p.Term == constexpr.NewProjection(item, p.Args...) {
			continue
		}
		if s.Try(func() bool { _, ok := s.matchBound(*p, args); return ok }) <= Conditional {
			continue
		}
		if match != nil && constexpr.FlagsOf(args)&constexpr.HasInfer != 0 {
			return nil, stalls
		}
		match = p
	}
	if match == nil {
		return nil, fails
	}
	opened, _ := s.matchBound(*match, args)
	return s.normalize(opened.Term), holds
}

func (s *Solver) projectImpl(item *resolve.Def, args []*Term, impl *resolve.Def, implArgs []*Term) *Term {
	if member := Member(s.db, impl, item); member != nil {
		item, args = member, implArgs
	}
	declared := s.db.Signature(item).Type
	if declared == nil {
		s.Tainted = true
		return constexpr.Invalid
	}
	value := constexpr.Substitute(declared, args)
	// No signature lists the constants of an associated type, so their overflow is watched for here.
	if value.Has(constexpr.HasComputation) && !s.trial.active {
		constexpr.Walk(value, func(part *Term) bool {
			if part.IsConst() && part.Has(constexpr.HasComputation) && !part.Has(constexpr.HasProjection) {
				s.push(model.Predicate{Kind: model.Evaluates, Term: part})
			}
			return !part.IsConst() && part.Has(constexpr.HasComputation)
		})
	}
	return s.normalize(value)
}

// Final returns a term as a finished body shows it: resolved and evaluated.
func (s *Solver) Final(t *Term) *Term {
	if !t.Has(constexpr.HasInfer) {
		return t
	}
	return s.fold(s.Resolve(t))
}
