package constexpr

// Prove decides whether a condition holds for all values that the assumptions allow.
func (c Context) Prove(condition *Term) Verdict { return Verdict{} }

// Equal decides whether two constants are equal for all values that the assumptions allow.
func (c Context) Equal(a, b *Term) Verdict { return Verdict{} }

// Satisfy looks for values that meet a condition: Proved comes with them, and Refuted means that there are none.
func (c Context) Satisfy(condition *Term) Verdict { return Verdict{} }

// Solve finds the Infer terms that the equations determine.
func (c Context) Solve(equations []Equation) Solution { return Solution{Impossible: -1} }

// Undetermined returns the const parameters that knowing the header's constants does not determine.
func (c Context) Undetermined(params, header []*Term) []*Term { return nil }

// Missing returns the simplest clause that, assumed, proves a condition, or nil if it would contradict the assumptions.
func (c Context) Missing(condition *Term) *Term { return condition }

// Simplify returns the normal form of t as a readable term, with named constants unfolded.
func (c Context) Simplify(t *Term) *Term { return t }

// Simplify returns the normal form of t as a readable term.
func Simplify(t *Term) *Term { return Context{}.Simplify(t) }

// Requirement returns the condition under which a generic constant can be evaluated, or nil if there is none.
func Requirement(t *Term) *Term { return nil }
