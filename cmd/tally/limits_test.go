package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"tally/lang/source"
)

var links = flag.Int("links", 5000, "the length of the flat chains")

// accepted and refused check one program, which gets no diagnostic, or one with the given code.
func accepted(t *testing.T, text string) {
	t.Helper()
	if got, output := outcome(t, folderWith(t, "a.tally", text), "check", "--format=short"); got != success || output != "" {
		t.Errorf("got status %d and %.500q", got, output)
	}
}

func refused(t *testing.T, text, code string) {
	t.Helper()
	got, output := outcome(t, folderWith(t, "a.tally", text), "check", "--format=short")
	if got != failed || strings.Count(output, "\n") != 1 || !strings.Contains(output, "error["+code+"]") {
		t.Errorf("got status %d and %.500q, want one %s", got, output, code)
	}
}

// rows repeats a line for each number below a count, with that number for # and the next for @.
func rows(count int, line string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.ReplaceAll(strings.ReplaceAll(line, "#", fmt.Sprint(i)), "@", fmt.Sprint(i+1)) + "\n")
	}
	return text.String()
}

func TestNestingWorksBelowItsLimitAndIsRefusedPastIt(t *testing.T) {
	// The parts between « and » are repeated.
	for _, pattern := range []string{
		"const A: u8 = «(»1«)»;",
		"const A: u8 = «{»1«}»;",
		"const A: u8 = «!»1;",
		"const A: u8 = «if true {»1«} else { 0 }»;",
		"const A: u8 = «match 1 { _ => »1«}»;",
		"const A: u8 = «f(»1«)»; fn f<T>(x: T) -> T { x }",
		"fn f() { «[»1«]»; }",
		"fn f() { «(»1«,)»; }",
		"fn f(a: [usize; 1]) { «a[»0«]»; }",
		"fn f(mut a: ()) { «a = »(); }",
		"fn f(a: bool) { «while a {»«}» }",
		"fn f(a: u8) { match a { «(1 | »2«)» => {} _ => {} } }",
		"fn f<const N: usize>(a: [u8; «(»N« + 1)»]) {}",
		"type A = «[»u8«; 1]»;",
		"type A = «Option<»u8«>»;",
		"type A = «&»u8;",
		"type A = «fn() -> »u8;",
		"use std::«{»mem«}»;",
		"«mod m {»«}»",
		"«fn f() {»«}»",
	} {
		nested := func(depth int) string {
			parts := strings.Split(strings.ReplaceAll(pattern, "»", "«"), "«")
			for i := 1; i < len(parts); i += 2 {
				parts[i] = strings.Repeat(parts[i], depth)
			}
			return strings.Join(parts, "")
		}
		t.Run(pattern, func(t *testing.T) {
			t.Parallel()
			accepted(t, nested(995))
			refused(t, nested(50_000), "input-limit")
		})
	}
}

func TestFlatChainsHaveTheRightValue(t *testing.T) {
	n := *links
	for name, text := range map[string]string{
		"sum":       "const A: usize = 0" + rows(n, "+ 1") + ";",
		"methods":   "const A: usize = 0usize" + rows(n, ".wrapping_add(1)") + ";",
		"else if":   fmt.Sprintf("const A: usize = { let x = %d; %s { x } };", n, rows(n, "if x == # { 0 } else")),
		"arms":      fmt.Sprintf("const A: usize = match %d { %s _ => 0 };", n-1, rows(n, "# => @,")),
		"lets":      fmt.Sprintf("const A: usize = { let x0 = 0; %s x%d };", rows(n, "let x@ = x# + 1;"), n),
		"constants": fmt.Sprintf("const A: usize = C0; %s const C%d: usize = 0;", rows(n, "const C#: usize = C@ + 1;"), n),
		"aliases":   fmt.Sprintf("const A: T0 = %d; %s type T%[1]d = usize;", n, rows(n, "type T# = T@;")),
		"structs":   fmt.Sprintf("const A: usize = size_of::<S0>(); %s struct S%d;", rows(n, "struct S#(u8, S@);"), n),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			accepted(t, text+fmt.Sprintf("const _: () = assert!(A == %d);", n))
		})
	}
}

