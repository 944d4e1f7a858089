package server_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/uri"
)

func TestDiagnosticsFollowEditsInEitherEncoding(t *testing.T) {
	for _, capabilities := range []object{richUTF16, richUTF8} {
		e := start(t, capabilities, nil)
		e.open("a.tally", "/* é😀 */ const A: u8 = 1;\r\n")
		e.diagnostics("a.tally")
		e.replace("a.tally", "1", "/* 😀 */ größe")
		contains(t, e.diagnostics("a.tally", "unresolved"), "range:«größe»", "severity:1")
		e.edit("a.tally", 0, 0, "// moved\n")
		contains(t, e.diagnostics("a.tally", "unresolved"), "range:«größe»")
		e.change("a.tally", object{"range": nil, "text": "const B: u8 = 2;"})
		e.diagnostics("a.tally")
	}
}

func TestEachMemberOfACycleIsMarkedAndLinksToTheNext(t *testing.T) {
	e := start(t, richUTF16, map[string]string{"m.tally": "pub const C: u8 = super::A;"})
	e.open("main.tally", "const A: u8 = B;\nconst B: u8 = m::C;\nmod m;\n")
	contains(t, e.diagnostics("main.tally", "const-cycle", "const-cycle"),
		"A -> B -> C -> A", "severity:1", "step 2 of 3", "uri:m.tally} message:`C` needs `A` here}] severity:3")
	contains(t, e.diagnostics("m.tally", "const-cycle"), "step 3 of 3", "uri:main.tally} message:`A` needs `B` here}]")
	e.replace("main.tally", "= B", "= 1")
	e.diagnostics("main.tally")
	e.diagnostics("m.tally")
}

func TestAPlainClientGetsRelatedPlacesInTheMessage(t *testing.T) {
	e := start(t, plain, nil)
	e.open("a.tally", "\nconst A: u8 = A;")
	drawn := e.diagnostics("a.tally", "const-cycle")
	contains(t, drawn, "a.tally:2:15: `A` needs `A` here")
	if strings.Contains(drawn, "relatedInformation") || strings.Contains(drawn, "codeDescription") {
		t.Errorf("more than the client asked for: %s", drawn)
	}
}

func TestAWarningIsFadedAndLinksToItsExplanation(t *testing.T) {
	e := start(t, richUTF16, nil)
	e.open("a.tally", "fn f() { let idle = 1; }")
	contains(t, e.diagnostics("a.tally", "unused-variables"), "range:«idle» severity:2", "tags:[1]")
	warning := e.expect("textDocument/publishDiagnostics", "idle").Params["diagnostics"].([]any)[0].(object)
	contains(t, e.text(warning["codeDescription"].(object)["href"].(string)), "# unused-variables", "```")
}

func TestClosedFilesAreCheckedAfterOpenOnesAndOnlyChangesAreSent(t *testing.T) {
	e := start(t, richUTF16, map[string]string{"a.tally": "const A: u8 = super::Z;", "steady.tally": "const S: u8 = no;"})
	e.diagnostics("steady.tally", "unresolved")
	e.open("z.tally", "mod a;\nconst Z: u8 = 1;")
	e.diagnostics("z.tally")
	e.diagnostics("a.tally")
	e.replace("z.tally", "u8 = 1", "bool = 1")
	e.diagnostics("a.tally", "type-mismatch")
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.published("z.tally")) != 2 {
		t.Error("the open file did not come first")
	}
	if len(e.published("steady.tally")) != 1 {
		t.Error("unchanged diagnostics were sent again")
	}
}

func TestClosingAFileGoesBackToTheDisk(t *testing.T) {
	e := start(t, richUTF16, map[string]string{"a.tally": "const A: u8 = no;"})
	e.open("a.tally", "const A: u8 = true;")
	e.diagnostics("a.tally", "type-mismatch")
	e.close("a.tally")
	e.diagnostics("a.tally", "unresolved")
}

func TestAnUntitledBufferWorksWithNoWorkspace(t *testing.T) {
	e := connect(t, nil)
	e.initialize(object{"rootUri": nil})
	e.open("untitled:Untitled-1", "const A: u8 = 6 * 7;\nconst B: u8 = no;")
	e.diagnostics("untitled:Untitled-1", "unresolved")
	contains(t, e.hover("untitled:Untitled-1", "A"), "42")
	e.close("untitled:Untitled-1")
	e.diagnostics("untitled:Untitled-1")
}

