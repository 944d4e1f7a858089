package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tally/lang/source"
)

// stored is what the disk holds at a path.
type stored struct {
	text *source.File
	// info is nil if there is no such file.
	info fs.FileInfo
	err  error
}

var errTooLarge = fmt.Errorf("the file is larger than %d MiB", source.MaxSize>>20)

func readFile(path string) *stored {
	info, err := os.Stat(path)
	if err != nil {
		return &stored{err: errors.Unwrap(err)}
	}
	result := &stored{info: info}
	// Opening anything else, such as a pipe, could block for ever.
	if !info.Mode().IsRegular() {
		result.err = errors.New("not a regular file")
		return result
	}
	var text string
	if info.Size() > source.MaxSize {
		result.err = errTooLarge
	} else if data, err := readAtMost(path, info.Size()); err != nil {
		result.err = errors.Unwrap(err)
		return result
	} else if text, result.err = source.Decode(data); result.err == nil {
		if at := strings.IndexByte(text, 0); at >= 0 && strings.Count(text, "\x00") > len(text)/100 {
			text, result.err = "", &source.DecodeError{Cause: "binary data", Offset: at}
		}
	}
	result.text = source.NewFile(path, text)
	return result
}

func readAtMost(path string, size int64) ([]byte, error) {
	handle, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer handle.Close()
	data := make([]byte, size)
	n, err := io.ReadFull(handle, data)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	return data[:n], err
}

// listing is the files in and below a folder, or one file.
type listing struct {
	paths  []string
	errors []error
}

// List returns a path that is no folder, or else the Tally files in and below it, with the folders that it could not read.
func List(path string) (paths []string, unreadable []error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{filepath.Clean(path)}, nil
	}
	l := listing{paths: []string{}}
	l.walk(path)
	return l.paths, l.errors
}

func (l *listing) walk(folder string) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		l.errors = append(l.errors, err)
	}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."):
		case entry.IsDir() && name != "node_modules":
			l.walk(filepath.Join(folder, name))
		case !entry.IsDir() && strings.HasSuffix(name, Extension):
			l.paths = append(l.paths, filepath.Join(folder, name))
		}
	}
}

// diskView is what was last seen of some files and folders. A file that was missing has no info.
type diskView struct {
	files   map[string]fs.FileInfo
	folders map[string][]string
}

// changed returns the paths at which the disk differs now.
func (v diskView) changed() (paths []string) {
	for path, then := range v.files {
		now, _ := os.Stat(path)
		if (now == nil) != (then == nil) || now != nil && (now.Size() != then.Size() || !now.ModTime().Equal(then.ModTime())) {
			paths = append(paths, path)
		}
	}
	for path, then := range v.folders {
		if now, _ := List(path); !slices.Equal(now, then) {
			paths = append(paths, path)
		}
	}
	return paths
}
