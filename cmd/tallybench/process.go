package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// cost is what one run took.
type cost struct {
	Wall, CPU time.Duration
	// Memory is the peak in bytes, or zero if it was not measured.
	Memory int64
}

// outcome is how a command ended.
type outcome struct {
	Wall, CPU time.Duration
	Usage     any
	Status    int
	Output    string
}

// launch is the hidden command that runs another and reports on it. Linux starts a child's peak memory at its
// parent's, so the parent must be a fresh process, and not the one that holds the workloads.
type launch struct {
	Limit   time.Duration `arg:""`
	Command []string      `arg:"" passthrough:""`
}

func (l *launch) Run() error {
	ctx, cancel := context.WithTimeout(context.Background(), l.Limit)
	defer cancel()
	var output bytes.Buffer
	command := exec.CommandContext(ctx, l.Command[0], l.Command[1:]...)
	command.Stdout, command.Stderr = &output, &output
	began := time.Now()
	if err := command.Run(); command.ProcessState == nil {
		return err
	} else if ctx.Err() != nil {
		return fmt.Errorf("no answer in %v", l.Limit)
	}
	wall, state := time.Since(began), command.ProcessState
	return json.NewEncoder(os.Stdout).Encode(outcome{wall, state.UserTime() + state.SystemTime(), state.SysUsage(), state.ExitCode(), output.String()})
}

// execute runs a command that must exit with a status, and returns its cost and all that it printed.
func (b *bench) execute(status int, command ...string) (cost, string, error) {
	self, err := os.Executable()
	if err != nil {
		return cost{}, "", err
	}
	report, err := exec.Command(self, append([]string{"launch", b.Limit.String()}, command...)...).CombinedOutput()
	if err != nil {
		return cost{}, "", errors.New(string(bytes.TrimSpace(report)))
	}
	var usage struct{ Maxrss int64 }
	o := outcome{Usage: &usage}
	if err = json.Unmarshal(report, &o); err == nil && o.Status != status {
		err = fmt.Errorf("exit status %d, not %d: %.500s", o.Status, status, o.Output)
	}
	return cost{o.Wall, o.CPU, usage.Maxrss << 10}, o.Output, err
}
