package ide

import (
	"iter"
	"slices"
	"strings"

	"tally/lang/source"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

// Reference is a place where something is named.
type Reference struct {
	Span               source.Span
	Declaration, Write bool
}

// References returns, in order, the declaration and all the uses of what is named at an offset. A trait's item and
// its versions in impls count as one, and so do an item and the names that `use .. as` gives it.
func References(s *workspace.Snapshot, path string, offset int) []Reference {
	it, name := nameAt(s, path, offset)
	if it == nil {
		return nil
	}
	e := it.declared(it.meaning(name))
	return references(it.occurrences(e, name.Text(), it.filesThatSee(e)))
}

// Highlights is References for the one file.
func Highlights(s *workspace.Snapshot, path string, offset int) []Reference {
	it, name := nameAt(s, path, offset)
	if it == nil {
		return nil
	}
	return references(it.occurrences(it.declared(it.meaning(name)), name.Text(), []*syntax.File{it.file}))
}

func references(found []occurrence) (list []Reference) {
	for _, o := range found {
		declares := o.entity.name() == o.name || o.entity.def == nil && o.name.Parent().Kind() == syntax.Binding
		list = append(list, Reference{o.name.Span(), declares, isWritten(o.name)})
	}
	return list
}

// isWritten reports whether a name is the variable or the field that an assignment changes, in whole or in part.
func isWritten(name syntax.Node) bool {
	place := name
	if name.Parent().Kind() == syntax.Field && name.Parent().Name() == name {
		place = name.Parent()
	}
	for {
		switch parent := place.Parent(); {
		case parent.Kind() == syntax.Assign:
			return parent.Left() == place
		case parent.Kind() == syntax.Tuple, parent.Kind() == syntax.Paren,
			parent.Kind() == syntax.Index && parent.Value() == place:
			place = parent
		default:
			return false
		}
	}
}

// occurrence is a Name and its own meaning, which for a trait's item may be an impl's version.
type occurrence struct {
	name   syntax.Node
	entity entity
}

// filesThatSee returns the files in which e can be named: those of the program, and its own if it is the library's.
func (v *view) filesThatSee(e entity) []*syntax.File {
	files := v.snapshot.ProgramFiles(v.file.Source.Path)
	if declaration := e.declaration(); declaration.Exists() && !slices.Contains(files, declaration.Item().File()) {
		return append(slices.Clip(files), declaration.Item().File())
	}
	return files
}

// occurrences returns, in order, the names in some files that mean e. They are spelled as e is declared, as it is
// imported, or as the given word.
func (v *view) occurrences(e entity, word string, files []*syntax.File) (found []occurrence) {
	if !e.exists() {
		return nil
	}
	words := []string{word}
	add := func(name syntax.Node) {
		if text := name.Text(); text != "" && text != "_" && !slices.Contains(words, text) {
			words = append(words, text)
		}
	}
	add(e.name())
	for i := 0; i < len(words); i++ {
		items := itemsMentioning(files, words[i])
		if e.isLocal() {
			items = itemsWithin(e.node.Item())
		}
		for o := range v.named(items, words[i]) {
			if v.declared(o.entity) != e {
				continue
			}
			found = append(found, o)
			if tree := pathOf(o.name).Parent(); tree.Kind() == syntax.UseTree {
				add(tree.Name())
			}
		}
	}
	slices.SortFunc(found, func(a, b occurrence) int { return compareSpans(a.name.Span(), b.name.Span()) })
	return found
}

// named yields the Names that are spelled as one of the words. An item whose text has none of them is not even checked.
func (v *view) named(items iter.Seq[*syntax.Item], words ...string) iter.Seq[occurrence] {
	return func(yield func(occurrence) bool) {
		for candidate := range items {
			v.snapshot.Poll()
			text := candidate.Root().Text()
			if !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) }) {
				continue
			}
			var it *item
			for n := range nodesOf(candidate) {
				if n.Kind() != syntax.Name || !slices.Contains(words, n.Text()) {
					continue
				}
				if it == nil {
					it = v.itemOf(candidate)
				}
				if !yield(occurrence{n, it.meaning(n)}) {
					return
				}
			}
		}
	}
}

// itemsMentioning yields the items of those files whose text holds a word.
func itemsMentioning(files []*syntax.File, word string) iter.Seq[*syntax.Item] {
	return func(yield func(*syntax.Item) bool) {
		for _, file := range files {
			if strings.Contains(file.Source.Text, word) && !visitItems(file.Items, yield) {
				return
			}
		}
	}
}
