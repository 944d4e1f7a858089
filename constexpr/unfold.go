package constexpr

// mostUnfoldings bounds the named constants unfolded for one term, since a definition may go on for ever.
const mostUnfoldings = 2000

// unfolded folds t, with the generic named constants replaced by their definitions where those are known.
func (c Context) unfolded(t *Term) (*Term, *Failure) {
	t, failure := Fold(t, c.Oracle)
	if failure != nil || c.Oracle == nil || !t.Has(HasComputation) {
		return t, failure
	}
	u := unfolder{oracle: c.Oracle}
	expanded := u.within(t)
	if expanded == t || u.count > mostUnfoldings {
		return t, nil
	}
	// Unfolding adds no requirement, so a definition that fails stays opaque.
	if expanded, failure = Fold(expanded, c.Oracle); failure != nil {
		return t, nil
	}
	return expanded, nil
}

type unfolder struct {
	oracle Oracle
	seen   map[*Term]*Term
	count  int
}

func (u *unfolder) within(t *Term) *Term { return Rewrite(t, HasComputation, u.replace) }

func (u *unfolder) replace(t *Term) *Term {
	if t.Kind != Named || !t.Has(Open) {
		return nil
	}
	if known := u.seen[t]; known != nil {
		return known
	}
	if u.count++; u.count > mostUnfoldings {
		return t
	}
	if u.seen == nil {
		u.seen = map[*Term]*Term{}
	}
	u.seen[t] = t
	if definition := u.oracle.Unfold(t); definition != nil {
		u.seen[t] = u.within(definition)
	} else {
		u.seen[t] = t.Map(u.within)
	}
	return u.seen[t]
}
