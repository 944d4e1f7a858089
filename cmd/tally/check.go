package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"tally/lang/diag"
	"tally/lang/diag/render"
	"tally/lang/workspace"
)

type checkCommand struct {
	Paths  []string `arg:"" name:"path" default:"." help:"Files, with any extension, or folders of .tally files."`
	Format string   `enum:"human,short,json" default:"human" help:"One of human, short and json."`
}

func (cmd *checkCommand) Run(c *console) error {
	return load(cmd.Paths, func(s *workspace.Snapshot) error {
		diagnostics, colour := s.Check(), c.coloured(os.Stdout)
		for _, d := range diagnostics {
			switch cmd.Format {
			case "short":
				c.print(render.Short(d))
			case "json":
				c.print(render.JSON(d))
			default:
				c.print(render.Human(d, colour))
			}
		}
		if cmd.Format == "human" && len(diagnostics) > 0 {
			c.print(summary(diagnostics))
		}
		if err := errors.Join(s.Unreadable()...); err != nil {
			return err
		}
		if len(s.Files()) == 0 {
			tell("no %s files in %s", workspace.Extension, strings.Join(cmd.Paths, ", "))
		}
		return verdict(diagnostics)
	})
}

// summary counts the diagnostics, of which there is at least one.
func summary(diagnostics []*diag.Diagnostic) string {
	counts := map[diag.Severity]int{}
	for _, d := range diagnostics {
		counts[d.Severity]++
	}
	var parts []string
	for _, severity := range []diag.Severity{diag.Error, diag.Warning} {
		if count := counts[severity]; count == 1 {
			parts = append(parts, fmt.Sprintf("1 %s", severity))
		} else if count > 1 {
			parts = append(parts, fmt.Sprintf("%d %ss", count, severity))
		}
	}
	return fmt.Sprintf("Found %s. To learn about a code, run `tally explain %s`.\n",
		strings.Join(parts, " and "), diagnostics[0].Code)
}
