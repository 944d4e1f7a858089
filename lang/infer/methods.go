package infer

import (
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/lower"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// A method is found as Rust finds it. For each type that the receiver dereferences to, and last for an array's
// slice, the candidates are those that take it by value, then by &, then by &mut. Among those, inherent items and
// the bounds on a parameter come before the traits in scope.

// probe is the search for one method or associated item.
type probe struct {
	*Checker
	name syntax.Node
	// found is the item for the type self. It is nil if the search ended with an error.
	found *resolve.Def
	self  *Term
	// nearest is an item of that name which is private or whose impl's needs are not met.
	nearest     *resolve.Def
	nearestSelf *Term
	inScope     []*resolve.Def
	searched    bool
}

// passing is how a method takes its Self.
type passing uint8

const (
	notAMethod passing = iota
	passedByValue
	passedByRef
	passedByMut
	passedInBox
)

func (c *Checker) passingOf(method *resolve.Def) passing {
	param := c.DB.Syntax(method).Params().At(0)
	switch {
	case param.Kind() != syntax.SelfParam:
		return notAMethod
	case param.Type().Exists():
		param = param.Type()
		if param.LastName().Text() == "Box" && param.Generics().Len() == 1 {
			return passedInBox
		}
		if param.Kind() != syntax.RefType {
			return passedByValue
		}
	case !param.Is(syntax.ByRef):
		return passedByValue
	}
	if param.Is(syntax.Mutable) {
		return passedByMut
	}
	return passedByRef
}

// option is a Self type, and the way of passing it that would give the receiver.
type option struct {
	self    *Term
	passing passing
}

func (c *Checker) methodCall(n syntax.Node, expected expectation) *Term {
	receiver, name := n.Value(), n.Name()
	d := c.autoderef(n, c.known(receiver, c.expression(receiver, expectation{})))
	p := probe{Checker: c, name: name}
	if name.Text() == "" || !p.search(&d) || p.found == nil {
		return c.argumentsOfNothing(n)
	}
	args := c.use(name, p.found, c.Arguments(n, p.found, p.confirm(), true))
	f := c.function(name, p.found, args)
	if len(d.steps) > 0 {
		c.Adjust(receiver, d.commit()...)
	}
	if p.nearest != p.found || p.nearestSelf != p.self {
		c.equate(receiver, f.inputs[0], c.Facts.AdjustedTypeOf(receiver))
	}
	f.inputs = f.inputs[1:]
	return c.arguments(n, f, expected)
}

// search looks along the dereferences, and leaves in them the steps to the receiver that the method takes.
// It returns false after reporting that there is no such method.
func (p *probe) search(d *derefs) bool {
	for more := true; more; more = d.next() {
		if d.typ = p.known(p.name, d.typ); d.typ == constexpr.Invalid {
			return false
		}
		if p.receive(d, d.typ) {
			p.nearest = nil
			return true
		}
	}
	if array := d.typ; array.Kind == constexpr.Array && p.receive(d, constexpr.NewSlice(array.Elem())) {
		if last := &d.steps[len(d.steps)-1]; p.found != nil {
			slice := last.Type
			last.Type = constexpr.NewRef(array, slice.Mutable)
			d.steps = append(d.steps, model.Adjustment{Kind: model.Unsize, Type: slice})
		}
		p.nearest = nil
		return true
	}
	if p.settleForNearest() {
		p.Excuse()
		return true
	}
	p.reportMissing(d.start)
	return false
}

// receive tries a place of type t as the receiver: as it is, and then borrowed.
func (p *probe) receive(d *derefs, t *Term) bool {
	options := [2]option{{t, passedByValue}}
	if target := traits.Pointee(t); target != nil {
		options[1] = option{p.Solver.Known(target), passedInBox}
		if t.Kind == constexpr.Ref {
			options[1].passing = passingFor(t.Mutable)
		}
	}
	if !traits.IsUnsized(t) && p.among(nil, options[:]) {
		return true
	}
	for _, mutable := range [...]bool{false, true} {
		reference := constexpr.NewRef(t, mutable)
		if options = [2]option{{t, passingFor(mutable)}, {reference, passedByValue}}; p.among(nil, options[:]) {
			d.steps = append(d.steps, model.Adjustment{Kind: model.Borrow, Type: reference})
			return true
		}
	}
	return false
}

func passingFor(mutable bool) passing {
	if mutable {
		return passedByMut
	}
	return passedByRef
}

// among looks for a method that fits one of the options, or else for any associated item of self.
func (p *probe) among(self *Term, options []option) bool {
	if self != nil {
		options = []option{{self, notAMethod}}
	}
	for rank := range 3 {
		for _, o := range options {
			if o.self == nil || traits.IsOpen(o.self) {
				continue
			}
			if p.choose(o, p.candidates(rank, o.self)) {
				return true
			}
		}
	}
	return false
}

// candidates lists the items of the name: inherent ones, those of the type's bounds, or those of the traits in scope.
func (p *probe) candidates(rank int, self *Term) []*resolve.Def {
	name := p.name.Text()
	switch {
	case rank == 0 && self.Kind != constexpr.Infer && self.Kind != constexpr.Ref:
		if p.Owner().Library && (self.Kind == constexpr.Param || self.Kind == constexpr.Projection) {
			// The library gives numbers their methods by blanket impls, which its generic code may use too.
			self = usizeType
		}
		return p.DB.Inherent(resolve.HeadOf(self), name)
	case rank == 1 && (self.Kind == constexpr.Param || self.Kind == constexpr.Projection):
		return p.membersNamed(p.boundingTraits(self))
	case rank == 2:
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
		if member := lower.MemberNamed(p.DB, container, p.name.Text(), resolve.Values); member != nil {
			members = append(members, member)
		}
	}
	return members
}

// choose ends the search if any of the candidates applies.
func (p *probe) choose(o option, candidates []*resolve.Def) bool {
	var applicable []*resolve.Def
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
		case p.nearest == nil && (fits > traits.Impossible || p.headerFits(item, o.self)):
			p.nearest, p.nearestSelf = item, o.self
		}
	}
	if len(applicable) > 1 && !p.overlap(applicable) {
		d := p.Errorf(diag.Ambiguous, p.name, "`%s` is ambiguous: %d items of that name apply to `%s`", p.name.Text(), len(applicable), p.Solver.Final(o.self))
		for _, item := range applicable {
			if !item.Library {
				d.Relatef(p.DB.Syntax(item).Name(), "one is `%s`", item.Path())
			}
		}
	} else if len(applicable) > 0 {
		p.found, p.self = applicable[0], o.self
	}
	return len(applicable) > 0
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

// settleForNearest takes the item that nearly applies, so that the error says what it lacks.
func (p *probe) settleForNearest() bool {
	if p.nearest == nil {
		return false
	}
	if p.found, p.self = p.nearest, p.nearestSelf; !p.sees(p.found) {
		p.Errorf(diag.Private, p.name, "the %s `%s` is private", p.found.Kind, p.found.Name)
	}
	return true
}

// confirm returns the arguments of the trait or impl of the item that was found.
func (p *probe) confirm() []*Term {
	s, parent := p.Solver, p.found.Parent
	if parent.Kind == resolve.Trait {
		return s.FreshArgs(parent, p.self)
	}
	header := p.DB.Signature(parent).Type
	args := s.ArgsMatching(parent, []*Term{header}, []*Term{p.self})
	if header = p.instantiate(p.name, header, args); header != p.self {
		s.Equate(p.name, header, p.self)
		s.Select()
	}
	return s.ResolveAll(args)
}
