package model

import (
	"strings"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// shownFrames is how many frames of a call stack are shown at each of its ends.
const shownFrames = 8

// String spells the predicate as a where-clause.
func (p Predicate) String() string {
	var binder string
	if len(p.Binder) > 0 {
		variables := make([]string, len(p.Binder))
		for i, variable := range p.Binder {
			variables[i] = "const " + variable.Name + ": " + variable.Type.String()
		}
		binder = "for<" + strings.Join(variables, ", ") + "> "
	}
	switch {
	case p.Kind == Implements:
		return binder + p.Args[0].String() + ": " + TraitName(p.Def, p.Args)
	case p.Kind == Projects:
		return binder + constexpr.NewProjection(p.Def, p.Args...).String() + " == " + p.Term.String()
	case p.Condition != nil:
		return "const { " + p.Condition.String() + " }"
	}
	return constexpr.NewArray(constexpr.Unit, p.Term).String() + ":"
}

// TraitName spells a trait with its arguments, of which the first, Self, is left out.
func TraitName(trait *resolve.Def, args []*Term) string {
	if IsCallTrait(trait) && args[1].Kind == constexpr.Tuple {
		return trait.Name + strings.Replace(args[1].String(), ",)", ")", 1)
	}
	if trait.Library && len(args) == 2 && args[0] == args[1] {
		return trait.Name
	}
	return Applied(trait, args[1:])
}

// Applied spells an item with generic arguments, as in Name<u8, 3>.
func Applied(def *resolve.Def, args []*Term) string { return constexpr.NewAdt(def, args...).String() }

// IsCallTrait reports whether a trait is Fn, FnMut or FnOnce.
func IsCallTrait(trait *resolve.Def) bool {
	return trait.Lang == resolve.LangFn || trait.Lang == resolve.LangFnMut || trait.Lang == resolve.LangFnOnce
}

// Is reports whether a type is the library's struct or enum item.
func Is(t *Term, item resolve.LangItem) bool { return t.Kind == constexpr.Adt && DefOf(t).Lang == item }

// Diagnose returns the failure as an error at its outermost expression, or else at fallback. It returns nil for a
// failure that is Reported.
func (f *Failure) Diagnose(fallback syntax.Node) *diag.Diagnostic {
	if len(f.Stack) == 0 || f.Stack[0].Def != nil && f.Stack[0].Def.Library {
		return f.DiagnoseAt(fallback)
	}
	inner := Failure{Code: f.Code, Message: f.Message, Stack: f.Stack[1:]}
	return inner.DiagnoseAt(f.Stack[0].Node)
}

// DiagnoseAt returns the failure as an error at a use, with the whole stack as related places.
func (f *Failure) DiagnoseAt(use syntax.Node) *diag.Diagnostic {
	if f.Reported() {
		return nil
	}
	d := diag.Errorf(f.Code, use, "evaluation failed: %s", f.Message)
	var frames []Frame
	for _, frame := range f.Stack {
		if frame.Def != nil && !frame.Def.Library {
			frames = append(frames, frame)
		}
	}
	for i, frame := range frames {
		switch {
		case i == len(frames)-1:
			d.Relatef(frame.Node, "it fails here, in `%s`", frame.Def.Name)
		case i < shownFrames || i >= len(frames)-shownFrames:
			d.Relatef(frame.Node, "through this call in `%s`", frame.Def.Name)
		case i == shownFrames:
			d.Notef("%d calls in the middle of the stack are not shown", len(frames)-2*shownFrames)
		}
	}
	return d
}
