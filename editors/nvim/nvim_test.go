// Package nvim_test drives the plugin in real Neovim.
package nvim_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestASessionInNeovim(t *testing.T) {
	bin := t.TempDir()
	nvim := neovim(t, bin, "-l", filepath.Join(pluginFolder(t), "test", "session.lua"))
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
	nvim.Env = append(os.Environ(), "PATH="+bin, "PLUGIN="+pluginFolder(t))
	for _, kind := range []string{"CONFIG", "DATA", "STATE", "CACHE"} {
		nvim.Env = append(nvim.Env, "XDG_"+kind+"_HOME="+t.TempDir())
	}
	return nvim
}

func pluginFolder(t *testing.T) string {
	t.Helper()
	folder, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	return folder
}
