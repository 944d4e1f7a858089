package traits

import (
	"tally/constexpr"
	"tally/lang/resolve"
)

// An iterator adapter asks for the Item of the one inside it several times, so without a memory a chain of them
// costs exponential time. The workspace remembers concrete goals; these are the others.

// confirmed remembers the goals whose impl has been chosen, and whose further needs are on the agenda already.
type confirmed struct {
	// answers holds the value of a projection, or Unit for a trait.
	answers map[guarded]*Term
	// order lists the keys of answers, so that a trial can be undone.
	order []guarded
}

func (s *Solver) question(def *resolve.Def, args []*Term) guarded {
	return guarded{constexpr.NewProjection(def, args...), s.Site.Guard}
}

func (c *confirmed) remember(question guarded, answer *Term) {
	if c.answers == nil {
		c.answers = map[guarded]*Term{}
	}
	c.answers[question], c.order = answer, append(c.order, question)
}

// keep forgets all but the first answers.
func (c *confirmed) keep(count int) {
	for _, question := range c.order[count:] {
		delete(c.answers, question)
	}
	clear(c.order[count:])
	c.order = c.order[:count]
}
