package workspace

import (
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"tally/lang/memo"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/source"
	"tally/lang/syntax"
)

// Snapshot answers questions about one version of a workspace. See [Version.Read].
type Snapshot struct {
	workspace *Workspace
	stop      *atomic.Bool
	databases map[*program]*database
	// recent is the program that was last asked for, which also answers for the library.
	recent *program
}

// IsLibrary reports whether a path names a file of the library, which is on no disk.
func IsLibrary(path string) bool { return strings.HasPrefix(path, resolve.LibraryFolder) }

// File returns the parse of a file of the workspace or the library, or nil.
func (s *Snapshot) File(path string) *syntax.File {
	if f := s.workspace.member(path); f != nil {
		return f.syntax
	}
	if IsLibrary(path) {
		for _, file := range resolve.Library().Files() {
			if file.Source.Path == path {
				return file
			}
		}
	}
	return nil
}

// Files returns the files of all programs, sorted by path.
func (s *Snapshot) Files() []*syntax.File {
	var files []*syntax.File
	for _, path := range slices.Sorted(maps.Keys(s.workspace.files)) {
		if f := s.workspace.member(path); f != nil {
			files = append(files, f.syntax)
		}
	}
	return files
}

// ProgramFiles returns, in source order, the files of the program that a file belongs to. The first is its root.
func (s *Snapshot) ProgramFiles(path string) []*syntax.File {
	if IsLibrary(path) {
		return resolve.Library().Files()
	}
	if f := s.workspace.member(path); f != nil {
		return f.programs[0].names.Files()
	}
	return nil
}

// Unreadable returns why files and folders that were added could not be read. Each error names its path.
func (s *Snapshot) Unreadable() []error { return s.workspace.unreadable() }

// Program returns the answers for the program that a file belongs to. Any program answers for the library.
func (s *Snapshot) Program(path string) model.Program { return s.database(s.programAt(path)) }

// Module returns the module whose items a file holds, or nil. [resolve.Def.Contents] leads back.
func (s *Snapshot) Module(path string) *resolve.Def {
	return s.namesAt(path).ModuleOf(s.File(path))
}

// Defs returns all that a file declares, at any depth, in source order.
func (s *Snapshot) Defs(path string) []*resolve.Def { return s.namesAt(path).Defs(s.File(path)) }

// Imports returns the imports of a file, with what each segment of their paths means.
func (s *Snapshot) Imports(path string) []*resolve.Import {
	return s.namesAt(path).Imports(s.File(path))
}

// DefOf returns the def of any item, or nil for one that declares nothing. If several programs share its file, the
// def is that of the program that was last asked for, or else of the first.
func (s *Snapshot) DefOf(item *syntax.Item) *resolve.Def {
	if item == nil {
		return nil
	}
	if s.recent != nil {
		if def := s.recent.names.DefOf(item); def != nil {
			return def
		}
	}
	return s.namesAt(item.File().Source.Path).DefOf(item)
}

// Poll ends the reading if it has been stopped. A long loop that asks no question calls it.
func (s *Snapshot) Poll() { memo.Poll(s.stop) }

// Trial reads a workspace of its own that holds only the given texts. It is stopped together with s.
func (s *Snapshot) Trial(texts []*source.File, read func(*Snapshot)) {
	w := New(Options{InMemory: true, Impatient: true, OnPanic: s.workspace.options.OnPanic})
	for _, text := range texts {
		w.SetText(text)
	}
	w.applyQueue()
	read(&Snapshot{workspace: w, stop: s.stop})
}

// Incomplete reports whether some answer given so far rests on a constant that is still parked.
func (s *Snapshot) Incomplete() bool {
	for _, db := range s.databases {
		if db.worker.Marks()&memo.Provisional != 0 {
			return true
		}
	}
	return false
}

func (s *Snapshot) namesAt(path string) *resolve.Program {
	if f := s.workspace.member(path); f != nil {
		return f.programs[0].names
	}
	return resolve.Library()
}

func (s *Snapshot) programAt(path string) *program {
	switch f := s.workspace.member(path); {
	case f != nil:
		s.recent = f.programs[0]
	case s.recent != nil:
	case len(s.workspace.programs) > 0:
		s.recent = s.workspace.programs[0]
	default:
		s.recent = s.workspace.homeless
	}
	return s.recent
}

func (s *Snapshot) programOf(def *resolve.Def) *program {
	if e, declared := def.Memo.(*entry); declared {
		return e.program
	}
	return s.programAt("")
}

func (s *Snapshot) database(p *program) *database {
	if s.databases[p] == nil {
		if s.databases == nil {
			s.databases = map[*program]*database{}
		}
		s.databases[p] = newDatabase(p, &s.workspace.options, s.stop)
	}
	return s.databases[p]
}
