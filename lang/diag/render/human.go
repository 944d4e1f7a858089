package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/fatih/color"
	"github.com/mattn/go-runewidth"

	"tally/lang/diag"
	"tally/lang/source"
)

const (
	// margin is the number of bytes of a long line that are shown on each side of an underline's start.
	margin = 120
	// mostRelated and mostFixed bound the related places and the changed lines of a fix that are shown.
	mostRelated, mostFixed = 24, 12
)

// Human returns a diagnostic with its source, underlines, notes and fixes, and an empty line after it.
func Human(d *diag.Diagnostic, colour bool) string {
	marks := []mark{{d.Place.Span(), d.Label, "^", color.FgRed}}
	if d.Severity == diag.Warning {
		marks[0].colour = color.FgYellow
	}
	for _, other := range d.Related[:min(len(d.Related), mostRelated)] {
		marks = append(marks, mark{other.Place.Span(), other.Message, "-", color.FgBlue})
	}
	p := &page{colour: colour, gutter: gutterOf(d)}
	fmt.Fprintf(p, "%s%s\n", p.paint(marks[0].colour, fmt.Sprintf("%s[%s]", d.Severity, d.Code)),
		p.paint(color.Bold, ": "+oneLine(d.Message)))
	p.snippets(marks)
	if len(d.Notes) > 0 || d.Help != "" || len(d.Fixes) > 0 || len(d.Related) > mostRelated {
		p.row("", "|", "")
	}
	if hidden := len(d.Related) - mostRelated; hidden > 0 {
		p.remark("note", fmt.Sprintf("`--format=json` shows the rest of the related places (%d)", hidden))
	}
	for _, note := range d.Notes {
		p.remark("note", note)
	}
	if d.Help != "" && !slices.ContainsFunc(d.Fixes, func(fix diag.Fix) bool { return strings.EqualFold(fix.Title, d.Help) }) {
		p.remark("help", d.Help)
	}
	for _, fix := range d.Fixes {
		p.remark("fix", fix.Title)
		p.preview(fix.Edits)
	}
	return p.String() + "\n"
}

// gutterOf returns the width of the greatest line number that a diagnostic shows.
func gutterOf(d *diag.Diagnostic) int {
	line := regionOf(d.Place.Span()).Line
	for _, other := range d.Related {
		line = max(line, regionOf(other.Place.Span()).Line)
	}
	for _, fix := range d.Fixes {
		for _, edit := range fix.Edits {
			line = max(line, regionOf(edit.Place.Span()).Line+strings.Count(edit.Text, "\n"))
		}
	}
	return len(strconv.Itoa(line))
}

// mark is a span to underline.
type mark struct {
	span          source.Span
	label, stroke string
	colour        color.Attribute
}

// page is the text of one diagnostic.
type page struct {
	strings.Builder
	colour bool
	gutter int
}

func (p *page) paint(colour color.Attribute, text string) string {
	if !p.colour {
		return text
	}
	c := color.New(colour, color.Bold)
	c.EnableColor()
	return c.Sprint(text)
}

func (p *page) row(number, bar, text string) {
	p.WriteString(p.paint(color.FgBlue, fmt.Sprintf("%*s %s", p.gutter, number, bar)))
	p.WriteString(strings.TrimRight(" "+text, " ") + "\n")
}

func (p *page) remark(kind, text string) {
	for i, line := range strings.Split(text, "\n") {
		if i == 0 {
			p.row("", "=", p.paint(color.Bold, kind)+": "+oneLine(line))
		} else {
			p.row("", " ", strings.Repeat(" ", len(kind)+2)+oneLine(line))
		}
	}
}

