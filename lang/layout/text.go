package layout

import (
	"encoding/json"
	"fmt"
	"strings"
)

// maxTreeDepth is how many types lie inside each other in one tree of text. Deeper ones start a tree of their own.
const maxTreeDepth = 8

// JSON returns the description as an indented JSON document, which unmarshals to an equal Description.
func (d *Description) JSON() string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(d) // neither plain data nor a strings.Builder can fail
	return out.String()
}

// Text returns the description as a tree, in which each type is spelled out once.
func (d *Description) Text() string {
	var out strings.Builder
	t := textTree{Description: d, shown: map[int]bool{0: true}, roots: []int{0}}
	for i := 0; i < len(t.roots); i++ {
		if i > 0 {
			out.WriteString("\n")
		}
		t.typeLine(d.Types[t.roots[i]], 0).write(&out, "")
	}
	if d.Truncated {
		fmt.Fprintf(&out, "\nOnly the first %d types are shown.\n", len(d.Types))
	}
	return out.String()
}

// line is a line of text with the lines below it.
type line struct {
	text     string
	children []line
}

func (l line) write(out *strings.Builder, indent string) {
	out.WriteString(l.text + "\n")
	for i, child := range l.children {
		branch, below := "├─ ", "│  "
		if i == len(l.children)-1 {
			branch, below = "└─ ", "   "
		}
		out.WriteString(indent + branch)
		child.write(out, indent+below)
	}
}

// textTree turns layouts into lines.
type textTree struct {
	*Description
	shown map[int]bool
	roots []int
}

func (t *textTree) typeLine(l *Layout, depth int) line {
	head := line{text: l.Type + ": " + l.measures()}
	if l.Tag != 0 {
		head.children = []line{{text: "tag: offset 0, " + exactly(l.Tag).quantity().bytes()}}
	}
	for _, v := range l.Variants {
		var fields []line
		for _, field := range v.Fields {
			fields = append(fields, line{field.Name + ": " + field.Type + field.place(), t.linkLines(field.Links, depth)})
			if field.isPadded() {
				fields = append(fields, line{text: "padding: " + field.Padding.bytes()})
			}
		}
		if v.Name != "" {
			fields = []line{{v.Name, fields}}
		}
		head.children = append(head.children, fields...)
	}
	head.children = append(head.children, t.linkLines(l.Links, depth)...)
	return head
}

func (t *textTree) linkLines(links []Link, depth int) (lines []line) {
	for _, link := range links {
		target := t.Types[link.To]
		var l line
		switch {
		case link.Back && link.Type != target.Type:
			l.text = "back-reference to " + target.marked() + ", as " + link.Type
		case link.Back:
			l.text = "back-reference to " + target.marked()
		case t.shown[link.To]:
			l.text = target.marked() + ": shown elsewhere"
		case depth+1 == maxTreeDepth:
			t.shown[link.To], t.roots = true, append(t.roots, link.To)
			l.text = target.marked() + ": shown below"
		default:
			t.shown[link.To] = true
			l = t.typeLine(target, depth+1)
		}
		if link.Pointer {
			l.text = "→ " + l.text
		}
		if link.Cycle {
			l.text += " [cycle]"
		}
		lines = append(lines, l)
	}
	return lines
}

// marked returns the type's name, marked if it is a stub.
func (l *Layout) marked() string {
	if l.Stub {
		return l.Type + " [stub]"
	}
	return l.Type
}

// measures words the size and alignment: "16 bytes, align 8".
func (l *Layout) measures() string {
	switch {
	case l.Stub:
		return "no size [stub]"
	case l.Unsized != "":
		return "no size (" + l.Unsized + ")"
	case l.Size == "" && l.Align == "":
		return "size depends on its parameters"
	case l.Size == "":
		return "size depends on its parameters, align " + string(l.Align)
	}
	return l.Size.bytes() + ", align " + string(l.Align)
}

// place words what is known of a field's offset and size, each part led by a comma.
func (f Field) place() (text string) {
	if f.Offset != "" {
		text = ", offset " + string(f.Offset)
	}
	if f.Size != "" {
		text += ", " + f.Size.bytes()
	}
	return text
}

func (f Field) isPadded() bool { return f.Padding != "" && f.Padding != "0" }

func (q Quantity) bytes() string {
	if q == "1" {
		return "1 byte"
	}
	return string(q) + " bytes"
}
