package traits

import (
	"tally/constexpr"
	"tally/lang/resolve"
)

// table holds the values of unknowns.
type table struct {
	unknowns []unknown
	// trail lists the bound unknowns in order, so that a trial can be undone.
	trail []int32
	// universe counts the binders that have been opened. An unknown may only name the placeholders of those that
	// were open when it was made.
	universe int32
}

type unknown struct {
	value    *Term
	class    constexpr.Class
	universe int32
}

func (t *table) add(class constexpr.Class) int {
	t.unknowns = append(t.unknowns, unknown{class: class, universe: t.universe})
	return len(t.unknowns) - 1
}

// NewType returns a new unknown type.
func (t *table) NewType(class constexpr.Class) *Term {
	return constexpr.NewInferType(t.add(class), class)
}

// NewConst returns a new unknown constant.
func (t *table) NewConst(name string, typ *Term) *Term {
	return constexpr.NewInferConst(t.add(constexpr.AnyClass), name, typ)
}

// NewArg returns a new unknown for a generic parameter, given the arguments before it.
func (t *table) NewArg(param *Term, earlier []*Term) *Term {
	if param.IsConst() {
		return t.NewConst(param.Name, constexpr.Substitute(param.Type, earlier))
	}
	return t.NewType(constexpr.AnyClass)
}

// FreshArgs returns the given leading arguments of def, followed by unknowns for the rest.
func (s *Solver) FreshArgs(def *resolve.Def, given ...*Term) []*Term {
	params := s.db.Generics(def).Params
	args := append(make([]*Term, 0, len(params)), given...)
	for len(args) < len(params) {
		args = append(args, s.NewArg(params[len(args)], args))
	}
	return args
}

// Shallow follows a bound unknown to its value.
func (t *table) Shallow(term *Term) *Term {
	for term.Kind == constexpr.Infer {
		value := t.unknowns[term.Index].value
		if value == nil {
			break
		}
		term = value
	}
	return term
}

// Resolve replaces every bound unknown in a term by its value.
func (t *table) Resolve(term *Term) *Term {
	if term = t.Shallow(term); !term.Has(constexpr.HasInfer) || term.Kind == constexpr.Infer && term.Type == nil {
		return term
	}
	return constexpr.Rewrite(term, constexpr.HasInfer, func(part *Term) *Term {
		if part.Kind == constexpr.Infer && t.unknowns[part.Index].value != nil {
			return t.Resolve(part)
		}
		return nil
	})
}

// ResolveAll applies Resolve to each term, and returns terms itself when none has an unknown.
func (t *table) ResolveAll(terms []*Term) []*Term {
	if constexpr.FlagsOf(terms)&constexpr.HasInfer == 0 {
		return terms
	}
	resolved := make([]*Term, len(terms))
	for i, term := range terms {
		resolved[i] = t.Resolve(term)
	}
	return resolved
}

// EachUnknown visits the unknowns in a term.
func EachUnknown(t *Term, visit func(*Term)) {
	if !t.Has(constexpr.HasInfer) {
		return
	}
	constexpr.Walk(t, func(part *Term) bool {
		if part.Kind == constexpr.Infer {
			visit(part)
		}
		return part.Has(constexpr.HasInfer)
	})
}

func (t *table) set(index int32, value *Term) {
	t.unknowns[index].value = value
	t.trail = append(t.trail, index)
}

// bind gives an unknown a value, unless the value contains it or names a placeholder that it may not.
func (t *table) bind(variable, value *Term) bool {
	if value.Has(constexpr.HasInfer | constexpr.HasPlaceholder) {
		value = t.Resolve(value)
		universe, allowed := t.unknowns[variable.Index].universe, true
		constexpr.Walk(value, func(part *Term) bool {
			switch {
			case part.Kind == constexpr.Infer && part.Index == variable.Index,
				part.Kind == constexpr.Placeholder && part.Level > universe:
				allowed = false
			case part.Kind == constexpr.Infer && t.unknowns[part.Index].universe > universe:
				// The inner unknown is now visible from outside, so it takes on the outer one's limit.
				outer := *part
				outer.Index = int32(t.add(part.Class))
				t.unknowns[outer.Index].universe = universe
				t.set(part.Index, unknownLike(&outer))
			}
			return allowed && part.Has(constexpr.HasInfer|constexpr.HasPlaceholder) && t.Shallow(part) == part
		})
		if !allowed {
			return false
		}
	}
	t.set(variable.Index, value)
	return true
}

func unknownLike(t *Term) *Term {
	if t.IsConst() {
		return constexpr.NewInferConst(int(t.Index), t.Name, t.Type)
	}
	return constexpr.NewInferType(int(t.Index), t.Class)
}

// Poison binds the unknowns in a term to Invalid.
func (t *table) Poison(term *Term) {
	EachUnknown(t.Resolve(term), func(variable *Term) {
		if t.unknowns[variable.Index].value == nil {
			t.set(variable.Index, constexpr.Invalid)
		}
	})
}

// Mark is a moment that the solver can return to.
type Mark struct {
	unknowns, trail, queue, collected, confirmed int
}

// Mark returns the present moment. Until it is rolled back or forgotten, Select must not be called.
func (s *Solver) Mark() Mark {
	return Mark{len(s.unknowns), len(s.trail), len(s.queue), len(s.trial.collected), len(s.confirmed.order)}
}

// Rollback undoes the bindings and forgets the unknowns and goals that came after a mark.
func (s *Solver) Rollback(m Mark) {
	for _, index := range s.trail[m.trail:] {
		s.unknowns[index].value = nil
	}
	s.unknowns, s.trail, s.queue = s.unknowns[:m.unknowns], s.trail[:m.trail], s.queue[:m.queue]
	s.trial.collected = s.trial.collected[:m.collected]
	s.confirmed.keep(m.confirmed)
}

// MadeUnknowns reports whether any unknown is newer than a mark.
func (s *Solver) MadeUnknowns(since Mark) bool { return len(s.unknowns) > since.unknowns }

// FallBack makes the open integer literals since a mark i32, and the open float literals f64.
func (s *Solver) FallBack(since Mark) {
	for i := since.unknowns; i < len(s.unknowns); i++ {
		switch u := s.unknowns[i]; {
		case u.value != nil:
		case u.class == constexpr.IntegerClass:
			s.set(int32(i), constexpr.I32.Type())
		case u.class == constexpr.FloatClass:
			s.set(int32(i), constexpr.F64.Type())
		}
	}
}

// Progress changes whenever an unknown is bound.
func (t *table) Progress() int { return len(t.trail) }
