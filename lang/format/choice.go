package format

import (
	"bytes"
	"strings"
)

// hug is a layout that starts on the present line, with the conditions for taking it. They look at its first line.
type hug struct {
	form *doc
	// limit bounds the width of the first line, and ending says how that must end if more follow.
	limit  int
	ending ending
	// The form is not taken if whole, its last part, fits on a line of its own, unless it has tall lines or more.
	whole *doc
	tall  int
}

type ending uint8

const (
	anyhow ending = iota
	inOpener
	notInOpener
	// asBelow refuses an opener or an = at which the whole would not break on a line of its own.
	asBelow
)

// choice stands on one line if it fits. Otherwise it hugs if it may, and else it is spread.
func choice(spread *doc, h hug) *doc {
	d := sequence(spread)
	d.kind, d.hug = choiceDoc, &h
	return d
}

// hereOrBelow is the choice for a value that may follow on the present line, or start the next one level in.
func hereOrBelow(here, below, value *doc) *doc {
	return choice(below, hug{form: here, limit: lineWidth, ending: asBelow, whole: value, tall: unbounded})
}

func (p *printer) choose(d *doc, indentation, rest int) {
	h := d.hug
	if !p.prefersWhole(h, indentation, rest) {
		end := min(p.column+h.limit, lineWidth)
		narrowed := max(rest, lineWidth-end)
		trial := firstLine(h.form, p.column, p.margin, indentation, narrowed)
		switch {
		case trial.column > end || !trial.done && trial.column+rest > lineWidth:
		case trial.done && !p.accepts(h, trial.last, indentation, rest):
		case p.probe:
			*p = trial
			return
		default:
			p.print(h.form, indentation, narrowed)
			return
		}
	}
	p.printAll(d.parts, indentation, rest)
}

// firstLine returns a probe that has printed d from a column, on a line with the given margin.
func firstLine(d *doc, column, margin, indentation, rest int) printer {
	trial := printer{column: column, margin: margin, probe: true}
	trial.print(d, indentation, rest)
	return trial
}

// accepts reports whether the first of several lines of a hug may end in a byte.
func (p *printer) accepts(h *hug, last byte, indentation, rest int) bool {
	opens := strings.IndexByte("([{", last) >= 0
	switch {
	case h.ending == inOpener:
		return opens
	case h.ending == notInOpener:
		return !opens
	// A probe does not look below, or nested values would take exponential time.
	case h.ending == asBelow && !p.probe && (opens || last == '='):
		indentation += tabWidth
		below := firstLine(h.whole, indentation, indentation, indentation, rest)
		return below.last == last || below.column > lineWidth
	}
	return true
}

func (p *printer) prefersWhole(h *hug, indentation, rest int) bool {
	if h.whole == nil || indentation+tabWidth+h.whole.width+rest > lineWidth {
		return false
	}
	if h.tall == unbounded {
		return true
	}
	trial := printer{column: p.column, margin: p.margin, lineEnd: "\n"}
	trial.print(h.form, indentation, rest)
	return bytes.Count(trial.out, []byte("\n"))+1 < h.tall
}
