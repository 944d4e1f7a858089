package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"
	"github.com/mattn/go-isatty"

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

func (cmd *fmtCommand) Run(c *console) error {
	outcome := success
	for _, root := range cmd.Paths {
		paths, unreadable := workspace.List(root)
		outcome = max(outcome, statusOf(errors.Join(unreadable...)))
		for _, path := range paths {
			outcome = max(outcome, statusOf(cmd.format(c, path)))
		}
	}
	return outcome
}

func (cmd *fmtCommand) format(c *console, path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", path)
	case info.Size() > source.MaxSize:
		return fail(fmt.Errorf("%s is larger than %d MiB", path, source.MaxSize>>20))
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
		return errors.Join(c.refuse(format.Obstacles(syntax.Parse(source.NewFile(path, text)))), failed)
	case formatted == text:
		return nil
	case cmd.Check:
		diff := udiff.Unified(path, path, text, formatted)
		if isatty.IsTerminal(os.Stdout.Fd()) {
			diff = render.Harmless(diff) // anywhere else it has to apply as a patch
		}
		c.print(diff)
		return failed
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
