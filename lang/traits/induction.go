package traits

import (
	"slices"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
)

// An impl for S<N> that asks for S<{ N - 1 }> never reaches its base case while N is generic. So when a goal comes
// round again with other constants, the claim is made for all values of them and proved by induction: within the
// proof, the claim may be used wherever one chosen constant is smaller. Constants are unsigned, so that ends.

// Limits on the inductions that are tried: within each other, and as to their constants and their first value.
const (
	maxInductions    = 3
	maxInductionVars = 4
	maxInductionBase = 1
)

// hypothesis is a claim that is being proved by induction.
type hypothesis struct {
	// shape is the claim with its constants numbered, and variables are the placeholders that stand for them.
	shape     *Term
	variables []*Term
	// falling is the index of the variable that must get smaller, and base the least value of all.
	falling int
	base    uint64
}

// byInduction decides a generic goal that its own proof leads to. It reports false if that has to go on as usual.
func (s *Solver) byInduction(g *goal) (result outcome, decided bool) {
	if len(s.hypotheses) == 0 && !g.recurs() {
		return fails, false
	}
	shape, constants := shapeOf(g.Def, g.Args)
	for _, h := range s.hypotheses {
		if h.shape == shape {
			smaller := constexpr.NewBinop(constexpr.OpLt, constants[h.falling], h.variables[h.falling])
			return outcomeOf(s.Context(g.site.Guard).Proves(constexpr.And(smaller, atLeast(constants, h.base))), fails), true
		}
	}
	if len(constants) > maxInductionVars || len(s.hypotheses) >= maxInductions || !g.recurs() {
		return fails, false
	}
	key := guarded{shape, g.site.Guard}
	proved, known := s.induced[key]
	if !known {
		if proved = s.induce(shape, constants); s.induced == nil {
			s.induced = map[guarded]*hypothesis{}
		}
		s.induced[key] = proved
	}
	return holds, proved != nil && s.Context(g.site.Guard).Proves(atLeast(constants, proved.base))
}

// recurs reports whether a goal arose in the proof of another of its trait.
func (g *goal) recurs() bool {
	for outer := g.site.parent; outer != nil; outer = outer.site.parent {
		if outer.Kind == model.Implements && outer.Def == g.Def {
			return true
		}
	}
	return false
}

// shapeOf numbers the different generic unsigned constants in a goal, and also returns them.
func shapeOf(trait *resolve.Def, args []*Term) (shape *Term, constants []*Term) {
	shape = constexpr.Rewrite(constexpr.NewProjection(trait, args...), constexpr.Generic, func(part *Term) *Term {
		if !part.IsConst() || !part.Type.Prim.IsUnsigned() {
			return nil
		}
		if !slices.Contains(constants, part) {
			constants = append(constants, part)
		}
		return constexpr.NewBound(0, slices.Index(constants, part), "K", part.Type)
	})
	return shape, constants
}

func atLeast(constants []*Term, base uint64) *Term {
	return constexpr.And(mapped(constants, func(t *Term) *Term {
		return constexpr.NewBinop(constexpr.OpGe, t, constexpr.NewValue(t.Type, constexpr.Bits{Lo: base}))
	})...)
}

// induce returns a hypothesis by which a shape holds for all values from some base on, or nil.
func (s *Solver) induce(shape *Term, constants []*Term) *hypothesis {
	h, universe := hypothesis{shape: shape}, s.universe+1
	for i, t := range constants {
		h.variables = append(h.variables, constexpr.NewPlaceholder(int(universe), i, "K", t.Type))
	}
	claim := constexpr.Rewrite(shape, constexpr.HasBound, func(part *Term) *Term {
		if part.Kind == constexpr.Bound {
			return h.variables[part.Index]
		}
		return nil
	})
	for h.base = range maxInductionBase + 1 {
		for h.falling = range h.variables {
			step := s.apart(&model.Guard{Assumption: atLeast(h.variables, h.base), Outer: s.Site.Guard})
			step.universe, step.hypotheses = universe, append(slices.Clip(s.hypotheses), h)
			chosen := step.choose(model.DefOf(claim), claim.Args)
			if chosen.likelihood != Impossible && step.Context(step.Site.Guard).Proves(chosen.condition) {
				return &h
			}
		}
	}
	return nil
}
