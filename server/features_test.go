package server_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTokenDeltasAddUpToTheFullTokens(t *testing.T) {
	e := start(t, richUTF16, nil)
	e.open("a.tally", "const A: u8 = 1;\nfn f(x: u8) -> u8 { x + A }\nconst Z: u8 = A;\n")
	held := e.result("textDocument/semanticTokens/full", e.at("a.tally", 0)).(object)
	for _, edit := range [][2]string{{"x + A", "x + A + A + x"}, {"A + A", "A"}, {"1", "2"}, {"const A", "\nconst A"}, {"const Z: u8 = A;", ""}} {
		e.replace("a.tally", edit[0], edit[1])
		params := e.at("a.tally", 0)
		params["previousResultId"] = held["resultId"]
		data := held["data"].([]any)
		for _, change := range e.result("textDocument/semanticTokens/full/delta", params).(object)["edits"].([]any) {
			start, count := int(change.(object)["start"].(float64)), int(change.(object)["deleteCount"].(float64))
			inserted, _ := change.(object)["data"].([]any)
			data = slices.Replace(data, start, start+count, inserted...)
		}
		// The ID is now out of date, so the same request gives all the tokens.
		held = e.result("textDocument/semanticTokens/full/delta", params).(object)
		if diff := cmp.Diff(held["data"], data); diff != "" {
			t.Errorf("after %q: %s", edit, diff)
		}
	}
}

func TestADeltaAfterARangeIsAnsweredInFull(t *testing.T) {
	e := start(t, richUTF16, nil)
	e.open("a.tally", "const A: u8 = 1;")
	params := e.at("a.tally", 0)
	params["previousResultId"] = e.result("textDocument/semanticTokens/full", params).(object)["resultId"]
	e.ask("textDocument/semanticTokens/range", params)
	contains(t, marshal(e.result("textDocument/semanticTokens/full/delta", params)), `"data":[0,`)
}

func TestAKindOfHintCanBeTurnedOffAndOn(t *testing.T) {
	t.Parallel()
	e := connect(t, nil)
	e.initialize(object{"capabilities": richUTF16, "initializationOptions": object{"inlayHints": object{"values": false}}})
	e.open("a.tally", "const A: u32 = 64 * 64; fn f() { let a = A + 1; }")
	if hints := e.answer("inlayHint", "", "a.tally", 0); strings.Contains(hints, "4096") || !strings.Contains(hints, ": u32") {
		t.Errorf("want only the type: %s", hints)
	}
	e.notify("workspace/didChangeConfiguration", object{"settings": object{"tally": object{"inlayHints": object{"values": true}}}})
	e.expect("workspace/inlayHint/refresh", "")
	contains(t, e.answer("inlayHint", "", "a.tally", 0), "4096")
}

func TestAnEditInOneFileRefreshesTheHintsOfOthers(t *testing.T) {
	t.Parallel()
	e := start(t, richUTF16, nil)
	e.open("main.tally", "mod m;\nconst A: u8 = m::B + 1;")
	e.open("m.tally", "pub const B: u8 = 1;")
	e.replace("m.tally", "1", "41")
	e.expect("workspace/inlayHint/refresh", "")
}

func TestAClientThatShowsNoResultsGetsThemAsAMessage(t *testing.T) {
	e := start(t, plain, nil)
	e.open("a.tally", `fn main() { println!("{}", 6 * 7); }`)
	lens := e.result("textDocument/codeLens", e.at("a.tally", 0)).([]any)[0].(object)
	e.result("workspace/executeCommand", lens["command"])
	e.expect("window/showMessage", "42")
}

func TestARunSaysWhyItStopped(t *testing.T) {
	for program, want := range map[string]string{
		`fn main() { println!("before"); panic!("oh {}", 7); }`: "before\nmain panicked at a.tally:1:33: oh 7",
		`fn main() { loop { println!("again and again"); } }`:   "stopped after",
		`fn main() { no(); }`: "refused: ",
		`fn other() {}`:       "refused: ",
	} {
		e := start(t, plain, nil)
		e.open("a.tally", program)
		answer := e.answer("tally.run", "", "a.tally", 0)
		contains(t, answer[max(0, len(answer)-200):], want)
	}
}
