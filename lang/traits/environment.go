package traits

import (
	"slices"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
)

// environment is what the code being checked assumes.
type environment struct {
	source func() []model.Predicate
	// bounds holds the Implements and Projects predicates, with all that supertraits add.
	bounds     []model.Predicate
	conditions []*Term
	// unfolded remembers the definitions of named constants. An entry is nil while it is being worked out.
	unfolded map[guarded]*Term
}

// assumed returns the environment, which is built on first use because most bodies never need theirs.
func (s *Solver) assumed() *environment {
	env := &s.env
	if env.source == nil {
		return env
	}
	predicates := env.source()
	env.source = nil
	for _, p := range predicates {
		switch {
		case p.Kind == model.Implements || p.Kind == model.Projects:
			env.bounds = elaborate(s.db, env.bounds, p)
		case p.Condition != nil && !p.Condition.Has(constexpr.HasError):
			env.conditions = append(env.conditions, p.Condition)
		case p.Condition != nil:
			// What the broken clause would have said is unknown, so nothing is blamed for its absence.
			env.conditions = append(env.conditions, constexpr.False)
		}
	}
	for i, p := range env.bounds {
		if p.Binder == nil && p.Flags()&(constexpr.HasProjection|constexpr.HasComputation) != 0 {
			env.bounds[i] = p.Map(s.normalizeApart)
		}
	}
	for i, condition := range env.conditions {
		if condition.Has(constexpr.HasProjection) {
			env.conditions[i] = s.normalizeApart(condition)
		}
	}
	return env
}

// maxBounds stops the elaboration of bounds on ever longer projections.
const maxBounds = 2000

// elaborate adds a predicate to a list, with all that its trait says about Self and Self's associated types. The
// subtraits are those that led to it from the same type: to meet one again is a cycle, which is reported elsewhere.
func elaborate(db model.Program, list []model.Predicate, p model.Predicate, subtraits ...*resolve.Def) []model.Predicate {
	if len(list) > maxBounds || slices.Contains(subtraits, p.Def) || slices.ContainsFunc(list, p.Same) {
		return list
	}
	list = append(list, p)
	if p.Kind != model.Implements {
		return list
	}
	for _, super := range db.Clauses(p.Def).Predicates {
		if super.Def == nil || !aboutSelf(super.Args[0]) {
			continue
		}
		outer := p
		if super.Binder != nil {
			outer = p.Map(shiftOut)
			outer.Binder = mapped(p.Binder, shiftOut)
		}
		super = super.Substitute(outer.Args)
		super.Binder = slices.Concat(outer.Binder, super.Binder)
		if super.Condition == nil {
			super.Condition = outer.Condition
		}
		if super.Args[0] == outer.Args[0] {
			list = elaborate(db, list, super, append(subtraits, p.Def)...)
		} else {
			list = elaborate(db, list, super)
		}
	}
	return list
}

// Supertraits returns the claim that args[0] implements a trait, and all that follows from it.
func Supertraits(db model.Program, trait *resolve.Def, args []*Term) []model.Predicate {
	return elaborate(db, nil, model.Predicate{Kind: model.Implements, Def: trait, Args: args})
}

func aboutSelf(t *Term) bool {
	return t.Kind == constexpr.Param && t.Index == 0 || t.Kind == constexpr.Projection && aboutSelf(t.Args[0])
}

// shiftOut moves a term's bound variables under one more binder.
func shiftOut(t *Term) *Term {
	return constexpr.Rewrite(t, constexpr.HasBound, func(part *Term) *Term {
		if part.Kind == constexpr.Bound {
			return constexpr.NewBound(int(part.Level)+1, int(part.Index), part.Name, part.Type)
		}
		return nil
	})
}

func mapped(terms []*Term, f func(*Term) *Term) []*Term {
	var result []*Term
	for _, t := range terms {
		result = append(result, f(t))
	}
	return result
}

// Bounds returns the Implements and Projects predicates that are assumed, including those that the declaration of
// an associated type gives to self. The terms of the latter are not normalized.
func (s *Solver) Bounds(self *Term) []model.Predicate {
	bounds := s.assumed().bounds
	for ; self.Kind == constexpr.Projection; self = s.Shallow(self.Args[0]) {
		bounds = slices.Clip(bounds)
		for _, p := range s.db.Clauses(model.DefOf(self)).Predicates {
			if p.Def != nil {
				bounds = elaborate(s.db, bounds, p.Substitute(self.Args))
			}
		}
	}
	return bounds
}

// HasBrokenBound reports whether a bound on a type has a reported error, and so might have given it anything.
func (s *Solver) HasBrokenBound(self *Term) bool {
	if self.Kind != constexpr.Param && self.Kind != constexpr.Projection {
		return false
	}
	return slices.ContainsFunc(s.Bounds(self), func(p model.Predicate) bool { return p.Term == constexpr.Invalid && p.Args[0] == self })
}

// Open returns a predicate with unknowns for its bound variables, and requires the condition that they must meet.
func (s *Solver) Open(p model.Predicate) model.Predicate {
	if p.Binder == nil {
		return p
	}
	p = openBinder(p, func(_ int, variable *Term) *Term { return s.NewConst(variable.Name, variable.Type) })
	if p.Condition != nil {
		s.push(model.Predicate{Kind: model.Holds, Condition: p.Condition})
	}
	return p
}

// openBinder replaces a predicate's bound variables by what standIn gives for each.
func openBinder(p model.Predicate, standIn func(index int, variable *Term) *Term) model.Predicate {
	standIns := make([]*Term, len(p.Binder))
	for i, variable := range p.Binder {
		standIns[i] = standIn(i, variable)
	}
	opened := p.Map(func(t *Term) *Term {
		return constexpr.Rewrite(t, constexpr.HasBound, func(part *Term) *Term {
			index := slices.IndexFunc(p.Binder, func(variable *Term) bool {
				return part.Kind == constexpr.Bound && variable.Index == part.Index && variable.Level == part.Level
			})
			if index < 0 {
				return nil
			}
			return standIns[index]
		})
	})
	opened.Binder = nil
	return opened
}

// forAll proves a predicate for every value of its bound variables, by proving it for placeholders in a new
// universe, of which nothing is assumed but the bound's own requirements.
func (s *Solver) forAll(g *goal) outcome {
	s.universe++
	opened := openBinder(g.Predicate, func(index int, variable *Term) *Term {
		return constexpr.NewPlaceholder(int(s.universe), index, variable.Name, variable.Type)
	})
	if opened.Condition != nil {
		s.Site.Guard = &model.Guard{Assumption: opened.Condition, Outer: s.Site.Guard}
		opened.Condition = nil
	}
	s.pushNormalized(opened)
	return holds
}

// Context returns the prover with what is assumed in a branch.
func (s *Solver) Context(guard *model.Guard) constexpr.Context {
	assumptions := slices.Clip(s.assumed().conditions)
	for branch := guard; branch != nil; branch = branch.Outer {
		if branch.Assumption != nil {
			assumptions = append(assumptions, branch.Assumption)
		}
	}
	return constexpr.Context{Oracle: oracle{s, guard}, Assumptions: append(assumptions, s.trial.collected...)}
}
