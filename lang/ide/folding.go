package ide

import (
	"cmp"
	"slices"
	"strings"

	"tally/lang/source"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

// FoldKind says what a fold hides.
type FoldKind uint8

// The kinds of fold.
const (
	FoldCode FoldKind = iota
	FoldComment
	FoldImports
)

// Fold is a range of whole lines, from 0. LastLine is the last to hide: a closing bracket's line stays visible.
type Fold struct {
	FirstLine, LastLine int
	Kind                FoldKind
}

// Folds returns the brackets, comments and runs of imports that span lines, at most one for each first line.
func Folds(s *workspace.Snapshot, path string) []Fold {
	file := s.File(path)
	if file == nil {
		return nil
	}
	folds := slices.Concat(importFolds(file), tokenFolds(file.Source))
	folds = slices.DeleteFunc(folds, func(f Fold) bool { return f.LastLine <= f.FirstLine })
	slices.SortStableFunc(folds, func(a, b Fold) int {
		return cmp.Or(a.FirstLine-b.FirstLine, b.LastLine-a.LastLine)
	})
	return slices.CompactFunc(folds, func(a, b Fold) bool { return a.FirstLine == b.FirstLine })
}

func importFolds(file *syntax.File) (folds []Fold) {
	var previous *syntax.Item
	for it := range itemsOf(file) {
		if it.Root().Kind() != syntax.Use {
			previous = nil
			continue
		}
		span := it.Root().Span()
		if previous == nil || previous.Parent() != it.Parent() {
			folds = append(folds, Fold{FirstLine: file.Source.LineOf(span.Start), Kind: FoldImports})
		}
		folds[len(folds)-1].LastLine, previous = file.Source.LineOf(span.End), it
	}
	return folds
}

// tokenFolds reads tokens rather than trees, so that it also serves text that does not parse.
func tokenFolds(src *source.File) []Fold {
	var brackets, comments []Fold
	var open []int
	codeEnd := -1
	for token := range syntax.Scan(src.Text) {
		switch first := src.Text[token.Start]; {
		case token.Kind == syntax.CommentToken:
			line := src.LineOf(token.Start)
			if codeEnd > src.LineStart(line) {
				continue
			}
			if len(comments) == 0 || comments[len(comments)-1].LastLine+1 < line {
				comments = append(comments, Fold{FirstLine: line, Kind: FoldComment})
			}
			comments[len(comments)-1].LastLine = src.LineOf(token.End - 1)
			continue
		case nesting(first) > 0:
			open = append(open, token.Start)
		case nesting(first) < 0 && len(open) > 0:
			start := open[len(open)-1]
			open = open[:len(open)-1]
			if strings.Contains(src.Text[start:token.Start], "\n") {
				brackets = append(brackets, Fold{src.LineOf(start), src.LineOf(token.Start) - 1, FoldCode})
			}
		}
		codeEnd = token.End
	}
	return append(brackets, comments...)
}
