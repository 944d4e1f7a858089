package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// rootSearch finds the files that declare the wanted ones, directly or not.
type rootSearch struct {
	*store
	candidates []*file
	trees      map[*file]*tree
	// declared holds the files that are in the tree of another candidate.
	declared map[*file]bool
	folders  map[string][]*file
}

func (r *rootSearch) consider(files []*file) {
	files = slices.DeleteFunc(files, func(f *file) bool { return r.trees[f] != nil })
	for _, f := range files {
		r.candidates, r.trees[f] = append(r.candidates, f), r.grow(f)
		for _, member := range r.trees[f].files[1:] {
			r.declared[member] = true
		}
	}
	for _, f := range files {
		if !r.declared[f] {
			r.consider(r.declarers(f))
		}
	}
}

// declarers returns the files nearby that have a declaration which could lead to f. As with Cargo, main and lib
// are taken for roots without a search.
func (r *rootSearch) declarers(f *file) (found []*file) {
	const levels = 3
	module, isTally := strings.CutSuffix(f.path, Extension)
	if !isTally || r.inMemory || filepath.Base(module) == "main" || filepath.Base(module) == "lib" {
		return nil
	}
	if filepath.Base(module) == "mod" {
		module = filepath.Dir(module)
	}
	folder := filepath.Dir(module)
	for range levels {
		for _, other := range r.declaringIn(folder, filepath.Base(module)) {
			own := strings.TrimSuffix(other.path, Extension)
			if slices.ContainsFunc(other.modules, func(d declaration) bool {
				return filepath.Join(folder, d.path) == module || filepath.Join(own, d.path) == module
			}) {
				found = append(found, other)
			}
		}
		if folder = filepath.Join(folder, ".."); len(found) > 0 {
			break
		}
	}
	return found
}

// declaringIn returns, parsed, the files of a folder that might declare a module of a name.
func (r *rootSearch) declaringIn(folder, name string) []*file {
	files, known := r.folders[folder]
	if !known {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), Extension) {
				if f := r.at(filepath.Join(folder, entry.Name())); r.mayDeclare(f, "mod") {
					files = append(files, f)
				}
			}
		}
		r.folders[folder] = files
	}
	files = slices.DeleteFunc(slices.Clone(files), func(f *file) bool { return !r.mayDeclare(f, name) })
	r.parse(files)
	return files
}

// mayDeclare reports whether a file declares modules, or if it is not parsed yet, whether it holds a word.
func (r *rootSearch) mayDeclare(f *file, word string) bool {
	if f.syntax != nil {
		return len(f.modules) > 0
	}
	r.read(f)
	return f.text() != nil && strings.Contains(f.text().Text, word)
}
