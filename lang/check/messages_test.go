package check_test

import (
	"path/filepath"
	"strings"
	"testing"

	"tally/lang/diag/render"
	"tally/lang/internal/sample"
)

// Each program in testdata has its messages beside it, which `go test -update` rewrites.
func TestMessagesKeepTheirWording(t *testing.T) {
	programs, err := filepath.Glob("testdata/*.tally")
	if err != nil || len(programs) == 0 {
		t.Fatalf("no programs: %v", err)
	}
	for _, name := range programs {
		t.Run(filepath.Base(name), func(t *testing.T) {
			var messages []string
			for _, d := range sample.Open(t, name).Diagnostics() {
				messages = append(messages, render.Human(d, false))
			}
			sample.Golden(t, strings.TrimSuffix(name, ".tally")+".txt", strings.Join(messages, ""))
		})
	}
}
