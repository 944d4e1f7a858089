package traits

import (
	"errors"
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
)

// Within returns a solver with the assumptions of an item, or with none if it is nil.
func Within(db model.Program, item *resolve.Def) *Solver {
	return NewSolver(db, assumptionsOf(db, item))
}

func assumptionsOf(db model.Program, item *resolve.Def) func() []model.Predicate {
	if item == nil || item.Plain {
		return nil
	}
	return func() []model.Predicate {
		if item.Kind == resolve.Trait {
			self := model.Predicate{Kind: model.Implements, Def: item, Args: db.Generics(item).Params}
			return append([]model.Predicate{self}, db.Predicates(item)...)
		}
		return db.Predicates(item)
	}
}

// Instantiate substitutes concrete args into t, resolves its projections and evaluates its constants.
// A part that fails becomes Invalid.
func Instantiate(db model.Program, t *Term, args []*Term) *Term {
	t = Normalize(db, nil, constexpr.Substitute(t, args))
	return constexpr.Rewrite(t, constexpr.HasProjection|constexpr.HasComputation, func(part *Term) *Term {
		switch {
		case part.Has(constexpr.Generic):
		case part.Kind == constexpr.Projection:
			return constexpr.Invalid
		case part.IsConst():
			if value, failure := Fold(db, part); failure == nil {
				return value
			}
			return constexpr.Invalid
		}
		return nil
	})
}

// Normalize resolves the projections in t and evaluates its concrete constants, under an item's assumptions.
func Normalize(db model.Program, within *resolve.Def, t *Term) *Term {
	if !t.Has(constexpr.HasProjection | constexpr.HasComputation) {
		return t
	}
	s := Within(db, within)
	defer s.Release()
	return s.normalizeApart(t)
}

// Resolve chooses what a use of def with concrete args runs.
func Resolve(db model.Program, def *resolve.Def, args []*Term) model.Instance {
	switch {
	case constexpr.FlagsOf(args)&constexpr.HasError != 0:
		return model.Instance{}
	case def.Parent.Kind != resolve.Trait:
		return model.Instance{Def: def, Args: args}
	}
	s := Within(db, nil)
	defer s.Release()
	instance := s.Instance(def, args)
	if instance.Def != nil && instance.Def != def && !instance.Def.Library && !agree(db, model.Instance{Def: def, Args: args}, instance) {
		return model.Instance{}
	}
	return instance
}

// agree reports whether an impl's item has the types that its callers expect from the trait's. If not, the impl has
// its error already, and must not be run.
func agree(db model.Program, declared, chosen model.Instance) bool {
	wanted, own := db.Signature(declared.Def), db.Signature(chosen.Def)
	same := func(a, b *Term) bool {
		if a == nil || b == nil {
			return a == b
		}
		a, b = db.Instantiate(a, declared.Args), db.Instantiate(b, chosen.Args)
		return a == b || (a.Flags|b.Flags)&constexpr.HasError != 0
	}
	fits := func(param, arg *Term) bool {
		return param.IsConst() == arg.IsConst() && (!param.IsConst() || db.Instantiate(param.Type, chosen.Args) == arg.Type)
	}
	return slices.EqualFunc(db.Generics(chosen.Def).Params, chosen.Args, fits) &&
		slices.EqualFunc(wanted.Inputs, own.Inputs, same) && same(wanted.Type, own.Type)
}

// Implements reports whether args[0] implements a trait, under an item's assumptions.
func Implements(db model.Program, within, trait *resolve.Def, args ...*Term) bool {
	s := Within(db, within)
	defer s.Release()
	return s.MayImplement(trait, args...) != Impossible
}

// Context returns the prover with what is assumed in a branch of an item.
func Context(db model.Program, within *resolve.Def, guard *model.Guard) constexpr.Context {
	// The context keeps its solver, which therefore is not one of the spare ones, whose memory would go with it.
	return (&Solver{db: db, env: environment{source: assumptionsOf(db, within)}}).Context(guard)
}

// Fold evaluates a concrete constant as it is written.
func Fold(db model.Program, t *Term) (*Term, *model.Failure) {
	s := Within(db, nil)
	defer s.Release()
	t = constexpr.Rewrite(t, constexpr.HasProjection, func(part *Term) *Term {
		if part.Kind == constexpr.Projection {
			return s.normalizeApart(part)
		}
		return nil
	})
	value, failure := constexpr.Fold(t, oracle{s: s})
	if failure != nil {
		return nil, failureOf(failure)
	}
	return value, nil
}

func failureOf(failure *constexpr.Failure) *model.Failure {
	if cause := (*model.Failure)(nil); errors.As(failure.Cause, &cause) {
		return cause
	}
	return &model.Failure{Code: diag.ConstEval, Message: failure.Message + " in `" + failure.At.String() + "`"}
}
