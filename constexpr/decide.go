package constexpr

import (
	"errors"
	"fmt"
	"slices"

	"tally/constexpr/linear"
)

// Bounds on how often a model is corrected, and on the candidates for a witness, which may run the user's functions.
const (
	mostRounds     = 40
	mostCandidates = 27
)

// search looks for a model of the goal, and corrects it until it respects products and opaque terms as far as
// they are understood. Unsatisfiable is certain; Satisfiable only means that no contradiction was found.
func (e *encoder) search(goal formula) (model linear.Model, status linear.Status) {
	for range mostRounds {
		if model, status = e.solve(goal); status != linear.Satisfiable {
			break
		}
		if !e.correctApplications(model) && !e.correctProducts(model) && !e.evaluateForced(goal, model) {
			break
		}
	}
	return model, status
}

// decide says whether conditions can all be true: Refuted if not, and Proved, if a witness is wanted, with values
// for which they evaluate to true.
func decide(conditions []*Term, oracle Oracle, wantWitness bool) Verdict {
	e := newEncoder(oracle)
	goal := e.allHold(conditions)
	switch _, status := e.search(goal); {
	case status == linear.Unsatisfiable:
		return Verdict{Answer: Refuted}
	case !wantWitness:
		return Verdict{}
	}
	reason := e.obstacle()
	if e.budget < 0 {
		return guess(conditions, oracle, reason)
	}
	for _, variable := range variablesOf(conditions...) {
		if variable.IsConst() {
			e.encode(variable)
		}
	}
	if model, found := e.witness(goal, conditions); found {
		return Verdict{Answer: Proved, Model: model}
	}
	return Verdict{Reason: reason}
}

// guess tries zeros and ones, for conditions that are too large for the prover.
func guess(conditions []*Term, oracle Oracle, reason string) Verdict {
	variables := slices.DeleteFunc(variablesOf(conditions...), func(t *Term) bool { return !t.IsConst() || !t.Type.Prim.isDiscrete() })
	const tries = 8
	for pattern := range uint64(tries) {
		values := make(Model, len(variables))
		for i, variable := range variables {
			values[i] = Binding{variable, NewValue(variable.Type, Bits{Lo: pattern >> (len(variables) - 1 - i) & 1})}
		}
		if answer := confirm(conditions, values, oracle); answer == Proved {
			return Verdict{Answer: Proved, Model: values}
		} else if answer == Unknown {
			break
		}
	}
	return Verdict{Reason: reason}
}

func (e *encoder) allHold(conditions []*Term) formula {
	parts := make([]formula, len(conditions))
	for i, condition := range conditions {
		parts[i] = e.holds(condition)
	}
	return linear.All(parts...)
}

// obstacle says what most likely keeps a question open.
func (e *encoder) obstacle() string {
	if i := slices.IndexFunc(e.all, func(a *application) bool { return a.term != nil }); i >= 0 {
		return fmt.Sprintf("`%s` is opaque while it is generic: only the assumptions say anything about its value", e.all[i].term)
	}
	switch {
	case len(e.monomials) > 0:
		return "it depends on a product of parameters, or a division by one, which the prover understands only in part"
	case e.budget < 0:
		return "the question is too large: the prover ran out of steps"
	}
	return "the prover found neither a proof nor values that show otherwise"
}

// witness looks for the smallest values of the variables for which the conditions, as written, evaluate to true.
func (e *encoder) witness(goal formula, conditions []*Term) (Model, bool) {
	e.budget = stepsForEach
	slices.SortFunc(e.variables, compareAtoms)
	var slots []polynomial
	var columns []linear.Var
	for _, variable := range e.variables {
		slots = append(slots, e.encode(variable).slots...)
	}
	for _, slot := range slots {
		columns = append(columns, linear.Var(slot.atom().Index))
	}
	for _, condition := range conditions {
		goal = linear.All(goal, e.defined(condition))
	}
	pinned := linear.True
	for range mostCandidates {
		model, status := e.solve(linear.All(goal, pinned))
		if status != linear.Satisfiable {
			if pinned == linear.True {
				break
			}
			pinned = linear.True
			continue
		}
		model = linear.Smallest(e.withFacts(linear.All(goal, pinned)), model, columns, &e.budget)
		values := e.valuesIn(model)
		switch confirm(conditions, values, e.oracle) {
		case Proved:
			return values, true
		case Unknown:
			return nil, false
		}
		e.assert(e.agree(slots, e.valuesOf(slots, model), false))
		e.correctApplications(model)
		e.correctProducts(model)
		// With the calls' true results known, the other variables get a chance to fit them.
		if known := e.evaluateAt(model, e.anyValue); known != nil {
			pinned = linear.All(pinned, known)
		}
	}
	return nil, false
}

func (e *encoder) anyValue(t *Term, numbers []polynomial) *Term {
	return e.decode(e.of(t.Type), numbers, someValue)
}

// valuesIn reads the variables' values from a model, leaving out those that it cannot spell.
func (e *encoder) valuesIn(model linear.Model) (values Model) {
	for _, variable := range e.variables {
		if value := e.anyValue(variable, e.valuesOf(e.encode(variable).slots, model)); value != nil {
			values = append(values, Binding{variable, value})
		}
	}
	return values
}

// confirm evaluates conditions. It is Unknown where trying other values would not help.
func confirm(conditions []*Term, values Model, oracle Oracle) Answer {
	switch value, failure := (Context{Oracle: oracle}).unfolded(values.Apply(And(conditions...))); {
	case value == True:
		return Proved
	case value == False || failure != nil && !isCostly(failure.Cause):
		return Refuted
	}
	return Unknown
}

// Costly is an error of an [Oracle] that can tell that the evaluation ran into a limit. The search for a
// counterexample stops at such an error, as the next values would likely take as long.
type Costly interface{ IsCostly() bool }

func isCostly(err error) bool {
	var costly Costly
	return errors.As(err, &costly) && costly.IsCostly()
}

// variablesOf lists the parameters and unknowns in terms, constants and types alike, each once.
func variablesOf(terms ...*Term) (variables []*Term) {
	Walk(NewTuple(terms...), func(part *Term) bool {
		if part.isVariable() {
			variables = append(variables, part)
		}
		return part.Has(Open)
	})
	slices.SortFunc(variables, compareAtoms)
	return slices.Compact(variables)
}
