package server

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"tally/lang/workspace"
)

func (s *state) addFolder(v *view, address string) {
	if path, ok := filePath(address); ok {
		v.folders = append(slices.Clip(v.folders), path)
		s.workspace.Add(path)
	}
}

func (s *server) didChangeFolders(params *protocol.DidChangeWorkspaceFoldersParams) error {
	s.state.change(func(v *view) {
		for _, folder := range params.Event.Removed {
			path := v.path(string(folder.URI))
			v.folders = slices.DeleteFunc(slices.Clone(v.folders), func(other string) bool { return other == path })
			s.state.workspace.Remove(path)
		}
		for _, folder := range params.Event.Added {
			s.state.addFolder(v, string(folder.URI))
		}
	})
	return nil
}

// initialized asks the client to watch the disk, if it can.
func (s *server) initialized([]byte) error {
	if !s.state.view().client.Workspace.DidChangeWatchedFiles.DynamicRegistration {
		return nil
	}
	options := protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: []protocol.FileSystemWatcher{
		{GlobPattern: protocol.Pattern("**/*" + workspace.Extension)},
		// Of a folder that is moved or deleted, a client may report only the folder.
		{GlobPattern: protocol.Pattern("**/*"), Kind: protocol.WatchKindCreate | protocol.WatchKindDelete},
	}}
	watch := protocol.Registration{ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: encode(options)}
	s.conn.call(protocol.MethodClientRegisterCapability, protocol.RegistrationParams{Registrations: []protocol.Registration{watch}},
		func(err error) { s.state.change(func(v *view) { v.watching = err == nil }) })
	return nil
}

func (s *server) didChangeFiles(params *protocol.DidChangeWatchedFilesParams) error {
	for _, change := range params.Changes {
		path, ok := filePath(string(change.URI))
		if mayBeFolder := filepath.Ext(path) == "" && !strings.Contains(string(change.URI), "/.git/"); ok &&
			(mayBeFolder || filepath.Ext(path) == workspace.Extension) {
			s.state.change(func(*view) { s.state.workspace.DiskChanged(path) })
			s.state.askForRefresh()
		}
	}
	return nil
}

// pollDisk looks for the changes that the client does not report. It looks less often the longer a look takes, so that
// a huge folder costs a fiftieth of a processor at most.
func (s *server) pollDisk() {
	const shortestPause, restPerWork = 500 * time.Millisecond, 50
	for pause := shortestPause; sleep(s.working, pause); {
		if v := s.state.view(); v.isWatched() {
			continue
		}
		began := time.Now()
		if s.state.workspace.Refresh() {
			s.state.republish()
			s.state.askForRefresh()
		}
		pause = max(shortestPause, restPerWork*time.Since(began))
	}
}

// isWatched reports whether the client watches all that matters. It watches only inside its folders.
func (v *view) isWatched() bool {
	for path := range v.documents {
		inside := func(folder string) bool { return strings.HasPrefix(path, folder+string(filepath.Separator)) }
		if filepath.IsAbs(path) && !slices.ContainsFunc(v.folders, inside) {
			return false
		}
	}
	return v.watching
}
