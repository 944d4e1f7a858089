package layout

import (
	"fmt"
	"strings"
)

var dotEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)

// DOT returns the description as a Graphviz graph with a box for each type and an arrow for each link.
// Pointers are dashed, links on a cycle are red and bold, and stubs are filled. Labels say the same in words.
func (d *Description) DOT() string {
	var out strings.Builder
	out.WriteString("digraph layout {\n" +
		"  node [shape=box, style=rounded, fontname=\"Helvetica\", fontsize=11, margin=\"0.15,0.1\"];\n" +
		"  edge [fontname=\"Helvetica\", fontsize=10];\n")
	for i, l := range d.Types {
		style := ""
		if l.Stub {
			style = `, style="rounded,filled,bold", fillcolor="#ffe8a3"`
		}
		fmt.Fprintf(&out, "  t%d [label=\"%s\"%s];\n", i, l.dotLabel(), style)
	}
	for i, l := range d.Types {
		for field, link := range l.links() {
			label, style := field, ""
			if link.Type != d.Types[link.To].Type {
				label += " as " + link.Type
			}
			if link.Back {
				label += " (cycle, back-reference)"
			} else if link.Cycle {
				label += " (cycle)"
			}
			if link.Cycle {
				style += `, color="#c62828", fontcolor="#c62828", penwidth=2`
			}
			if link.Pointer {
				style += ", style=dashed"
			}
			fmt.Fprintf(&out, "  t%d -> t%d [label=\" %s \"%s];\n", i, link.To, dotEscaper.Replace(label), style)
		}
	}
	out.WriteString("}\n")
	return out.String()
}

// dotLabel returns the escaped text of a type's box: its name and size centred, and its fields flush left.
func (l *Layout) dotLabel() string {
	measures := l.measures()
	if l.Unsized != "" {
		measures = "no size"
	}
	var label strings.Builder
	label.WriteString(dotEscaper.Replace(l.marked() + "\n" + measures + "\n"))
	for _, v := range l.Variants {
		indent := ""
		if v.Name != "" {
			label.WriteString(dotEscaper.Replace(v.Name) + `\l`)
			indent = "    "
		}
		for _, field := range v.Fields {
			label.WriteString(indent + dotEscaper.Replace(field.Name+": "+field.Type+field.place()) + `\l`)
		}
	}
	return label.String()
}
