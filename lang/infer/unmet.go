package infer

import (
	"fmt"
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// explainUnmet restates an unmet trait goal in terms of the code that raised it, and adds advice.
func (c *Checker) explainUnmet(e traits.Error) {
	n, trait := e.Site.Node, e.Claim.Def
	if e.Code != diag.TraitUnsatisfied || e.Unproven != nil || trait == nil || !trait.Library || c.Header {
		return
	}
	user, self := n.Parent(), e.Claim.Args[0]
	switch args := c.Facts.TargetOf(n).Args; {
	case lacks(self, trait.Name):
		e.Code, e.Message, e.Notes = diag.Unsupported, fmt.Sprintf("`%s` implements `%s` in Rust's library, but not in Tally's", self, trait.Name), nil
	case n.Op() != constexpr.OpNone && n.Op() != constexpr.OpDeref && len(args) > 0 && trait.Lang != resolve.LangDebug && user.Kind() != syntax.Format:
		c.explainOperator(e.Diagnostic, n, args)
	case n.Kind() == syntax.Try && trait.Lang == resolve.LangFrom && len(args) == 2:
		restate(e.Diagnostic, "`?` cannot convert the error `%s` into `%s`", args[1], args[0]).Helpf("implement `From`, or convert it with `.map_err(..)`")
	case user.Kind() == syntax.For:
		c.explainLoop(e.Diagnostic, c.Facts.TypeOf(n))
	case user.Kind() == syntax.Index && user.Right() == n && len(c.Facts.TargetOf(user).Args) == 2:
		indexed := c.Facts.TargetOf(user).Args[0]
		restate(e.Diagnostic, "`%s` cannot be indexed by `%s`", indexed, c.Facts.TypeOf(n))
		if indexed.Prim == constexpr.Str {
			e.Notes = nil
			e.Helpf("slice it by a range, or use `.chars().nth(..)` or `.as_bytes()[..]`")
		}
	case e.Help == "":
		e.Help = adviceOnClaim(trait.Name, self, e.Claim.Args[len(e.Claim.Args)-1])
	}
}

// adviceOnClaim says what to do about a type that lacks a trait of the library, whose last argument is given.
func adviceOnClaim(trait string, self, argument *Term) string {
	collects := trait == "FromIterator"
	switch {
	case trait == "Ord" && traits.IsFloat(referent(self)):
		return "floats have no total order, because of NaN: compare them with `total_cmp`, as in `sort_by(f64::total_cmp)`"
	case (trait == "From" || trait == "Into") && self.Prim.IsNumber() && argument.Prim.IsNumber():
		return "this conversion could lose something: use `as`, or between integers `try_from`"
	case trait == "Pattern":
		return "search for a `char`, a string, an array of `char`s or a closure"
	case collects && self.Kind == constexpr.Array:
		return "an array cannot be collected: use `std::array::from_fn`, or collect a `Vec` and `try_into` it"
	case collects && argument.Kind == constexpr.Ref:
		return "the items are references: add `.copied()` or `.cloned()` before collecting them"
	case !collects && trait != "Sum" && trait != "Product":
	case argument == constexpr.Unit:
		return "the items are `()`: does a closure end with a `;`?"
	case isScalar(referent(argument)) && (isScalar(self) || elementOf(self) != nil):
		return "the items have another type: convert them first, with `map`"
	}
	return ""
}

// restate gives an error a new message, and keeps the old one as its first note.
func restate(d *diag.Diagnostic, format string, args ...any) *diag.Diagnostic {
	d.Message, d.Notes = fmt.Sprintf(format, args...), slices.Insert(d.Notes, 0, d.Message)
	return d
}

// referent returns what a type refers to, through any number of references.
func referent(t *Term) *Term {
	for t.Kind == constexpr.Ref {
		t = t.Elem()
	}
	return t
}

func (c *Checker) explainOperator(d *diag.Diagnostic, n syntax.Node, operands []*Term) {
	if n.Kind() != syntax.Unary {
		// The goal may have failed before the right operand was checked.
		operands = []*Term{operands[0], c.Facts.AdjustedTypeOf(n.Right())}
	}
	if constexpr.FlagsOf(operands)&constexpr.HasError != 0 {
		return
	}
	op, left, right := n.Op().String(), operands[0], operands[len(operands)-1]
	trait := c.Facts.TargetOf(n).Def.Parent
	if n.Kind() == syntax.Assign {
		op += "="
	}
	d.Message = fmt.Sprintf("`%s` does not implement `%s`", left, model.TraitName(trait, operands))
	if n.Kind() == syntax.Unary {
		restate(d, "cannot apply `%s` to `%s`", op, left)
	} else {
		restate(d, "cannot apply `%s` to `%s` and `%s`", op, left, right)
	}
	// A literal has fallen back to its default type by now.
	alike := func(a, b *Term) bool { return a == b || a.Prim.IsNumber() && b.Prim.IsNumber() }
	switch {
	case left.Kind == constexpr.Param && left == right && n.Kind() != syntax.Assign && !n.Op().IsComparison():
		d.Helpf("add the bound `%s: %s<Output = %[1]s>`", left, trait.Path())
	case left.Kind == constexpr.Param && left.Name != "Self" && !n.Op().IsComparison():
		d.Helpf("add the bound `%s: std::ops::%s`", left, model.TraitName(trait, operands))
	case referent(left).Prim == constexpr.Str && n.Op() == constexpr.OpAdd:
		d.Helpf("strings cannot be joined: Tally has no `String`")
	case left.Kind == constexpr.Ref && c.referenceDepth(left) > c.referenceDepth(right) && alike(referent(left), referent(right)):
		d.Helpf("dereference the left side with `*`")
	case right.Kind == constexpr.Ref && c.referenceDepth(left) < c.referenceDepth(right) && alike(referent(left), referent(right)):
		d.Helpf("dereference the right side with `*`")
	case left.Kind == constexpr.Ref && left.Mutable && alike(left.Elem(), referent(right)):
		d.Helpf("dereference the left side with `*`")
	case isWrapper(left) && alike(referent(left.Args[0]), referent(right)):
		d.Helpf(unwrapping, model.DefOf(left).Name)
	case isWrapper(right) && alike(referent(right.Args[0]), referent(left)):
		d.Helpf(unwrapping, model.DefOf(right).Name)
	case left.Kind == constexpr.FnDef || right.Kind == constexpr.FnDef:
		d.Helpf("call the function with `(..)`")
	}
}

func isWrapper(t *Term) bool {
	return model.Is(t, resolve.LangOption) || model.Is(t, resolve.LangResult)
}

func (c *Checker) explainLoop(d *diag.Diagnostic, source *Term) {
	restate(d, "cannot loop over `%s`", source).Notes = d.Notes[:1]
	switch {
	case traits.IsInteger(source):
		d.Helpf("count with a range, as in `0..n`")
	case model.Is(source, resolve.LangRange) || model.Is(source, resolve.LangRangeInclusive):
		d.Notes = []string{"only a range of integers or characters has steps"}
	case source.Kind == constexpr.Slice:
		d.Helpf("borrow it with `&`")
	case referent(source).Prim == constexpr.Str:
		d.Helpf("loop over its `.chars()` or `.bytes()`")
	case source.Kind == constexpr.Ref && source.Elem().Kind == constexpr.Ref && elementOf(referent(source)) != nil:
		d.Helpf("it is a reference already: loop over its `.iter()`")
	}
}
