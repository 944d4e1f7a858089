package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	"github.com/mattn/go-isatty"

	"tally/lang/diag"
	"tally/lang/diag/render"
)

// console is where a command writes. A failure to write to out is reported once, when it is flushed.
type console struct {
	out    *bufio.Writer
	colour string
}

func (c *console) print(text string) { _, _ = c.out.WriteString(text) }

// printLines prints a text that may quote the user's, and makes sure that its last line is ended.
func (c *console) printLines(text string) {
	c.print(strings.TrimSuffix(render.Harmless(text), "\n") + "\n")
}

// tell writes a line about the command itself to standard error.
func tell(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "tally:", render.Harmless(fmt.Sprintf(format, args...)))
}

func (c *console) coloured(stream *os.File) bool {
	if c.colour != "auto" {
		return c.colour == "always"
	}
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isatty.IsTerminal(stream.Fd())
}

// refuse shows the errors that keep a command from doing its work, and fails if there are any.
func (c *console) refuse(diagnostics []*diag.Diagnostic) error {
	colour := c.coloured(os.Stderr)
	for _, d := range diagnostics {
		if d.Severity == diag.Error {
			fmt.Fprint(os.Stderr, render.Human(d, colour))
		}
	}
	return verdict(diagnostics)
}

func verdict(diagnostics []*diag.Diagnostic) error {
	if diag.HasErrors(diagnostics) {
		return failed
	}
	return nil
}

// fail tells of a fault in the program, as opposed to one in the command line.
func fail(err error) error {
	tell("%v", err)
	return failed
}
