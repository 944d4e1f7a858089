package traits

import (
	"slices"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
)

// Limits on proving one goal. Concrete goals may recurse as deep as instances; generic ones never reach a base case.
const (
	maxDepth      = 4096
	maxOpenDepth  = 128
	maxTrialSteps = 100_000
	// Each level of a goal with generic constants costs calls of the prover, and each of those counts as many steps.
	maxGenericConstDepth = 24
	stepsForProof        = 250
)

// candidate is one way in which a trait goal might hold.
type candidate struct {
	// impl is nil for an assumption, which has a bound, and for what the language itself supplies, which has neither.
	impl  *resolve.Def
	bound *model.Predicate
}

// choice is the result of weighing a goal's candidates.
type choice struct {
	candidate
	likelihood Likelihood
	// unique means that candidate is the only one that can apply.
	unique bool
	// condition is what the const parameters must meet for some candidate to apply.
	condition *Term
}

func (s *Solver) implements(g *goal) outcome {
	if isConcrete(g.Args) {
		return outcomeOf(s.decided(g.Def, g.Args) || s.assumes(g.Def, g.Args), fails)
	}
	if flags := g.Flags(); s.trial.active && flags&constexpr.HasInfer == 0 && flags&constexpr.Generic != 0 {
		if result, decided := s.byInduction(g); decided {
			return result
		}
	}
	// A goal of the library cannot lead back to itself, so it may count as proved while its needs are pending.
	var question guarded
	if g.Def.Library && len(g.Args[0].Args) > 0 && g.Flags()&constexpr.HasInfer != 0 {
		if question = s.question(g.Def, g.Args); s.confirmed.answers[question] != nil {
			return holds
		}
	}
	chosen := s.choose(g.Def, g.Args)
	switch {
	case chosen.likelihood == Impossible && slices.ContainsFunc(g.Args, s.isBroken):
		return s.excuse(g)
	case chosen.likelihood == Impossible:
		return fails
	case g.Flags()&constexpr.HasInfer == 0:
		return s.require(g, chosen.condition)
	case !chosen.unique:
		return stalls
	}
	_, ok := s.confirm(chosen.candidate, g.Def, g.Args)
	if ok && question.term != nil && chosen.bound == nil && (chosen.impl == nil || chosen.impl.Library) {
		s.confirmed.remember(question, constexpr.Unit)
	}
	return outcomeOf(ok, fails)
}

// isBroken reports whether an error that is reported elsewhere may be what keeps a type from having an impl.
func (s *Solver) isBroken(t *Term) bool {
	if t.Kind == constexpr.FnDef && !s.trial.active {
		t = s.SignatureOf(t)
	}
	return s.HasBrokenBound(t) || !s.trial.active && s.fold(t).Has(constexpr.HasError)
}

// assumes reports whether a concrete goal that has no impl is assumed all the same, as under a binder.
func (s *Solver) assumes(trait *resolve.Def, args []*Term) bool {
	return len(s.assumed().bounds) > 0 && s.choose(trait, args).likelihood == Certain
}

// choose weighs the candidates for a goal whose arguments are resolved.
func (s *Solver) choose(trait *resolve.Def, args []*Term) choice {
	if IsOpen(args[0]) {
		return choice{likelihood: Undecided}
	}
	flags := constexpr.FlagsOf(args)
	if s.exhausted(args, flags) {
		s.trial.cycles++
		return choice{}
	}
	if flags&constexpr.HasInfer != 0 {
		return s.weigh(trait, args, true)
	}
	key := guarded{constexpr.NewProjection(trait, args...), s.Site.Guard}
	memorable := len(s.trial.collected) == 0
	if chosen, ok := s.settled[key]; ok && memorable {
		return chosen
	}
	if s.trial.inProgress[key.term] {
		s.trial.cycles++
		return choice{}
	}
	if s.settled == nil {
		s.settled, s.trial.inProgress = map[guarded]choice{}, map[*Term]bool{}
	}
	cycles := s.trial.cycles
	s.trial.inProgress[key.term] = true
	chosen := s.weigh(trait, args, false)
	delete(s.trial.inProgress, key.term)
	if memorable && (cycles == s.trial.cycles || chosen.likelihood == Certain) {
		s.settled[key] = chosen
	}
	return chosen
}

func (s *Solver) exhausted(args []*Term, flags constexpr.Flags) bool {
	switch depth := s.Site.depth; {
	case s.trial.active && s.trial.steps > maxTrialSteps:
		return true
	case depth <= maxGenericConstDepth:
		return false
	case flags&constexpr.Open == 0:
		return depth > maxDepth
	}
	return s.Site.depth > maxOpenDepth || slices.ContainsFunc(args, func(t *Term) bool {
		return t.Has(constexpr.HasComputation) && t.Has(constexpr.Generic)
	})
}

