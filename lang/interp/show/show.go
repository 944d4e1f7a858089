// Package show spells values as Rust's formatting traits do.
package show

import (
	"strings"
	"unicode/utf8"

	"tally/constexpr"
	"tally/lang/interp/memory"
	"tally/lang/interp/shape"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Printer builds a text.
type Printer struct {
	Text []byte
	// Limit is the length past which the printer stops.
	Limit int
	// Shapes fills in the targets of pointers. It may be nil if they are filled in already.
	Shapes *shape.Table

	spec syntax.Piece
	// open holds the values whose parts are being written, which may be nested a million deep.
	open   []group
	indent int
}

// group is a value with parts, and the punctuation around them.
type group struct {
	value       memory.View
	fields      []shape.Field
	next, count uint64
	separator   string
	closing     string
	// broken puts each part on a line of its own.
	broken bool
}

// Full reports whether the text has passed the limit, and so may be incomplete.
func (p *Printer) Full() bool { return len(p.Text) > p.Limit }

// String returns the text. One that has passed the limit is cut there, and ends in "…".
func (p *Printer) String() string {
	if !p.Full() {
		return string(p.Text)
	}
	return strings.ToValidUTF8(string(p.Text[:p.Limit]), "") + "…"
}

// Print adds a value as a placeholder asks, whose width and precision are given by their Value.
func (p *Printer) Print(v memory.View, spec syntax.Piece) {
	p.spec = spec
	for p.begin(v); len(p.open) > 0 && !p.Full(); {
		g := &p.open[len(p.open)-1]
		if g.next == g.count {
			p.end(g)
			continue
		}
		if g.next > 0 {
			p.write(g.separator)
		}
		if g.broken {
			p.newLine()
		}
		p.begin(p.nextPart(g))
	}
}

func (p *Printer) write(text string) { p.Text = append(p.Text, text...) }

func (p *Printer) newLine() { p.write("\n" + strings.Repeat("    ", p.indent)) }

func (p *Printer) nextPart(g *group) memory.View {
	g.next++
	if g.fields == nil {
		return g.value.Element(g.next - 1)
	}
	field := g.fields[g.next-1]
	if field.Name != "" && g.separator[0] == ',' {
		p.write(field.Name + ": ")
	}
	return g.value.Field(field)
}

func (p *Printer) start(opening string, g group) {
	g.separator = ", "
	if g.broken = p.spec.Alternate && g.count > 0; g.broken {
		opening, g.separator, g.closing = strings.TrimRight(opening, " "), ",", g.closing[len(g.closing)-1:]
		p.indent++
	}
	p.write(opening)
	p.open = append(p.open, g)
}

func (p *Printer) end(g *group) {
	if g.broken {
		p.indent--
		p.write(",")
		p.newLine()
	}
	p.write(g.closing)
	p.open = p.open[:len(p.open)-1]
}

// begin writes a value that has no parts, or opens one that has.
func (p *Printer) begin(v memory.View) {
	for v.Shape.IsPointer() || v.Shape.Kind == shape.Vec {
		v = v.Target(p.Shapes)
	}
	switch typ := v.Shape.Type; {
	case v.Shape.Kind == shape.Scalar:
		p.scalar(v.Shape.Prim, v.Bits())
	case v.Shape.Prim == constexpr.Str:
		p.str(v.Bytes())
	case v.Shape.Kind == shape.Array, v.Shape.Kind == shape.Slice:
		p.start("[", group{value: v, count: v.Len, closing: "]"})
	case v.Shape.Kind == shape.Function:
		p.write(v.Memory.Function(v.Bits().Lo).String())
	case typ.Kind == constexpr.FnDef, typ.Kind == constexpr.Closure, model.Is(typ, resolve.LangPhantomData):
		p.write(typ.String())
	case typ == constexpr.Unit:
		p.pad("()")
	default:
		p.variant(v, v.Shape.Variants[v.Variant()])
	}
}

func (p *Printer) str(bytes []byte) {
	text := string(bytes[:min(len(bytes), p.Limit+utf8.UTFMax)])
	if p.spec.Verb == syntax.Debug {
		p.write(constexpr.Quote(text, '"'))
	} else {
		p.pad(text)
	}
}

func (p *Printer) variant(v memory.View, variant shape.Variant) {
	g := group{value: v, fields: variant.Fields, count: uint64(len(variant.Fields)), closing: ")"}
	switch {
	case variant.Def == nil:
		if g.count == 1 {
			g.closing = ",)"
		}
		p.start("(", g)
	case p.beginRange(variant.Def.Lang, g):
	case g.count == 0:
		p.write(variant.Def.Name)
	case g.fields[0].Name == "":
		p.start(variant.Def.Name+"(", g)
	default:
		g.closing = " }"
		p.start(variant.Def.Name+" { ", g)
	}
}

// beginRange opens a struct if it is one of the library's ranges.
func (p *Printer) beginRange(item resolve.LangItem, g group) bool {
	g.separator, g.closing = "..", ""
	switch item {
	case resolve.LangRange:
	case resolve.LangRangeInclusive:
		g.separator, g.count = "..=", 2
		if g.value.Field(g.fields[2]).Bits().Lo != 0 {
			g.closing = " (exhausted)"
		}
	case resolve.LangRangeFrom:
		g.closing = ".."
	case resolve.LangRangeTo, resolve.LangRangeFull:
		p.write("..")
	case resolve.LangRangeToInclusive:
		p.write("..=")
	default:
		return false
	}
	p.open = append(p.open, g)
	return true
}
