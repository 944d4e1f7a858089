package server

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"tally/lang/diag"
)

// maxRelated bounds the related places of one diagnostic, and so the marks of one cycle.
const maxRelated = 200

// stepSeverity is that of the marks on a cycle's members, which must not add to the count of errors.
const stepSeverity = protocol.DiagnosticSeverityInformation

func (q *query) diagnostic(d *diag.Diagnostic) protocol.Diagnostic {
	severity := protocol.DiagnosticSeverityError
	if d.Severity == diag.Warning {
		severity = protocol.DiagnosticSeverityWarning
	}
	return q.render(d, severity)
}

func (q *query) render(d *diag.Diagnostic, severity protocol.DiagnosticSeverity) protocol.Diagnostic {
	supported := q.client.TextDocument.PublishDiagnostics
	out := protocol.Diagnostic{
		Range:    q.rangeOf(d.Place.Span()),
		Severity: severity,
		Code:     protocol.String(d.Code),
		Source:   protocol.NewOptional("tally"),
	}
	lines := []string{d.Message}
	if !strings.Contains(d.Message, d.Label) {
		lines = append(lines, d.Label)
	}
	for _, related := range relatedOf(d) {
		span := related.Place.Span()
		if supported.RelatedInformation {
			information := protocol.DiagnosticRelatedInformation{Location: q.location(span), Message: related.Message}
			out.RelatedInformation = append(out.RelatedInformation, information)
		} else {
			lines = append(lines, spell(span)+": "+related.Message)
		}
	}
	for _, note := range d.Notes {
		lines = append(lines, "note: "+note)
	}
	if d.Help != "" {
		lines = append(lines, "help: "+d.Help)
	}
	out.Message = protocol.String(strings.Join(lines, "\n"))

	unused := d.Code == diag.UnusedVariables || d.Code == diag.UnusedImports
	if unused && slices.Contains(supported.TagSupport.ValueSet, protocol.DiagnosticTagUnnecessary) {
		out.Tags = protocol.NewDiagnosticTags(protocol.DiagnosticTagUnnecessary)
	}
	if supported.CodeDescriptionSupport {
		out.CodeDescription.Href = q.shelf.explanation(d.Code)
	}
	return out
}

// spell gives a place as people write it.
func spell(place diag.Place) string {
	span := place.Span()
	line, column := span.File.Position(span.Start)
	return fmt.Sprintf("%s:%d:%d", filepath.Base(span.File.Path), line, column)
}

func relatedOf(d *diag.Diagnostic) []diag.Related { return d.Related[:min(len(d.Related), maxRelated)] }

// cycleSteps returns a mark for each member of a cycle but the first, which has the error itself. A mark stands where
// its member needs the next one, and links to that one's step.
func cycleSteps(d *diag.Diagnostic) []*diag.Diagnostic {
	switch d.Code {
	case diag.ConstCycle, diag.DefinitionCycle, diag.WhereCycle, diag.TypeCycle:
	default:
		return nil
	}
	var steps []*diag.Diagnostic
	for i := 1; i < len(relatedOf(d)); i++ {
		step := &diag.Diagnostic{Code: d.Code, Place: d.Related[i].Place}
		step.Message = fmt.Sprintf("step %d of %d in a cycle: %s", i+1, len(d.Related), d.Related[i].Message)
		step.Related = []diag.Related{d.Related[(i+1)%len(d.Related)]}
		steps = append(steps, step)
	}
	return steps
}
