package extent

import (
	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// A call of constants is a constant, as it is in a type, so `0..half(N)` meets `[T; half(N)]`. It is opaque to the
// prover, but for the few functions of the library with which programs keep an index in range.

func isCall(n syntax.Node) bool { return n.Kind() == syntax.Call || n.Kind() == syntax.MethodCall }

// called returns a call whose arguments are all known as a term, or nil.
func (v *values) called(n syntax.Node, typ *Term) *Term {
	function, operands := v.facts.TargetOf(n.Callee()), []*Term(nil)
	if n.Kind() == syntax.MethodCall {
		function, operands = v.facts.TargetOf(n.Name()), append(operands, v.passed(n.Value()))
	}
	if function.Kind != model.ToDef || function.Def.Kind != resolve.Fn || len(operands) > 0 && operands[0] == nil {
		return nil
	}
	for _, argument := range n.Items() {
		if operands = append(operands, v.passed(argument)); operands[len(operands)-1] == nil {
			return nil
		}
	}
	call := constexpr.NewCall(typ, constexpr.NewValue(constexpr.NewFnDef(function.Def, function.Args...), constexpr.Bits{}), operands...)
	switch {
	case clampOf(call) != "":
	case call.Has(varying):
		return nil
	case !call.Has(constexpr.Open) && !function.Def.Library && !v.stencil:
		return nil // it may be a long computation that is meant for run time
	}
	return v.folded(call)
}

// passed returns the value of an argument that is passed as it is.
func (v *values) passed(n syntax.Node) *Term {
	if len(v.facts.AdjustmentsOf(n)) > 0 {
		return nil
	}
	return v.of(n)
}

// clampOf returns the name of the function if t is a call whose definition is linear by cases.
func clampOf(t *Term) string {
	if t.Form != constexpr.FunctionCall || len(t.Args) != 3 || t.Args[0].Type.Kind != constexpr.FnDef || !t.Type.Prim.IsInteger() {
		return ""
	}
	switch def := model.DefOf(t.Args[0].Type); {
	case !def.Library:
	case def.Name == "min", def.Name == "max":
		return def.Name
	case def.Name == "saturating_sub" || def.Name == "abs_diff":
		if t.Args[1].Type.Prim.IsUnsigned() {
			return def.Name
		}
	}
	return ""
}

// withDefinitions adds to a question what the calls in it come to.
func withDefinitions(question *Term) *Term {
	defined := map[*Term]bool{}
	constexpr.Walk(question, func(call *Term) bool {
		if name := clampOf(call); name != "" && !defined[call] && call.Has(constexpr.Open) {
			defined[call], question = true, constexpr.And(question, definition(name, call))
		}
		return call.Kind == constexpr.Expr
	})
	return question
}

func definition(name string, call *Term) *Term {
	a, b := call.Args[1], call.Args[2]
	ifBelow, otherwise := a, b
	switch name {
	case "max":
		ifBelow, otherwise = b, a
	case "saturating_sub":
		ifBelow, otherwise = constexpr.NewValue(call.Type, constexpr.Bits{}), constexpr.NewBinop(constexpr.OpSub, a, b)
	case "abs_diff":
		ifBelow, otherwise = constexpr.NewBinop(constexpr.OpSub, b, a), constexpr.NewBinop(constexpr.OpSub, a, b)
	}
	below := constexpr.NewBinop(constexpr.OpLt, a, b)
	cases := constexpr.Or(
		constexpr.And(below, constexpr.NewBinop(constexpr.OpEq, call, ifBelow)),
		constexpr.And(constexpr.Not(below), constexpr.NewBinop(constexpr.OpEq, call, otherwise)))
	// A call that is not made, because an argument has no value, must rule nothing out.
	if hasValue := constexpr.Requirement(call); hasValue != nil {
		return constexpr.Or(constexpr.Not(hasValue), cases)
	}
	return cases
}

// measured reads len() and is_empty().
func (v *values) measured(call syntax.Node) *Term {
	switch method := v.libraryMethod(call); method {
	case "len", "is_empty":
		length := v.lengthOf(call.Value())
		if length != nil && method == "is_empty" {
			return v.folded(constexpr.NewBinop(constexpr.OpEq, length, constexpr.NewUsize(0)))
		}
		return length
	}
	return nil
}

// contained reads `(start..end).contains(&value)`.
func (v *values) contained(call syntax.Node) *Term {
	if span := bare(call.Value()); span.Kind() == syntax.Range && call.At(0).Kind() == syntax.Borrow {
		return v.inRange(span, v.of(call.At(0).Value()))
	}
	return nil
}

// libraryMethod returns the name of the library's method that n calls, if it does.
func (v *values) libraryMethod(n syntax.Node) string {
	if def := v.facts.TargetOf(n.Name()).Def; n.Kind() == syntax.MethodCall && def != nil && def.Library {
		return def.Name
	}
	return ""
}
