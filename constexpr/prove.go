package constexpr

import "slices"

// Prove decides whether a condition holds for all values that the assumptions allow.
// Values for which an assumption or the condition cannot be evaluated do not count.
func (c Context) Prove(condition *Term) Verdict {
	if c.plainly(condition) {
		return Verdict{Answer: Proved}
	}
	verdict := c.satisfy(Not(condition), true)
	verdict.Answer = [...]Answer{Proved: Refuted, Refuted: Proved}[verdict.Answer]
	return verdict
}

// Proves reports whether Prove would answer Proved. It is cheaper, and evaluates no call at values of its own choice,
// as it looks for no counterexample.
func (c Context) Proves(condition *Term) bool {
	return c.plainly(condition) || !c.plainlyFails(condition) && c.satisfy(Not(condition), false).Answer == Refuted
}

// Equal decides whether two constants are equal for all values that the assumptions allow.
func (c Context) Equal(a, b *Term) Verdict {
	if a == b || (a.Flags|b.Flags)&HasError != 0 || plainlyEqual(a, b) {
		return Verdict{Answer: Proved}
	}
	return c.Prove(NewBinop(OpEq, a, b))
}

// Satisfy looks for values that meet a condition and the assumptions: Proved comes with the smallest found,
// and Refuted means that there are none.
func (c Context) Satisfy(condition *Term) Verdict {
	if condition.Has(HasError) {
		return Verdict{Reason: "the condition has an error"}
	}
	// The last part of a conjunction is often what the others are expected to rule out.
	if condition.Op == OpAnd && c.assuming(condition.Args[0]).plainly(Not(condition.Args[1])) {
		return Verdict{Answer: Refuted}
	}
	return c.satisfy(condition, true)
}

// Verdicts are remembered for whole questions, and for their independent groups after unfolding.
var verdicts, groupVerdicts cache[Verdict]

func (c Context) satisfy(condition *Term, wantWitness bool) Verdict {
	var room [16]*Term
	terms := append(append(room[:0], condition), c.Assumptions...)
	return remembered(&verdicts, c.Oracle, int(BoolBits(wantWitness).Lo), terms, func(oracle Oracle) Verdict {
		return Context{oracle, c.Assumptions}.satisfyByGroups(condition, wantWitness)
	})
}

func (c Context) satisfyByGroups(condition *Term, wantWitness bool) Verdict {
	goal, failure := c.unfolded(condition)
	switch {
	case failure != nil:
		return Verdict{Reason: "it cannot be evaluated: " + failure.Message}
	case goal == False || goal.Has(HasError):
		return Verdict{Answer: Refuted}
	}
	groups := independent(goal, c.usableAssumptions())
	// An equation such as N % 4 == 0 tends to follow from other equations alone. Without the bounds, whose numbers
	// differ from item to item, the question has likely been answered before.
	if goal.Op == OpNe && len(groups[0]) > 2 {
		equations := slices.DeleteFunc(slices.Clone(groups[0]), func(t *Term) bool { return t != goal && t.Op != OpEq })
		if len(equations) < len(groups[0]) && c.decide(equations, false).Answer == Refuted {
			return Verdict{Answer: Refuted}
		}
	}
	verdict := c.decide(groups[0], wantWitness)
	for _, group := range groups[1:] {
		if verdict.Answer == Refuted {
			break
		}
		// No values can confirm what is assumed of a type parameter, and the goal does not depend on it.
		confirmed := wantWitness && verdict.Answer == Proved && !mentionsTypeParam(group)
		if other := c.decide(group, confirmed); other.Answer == Refuted || confirmed && other.Answer == Unknown {
			verdict = other
		}
	}
	return verdict
}

func mentionsTypeParam(terms []*Term) bool {
	return slices.ContainsFunc(variablesOf(terms...), func(t *Term) bool { return !t.IsConst() })
}

// usableAssumptions unfolds the assumptions and splits them at &&. It leaves out those with errors.
func (c Context) usableAssumptions() []*Term {
	var usable []*Term
	for _, assumption := range c.Assumptions {
		if t, failure := c.unfolded(assumption); failure == nil && !t.Has(HasError) {
			usable = append(usable, t)
		}
	}
	return conjuncts(usable...)
}

// independent divides the goal and the assumptions into groups that share no variable. The goal leads the first.
func independent(goal *Term, assumptions []*Term) (groups [][]*Term) {
	conditions := append([]*Term{goal}, assumptions...)
	// Huge conditions may share their parts, which a walk of each would visit again and again.
	if len(assumptions) == 0 || NewTuple(conditions...).Size > stepsForEach {
		return [][]*Term{conditions}
	}
	leaders := make([]int, len(conditions))
	leader := func(i int) int {
		for ; leaders[i] != i; i = leaders[i] {
			leaders[i] = leaders[leaders[i]]
		}
		return i
	}
	firstUse := map[*Term]int{}
	for i, condition := range conditions {
		leaders[i] = i
		for _, variable := range variablesOf(condition) {
			if first, ok := firstUse[variable]; ok {
				a, b := leader(first), leader(i)
				leaders[max(a, b)] = min(a, b)
			} else {
				firstUse[variable] = i
			}
		}
	}
	groups = make([][]*Term, len(conditions))
	for i, condition := range conditions {
		groups[leader(i)] = append(groups[leader(i)], condition)
	}
	return slices.DeleteFunc(groups, func(group []*Term) bool { return group == nil })
}

func (c Context) decide(conditions []*Term, wantWitness bool) Verdict {
	if len(conditions) == 1 && conditions[0] == True {
		return Verdict{Answer: Proved}
	}
	return remembered(&groupVerdicts, c.Oracle, int(BoolBits(wantWitness).Lo), conditions, func(oracle Oracle) Verdict {
		return decide(conditions, oracle, wantWitness)
	})
}
