// Package diag describes errors and warnings as data.
package diag

import (
	"fmt"

	"tally/lang/source"
)

// Place is somewhere in the source. It is asked late, so that a remembered diagnostic follows its text as it moves.
// A source.Span, a syntax.Node and that node's Before and After are all places.
type Place interface {
	Span() source.Span
}

// Severity says whether a diagnostic stops the build.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
)

func (s Severity) String() string { return [...]string{Error: "error", Warning: "warning"}[s] }

// Diagnostic is one mistake.
type Diagnostic struct {
	Code     Code
	Severity Severity
	Place    Place
	Message  string
	// Label is a short text for the underline.
	Label   string
	Notes   []string
	Help    string
	Related []Related
	Fixes   []Fix
}

// Related is another place that explains a diagnostic.
type Related struct {
	Place   Place
	Message string
}

// Fix is a set of edits that mends a diagnostic.
type Fix struct {
	Title string
	Edits []Edit
}

// Edit replaces the text at a place, which is empty for an insertion.
type Edit struct {
	Place Place
	Text  string
}

// Errorf returns an error at a place.
func Errorf(code Code, place Place, format string, args ...any) *Diagnostic {
	return &Diagnostic{Code: code, Place: place, Message: fmt.Sprintf(format, args...)}
}

// Warningf returns a warning at a place.
func Warningf(code Code, place Place, format string, args ...any) *Diagnostic {
	return &Diagnostic{Code: code, Severity: Warning, Place: place, Message: fmt.Sprintf(format, args...)}
}

// Labelf sets the text of the underline.
func (d *Diagnostic) Labelf(format string, args ...any) *Diagnostic {
	d.Label = fmt.Sprintf(format, args...)
	return d
}

// Notef adds a fact.
func (d *Diagnostic) Notef(format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, fmt.Sprintf(format, args...))
	return d
}

// Helpf sets the advice.
func (d *Diagnostic) Helpf(format string, args ...any) *Diagnostic {
	d.Help = fmt.Sprintf(format, args...)
	return d
}

// Relatef adds a related place.
func (d *Diagnostic) Relatef(place Place, format string, args ...any) *Diagnostic {
	d.Related = append(d.Related, Related{place, fmt.Sprintf(format, args...)})
	return d
}

// WithFix adds a fix.
func (d *Diagnostic) WithFix(title string, edits ...Edit) *Diagnostic {
	d.Fixes = append(d.Fixes, Fix{title, edits})
	return d
}

// HasErrors reports whether any of the diagnostics is an error.
func HasErrors(diagnostics []*Diagnostic) bool {
	for _, d := range diagnostics {
		if d.Severity == Error {
			return true
		}
	}
	return false
}
