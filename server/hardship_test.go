package server_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"tally/server"
)

func TestAPanicIsLoggedAndCostsItsItemOnly(t *testing.T) {
	e := connectWith(t, nil, server.Options{}.Watching(func(question, item string) {
		if question == "body" && strings.HasSuffix(item, "cursed") {
			panic("planted")
		}
	}))
	e.initialize(object{"capabilities": richUTF16})
	e.open("a.tally", "fn cursed() -> u8 { 1 }\nconst A: u8 = 6 * 7;\nconst B: u8 = no;\n")
	contains(t, e.diagnostics("a.tally", "internal", "unresolved"), "range:«cursed»")
	contains(t, e.hover("a.tally", "A"), "42")
	for _, request := range append(requestsAtAPlace, requestsOfAFile...) {
		e.answer(request, "", "a.tally", e.find("a.tally", "1"))
	}
	e.replace("a.tally", "cursed", "cured")
	e.diagnostics("a.tally", "unresolved")
	e.result("shutdown", nil)
	contains(t, e.log.String(), "panic in body of", "cursed: planted", "hardship_test.go")
	e.log.Reset()
}

func TestOpenFilesAreServedWhileAClosedOneIsBeingChecked(t *testing.T) {
	entered, release := make(chan struct{}, 1), make(chan struct{})
	defer close(release)
	e := connectWith(t, map[string]string{"closed.tally": "fn heavy() {}"}, server.Options{}.Watching(func(question, item string) {
		if question == "report" && strings.HasSuffix(item, "heavy") {
			entered <- struct{}{}
			<-release
		}
	}))
	e.initialize(object{"capabilities": richUTF16})
	e.open("a.tally", "const A: u8 = 6 * 7;\nconst B: u8 = no;\n")
	e.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": []object{{"uri": e.uri("")}}}})
	<-entered
	e.diagnostics("a.tally", "unresolved")
	contains(t, e.hover("a.tally", "A"), "42")
}

// endless declares a function whose result takes minutes: it is the last of many constants, each just within the limit.
var endless = func() string {
	text := "fn spin(mut n: usize) -> usize { for i in 0..40_000_000 { n = n * 3 % 1000 + i; } n }\nconst S0: usize = 0;\n"
	for i := range 500 {
		text += fmt.Sprintf("const S%d: usize = spin(S%d);\n", i+1, i)
	}
	return text + "fn endless() -> usize { S500 }\n"
}()

func TestEveryRequestIsAnsweredBesideConstantsThatNeverEnd(t *testing.T) {
	t.Parallel()
	e := start(t, richUTF16, map[string]string{"closed.tally": "const C: u8 = no;"})
	e.open("a.tally", endless+`const SLOW: usize = endless();
const LATER: usize = SLOW + 1;
fn sized(row: [u8; endless()]) -> usize { 1 + const { spin(1) } + const { spin(2) } }
const QUICK: u8 = 6 * 7;
`)
	e.diagnostics("a.tally")
	e.diagnostics("closed.tally", "unresolved")
	contains(t, e.hover("a.tally", "LATER"), "still being worked out")
	contains(t, e.answer("inlayHint", "", "a.tally", e.find("a.tally", "const QUICK")), "= 42")
	for _, request := range append(requestsAtAPlace, requestsOfAFile...) {
		e.answer(request, "", "a.tally", e.find("a.tally", "SLOW +"))
	}
	e.answer("inlayHint", "", "a.tally", e.find("a.tally", "fn sized"))
	e.replace("a.tally", "6 * 7", "no")
	e.diagnostics("a.tally", "unresolved")
}

func TestASlowConstantIsFinishedWhileTheUserTypesElsewhere(t *testing.T) {
	e := start(t, richUTF16, nil)
	e.open("a.tally", `fn sum() -> u64 { let (mut i, mut n) = (0, 0); while i < 5_000_000 { i += 1; n += i; } n }
const SLOW: u64 = sum();
const TYPED: u32 = 0;
`)
	for typed := 0; !strings.Contains(e.hover("a.tally", "sum();"), "12500002500000"); typed++ {
		e.replace("a.tally", fmt.Sprint("u32 = ", typed), fmt.Sprint("u32 = ", typed+1))
		e.diagnostics("a.tally")
		if typed == 20_000 {
			t.Fatal("each edit begins the evaluation again")
		}
	}
}

