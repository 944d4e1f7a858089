package ide

import (
	"tally/lang/source"
	"tally/lang/workspace"
)

// SelectionRanges returns the ever larger pieces of syntax around an offset, innermost first. The last is the file.
func SelectionRanges(s *workspace.Snapshot, path string, offset int) []source.Span {
	file := s.File(path)
	if file == nil {
		return nil
	}
	var spans []source.Span
	inner := emptySpan(file.Source, offset)
	grow := func(span source.Span) {
		if span != inner && span.Start <= inner.Start && inner.End <= span.End {
			spans, inner = append(spans, span), span
		}
	}
	for n := file.NodeAt(offset); n.Exists(); n = enclosing(n) {
		grow(n.Span())
	}
	grow(wholeFile(file.Source))
	if spans == nil {
		return []source.Span{inner}
	}
	return spans
}
