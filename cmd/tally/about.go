package main

import (
	"fmt"
	"runtime/debug"

	"tally/lang/diag"
	"tally/lang/explain"
)

type explainCommand struct {
	Code string `arg:"" optional:"" help:"A code, such as const-unproven."`
}

func (cmd *explainCommand) Run(c *console) error {
	if explanation, ok := explain.Of(diag.Code(cmd.Code)); ok {
		c.printLines(explanation.Text())
		return nil
	}
	var names []string
	for _, code := range explain.Codes() {
		names = append(names, string(code))
		if explanation, _ := explain.Of(code); cmd.Code == "" {
			c.print(fmt.Sprintf("%-20s %s\n", code, explanation.Summary()))
		}
	}
	if cmd.Code == "" {
		return nil
	}
	if nearest := diag.Nearest(cmd.Code, names); nearest != "" {
		return fmt.Errorf("there is no code %q; did you mean %q?", cmd.Code, nearest)
	}
	return fmt.Errorf("there is no code %q; `tally explain` lists them", cmd.Code)
}

// version is set by the linker in a release.
var version string

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

type versionCommand struct{}

func (versionCommand) Run(c *console) error {
	c.printLines("tally " + currentVersion())
	return nil
}