func TestTheClientsSpellingOfAURIIsKept(t *testing.T) {
	e := start(t, plain, nil)
	spelled := strings.ReplaceAll(e.uri("a+b.tally"), "%2B", "+")
	e.open(spelled, "const A: u8 = no;")
	e.diagnostics(spelled, "unresolved")
}

func TestChangesOnDiskAreFollowed(t *testing.T) {
	t.Parallel()
	for client, capabilities := range map[string]object{"watching": richUTF16, "not watching": plain} {
		t.Run(client, func(t *testing.T) {
			t.Parallel()
			e := start(t, capabilities, nil)
			report := func(names ...string) {
				for _, name := range names {
					if client == "watching" {
						e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": e.uri(name), "type": 2}}})
					}
				}
			}
			if client == "watching" {
				e.send(object{"id": e.expect("client/registerCapability", "*.tally").ID, "result": nil})
			}
			e.open("main.tally", "mod m;\nconst A: u8 = m::B;")
			e.diagnostics("main.tally", "unresolved")

			e.save("m/mod.tally", "pub const B: u8 = no;")
			report("m/mod.tally")
			e.diagnostics("main.tally")
			e.diagnostics("m/mod.tally", "unresolved")

			e.save("m/mod.tally", "pub const B: bool = 1;")
			report("m/mod.tally")
			e.diagnostics("main.tally", "type-mismatch")

			e.must(os.Rename(filepath.Join(e.root, "m"), filepath.Join(e.root, "n")))
			report("m", "n")
			e.diagnostics("main.tally", "unresolved")
			e.diagnostics("m/mod.tally")
			e.diagnostics("n/mod.tally", "type-mismatch")
		})
	}
}

func TestFoldersComeAndGo(t *testing.T) {
	e := connect(t, map[string]string{"one/a.tally": "const A: u8 = no;", "two/b.tally": "const B: u8 = no;"})
	one, two := []object{{"uri": e.uri("one")}}, []object{{"uri": e.uri("two")}}
	e.initialize(object{"workspaceFolders": one})
	e.diagnostics("one/a.tally", "unresolved")
	e.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": two, "removed": one}})
	e.diagnostics("two/b.tally", "unresolved")
	e.diagnostics("one/a.tally")
}

func TestASlowConstantDelaysNothingElseAndShowsProgress(t *testing.T) {
	t.Parallel()
	e := start(t, richUTF16, nil)
	e.open("a.tally", endless+"const SLOW: usize = endless();\nconst QUICK: u8 = 6 * 7;\n")
	e.diagnostics("a.tally")
	contains(t, e.hover("a.tally", "QUICK"), "42")
	e.replace("a.tally", "6 * 7", "no")
	e.diagnostics("a.tally", "unresolved")

	e.send(object{"id": e.expect("window/workDoneProgress/create", "").ID, "result": nil})
	e.expect("$/progress", "begin")
	e.replace("a.tally", "for i in 0..40_000_000 { n = n * 3 % 1000 + i; } n", "n -= 1; n")
	e.diagnostics("a.tally", "const-eval", "unresolved")
	e.expect("$/progress", `"end"`)
}

func TestTheLibraryCanBeReadAndExplored(t *testing.T) {
	e := start(t, plain, nil)
	e.open("a.tally", "fn f(a: Option<u8>) -> bool { a.is_some() }")
	target := e.result("textDocument/definition", e.at("a.tally", e.find("a.tally", "is_some"))).([]any)[0].(object)
	contains(t, e.draw("a.tally", target), "{range:«is_some» uri:option.tally}")
	library := target["uri"].(string)
	if info, err := os.Stat(uri.MustParse(library).FsPath()); err != nil || info.Mode()&0o222 != 0 {
		t.Errorf("the library is not read-only (%v)", err)
	}
	e.open(library, e.text(library))
	contains(t, e.hover(library, "is_some("), "fn is_some")
	e.replace("a.tally", "bool", "u8")
	e.diagnostics("a.tally", "type-mismatch")
	e.mu.Lock()
	defer e.mu.Unlock()
	if lists := e.published(library); len(lists) > 0 {
		t.Errorf("the library has diagnostics: %v", lists)
	}
}
