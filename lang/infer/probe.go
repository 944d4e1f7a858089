package infer

import (
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// probe is the search for one method or associated item. Inherent items come first, then the items of the bounds on
// a parameter, and last those of the traits in scope.
type probe struct {
	*Checker
	name syntax.Node
	// found is empty if the search ended with an error.
	found pick
	// nearMiss is the first item of the name that is private, or whose impl's needs are not met.
	nearMiss pick
	// inScope holds the items of the name that the traits in scope have, once searched is set.
	inScope  []*resolve.Def
	searched bool
}

// pick is an item for a Self type.
type pick struct {
	item *resolve.Def
	self *Term
}

// option is a Self type to look in, and the way in which a method must take it. With notAMethod any item serves.
type option struct {
	self    *Term
	passing passing
}

// origin is where an item comes from, in the order of preference.
type origin uint8

const (
	inherent origin = iota
	fromBound
	fromScope
)

// among reports whether one of the options ends the search.
func (p *probe) among(options ...option) bool {
	for from := inherent; from <= fromScope; from++ {
		for _, o := range options {
			if p.choose(o, p.candidates(from, o.self)) {
				return true
			}
		}
	}
	return false
}

// giveUp ends a search of t that found nothing. It takes the near miss, if any, so that the error says what that lacks.
func (p *probe) giveUp(t *Term) {
	switch p.found = p.nearMiss; {
	case p.found.item == nil:
		p.reportMissing(t)
	case !p.sees(p.found.item):
		p.Errorf(diag.Private, p.name, "the %s `%s` is private", p.found.item.Kind, p.found.item.Name)
	}
}

// candidates lists the items of the name: inherent ones, those of the type's bounds, or those of the traits in scope.
func (p *probe) candidates(from origin, self *Term) []*resolve.Def {
	name := p.name.Text()
	switch {
	case from == inherent && self.Kind != constexpr.Infer && self.Kind != constexpr.Ref:
		if p.Owner().Library && (self.Kind == constexpr.Param || self.Kind == constexpr.Projection) {
			// The library gives numbers their methods by blanket impls, which its generic code may use too.
			self = usizeType
		}
		return traits.InherentLike(p.DB, self, name)
	case from == fromBound && (self.Kind == constexpr.Param || self.Kind == constexpr.Projection):
		return p.membersNamed(p.boundingTraits(self))
	case from == fromScope:
		if !p.searched {
			in := p.DB.TraitsWith(p.Scope, name)
			if own := p.ownTrait(); own != nil && !slices.Contains(in, own) {
				in = append(slices.Clip(in), own)
			}
			p.inScope, p.searched = p.membersNamed(in), true
		}
		return p.inScope
	}
	return nil
}

// ownTrait returns the trait that the code being checked declares or implements, which is in scope there.
func (c *Checker) ownTrait() *resolve.Def {
	parent := Enclosing(c.Owner())
	if parent != nil && parent.Kind == resolve.Impl {
		return c.DB.Signature(parent).Trait
	}
	return parent
}

func (c *Checker) boundingTraits(self *Term) (list []*resolve.Def) {
	for _, bound := range c.Solver.Bounds(self) {
		if bound.Kind == model.Implements && bound.Args[0] == self && !slices.Contains(list, bound.Def) {
			list = append(list, bound.Def)
		}
	}
	return list
}

func (p *probe) membersNamed(containers []*resolve.Def) (members []*resolve.Def) {
	for _, container := range containers {
		if member := p.valueIn(container, p.name.Text()); member != nil {
			members = append(members, member)
		}
	}
	return members
}

// choose ends the search if any of the candidates applies.
func (p *probe) choose(o option, candidates []*resolve.Def) bool {
	applicable := make([]*resolve.Def, 0, 2)
	for _, item := range candidates {
		if item.Kind == resolve.UnsupportedItem {
			p.Excuse()
			return true
		}
		if item.Kind == resolve.Alias || o.passing != notAMethod && p.passingOf(item) != o.passing {
			continue
		}
		// A header cannot ask for an impl's predicates, which may be the very ones being lowered.
		switch fits := p.fits(item, o.self, p.Header && o.passing == notAMethod && len(candidates) == 1); {
		case fits > traits.Conditional && p.sees(item):
			applicable = append(applicable, item)
		case p.nearMiss.item == nil && (fits > traits.Impossible || p.headerFits(item, o.self)):
			p.nearMiss = pick{item, o.self}
		}
	}
	switch {
	case len(applicable) == 0:
		return false
	case len(applicable) == 1 || p.overlap(applicable):
		p.found = pick{applicable[0], o.self}
	case p.Solver.Resolve(o.self).Has(constexpr.HasError):
		p.Excuse()
	default:
		d := p.Errorf(diag.Ambiguous, p.name, "`%s` is ambiguous: %d items of that name apply to `%s`", p.name.Text(), len(applicable), p.Solver.Final(o.self))
		for _, item := range applicable {
			if !item.Library {
				d.Relatef(p.DB.Syntax(item).Name(), "one is `%s`", item.Path())
			}
		}
	}
	return true
}

// overlap reports whether inherent items clash whatever the use, which their impls are blamed for.
func (p *probe) overlap(items []*resolve.Def) bool {
	a, b := items[0].Parent, items[1].Parent
	return a.Kind == resolve.Impl && (a == b || traits.Overlaps(p.DB, a, b) != nil)
}

func (c *Checker) sees(item *resolve.Def) bool {
	return item.Parent.Kind == resolve.Trait || resolve.Sees(c.Scope, item, c.DB.Syntax(item))
}

// fits says whether the impl or trait of an item applies to self. With trusting, its predicates are not looked at.
func (c *Checker) fits(item *resolve.Def, self *Term, trusting bool) traits.Likelihood {
	s, parent := c.Solver, item.Parent
	if parent.Kind == resolve.Trait {
		if trusting {
			return traits.Undecided
		}
		return s.MayImplement(parent, self)
	}
	header := c.DB.Signature(parent).Type
	if !s.MayMatch(header, self) {
		return traits.Impossible
	}
	if params := c.DB.Generics(parent).Params; len(params) == 0 && header == self ||
		header.Kind == self.Kind && slices.Equal(header.Args, params) && len(params) > 0 && (trusting || len(c.DB.Clauses(parent).Predicates) == 0) {
		return traits.Certain
	}
	if header.Kind == constexpr.Param && self.Kind == constexpr.Prim && item.Library {
		// One of the library's impls for a family of numbers, which the first bound names.
		return s.MayImplement(c.DB.Clauses(parent).Predicates[0].Def, self)
	}
	match := s.MatchImpl
	if trusting {
		match = s.MatchHeader
	}
	return s.Try(func() bool { _, ok := match(parent, []*Term{self}); return ok })
}

// headerFits reports whether an item would apply to self but for the predicates of some impl.
func (c *Checker) headerFits(item *resolve.Def, self *Term) bool {
	impls := []*resolve.Def{item.Parent}
	if item.Parent.Kind == resolve.Trait {
		impls = c.DB.Impls(item.Parent, resolve.HeadOf(self))
	}
	return slices.ContainsFunc(impls, func(impl *resolve.Def) bool {
		header := c.DB.Signature(impl).Type
		return header.Kind != constexpr.Param && header.Kind != constexpr.Ref && c.Solver.Try(func() bool {
			return c.Solver.Equate(syntax.Node{}, c.instantiate(syntax.Node{}, header, c.Solver.FreshArgs(impl)), self)
		}) != traits.Impossible
	})
}

// confirm returns the arguments of the trait or impl of the item that was found.
func (p *probe) confirm() []*Term {
	s, parent := p.Solver, p.found.item.Parent
	if parent.Kind == resolve.Trait {
		return s.FreshArgs(parent, p.found.self)
	}
	header := p.DB.Signature(parent).Type
	args := s.ArgsMatching(parent, []*Term{header}, []*Term{p.found.self})
	if header = p.instantiate(p.name, header, args); header != p.found.self {
		s.Equate(p.name, header, p.found.self)
		s.Select()
	}
	return s.ResolveAll(args)
}
