package traits

import (
	"slices"

	"tally/constexpr"
	"tally/lang/model"
)

// equate decides an equation that has no unknowns.
func (s *Solver) equate(g *goal) outcome {
	if g.Flags()&constexpr.HasInfer != 0 {
		a, b := g.Args[0], g.Args[1]
		if a == b || a.Kind == constexpr.Infer && s.bind(a, b) || b.Kind == constexpr.Infer && s.bind(b, a) {
			return holds
		}
		// Only a placeholder that would escape its binder keeps a lone unknown from being bound.
		escapes := (a.Kind == constexpr.Infer || b.Kind == constexpr.Infer) && g.Flags()&constexpr.HasPlaceholder != 0
		if escapes {
			return fails
		}
		return stalls
	}
	a, b := s.fold(g.Args[0]), s.fold(g.Args[1])
	switch {
	case a == b || (a.Flags|b.Flags)&constexpr.HasError != 0:
		return holds
	case (a.Flags|b.Flags)&constexpr.Generic == 0:
		g.verdict.Answer = constexpr.Refuted
		return s.failUnlessDead()
	}
	if s.trial.active {
		// The condition may be shown, and reads better with the goal's side first.
		return s.require(g, constexpr.NewBinop(constexpr.OpEq, b, a))
	}
	g.verdict = s.Context(g.site.Guard).Equal(a, b)
	return outcomeOf(g.verdict.Answer == constexpr.Proved, fails)
}

// condition decides a Holds or Evaluates goal that has no unknowns.
func (s *Solver) condition(g *goal) outcome {
	subject := g.Term
	if g.Kind == model.Holds {
		subject = g.Condition
	}
	value, failure := constexpr.Fold(subject, oracle{s, g.site.Guard})
	switch {
	case failure != nil && isReported(failure), failure == nil && value.Has(constexpr.HasError):
		return s.excuse(g)
	case failure != nil:
		g.failure = failure
		return s.failUnlessDead()
	case g.Kind == model.Holds:
		return s.require(g, value)
	case !value.Has(constexpr.Generic):
		return holds
	}
	if !s.trial.active {
		s.Evaluated = append(s.Evaluated, model.Use{Kind: model.UsesTerm, Node: g.site.Node, Term: subject, Guard: g.site.Guard})
	}
	if g.Condition == nil {
		return holds
	}
	return s.require(g, s.fold(g.Condition))
}

// require proves a folded condition on behalf of a goal.
func (s *Solver) require(g *goal, condition *Term) outcome {
	if condition == constexpr.True || condition.Has(constexpr.HasError) {
		return holds
	}
	if condition == constexpr.False {
		g.verdict.Answer = constexpr.Refuted
		return s.failUnlessDead()
	}
	context := s.Context(g.site.Guard)
	if slices.Contains(context.Assumptions, condition) {
		return holds
	}
	if !s.trial.active {
		g.verdict = context.Prove(condition)
		return outcomeOf(g.verdict.Answer == constexpr.Proved, fails)
	}
	if !context.Proves(condition) {
		if s.trial.steps += stepsForProof; context.Proves(constexpr.Not(condition)) {
			return fails
		}
		// Once assumed, a condition implies its own requirement, which must therefore be collected with it.
		// That of a trait goal is made of conditions that were collected in this way.
		if g.Kind != model.Implements {
			condition = constexpr.And(constexpr.Requirement(condition), condition)
		}
		s.trial.collected = append(s.trial.collected, condition)
	}
	return holds
}

// failUnlessDead fails a goal that is plainly false, except in code that no instance can reach.
func (s *Solver) failUnlessDead() outcome {
	if s.trial.active {
		return fails
	}
	context := s.Context(s.Site.Guard)
	return outcomeOf(len(context.Assumptions) > 0 && context.Proves(constexpr.False), fails)
}

// fold evaluates the concrete parts of a term. If that fails the result is Invalid, and a goal tells why.
func (s *Solver) fold(t *Term) *Term {
	return constexpr.Rewrite(t, constexpr.HasComputation, func(part *Term) *Term {
		if !part.IsConst() {
			return nil
		}
		value, failure := constexpr.Fold(part, oracle{s, s.Site.Guard})
		if failure == nil {
			return value
		}
		s.Tainted = s.Tainted || !s.trial.active
		if !part.Has(constexpr.HasInfer) {
			inferred := s.Site.inferred
			s.Site.inferred = true
			s.push(model.Predicate{Kind: model.Evaluates, Term: part, Implied: true})
			s.Site.inferred, s.queue[len(s.queue)-1].secondary = inferred, true
		}
		return constexpr.Invalid
	})
}

func isReported(failure *constexpr.Failure) bool {
	return failure.Cause != nil && failureOf(failure).Reported()
}

