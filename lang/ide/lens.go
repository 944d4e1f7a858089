package ide

import (
	"tally/lang/source"
	"tally/lang/workspace"
)

// MainLens returns the name of the file's `main`, if the file is a program's root and has one.
func MainLens(s *workspace.Snapshot, path string) (source.Span, bool) {
	if main := s.Main(path); main != nil && main.File() == s.File(path) {
		return main.Node().Name().Span(), true
	}
	return source.Span{}, false
}
