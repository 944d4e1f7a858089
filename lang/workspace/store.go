package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"tally/internal/parallel"
	"tally/lang/diag"
	"tally/lang/source"
	"tally/lang/syntax"
)

// store holds the texts, from the editor or from the disk.
type store struct {
	inMemory bool
	onLoad   func(bytes int)
	// loaded counts the bytes of the files that were parsed anew.
	loaded int
	// files holds every path that was looked for, also in vain, so that it is noticed when the file appears.
	files map[string]*file
	// added maps each path given to Add to the files that it stands for.
	added  map[string]listing
	edited []*file
	// regroup means that it may have changed which files there are, or which declares which.
	regroup bool
}

// file is one path.
type file struct {
	path    string
	overlay *source.File
	// disk is nil until the disk has been asked.
	disk *stored
	// syntax is nil until the file is parsed, and while it has no text.
	syntax *syntax.File
	// modules lists the file's `mod name;` items.
	modules []declaration
	// programs lists those that hold the file.
	programs []*program
	// covered means that the file is wanted, or is a module below one that is.
	covered bool
	unused  unusedImports
}

func newStore(options Options) store {
	return store{inMemory: options.InMemory, onLoad: options.OnLoad, files: map[string]*file{}, added: map[string]listing{}, regroup: true}
}

func emptyFile() *file { return &file{syntax: syntax.Parse(source.NewFile("", ""))} }

func (s *store) at(path string) *file {
	path = filepath.Clean(path)
	if s.files[path] == nil {
		s.files[path] = &file{path: path}
	}
	return s.files[path]
}

// member returns the file at a path if it belongs to a program.
func (s *store) member(path string) *file {
	if f := s.files[filepath.Clean(path)]; f != nil && len(f.programs) > 0 {
		return f
	}
	return nil
}

func (s *store) setOverlay(path string, text *source.File) {
	f := s.at(path)
	if f.overlay == nil || text == nil {
		s.regroup, f.disk = true, nil
	}
	f.overlay, s.edited = text, append(s.edited, f)
}

func (s *store) add(path string) { s.added[path], s.regroup = s.list(path), true }

func (s *store) remove(path string) {
	delete(s.added, path)
	s.regroup = true
}

func isBelow(path, folder string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

func (s *store) reread(path string) {
	for _, f := range s.files {
		if strings.HasPrefix(f.path, filepath.Clean(path)) && isBelow(f.path, path) && f.overlay == nil {
			f.disk, s.edited = nil, append(s.edited, f)
		}
	}
	for added := range s.added {
		if isBelow(path, added) || isBelow(added, path) {
			s.added[added] = listing{}
		}
	}
	s.regroup = true
}

// takeEdited returns the parsed files whose text is another now.
func (s *store) takeEdited() (edited []*file) {
	seen := map[*file]bool{}
	for _, f := range s.edited {
		if f.syntax == nil || seen[f] {
			continue
		}
		seen[f] = true
		if s.read(f); f.text() == nil {
			f.syntax, f.modules = nil, nil
		} else if f.text() != f.syntax.Source {
			edited = append(edited, f)
		}
	}
	s.edited = nil
	return edited
}

// text returns what is analysed of a file that has been read, or nil if there is no such file. It is empty for a
// file that is refused.
func (f *file) text() *source.File {
	switch {
	case f.overlay == nil:
		return f.disk.text
	case len(f.overlay.Text) > source.MaxSize:
		return source.NewFile(f.overlay.Path, "")
	}
	return f.overlay
}

// refusal returns why the contents of a file are not analysed, or nil.
func (f *file) refusal() error {
	switch {
	case f.overlay != nil && len(f.overlay.Text) > source.MaxSize:
		return errTooLarge
	case f.overlay == nil && f.disk != nil:
		return f.disk.err
	}
	return nil
}

// diagnostics returns the errors in a file's text.
func (f *file) diagnostics() []*diag.Diagnostic {
	start := source.Span{File: f.syntax.Source}
	switch err := f.refusal(); {
	case err == nil:
		return f.syntax.Diagnostics()
	case errors.Is(err, errTooLarge):
		return []*diag.Diagnostic{diag.Errorf(diag.InputLimit, start, "%v", err)}
	default:
		return []*diag.Diagnostic{diag.Errorf(diag.Syntax, start, "this is not a text file: %v", err)}
	}
}

// read asks the disk for a file, if that is needed. Different files may be read at once.
func (s *store) read(f *file) {
	switch {
	case f.overlay != nil || f.disk != nil:
	case s.inMemory:
		f.disk = &stored{err: fs.ErrNotExist}
	default:
		f.disk = readFile(f.path)
	}
}

// parse reads and parses files on all processors.
func (s *store) parse(files []*file) {
	files = slices.DeleteFunc(slices.Clone(files), func(f *file) bool { return f.syntax != nil })
	slices.SortFunc(files, byPath)
	files = slices.Compact(files)
	parallel.Each(files, s.read)
	files = slices.DeleteFunc(files, func(f *file) bool { return f.text() == nil })
	for _, f := range files {
		s.loaded += len(f.text().Text)
	}
	if s.onLoad != nil && len(files) > 0 {
		s.onLoad(s.loaded)
	}
	parallel.Each(files, func(f *file) {
		f.syntax = syntax.Parse(f.text())
		f.modules = declarationsIn(f.syntax)
	})
}

// list finds what an added path stands for. It enters no hidden folder and follows no link to a folder.
func (s *store) list(path string) listing {
	if s.inMemory {
		return listing{paths: []string{}}
	}
	paths, unreadable := List(path)
	return listing{paths: paths, errors: unreadable}
}

// wanted returns the files that were added or have an overlay, sorted by path.
func (s *store) wanted() []*file {
	set := map[*file]bool{}
	for path, l := range s.added {
		if l.paths == nil {
			l = s.list(path)
			s.added[path] = l
		}
		for _, path := range l.paths {
			set[s.at(path)] = true
		}
	}
	for _, f := range s.files {
		if f.overlay != nil {
			set[f] = true
		}
	}
	return slices.SortedFunc(maps.Keys(set), byPath)
}

func byPath(a, b *file) int { return strings.Compare(a.path, b.path) }

func (s *store) unreadable() (errs []error) {
	for _, path := range slices.Sorted(maps.Keys(s.added)) {
		errs = append(errs, s.added[path].errors...)
		for _, path := range s.added[path].paths {
			if err := s.files[path].refusal(); err != nil && !errors.Is(err, errTooLarge) {
				errs = append(errs, fmt.Errorf("cannot read %s: %w", path, err))
			}
		}
	}
	return errs
}

func (s *store) seenOnDisk() diskView {
	view := diskView{map[string]fs.FileInfo{}, map[string][]string{}}
	if s.inMemory {
		return view
	}
	for path, f := range s.files {
		if f.overlay == nil && f.disk != nil {
			view.files[path] = f.disk.info
		}
	}
	for path, l := range s.added {
		view.folders[path] = l.paths
	}
	return view
}
