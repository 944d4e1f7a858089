package infer

import (
	"slices"
	"strings"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/lower"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// mismatch reports an expression of the wrong type, with advice. It returns nil if an earlier error is to blame.
func (c *Checker) mismatch(at syntax.Node, expected, found *Term) *diag.Diagnostic {
	at = tailOf(at)
	d := c.differ(at, expected, found)
	if d != nil && c.mayAdvise() {
		a := advice{c, d, at, c.Solver.Final(expected), c.Solver.Final(found)}
		_ = a.onForm() || a.onScalars() || a.onPointers() || a.onWrappers() || a.onFunctions()
	}
	return d
}

// differ reports that two types differ, or returns nil if an earlier error is to blame.
func (c *Checker) differ(at syntax.Node, expected, found *Term) *diag.Diagnostic {
	c.Solver.Select()
	expected, found = c.Solver.Final(expected), c.Solver.Final(found)
	if (expected.Flags|found.Flags)&constexpr.HasError != 0 {
		c.Excuse()
		return nil
	}
	return c.Errorf(diag.TypeMismatch, at, "expected `%s`, found `%s`", expected, found)
}

// mayAdvise is false once a body has more errors than anyone reads, since advice is costly.
func (c *Checker) mayAdvise() bool {
	const advised = 200
	return len(c.Facts.Diagnostics) <= advised
}

// couldBe reports whether two types can be made the same.
func (c *Checker) couldBe(a, b *Term) bool {
	return c.Solver.Try(func() bool { return c.Solver.Equate(syntax.Node{}, a, b) }) != traits.Impossible
}

func (c *Checker) mayImplement(trait resolve.LangItem, t *Term) bool {
	return c.Solver.MayImplement(resolve.Lang(trait), t) != traits.Impossible
}

// tailOf returns the expression that gives a block its value.
func tailOf(n syntax.Node) syntax.Node {
	if n.Kind() == syntax.Block && n.Value().Exists() {
		return n.Value()
	}
	return n
}

// advice guesses what was meant by an expression of the wrong type. Each method reports whether it had a guess.
type advice struct {
	c               *Checker
	d               *diag.Diagnostic
	at              syntax.Node
	expected, found *Term
}

func (a advice) help(format string, args ...any) bool {
	a.d.Helpf(format, args...)
	return true
}

// mend gives help, and a fix that puts text around the expression.
func (a advice) mend(before, after, help string) bool {
	parent := a.at.Parent()
	if parent.Kind() != syntax.List && parent.Kind() != syntax.Format && !parent.Is(syntax.Shorthand) && a.at.Kind() != syntax.Return {
		if !isOperand(a.at) && !strings.HasSuffix(before, "(") {
			before, after = before+"(", ")"+after
		}
		edits := []diag.Edit{{Place: a.at.Before(), Text: before}, {Place: a.at.After(), Text: after}}
		a.d.WithFix(strings.ToUpper(help[:1])+help[1:], slices.DeleteFunc(edits, func(e diag.Edit) bool { return e.Text == "" })...)
	}
	return a.help("%s", help)
}

// isOperand reports whether an expression binds more tightly than any operator.
func isOperand(n syntax.Node) bool {
	switch n.Kind() {
	case syntax.Name, syntax.Path, syntax.Call, syntax.MethodCall, syntax.Field, syntax.Index, syntax.Try, syntax.VecList, syntax.VecRepeat:
		return true
	}
	return n.Kind() >= syntax.Int && n.Kind() <= syntax.StructLit
}

// onForm looks at the kind of expression, and at where it stands.
func (a advice) onForm() bool {
	parent, root := a.at.Parent(), a.at.Tree().Root()
	switch kind := a.at.Kind(); {
	case kind == syntax.Assign && a.at.Op() == constexpr.OpNone && a.expected == boolType:
		return a.help("compare with `==`; `=` assigns")
	case kind == syntax.For || kind == syntax.While:
		return a.help("this loop has no value, and may not run at all: add a value after it")
	case kind == syntax.Return:
		return a.help("give `return` a value")
	case kind == syntax.MethodCall && a.found == constexpr.Unit:
		return a.help("`%s` gives no value: call it as a statement of its own", a.at.Name().Text())
	case a.expected == constexpr.Unit && parent.Kind() == syntax.Closure:
		return a.help("this closure must give no value: drop it, as in `{ ..; }`")
	case a.expected == constexpr.Unit && parent == root.Body() && root.Kind() == syntax.Fn && !root.Type().Exists():
		return a.help("declare the function's result with `->`, or drop the value with `;`")
	case a.expected == constexpr.Unit && parent.Kind() == syntax.Block:
		return a.help("drop the value with `;`, or leave with it by `return`")
	case parent.Op().IsComparison() && a.expected.Kind == constexpr.Ref && isScalar(a.found) && a.c.couldBe(referent(a.expected), a.found):
		a.at = parent.Left()
		return a.mend(strings.Repeat("*", a.c.referenceDepth(a.expected)), "", "dereference the left side with `*`")
	case parent.Kind() == syntax.Assign && a.expected.Kind == constexpr.Ref && a.expected.Mutable && a.c.couldBe(a.expected.Elem(), a.found):
		a.at = parent.Left()
		return a.mend("*", "", "assign through the reference, with `*`")
	}
	return false
}

func (a advice) onScalars() bool {
	isText := func(t *Term) bool { return t.Kind == constexpr.Ref && t.Elem().Prim == constexpr.Str }
	switch kind := a.at.Kind(); {
	case traits.IsFloat(a.expected) && kind == syntax.Int && strings.Trim(a.at.Text(), "0123456789_") == "":
		return a.mend("", ".0", "write it as a float: `"+a.at.Text()+".0`")
	case a.expected.Prim == constexpr.Char && kind == syntax.String:
		return a.help("a `char` is written in single quotes")
	case isText(a.expected) && kind == syntax.Char:
		return a.help("a string is written in double quotes")
	case a.expected.Prim == constexpr.U8 && kind == syntax.Char:
		return a.help("a byte is written with a `b`: `b%s`", a.at.Text())
	case a.found == boolType && model.Is(a.expected, resolve.LangOrdering):
		return a.help("compare with `a.cmp(b)`, which gives an `Ordering`")
	case a.expected == boolType && traits.IsInteger(a.found):
		return a.help("a number is not a condition: compare it, as in `!= 0`")
	case a.expected.Prim.IsNumber() && a.found.Prim.IsNumber(), a.expected.Prim.IsInteger() && isScalar(a.found):
		cast := "as " + a.expected.String()
		if outer := a.at.Parent().Parent().Op(); outer == constexpr.OpLt || outer == constexpr.OpShl {
			return a.help("convert it with `%s`", cast) // The `<` would read as the start of generic arguments.
		}
		return a.mend("", " "+cast, "convert it with `"+cast+"`")
	case isScalar(a.expected) && isScalar(a.found) && traits.IsFloat(a.expected) != traits.IsFloat(a.found):
		return a.help("integers and floats do not mix: convert one of them with `as`")
	}
	return false
}

func (a advice) onPointers() bool {
	if a.expected.Kind == constexpr.Ref && slices.ContainsFunc(a.c.stepsOf(a.found), func(t *Term) bool { return a.c.couldBe(a.expected.Elem(), t) }) {
		switch {
		case !a.expected.Mutable:
			return a.mend("&", "", "borrow it with `&`")
		case a.found.Kind == constexpr.Ref:
			return a.help("a `&` reference cannot become `&mut`: borrow with `&mut` from the start")
		}
		return a.mend("&mut ", "", "borrow it with `&mut`")
	}
	target := traits.Pointee(a.found)
	if target == nil || !a.c.couldBe(a.expected, target) {
		return a.onSequences()
	}
	switch {
	case a.at.Kind() == syntax.Borrow:
		return a.help("remove the `&`")
	case a.found.Kind != constexpr.Ref || a.c.mayImplement(resolve.LangCopy, target):
		return a.mend("*", "", "dereference it with `*`")
	case a.c.mayImplement(resolve.LangClone, target):
		return a.mend("", ".clone()", "copy it with `.clone()`")
	}
	return a.help("`%s` does not implement `Clone`, so a reference cannot give one", target)
}

func (a advice) onSequences() bool {
	steps := a.c.stepsOf(a.found)
	switch last := steps[len(steps)-1]; {
	case !model.Is(a.expected, resolve.LangVec):
	case last.Kind == constexpr.Slice && a.c.couldBe(a.expected.Args[0], last.Elem()):
		return a.mend("", ".to_vec()", "copy it into a vector with `.to_vec()`")
	case a.c.isIterator(a.found):
		return a.help("gather the items with `.collect()`")
	}
	return false
}

func (a advice) onWrappers() bool {
	holds := func(outer *Term, item resolve.LangItem, inner *Term) bool {
		return model.Is(outer, item) && a.c.couldBe(outer.Args[0], inner)
	}
	switch {
	case holds(a.expected, resolve.LangOption, a.found):
		return a.mend("Some(", ")", "wrap it in `Some`")
	case holds(a.expected, resolve.LangResult, a.found):
		return a.mend("Ok(", ")", "wrap it in `Ok`")
	case holds(a.expected, resolve.LangBox, a.found):
		return a.mend("Box::new(", ")", "put it in a box with `Box::new`")
	case holds(a.found, resolve.LangOption, a.expected), holds(a.found, resolve.LangResult, a.expected):
		return a.help(unwrapping, model.DefOf(a.found).Name)
	}
	return false
}

const unwrapping = "take the value out of the `%s` first, with `?`, `match` or `unwrap`"

func (a advice) onFunctions() bool {
	switch signature := a.c.Solver.SignatureOf(a.found); {
	case a.found.Kind == constexpr.Projection && a.expected.Kind == constexpr.Param:
		item := model.DefOf(a.found)
		return a.help("state it in the bound: `%s: %s<%s = %s>`", a.found.Args[0], item.Parent.Name, item.Name, a.expected)
	case signature == nil:
		return false
	case a.expected.Kind == constexpr.Closure || a.expected.Kind == constexpr.FnDef:
		return a.help("each function and closure has a type of its own; those that capture nothing can share a `fn` pointer")
	case a.expected.Kind == constexpr.FnPtr && a.found.Kind == constexpr.Closure && !a.c.isPlainFunction(a.found):
		return a.help("a closure that captures a variable cannot be a `fn` pointer; take it as `impl Fn`")
	case a.expected.Kind == constexpr.FnPtr && a.found.Kind == constexpr.FnDef:
		a.d.Notef("its signature is `%s`", a.c.Solver.Final(signature))
		return true
	case a.at.Kind() == syntax.Closure:
		return a.help("a value is wanted here, not a closure")
	default:
		return a.c.couldBe(a.expected, signature.Output()) && a.help("it is a function: call it with `(..)`")
	}
}

// adviseOnPattern explains why a pattern of the type own does not fit a value.
func (c *Checker) adviseOnPattern(d *diag.Diagnostic, n syntax.Node, value, own *Term) {
	d.Labelf("the value that is matched has the type `%s`", value)
	switch {
	case value.Kind == constexpr.Tuple && own.Kind == constexpr.Tuple && len(value.Args) != len(own.Args):
		d.Helpf("the tuple has %s, and the pattern %d", lower.Count(len(value.Args), "element"), len(own.Args))
	case n.Kind() == syntax.RefPattern && value.Kind != constexpr.Ref:
		d.Helpf("there is no reference here to look through: remove the `&`")
	case model.Is(value, resolve.LangOption) && c.couldBe(value.Args[0], own):
		d.Helpf("wrap the pattern in `Some(..)`")
	case model.Is(value, resolve.LangResult) && c.couldBe(value.Args[0], own):
		d.Helpf("wrap the pattern in `Ok(..)`")
	case model.Is(value, resolve.LangBox) && c.couldBe(value.Args[0], own):
		d.Helpf("a pattern does not look into a `Box`: dereference the value with `*`")
	}
}
