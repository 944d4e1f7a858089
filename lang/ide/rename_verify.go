package ide

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"tally/lang/diag"
	"tally/lang/resolve"
	"tally/lang/source"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

// verify tries a renaming on a copy of the program, so that the rules of scope need not be written a second time.
//
// Only names spelled as the old or the new one can change their meaning. They stand in the same order in both
// programs, and fall into groups that mean the same. The renaming is sound if the groups stay as they are, and nothing
// comes to be declared twice.
func (v *view) verify(renaming Renaming, target occurrence, name string) (problem error) {
	files := v.snapshot.ProgramFiles(v.file.Source.Path)
	texts := make([]*source.File, len(files))
	for i, file := range files {
		path := moved(file.Source.Path, renaming.Moves)
		texts[i] = source.NewFile(path, Edited(wholeFile(file.Source), editsOf(file.Source, renaming.Edits)))
	}
	v.snapshot.Trial(texts, func(s *workspace.Snapshot) {
		trial, trialFiles := open(s, texts[0].Path), make([]*syntax.File, len(texts))
		for i, text := range texts {
			trialFiles[i] = s.File(text.Path)
		}
		home := slices.Index(files, cmp.Or(target.entity.declaration(), target.name).Item().File())
		for _, i := range unique([]int{home, slices.Index(files, v.file)}) {
			if i >= 0 && trial.duplicates(trialFiles[i]) > v.duplicates(files[i]) {
				problem = fmt.Errorf("the name `%s` is already taken there", name)
				return
			}
		}
		if target.entity.isLocal() {
			files, trialFiles = files[home:home+1], trialFiles[home:home+1]
		}
		old := target.name.Text()
		problem = compareMeanings(v.meanings(files, old, name), trial.meanings(trialFiles, old, name), name)
	})
	return problem
}

// isUnknownAround reports whether a name is written nowhere in the item that declares a local, nor in its impl or
// trait, and means nothing at any of the local's occurrences. Then a renaming needs no trial.
func (v *view) isUnknownAround(occurrences []occurrence, name string) bool {
	for _, o := range occurrences {
		scope := v.itemOf(o.name.Item()).scopeAt(o.name)
		for _, space := range [...]resolve.Namespace{resolve.Types, resolve.Values} {
			if v.db.Lookup(scope, name, space).Status != resolve.Missing {
				return false
			}
		}
	}
	home := v.snapshot.DefOf(occurrences[0].entity.node.Item())
	if home.IsAssociated() {
		home = home.Parent
	}
	for range v.named(itemsWithin(home.Item), name) {
		return false
	}
	return true
}

// isUnknownAnywhere reports whether a name is written nowhere in the program or the library, and each import of the
// target brings in the target alone. Then, too, a renaming needs no trial.
func (v *view) isUnknownAnywhere(target occurrence, name string) bool {
	files := v.snapshot.ProgramFiles(v.file.Source.Path)
	for _, file := range files {
		for _, imported := range v.snapshot.Imports(file.Source.Path) {
			typ, value := imported.Bindings[resolve.Types].Def, imported.Bindings[resolve.Values].Def
			if typ != nil && value != nil && typ != value && (typ == target.entity.def || value == target.entity.def) {
				return false
			}
		}
	}
	isWritten := func(file *syntax.File) bool { return hasWord(file.Source.Text, name) }
	return !target.isAlias() && resolve.PrimitiveNamed(name) == nil && !slices.ContainsFunc(files, isWritten) &&
		!slices.ContainsFunc(resolve.Library().Files(), isWritten)
}

func hasWord(text, word string) bool {
	for {
		before, after, found := strings.Cut(text, word)
		last, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(after)
		if !found || !isWordPart(last) && !isWordPart(next) {
			return found
		}
		text = after
	}
}

// editsOf returns those of some sorted edits that are in a file.
func editsOf(src *source.File, edits []Edit) []Edit {
	first := sort.Search(len(edits), func(i int) bool { return edits[i].Span.File.Path >= src.Path })
	edits = edits[first:]
	return edits[:sort.Search(len(edits), func(i int) bool { return edits[i].Span.File != src })]
}

func moved(path string, moves []Move) string {
	for _, move := range moves {
		if isAtOrBelow(path, move.From) {
			return move.To + path[len(move.From):]
		}
	}
	return path
}

func isAtOrBelow(path, place string) bool {
	return path == place || strings.HasPrefix(path, place+string(filepath.Separator))
}

func (v *view) duplicates(file *syntax.File) (count int) {
	for _, d := range v.snapshot.Diagnostics(file.Source.Path) {
		if d.Code == diag.Duplicate || d.Code == diag.Ambiguous || d.Code == diag.ImplOverlap {
			count++
		}
	}
	return count
}

// meanings returns the names that are spelled as one of the words, in an order that writing out a shorthand keeps.
func (v *view) meanings(files []*syntax.File, words ...string) (all []occurrence) {
	rank := func(o occurrence) int {
		if shorthandOf(o.name).Name() == o.name {
			return 2 * o.name.Parent().Span().Start
		}
		return 2*o.name.Span().Start + 1
	}
	for _, file := range files {
		first := len(all)
		all = slices.AppendSeq(all, v.named(itemsOf(file), words...))
		slices.SortFunc(all[first:], func(a, b occurrence) int { return rank(a) - rank(b) })
	}
	return all
}

func compareMeanings(before, after []occurrence, name string) error {
	if len(before) != len(after) {
		return fmt.Errorf("the name `%s` would change what a format string refers to", name)
	}
	became, was := map[entity]entity{}, map[entity]entity{}
	for i, o := range before {
		if !o.entity.exists() {
			continue
		}
		now := after[i].entity
		if cmp.Or(became[o.entity], now) != now || cmp.Or(was[now], o.entity) != o.entity || !now.exists() ||
			o.entity.isLocal() != now.isLocal() || o.entity.def != nil && o.entity.def.Library && o.entity != now {
			span := o.name.Span()
			return fmt.Errorf("the name `%s` would change what `%s` means at %s:%d", name, o.name.Text(),
				filepath.Base(span.File.Path), span.File.LineOf(span.Start)+1)
		}
		became[o.entity], was[now] = now, o.entity
	}
	return nil
}
