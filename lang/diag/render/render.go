// Package render spells diagnostics for people and for programs.
package render

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"tally/lang/diag"
	"tally/lang/source"
)

// Short returns a diagnostic as one line: place, severity, code and message.
func Short(d *diag.Diagnostic) string {
	return fmt.Sprintf("%s: %s[%s]: %s\n", Location(d.Place.Span()), d.Severity, d.Code, oneLine(d.Message))
}

// Location returns path:line:column.
func Location(span source.Span) string {
	r := regionOf(span)
	return fmt.Sprintf("%s:%d:%d", oneLine(r.File), r.Line, r.Column)
}

// oneLine is Harmless for a text that has to stay on its line.
func oneLine(text string) string { return strings.Map(standIn, text) }

// standIn replaces a character that could steer a terminal or reorder a line.
func standIn(r rune) rune {
	switch {
	case r < ' ':
		return '␀' + r
	case r > '~' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)):
		return unicode.ReplacementChar
	}
	return r
}

// Harmless is for any text of some lines that may quote a user's. It keeps tabs and line ends, and replaces the other
// characters that could steer a terminal.
func Harmless(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return r
		}
		return standIn(r)
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// region is a span as people count: from 1, and in characters.
type region struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
}

func regionOf(span source.Span) (r region) {
	if span.File != nil {
		r.File = span.File.Path
		r.Line, r.Column = span.File.Position(span.Start)
		r.EndLine, r.EndColumn = span.File.Position(span.End)
	}
	return r
}

type (
	record struct {
		region
		Severity string    `json:"severity"`
		Code     diag.Code `json:"code"`
		Message  string    `json:"message"`
		Label    string    `json:"label,omitempty"`
		Notes    []string  `json:"notes"`
		Related  []related `json:"related"`
		Fixes    []fix     `json:"fixes"`
	}
	related struct {
		region
		Message string `json:"message"`
	}
	fix struct {
		Title string `json:"title"`
		Edits []edit `json:"edits"`
	}
	edit struct {
		region
		Text string `json:"text"`
	}
)

// JSON returns a diagnostic as one object on one line. Its help is the last of its notes.
func JSON(d *diag.Diagnostic) string {
	r := record{
		region: regionOf(d.Place.Span()), Severity: d.Severity.String(), Code: d.Code, Message: d.Message, Label: d.Label,
		Notes: append([]string{}, d.Notes...), Related: []related{}, Fixes: []fix{},
	}
	if d.Help != "" {
		r.Notes = append(r.Notes, "help: "+d.Help)
	}
	for _, other := range d.Related {
		r.Related = append(r.Related, related{regionOf(other.Place.Span()), other.Message})
	}
	for _, f := range d.Fixes {
		edits := make([]edit, len(f.Edits))
		for i, e := range f.Edits {
			edits[i] = edit{regionOf(e.Place.Span()), e.Text}
		}
		r.Fixes = append(r.Fixes, fix{f.Title, edits})
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(r) // plain data always encodes
	return escapeControls(out.String())
}

// escapeControls escapes the controls that JSON lets stand in its strings.
func escapeControls(encoded string) string {
	var out strings.Builder
	for _, r := range encoded {
		if r != '\n' && standIn(r) != r {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
