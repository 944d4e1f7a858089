// Command tallybench times a built `tally` on seeded workloads, beside rustc and rust-analyzer where they are
// installed, and prints the figures as Markdown. It checks every answer that it times. It needs Linux.
//
//	go run ./cmd/tallybench --tally ./tally                       # everything
//	go run ./cmd/tallybench --tally ./tally shapes --only tangle --sizes 1k,10k
//	go run ./cmd/tallybench write everyday 100k FOLDER
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"
)

func main() {
	var commands struct {
		Time   bench  `cmd:"" default:"withargs" help:"Time Tally and its peers."`
		Write  write  `cmd:"" help:"Write a workload to a folder."`
		Launch launch `cmd:"" hidden:""`
	}
	ctx := kong.Parse(&commands, kong.BindTo(os.Stdout, (*io.Writer)(nil)))
	ctx.FatalIfErrorf(ctx.Run())
}

// suite is a way of timing workloads.
type suite struct {
	name, title string
	workloads   []workload
	sizes       []count
	time        func(t *trial, root string) error
}

var suites = []suite{
	{"check", "Programs, by lines", programs, []count{1e3, 1e4, 1e5, 1e6}, timeCheck},
	{"commands", "Other commands, by lines", programs[1:2], []count{1e3, 1e5, 1e6}, timeCommands},
	{"shapes", "One thing in great number", shapes, []count{1e3, 1e4, 1e5}, timeCheck},
	{"eval", "Evaluation, by loop turns", jobs, []count{1e6}, timeJob},
	{"lsp", "The language server, by lines", programs[:2], []count{1e3, 1e4, 1e5, 1e6}, timeServers},
}

type bench struct {
	Suites   []string       `arg:"" optional:"" enum:"check,commands,shapes,eval,lsp" help:"Any of ${enum}; all by default."`
	Tally    string         `required:"" type:"existingfile" help:"The binary to time."`
	Only     *regexp.Regexp `default:"." help:"A pattern for the names of the workloads."`
	Scenario *regexp.Regexp `default:"." help:"A pattern for the names of the server's scenarios."`
	Sizes    []count        `help:"Sizes such as 1k,1M, in place of each suite's own."`
	Seed     uint64         `default:"1" help:"The seed of the workloads."`
	Runs     int            `default:"3" help:"Each figure is the median of this many runs, or of twice as many turns in a server."`
	Limit    time.Duration  `default:"2m" help:"How long to wait for one answer."`
	CPU      bool           `help:"Give processor time, which a busy machine distorts less, in place of wall time."`
	Peers    bool           `default:"true" negatable:"" help:"Time rustc and rust-analyzer too."`
	Rustc    string         `default:"rustc" help:"The Rust compiler."`
	Analyzer string         `default:"rust-analyzer" help:"The Rust language server."`
	Library  string         `type:"path" placeholder:"FOLDER" help:"The source of Rust's library, for rust-analyzer, if it is not in rustc's sysroot."`
	Chart    string         `type:"path" placeholder:"FILE" help:"Draw the ratios to the peers in this SVG file."`
	Verbose  bool           `short:"v" help:"Print each figure when it is measured."`

	sysroot string
	figures []figure
}

func (b *bench) Run(out io.Writer) error {
	if b.Runs < 1 {
		return errors.New("--runs must be at least 1")
	}
	b.findPeers()
	for _, s := range suites {
		if len(b.Suites) > 0 && !slices.Contains(b.Suites, s.name) {
			continue
		}
		if b.Sizes != nil {
			s.sizes = b.Sizes
		}
		for _, w := range s.workloads {
			for _, size := range s.sizes {
				if err := b.try(s, w, int(size)); err != nil {
					return err
				}
			}
		}
		writeSuite(out, s, b.figures)
	}
	writeComparisons(out, comparisons(b.figures))
	switch {
	case len(b.figures) == 0:
		return errors.New("no workload matches --only")
	case slices.ContainsFunc(b.figures, func(f figure) bool { return f.err != nil }):
		return errors.New("some answers were wrong or missing")
	case b.Chart != "":
		return os.WriteFile(b.Chart, []byte(chart(comparisons(b.figures))), 0o644)
	}
	return nil
}

func (b *bench) try(s suite, w workload, size int) error {
	if !b.Only.MatchString(w.name) {
		return nil
	}
	folder, err := os.MkdirTemp("", "tallybench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	t := &trial{b, w, w.generate(size, b.Seed), s.name, size, folder}
	root, err := t.write(folder, ".tally")
	if err != nil {
		return err
	}
	return s.time(t, root)
}

type write struct {
	Workload string `arg:"" help:"The name of a workload."`
	Size     count  `arg:"" help:"A size such as 100k."`
	Folder   string `arg:"" type:"path" help:"Where the files go."`
	Seed     uint64 `default:"1" help:"The seed of the workload."`
	Fault    bool   `help:"Plant the workload's fault."`
}

func (w *write) Run(out io.Writer) error {
	var names []string
	for _, found := range slices.Concat(programs, shapes, jobs) {
		if names = append(names, found.name); found.name != w.Workload {
			continue
		}
		p := found.generate(int(w.Size), w.Seed)
		if !w.Fault {
			p.fault = fault{}
		}
		root, err := p.write(w.Folder, ".tally", p.fault)
		if err == nil {
			fmt.Fprintf(out, "%s: answer() is %d\n", root, p.answer)
		}
		return err
	}
	return fmt.Errorf("the workloads are %s", strings.Join(names, ", "))
}

// count is a size, written with k for thousands and M for millions.
type count int

func (c *count) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(strings.NewReplacer("k", "000", "M", "000000").Replace(string(text)))
	if *c = count(n); err != nil || n < 1 {
		return fmt.Errorf("%q is no size such as 500, 10k or 1M", text)
	}
	return nil
}

func (c count) String() string {
	switch {
	case c%1e6 == 0:
		return fmt.Sprint(int(c/1e6), "M")
	case c%1e3 == 0:
		return fmt.Sprint(int(c/1e3), "k")
	}
	return strconv.Itoa(int(c))
}
