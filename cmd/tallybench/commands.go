package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tally/lang/diag"
)

// trial is one workload at one size.
type trial struct {
	*bench
	workload
	*program
	suite  string
	size   int
	folder string
}

// record repeats a measurement and enters its median in the results.
func (t *trial) record(name, tool string, measure func() (cost, error)) {
	var costs []cost
	for range t.Runs {
		c, err := measure()
		if err != nil {
			t.enter(name, tool, nil, err)
			return
		}
		costs = append(costs, c)
	}
	t.enter(name, tool, costs, nil)
}

// printing returns the measurement of a command of Tally's that succeeds and prints a text a number of times.
func (t *trial) printing(text string, times int, args ...string) func() (cost, error) {
	return func() (cost, error) {
		c, output, err := t.execute(0, append([]string{t.Tally}, args...)...)
		if found := strings.Count("\n"+output, text); err == nil && found != times {
			err = fmt.Errorf("%q is printed %d times, not %d: %.500s", text, found, times, output)
		}
		return c, err
	}
}

// answering is printing for a command whose output is the program's answer.
func (t *trial) answering(args ...string) func() (cost, error) {
	return t.printing(fmt.Sprintf("\n%d\n", t.answer), 1, args...)
}

// checking returns the measurement of `tally check`, which must report errors with just these codes.
func (t *trial) checking(root string, codes ...diag.Code) func() (cost, error) {
	return func() (cost, error) {
		c, output, err := t.execute(min(len(codes), 1), t.Tally, "check", "--format=json", root)
		if err != nil {
			return c, err
		}
		var found []diag.Code
		for line := range strings.Lines(output) {
			var d struct {
				Severity string
				Code     diag.Code
			}
			if err := json.Unmarshal([]byte(line), &d); err != nil {
				return c, err
			}
			if d.Severity == "error" || d.Code != diag.CycleStub {
				found = append(found, d.Code)
			}
		}
		if !slices.Equal(found, codes) {
			err = fmt.Errorf("found %v, not %v", found[:min(len(found), 5)], codes)
		}
		return c, err
	}
}

// compareWithRustc times what `cargo check` runs, without the lints, which Tally does not have.
func (t *trial) compareWithRustc(name string, faults ...fault) error {
	if !t.isRust || t.Rustc == "" {
		return nil
	}
	root, err := t.write(filepath.Join(t.folder, "rust"), ".rs", faults...)
	if err != nil {
		return err
	}
	t.record(name, "rustc", func() (cost, error) {
		c, _, err := t.execute(0, t.Rustc, "--edition=2021", "--cap-lints=allow", "--emit=metadata", "-o", root+".rmeta", root)
		return c, err
	})
	return nil
}

// timeCheck times the check of a program, and the check that finds its fault.
func timeCheck(t *trial, root string) error {
	faulty, err := t.write(filepath.Join(t.folder, "faulty"), ".tally", t.fault)
	if err != nil {
		return err
	}
	t.record("check", tally, t.checking(root))
	t.record("check, with a fault", tally, t.checking(faulty, t.fault.code))
	t.record("run", tally, t.answering("run", root))
	if t.size > maxPeerLines {
		return nil
	}
	return t.compareWithRustc("check")
}

// timeJob times the evaluation of a constant. rustc cannot print one, so it is made to assert the value.
func timeJob(t *trial, root string) error {
	t.record("eval", tally, t.answering("eval", root, "RESULT"))
	return t.compareWithRustc("eval", fault{right: "fn main", wrong: fmt.Sprintf("const _: () = assert!(RESULT == %d);\nfn main", t.answer)})
}

// timeCommands times the other commands, on everyday code in one file.
func timeCommands(t *trial, root string) error {
	untidy, err := t.write(filepath.Join(t.folder, "untidy"), ".tally", fault{right: "let planted", wrong: "let  planted"})
	if err != nil {
		return err
	}
	t.record("eval of one constant", tally, t.printing(fmt.Sprintf("\n%d\n", derived(base)), 1, "eval", root, "DERIVED"))
	t.record("eval of everything", tally, t.answering("eval", root, "answer()"))
	t.record("tree", tally, t.printing("Param N", 1, "tree", root, "Window2"))
	t.record("layout", tally, t.printing("Gauge: 16024 bytes", 1, "layout", root, "Gauge"))
	t.record("extents", tally, t.printing("extent [-1, 0]", t.count("fn spread"), "extents", root))
	t.record("fmt --check", tally, func() (cost, error) {
		if _, _, err := t.execute(1, t.Tally, "fmt", "--check", untidy); err != nil {
			return cost{}, err
		}
		c, _, err := t.execute(0, t.Tally, "fmt", "--check", root)
		return c, err
	})
	return nil
}