// snippets shows the marks in their order, which may be that of a cycle or a call stack. Neighbours share their line.
func (p *page) snippets(marks []mark) {
	var shown source.Span
	shownLine, arrow := 0, "-->"
	for _, m := range marks {
		file := m.span.File
		if file == nil {
			continue
		}
		line, window := file.LineOf(m.span.Start), windowOf(m.span)
		switch {
		case file != shown.File || line < shownLine:
			if shown.File != nil {
				p.row("", "|", "")
			}
			fmt.Fprintf(p, "%*s%s %s\n", p.gutter, "", p.paint(color.FgBlue, arrow), Location(m.span))
			if file.Text == "" {
				continue
			}
			p.row("", "|", "")
		case line == shownLine+2 && len(file.Line(line-1)) <= 2*margin:
			p.row(strconv.Itoa(line), "|", visible(file.Line(line-1)))
		case line > shownLine+1:
			p.WriteString(p.paint(color.FgBlue, "...") + "\n")
		}
		before, text := excerpt(window, m.span.Start)
		if window != shown {
			p.row(strconv.Itoa(line+1), "|", text)
		}
		covered := visible(file.Text[min(m.span.Start, window.End):min(m.span.End, window.End)])
		underline := strings.Repeat(m.stroke, max(1, runewidth.StringWidth(covered)))
		if m.span.End > file.LineStart(line+1) {
			underline += "..." // it goes on below
		}
		p.row("", "|", strings.Repeat(" ", before)+p.paint(m.colour, strings.TrimSpace(underline+" "+oneLine(m.label))))
		shown, shownLine, arrow = window, line, ":::"
	}
}

// windowOf returns the line on which a span starts, or the part of a long line around that start.
func windowOf(span source.Span) source.Span {
	file, line := span.File, span.File.LineOf(span.Start)
	start := file.LineStart(line)
	end := start + len(file.Line(line))
	if end-start > 2*margin {
		start, end = max(start, span.Start-margin/2), min(end, span.Start+margin)
	}
	for start < end && !utf8.RuneStart(file.Text[start]) {
		start++
	}
	for end > start && end < len(file.Text) && !utf8.RuneStart(file.Text[end]) {
		end--
	}
	return source.Span{File: file, Start: start, End: end}
}

// excerpt returns the text of a window, with dots where its line is cut, and the column of an offset in that text.
func excerpt(window source.Span, offset int) (column int, text string) {
	file, line := window.File, window.File.LineOf(window.Start)
	var head, tail string
	if window.Start > file.LineStart(line) {
		head = "..."
	}
	if window.End < file.LineStart(line)+len(file.Line(line)) {
		tail = "..."
	}
	before := head + visible(file.Text[window.Start:max(window.Start, min(offset, window.End))])
	return runewidth.StringWidth(before), head + visible(window.Text()) + tail
}

func visible(text string) string { return oneLine(strings.ReplaceAll(text, "\t", "    ")) }

// preview shows the lines that some edits change, as they would be.
func (p *page) preview(edits []diag.Edit) {
	edits = slices.SortedStableFunc(slices.Values(edits), func(a, b diag.Edit) int {
		return cmp.Compare(a.Place.Span().Start, b.Place.Span().Start)
	})
	for rows := 0; len(edits) > 0 && rows < mostFixed; {
		first := edits[0].Place.Span()
		if first.File == nil {
			return
		}
		file, line := first.File, first.File.LineOf(first.Start)
		text, done := "", file.LineStart(line)
		for end := done; len(edits) > 0; edits = edits[1:] {
			span := edits[0].Place.Span()
			if span.File != file || span.Start < done || file.LineOf(span.Start) > file.LineOf(end) {
				break
			}
			text, done, end = text+file.Text[done:span.Start]+edits[0].Text, span.End, span.End
		}
		rest, _, _ := strings.Cut(file.Text[done:], "\n")
		for changed := range strings.Lines(text + rest) {
			if line++; rows < mostFixed && len(changed) <= 2*margin {
				p.row(strconv.Itoa(line), "~", p.paint(color.FgGreen, visible(strings.TrimRight(changed, "\r\n"))))
			}
			rows++
		}
	}
}
