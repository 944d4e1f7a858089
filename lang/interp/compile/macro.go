package compile

import (
	"math"
	"strings"

	"tally/lang/interp/machine"
	"tally/lang/interp/memory"
	"tally/lang/interp/shape"
	"tally/lang/interp/show"
	"tally/lang/syntax"
)

// longestPanic is where the message of a panic in a constant is cut.
const longestPanic = 1 << 12

// message is a text with placeholders, and references in registers to their arguments.
type message struct {
	pieces []syntax.Piece
	args   []operand
}

func (m *message) addText(text string) {
	m.pieces = append(m.pieces, syntax.Piece{Text: text, Argument: -1})
}

// addArgument takes the value in a place as the next argument.
func (c *compiler) addArgument(m *message, place operand) {
	for place.shape.Kind == shape.Reference {
		place = c.deref(place)
	}
	if place.mode == inFrame && place.shape.Kind == shape.Scalar {
		// The assembler leaves alone a register whose address is taken, so that had better not be a variable.
		place = c.copied(place)
	}
	m.args = append(m.args, c.pack(c.borrow(place, false))...)
}

// addFormat adds a format string, which must be the first to have arguments.
func (c *compiler) addFormat(m *message, before string, format syntax.Node) {
	if !format.Exists() {
		return
	}
	for _, argument := range format.Items() {
		if argument.Kind() == syntax.FieldInit {
			argument = argument.Value()
		}
		c.addArgument(m, c.place(argument, false))
	}
	m.addText(before)
	m.pieces = append(m.pieces, format.Pieces()...)
}

func (m *message) render(f machine.Frame, p *show.Printer) {
	count := func(c *syntax.Count) {
		if c.Set && c.Argument >= 0 {
			n := view(f, m.args[c.Argument]).Target(p.Shapes).Bits().Lo
			if n > math.MaxUint16 {
				machine.Panic("Formatting argument out of range")
			}
			c.Value = int(n)
		}
	}
	for _, piece := range m.pieces {
		if p.Text = append(p.Text, piece.Text...); piece.Argument >= 0 && !p.Full() {
			count(&piece.Width)
			count(&piece.Precision)
			p.Print(view(f, m.args[piece.Argument]), piece)
		}
	}
}

var panicTexts = map[string]string{
	"todo":          "not yet implemented",
	"unimplemented": "not implemented",
	"unreachable":   "internal error: entered unreachable code",
}

func (c *compiler) macro(n syntax.Node) operand {
	m, name, passed := &message{}, n.Name().Text(), c.Label()
	switch {
	case n.Kind() == syntax.Print:
		if c.addFormat(m, "", n.Message()); name == "println" {
			m.addText("\n")
		}
		c.print(m)
		return unit
	case n.Kind() == syntax.AssertCmp:
		c.assertComparison(n, m, passed)
	case n.Kind() == syntax.Assert:
		c.branch(n.Condition(), true, passed)
		if c.addFormat(m, "", n.Message()); len(m.pieces) == 0 {
			m.addText("assertion failed: " + strings.Join(strings.Fields(n.Condition().Text()), " "))
		}
	case name == "panic":
		if c.addFormat(m, "", n.Message()); len(m.pieces) == 0 {
			m.addText("explicit panic")
		}
	default:
		m.addText(panicTexts[name])
		c.addFormat(m, ": ", n.Message())
	}
	c.panic(m)
	c.Bind(passed)
	return unit
}

func (c *compiler) assertComparison(n syntax.Node, m *message, passed label) {
	left := c.pinned(c.place(n.Left(), false))
	right := c.place(n.Right(), false)
	if c.Dead() {
		return
	}
	if c.isBuiltIn(n, n.Left(), n.Right()) {
		c.compare(n.Op(), c.read(left, nil), c.read(right, nil), true, passed)
	} else {
		c.test(c.call(c.calleeAt(n), []operand{c.borrow(left, false), c.borrow(right, false)}, nil, nil), true, passed)
	}
	m.addText("assertion `left " + n.Op().String() + " right` failed")
	c.addFormat(m, ": ", n.Message())
	for i, side := range []operand{left, right} {
		m.addText([]string{"\n  left: ", "\n right: "}[i])
		m.pieces = append(m.pieces, syntax.Piece{Argument: len(m.args), Verb: syntax.Debug})
		c.addArgument(m, side)
	}
}

func (c *compiler) panic(m *message) {
	p, limit := c.Program, longestPanic
	if p.Out != nil {
		limit = p.Machine.Memory.Limit
	}
	c.callOut(machine.Fail, m.args, func(f machine.Frame) {
		printer := show.Printer{Limit: limit, Shapes: &p.Shapes}
		m.render(f, &printer)
		machine.Panic(printer.String())
	})
}

func (c *compiler) print(m *message) {
	p := c.Program
	if p.Out == nil {
		return
	}
	var buffer []byte
	c.native(m.args, func(f machine.Frame) {
		printer := show.Printer{Text: buffer[:0], Limit: f.Memory.Limit, Shapes: &p.Shapes}
		if m.render(f, &printer); printer.Full() {
			memory.Abort(f.Memory.Exhausted())
		}
		buffer = printer.Text
		if _, err := p.Out.Write(buffer); err != nil {
			machine.Panic("failed printing to stdout: " + err.Error())
		}
	})
}
