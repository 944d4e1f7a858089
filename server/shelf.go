package server

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"go.lsp.dev/uri"
	"go.uber.org/zap"

	"tally/lang/diag"
	"tally/lang/resolve"
	"tally/lang/std"
)

// shelf copies embedded texts to the disk when they are first needed, since every editor can open a file.
// Each is read-only and lies in a folder named after its contents, so that versions of Tally never disagree on one.
type shelf struct {
	folder    string
	temporary bool
	log       *zap.Logger

	mu     sync.Mutex
	copies map[string]uri.URI
}

func newShelf(folder string, log *zap.Logger) *shelf {
	s := &shelf{folder: folder, log: log, copies: map[string]uri.URI{}}
	if folder != "" {
		return s
	}
	if cache, err := os.UserCacheDir(); err == nil {
		s.folder = filepath.Join(cache, "tally")
	} else if s.folder, err = os.MkdirTemp("", "tally"); err == nil {
		s.temporary = true
	}
	return s
}

func (s *shelf) close() {
	if s.temporary {
		_ = os.RemoveAll(s.folder)
	}
}

func (s *shelf) library(path string) uri.URI {
	name := strings.TrimPrefix(path, resolve.LibraryFolder)
	return s.copy(name, func() string {
		text, _ := std.Source(name)
		return text
	})
}

func (s *shelf) explanation(code diag.Code) uri.URI {
	return s.copy(string(code)+".md", func() string {
		text, _ := explanation(code)
		return text
	})
}

// original returns the library's path for a copy of one of its files, and any other path as it is.
func (s *shelf) original(path string) string {
	if !strings.EqualFold(filepath.Dir(filepath.Dir(path)), s.folder) { // Editors respell Windows' drive letters.
		return path
	}
	name := filepath.Base(path)
	if text, ok := std.Source(name); ok && strings.EqualFold(s.place(name, text), path) {
		return resolve.LibraryFolder + name
	}
	return resolve.LibraryFolder + "of another version"
}

func (s *shelf) place(name, text string) string {
	sum := sha256.Sum256([]byte(text))
	return filepath.Join(s.folder, fmt.Sprintf("%x", sum[:6]), name)
}

func (s *shelf) copy(name string, contents func() string) uri.URI {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.copies[name] == "" {
		text := contents()
		path := s.place(name, text)
		if err := writeOnce(path, text); err != nil {
			s.log.Warn("cannot write a file for the editor to open", zap.Error(err))
		}
		s.copies[name] = uri.File(path)
	}
	return s.copies[name]
}

// writeOnce makes a read-only file appear whole, unless it is there.
func writeOnce(path, text string) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(text)
	if err := errors.Join(err, draft.Chmod(0o444), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
