package extent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"tally/lang/syntax"
)

// Report is what `tally extents` prints. It is plain data, with each constant spelled as in a program.
type Report struct {
	Functions []*Function `json:"functions"`
}

// Function lists the arrays that a function indexes, in the order of their first access.
type Function struct {
	Name    string   `json:"name"`
	Stencil bool     `json:"stencil,omitempty"`
	Arrays  []*Array `json:"arrays"`
}

// Array is a place that is indexed, such as `src` or `self.cells`.
type Array struct {
	Name       string       `json:"name"`
	Dimensions []*Dimension `json:"dimensions"`
}

// Dimension sums up the accesses at one depth of an array, the outermost first.
type Dimension struct {
	// Length is empty if it is known only at run time, and then there are no gaps to tell.
	Length string `json:"length,omitempty"`
	// Extent is nil if every index is a constant.
	Extent *Shifts `json:"extent,omitempty"`
	// Read and Written are nil if there is no such access.
	Read     *Coverage `json:"read,omitempty"`
	Written  *Coverage `json:"written,omitempty"`
	Accesses []Access  `json:"accesses"`
}

// Shifts is the least and the greatest shift from a loop variable, or else the reason why they are undefined.
type Shifts struct {
	Least     string `json:"least,omitempty"`
	Greatest  string `json:"greatest,omitempty"`
	Undefined string `json:"undefined,omitempty"`
}

// Coverage is the intervals outside which no index lies and the gaps between them, or else the reason why they are
// undefined.
type Coverage struct {
	Intervals []Range `json:"intervals,omitempty"`
	Gaps      []Range `json:"gaps,omitempty"`
	Undefined string  `json:"undefined,omitempty"`
}

// Range is the indices from Start up to, and without, End.
type Range struct {
	Start string `json:"start"`
	End   string `json:"end"`
}

// Access is one index into a dimension.
type Access struct {
	Text  string `json:"text"`
	Read  bool   `json:"read,omitempty"`
	Write bool   `json:"write,omitempty"`
	// Shift is empty if the index is no offset, and Indirection names the array that an indirect one goes through.
	Shift       string `json:"shift,omitempty"`
	Indirection string `json:"indirection,omitempty"`
	Bounds      Bounds `json:"bounds"`
}

// Bounds is the outcome of checking an access against the length of its dimension.
type Bounds string

// The outcomes.
const (
	InRange    Bounds = "proved in range"
	OutOfRange Bounds = "out of range"
	Unproved   Bounds = "not proved in range"
	Declined   Bounds = "checked when it runs"
)

// Analysis is the result for one function, tied to its syntax.
type Analysis struct {
	*Function
	// arrayAt holds the array of each Index node, of each place that is indexed, and of the Name that declares one.
	arrayAt  map[syntax.ID]*Array
	accessAt map[syntax.ID]Access
}

// Summary returns a few lines of plain text for a hover on a node of the function: on an array, on its declaration,
// or anywhere in an index. It is empty for any other node.
func (a *Analysis) Summary(n syntax.Node) string {
	for ; n.Exists() && n.Kind() != syntax.Block; n = n.Parent() {
		if access, ok := a.accessAt[n.ID()]; ok {
			return access.String() + "\n" + a.arrayAt[n.ID()].summary()
		}
		if array := a.arrayAt[n.ID()]; array != nil {
			return array.summary()
		}
	}
	return ""
}

// JSON returns the report as an indented document, which unmarshals to an equal Report.
func (r *Report) JSON() string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(r) // neither plain data nor a strings.Builder can fail
	return out.String()
}

// Text returns the report for a reader.
func (r *Report) Text() string {
	if len(r.Functions) == 0 {
		return "No function indexes an array.\n"
	}
	var out strings.Builder
	for i, f := range r.Functions {
		if i > 0 {
			out.WriteString("\n")
		}
		if f.Stencil {
			out.WriteString("#[stencil] ")
		}
		fmt.Fprintf(&out, "fn %s\n", f.Name)
		for _, array := range f.Arrays {
			for depth, dimension := range array.Dimensions {
				array.write(&out, "  ", depth)
				for _, access := range dimension.Accesses {
					fmt.Fprintf(&out, "    %s\n", access)
				}
			}
		}
	}
	return out.String()
}

func (a *Array) summary() string {
	var out strings.Builder
	for depth := range a.Dimensions {
		a.write(&out, "", depth)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func (a *Array) write(out *strings.Builder, indent string, depth int) {
	d, name := a.Dimensions[depth], a.Name
	if len(a.Dimensions) > 1 {
		name += fmt.Sprintf(", dimension %d", depth+1)
	}
	fmt.Fprintf(out, "%s%s: length %s\n", indent, name, cmp.Or(d.Length, "known only at run time"))
	if d.Extent != nil {
		fmt.Fprintf(out, "%s  extent %s\n", indent, d.Extent)
	}
	if d.Read != nil {
		fmt.Fprintf(out, "%s  read %s\n", indent, d.Read.text(d.Length != ""))
	}
	if d.Written != nil {
		fmt.Fprintf(out, "%s  written %s\n", indent, d.Written.text(d.Length != ""))
	}
}

func (s *Shifts) String() string {
	if s.Undefined != "" {
		return "undefined: " + s.Undefined
	}
	return "[" + s.Least + ", " + s.Greatest + "]"
}

func (c *Coverage) text(hasLength bool) string {
	switch {
	case c.Undefined != "":
		return "undefined, so its gaps are not known: " + c.Undefined
	case len(c.Intervals) == 0:
		return "nowhere"
	case !hasLength:
		return list(c.Intervals)
	case len(c.Gaps) == 0:
		return list(c.Intervals) + ", with no gaps"
	case len(c.Gaps) == 1:
		return list(c.Intervals) + ", with the gap " + list(c.Gaps)
	}
	return list(c.Intervals) + ", with gaps " + list(c.Gaps)
}

func list(ranges []Range) string {
	var out strings.Builder
	for i, r := range ranges {
		if i > 0 && i == len(ranges)-1 {
			out.WriteString(" and ")
		} else if i > 0 {
			out.WriteString(", ")
		}
		out.WriteString(r.Start + ".." + r.End)
	}
	return out.String()
}

func (a Access) String() string {
	text := a.Text + ": read"
	if a.Write && a.Read {
		text += " and written"
	} else if a.Write {
		text = a.Text + ": written"
	}
	if a.Indirection != "" {
		text += ", indirection " + a.Indirection
	}
	if a.Shift != "" {
		text += ", shift " + a.Shift
	}
	return text + ", " + string(a.Bounds)
}