// weigh prefers assumptions to impls, as Rust does. With unknowns in the goal it looks for the one candidate that
// can apply; without, for any that does, or else for the condition under which one does.
func (s *Solver) weigh(trait *resolve.Def, args []*Term, open bool) choice {
	result := choice{condition: constexpr.False}
	viable := 0
	consider := func(c candidate) (decided bool) {
		likelihood, condition := s.try(func() bool {
			_, ok := s.confirm(c, trait, args)
			return ok
		})
		switch {
		case likelihood == Impossible:
			return false
		case likelihood == Conditional && result.likelihood <= Conditional:
			viable++
			result = choice{c, Conditional, viable == 1, constexpr.Or(result.condition, condition)}
		case likelihood == Conditional:
		case result.likelihood <= Conditional:
			result = choice{c, likelihood, true, constexpr.True}
			return !open
		default:
			result.unique, result.likelihood = false, Undecided
			return true
		}
		return false
	}

	bounds := s.Bounds(args[0])
	for i := range bounds {
		if p := &bounds[i]; p.Kind == model.Implements && p.Def == trait && consider(candidate{bound: p}) {
			break
		}
	}
	if result.likelihood > Conditional {
		return result
	}
	var room [8]candidate
	candidates := s.candidates(room[:0], trait, args)
	for i, c := range candidates {
		isLeft := result.likelihood == Impossible && i == len(candidates)-1 && (i == 0 || !s.isBlanket(c))
		if open && isLeft && args[0].Kind != constexpr.Infer && !s.mayMislead(c, args) {
			// Confirming it will find what trying it would, and doing both at each level takes exponential time.
			return choice{c, Undecided, true, constexpr.True}
		}
		if consider(c) {
			break
		}
	}
	return result
}

// mayMislead reports whether a written impl, confirmed for a goal that a body asks outright, could give the trait's
// unknown arguments values and then fail on its bounds. Those values would cause further errors.
func (s *Solver) mayMislead(c candidate, args []*Term) bool {
	if g := s.Site.parent; c.impl == nil || c.impl.Library || s.trial.active || g != nil && g.site.parent != nil {
		return false
	}
	return constexpr.FlagsOf(args[1:])&constexpr.HasInfer != 0 &&
		slices.ContainsFunc(s.db.Predicates(c.impl), func(p model.Predicate) bool { return p.Def != nil })
}

// candidates fills a list with the impls, written or supplied, whose headers look like the goal. Blanket impls, which
// are the likeliest to fail, come first.
func (s *Solver) candidates(list []candidate, trait *resolve.Def, args []*Term) []candidate {
	if s.isSupplied(trait, args[0]) {
		list = append(list, candidate{})
		// A type that derives a comparison with itself may have written ones with other types.
		if len(args) == 1 || args[0] == args[1] || model.IsCallTrait(trait) {
			return list
		}
	}
	blanket := 0
	for _, impl := range s.implsFor(trait, args) {
		switch header := s.db.Signature(impl).TraitArgs; {
		case !slices.EqualFunc(header, args, s.MayMatch):
		case header[0].Kind == constexpr.Param:
			list = slices.Insert(list, blanket, candidate{impl: impl})
			blanket++
		default:
			list = append(list, candidate{impl: impl})
		}
	}
	return list
}

func (s *Solver) isBlanket(c candidate) bool {
	return c.impl != nil && s.db.Signature(c.impl).Type.Kind == constexpr.Param
}

// implsFor looks an open literal's impls up by each type that it might become.
func (s *Solver) implsFor(trait *resolve.Def, args []*Term) []*resolve.Def {
	self := args[0]
	if self.Kind != constexpr.Infer {
		return implsLike(s.db, trait, resolve.HeadOf(self), args)
	}
	var impls []*resolve.Def
	for p := constexpr.I8; p <= constexpr.F64; p++ {
		if !Admits(self, p.Type()) {
			continue
		}
		for _, impl := range s.db.Impls(trait, resolve.HeadOf(p.Type())) {
			if !slices.Contains(impls, impl) {
				impls = append(impls, impl)
			}
		}
	}
	return impls
}

// confirm unifies a goal with a candidate and queues what the candidate needs. It returns the impl's arguments.
func (s *Solver) confirm(c candidate, trait *resolve.Def, args []*Term) ([]*Term, bool) {
	switch {
	case c.bound != nil:
		_, ok := s.matchBound(*c.bound, args)
		return nil, ok
	case c.impl == nil:
		return nil, s.confirmSupplied(trait, args)
	}
	return s.MatchImpl(c.impl, args)
}

