// Package traits solves what inference asks: it unifies types, selects impls, resolves projections, and hands
// equations and conditions over constants to the prover.
//
// Work that cannot be done yet is a goal. A goal that stalls watches the unknowns in it and is tried again only
// when one of them is bound, so a body costs time in proportion to its length.
package traits

import (
	"sync"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Term is a type or a constant.
type Term = constexpr.Term

// Solver holds the unknowns and the goals of one body or header.
type Solver struct {
	table
	agenda
	report
	db  model.Program
	env environment
	// Site is where the goals that are added next arise.
	Site Site
	// Lenient makes a goal without unknowns hold. A header is lowered before its assumptions are known, and is
	// checked in a second pass.
	Lenient bool
	trial   trial
	// settled remembers the trait goals without unknowns.
	settled   map[guarded]choice
	confirmed confirmed
	// hypotheses are the claims being proved by induction, and induced remembers which could be.
	hypotheses []hypothesis
	induced    map[guarded]*hypothesis
	// deciding means that the solver works for Decide, where a circular projection is passed on, not reported.
	deciding bool
}

// Site is the origin of a goal.
type Site struct {
	Node  syntax.Node
	Guard *model.Guard
	// Statement groups the goals that one mistake may break together.
	Statement syntax.ID

	item            *resolve.Def // whose predicate the goal is
	args            []*Term      // the item's
	inferred        bool         // whether the item's arguments were left to inference
	expected, found *Term        // the types whose constants the goal equates
	parent          *goal
	depth           int
}

// guarded is a term in a branch of an `if const`.
type guarded struct {
	term  *Term
	guard *model.Guard
}

// The kinds of goal beside a predicate's.
const (
	equals     model.PredicateKind = iota + 100 // Args are the expected and the found constant
	structural                                  // Term may be the type of a const parameter
	solvable                                    // Condition lets the equation of Args have a solution
	circular                                    // Term is a projection that needs itself
	waits                                       // resume is called when Term is known
)

type goal struct {
	model.Predicate
	site    Site
	resume  func() bool
	waiting bool
	// secondary means that the goal only tells why a constant failed, which another may do better.
	secondary bool
	// verdict and failure say why the goal failed.
	verdict constexpr.Verdict
	failure *constexpr.Failure
}

type outcome uint8

const (
	fails outcome = iota
	holds
	stalls
)

// agenda holds the goals that are not done.
type agenda struct {
	queue []*goal
	// next is the first goal in queue that has not been tried, and woken the first binding in the trail whose
	// watchers have not been queued.
	next, woken int
	watchers    map[int32][]*goal
	stalled     []*goal
	// unsolved lists the equations that stalled since the last attempt to solve them.
	unsolved []*goal
	// goals is the block that new goals are taken from.
	goals []goal
}

// NewSolver returns a solver that calls assumptions when it first needs them.
func NewSolver(db model.Program, assumptions func() []model.Predicate) *Solver {
	s := spareSolvers.Get().(*Solver)
	s.db, s.env.source = db, assumptions
	return s
}

// apart returns a solver with the same assumptions, in a branch, that knows nothing of the present trial.
func (s *Solver) apart(guard *model.Guard) *Solver {
	return &Solver{db: s.db, env: *s.assumed(), Lenient: s.Lenient, Site: Site{Guard: guard}}
}

var spareSolvers = sync.Pool{New: func() any { return new(Solver) }}

// Release lets another solver use the memory of this one, which must not be used again. It is optional.
func (s *Solver) Release() {
	clear(s.unknowns)
	s.confirmed.keep(0)
	if len(s.watchers) > keptEntries || len(s.settled) > keptEntries {
		s.watchers, s.settled = nil, nil
	}
	clear(s.watchers)
	clear(s.settled)
	clear(s.trial.inProgress)
	*s = Solver{
		table:     table{unknowns: s.unknowns[:0], trail: s.trail[:0]},
		agenda:    agenda{queue: s.queue[:0], watchers: s.watchers, stalled: s.stalled[:0], goals: s.goals[:0]},
		trial:     trial{inProgress: s.trial.inProgress},
		report:    report{Evaluated: s.Evaluated[:0]},
		env:       environment{bounds: s.env.bounds[:0], conditions: s.env.conditions[:0]},
		settled:   s.settled,
		confirmed: s.confirmed,
	}
	spareSolvers.Put(s)
}

// keptEntries is the size up to which a map is cheaper to clear than to make anew.
const keptEntries = 64

// Require adds a predicate to prove at a node.
func (s *Solver) Require(at syntax.Node, p model.Predicate) {
	s.Site.Node = at
	s.pushNormalized(p)
}

// RequireOf adds all that a use of def with args must prove.
func (s *Solver) RequireOf(at syntax.Node, def *resolve.Def, args []*Term) {
	// The conditions of an item's trait were proved where the trait was named, or implemented.
	s.requireOf(at, def, args, func(p *model.Predicate) bool {
		return p.Implied && p.Def == nil && def.Parent.Kind == resolve.Trait && p.Origin.Item() == def.Parent.Item
	})
}

// RequireOfBound is RequireOf for a trait that is assumed, and so brings its supertraits along.
func (s *Solver) RequireOfBound(at syntax.Node, trait *resolve.Def, args []*Term) {
	s.requireOf(at, trait, args, func(p *model.Predicate) bool { return p.Def != nil && aboutSelf(p.Args[0]) })
}

func (s *Solver) requireOf(at syntax.Node, def *resolve.Def, args []*Term, isGiven func(*model.Predicate) bool) {
	outer := s.Site
	s.Site.Node, s.Site.item, s.Site.args = at, def, args
	s.Site.inferred = constexpr.FlagsOf(args)&constexpr.HasInfer != 0
	predicates := s.db.Predicates(def)
	for i := range predicates {
		if p := &predicates[i]; !isGiven(p) && !plainlyHolds(p, args) {
			s.pushNormalized(p.Substitute(args))
		}
	}
	for i, param := range s.db.Generics(def).Params {
		if param.IsConst() && param.Type.Has(constexpr.HasParam) && i < len(args) && args[i].Kind != constexpr.Param {
			s.push(model.Predicate{Kind: structural, Term: constexpr.Substitute(param.Type, args)})
		}
	}
	s.Site = outer
}

// plainlyHolds reports whether a condition is met by arguments that are known, which spares it a goal.
func plainlyHolds(p *model.Predicate, args []*Term) bool {
	if p.Kind == model.Evaluates {
		return constexpr.Compute(p.Term, args) != nil
	}
	return p.Kind == model.Holds && constexpr.Compute(p.Condition, args) == constexpr.True
}

// Wait calls resume whenever an unknown in t is bound, until it returns true.
func (s *Solver) Wait(t *Term, resume func() bool) {
	g := &goal{Predicate: model.Predicate{Kind: waits, Term: s.Resolve(t)}, site: s.Site, resume: resume}
	s.watch(g)
}

func (s *Solver) push(p model.Predicate) {
	if len(s.goals) == cap(s.goals) {
		s.goals = make([]goal, 0, min(2*cap(s.goals)+4, 256))
	}
	s.goals = append(s.goals, goal{Predicate: p, site: s.Site})
	s.queue = append(s.queue, &s.goals[len(s.goals)-1])
}

// pushNormalized leaves conditions as they are written, since how they fail decides the error.
func (s *Solver) pushNormalized(p model.Predicate) {
	if p.Binder == nil && p.Flags()&(constexpr.HasProjection|constexpr.HasComputation) != 0 {
		if p.Kind == model.Holds || p.Kind == model.Evaluates {
			p = p.Map(s.resolveProjections)
		} else {
			p = p.Map(s.normalize)
		}
	}
	if p.Kind == model.Implements && !s.Lenient && p.Term == nil && isConcrete(p.Args) && s.decided(p.Def, p.Args) {
		return
	}
	s.push(p)
}

// Select works on the goals until none can advance.
func (s *Solver) Select() {
	// A failure that may only follow from another is reported after the others.
	var late []*goal
	for {
		s.wake()
		if s.next < len(s.queue) {
			g := s.queue[s.next]
			s.next++
			switch result := s.step(g); {
			case result == stalls:
				s.watch(g)
			case result == fails && (g.secondary || g.iterated() != nil):
				late = append(late, g)
			case result == fails:
				s.fail(g)
			}
		} else if len(late) > 0 {
			s.fail(late[0])
			late = late[1:]
		} else if !s.solvePending() {
			s.queue, s.next = s.queue[:0], 0
			return
		}
	}
}

// Known returns the outermost shape of a type, after solving what can be solved if it is an unknown.
func (s *Solver) Known(t *Term) *Term {
	if t = s.Shallow(t); t.Kind == constexpr.Infer {
		s.Select()
		return s.Shallow(t)
	}
	return t
}

func (s *Solver) wake() {
	if len(s.watchers) == 0 {
		s.woken = len(s.trail)
	}
	for ; s.woken < len(s.trail); s.woken++ {
		unknown := s.trail[s.woken]
		for _, g := range s.watchers[unknown] {
			if g.waiting {
				g.waiting = false
				s.queue = append(s.queue, g)
			}
		}
		delete(s.watchers, unknown)
	}
}

func (s *Solver) watch(g *goal) {
	if len(s.watchers) == 0 {
		s.woken = len(s.trail)
	}
	if s.watchers == nil {
		s.watchers = map[int32][]*goal{}
	}
	g.Predicate = g.Map(s.Resolve)
	g.waiting = true
	g.eachUnknown(func(unknown *Term) {
		if list := s.watchers[unknown.Index]; len(list) == 0 || list[len(list)-1] != g {
			s.watchers[unknown.Index] = append(list, g)
		}
	})
	s.stalled = append(s.stalled, g)
	if g.Kind == equals {
		s.unsolved = append(s.unsolved, g)
	}
}

func (g *goal) eachUnknown(visit func(*Term)) {
	for _, t := range g.Args {
		EachUnknown(t, visit)
	}
	for _, t := range [...]*Term{g.Term, g.Condition} {
		if t != nil {
			EachUnknown(t, visit)
		}
	}
}

// step tries a goal once. The goals that it leads to are queued.
func (s *Solver) step(g *goal) outcome {
	outer := s.Site
	s.Site = g.site
	defer func() { s.Site = outer }()
	if g.Kind == waits {
		return outcomeOf(g.resume(), stalls)
	}
	if g.Flags()&constexpr.HasInfer != 0 {
		g.Predicate = g.Map(s.Resolve)
	}
	if s.Site.parent = g; !g.shrinks() {
		s.Site.depth++
	}
	flags := g.Flags()
	switch {
	case flags&constexpr.HasError != 0:
		return s.excuse(g)
	case g.Kind == circular:
		return outcomeOf(s.trial.active, fails)
	case g.Binder != nil:
		return s.forAll(g)
	case g.Kind == model.Projects:
		return s.projects(g)
	case g.Kind == equals:
		return s.equate(g)
	case s.Lenient && !s.trial.active && flags&constexpr.HasInfer == 0:
		return holds
	case g.Kind == model.Implements:
		return s.implements(g)
	case flags&constexpr.HasInfer != 0:
		return stalls
	case g.Kind == structural:
		return outcomeOf(NonStructural(s.db, g.Term) == nil, fails)
	}
	return s.condition(g)
}

// shrinks reports whether a goal is about a smaller type than the one that led to it. That cannot go on for ever,
// so it does not count as depth.
func (g *goal) shrinks() bool {
	outer := g.site.parent
	return g.Kind == model.Implements && outer != nil && outer.Kind == model.Implements && g.Args[0].Size < outer.Args[0].Size
}

// excuse passes a goal that mentions a reported error, and keeps its unknowns from causing more.
func (s *Solver) excuse(g *goal) outcome {
	s.Tainted = true
	if g.Kind == model.Projects {
		s.Poison(g.Term)
	}
	return holds
}

func outcomeOf(ok bool, otherwise outcome) outcome {
	if ok {
		return holds
	}
	return otherwise
}

// ExpectedSignature returns what the pending Fn bounds say about the parameters and result of an unknown callable.
func (s *Solver) ExpectedSignature(callable *Term) (inputs, output *Term) {
	for _, g := range s.watchers[callable.Index] {
		if !g.waiting || g.Def == nil || s.Shallow(g.Args[0]) != callable {
			continue
		}
		if g.Kind == model.Implements && model.IsCallTrait(g.Def) {
			inputs = g.Args[1]
		} else if g.Kind == model.Projects && model.IsCallTrait(g.Def.Parent) {
			inputs, output = g.Args[1], g.Term
		}
	}
	return inputs, output
}
