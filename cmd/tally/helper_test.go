package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// command prepares the command to run in a folder. It is killed if it hangs.
func command(t *testing.T, folder string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "tally", args...) // testscript.Main has put this binary on the path
	cmd.Dir = folder
	return cmd
}

// outcome runs the command, and returns its status and all that it wrote.
func outcome(t *testing.T, folder string, args ...string) (status, string) {
	t.Helper()
	output, err := command(t, folder, args...).CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return status(exit.ExitCode()), string(output)
	}
	if err != nil {
		t.Fatal(err)
	}
	return success, string(output)
}

// folderWith returns a new folder that holds one file.
func folderWith(t *testing.T, name, contents string) string {
	t.Helper()
	folder := t.TempDir()
	path := filepath.Join(folder, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(contents), 0o600)); err != nil {
		t.Fatal(err)
	}
	return folder
}

func expect(t *testing.T, folder string, want status, words string, args ...string) {
	t.Helper()
	if got, output := outcome(t, folder, args...); got != want || !strings.Contains(output, words) {
		t.Errorf("tally %q: got status %d and %.500q, want status %d and %q", args, got, output, want, words)
	}
}
