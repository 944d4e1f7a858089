package constexpr

// sharedAbove is the size from which a term may repeat its parts so often that a walk must remember them.
const sharedAbove = 256

// Map returns t with f applied to its type and to each of its arguments.
func (t *Term) Map(f func(*Term) *Term) *Term {
	var room [8]*Term
	args, typ, changed := room[:0], t.Type, false
	if typ != nil {
		typ = f(typ)
		changed = typ != t.Type
	}
	for _, arg := range t.Args {
		mapped := f(arg)
		if mapped == Invalid && t.Kind == Expr {
			return Invalid
		}
		changed = changed || mapped != arg
		args = append(args, mapped)
	}
	if !changed {
		return t
	}
	head := *t
	head.Type = typ
	return intern(head, args)
}

// Rewrite replaces, from the top down, each part of t that has one of the flags and for which replace gives a term.
// Where replace gives nil, the walk goes on inside that part.
func Rewrite(t *Term, flags Flags, replace func(*Term) *Term) *Term {
	if !t.Has(flags) {
		return t
	}
	var seen map[*Term]*Term
	if t.Size > sharedAbove {
		seen = map[*Term]*Term{}
	}
	return rewrite(t, flags, replace, seen)
}

func rewrite(t *Term, flags Flags, replace func(*Term) *Term, seen map[*Term]*Term) *Term {
	if !t.Has(flags) {
		return t
	}
	result := seen[t]
	if result != nil {
		return result
	}
	if result = replace(t); result == nil {
		result = t.Map(func(part *Term) *Term { return rewrite(part, flags, replace, seen) })
	}
	if seen != nil {
		seen[t] = result
	}
	return result
}

// Substitute replaces each Param of t by the argument at its index.
func Substitute(t *Term, args []*Term) *Term {
	return Rewrite(t, HasParam, func(part *Term) *Term {
		if part.Kind == Param && int(part.Index) < len(args) {
			return args[part.Index]
		}
		return nil
	})
}

// SubstituteAll applies Substitute to each term. It returns terms itself when none has a parameter.
func SubstituteAll(terms, args []*Term) []*Term {
	if FlagsOf(terms)&HasParam == 0 {
		return terms
	}
	result := make([]*Term, len(terms))
	for i, t := range terms {
		result[i] = Substitute(t, args)
	}
	return result
}

// FlagsOf returns the union of the terms' flags.
func FlagsOf(terms []*Term) (flags Flags) {
	for _, t := range terms {
		flags |= t.Flags
	}
	return flags
}

// Walk calls visit on t and, while visit returns true for a part, on that part's type and arguments.
// A part that occurs several times may be visited only once.
func Walk(t *Term, visit func(*Term) bool) {
	var seen map[*Term]bool
	if t.Size > sharedAbove {
		seen = map[*Term]bool{}
	}
	walk(t, visit, seen)
}

func walk(t *Term, visit func(*Term) bool, seen map[*Term]bool) {
	if seen[t] || !visit(t) {
		return
	}
	if seen != nil {
		seen[t] = true
	}
	if t.Type != nil {
		walk(t.Type, visit, seen)
	}
	for _, arg := range t.Args {
		walk(arg, visit, seen)
	}
}
