package constexpr

import "strings"

// Context is what the prover may take for granted. Params, Placeholders and Bounds are its variables.
type Context struct {
	Oracle      Oracle
	Assumptions []*Term
}

// Answer is the outcome of a question to the prover.
type Answer uint8

// The answers.
const (
	Unknown Answer = iota
	Proved
	Refuted
)

// Verdict is an answer with its evidence.
type Verdict struct {
	Answer Answer
	// Model holds the values that refute a claim, or that satisfy a condition.
	Model Model
	// Reason says why the answer is Unknown, as a clause without a full stop.
	Reason string
}

// Binding gives a variable a value.
type Binding struct{ Variable, Value *Term }

// Model gives values to variables, in the order of their declaration. Answers are shared, so it must not be changed.
type Model []Binding

// String spells the model as in "N = 0, M = 1".
func (m Model) String() string {
	parts := make([]string, len(m))
	for i, binding := range m {
		parts[i] = binding.Variable.String() + " = " + binding.Value.String()
	}
	return strings.Join(parts, ", ")
}

// Apply replaces the model's variables in t by their values. It folds nothing.
func (m Model) Apply(t *Term) *Term {
	return Rewrite(t, Open, func(part *Term) *Term {
		for _, binding := range m {
			if binding.Variable == part {
				return binding.Value
			}
		}
		return nil
	})
}

// Equation says that two constants are equal.
type Equation struct{ Left, Right *Term }

// Solution is what a system of equations says of its unknowns.
type Solution struct {
	// Bindings are the unknowns that can have only one value. They must not be changed.
	Bindings []Binding
	// Condition must hold for a generic solution to exist. It is nil if there is nothing to prove.
	Condition *Term
	// Impossible is the index of an equation to blame if there is no solution, or else -1.
	Impossible int
}
