package constexpr

import "slices"

// Undetermined returns the const parameters that knowing the constants in a header does not determine.
// A parameter is determined when two instances with equal headers are proved to agree on it.
// The assumptions play no part.
func (c Context) Undetermined(params, header []*Term) []*Term {
	var constants []*Term
	for _, t := range header {
		constants = appendConstants(constants, t)
	}
	open := slices.DeleteFunc(slices.Clone(params), func(param *Term) bool {
		return !param.IsConst() || slices.Contains(constants, param)
	})
	if len(open) == 0 {
		return nil
	}
	var twins Model
	for i, param := range open {
		twins = append(twins, Binding{param, NewPlaceholder(-2, i, param.Name, param.Type)})
	}
	both := Context{Oracle: c.Oracle}
	for _, t := range constants {
		if t.Has(HasError) {
			return nil
		}
		if t = stripMonotonic(t); twins.Apply(t) != t {
			both.Assumptions = append(both.Assumptions, NewBinop(OpEq, t, twins.Apply(t)))
		}
	}
	return slices.DeleteFunc(open, func(param *Term) bool { return both.Proves(NewBinop(OpEq, param, twins.Apply(param))) })
}

// stripMonotonic returns the one atom of a polynomial that only rises or only falls with it, or else t.
func stripMonotonic(t *Term) *Term {
	varying, _ := normalForm(t).split()
	if varying.degree() < 2 {
		return t
	}
	atom, _ := varying.inOneAtom()
	if atom == nil || slices.ContainsFunc(varying, func(m monomial) bool {
		return m.coefficient.Sign() != varying[0].coefficient.Sign() || len(m.atoms)%2 == 0 && t.Type.Prim.IsSigned()
	}) {
		return t
	}
	return atom
}

// appendConstants adds the generic constants that can be read off t. A projection hides its arguments.
func appendConstants(constants []*Term, t *Term) []*Term {
	Walk(t, func(part *Term) bool {
		switch {
		case !part.Has(Generic|HasError) || part.Kind == Projection:
			return false
		case part.Kind == Error:
			constants = append(constants, part)
		case part.IsConst() && part.Kind != Branch:
			constants = append(appendConstants(constants, part.Type), part)
			return false
		}
		return true
	})
	return constants
}
