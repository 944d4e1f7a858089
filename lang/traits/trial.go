package traits

import (
	"slices"

	"tally/constexpr"
)

// trial is the state of trying something out: nothing is reported, and a condition that may or may not hold is
// collected and assumed instead of failing. That is how several impls can together cover a generic goal.
type trial struct {
	active    bool
	collected []*Term
	// steps counts the goals tried since the outermost trial began.
	steps int
	// inProgress holds the goals being proved, which may not be used to prove themselves.
	inProgress map[*Term]bool
	// cycles counts the times that a goal failed for being in progress or too deep. Such a failure is not remembered.
	cycles int
}

// Likelihood says whether something that was tried out can be so.
type Likelihood uint8

// The likelihoods, from worst to best.
const (
	Impossible Likelihood = iota
	// Conditional holds for some values of the const parameters.
	Conditional
	// Undecided waits for unknowns.
	Undecided
	Certain
)

// Try calls attempt, works on the goals that it adds, and then undoes it all.
func (s *Solver) Try(attempt func() bool) Likelihood {
	likelihood, _ := s.try(attempt)
	return likelihood
}

// try also returns the condition that was collected.
func (s *Solver) try(attempt func() bool) (Likelihood, *Term) {
	mark, site, wasActive, tainted := s.Mark(), s.Site, s.trial.active, s.Tainted
	if !wasActive {
		s.trial.steps = 0
	}
	s.trial.active = true
	result := fails
	if attempt() {
		result = s.drain(mark.queue)
	}
	condition := constexpr.And(s.trial.collected[mark.collected:]...)
	s.Rollback(mark)
	s.Site, s.trial.active = site, wasActive
	switch {
	case result == fails:
		s.Tainted = tainted
		return Impossible, constexpr.False
	case condition != constexpr.True:
		return Conditional, condition
	case result == stalls:
		return Undecided, condition
	}
	return Certain, condition
}

// drain works on the goals from a place in the queue on, and leaves there those that stall.
func (s *Solver) drain(from int) outcome {
	for {
		progress := s.Progress()
		var stalled []*goal
		for i := from; i < len(s.queue); i++ {
			s.trial.steps++
			switch g := s.queue[i]; s.step(g) {
			case fails:
				return fails
			case stalls:
				stalled = append(stalled, g)
			}
		}
		s.queue = append(s.queue[:from], stalled...)
		if len(stalled) == 0 {
			return holds
		}
		if s.Progress() == progress && !s.solveQueued(from) {
			return fails
		}
		if s.Progress() == progress {
			return stalls
		}
	}
}

// solveQueued solves the equations from a place in the queue on, and returns false if they have no solution.
func (s *Solver) solveQueued(from int) bool {
	equations := slices.DeleteFunc(slices.Clone(s.queue[from:]), func(g *goal) bool { return g.Kind != equals })
	return s.solve(equations) == nil
}