func TestEvaluationWorksBelowItsLimitsAndIsRefusedPastThem(t *testing.T) {
	const (
		recursion = "fn f(n: u64) -> u64 { if n == 0 { 0 } else { f(n - 1) + 1 } } const A: u64 = f(%d);"
		turns     = "const A: u64 = { let mut i = 0; while i < %d { i += 1; } i };"
		memory    = "const A: u8 = { let a = [0u8; %d]; a[5] };"
		instances = "fn f<const N: usize>() { if const { N > 0 } { f::<{ N - 1 }>() } } fn main() { f::<%d>() }"
	)
	for _, limit := range []struct {
		name, format string
		below, past  uint64
		code         string
	}{
		{"frames", recursion, 9990, 1 << 40, "eval-limit"},
		{"turns", turns, 49_999_000, 1 << 60, "eval-limit"},
		{"memory", memory, 250 << 20, 1 << 40, "eval-limit"},
		{"instances", instances, 4090, 1 << 40, "instantiation-cycle"},
	} {
		t.Run(limit.name, func(t *testing.T) {
			t.Parallel()
			accepted(t, fmt.Sprintf(limit.format, limit.below))
			refused(t, fmt.Sprintf(limit.format, limit.past), limit.code)
		})
	}
}

func TestATypeThatDoublesIsNeverSpeltOut(t *testing.T) {
	aliases := "type T0 = u8;" + rows(60, "type T@ = (T#, T#);")
	accepted(t, aliases+"fn f(a: T60) -> T60 { a } const _: () = assert!(size_of::<T60>() == 1 << 60);")
	refused(t, aliases+"fn f(a: T60) -> T59 { a }", "type-mismatch")
	refused(t, "type T0<X> = (X, X);"+rows(60, "type T@<X> = T#<T#<X>>;")+"fn f(a: T60<u8>) {}", "input-limit")
}

func TestAFileIsReadUpToItsLimit(t *testing.T) {
	accepted(t, "//"+strings.Repeat(" ", source.MaxSize-2))
	folder := folderWith(t, "a.tally", "")
	if err := os.Truncate(filepath.Join(folder, "a.tally"), 100<<20); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"check", "fmt", "eval a.tally 1", "run a.tally", "layout a.tally u8"} {
		expect(t, folder, failed, "larger than 64 MiB", strings.Fields(line)...)
	}
}

func TestLoopsOfLinksEnd(t *testing.T) {
	folder := folderWith(t, "a.tally", "fn f() {}\n")
	if err := os.Symlink(".", filepath.Join(folder, "here")); err != nil {
		t.Skip(err)
	}
	expect(t, folder, success, "", "check")
	if err := os.Symlink("b.tally", filepath.Join(folder, "b.tally")); err != nil {
		t.Fatal(err)
	}
	expect(t, folder, misused, "b.tally", "check")
	expect(t, folder, misused, "b.tally", "fmt")
}

// started runs a program that never ends, up to its first line of output.
func started(t *testing.T, text string) (cmd *exec.Cmd, stdout io.Closer, stderr *strings.Builder) {
	if runtime.GOOS == "windows" {
		t.Skip("there are no signals")
	}
	cmd, stderr = command(t, folderWith(t, "a.tally", text), "run", "a.tally"), &strings.Builder{}
	cmd.Stderr = stderr
	pipe, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		_, err = bufio.NewReader(pipe).ReadString('\n')
	}
	if err != nil {
		t.Fatal(err)
	}
	return cmd, pipe, stderr
}

func TestAClosedPipeEndsARunQuietly(t *testing.T) {
	cmd, stdout, stderr := started(t, `fn main() { loop { println!("y"); } }`)
	if err := stdout.Close(); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); fmt.Sprint(err) != "signal: broken pipe" || stderr.Len() > 0 {
		t.Errorf("got %v and %q", err, stderr)
	}
}

func TestAnInterruptEndsARunQuietlyAfterWhatItPrinted(t *testing.T) {
	cmd, _, stderr := started(t, `fn main() { println!("y"); loop {} }`)
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); fmt.Sprint(err) != "signal: interrupt" || stderr.Len() > 0 {
		t.Errorf("got %v and %q", err, stderr)
	}
}
