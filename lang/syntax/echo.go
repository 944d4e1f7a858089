package syntax

// Around a mistake of syntax the tree is a guess, and what later passes find there is more likely an echo of the
// mistake than another one. The unit of doubt is the innermost statement, arm, field or header.

import (
	"slices"
	"strings"

	"tally/lang/diag"
)

// WithoutEchoes removes from the diagnostics of later passes those that follow from a mistake of syntax: all in the
// same unit, most in the body after a header, and those about an unknown name that the unit may have meant to declare.
func (f *File) WithoutEchoes(diagnostics []*diag.Diagnostic) []*diag.Diagnostic {
	if len(diagnostics) == 0 {
		return diagnostics
	}
	doubted, lost := map[Node]bool{}, map[lostName]bool{}
	for _, p := range appendProblems(nil, f.Items) {
		// With a fix, the parser knows what was meant.
		if !p.garbled || len(p.Fixes) > 0 {
			continue
		}
		if unit := f.unitAt(p.Place.Span().Start); unit.Exists() && !doubted[unit] {
			doubted[unit] = true
			head := declaringText(unit)
			for token := range Scan(head) {
				lost[lostName{unit.Item(), head[token.Start:token.End]}] = true
			}
		}
	}
	if len(doubted) == 0 {
		return diagnostics
	}
	return slices.DeleteFunc(diagnostics, func(d *diag.Diagnostic) bool {
		span := d.Place.Span()
		unit := f.unitAt(span.Start)
		if !unit.Exists() {
			return false
		}
		for item := unit.Item(); item != nil && d.Code == diag.Unresolved; item = item.parent {
			if lost[lostName{item, span.Text()}] {
				return true
			}
		}
		// A function's body cannot be held to a signature that is a guess.
		return doubted[unit] || d.Code != diag.Unresolved && doubted[unit.Tree().Root()] && unit.Tree().Root().Kind() == Fn
	})
}

// lostName is a word that a garbled unit may have declared for the rest of its item.
type lostName struct {
	item *Item
	word string
}

// unitAt returns the innermost statement, arm or field at an offset, or else the item, which stands for its header.
func (f *File) unitAt(offset int) Node {
	n := f.NodeAt(offset)
	for ; n.Parent().Exists() && n.Parent().Kind() != Block; n = n.Parent() {
		if kind := n.Kind(); kind == Arm || kind == FieldDecl || kind == Variant || kind == Block && n.Parent().Kind() == Fn {
			break
		}
	}
	return n
}

// declaringText returns the part of a unit in which it could declare names.
func declaringText(unit Node) string {
	text := unit.Text()
	switch unit.Kind() {
	case Fn:
		return strings.TrimSuffix(text, unit.Body().Text())
	case Impl, Trait, Struct, Enum:
		text, _, _ = strings.Cut(text, "\n")
		return text
	}
	if head, _, assigns := strings.Cut(text, "="); assigns {
		return head
	}
	return ""
}
