package workspace_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tally/lang/source"
	"tally/lang/workspace"
)

func TestFilesOnDiskAreFollowed(t *testing.T) {
	folder := t.TempDir()
	write := func(name, text string) {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s := &session{Workspace: workspace.New(workspace.Options{}), t: t}
	expect := func(step string, want ...string) {
		t.Helper()
		s.Refresh()
		if diff := cmp.Diff(want, s.codes()); diff != "" {
			t.Fatalf("%s: %s", step, diff)
		}
	}

	write("main.tally", "mod sizes;\nfn row() -> [u8; sizes::WIDTH] { [0; 4] }\n")
	s.Add(folder)
	expect("the module has no file", "unresolved")
	write("sizes.tally", "pub const WIDTH: usize = 4;")
	expect("it is created")
	write("sizes.tally", "pub const WIDTH: usize = 40;")
	expect("it is changed", "const-mismatch")

	path := filepath.Join(folder, "sizes.tally")
	s.SetText(source.NewFile(path, "pub const WIDTH: usize = 2 + 2;"))
	expect("a buffer stands for it")
	s.Close(path)
	expect("the buffer is closed", "const-mismatch")

	write("sizes/mod.tally", "pub const WIDTH: usize = 4;")
	expect("it has two files", "ambiguous")
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	expect("one is deleted")
}

func TestAModuleOpenedAloneFindsItsProgram(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "main.tally"), []byte("mod part;\nconst N: usize = 2;\nfn wrong() -> u8 { true }"), 0o600); err != nil {
		t.Fatal(err)
	}
	s := &session{Workspace: workspace.New(workspace.Options{}), t: t}
	s.SetText(source.NewFile(filepath.Join(folder, "part.tally"), "fn pair() -> [u8; crate::N] { [0; 3] }"))
	if diff := cmp.Diff([]string{"const-mismatch"}, s.codes()); diff != "" {
		t.Error(diff)
	}
}
