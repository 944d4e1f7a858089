package traits

import (
	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Equate makes two types the same, or changes nothing and returns false if their shapes differ.
// Constants in them that are not plainly equal become equations, which report their own errors at the node.
func (s *Solver) Equate(at syntax.Node, expected, found *Term) bool {
	if expected == found {
		return true
	}
	expected, found = s.Refine(expected), s.Refine(found)
	mark := s.Mark()
	s.Site.Node, s.Site.expected, s.Site.found = at, expected, found
	ok := s.unify(expected, found)
	s.Site.expected, s.Site.found = nil, nil
	if !ok {
		s.Rollback(mark)
	}
	return ok
}

func (s *Solver) unify(a, b *Term) bool {
	var seen map[[2]*Term]bool
	if a.Size > largeTerm || b.Size > largeTerm {
		seen = map[[2]*Term]bool{}
	}
	return s.unifyParts(a, b, seen)
}

// largeTerm is the size from which a term may repeat its parts so often that a walk must remember them.
const largeTerm = 256

func (s *Solver) unifyParts(a, b *Term, seen map[[2]*Term]bool) bool {
	a, b = s.Shallow(a), s.Shallow(b)
	switch {
	case a == b, a.Kind == constexpr.Infer && b.Kind == constexpr.Infer && a.Index == b.Index:
		return true
	case a.Kind == constexpr.Error || b.Kind == constexpr.Error:
		s.Tainted = true
		s.Poison(a)
		s.Poison(b)
		return true
	case a.IsConst() || b.IsConst():
		return a.IsConst() && b.IsConst() && s.unifyConsts(a, b)
	case a.Kind == constexpr.Infer || b.Kind == constexpr.Infer:
		return s.unifyUnknown(a, b)
	case !sameHead(a, b):
		return false
	}
	if seen != nil {
		if seen[[2]*Term{a, b}] {
			return true
		}
		seen[[2]*Term{a, b}] = true
	}
	for i, arg := range a.Args {
		if !s.unifyParts(arg, b.Args[i], seen) {
			return false
		}
	}
	return true
}

func (s *Solver) unifyAll(a, b []*Term) bool {
	for i := range a {
		if len(a) != len(b) || !s.unify(a[i], b[i]) {
			return false
		}
	}
	return true
}

func sameHead(a, b *Term) bool {
	return a.Kind == b.Kind && a.Prim == b.Prim && a.Symbol == b.Symbol && a.Index == b.Index &&
		a.Mutable == b.Mutable && a.Form == b.Form && a.Op == b.Op && len(a.Args) == len(b.Args)
}

// unifyUnknown binds the less specific side, and of two alike the newer, which keeps chains of unknowns short.
func (s *Solver) unifyUnknown(a, b *Term) bool {
	if a.Kind != constexpr.Infer || b.Kind == constexpr.Infer &&
		(b.Class < a.Class || b.Class == a.Class && b.Index > a.Index) {
		a, b = b, a
	}
	return Admits(a, b) && s.bind(a, b)
}

// Admits reports whether an unknown type's class allows it to be t.
func Admits(unknown, t *Term) bool {
	switch unknown.Class {
	case constexpr.IntegerClass:
		return IsInteger(t)
	case constexpr.FloatClass:
		return IsFloat(t)
	}
	return true
}

// IsInteger reports whether a type is an integer, known or not.
func IsInteger(t *Term) bool { return t.Prim.IsInteger() || t.Class == constexpr.IntegerClass }

// IsFloat reports whether a type is a float, known or not.
func IsFloat(t *Term) bool { return t.Prim.IsFloat() || t.Class == constexpr.FloatClass }

// IsOpen reports whether a type is an unknown that could become anything.
func IsOpen(t *Term) bool { return t.Kind == constexpr.Infer && t.Class == constexpr.AnyClass }

// IsUnsized reports whether a type is a slice or str.
func IsUnsized(t *Term) bool { return t.Kind == constexpr.Slice || t.Prim == constexpr.Str }

func (s *Solver) unifyConsts(a, b *Term) bool {
	if a.Type != b.Type && !s.unify(a.Type, b.Type) {
		return false
	}
	if a.Kind == constexpr.Infer && (b.Kind != constexpr.Infer || a.Index > b.Index) && s.bind(a, b) ||
		b.Kind == constexpr.Infer && s.bind(b, a) {
		return true
	}
	s.push(model.Predicate{Kind: equals, Args: []*Term{a, b}})
	return true
}

// MayMatch is a quick test of whether a type could be an instance of a pattern, whose parameters match anything.
func (s *Solver) MayMatch(pattern, t *Term) bool {
	return s.mayMatch(pattern, t, false, 4)
}

func (s *table) mayMatch(pattern, t *Term, bothPatterns bool, depth int) bool {
	t = s.Shallow(t)
	switch {
	case pattern == t, depth == 0, isWild(pattern), t.Kind == constexpr.Error, bothPatterns && isWild(t):
		return true
	case pattern.IsConst():
		return (pattern.Flags|t.Flags)&(constexpr.Open|constexpr.HasComputation|constexpr.HasError) != 0
	case t.Kind == constexpr.Infer:
		return Admits(t, pattern)
	case !sameHead(pattern, t):
		return false
	}
	for i, arg := range pattern.Args {
		if !s.mayMatch(arg, t.Args[i], bothPatterns, depth-1) {
			return false
		}
	}
	return true
}

func isWild(t *Term) bool {
	return t.Kind == constexpr.Param || t.Kind == constexpr.Projection || t.Kind == constexpr.Error
}

// Pointee returns the target of a reference or a Box, or nil.
func Pointee(t *Term) *Term {
	if t.Kind == constexpr.Ref || model.Is(t, resolve.LangBox) {
		return t.Args[0]
	}
	return nil
}
