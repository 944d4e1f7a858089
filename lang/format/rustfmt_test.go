package format

import (
	"flag"
	"os/exec"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

var rustfmt = flag.Bool("rustfmt", false, "compare the layout of each case with rustfmt's; -v shows the differences")

func TestCasesComeOutAsWithRustfmt(t *testing.T) {
	if !*rustfmt {
		t.Skip("needs -rustfmt")
	}
	parsed, same := 0, 0
	for _, text := range programsIn(t, "../../testdata/cases") {
		command := exec.Command("rustfmt", "--edition=2021")
		command.Stdin = strings.NewReader(text)
		want, err := command.Output()
		got, ok := Source(text)
		if err != nil || !ok {
			continue
		}
		if parsed++; got == string(want) {
			same++
		} else {
			t.Log(udiff.Unified("rustfmt", "tally", string(want), got))
		}
	}
	t.Logf("%d of the %d cases that both parse come out the same", same, parsed)
	if same*10 <= parsed*9 {
		t.Error("that is no more than nine in ten")
	}
}
