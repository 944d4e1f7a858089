package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"tally/lang/source"
)

// savings are the ways in which people store one text. None moves a character to another line or column.
var savings = map[string]func(text string) string{
	"plain":             func(text string) string { return text },
	"CRLF":              crlf,
	"marked":            func(text string) string { return string(source.MarkedUTF8.Encode(text)) },
	"UTF-16 little":     func(text string) string { return string(source.UTF16Little.Encode(crlf(text))) },
	"UTF-16 big":        func(text string) string { return string(source.UTF16Big.Encode(text)) },
	"tabs":              func(text string) string { return strings.ReplaceAll(text, "\n ", "\n\t") },
	"no final line end": func(text string) string { return strings.TrimSuffix(text, "\n") },
}

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

func TestDiagnosticsStandAtTheSamePlacesHoweverAFileIsSaved(t *testing.T) {
	const text = "const É: bool = 1; // naïve\nfn größe() -> u8 {\n /* 😀 */ 長さ\n}\n" +
		"const _: () = assert!(\"a\nb\".len() == 3);\nconst LAST: u8 = 1\n"
	path := filepath.Join("mes données", "déjà vu.tally")
	for name, save := range savings {
		t.Run(name, func(t *testing.T) {
			_, output := outcome(t, folderWith(t, path, save(text)), "check", "--format=short")
			var got []string
			for line := range strings.Lines(output) {
				place, _, _ := strings.Cut(strings.TrimPrefix(line, path), "]")
				got = append(got, place)
			}
			if want := ":1:17: error[type-mismatch :3:10: error[unresolved :7:19: error[syntax"; strings.Join(got, " ") != want {
				t.Errorf("got\n%s", output)
			}
		})
	}
}

func TestFormattingKeepsTheEncodingAndTheLineEnds(t *testing.T) {
	for _, name := range []string{"CRLF", "marked", "UTF-16 little", "UTF-16 big"} {
		folder := folderWith(t, "a.tally", savings[name]("// é\nfn  f(){1;}\n"))
		expect(t, folder, success, "", "fmt")
		got, err := os.ReadFile(filepath.Join(folder, "a.tally"))
		if want := savings[name]("// é\nfn f() {\n    1;\n}\n"); string(got) != want {
			t.Errorf("%s: got %q (%v), want %q", name, got, err, want)
		}
	}
}

func TestAFileThatWouldBeMisreadIsRefused(t *testing.T) {
	expect(t, folderWith(t, "a.tally", "// first\rconst A: u8 = true;\r"), failed, "CR alone", "check")
	expect(t, folderWith(t, "a.tally", "fn f() {}\n// caf\xe9\n"), misused, "invalid UTF-8 on line 2", "check")
	expect(t, folderWith(t, "a.tally", "f\x00n\x00 \x00f\x00"), misused, "binary data", "check")
}

func TestControlCharactersNeverReachTheTerminal(t *testing.T) {
	const controls = "\x1b[2J\a\u009b\u202e"
	wrong := folderWith(t, "a.tally", "const A: () = panic!(\""+controls+"\"); // "+controls+"\n"+controls)
	right := folderWith(t, "a.tally", "const A: &str = \""+controls+"\";\nfn main() { panic!(\"{A}\") }\n"+
		"fn f<const N: usize>(a: [u8; N /* "+controls+" */ + 1]) -> u8 { a[/* "+controls+" */ 0] }")
	for folder, lines := range map[string][]string{
		wrong: {"check", "check --format=short", "check --format=json", "fmt", "run a.tally", "eval a.tally A"},
		right: {
			"run a.tally", "eval a.tally A", "tree a.tally f", "extents a.tally", "check " + controls, "fmt " + controls,
			"tree a.tally " + controls, "layout a.tally " + controls, "explain " + controls, controls,
		},
	} {
		for _, line := range lines {
			_, output := outcome(t, folder, strings.Split(line, " ")...)
			steers := func(r rune) bool { return r != '\n' && unicode.IsControl(r) || r == '\u202e' }
			if output == "" || strings.ContainsFunc(output, steers) {
				t.Errorf("tally %q wrote %q", line, output)
			}
		}
	}
}
