// Package nvim_test drives the plugin in real Neovim.
package nvim_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	_ "tally/server" // So that a change to the server makes a cached result stale.
)

func TestASessionInNeovim(t *testing.T) {
	session, err := filepath.Abs("test/session.lua")
	if err != nil {
		t.Fatal(err)
	}
	bin := t.TempDir()
	nvim := neovim(t, bin, "-l", session)
	if out, err := exec.Command("go", "build", "-o", bin, "tally/cmd/tally").CombinedOutput(); err != nil {
		t.Fatalf("building the server: %v\n%s", err, out)
	}
	if out, err := nvim.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

func TestAMissingServerIsExplained(t *testing.T) {
	out, err := neovim(t, t.TempDir(), "main.tally", "-c", "quit").CombinedOutput()
	if err != nil || !strings.Contains(string(out), "Cannot find `tally`") {
		t.Fatalf("no advice (%v):\n%s", err, out)
	}
}

// neovim prepares a headless Neovim in an empty folder, with only the plugin loaded and only bin on its PATH.
func neovim(t *testing.T, bin string, args ...string) *exec.Cmd {
	t.Helper()
	program, err := exec.LookPath("nvim")
	if err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal(err)
		}
		t.Skip("Neovim is not installed")
	}
	load := "lua vim.opt.runtimepath:prepend(vim.env.PLUGIN)"
	nvim := exec.CommandContext(t.Context(), program, append([]string{"--clean", "-n", "--headless", "--cmd", load}, args...)...)
	nvim.Dir = t.TempDir()
	nvim.Env = append(os.Environ(), "PATH="+bin, "PLUGIN="+installPlugin(t))
	for _, kind := range []string{"CONFIG", "DATA", "STATE", "CACHE"} {
		nvim.Env = append(nvim.Env, "XDG_"+kind+"_HOME="+t.TempDir())
	}
	return nvim
}

// installPlugin copies the plugin, which also tells the cache of test results that its files matter.
func installPlugin(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(".")); err != nil {
		t.Fatal(err)
	}
	return folder
}
