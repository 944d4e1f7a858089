// Command tally checks, evaluates, runs and formats Tally programs, and serves editors.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// commands is the grammar of the command line.
type commands struct {
	Color string `enum:"auto,always,never" default:"auto" placeholder:"WHEN" help:"Colour diagnostics: auto, always or never."`

	Check   checkCommand   `cmd:"" help:"Check files or folders."`
	Eval    evalCommand    `cmd:"" help:"Print the value of an expression in a file's scope."`
	Run     runCommand     `cmd:"" help:"Run a program's main function."`
	Tree    treeCommand    `cmd:"" help:"Print the tree and the normal form of each constant in an item's signature."`
	Layout  layoutCommand  `cmd:"" help:"Print a type's sizes, offsets, stubs and back-references."`
	Extents extentsCommand `cmd:"" help:"Print the indices that each function reads and writes."`
	Fmt     fmtCommand     `cmd:"" help:"Lay out files in rustfmt's style."`
	Explain explainCommand `cmd:"" help:"Explain a diagnostic code, or list them all."`
	Lsp     lspCommand     `cmd:"" help:"Serve an editor on standard input and output."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

// status is an exit status. As an error, it means that the cause has been told.
type status int

const (
	success  status = 0
	failed   status = 1
	misused  status = 2
	panicked status = 101
)

func (s status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() { os.Exit(int(run(os.Args[1:]))) }

func run(args []string) status {
	var line commands
	parser := kong.Must(&line, kong.Name("tally"), kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Description("Tally is a small language for working with sizes in types."))
	if len(args) == 0 {
		parser.Stdout, parser.Exit, args = os.Stderr, func(int) { os.Exit(int(misused)) }, []string{"--help"}
	}
	if len(args) == 1 && args[0] == "--version" {
		args = []string{"version"}
	}
	if n := len(args); n >= 3 && args[n-3] == "eval" && !strings.HasPrefix(args[n-2], "-") {
		args = slices.Insert(args, n-1, "--") // the expression may look like a flag
	}
	command, err := parser.Parse(args)
	if err != nil {
		return statusOf(fmt.Errorf("%w\nRun `tally --help` for usage", err))
	}
	c := &console{out: bufio.NewWriter(os.Stdout), colour: line.Color}
	err = command.Run(c)
	if unwritten := c.out.Flush(); unwritten != nil {
		err = unwritten
	}
	return statusOf(err)
}

// statusOf tells of an error, unless it is only a status. Such errors are about the command line or a file.
func statusOf(err error) status {
	if s, ok := errors.AsType[status](err); ok || err == nil {
		return s
	}
	tell("%v", err)
	return misused
}
