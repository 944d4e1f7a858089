package main

import (
	"archive/zip"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

var install = flag.Bool("install", false, "build and install the last commit from scratch, which takes minutes")

func TestGoInstallFromACloneWorks(t *testing.T) {
	checkout, bin := clone(t), t.TempDir()
	t.Setenv("GOBIN", bin)
	run(t, checkout, "go", "install", "./cmd/tally")
	if err := os.RemoveAll(checkout); err != nil {
		t.Fatal(err)
	}
	tryOut(t, filepath.Join(bin, "tally"))
}

func TestReleaseArchivesWork(t *testing.T) {
	targets := []string{runtime.GOOS + "/" + runtime.GOARCH, "darwin/arm64", "windows/amd64"}
	r := release{Version: "1.2.3", Source: clone(t), Out: t.TempDir(), Targets: targets}
	if err := r.build(); err != nil {
		t.Fatal(err)
	}
	run(t, r.Out, "sha256sum", "--check", "SHA256SUMS")

	windows, err := zip.OpenReader(filepath.Join(r.Out, "tally-1.2.3-windows-amd64.zip"))
	if err != nil {
		t.Fatal(err)
	}
	defer windows.Close()
	if _, err := fs.Stat(windows, "tally-1.2.3-windows-amd64/tally.exe"); err != nil {
		t.Error(err)
	}

	name := fmt.Sprintf("tally-1.2.3-%s-%s", runtime.GOOS, runtime.GOARCH)
	run(t, r.Out, "tar", "xzf", name+".tar.gz")
	tally := filepath.Join(r.Out, name, "tally")
	if version := run(t, r.Out, tally, "version"); !strings.Contains(version, "1.2.3") {
		t.Errorf("the version is %q", version)
	}
	tryOut(t, tally)
}

// clone returns a fresh clone of this repository.
func clone(t *testing.T) string {
	t.Helper()
	if !*install {
		t.Skip("runs with -install")
	}
	root, checkout := strings.TrimSpace(run(t, ".", "git", "rev-parse", "--show-toplevel")), t.TempDir()
	run(t, ".", "git", "clone", "--quiet", "file://"+root, checkout)
	return checkout
}

// tryOut has an installed binary check a file and serve a hover, in an empty folder and with no environment.
func tryOut(t *testing.T, tally string) {
	t.Helper()
	folder := t.TempDir()
	output := func(input string, args ...string) (string, error) {
		command := exec.Command(tally, args...)
		command.Dir, command.Env, command.Stdin = folder, []string{}, strings.NewReader(input)
		out, err := command.CombinedOutput()
		return string(out), err
	}

	var session strings.Builder
	for _, message := range []string{
		`"id":1,"method":"initialize","params":{"capabilities":{}}`,
		`"method":"textDocument/didOpen","params":{"textDocument":{"uri":"untitled:a","text":"const A: u32 = 2u32.pow(12);"}}`,
		`"id":2,"method":"textDocument/hover","params":{"textDocument":{"uri":"untitled:a"},"position":{"line":0,"character":6}}`,
		`"id":3,"method":"shutdown"`,
		`"method":"exit"`,
	} {
		body := `{"jsonrpc":"2.0",` + message + "}"
		fmt.Fprintf(&session, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	if out, err := output(session.String(), "lsp"); err != nil || !strings.Contains(out, "4096") {
		t.Errorf("no hover (%v):\n%s", err, out)
	}

	if err := os.WriteFile(filepath.Join(folder, "a.tally"), []byte("const A: u8 = A;\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	out, err := output("", "check", "a.tally")
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 || !strings.Contains(out, "A -> A") {
		t.Errorf("no cycle (%v):\n%s", err, out)
	}
}

func run(t *testing.T, folder, program string, args ...string) string {
	t.Helper()
	command := exec.Command(program, args...)
	command.Dir = folder
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, out)
	}
	return string(out)
}
