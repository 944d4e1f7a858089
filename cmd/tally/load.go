package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"tally/internal/heap"
	"tally/lang/workspace"
)

// load reads files and folders, and lends a snapshot of them to use.
func load(paths []string, use func(*workspace.Snapshot) error) error {
	// A check allocates fewer than growth bytes for each one of text.
	const growth, leastRoom, mostRoom = 50, 128 << 20, 1536 << 20
	heap.Postpone(leastRoom, heap.Doubling)
	w := workspace.New(workspace.Options{
		OnLoad:  func(bytes int) { heap.Postpone(max(leastRoom, growth*min(bytes, mostRoom/growth)), heap.Doubling) },
		OnPanic: func(item string, cause any, stack []byte) { tell("internal error in %s: %v\n%s", item, cause, stack) },
	})
	for _, path := range paths {
		w.Add(filepath.Clean(path))
	}
	var outcome error
	err := w.Read(context.Background(), func(s *workspace.Snapshot) {
		outcome = use(s)
	})
	return errors.Join(err, outcome)
}

// loadFile is load for a command that works on one file, whose clean path it passes on.
func (c *console) loadFile(path string, use func(s *workspace.Snapshot, path string) error) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder, and this command takes a file", path)
	}
	return load([]string{path}, func(s *workspace.Snapshot) error {
		if err := errors.Join(s.Unreadable()...); err != nil {
			return err
		}
		// A file that is too large counts as an empty one with an error.
		if file := s.File(path); file != nil && file.Source.Text == "" {
			if err := c.refuse(s.Diagnostics(path)); err != nil {
				return err
			}
		}
		return use(s, filepath.Clean(path))
	})
}
