package extent

import (
	"slices"

	"tally/constexpr"
)

// witness looks for values with which the access is certainly reached and fails.
func (j *judge) witness(a *access, reached, fails *Term) (constexpr.Model, bool) {
	question := constexpr.And(j.always.since(nil).must, reached, fails)
	for l := range a.loop.andOuter {
		if l.isRegular() && l.leaves.may != constexpr.False {
			question = constexpr.And(question, l.follows(l.leaves.may))
		}
	}
	if j.restricted || question.Has(constexpr.HasBound) {
		return nil, false
	}
	found := j.satisfy(constexpr.And(question, moderate(a, question)))
	if found.Answer != constexpr.Proved || j.folded(found.Model.Apply(question)) != constexpr.True {
		return nil, false
	}
	for l := range a.loop.andOuter {
		if l.leaves.may == constexpr.False {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(found.Model), func(b constexpr.Binding) bool { return b.Variable == l.variable })
		if j.satisfy(others.Apply(l.leftBefore(found.Model.Apply(l.variable)))).Answer != constexpr.Refuted {
			return nil, false
		}
	}
	return found.Model, true
}

// failsRegardless reports whether the access fails for all values that get past the last test that is not exact:
// in the first or in the last turn of the loops that start after that test.
func (j *judge) failsRegardless(a *access, fails *Term) bool {
	if fails.Has(constexpr.HasBound) {
		return false
	}
	for _, atEnd := range [...]bool{false, true} {
		given, goal := inOuterTurn(a.path, fails, atEnd)
		given = constexpr.And(given, moderate(a, constexpr.And(given, goal)))
		if j.satisfy(constexpr.And(given, constexpr.Not(goal))).Answer == constexpr.Refuted && j.satisfy(given).Answer == constexpr.Proved {
			return true
		}
	}
	return false
}

// inOuterTurn fixes the loops at the exact end of a path to their first or last turn. The tests of their variables
// join the goal, since another turn might fail where this one is not reached. The rest of the path is given.
func inOuterTurn(path *step, goal *Term, atEnd bool) (given, fixedGoal *Term) {
	var tests []*Term
	given = constexpr.True
	for s := range path.steps {
		if !s.isExact() {
			break
		}
		l := s.enters
		if path = s.before; l == nil {
			tests = append(tests, s.may)
			continue
		}
		turn := l.first()
		if atEnd && l.stride == nil && l.leaves.may == constexpr.False {
			turn = l.last()
		}
		for i, test := range tests {
			if l.at(turn, test) != test {
				goal, tests[i] = constexpr.And(test, goal), constexpr.True
			}
		}
		given, goal = l.at(turn, constexpr.And(s.may, given)), l.at(turn, goal)
	}
	slices.Reverse(tests)
	return constexpr.And(path.since(nil).may, constexpr.And(tests...), given), goal
}