// solvePending solves the equations that have stalled, each with those that share unknowns with it.
// It returns whether that bound anything.
func (s *Solver) solvePending() bool {
	progress, unsolved := s.Progress(), s.unsolved
	s.unsolved = nil
	seen := map[*goal]bool{}
	for _, first := range unsolved {
		if !first.waiting || seen[first] {
			continue
		}
		seen[first] = true
		system := []*goal{first}
		for i := 0; i < len(system); i++ {
			system[i].eachUnknown(func(unknown *Term) {
				for _, g := range s.watchers[unknown.Index] {
					if g.waiting && g.Kind == equals && !seen[g] {
						seen[g] = true
						system = append(system, g)
					}
				}
			})
		}
		if culprit := s.solve(system); culprit != nil {
			s.fail(culprit)
			for _, g := range system {
				g.eachUnknown(s.Poison)
			}
		}
	}
	return s.Progress() > progress
}

// solve binds the unknowns that a system of equations determines. If it has no solution, or one that need not
// exist, solve returns a goal to blame.
func (s *Solver) solve(system []*goal) *goal {
	var goals []*goal
	var equations []constexpr.Equation
	for _, g := range system {
		g.Predicate = g.Map(s.Resolve)
		if flags := g.Flags(); flags&constexpr.HasInfer != 0 && flags&constexpr.HasError == 0 && typesAreKnown(g) {
			goals = append(goals, g)
			equations = append(equations, constexpr.Equation{Left: g.Args[0], Right: g.Args[1]})
		}
	}
	if len(goals) == 0 {
		return nil
	}
	first := goals[0]
	guard := first.site.Guard
	for _, g := range goals {
		guard = commonGuard(guard, g.site.Guard)
	}
	solution := s.Context(guard).Solve(equations)
	if solution.Impossible >= 0 {
		return goals[solution.Impossible]
	}
	if solution.Condition != nil && solution.Condition != constexpr.True {
		exists := &goal{site: first.site, Predicate: model.Predicate{Kind: solvable, Args: first.Args, Condition: solution.Condition}}
		exists.site.Guard = guard
		if s.require(exists, solution.Condition) == fails {
			return exists
		}
	}
	for _, binding := range solution.Bindings {
		if !s.bind(binding.Variable, binding.Value) {
			return first
		}
	}
	if len(solution.Bindings) == 0 {
		for _, equation := range equations {
			s.splitUnknowns(equation.Left)
			s.splitUnknowns(equation.Right)
		}
	}
	return nil
}

// splitUnknowns replaces each unknown struct or tuple whose fields t reads by one of unknown fields.
func (s *Solver) splitUnknowns(t *Term) {
	constexpr.Walk(t, func(part *Term) bool {
		if part.Op != constexpr.OpField || s.Shallow(part.Args[0]).Kind != constexpr.Infer {
			return part.Has(constexpr.HasInfer)
		}
		whole := s.Shallow(part.Args[0])
		shapes := []constexpr.Shape{{Fields: whole.Type.Args}}
		if whole.Type.Kind != constexpr.Tuple {
			shapes = oracle{s, s.Site.Guard}.Variants(whole.Type)
		}
		if len(shapes) == 1 {
			fields := mapped(shapes[0].Fields, func(typ *Term) *Term { return s.NewConst(whole.Name, typ) })
			s.bind(whole, constexpr.NewVariant(whole.Type, shapes[0].Symbol, 0, fields...))
		}
		return false
	})
}

func typesAreKnown(g *goal) bool {
	known := true
	g.eachUnknown(func(unknown *Term) { known = known && unknown.IsConst() })
	return known
}

// commonGuard returns the innermost branch that holds both a and b.
func commonGuard(a, b *model.Guard) *model.Guard {
	for ; a != nil; a = a.Outer {
		for outer := b; outer != nil; outer = outer.Outer {
			if outer == a {
				return a
			}
		}
	}
	return nil
}

// MatchShapes is the first last resort: where both sides of a stalled equation are generic and have the same shape,
// it matches their parts one by one.
func (s *Solver) MatchShapes() {
	for _, g := range s.stalled {
		if !g.waiting || g.Kind != equals {
			continue
		}
		a, b := s.Resolve(g.Args[0]), s.Resolve(g.Args[1])
		if mark := s.Mark(); (a.Flags|b.Flags)&constexpr.Generic != 0 && !s.matchShape(a, b) {
			s.Rollback(mark)
		}
	}
}

func (s *Solver) matchShape(a, b *Term) bool {
	a, b = s.Shallow(a), s.Shallow(b)
	switch {
	case !a.IsConst() || a.Kind == constexpr.Infer || b.Kind == constexpr.Infer:
		return s.unify(a, b)
	case (a.Flags|b.Flags)&constexpr.HasInfer == 0:
		return a == b || s.Context(nil).Equal(a, b).Answer == constexpr.Proved
	case !sameHead(a, b) || !s.unify(a.Type, b.Type):
		return false
	}
	for i, arg := range a.Args {
		if !s.matchShape(arg, b.Args[i]) {
			return false
		}
	}
	return true
}

// IsConstrained reports whether a stalled equation mentions an unknown.
func (s *Solver) IsConstrained(unknown *Term) bool {
	return slices.ContainsFunc(s.watchers[unknown.Index], func(g *goal) bool { return g.waiting && g.Kind == equals })
}
