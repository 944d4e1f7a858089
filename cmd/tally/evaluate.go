package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/mattn/go-isatty"

	"tally/lang/diag/render"
	"tally/lang/model"
	"tally/lang/workspace"
)

type evalCommand struct {
	File       string `arg:"" help:"The file in whose scope the expression stands."`
	Expression string `arg:"" name:"expr" help:"The expression, which may start with a minus sign."`
}

func (cmd *evalCommand) Run(c *console) error {
	return loadFile(cmd.File, func(s *workspace.Snapshot, path string) error {
		value, diagnostics := s.Eval(path, cmd.Expression)
		if value == nil {
			return errors.Join(c.refuse(diagnostics), failed)
		}
		c.print(value.Debug(0) + "\n")
		return nil
	})
}

type runCommand struct {
	File string `arg:"" help:"A file of the program."`
}

func (cmd *runCommand) Run(c *console) error {
	return loadFile(cmd.File, func(s *workspace.Snapshot, path string) error {
		if err := c.refuse(s.Check()); err != nil {
			return err
		}
		var out io.Writer = c.out
		if isatty.IsTerminal(os.Stdout.Fd()) {
			out = os.Stdout // someone is watching
		}
		err := s.Run(path, out)
		if failure, ok := errors.AsType[*model.Failure](err); ok {
			_ = c.out.Flush() // it fails again at the end
			fmt.Fprint(os.Stderr, panicReport(failure))
			return panicked
		}
		if err != nil {
			return fail(err)
		}
		return nil
	})
}

// panicReport gives a panic's message with the innermost places in the program that led to it.
func panicReport(failure *model.Failure) string {
	const mostPlaces = 10
	var places []string
	for _, frame := range slices.Backward(failure.Stack) {
		if frame.Def != nil && !frame.Def.Library && len(places) < mostPlaces {
			places = append(places, render.Location(frame.Node.Span()))
		}
	}
	if len(places) == 0 {
		return "panicked:\n" + failure.Message + "\n"
	}
	report := "panicked at " + places[0] + ":\n" + failure.Message + "\n"
	for _, place := range places[1:] {
		report += "  called from " + place + "\n"
	}
	return report
}
