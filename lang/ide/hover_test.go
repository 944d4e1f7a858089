package ide

import (
	"context"
	"strings"
	"testing"

	"tally/lang/source"
	"tally/lang/workspace"
)

func TestHoverDoesNotWaitForASlowConstant(t *testing.T) {
	const path, text = "/main.tally", "const SLOW: u64 = { let mut n = 0u64; loop { n = n.wrapping_add(1); } };"
	w := workspace.New(workspace.Options{InMemory: true, Impatient: true})
	w.SetText(source.NewFile(path, text))
	err := w.Read(context.Background(), func(s *workspace.Snapshot) {
		tooltip, _ := Hover(s, path, strings.Index(text, "SLOW"), PlainText)
		if want := "const SLOW: u64\n\nIts value is still being worked out."; tooltip.Text != want {
			t.Errorf("got %q, want %q", tooltip.Text, want)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}
