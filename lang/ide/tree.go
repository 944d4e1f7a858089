package ide

import (
	"cmp"
	"fmt"
	"strings"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

// maxTreeLines is the most lines that one constant's tree takes.
const maxTreeLines = 200

// ItemTrees is all that `tally tree FILE ITEM` prints: the ConstKind tree and the normal form of each constant in the
// item's signature. ITEM is a path such as `join`, `m::f` or `Buffer::new`.
func ItemTrees(s *workspace.Snapshot, path, name string) (string, error) {
	v := open(s, path)
	if v == nil {
		return "", fmt.Errorf("%s is not loaded", path)
	}
	var texts []string
	for _, def := range v.itemsNamed(name) {
		texts = append(texts, v.itemOf(def.Item).signatureTrees(nil))
	}
	if len(texts) == 0 {
		return "", fmt.Errorf("%s has no function, constant, type or trait called `%s`", path, name)
	}
	return strings.Join(texts, "\n"), nil
}

// itemsNamed returns the items that a path leads to from the file, which are several if impls share a member's name.
func (v *view) itemsNamed(path string) (defs []*resolve.Def) {
	module, segments := v.snapshot.Module(v.file.Source.Path), strings.Split(path, "::")
	if def := v.lookupPath(module, segments); def != nil && def.Item != nil && v.itemOf(def.Item).isChecked() {
		return []*resolve.Def{def}
	}
	last := len(segments) - 1
	owner := v.lookupPath(module, segments[:last])
	if owner == nil {
		return nil
	}
	for _, container := range append(v.implsFor(owner), entity{def: owner}) {
		for _, member := range v.db.Members(container.def) {
			if member.Name == segments[last] {
				defs = append(defs, member)
			}
		}
	}
	return defs
}

// ConstTree shows, as plain text, the ConstKind tree and the evaluation of the constant at an offset. On a use of a
// generic item it shows the constants of that item's signature with the arguments of the use, and elsewhere in an
// item those of its own.
func ConstTree(s *workspace.Snapshot, path string, offset int) (string, bool) {
	it, n := nodeAt(s, path, offset)
	if it == nil || !it.isChecked() {
		return "", false
	}
	if call := n; call.Kind() == syntax.Call || call.Kind() == syntax.MethodCall {
		n = cmp.Or(calleeOf(call), call)
	}
	if target := it.targetOf(n); target.Kind == model.ToDef && len(target.Args) > 0 && target.Def.Item != nil {
		if used := it.itemOf(target.Def.Item); len(used.signatureConstants()) > 0 &&
			len(target.Args) == len(it.db.Generics(used.def).Params) {
			return used.signatureTrees(&use{it, target.Args}), true
		}
	}
	if constant := it.constantAround(n); constant.Exists() {
		var out strings.Builder
		it.writeConstant(&out, constant, nil)
		return out.String(), true
	}
	if e := it.used(n); e.is(resolve.Const) || e.is(resolve.Static) {
		it = it.itemOf(e.def.Item)
	}
	return it.signatureTrees(nil), true
}

// use is the generic arguments with which an item uses another.
type use struct {
	by   *item
	args []*term
}

// signatureConstants returns the whole constants in the item's header, and its initializer if it has one.
func (it *item) signatureConstants() (constants []syntax.Node) {
	for n := range descendants(it.root) {
		if n == it.root.Body() && it.root.Kind() == syntax.Fn {
			break
		}
		if it.isWholeConstant(n) && (len(constants) == 0 || !constants[len(constants)-1].Contains(n)) {
			constants = append(constants, n)
		}
	}
	return constants
}

func (it *item) signatureTrees(at *use) string {
	var out strings.Builder
	out.WriteString(whereabouts(it.def) + fullHeader(it.root) + "\n")
	constants := it.signatureConstants()
	if len(constants) == 0 {
		out.WriteString("\nIts signature holds no constants.\n")
	}
	shown := map[string]bool{}
	for _, constant := range constants {
		if text := unbraced(constant).Text(); !shown[text] {
			shown[text] = true
			out.WriteString("\n")
			it.writeConstant(&out, constant, at)
		}
	}
	return out.String()
}

func (it *item) writeConstant(out *strings.Builder, n syntax.Node, at *use) {
	fmt.Fprintf(out, "%s\n", excerpt(unbraced(n)))
	if t := it.genericTerm(n); t != nil {
		writeTree(out, t)
		fmt.Fprintf(out, "  normal form: %s\n", it.normalForm(t))
		if condition := constexpr.Requirement(t); condition != nil {
			fmt.Fprintf(out, "  requires: %s\n", condition)
		}
		if at != nil {
			writeSteps(out, at.by.termSteps(t, at.args))
		}
		return
	}
	switch o := it.evaluate(n); {
	case o.value != nil:
		if t, failure := o.value.Term(); failure == nil {
			writeTree(out, t)
		}
		fmt.Fprintf(out, "  normal form: %s\n", o.value.Debug(valueWidth))
	case n == it.root.Body() && !o.exists() && !it.factsOf(n).Broken:
		out.WriteString("  is an ordinary body, which has no tree: it is evaluated for each instance\n")
	case it.constantOf(n) != nil && !it.constantOf(n).Has(constexpr.HasError):
		writeTree(out, it.constantOf(n))
	default:
		writeTree(out, constexpr.Invalid)
	}
	writeSteps(out, it.syntaxSteps(n))
}

func writeTree(out *strings.Builder, t *term) {
	lines := 0
	var write func(t *term, lead, indent string)
	write = func(t *term, lead, indent string) {
		out.WriteString(lead + describeNode(t) + "\n")
		for i, arg := range t.Args {
			if lines++; lines > maxTreeLines || !t.IsConst() || t.Type.Prim == constexpr.Str {
				return
			}
			if i == len(t.Args)-1 {
				write(arg, indent+"└─ ", indent+"   ")
			} else {
				write(arg, indent+"├─ ", indent+"│  ")
			}
		}
	}
	if write(t, "  ", "  "); lines > maxTreeLines {
		out.WriteString("  …\n")
	}
}

var (
	constKinds = [...]string{"Param", "Infer", "Bound", "Placeholder", "Value", "Branch", "Named", "Expr", "Error"}
	exprForms  = [...]string{
		constexpr.Binop: "Binop", constexpr.UnaryOp: "UnaryOp",
		constexpr.FunctionCall: "FunctionCall", constexpr.Cast: "Cast",
	}
)

// describeNode returns the line of a term in a tree, which leaves its children out.
func describeNode(t *term) string {
	if t.Kind == constexpr.Error {
		return constKinds[t.Kind]
	}
	if !t.IsConst() {
		return "type " + t.String()
	}
	var detail string
	switch {
	case t.Type.Kind == constexpr.FnDef:
		return "Value " + t.String() + " (a function)"
	case t.Kind == constexpr.Expr && t.Op != constexpr.OpNone:
		detail = " " + exprForms[t.Form] + "(" + t.Op.String() + t.Name + ")"
	case t.Kind == constexpr.Expr:
		detail = " " + exprForms[t.Form]
	case t.Symbol != nil:
		detail = " " + t.Symbol.SymbolName()
	case t.Kind != constexpr.Branch || t.Type.Prim == constexpr.Str:
		detail = " " + shorten(t.String(), valueWidth)
	}
	return constKinds[t.Kind] + detail + ": " + t.Type.String()
}
