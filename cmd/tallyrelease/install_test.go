package main

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
)

var install = flag.Bool("install", false, "build and install the last commit from scratch, which takes minutes")

func TestGoInstallFromACloneWorks(t *testing.T) {
	checkout, bin := clone(t), t.TempDir()
	t.Setenv("GOBIN", bin)
	run(t, checkout, "go", "install", "./cmd/tally")
	must(t, os.RemoveAll(checkout))
	tryOut(t, filepath.Join(bin, "tally"))
}

func TestReleaseArchivesWork(t *testing.T) {
	targets := []string{runtime.GOOS + "/" + runtime.GOARCH, "darwin/arm64", "windows/amd64"}
	r := release{Version: "1.2.3", Source: clone(t), Out: t.TempDir(), Targets: targets}
	must(t, r.build())
	run(t, r.Out, "sha256sum", "--check", "SHA256SUMS")

	windows, err := zip.OpenReader(filepath.Join(r.Out, "tally-1.2.3-windows-amd64.zip"))
	must(t, err)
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

func TestABadVersionOrTargetIsRefused(t *testing.T) {
	for advice, r := range map[string]release{
		"1.2.3":       {Version: "../1 -X", Out: t.TempDir()},
		"linux/amd64": {Version: "1", Out: t.TempDir(), Targets: []string{"linux"}},
	} {
		if err := r.build(); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%+v gives %v", r, err)
		}
	}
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

// tryOut has an installed binary serve a hover and check a file, in an empty folder and with no environment.
func tryOut(t *testing.T, tally string) {
	t.Helper()
	folder := t.TempDir()
	command := func(args ...string) *exec.Cmd {
		command := exec.CommandContext(t.Context(), tally, args...)
		command.Dir, command.Env = folder, []string{}
		return command
	}
	if shown := hover(t, command("lsp"), "const A: u32 = 2u32.pow(12);", len("const ")); !strings.Contains(shown, "4096") {
		t.Errorf("the hover is %q", shown)
	}

	must(t, os.WriteFile(filepath.Join(folder, "a.tally"), []byte("const A: u8 = A;\n"), 0o644))
	out, err := command("check", "a.tally").CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 || !bytes.Contains(out, []byte("A -> A")) {
		t.Errorf("no cycle (%v):\n%s", err, out)
	}
}

// hover runs a server from start to exit, and returns what it shows at a column of a line of code.
func hover(t *testing.T, server *exec.Cmd, line string, column int) string {
	t.Helper()
	input, err := server.StdinPipe()
	must(t, err)
	output, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{output, input}))
	conn.Go(t.Context(), func(context.Context, *jsonrpc2.Request) (any, error) { return nil, nil })

	type object = map[string]any
	call := func(method string, params, result any) {
		_, err := conn.Call(t.Context(), method, params, result)
		must(t, err)
	}
	var shown struct {
		Contents struct {
			Value string `json:"value"`
		} `json:"contents"`
	}
	document := object{"uri": "untitled:a", "text": line}
	call("initialize", object{"capabilities": object{}}, nil)
	must(t, conn.Notify(t.Context(), "textDocument/didOpen", object{"textDocument": document}))
	call("textDocument/hover", object{"textDocument": document, "position": object{"line": 0, "character": column}}, &shown)
	call("shutdown", nil, nil)
	must(t, conn.Notify(t.Context(), "exit", nil))
	<-conn.Done()
	must(t, server.Wait())
	return shown.Contents.Value
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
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
