package traits

import (
	"slices"

	"tally/constexpr"
	"tally/lang/syntax"
)

// blame is a node or a claim that has had its error, so that one mistake gives one.
type blame struct {
	node  syntax.ID
	claim *Term
}

func (s *Solver) fail(g *goal) {
	g.waiting = false
	g.Predicate = g.Map(s.Resolve)
	if !s.isRepeat(g) && !s.adaptsLacking(g) {
		s.Errors = append(s.Errors, s.explain(g))
	}
	s.noteLacking(g)
	s.Tainted = true
	if g.Def != nil && g.Term != nil {
		s.Poison(g.Term)
	}
}

// isRepeat reports whether the goal's node has failed before, or its claim has in the same statement.
// A claim that only follows from the type of a value is blamed once in the whole body.
func (s *Solver) isRepeat(g *goal) bool {
	claim := g.Condition
	switch {
	case g.failure != nil:
		claim = g.failure.At
	case g.Def != nil:
		claim = constexpr.NewProjection(g.Def, g.Args...)
	}
	if s.blamed == nil {
		s.blamed = map[blame]bool{}
	}
	atNode, inStatement, inBody := blame{g.site.Node.ID(), nil}, blame{g.site.Statement, claim}, blame{-1, claim}
	ofValue := g.site.inferred || g.site.Node.Parent().Kind() == syntax.MethodCall
	repeat := s.blamed[atNode] || claim != nil && (s.blamed[inStatement] || g.Implied && ofValue && s.blamed[inBody])
	s.blamed[atNode] = true
	if claim != nil {
		s.blamed[inStatement], s.blamed[inBody] = true, true
	}
	return repeat
}

func (s *Solver) noteLacking(g *goal) {
	for ; g != nil; g = g.site.parent {
		if g.Def == nil {
			continue
		}
		if s.lacking == nil {
			s.lacking = map[*Term]bool{}
		}
		s.lacking[s.Resolve(g.Args[0])] = true
	}
}

// adaptsLacking reports whether a goal asks for an iterator of an adapter around a type that has failed a bound.
// That was the bound of the method that made the adapter, so the rest of the chain is no new mistake.
func (s *Solver) adaptsLacking(g *goal) (found bool) {
	self := g.iterated()
	if self == nil {
		return false
	}
	self = s.Resolve(self)
	constexpr.Walk(self, func(part *Term) bool {
		found = found || part.Kind == constexpr.Error || part != self && s.lacking[part]
		return !found
	})
	return found
}

var iterationTraits = []string{"Iterator", "IntoIterator", "DoubleEndedIterator", "ExactSizeIterator"}

// iterated returns the outermost type that the goal, or one that led to it, wants to be an iterator, or nil.
func (g *goal) iterated() (self *Term) {
	for ; g != nil; g = g.site.parent {
		if g.Def != nil && g.Def.Library && slices.Contains(iterationTraits, g.trait().Name) {
			self = g.Args[0]
		}
	}
	return self
}