// matchBound unifies args with an assumed predicate's, and returns that predicate with its binder opened.
func (s *Solver) matchBound(p model.Predicate, args []*Term) (model.Predicate, bool) {
	if p.Binder == nil {
		// The subject is left alone: normalizing an associated type would ask for this very bound.
		return p, s.unify(p.Args[0], args[0]) && s.unifyAll(s.normalizeAll(p.Args[1:]), args[1:])
	}
	p = s.Open(p)
	return p, s.unifyAll(s.normalizeAll(p.Args), args)
}

// MatchImpl unifies an impl's header with args (for an inherent impl, just the self type), queues the impl's
// predicates, and returns its arguments.
func (s *Solver) MatchImpl(impl *resolve.Def, args []*Term) ([]*Term, bool) {
	implArgs, ok := s.MatchHeader(impl, args)
	if !ok {
		return nil, false
	}
	// Conditions go first, so that the bounds are proved under them. What the header's types imply is known already.
	predicates := s.db.Predicates(impl)
	for _, conditions := range [...]bool{true, false} {
		for _, p := range predicates {
			if !p.Implied && (p.Def == nil) == conditions {
				s.pushNormalized(p.Substitute(implArgs))
			}
		}
	}
	return implArgs, true
}

// MatchHeader is MatchImpl without the predicates.
func (s *Solver) MatchHeader(impl *resolve.Def, args []*Term) ([]*Term, bool) {
	from := len(s.queue)
	header := Header(s.db, impl)
	implArgs := s.ArgsMatching(impl, header, args)
	if !s.unifyAll(s.normalizeAll(constexpr.SubstituteAll(header, implArgs)), args) {
		return nil, false
	}
	if s.trial.active && len(s.queue) > from && !s.solveQueued(from) {
		return nil, false
	}
	unsized := s.db.Generics(impl).Unsized
	for i, arg := range implArgs {
		if implArgs[i] = s.Shallow(arg); IsUnsized(implArgs[i]) && !slices.Contains(unsized, i) {
			return nil, false
		}
	}
	return implArgs, true
}

// ArgsMatching is FreshArgs for an impl whose header is about to be unified with terms. It spares the unknown of
// each parameter that stands by itself opposite a part of them.
func (s *Solver) ArgsMatching(impl *resolve.Def, header, terms []*Term) []*Term {
	params := s.db.Generics(impl).Params
	if len(params) == 0 {
		return nil
	}
	args := make([]*Term, len(params))
	s.pickArgs(args, header, terms)
	for i, param := range params {
		if args[i] == nil {
			args[i] = s.NewArg(param, args[:i])
		}
	}
	return args
}

func (s *Solver) pickArgs(args, patterns, terms []*Term) {
	for i, pattern := range patterns[:min(len(patterns), len(terms))] {
		switch t := s.Shallow(terms[i]); {
		case pattern.Kind == constexpr.Param && args[pattern.Index] == nil && pattern.IsConst() == t.IsConst():
			args[pattern.Index] = t
		case pattern.Has(constexpr.HasParam) && !pattern.IsConst() && pattern.Kind != constexpr.Projection && pattern.Size < largeTerm && sameHead(pattern, t):
			s.pickArgs(args, pattern.Args, t.Args)
		}
	}
}

// Header returns an impl's trait arguments, Self first, or the self type of an inherent one.
func Header(db model.Declarations, impl *resolve.Def) []*Term {
	signature := db.Signature(impl)
	if signature.Trait != nil {
		return signature.TraitArgs
	}
	return []*Term{signature.Type}
}

// MayImplement says whether args[0] could implement a trait. Missing arguments are left open.
func (s *Solver) MayImplement(trait *resolve.Def, args ...*Term) Likelihood {
	if isConcrete(args) && len(args) == len(s.db.Generics(trait).Params) {
		if s.decided(trait, args) || s.assumes(trait, args) {
			return Certain
		}
		return Impossible
	}
	return s.Try(func() bool {
		s.push(model.Predicate{Kind: model.Implements, Def: trait, Args: s.FreshArgs(trait, args...)})
		return true
	})
}

// Member returns the item of a trait or impl that has the name and the kind of like, or nil.
func Member(db resolve.Names, container, like *resolve.Def) *resolve.Def {
	for _, member := range db.MembersNamed(container, like.Name) {
		if member.Kind == like.Kind {
			return member
		}
	}
	return nil
}
