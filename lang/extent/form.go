package extent

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/syntax"
)

// form is an index as it is written: a sum, taken apart through parentheses and casts.
type form struct {
	// shift adds up the constant operands. unknownShift means that the value of one is not known.
	shift        affine
	unknownShift bool
	// variables are the loop variables that are added, and tables the reads of arrays that are.
	variables, tables []syntax.Node
	// others counts the remaining operands, and constants those in shift.
	others, constants int
	// visited counts the nodes that were looked at.
	visited int
}

// formOf takes an index apart. Outside a stencil, it also looks into the values of variables.
func (v *values) formOf(index syntax.Node) (f form) {
	v.addOperand(&f, index, 1)
	return f
}

func (v *values) addOperand(f *form, n syntax.Node, sign int64) {
	l, isBuiltIn := v.localOf(n), v.facts.TargetOf(n).Kind == model.NoTarget
	f.visited++
	switch kind := n.Kind(); {
	case f.visited > maxTermSize:
		f.others++
	case kind == syntax.Paren, kind == syntax.Cast && !v.isConstant(n), kind == syntax.Block && n.Len() == 0:
		v.addOperand(f, n.Value(), sign)
	case kind == syntax.Binary && isBuiltIn && n.Op() == constexpr.OpAdd:
		v.addOperand(f, n.Left(), sign)
		v.addOperand(f, n.Right(), sign)
	case kind == syntax.Binary && isBuiltIn && n.Op() == constexpr.OpSub:
		v.addOperand(f, n.Left(), sign)
		v.addOperand(f, n.Right(), -sign)
	case l != nil && l.source.Exists() && !v.stencil:
		v.addOperand(f, l.source, sign)
	case v.isConstant(n):
		f.constants++
		if value := v.of(n); value != nil {
			f.shift = f.shift.PlusTimes(sign, affineOf(value))
		} else {
			f.unknownShift = true
		}
	case sign > 0 && l != nil && l.loop != nil:
		f.variables = append(f.variables, n)
	case sign > 0 && kind == syntax.Index:
		f.tables = append(f.tables, n)
	default:
		f.others++
	}
}

// isConstant reports whether an expression reads no variable, other than for the length of an array.
func (v *values) isConstant(n syntax.Node) bool {
	if v.facts.TargetOf(n).Kind == model.ToLocal || n.Kind() == syntax.Range {
		return false
	}
	if n.Kind() == syntax.MethodCall {
		if length := v.measured(n); length != nil {
			return !length.Has(constexpr.HasBound)
		}
	}
	for child := range n.Children() {
		if !v.isConstant(child) {
			return false
		}
	}
	return true
}

// varying counts the operands that are no constants.
func (f form) varying() int { return len(f.variables) + len(f.tables) + f.others }

// fault names what keeps an index from being a constant or an offset. It is empty if nothing does.
func (v *values) fault(f form) string {
	switch {
	case len(f.tables) > 1:
		return "adds two indirections"
	case len(f.tables) == 1 && f.varying() > 1:
		return "adds something other than a constant to an indirection"
	case len(f.variables) > 1:
		return "adds two loop variables"
	case f.others > 0:
		return "is neither a constant nor a loop variable plus a constant"
	case len(f.tables) == 0:
		return ""
	}
	switch inner := v.formOf(f.tables[0].Right()); {
	case len(inner.tables) > 0:
		return "has an indirection inside an indirection"
	case len(inner.variables) != 1 || inner.varying() > 1:
		return "has an indirection by something other than a loop variable"
	case inner.constants > 0:
		return "has a shift inside its indirection"
	case bare(f.tables[0].Value()).Kind() == syntax.Index:
		return "has an indirection with two indices"
	}
	return ""
}

// offsetOf returns the offset that an index is written as, if it is one.
func (v *values) offsetOf(f form) (offset constexpr.Offset, ok bool) {
	if f.varying() != 1 || f.unknownShift || v.fault(f) != "" {
		return offset, false
	}
	if len(f.tables) == 1 {
		offset = constexpr.Indirect(quote(f.tables[0].Value()))
	}
	return offset.Shifted(f.shift), true
}

// checkInStencil holds an access to the forms that a stencil allows, and a direct one to its bounds.
func (j *judge) checkInStencil(a *access) *diag.Diagnostic {
	f := j.formOf(a.node.Right())
	fault := j.fault(f)
	if fault == "" && len(f.tables) > 0 && a.mode&writes != 0 {
		fault = "makes a write go through an indirection"
	}
	isReported := a.within != nil && a.within.illegal
	a.illegal = isReported || fault != ""
	switch {
	case fault != "" && !isReported:
		return diag.Errorf(diag.IllegalIndirection, a.node.Right(), "the index `%s` %s", quote(a.node.Right()), fault).
			Labelf("not allowed in a `#[stencil]` function").
			Helpf("write a constant, `k + c`, or in a read `nbh[k] + c`, where `k` is a loop variable and `c` a constant")
	case fault != "" || len(f.tables) > 0:
		return nil
	}
	if v := j.decide(a); v.bounds != InRange {
		return j.report(a, v)
	}
	return nil
}

// bare returns the place under parentheses, borrows and dereferences.
func bare(n syntax.Node) syntax.Node {
	for n.Kind() == syntax.Paren || n.Kind() == syntax.Borrow || n.Op() == constexpr.OpDeref {
		n = n.Value()
	}
	return n
}
