package main

import (
	"errors"

	"tally/lang/workspace"
)

type evalCommand struct {
	File       string `arg:"" help:"The file in whose scope the expression stands."`
	Expression string `arg:"" name:"expr" help:"The expression, which may start with a minus sign."`
}

func (cmd *evalCommand) Run(c *console) error {
	return c.loadFile(cmd.File, func(s *workspace.Snapshot, path string) error {
		value, diagnostics := s.Eval(path, cmd.Expression)
		if value == nil {
			return errors.Join(c.refuse(diagnostics), failed)
		}
		c.print(value.Debug(0) + "\n")
		return nil
	})
}
