package ide

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/lower"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

// valueWidth is the number of bytes after which a hover cuts a value short.
const valueWidth = 400

// expression tells the value of an expression, or its normal form if it is generic, or else its type.
func (h *hover) expression(n syntax.Node) {
	if n.Kind() == syntax.Name {
		n = n.Parent() // a macro
	} else if n.Parent().Kind() == syntax.Unary && isLiteral(n) && n.Parent().Op() == constexpr.OpNeg {
		n = n.Parent() // -128 has a value as an i8, and 128 has none
	}
	if t := h.genericTerm(n); t != nil {
		h.code(excerpt(unbraced(n)) + ": " + t.Type.String())
		h.generic(t)
		return
	}
	typ := h.typeOf(n)
	if !h.isExpression(n) || typ == constexpr.Unit || typ.Has(constexpr.HasError) {
		return
	}
	switch o := h.evaluate(n); {
	case isLiteral(n) && o.value != nil:
		h.code(o.value.Debug(valueWidth) + ": " + typ.String() + hexComment(o))
	case n.Kind() != syntax.Block || h.isWholeConstant(n):
		h.valued(excerpt(unbraced(n))+": "+h.worked(typ).String(), o)
	}
}

// generic tells the normal form of a generic constant, and what it requires.
func (h *hover) generic(t *term) {
	if normal := h.normalForm(t); normal.String() != t.String() {
		h.sayf("Normal form: %s", h.quote(normal.String()))
	} else if t.Kind == constexpr.Expr {
		h.sayf("This is its normal form.")
	}
	if condition := constexpr.Requirement(t); condition != nil {
		h.sayf("Requires %s", h.quote(condition.String()))
	}
}

// valued shows a declaration or an expression with its value, or says why it has none.
func (h *hover) valued(subject string, o outcome) {
	if o.value == nil {
		h.code(subject)
		h.failed(o)
		return
	}
	subject, where, hasWhere := strings.Cut(subject, "\nwhere")
	text := subject + " = " + o.value.Debug(valueWidth) + hexComment(o)
	if hasWhere {
		text += "\nwhere" + where
	}
	h.code(text)
	if bytes := o.value.HeapBytes(); bytes > 0 {
		h.sayf("Holds %s on the heap.", lower.Count(int(bytes), "byte"))
	}
}

func hexComment(o outcome) string {
	if hex := hexOf(o.value); hex != "" {
		return " // " + hex
	}
	return ""
}

func (h *hover) failed(o outcome) {
	switch {
	case o.failure == nil:
	case o.failure == workspace.Pending:
		h.sayf("Its value is still being worked out.")
	case o.failure.Reported():
		h.spoilt(o.subject)
	default:
		h.sayf("Its evaluation fails:")
		h.verbatim(shorten(o.failure.Message, valueWidth) + failingPlace(o))
	}
}

// spoilt tells the error that leaves some code without a value.
func (h *hover) spoilt(code syntax.Node) {
	culprit, d := h.firstError(code)
	switch {
	case d == nil:
		h.sayf("It has no value, because of an error in something that it uses.")
		return
	case culprit.Item() == code.Item():
		h.sayf("It has no value, because of this error:")
	default:
		h.sayf("It has no value, because of an error in %s:", h.quote(titleOf(culprit)))
	}
	h.verbatim(shorten(d.Message, valueWidth))
}

// firstError returns the nearest error in some code or in the items that it reaches, and the item that has it.
func (v *view) firstError(code syntax.Node) (syntax.Node, *diag.Diagnostic) {
	const farthest = 1000
	diagnostics, seen := map[string][]*diag.Diagnostic{}, map[*syntax.Item]bool{nil: true}
	for queue := []syntax.Node{code}; len(queue) > 0 && len(seen) < farthest; queue = queue[1:] {
		span, it := queue[0].Span(), v.itemOf(queue[0].Item())
		path := span.File.Path
		if _, known := diagnostics[path]; !known {
			diagnostics[path] = v.snapshot.Diagnostics(path)
		}
		for _, d := range diagnostics[path] {
			if d.Severity == diag.Error && touches(d.Place.Span(), span.Start, span.End) {
				return it.root, d
			}
		}
		for n := range descendants(queue[0]) {
			def := it.served(n, it.used(n)).def
			if def != nil && !def.Library && def.Kind != resolve.Module && !seen[def.Item] {
				seen[def.Item], queue = true, append(queue, def.Item.Root())
			}
		}
	}
	return syntax.Node{}, nil
}

// failingPlace names the innermost expression of the user's that was being evaluated.
func failingPlace(o outcome) string {
	for _, frame := range slices.Backward(o.failure.Stack) {
		if frame.Def != nil && !frame.Def.Library && frame.Node.Exists() {
			span := frame.Node.Span()
			line, _ := span.File.Position(span.Start)
			return fmt.Sprintf("\nat %s (%s:%d)", excerpt(frame.Node), filepath.Base(span.File.Path), line)
		}
	}
	return ""
}
