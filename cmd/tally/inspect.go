package main

import (
	"errors"

	"tally/lang/extent"
	"tally/lang/ide"
	"tally/lang/layout"
	"tally/lang/workspace"
)

type treeCommand struct {
	File string `arg:"" help:"The file that declares the item."`
	Item string `arg:"" help:"The item's name or path, such as split or Matrix::new."`
}

func (cmd *treeCommand) Run(c *console) error {
	return c.loadFile(cmd.File, func(s *workspace.Snapshot, path string) error {
		trees, err := ide.ItemTrees(s, path, cmd.Item)
		if err != nil {
			return fail(err)
		}
		c.printLines(trees)
		return nil
	})
}

type layoutCommand struct {
	File   string `arg:"" help:"The file in whose scope the type stands."`
	Type   string `arg:"" help:"The type, such as 'Matrix<2, 3>', or the name of a generic one."`
	Format string `enum:"text,json,dot" default:"text" help:"One of text, json and dot."`
}

func (cmd *layoutCommand) Run(c *console) error {
	return c.loadFile(cmd.File, func(s *workspace.Snapshot, path string) error {
		var description *layout.Description
		if typ, diagnostics := s.Type(path, cmd.Type); typ != nil {
			description = layout.Describe(s.Program(path), nil, typ)
		} else if description = layout.DescribeGeneric(s.Program(path), s.Module(path), cmd.Type); description == nil {
			return errors.Join(c.refuse(diagnostics), failed)
		}
		switch cmd.Format {
		case "json":
			c.printLines(description.JSON())
		case "dot":
			c.printLines(description.DOT())
		default:
			c.printLines(description.Text())
		}
		return nil
	})
}

type extentsCommand struct {
	File   string `arg:"" help:"The file whose functions are analysed."`
	Format string `enum:"text,json" default:"text" help:"One of text and json."`
}

func (cmd *extentsCommand) Run(c *console) error {
	return c.loadFile(cmd.File, func(s *workspace.Snapshot, path string) error {
		if report := extent.Describe(s.Program(path), s.Defs(path)); cmd.Format == "json" {
			c.printLines(report.JSON())
		} else {
			c.printLines(report.Text())
		}
		return c.refuse(s.Diagnostics(path))
	})
}
