package differential

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// driver runs the cases, and ends both the output and the result of each with a separator.
const driver = `#![allow(warnings, arithmetic_overflow, unconditional_panic)]
mod cases;
fn run<T: std::fmt::Debug>(case: fn() -> T) {
    if let Ok(value) = std::panic::catch_unwind(case) { print!("\x1e{value:?}\x1e") }
}
fn main() {
    std::panic::set_hook(Box::new(|panic| print!("\x1e` + panicked + `{}\x1e", panic.payload_as_str().unwrap())));
`

var (
	rustError = regexp.MustCompile(`(?m)^cases\.rs:(\d+):\d+: error(.*)`)
	borrowing = regexp.MustCompile(`^\[E0(373|382|499|50\d|51\d|521|597|713|716)]|lifetime may not live|captured variable cannot escape`)
)

// HasRust reports whether there is a nightly rustc to compare with.
func HasRust() bool { return exec.Command("rustc", "+nightly", "--version").Run() == nil }

func isOnlyBorrowing(errors []string) bool {
	return len(errors) > 0 && !slices.ContainsFunc(errors, func(e string) bool { return !borrowing.MatchString(e) })
}

// askRust takes out the cases that rustc refuses until it builds the rest, and runs those.
func askRust(ctx context.Context, dir string, cases []Case) ([]Outcome, error) {
	outcomes := make([]Outcome, len(cases))
	for built := false; !built; {
		var err error
		if built, err = build(ctx, dir, cases, outcomes); err != nil {
			return nil, err
		}
	}
	output, err := exec.CommandContext(ctx, filepath.Join(dir, "main")).Output()
	if err != nil {
		return nil, fmt.Errorf("running what rustc built: %w", err)
	}
	parts := strings.Split(string(output), "\x1e")
	for i := range outcomes {
		if len(outcomes[i].Errors) == 0 {
			outcomes[i].Output, outcomes[i].Result, parts = parts[0], parts[1], parts[2:]
		}
	}
	return outcomes, nil
}

// build compiles the cases that have no errors yet, or else gives errors to some of them.
func build(ctx context.Context, dir string, cases []Case, outcomes []Outcome) (built bool, err error) {
	main := driver
	accepted := module(cases, func(i int) string {
		if len(outcomes[i].Errors) > 0 {
			return ""
		}
		main += "    run(cases::" + cases[i].Name + ");\n"
		return cases[i].Text
	})
	write := func(name, text string) error { return os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600) }
	if err := errors.Join(write("main.rs", main+"}\n"), write("cases.rs", accepted)); err != nil {
		return false, err
	}
	rustc := exec.CommandContext(ctx, "rustc", "+nightly", "--edition=2021", "--error-format=short",
		"-Copt-level=0", "-Coverflow-checks=on", "-Ccodegen-units=1", "-Cstrip=debuginfo", "main.rs")
	rustc.Dir = dir
	report, failure := rustc.CombinedOutput()
	if failure == nil {
		return true, nil
	}
	err = fmt.Errorf("rustc blames no case: %w\n%s", failure, report)
	for _, match := range rustError.FindAllStringSubmatch(string(report), -1) {
		if line, _ := strconv.Atoi(match[1]); line <= len(cases) {
			outcomes[line-1].Errors, err = append(outcomes[line-1].Errors, match[2]), nil
		}
	}
	return false, err
}
