package ide

import (
	"github.com/aymanbagabas/go-udiff"

	"tally/lang/format"
	"tally/lang/source"
	"tally/lang/workspace"
)

// Format returns edits of only the lines that formatting changes, and none for a file with syntax errors.
func Format(s *workspace.Snapshot, path string) (edits []Edit) {
	file := s.File(path)
	if file == nil {
		return nil
	}
	formatted, ok := format.Source(file.Source.Text)
	if !ok {
		return nil
	}
	for _, change := range udiff.Lines(file.Source.Text, formatted) {
		edits = append(edits, Edit{source.Span{File: file.Source, Start: change.Start, End: change.End}, change.New})
	}
	return edits
}
