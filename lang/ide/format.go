package ide

import (
	"tally/lang/format"
	"tally/lang/source"
)

// Format returns edits of only the lines that formatting changes, and none for a file with syntax errors.
func Format(file *source.File) (edits []Edit) {
	formatted, ok := format.Source(file.Text)
	if !ok {
		return nil
	}
	for _, change := range format.Changes(file.Text, formatted) {
		edits = append(edits, Edit{source.Span{File: file, Start: change.Start, End: change.End}, change.New})
	}
	return edits
}
