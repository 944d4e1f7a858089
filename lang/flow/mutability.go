package flow

import (
	"strings"

	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/syntax"
)

// longestQuote is the most bytes of a place's text that a message quotes.
const longestQuote = 40

func (c *checker) checkWrite(w write) {
	if index, ok := localOf(c.facts, w.place); ok && w.action == initializing {
		if _, deferred := c.deferred[index]; deferred {
			return
		}
	}
	from := c.originOf(w)
	if from.kind <= inWritableLocal || w.action == calling && !c.changesWhenCalled(w.place) {
		return
	}
	attempt := "cannot assign to " + quote(w.place)
	switch w.action {
	case borrowing:
		attempt = "cannot borrow " + quote(w.place) + " as mutable"
	case calling:
		attempt = "cannot call " + quote(w.place) + ", which changes what it captures"
	}
	fail := func(reason string) *diag.Diagnostic {
		d := diag.Errorf(diag.Immutable, w.place, "%s: %s", attempt, reason)
		c.report(d)
		return d
	}
	switch from.kind {
	case inImmutableLocal:
		index, _ := localOf(c.facts, from.node)
		if first := c.borrowed[index]; first != nil && w.action == borrowing {
			first.Relatef(w.place, "it is borrowed as mutable here too")
			return
		}
		d := fail(quote(from.node) + " is not declared `mut`")
		if c.offerMut(d, c.facts.Locals[index]); w.action == borrowing {
			if c.borrowed == nil {
				c.borrowed = map[int32]*diag.Diagnostic{}
			}
			c.borrowed[index] = d
		}
	case inStatic:
		fail(quote(from.node) + " is a static, which never changes")
	case behindSharedReference:
		c.offerMutableReference(fail("it is behind a `&` reference"), from.node)
	case behindDeref:
		fail("`" + from.typ.String() + "` does not implement `DerefMut`")
	case behindIndex:
		fail("`" + from.typ.String() + "` does not implement `IndexMut`")
	}
}

// quote spells a place for a message.
func quote(place syntax.Node) string {
	if text := place.Text(); len(text) <= longestQuote && !strings.ContainsAny(text, "\r\n") {
		return "`" + text + "`"
	}
	return "this place"
}

// offerMut points to a local's declaration, and adds `mut` to it if it binds by value.
func (c *checker) offerMut(d *diag.Diagnostic, local model.Local) {
	name, binding := local.Name.Text(), local.Name.Parent()
	d.Relatef(local.Name, "`%s` is declared here", name)
	if binding.Is(syntax.ByRef) || len(c.facts.AdjustmentsOf(binding)) > 0 {
		d.Helpf("`%s` is a reference; write `*%[1]s` to change what it refers to", name)
		return
	}
	d.Helpf("declare it as `mut %s`", name)
	if binding.Parent().Kind() != syntax.RefPattern { // `&mut x` would be another pattern.
		d.WithFix("Make `"+name+"` mutable", diag.Edit{Place: local.Name.Before(), Text: "mut "})
	}
}

// offerMutableReference turns `&` into `&mut` where the declaration of a local writes it.
func (c *checker) offerMutableReference(d *diag.Diagnostic, reference syntax.Node) {
	index, ok := localOf(c.facts, reference)
	if !ok {
		return
	}
	name := c.facts.Locals[index].Name
	d.Relatef(name, "`%s` is declared here", name.Text())
	var referent syntax.Node
	switch declaration := name.Parent().Parent(); {
	case name.Parent().Kind() == syntax.SelfParam && name.Parent().Is(syntax.ByRef) && !name.Parent().Is(syntax.Mutable):
		referent = name
	case declaration.Kind() == syntax.Param && declaration.Type().Kind() == syntax.RefType && !declaration.Type().Is(syntax.Mutable):
		referent = declaration.Type().Type()
	case declaration.Kind() == syntax.Let && !declaration.Type().Exists() && declaration.Value().Kind() == syntax.Borrow &&
		!declaration.Value().Is(syntax.Mutable):
		referent = declaration.Value().Value()
	default:
		return
	}
	d.Helpf("make `%s` a `&mut` reference", name.Text())
	d.WithFix("Make `"+name.Text()+"` a `&mut` reference", diag.Edit{Place: referent.Before(), Text: "mut "})
}
