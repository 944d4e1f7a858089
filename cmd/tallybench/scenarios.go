package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// scenario is something done in an editor again and again. Its time runs from its edit or request to its last
// answer. After an even number of turns the program has the errors that it began with.
type scenario struct {
	name string
	// isCompared means that rust-analyzer plays it too.
	isCompared bool
	turn       func(e *editor, turn int)
}

var scenarios = []scenario{
	{"edit in a body", true, breaking("input ^ 1", "input > $0", "let edited")},
	{"edit of a signature", true, breaking("gauge_at(reading: u64)", "gauge_at(reading: u64, _: [u8; $0])", "let gauge")},
	{"edit that adds an item", false, breaking("pub fn probe", "const ADDED_$0: u8 = true;\npub fn probe", "const ADDED")},
	{"edit at the top of the file", false, func(e *editor, turn int) {
		top, _, _ := strings.Cut(e.probe.text, ";")
		e.replace(e.probe, top, fmt.Sprintf("// Note %d\n%s", turn, top))
		e.awaitErrors()
	}},
	{"edit that leaves a brace open", false, func(e *editor, turn int) {
		if e.toggle(turn, "fn unit_", "fn unclosed_$0() { fn unit_"); turn%2 == 1 {
			e.awaitErrors()
			return
		}
		e.awaitErrorLines(func(lines []int) bool { return len(lines) > 1 })
	}},
	{"edit of a much-used constant, to hover", true, func(e *editor, turn int) {
		_, rest, _ := strings.Cut(e.shared.text, "BASE: usize = ")
		old, _, _ := strings.Cut(rest, ";")
		e.replace(e.shared, "BASE: usize = "+old, fmt.Sprint("BASE: usize = ", base+1+turn))
		e.expect("hover", e.probe.at("DERIVED"), fmt.Sprint(derived(base+1+turn)), 1)
	}},
	{"completion of a field, after an edit", true, func(e *editor, turn int) {
		e.toggle(turn, "gauge.reading + limit", "gauge.r + $0 + limit")
		dot := e.probe.find("gauge.r")
		dot.Character += len("gauge.r")
		e.expect("completion", e.probe.about("position", dot), `"label":"reading"`, 1)
	}},
	{"completion of a name, after an edit", false, func(e *editor, turn int) {
		e.toggle(turn, "gauge_at(input)", "gauge_(input + $0)")
		e.expect("completion", e.probe.at("_"+strings.Repeat("at", turn%2)+"(input"), `"label":"gauge_at`, 1)
	}},
	{"semantic tokens, after an edit", true, func(e *editor, turn int) {
		e.toggle(turn, "input ^ 1", "input ^ input ^ $0")
		e.expectToken("semanticTokens/full", e.probe.about(), "input ^")
	}},
	{"changes of semantic tokens, after an edit", false, func(e *editor, turn int) {
		if turn == 0 {
			e.expectToken("semanticTokens/full", e.probe.about(), "input ^")
		}
		e.toggle(turn, "input ^ 1", "input ^ input ^ $0")
		var delta struct{ ResultID string }
		answer := e.expect("semanticTokens/full/delta", e.probe.about("previousResultId", e.tokensID), "deleteCount", 1)
		e.fail(json.Unmarshal([]byte(answer), &delta))
		e.tokensID = delta.ResultID
	}},
	{"semantic tokens of a range, after an edit", false, func(e *editor, turn int) {
		e.toggle(turn, "input ^ 1", "input ^ input ^ $0")
		e.expectToken("semanticTokens/range", e.probe.about("range", e.probe.span("pub struct Gauge", "edited +")), "input ^")
	}},
	{"inlay hints of a range, after an edit", false, func(e *editor, turn int) {
		e.toggle(turn, "input ^ 1", "input ^ $0 ^ 1")
		e.expect("inlayHint", e.probe.about("range", e.probe.span("pub struct Gauge", "edited +")), "Gauge", 1)
	}},
	{"formatting, after an edit", false, func(e *editor, turn int) {
		e.toggle(turn, "input ^ 1", "input ^ 1^$0")
		e.expect("formatting", e.probe.about("options", object{"tabSize": 4, "insertSpaces": true}), "newText", 1-turn%2)
	}},
	{"hover", true, asking("hover", "blend(", "Folds a number")},
	{"hover on a type", false, asking("hover", "Gauge {", "bytes")},
	{"hover on an index", false, asking("hover", "k - 1]", "extent [-1, 0]")},
	{"signature help", false, asking("signatureHelp", "edited + planted", "right: u64")},
	{"highlights", false, func(e *editor, _ int) { e.expect("documentHighlight", e.probe.at("input"), `"range"`, 3) }},
	{"definition", false, func(e *editor, _ int) {
		e.expect("definition", e.probe.at("blend("), fmt.Sprintf(`"line":%d,`, e.shared.find("fn blend").Line), 1)
	}},
	{"type definition", false, func(e *editor, _ int) {
		e.expect("typeDefinition", e.probe.at("gauge.reading"), fmt.Sprintf(`"line":%d,`, e.probe.find("struct Gauge").Line), 1)
	}},
	{"implementations", false, func(e *editor, _ int) {
		e.expect("implementation", e.shared.at("Measure {"), `"range"`, e.program.count("impl Measure"))
	}},
	{"references of a local function", false, func(e *editor, _ int) {
		e.expect("references", e.probe.at("gauge_at", "context", object{"includeDeclaration": true}), `"range"`, 2)
	}},
	{"references of a much-used function", true, func(e *editor, _ int) {
		e.expect("references", e.probe.at("blend(", "context", object{"includeDeclaration": true}), `"range"`, e.program.count("blend("))
	}},
	{"prepare rename", false, asking("prepareRename", "blend(", `"start"`)},
	{"rename of a much-used function", false, func(e *editor, _ int) {
		e.expect("rename", e.probe.at("blend(", "newName", "mingle"), "mingle", e.program.count("blend("))
	}},
	{"incoming calls", false, calling("callHierarchy/incomingCalls", "gauge_at(", `"probe"`)},
	{"outgoing calls", false, calling("callHierarchy/outgoingCalls", "probe(", `"gauge_at"`)},
	{"document symbols", false, func(e *editor, _ int) {
		e.expect("documentSymbol", e.probe.about(), `"name":"unit_`, strings.Count(e.probe.text, "fn unit_"))
	}},
	{"workspace symbols", false, func(e *editor, _ int) { e.expect("workspace/symbol", object{"query": "gaugeat"}, `"gauge_at"`, 1) }},
	{"folding ranges", false, func(e *editor, _ int) {
		e.expect("foldingRange", e.probe.about(), "startLine", strings.Count(e.probe.text, "\n}"))
	}},
	{"selection ranges", false, func(e *editor, _ int) {
		e.expect("selectionRange", e.probe.about("positions", []position{e.probe.find("limit,")}), "parent", 3)
	}},
	{"code actions", false, func(e *editor, turn int) {
		e.toggle(turn, "+ limit,", "+ limti + $0,")
		params := e.probe.about("range", e.probe.span("lim", "edited +"), "context", object{"diagnostics": []object{}})
		e.expect("codeAction", params, `"newText":"limit"`, 1-turn%2)
	}},
	{"tree of a constant", false, func(e *editor, _ int) {
		e.expect("workspace/executeCommand", object{"command": "tally.tree", "arguments": []object{e.probe.at("N],")}}, "Param N", 1)
	}},
	{"code lenses", false, func(e *editor, _ int) {
		e.expect("codeLens", e.probe.about(), "tally.run", strings.Count(e.probe.text, "fn main"))
	}},
}

