package ide

import (
	"fmt"
	"strings"
)

// Markup is the form of a text for people.
type Markup uint8

// The forms of text.
const (
	PlainText Markup = iota
	Markdown
)

// document builds a text in paragraphs. Whatever comes from the program goes in as code, so that no name, string or
// panic message can turn into markup.
type document struct {
	markup     Markup
	paragraphs []string
}

func (d *document) String() string { return strings.Join(d.paragraphs, "\n\n") }

// code adds a block of Tally.
func (d *document) code(text string) { d.block("tally", text) }

// verbatim adds a block of text whose lines stay as they are.
func (d *document) verbatim(text string) { d.block("text", text) }

func (d *document) block(language, text string) {
	if text == "" {
		return
	}
	if d.markup == Markdown {
		fence := fenceFor(text, "```")
		text = fence + language + "\n" + text + "\n" + fence
	}
	d.paragraphs = append(d.paragraphs, text)
}

// sayf adds a sentence. Its arguments are our own words, or have been through quote.
func (d *document) sayf(format string, args ...any) {
	d.paragraphs = append(d.paragraphs, fmt.Sprintf(format, args...))
}

// quote returns pieces of code for use in a sentence, with commas between them.
func (d *document) quote(pieces ...string) string {
	quoted := make([]string, len(pieces))
	for i, piece := range pieces {
		fence := "`"
		if piece = strings.ReplaceAll(piece, "\n", " "); d.markup == Markdown && strings.Contains(piece, "`") {
			fence, piece = fenceFor(piece, fence), " "+piece+" "
		}
		quoted[i] = fence + piece + fence
	}
	return strings.Join(quoted, ", ")
}

// docs adds doc comments, which their author wrote as Markdown.
func (d *document) docs(text string) {
	if text == "" {
		return
	}
	if d.markup == Markdown {
		d.paragraphs = append(d.paragraphs, "---")
	}
	d.paragraphs = append(d.paragraphs, text)
}

// fenceFor lengthens a run of backticks until nothing in the text can close it.
func fenceFor(text, fence string) string {
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence
}
