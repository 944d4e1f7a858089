package format

import "strings"

// printer chooses breaks greedily from the outside in, looking no further than the end of the present line.
type printer struct {
	out     []byte
	lineEnd string
	// column is where the next text goes, and margin is the indentation of its line.
	column, margin int
	// pending counts the line ends that are owed. They wait for the next text, so that a comment can go before them.
	pending int
	// spaced says that a space is owed, and commented that the last line written ends in a comment.
	spaced, commented bool
	// remarks has the offsets in out at which a comment follows a comma.
	remarks []int
	// added says that a token was written that the tree lacks.
	added bool
	// first is the byte that starts the present line, and last the one that ends it so far.
	first, last byte
	// lines counts the breaks that were taken, and worded says that the present line holds more than closers.
	lines  int
	worded bool
	// A probe writes nothing, and is done at the end of its first line.
	probe, done bool
}

// print lays d out with its breaks at an indentation. It leaves room for rest more columns on its last line.
func (p *printer) print(d *doc, indentation, rest int) {
	switch d.kind {
	case textDoc, brokenDoc:
		p.write(d.text)
	case addedDoc:
		p.write(d.text)
		p.added = true
	case sequenceDoc:
		p.printAll(d.parts, indentation, rest)
	case indentDoc:
		p.printAll(d.parts, indentation+tabWidth, rest)
	case groupDoc, choiceDoc:
		switch {
		case p.column+d.width+rest <= lineWidth:
			p.flat(d)
		case d.kind == groupDoc:
			p.printAll(d.parts, indentation, rest)
		default:
			p.choose(d, indentation, rest)
		}
	case rigidDoc:
		p.flat(d)
	case hollowDoc:
		p.breakIf(p.first == ')', d, indentation)
	case breakDoc:
		p.newLine(indentation)
	case snugDoc:
		p.breakIf(p.column > indentation, d, indentation)
	case operandDoc:
		if p.column > indentation+tabWidth || p.pending > 0 {
			p.printAll(d.parts, indentation+tabWidth, rest)
		} else {
			p.write(" ")
			p.printAll(d.parts[1:], indentation, rest)
		}
	case fillDoc:
		p.breakIf(p.column+d.width+rest > lineWidth, d, indentation)
	case braceDoc:
		p.breakIf(p.margin > indentation || !p.probe && p.column+d.width+min(rest, len("{")) > lineWidth, d, indentation)
	case blankDoc:
		p.pending = min(2*p.pending, 2)
	case trailingDoc, ownLineDoc:
		p.comment(d, indentation)
	}
}

func (p *printer) printAll(parts []*doc, indentation, rest int) {
	headLine := p.lines
	for i := 0; i < len(parts) && !p.done; i++ {
		if parts[i] == braceSpace && p.lines > headLine && p.worded {
			p.newLine(indentation)
		}
		p.print(parts[i], indentation, leadOf(parts[i+1:], rest))
		if parts[i] == hardLine {
			headLine = p.lines // attributes are no part of the head
		}
	}
}

// leadOf returns the width of some parts up to their first break, with rest if they have none.
func leadOf(parts []*doc, rest int) int {
	width := 0
	for _, part := range parts {
		if width += part.lead; part.breaks || width > lineWidth {
			return width
		}
	}
	return width + rest
}

func (p *printer) flat(d *doc) {
	if d.kind != brokenDoc && d.kind != addedDoc {
		p.write(d.text)
		for _, part := range d.parts {
			p.flat(part)
		}
	}
}

func (p *printer) breakIf(broken bool, d *doc, indentation int) {
	if broken || p.pending > 0 {
		p.newLine(indentation)
	} else {
		p.write(d.text)
	}
}

func (p *printer) newLine(indentation int) {
	if p.done = p.probe; !p.done {
		p.pending, p.column, p.margin, p.spaced = max(p.pending, 1), indentation, indentation, false
		p.lines, p.worded = p.lines+1, false
	}
}

func (p *printer) write(s string) {
	switch {
	case s == "" || p.done || s == " " && (p.pending > 0 || p.spaced):
		return
	case s == " ":
		p.spaced = true
		p.column++
		return
	case !p.probe:
		p.settle(s)
		p.out = append(p.out, s...)
	}
	if p.pending > 0 {
		p.first = s[0]
	}
	p.pending, p.spaced, p.commented, p.last = 0, false, false, s[len(s)-1]
	p.worded = p.worded || strings.Trim(s, ")]}>?") != ""
	first, _, multiline := strings.Cut(s, "\n")
	if p.done = multiline && p.probe; multiline && !p.probe {
		p.column, first = 0, s[strings.LastIndexByte(s, '\n')+1:]
	}
	p.column += columns.StringWidth(first)
}

// settle writes the white space that is owed before a text.
func (p *printer) settle(next string) {
	switch {
	case len(p.out) == 0:
	case p.pending > 0:
		p.out = append(p.out, strings.Repeat(p.lineEnd, p.pending)+strings.Repeat(" ", p.margin)...)
	case p.spaced || wouldMerge(p.last, next[0]):
		p.out = append(p.out, ' ')
	}
}

// wouldMerge reports whether two tokens must be kept apart, as in `1. ..2.`.
func wouldMerge(last, next byte) bool { return last == next && (last == '.' || last == ':') }

// comment writes a comment that ends its line. One that interrupts a line pushes the rest of it one level in.
func (p *printer) comment(d *doc, indentation int) {
	pending := p.pending
	if pending > 0 || len(p.out) == 0 {
		indentation = p.margin
	} else {
		indentation += tabWidth
	}
	if d.kind == trailingDoc && !p.commented && !p.probe {
		if p.pending, p.spaced = 0, true; p.last == ',' && strings.HasPrefix(d.text, "//") {
			p.remarks = append(p.remarks, len(p.out))
		}
	} else {
		p.newLine(indentation)
	}
	p.write(d.text)
	p.newLine(indentation)
	p.commented = true
}
