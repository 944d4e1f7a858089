package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"tally/lang/diag"
	"tally/lang/graph"
	"tally/lang/syntax"
)

// declaration is a `mod name;`.
type declaration struct {
	item *syntax.Item
	// path is the name, after those of the inline modules around it. It is empty inside a body.
	path string
}

func declarationsIn(file *syntax.File) []declaration {
	var found []declaration
	var search func(items []*syntax.Item, folder string, inBody bool)
	search = func(items []*syntax.Item, folder string, inBody bool) {
		for _, item := range items {
			switch node := item.Root(); {
			case node.Kind() != syntax.Mod:
				search(item.Nested(), folder, true)
			case node.Is(syntax.Braced):
				search(item.Nested(), filepath.Join(folder, node.Name().Text()), inBody)
			case node.Name().Text() == "":
			case inBody:
				found = append(found, declaration{item: item})
			default:
				found = append(found, declaration{item, filepath.Join(folder, node.Name().Text())})
			}
		}
	}
	search(file.Items, "", false)
	return found
}

// noteModules takes note of an edit, and reports whether it may change which files the file declares.
func (f *file) noteModules(changes syntax.Changes) bool {
	isModule := func(item *syntax.Item) bool { return item.Root().Kind() == syntax.Mod }
	if !changes.Outline && len(changes.Headers) == 0 && !slices.ContainsFunc(changes.Bodies, isModule) {
		return false
	}
	old := f.modules
	f.modules = declarationsIn(f.syntax)
	return !slices.Equal(old, f.modules)
}

// tree is a root file and the files of its modules.
type tree struct {
	root  *file
	files []*file
	// branches has one element for each file, and parents come first.
	branches []*branch
	// modules gives the file of each declaration that has one.
	modules map[*syntax.Item]*syntax.File
	// errors holds what is wrong with the other declarations, by the file that they stand in.
	errors map[*file][]*diag.Diagnostic
}

// branch is a file in a tree, and the declaration that leads to it.
type branch struct {
	file   *file
	folder string
	parent *branch
	item   *syntax.Item
}

// grow returns the tree that a file would have as a root. It goes level by level, so that files are read in parallel.
func (s *store) grow(root *file) *tree {
	t := &tree{root: root, modules: map[*syntax.Item]*syntax.File{}, errors: map[*file][]*diag.Diagnostic{}}
	held := map[*file]bool{root: true}
	for level := []*branch{{file: root, folder: filepath.Dir(root.path)}}; len(level) > 0; {
		var candidates []*file
		for _, b := range level {
			t.files, t.branches = append(t.files, b.file), append(t.branches, b)
			for _, module := range b.file.modules {
				if module.path != "" {
					flat, nested := s.candidates(filepath.Join(b.folder, module.path))
					candidates = append(candidates, flat, nested)
				}
			}
		}
		s.parse(candidates)
		var next []*branch
		for _, b := range level {
			for _, module := range b.file.modules {
				child, problem := s.follow(b, module)
				if problem != nil {
					t.errors[b.file] = append(t.errors[b.file], problem)
				}
				// A file is declared twice only by modules of one name, which is reported as such.
				if child != nil && !held[child.file] {
					held[child.file], next = true, append(next, child)
					if child.file.refusal() == nil {
						t.modules[module.item] = child.file.syntax
					}
				}
			}
		}
		level = next
	}
	return t
}

func (s *store) candidates(folder string) (flat, nested *file) {
	return s.at(folder + Extension), s.at(filepath.Join(folder, "mod"+Extension))
}

// follow finds the file of a declaration in from.
func (s *store) follow(from *branch, module declaration) (*branch, *diag.Diagnostic) {
	name := module.item.Root().Name()
	if module.path == "" {
		return nil, diag.Errorf(diag.Misplaced, name, "the module `%s` is inside a block, so it cannot have a file", name.Text()).
			Helpf("write its items here, in braces")
	}
	child := &branch{folder: filepath.Join(from.folder, module.path), parent: from, item: module.item}
	flat, nested := s.candidates(child.folder)
	switch {
	case flat.syntax != nil && nested.syntax != nil:
		return nil, diag.Errorf(diag.Ambiguous, name, "the module `%s` has two files", name.Text()).
			Helpf("delete or rename `%s` or `%s`", flat.path, nested.path)
	case flat.syntax != nil:
		child.file = flat
	case nested.syntax != nil:
		child.file = nested
	default:
		d := diag.Errorf(diag.Unresolved, name, "cannot find the file of the module `%s`", name.Text())
		if !errors.Is(flat.disk.err, fs.ErrNotExist) {
			return nil, d.Notef("cannot read `%s`: %v", flat.path, flat.disk.err)
		}
		return nil, d.Helpf("create `%s` or `%s`", flat.path, nested.path)
	}
	if cycle := child.cycle(); cycle != nil {
		return nil, cycle
	}
	return child, nil
}

// cycle returns the error for a branch that is the same file as one above it, or nil.
func (b *branch) cycle() *diag.Diagnostic {
	var path []graph.Step
	for at := b; at.parent != nil; at = at.parent {
		name := at.item.Root().Name()
		path = append(path, graph.Step{Name: name.Text(), Declared: name})
		if at.parent.file.isSameAs(b.file) {
			slices.Reverse(path[1:])
			return graph.Report(diag.DefinitionCycle, "is a module of itself", path, nil)
		}
	}
	return nil
}

func (f *file) isSameAs(other *file) bool {
	return f == other || f.disk != nil && other.disk != nil && os.SameFile(f.disk.info, other.disk.info)
}

// group returns the trees that hold the wanted files, by the paths of their roots, and forgets all other files.
func (s *store) group() []*tree {
	wanted := s.wanted()
	s.parse(wanted)
	wanted = slices.DeleteFunc(wanted, func(f *file) bool { return f.syntax == nil })
	search := rootSearch{store: s, trees: map[*file]*tree{}, declared: map[*file]bool{}, folders: map[string][]*file{}}
	search.consider(slices.Clone(wanted))

	var trees []*tree
	held := map[*file]bool{}
	// A file that seems to be declared only because a module was taken for a root is a root after all.
	for _, declared := range []bool{false, true} {
		for _, f := range search.candidates {
			if search.declared[f] == declared && !held[f] {
				trees = append(trees, search.trees[f])
				for _, member := range search.trees[f].files {
					held[member] = true
				}
			}
		}
	}
	isWanted := map[*file]bool{}
	for _, f := range wanted {
		isWanted[f] = true
	}
	for path, f := range s.files {
		f.programs, f.covered = nil, isWanted[f]
		if !held[f] && f.overlay == nil && f.disk != nil && f.disk.text != nil {
			delete(s.files, path)
		}
	}
	for _, t := range trees {
		t.cover()
	}
	s.regroup = false
	slices.SortFunc(trees, func(a, b *tree) int { return byPath(a.root, b.root) })
	return trees
}

// cover passes the property on from each file to those that it declares.
func (t *tree) cover() {
	for _, b := range t.branches[1:] {
		b.file.covered = b.file.covered || b.parent.file.covered
	}
}