func TestFilesAsPeopleSaveThemGetTheSameAnswers(t *testing.T) {
	const program = "/// Größe 😀\nconst GRÖSSE: u8 = 6 * 7;\nfn f() -> u8 {\n    /* 😀é */ GRÖSSE + fehlt_é\n}\nconst Z: u8 = true;\n"
	inUTF16 := func(order binary.AppendByteOrder) func(string) []byte {
		return func(text string) (data []byte) {
			for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
				data = order.AppendUint16(data, unit)
			}
			return data
		}
	}
	inUTF8 := func(text string) []byte { return []byte(text) }
	for name, variant := range map[string]struct {
		text   string
		encode func(string) []byte
	}{
		"CRLF":                 {strings.ReplaceAll(program, "\n", "\r\n"), inUTF8},
		"mixed line ends":      {strings.Replace(program, "\n", "\r\n", 3), inUTF8},
		"tabs":                 {strings.ReplaceAll(program, "    ", "\t"), inUTF8},
		"no final newline":     {strings.TrimSpace(program), inUTF8},
		"one line":             {strings.ReplaceAll(program[strings.Index(program, "const"):], "\n", " "), inUTF8},
		"mark, dropped":        {program, func(text string) []byte { return inUTF8("\uFEFF" + text) }},
		"mark, kept":           {"\uFEFF" + program, inUTF8},
		"UTF-16 little-endian": {program, inUTF16(binary.LittleEndian)},
		"UTF-16 big-endian":    {program, inUTF16(binary.BigEndian)},
	} {
		for _, capabilities := range []object{richUTF16, richUTF8} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				const file = "mes données/été 1.tally"
				e := start(t, capabilities, map[string]string{file: string(variant.encode(variant.text))})
				e.texts[e.uri(file)] = strings.TrimPrefix(variant.text, "\uFEFF") // as the editor would show it
				contains(t, e.diagnostics(file, "unresolved", "type-mismatch"), "range:«fehlt_é»", "range:«true»")
				e.open(file, variant.text)
				contains(t, e.diagnostics(file, "unresolved", "type-mismatch"), "range:«fehlt_é»", "range:«true»")
				contains(t, e.hover(file, "GRÖSSE +"), "42", "range:«GRÖSSE»")
				e.replace(file, "fehlt_é", "/* 😀 */ GRÖSSE")
				contains(t, e.diagnostics(file, "type-mismatch"), "range:«true»")
				contains(t, e.answer("semanticTokens/full", "", file, 0), "«GRÖSSE»variable «GRÖSSE»variable «Z»")
			})
		}
	}
}

func TestFilesThatCannotBeCheckedAreRefusedAndTheRestIsServed(t *testing.T) {
	e := connect(t, map[string]string{
		"binary.tally": strings.Repeat("\x00\x01\xff", 1000),
		"latin.tally":  "// caf\xe9\n",
		"huge.tally":   "",
		"deep.tally":   "const A: u8 = " + strings.Repeat("(", 100_000),
	})
	e.must(os.Truncate(filepath.Join(e.root, "huge.tally"), 100<<20))
	// Not every system lets a user make links, and the rest is worth testing without them.
	_ = os.Symlink(".", filepath.Join(e.root, "again"))
	_ = os.Symlink("itself.tally", filepath.Join(e.root, "itself.tally"))
	e.initialize(object{"capabilities": richUTF16, "rootUri": e.uri("")})
	e.open("main.tally", "mod itself;\nconst A: u8 = 6 * 7;")
	e.diagnostics("main.tally", "unresolved")
	e.texts[e.uri("huge.tally")] = ""
	e.diagnostics("huge.tally", "input-limit")
	e.diagnostics("binary.tally", "syntax")
	e.diagnostics("latin.tally", "syntax")
	e.expect("textDocument/publishDiagnostics", "deep.tally")
	contains(t, e.hover("main.tally", "A"), "42")
}
