package server

import (
	"context"
	"path/filepath"
	"sync"
	"sync/atomic"

	"go.lsp.dev/uri"

	"tally/lang/workspace"
)

// view is the session at one moment. What it refers to is never changed, only replaced.
type view struct {
	shelf    *shelf
	client   *client
	settings settings
	// documents holds the open files, by path.
	documents map[string]*document
	// edited is the path of the document that was last opened or changed.
	edited  string
	folders []string
	// watching says that the client reports changes to the files in folders.
	watching bool
	version  workspace.Version
}

// state is the workspace and the latest view of it.
type state struct {
	workspace *workspace.Workspace
	// refresh is signalled when what the client shows of a file may have changed without an edit of that file.
	refresh chan struct{}
	// asking counts the requests that are reading the workspace.
	asking atomic.Int32

	mu        sync.Mutex
	latest    view
	interrupt context.CancelFunc
}

func newState(shelf *shelf, w *workspace.Workspace) *state {
	return &state{workspace: w, refresh: make(chan struct{}, 1), latest: view{shelf: shelf}, interrupt: func() {}}
}

// change lets edit change the view and the workspace as one step, and has diagnostics published anew.
func (s *state) change(edit func(*view)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit(&s.latest)
	s.interrupt()
}

func (s *state) republish() { s.change(func(*view) {}) }

func (s *state) askForRefresh() {
	select {
	case s.refresh <- struct{}{}:
	default:
	}
}

func (s *state) view() view {
	s.mu.Lock()
	defer s.mu.Unlock()
	v := s.latest
	v.version = s.workspace.Latest()
	return v
}

// untilChange returns a context that ends at the next change. There is one at a time.
func (s *state) untilChange(ctx context.Context) context.Context {
	s.mu.Lock()
	defer s.mu.Unlock()
	ctx, s.interrupt = context.WithCancel(ctx)
	return ctx
}

// path returns the workspace's name for a URI. One that is no file, such as an untitled buffer's, is its own name.
func (v *view) path(address string) string {
	path, ok := filePath(address)
	if !ok {
		return address
	}
	return v.shelf.original(path)
}

func filePath(address string) (string, bool) {
	parsed, err := uri.ParseStrict(address)
	if err != nil || !parsed.IsFile() {
		return "", false
	}
	return filepath.Clean(parsed.FsPath()), true
}

// uri undoes path, with the client's own spelling for an open file.
func (v *view) uri(path string) uri.URI {
	switch document := v.documents[path]; {
	case document != nil:
		return document.uri
	case workspace.IsLibrary(path):
		return v.shelf.library(path)
	}
	return uri.File(path)
}
