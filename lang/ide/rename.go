package ide

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tally/lang/resolve"
	"tally/lang/source"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

// Move gives a file or a folder a new path.
type Move struct{ From, To string }

// Renaming is applied edits first (they name the old paths), then moves.
type Renaming struct {
	Edits []Edit
	Moves []Move
}

// PrepareRename returns the name at an offset, or an error, fit to show, that says why it cannot be renamed.
func PrepareRename(s *workspace.Snapshot, path string, offset int) (source.Span, error) {
	_, target, err := renameTarget(s, path, offset)
	return target.name.Span(), err
}

// Rename gives a new name to what is named at an offset. On a name that `use .. as` made, it changes that name alone.
// It refuses, with an error fit to show, a name that would collide with another or change what any name means.
func Rename(s *workspace.Snapshot, path string, offset int, name string) (Renaming, error) {
	it, target, err := renameTarget(s, path, offset)
	if err != nil {
		return Renaming{}, err
	}
	word := strings.TrimPrefix(name, "'")
	if word == "_" || !syntax.IsIdentifier(word) || word != name && target.entity.kind() != KindLabel {
		if syntax.IsKeyword(word) {
			return Renaming{}, fmt.Errorf("`%s` is a keyword", word)
		}
		return Renaming{}, fmt.Errorf("`%s` is not a valid name", name)
	}
	old := target.name.Text()
	if name = word; strings.HasPrefix(old, "'") {
		name = "'" + word
	}
	bare := strings.TrimPrefix(name, "r#")
	if bare == old {
		return Renaming{}, nil
	}
	var renaming Renaming
	renamed := it.renamed(target)
	for _, o := range renamed {
		renaming.Edits = append(renaming.Edits, renameEdit(o.name, name))
	}
	if target.entity.is(resolve.Module) && !target.isAlias() {
		renaming.Moves = it.moduleMoves(target.entity.def, bare)
	}
	for _, move := range renaming.Moves {
		if slices.ContainsFunc(s.Files(), func(f *syntax.File) bool { return isAtOrBelow(f.Source.Path, move.To) }) {
			return Renaming{}, fmt.Errorf("%s exists already", filepath.Base(move.To))
		}
	}
	if target.entity.isLocal() && it.isUnknownAround(renamed, bare) || it.isUnknownAnywhere(target, bare) {
		return renaming, nil
	}
	if err := it.verify(renaming, target, bare); err != nil {
		return Renaming{}, err
	}
	return renaming, nil
}

func renameTarget(s *workspace.Snapshot, path string, offset int) (*item, occurrence, error) {
	it, name := nameAt(s, path, offset)
	if it == nil {
		return nil, occurrence{}, errors.New("there is no name here")
	}
	target := occurrence{name, it.declared(it.meaning(name))}
	var reason string
	switch declaration := target.entity.declaration(); {
	case isPathKeyword(name.Text()):
		reason = "is a keyword"
	case isMacro(name.Parent()) && name == name.Parent().Name():
		reason = "is built in"
	case name.Text()[0] >= '0' && name.Text()[0] <= '9':
		reason = "is a position, not a name"
	case !target.entity.exists():
		reason = "has no declaration that can be found"
	case it.def.Library, !target.isAlias() && (!declaration.Exists() || s.DefOf(declaration.Item()).Library):
		reason = "is declared by the library"
	default:
		return it, target, nil
	}
	return nil, occurrence{}, fmt.Errorf("`%s` %s, so it cannot be renamed", name.Text(), reason)
}

// isAlias reports whether the name is one that `use .. as` made.
func (o occurrence) isAlias() bool {
	def := o.entity.def
	return def != nil && def.Name != o.name.Text() && (o.name.Text() != "core" || def.Parent != nil)
}

// renamed returns the names that change with a target.
func (it *item) renamed(target occurrence) []occurrence {
	word := target.name.Text()
	found := it.occurrences(target.entity, word, it.filesThatSee(target.entity))
	found = slices.DeleteFunc(found, func(o occurrence) bool { return o.name.Text() != word })
	if !target.isAlias() {
		return found
	}
	// Other modules may have made the same alias for themselves.
	var home *resolve.Def
	for _, o := range found {
		if tree := o.name.Parent(); tree.Kind() == syntax.UseTree && tree.Name() == o.name {
			use := it.snapshot.DefOf(o.name.Item())
			if use.Node().Is(syntax.Public | syntax.PublicSuper) {
				return found
			}
			if it.scopeAt(target.name).IsWithin(use.Scope()) && use.IsWithin(home) {
				home = use.Scope()
			}
		}
	}
	return slices.DeleteFunc(found, func(o occurrence) bool {
		return !it.itemOf(o.name.Item()).scopeAt(o.name).IsWithin(home)
	})
}

// renameEdit changes one name. A shorthand is written out, so that its other half keeps the old name.
func renameEdit(name syntax.Node, text string) Edit {
	field := shorthandOf(name)
	switch span := field.Span(); {
	case !field.Exists():
		return Edit{name.Span(), text}
	case name == field.Name():
		return Edit{span, text + ": " + span.Text()}
	default:
		return Edit{span, name.Span().Text() + ": " + Edited(span, []Edit{{name.Span(), text}})}
	}
}

// moduleMoves renames the file of a module, and the folder that holds the files of its modules.
func (v *view) moduleMoves(module *resolve.Def, name string) (moves []Move) {
	const extension, folderFile = ".tally", "mod.tally"
	for _, file := range v.snapshot.ProgramFiles(v.file.Source.Path) {
		path := file.Source.Path
		inner := v.snapshot.Module(path)
		if !inner.IsWithin(module) {
			continue
		}
		folder := strings.TrimSuffix(path, extension)
		if filepath.Base(path) == folderFile {
			folder = filepath.Dir(path)
		} else if inner == module {
			moves = append(moves, Move{path, filepath.Join(filepath.Dir(path), name+extension)})
			continue
		}
		for ; inner != module; inner = inner.Parent.Module() {
			folder = filepath.Dir(folder)
		}
		moves = append(moves, Move{folder, filepath.Join(filepath.Dir(folder), name)})
	}
	return unique(moves)
}
