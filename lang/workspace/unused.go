package workspace

import (
	"slices"
	"strings"
	"sync"

	"tally/lang/diag"
	"tally/lang/resolve"
	"tally/lang/source"
	"tally/lang/syntax"
)

// unusedImports remembers the warnings about one file's imports. An import counts as used when its name stands
// anywhere that could see it, or for a trait the name of one of its items. That needs no checked body, and errs only
// towards silence.
type unusedImports struct {
	mu sync.Mutex
	// used holds for these versions of the file and of its modules' files.
	texts []*source.File
	used  map[usage]bool
	// found holds for those texts and this arrangement of the names.
	arrangement *resolve.Effect
	found       []*diag.Diagnostic
}

// usage is a word that a `use` item brings in.
type usage struct {
	word string
	item *syntax.Item
}

func (u *unusedImports) find(p *program, file *syntax.File) []*diag.Diagnostic {
	imports := p.names.Imports(file)
	if len(imports) == 0 {
		return nil
	}
	files := p.names.FilesBelow(file)
	u.mu.Lock()
	defer u.mu.Unlock()
	if !slices.EqualFunc(u.texts, files, func(text *source.File, f *syntax.File) bool { return text == f.Source }) {
		u.texts, u.used, u.arrangement = nil, map[usage]bool{}, nil
		for _, f := range files {
			u.texts = append(u.texts, f.Source)
		}
	}
	if u.arrangement == p.arrangement {
		return u.found
	}
	u.arrangement, u.found = p.arrangement, nil
	for _, imported := range imports {
		words := wordsOf(p.names, imported)
		if len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return u.isUsed(usage{word, imported.Use.Item}, files) }) {
			u.found = append(u.found, diag.Warningf(diag.UnusedImports, imported.Tree, "`%s` is imported but never used", imported.Name.Text()).
				WithFix("Remove the import", diag.Edit{Place: removal(imported)}))
		}
	}
	return u.found
}

// wordsOf returns the words that count as uses of an import. There are none if it needs no use.
func wordsOf(names *resolve.Program, imported *resolve.Import) []string {
	typ, value := imported.Bindings[resolve.Types], imported.Bindings[resolve.Values]
	if typ.Def == nil && value.Def == nil || imported.Use.Node().Is(syntax.Public|syntax.PublicSuper) {
		return nil
	}
	words := []string{imported.Name.Text()}
	if typ.Def != nil && typ.Def.Kind == resolve.Trait {
		for _, member := range names.Members(typ.Def) {
			words = append(words, member.Name)
		}
	}
	return words
}

func (u *unusedImports) isUsed(key usage, files []*syntax.File) bool {
	used, known := u.used[key]
	if !known {
		used = slices.ContainsFunc(files, func(f *syntax.File) bool { return uses(f, key.word, key.item) })
		u.used[key] = used
	}
	return used
}

// uses reports whether a word stands in a file outside an item, as anything but a comment or the name of an item.
func uses(file *syntax.File, word string, except *syntax.Item) bool {
	text := file.Source.Text
	for at := 0; word != ""; at += len(word) {
		next := strings.Index(text[at:], word)
		if next < 0 {
			break
		}
		at += next
		n := file.NodeAt(at + len(word)/2)
		if n.Item() == except || n.Exists() && n == n.Item().Root().Name() {
			continue
		}
		if n.Kind() == syntax.Name && n.Text() == word || n.Kind() == syntax.Error || n.Is(syntax.Broken) {
			return true
		}
	}
	return false
}

// removal returns the text that goes with an import: its line if it stands alone, or else its part of a group.
func removal(imported *resolve.Import) source.Span {
	n := imported.Tree
	for n.Parent().Exists() && n.Parent().Len() <= 1 {
		n = n.Parent()
	}
	span := n.Span()
	text := span.File.Text
	after := len(text) - len(strings.TrimLeft(text[span.End:], " \t\r"))
	before := len(strings.TrimRight(text[:span.Start], " \t"))
	switch {
	case n.Kind() == syntax.Use:
		if strings.HasPrefix(text[after:], "\n") && (before == 0 || text[before-1] == '\n') {
			span.Start, span.End = before, after+1
		}
	case strings.HasPrefix(text[after:], ","):
		span.End = len(text) - len(strings.TrimLeft(text[after+1:], " \t\r\n"))
	case before > 0 && text[before-1] == ',':
		span.Start = before - 1
	}
	return span
}
