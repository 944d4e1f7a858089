package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"
	"github.com/mattn/go-isatty"

	"tally/internal/parallel"
	"tally/lang/diag"
	"tally/lang/diag/render"
	"tally/lang/format"
	"tally/lang/source"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

type fmtCommand struct {
	Paths []string `arg:"" name:"path" default:"." help:"Files, with any extension, or folders of .tally files."`
	Check bool     `help:"Change nothing: show a diff, and fail if there is one."`
}

// fmtJob is one file, with what there is to tell about it once all are done.
type fmtJob struct {
	path, diff string
	obstacles  []*diag.Diagnostic
	err        error
}

func (cmd *fmtCommand) Run(c *console) error {
	outcome := success
	var jobs []*fmtJob
	for _, root := range cmd.Paths {
		paths, unreadable := workspace.List(root)
		outcome = max(outcome, statusOf(errors.Join(unreadable...)))
		for _, path := range paths {
			jobs = append(jobs, &fmtJob{path: path})
		}
	}
	parallel.Each(jobs, func(job *fmtJob) { job.err = job.run(cmd.Check) })
	for _, job := range jobs {
		if isatty.IsTerminal(os.Stdout.Fd()) {
			job.diff = render.Harmless(job.diff) // anywhere else it has to apply as a patch
		}
		c.print(job.diff)
		outcome = max(outcome, statusOf(c.refuse(job.obstacles)), statusOf(job.err))
	}
	return outcome
}

func (job *fmtJob) run(checkOnly bool) error {
	path := job.path
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", path)
	case info.Size() > source.MaxSize:
		start := source.Span{File: source.NewFile(path, "")}
		job.obstacles = append(job.obstacles, diag.Errorf(diag.InputLimit, start, "the file is larger than %d MiB", source.MaxSize>>20))
		return failed
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text, err := source.Decode(data)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	switch formatted, ok := format.Source(text); {
	case !ok:
		job.obstacles = format.Obstacles(syntax.Parse(source.NewFile(path, text)))
		return failed
	case formatted == text:
		return nil
	case checkOnly:
		job.diff, err = udiff.ToUnified(path, path, text, format.Changes(text, formatted), udiff.DefaultContextLines)
		return cmp.Or(err, error(failed))
	default:
		return replaceFile(path, source.EncodingOf(data).Encode(formatted), info.Mode().Perm())
	}
}

// replaceFile gives a file new contents at one stroke, so that no crash leaves it half written. A link stays a link.
func replaceFile(path string, data []byte, mode os.FileMode) error {
	if mode&0o222 == 0 {
		return fmt.Errorf("%s is read-only", path)
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(target), ".tally-fmt-*")
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Chmod(mode), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), target)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return nil
}