// toggle changes a text of the probe's file in even turns, with the turn in place of $0 so that no edit is a
// repeat, and changes it back in odd ones.
func (e *editor) toggle(turn int, old, text string) {
	if text = strings.ReplaceAll(text, "$0", fmt.Sprint(turn-turn%2)); turn%2 == 1 {
		old, text = text, old
	}
	e.replace(e.probe, old, text)
}

// breaking is an edit that brings an error to the line with a text, and then takes it away.
func breaking(old, text, faulty string) func(*editor, int) {
	return func(e *editor, turn int) {
		e.toggle(turn, old, text)
		e.awaitErrors([]string{faulty}[turn%2:]...)
	}
}

// asking is a request at the last place that has a text, whose answer holds another.
func asking(method, at, want string) func(*editor, int) {
	return func(e *editor, _ int) { e.expect(method, e.probe.at(at), want, 1) }
}

func calling(method, at, want string) func(*editor, int) {
	return func(e *editor, _ int) {
		var items []json.RawMessage
		if e.fail(json.Unmarshal([]byte(e.expect("prepareCallHierarchy", e.probe.at(at), `"name"`, 1)), &items)); e.err == nil {
			e.expect(method, object{"item": items[0]}, want, 1)
		}
	}
}

// expectToken asks for semantic tokens, one of which must start at the last place that has a text.
func (e *editor) expectToken(method string, params object, text string) {
	var tokens struct {
		ResultID string
		Data     []int
	}
	e.fail(json.Unmarshal([]byte(e.ask(method, params)), &tokens))
	e.tokensID = tokens.ResultID
	at, want := position{}, e.probe.find(text)
	for token := range slices.Chunk(tokens.Data, 5) {
		if token[0] > 0 {
			at = position{Line: at.Line + token[0]}
		}
		if at.Character += token[1]; at == want {
			return
		}
	}
	e.fail(fmt.Errorf("no token starts at %q", text))
}
