package format

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// The widths of rustfmt's default style.
const (
	lineWidth          = 100
	tabWidth           = 4
	argumentsWidth     = 60
	chainWidth         = 60
	attributeWidth     = 70
	structLiteralWidth = 18
	structVariantWidth = 35
	ifElseWidth        = 50
	shortElementWidth  = 10
	// tallCall is the number of lines from which the last call of a chain stays on the chain's line.
	tallCall = 5
	// unbounded is the width of what cannot stand on one line.
	unbounded = 1 << 20
)

// columns measures text the same way in every locale.
var columns = &runewidth.Condition{StrictEmojiNeutral: true}

type docKind uint8

const (
	textDoc     docKind = iota
	sequenceDoc         // parts, one after another
	indentDoc           // parts, with their breaks one level in
	groupDoc            // parts, on one line if they fit, and else with all their own breaks taken
	rigidDoc            // parts, on one line
	choiceDoc           // see choice
	breakDoc            // a line break, or its text on one line
	snugDoc             // a break that is not taken where it would gain no room
	operandDoc          // see operand
	fillDoc             // a break that is taken only if the text up to the next does not fit
	braceDoc            // the space before a block, a break if the head fills its line, or wraps and ends in more than closers
	hollowDoc           // the inside of an empty body, which is a break if its line starts by closing the parameters
	blankDoc            // makes the break before it an empty line
	brokenDoc           // text that is left out on one line
	addedDoc            // the same, for a token that the tree lacks
	trailingDoc         // a comment that ends the line of the text before it
	ownLineDoc          // a comment on a line of its own
)

// doc is text with the places where it may break. A nil doc is empty.
type doc struct {
	kind docKind
	// breaks says that there is a break, and lead is the width up to the first one, or else of all.
	breaks bool
	lead   int
	// width is that on one line.
	width int
	text  string
	parts []*doc
	// hug belongs to a choice.
	hug *hug
}

var (
	space      = text(" ")
	line       = &doc{kind: breakDoc, text: " ", width: 1, breaks: true}
	softLine   = &doc{kind: breakDoc, breaks: true}
	hardLine   = &doc{kind: breakDoc, width: unbounded, breaks: true}
	snugSoft   = &doc{kind: snugDoc, breaks: true}
	fillLine   = &doc{kind: fillDoc, text: " ", width: 1, breaks: true}
	braceSpace = &doc{kind: braceDoc, text: " ", width: 1, breaks: true}
	hollow     = &doc{kind: hollowDoc}
	blankLine  = &doc{kind: blankDoc}
	lastComma  = &doc{kind: brokenDoc, text: ",", lead: 1}
	lastSemi   = &doc{kind: addedDoc, text: ";", lead: 1}
	addedBrace = &doc{kind: addedDoc, text: "{", lead: 1}
	// horizon keeps what follows it from breaking what precedes it.
	horizon = &doc{breaks: true}
)

// marks has the doc of each mark of punctuation, since those are half of all tokens.
var marks = func() (docs [utf8.RuneSelf]doc) {
	const punctuation = " !\"#$%&'()*+,-./:;<=>?@[]^_{|}"
	for i := range len(punctuation) {
		docs[punctuation[i]] = doc{text: punctuation[i : i+1], width: 1, lead: 1}
	}
	return docs
}()

func text(s string) *doc {
	if len(s) == 1 && s[0] < utf8.RuneSelf && marks[s[0]].width > 0 {
		return &marks[s[0]]
	}
	first, _, multiline := strings.Cut(s, "\n")
	d := &doc{text: s, lead: columns.StringWidth(first), width: unbounded, breaks: multiline}
	if !multiline {
		d.width = d.lead
	}
	return d
}

func compose(kind docKind, parts []*doc) *doc {
	d := &doc{kind: kind, parts: slices.DeleteFunc(parts, func(part *doc) bool { return part == nil })}
	for _, part := range d.parts {
		d.width = min(d.width+part.width, unbounded)
		if !d.breaks {
			d.lead, d.breaks = min(d.lead+part.lead, unbounded), part.breaks
		}
	}
	return d
}

func sequence(parts ...*doc) *doc { return compose(sequenceDoc, parts) }
func indent(parts ...*doc) *doc   { return compose(indentDoc, parts) }
func group(parts ...*doc) *doc    { return compose(groupDoc, parts) }

// operand puts d on the next line, one level in. Where that would gain no room, d goes on at the present level.
func operand(d *doc) *doc { return compose(operandDoc, []*doc{line, d}) }

// braced puts d in braces unless it stands on one line, where after follows it instead.
func braced(d *doc, after string) *doc {
	closing := &doc{kind: breakDoc, text: after, width: len(after), breaks: true}
	return group(addedBrace, indent(softLine, d), closing, &doc{kind: addedDoc, text: "}", lead: 1})
}

// within forbids d to stand on one line if it is wider than a limit.
func (d *doc) within(limit int) *doc {
	if d.width > limit {
		d.width = unbounded
	}
	return d
}

// rigid keeps d on one line.
func rigid(d *doc) *doc {
	return &doc{kind: rigidDoc, parts: []*doc{d}, width: d.width, lead: d.width}
}

// stiff makes what precedes d break before d does.
func (d *doc) stiff() *doc {
	if d.width < lineWidth {
		d.lead, d.breaks = d.width, false
	}
	return d
}
