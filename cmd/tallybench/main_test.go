package main

import (
	"encoding/xml"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"
)

// TestMain lets the test binary stand in for the command when that starts itself.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "launch" {
		main()
		return
	}
	m.Run()
}

func tinyRun(t *testing.T, binary, suite string) (*bench, error) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the figures come from Linux")
	}
	all := regexp.MustCompile(".")
	b := &bench{Suites: []string{suite}, Tally: binary, Only: all, Scenario: all, Sizes: []count{200}, Seed: 7, Runs: 1, Limit: time.Minute}
	return b, b.Run(t.Output())
}

func TestTallyGivesEveryAnswerThatIsTimed(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "tally")
	if output, err := exec.Command("go", "build", "-o", binary, "../tally").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, s := range suites {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			if _, err := tinyRun(t, binary, s.name); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestToolThatDoesNothingGetsNoFigureButForACleanCheck(t *testing.T) {
	for _, s := range suites {
		b, err := tinyRun(t, "true", s.name)
		if err == nil {
			t.Errorf("%s passes", s.name)
		}
		for _, f := range b.figures {
			if f.err == nil && !strings.HasSuffix(f.name, ": check") {
				t.Errorf("%s has the figure %v", f.name, f)
			}
		}
	}
}

func TestTablesAndChartGiveGrowthAndRatios(t *testing.T) {
	figures := []figure{
		{suite: "s", name: "a < b", tool: tally, size: 1e3, time: time.Millisecond, memory: 2 << 20},
		{suite: "s", name: "a < b", tool: tally, size: 1e5, time: 144 * time.Millisecond, memory: 50 << 20},
		{suite: "s", name: "a < b", tool: "rustc", size: 1e5, time: 7200 * time.Millisecond, memory: 200 << 20},
	}
	var out strings.Builder
	writeSuite(&out, suite{name: "s", sizes: []count{1e3, 1e5}}, figures)
	writeComparisons(&out, comparisons(figures))
	for _, want := range []string{
		"| a < b | 1 ms, 2 MiB | 144 ms, 50 MiB | 12.0 | 5.0 |",
		"| a < b, 100k | 144 ms, 50 MiB | rustc | 7.2 s, 200 MiB | 50.0 | 4.0 |",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no row %s in\n%s", want, &out)
		}
	}
	var svg struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(chart(comparisons(figures))), &svg); err != nil || !strings.HasSuffix(strings.Join(svg.Texts, ";"), "a < b, 100k;50.0") {
		t.Errorf("the chart has the texts %q (%v)", svg.Texts, err)
	}
}
