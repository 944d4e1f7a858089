package layout

import (
	"fmt"
	"strings"

	"tally/lang/model"
	"tally/lang/resolve"
)

// summaryLines is how many lines of fields and variants a summary shows.
const summaryLines = 24

// Summary returns a few lines of plain text, for a hover, on the layout of t: its size, and its own fields with
// their offsets, padding, stubs and back-references. t may mention the generic parameters of within.
func Summary(db model.Program, within *resolve.Def, t *Term) string {
	var out strings.Builder
	(&textTree{}).typeLine(outline(db, within, t), 0).write(&out, "")
	lines := strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
	if hidden := len(lines) - 1 - summaryLines; hidden > 1 {
		lines = append(lines[:1+summaryLines], fmt.Sprintf("… %d more lines", hidden))
	}
	return strings.Join(lines, "\n")
}

// FieldSummary returns a line of plain text on one field of a tuple, struct or enum t, as in
// "offset 8, 2 bytes, align 2, then 6 bytes of padding". variant is 0 unless t is an enum.
// The line is empty if nothing is known.
func FieldSummary(db model.Program, within *resolve.Def, t *Term, variant int, name string) string {
	d := newDescriber(db, within)
	l, sh := d.layOut(d.instantiate(t, nil))
	if variant >= len(l.Variants) {
		return ""
	}
	for i, field := range l.Variants[variant].Fields {
		if field.Name != name {
			continue
		}
		m, text := sh.variants[variant].members[i], field.place()
		if m.failure != nil {
			text += ", no size"
		} else if field.Align != "" {
			text += ", align " + string(field.Align)
		}
		if field.isPadded() {
			text += ", then " + field.Padding.bytes() + " of padding"
		}
		return strings.TrimPrefix(text+d.remarks(t, m), ", ")
	}
	return ""
}

// outline returns the layout of t alone. In place of links, its fields' types carry remarks.
func outline(db model.Program, within *resolve.Def, t *Term) *Layout {
	d := newDescriber(db, within)
	l, sh := d.layOut(d.instantiate(t, nil))
	for i, v := range sh.variants {
		for j, m := range v.members {
			l.Variants[i].Fields[j].Type += d.remarks(t, m)
		}
	}
	return l
}

// remarks names the stubs that a member of owner holds, and says if it points back to its owner.
func (d *describer) remarks(owner *Term, m member) (text string) {
	for _, r := range reaches(m.typ) {
		if name := model.DefOf(r.typ).Name; !r.pointer && m.failure != nil && d.isStub(r.typ) {
			text += " [stub " + name + "]"
		} else if r.pointer && r.typ.Symbol == owner.Symbol {
			text += " [back-reference to " + name + "]"
		}
	}
	return text
}
