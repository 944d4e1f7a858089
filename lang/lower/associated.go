package lower

import (
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/graph"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// `T::X` is found by reading the bounds on T as syntax, and lowering only the one whose trait has an X. So a clause
// may use any other, in any order, and a cycle arises only where a clause truly needs itself.

// search is shared by the contexts that lower bounds on behalf of one path.
type search struct {
	// open holds the bounds whose arguments are being lowered, outermost first.
	open []openBound
	// root is the context that reports.
	root    *Context
	lowered map[syntax.Node][]*Term
}

type openBound struct {
	path syntax.Node
	name string
}

// TraitArguments lowers the arguments of the trait in a relative path, Self first. It reports no errors in bindings.
func (c *Context) TraitArguments(path syntax.Node, m Meaning, infer bool) []*Term {
	named, self := path.Qualifier(), m.Term
	if self != nil {
		named = named.Trait()
	} else {
		self = c.Solver.NewType(constexpr.AnyClass)
	}
	args := c.Arguments(named, m.Def, []*Term{self}, infer)
	c.SetDef(named, m.Def, args)
	return args
}

func (c *Context) associatedType(path syntax.Node, m Meaning) *Term {
	name := path.Name()
	if name.Text() == "" {
		return c.Excuse()
	}
	var item *resolve.Def
	var args []*Term
	switch {
	case m.Def != nil && m.Term != nil:
		args = c.TraitArguments(path, m, false)
		if item = MemberNamed(c.DB, m.Def, name.Text(), resolve.Types); item == nil {
			c.Errorf(diag.Unresolved, name, "the trait `%s` has no associated type `%s`", m.Def.Name, name.Text())
			return constexpr.Invalid
		}
		c.Require(path, Implements(m.Def, args...))
	case m.Def == nil && (m.Term.Kind == constexpr.Param || path.Qualifier().Text() == "Self"):
		var failed bool
		if item, args, failed = c.FromBounds(path, m.Term, resolve.Types); item == nil {
			if !failed {
				c.Errorf(diag.Unresolved, name, "no bound on `%s` has an associated type `%s`", path.Qualifier().Text(), name.Text())
			}
			return c.Excuse()
		}
	case m.Def == nil && m.Term.Kind == constexpr.Adt && model.DefOf(m.Term).Kind == resolve.Enum:
		c.Errorf(diag.Unresolved, name, "`%s` has no variant or associated type `%s`", m.Term, name.Text())
		return constexpr.Invalid
	default:
		c.Errorf(diag.Ambiguous, path, "the associated type `%s` is ambiguous", name.Text()).
			Helpf("name both the type and the trait: `<Type as Trait>::%s`", name.Text())
		return constexpr.Invalid
	}
	c.SetDef(path, item, args)
	if c.DB.Syntax(item).Generics().Len() > 0 {
		return c.Excuse() // a generic associated type, refused where it is declared
	}
	return constexpr.NewProjection(item, args...)
}

// MemberNamed returns an associated type, or else a function or constant, of a trait or impl.
func MemberNamed(db resolve.Names, container *resolve.Def, name string, space resolve.Namespace) *resolve.Def {
	for _, member := range db.MembersNamed(container, name) {
		if member.Kind == resolve.UnsupportedItem || (member.Kind == resolve.Alias) == (space == resolve.Types) {
			return member
		}
	}
	return nil
}

// FromBounds finds the last segment of a path among the traits that bound self, and returns it with its trait's
// arguments. failed means that an error, now reported, may hide it.
func (c *Context) FromBounds(path syntax.Node, self *Term, space resolve.Namespace) (item *resolve.Def, args []*Term, failed bool) {
	name := path.Name().Text()
	consider := func(trait *resolve.Def, traitArgs []*Term) {
		found, foundArgs := c.inheritedMember(trait, traitArgs, name, space)
		if found != nil && item != nil && !failed && (found != item || !slices.Equal(args, foundArgs)) {
			c.Errorf(diag.Ambiguous, path, "`%s` is ambiguous: both `%s` and `%s` have it", name,
				model.TraitName(item.Parent, args), model.TraitName(found.Parent, foundArgs)).
				Helpf("write `<%s as Trait>::%s`", self, name)
			failed = true
		}
		if found != nil {
			item, args = found, foundArgs
		}
	}
	owners := []*resolve.Def{c.Owner()}
	if c.Owner().IsAssociated() {
		owners = append(owners, c.Owner().Parent)
	}
	outermost := owners[len(owners)-1]
	if outermost.Kind == resolve.Trait && self.Index == 0 {
		if own := MemberNamed(c.DB, outermost, name, space); own != nil {
			return own, c.DB.Generics(outermost).Params, false
		}
	}
	if outermost.Kind == resolve.Impl && path.Qualifier().Text() == "Self" {
		signature := c.DB.Signature(outermost)
		if signature.Trait != nil {
			if consider(signature.Trait, signature.TraitArgs); item != nil {
				return item, args, false
			}
		}
		failed = signature.Trait == nil && c.DB.Syntax(outermost).Trait().Exists()
	}
	for _, owner := range owners {
		for _, bound := range boundsOn(c.DB.Syntax(owner), self.Name) {
			trait := Peek(c.DB, owner.Scope(), bound, resolve.Types)
			switch {
			case trait == nil || trait.Kind != resolve.Trait:
				c.Excuse()
				defer func() { failed = failed || item == nil }()
			case c.inherits(trait, name, space, nil):
				traitArgs := c.lowerApart(owner, bound, trait, self)
				if traitArgs == nil {
					return nil, nil, true
				}
				consider(trait, traitArgs)
			}
		}
	}
	if failed && item != nil {
		return nil, nil, true
	}
	return item, args, failed
}

// boundsOn lists the traits that an item's header asks of the parameter called name.
func boundsOn(declaration syntax.Node, name string) (paths []syntax.Node) {
	add := func(bounds syntax.Node) {
		for _, bound := range bounds.Items() {
			if bound.Kind() == syntax.BinderBound && bound.Generics().Len() == 0 {
				bound = bound.Trait()
			}
			if bound.Kind() != syntax.BinderBound && !bound.Is(syntax.Relaxed) {
				paths = append(paths, bound)
			}
		}
	}
	if name == "Self" && declaration.Kind() == syntax.Trait {
		add(declaration.Bounds())
	}
	for _, param := range declaration.Generics().Items() {
		if param.Name().Text() == name {
			add(param.Bounds())
		}
	}
	for _, clause := range declaration.Where().Items() {
		if clause.Type().Kind() == syntax.Name && clause.Type().Text() == name && clause.Generics().Len() == 0 {
			add(clause.Bounds())
		}
	}
	return paths
}

// inherits reports whether a trait or one of its supertraits has an item, without lowering anything.
func (c *Context) inherits(trait *resolve.Def, name string, space resolve.Namespace, seen map[*resolve.Def]bool) bool {
	if MemberNamed(c.DB, trait, name, space) != nil {
		return true
	}
	for _, bound := range boundsOn(c.DB.Syntax(trait), "Self") {
		super := Peek(c.DB, trait.Scope(), bound, resolve.Types)
		if super == nil || super.Kind != resolve.Trait || seen[super] {
			continue
		}
		if seen == nil {
			seen = map[*resolve.Def]bool{}
		}
		if seen[super] = true; c.inherits(super, name, space, seen) {
			return true
		}
	}
	return false
}

// inheritedMember returns an item of a trait or its supertraits, with the arguments of the trait that declares it.
func (c *Context) inheritedMember(trait *resolve.Def, args []*Term, name string, space resolve.Namespace) (*resolve.Def, []*Term) {
	if member := MemberNamed(c.DB, trait, name, space); member != nil {
		return member, args
	}
	for _, p := range traits.Supertraits(c.DB, trait, args) {
		if p.Kind == model.Implements && p.Args[0] == args[0] {
			if member := MemberNamed(c.DB, p.Def, name, space); member != nil {
				return member, p.Args
			}
		}
	}
	return nil, nil
}

func (c *Context) searching() *search {
	if c.search == nil {
		c.search = &search{root: c, lowered: map[syntax.Node][]*Term{}}
	}
	return c.search
}

// boundArguments lowers the arguments of a bound, and notes meanwhile that the bound is open.
func (c *Context) boundArguments(path syntax.Node, trait *resolve.Def, self *Term) []*Term {
	if path.Generics().Len() == 0 {
		return c.Arguments(path, trait, []*Term{self}, false)
	}
	s := c.searching()
	s.open = append(s.open, openBound{path, self.String() + ": " + trait.Name})
	defer func() { s.open = s.open[:len(s.open)-1] }()
	return c.Arguments(path, trait, []*Term{self}, false)
}

// lowerApart returns the arguments of a bound in owner's header, or nil if they need themselves.
func (c *Context) lowerApart(owner *resolve.Def, path syntax.Node, trait *resolve.Def, self *Term) []*Term {
	if len(c.DB.Generics(trait).Params) == 1 {
		return []*Term{self}
	}
	s := c.searching()
	same := func(open openBound) bool { return open.path.Item() == path.Item() && open.path.ID() == path.ID() }
	if first := slices.IndexFunc(s.open, same); first >= 0 {
		s.reportCycle(first)
		return nil
	}
	args, ok := s.lowered[path]
	if !ok {
		apart := c.inference.Apart(owner)
		apart.search = s
		args = apart.boundArguments(path, trait, self)
		if constexpr.FlagsOf(args)&constexpr.HasError == 0 {
			s.lowered[path] = args
		}
	}
	if constexpr.FlagsOf(args)&constexpr.HasError != 0 {
		return nil
	}
	return args
}

// reportCycle reports the bounds from first on, if it is the turn of the earliest among them.
func (s *search) reportCycle(first int) {
	cycle := s.open[first:]
	isEarlier := func(other openBound) bool { return other.path.ID() < cycle[0].path.ID() }
	if first > 0 || slices.ContainsFunc(cycle, isEarlier) {
		return
	}
	steps := make([]graph.Step, len(cycle))
	for i, bound := range cycle {
		steps[i] = graph.Step{Name: bound.name, Declared: bound.path}
	}
	if !slices.ContainsFunc(s.root.Facts.Diagnostics, func(d *diag.Diagnostic) bool { return d.Place == steps[0].Declared }) {
		s.root.Report(graph.Report(diag.WhereCycle, "can be understood only through itself", steps, nil))
	}
}
