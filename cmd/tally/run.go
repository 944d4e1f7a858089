package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"tally/lang/diag/render"
	"tally/lang/model"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

type runCommand struct {
	File string `arg:"" help:"A file of the program."`
}

func (cmd *runCommand) Run(c *console) error {
	return c.loadFile(cmd.File, func(s *workspace.Snapshot, path string) error {
		if err := c.refuse(s.Check()); err != nil {
			return err
		}
		out := &promptWriter{out: bufio.NewWriterSize(os.Stdout, 64<<10)}
		err := s.Run(path, out)
		if unwritten := out.flush(); unwritten != nil {
			return unwritten
		}
		if failure, ok := errors.AsType[*model.Failure](err); ok {
			fmt.Fprint(os.Stderr, render.Harmless(panicReport(failure)))
			return panicked
		}
		if err != nil {
			return fail(err)
		}
		return nil
	})
}

// panicReport gives a panic's message with the innermost places in the program that led to it. Recursion shows once.
func panicReport(failure *model.Failure) string {
	const mostPlaces = 10
	var places []string
	var last syntax.Node
	for _, frame := range slices.Backward(failure.Stack) {
		if frame.Def != nil && !frame.Def.Library && frame.Node != last && len(places) < mostPlaces {
			places, last = append(places, render.Location(frame.Node.Span())), frame.Node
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

// promptWriter buffers a program's output, but never for longer than a person would notice. So little is lost when
// the program is interrupted.
type promptWriter struct {
	mu  sync.Mutex
	out *bufio.Writer
	// due says that a flush is on its way.
	due bool
}

func (w *promptWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.due {
		w.due = true
		time.AfterFunc(10*time.Millisecond, func() { _ = w.flush() }) // a failure lasts until the final flush
	}
	return w.out.Write(data)
}

func (w *promptWriter) flush() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.due = false
	return w.out.Flush()
}
