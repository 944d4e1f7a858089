package main

import (
	"context"
	"os"

	"tally/server"
)

type lspCommand struct {
	LogFile string `placeholder:"PATH" help:"Append the log to this file instead of standard error."`
	// Editors pass these two whether or not a server needs them.
	Stdio           bool   `help:"Use standard input and output, as is done anyway."`
	ClientProcessID string `name:"clientProcessId" hidden:""`
}

func (cmd *lspCommand) Run() error {
	log := os.Stderr
	if cmd.LogFile != "" {
		file, err := os.OpenFile(cmd.LogFile, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			return err
		}
		defer file.Close()
		log = file
	}
	options := server.Options{Version: currentVersion(), Log: log}
	if err := server.Serve(context.Background(), os.Stdin, os.Stdout, options); err != nil {
		return fail(err)
	}
	return nil
}
