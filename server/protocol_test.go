package server_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
)

// The protocol's error codes.
const (
	parseError       = -32700
	invalidRequest   = -32600
	methodNotFound   = -32601
	invalidParams    = -32602
	notInitialized   = -32002
	requestCancelled = -32800
	contentModified  = -32801
	requestFailed    = -32803
)

const endlessMain = "fn main() { loop {} }\n"

func (e *editor) refused(id any, code int) {
	e.t.Helper()
	if reply := e.reply(id); reply.Error == nil || reply.Error.Code != code {
		e.t.Errorf("want error %d, got %+v %v", code, reply.Error, reply.Result)
	}
}

func (e *editor) askToRun(name string) float64 {
	return e.ask("workspace/executeCommand", object{"command": "tally.run", "arguments": []any{e.at(name, 0)}})
}

func TestTheLifecycleIsEnforced(t *testing.T) {
	e := connect(t, nil)
	e.open("early.tally", "const A: u8 = 7;")
	e.refused(e.ask("textDocument/hover", e.at("early.tally", 6)), notInitialized)
	e.refused(e.ask("initialize", object{"capabilities": 7}), invalidParams)
	e.initialize(object{})
	if hover := e.hover("early.tally", "A"); hover != "<nil>" {
		t.Errorf("a file opened too early is served: %s", hover)
	}
	e.refused(e.ask("initialize", object{}), invalidRequest)
	e.result("shutdown", nil)
	e.refused(e.ask("textDocument/hover", e.at("early.tally", 6)), invalidRequest)
	e.notify("exit", nil)
	e.must(e.wait())
}

func TestExitWithoutShutdownFails(t *testing.T) {
	e := start(t, plain, nil)
	e.notify("exit", nil)
	if e.wait() == nil {
		t.Error("no error")
	}
}

func TestBadMessagesAreRefusedAndTheSessionGoesOn(t *testing.T) {
	e := start(t, plain, nil)
	e.open("a.tally", "const A: u8 = 3 + 4;")
	e.sendRaw(`{"jsonrpc":"2.0","id":`)
	e.refused(nil, parseError)
	e.sendRaw(`[{"jsonrpc":"2.0","id":1,"method":"shutdown"}]`)
	e.refused(nil, invalidRequest)
	e.refused(e.ask("no/such", nil), methodNotFound)
	e.refused(e.ask("textDocument/didOpen", object{}), methodNotFound)
	e.refused(e.ask("textDocument/hover", nil), invalidParams)
	e.refused(e.ask("textDocument/hover", object{"position": object{"line": -1}}), invalidParams)
	e.refused(e.ask("workspace/executeCommand", object{"command": "no.such", "arguments": []int{1}}), invalidParams)
	e.refused(e.ask("workspace/executeCommand", object{"command": "tally.run"}), invalidParams)

	e.send(object{"id": "never asked", "result": nil})
	for _, method := range []string{"$/no", "$/cancelRequest", "textDocument/hover", "textDocument/didOpen", "textDocument/didChange",
		"textDocument/didClose", "workspace/didChangeWatchedFiles", "workspace/didChangeConfiguration", "initialized"} {
		for _, params := range []any{nil, object{}, []int{1}, object{"textDocument": object{"uri": "file:////a"}}} {
			e.notify(method, params)
		}
	}
	e.change("a.tally", nil, object{"range": object{"start": object{"line": -1}}, "text": "lost"})
	e.change("unopened.tally", object{"text": "lost"})
	contains(t, e.hover("a.tally", "A"), "7")
}

func TestPositionsOutsideTheTextAreClamped(t *testing.T) {
	for _, capabilities := range []object{richUTF16, richUTF8} {
		e := start(t, capabilities, nil)
		e.open("a.tally", "const A: &str = \"😀\"\r\n")
		insert := func(line, character int, text string) {
			at := object{"line": line, "character": character}
			e.change("a.tally", object{"range": object{"start": at, "end": at}, "text": text})
		}
		insert(0, 18, "<")
		insert(0, 1<<31, ";")
		insert(1<<32-1, 5, "const B: &str = A;")
		e.texts[e.uri("a.tally")] = "const A: &str = \"<😀\";\r\nconst B: &str = A;"
		contains(t, e.hover("a.tally", "B"), `"<😀"`)
		e.diagnostics("a.tally")
	}
}

func TestABrokenFrameEndsTheSessionWithAnError(t *testing.T) {
	for _, frame := range []string{"Content-Length: many\r\n\r\n", "Content-Length: 100\r\n\r\n{"} {
		e := start(t, plain, nil)
		_, err := io.WriteString(e.toServer, frame)
		e.must(errors.Join(err, e.toServer.Close()))
		if e.wait() == nil {
			t.Errorf("no error after %q", frame)
		}
	}
}

func TestAnEndlessRunDelaysNothingAndEndsWhenCancelledOrAtShutdown(t *testing.T) {
	e := start(t, plain, nil)
	e.open("a.tally", endlessMain)
	id := e.askToRun("a.tally")
	e.notify("$/cancelRequest", object{"id": id})
	e.refused(id, requestCancelled)

	id = e.askToRun("a.tally")
	e.replace("a.tally", "{}", "{ no; }")
	e.diagnostics("a.tally", "unresolved")
	e.result("shutdown", nil)
	e.refused(id, requestCancelled)
}

func TestAClientThatVanishesLeavesNothingRunning(t *testing.T) {
	for _, vanish := range []func(*editor){
		func(e *editor) { e.toServer.Close() },
		func(e *editor) {
			e.toEditor.Close()
			// The reply to this fails, unless an earlier write has ended the session already.
			_, _ = io.WriteString(e.toServer, "Content-Length: 1\r\n\r\n?")
		},
	} {
		e := start(t, richUTF16, nil)
		e.open("a.tally", endlessMain+"const SLOW: u8 = loop {};")
		e.askToRun("a.tally")
		vanish(e)
		if e.wait() == nil {
			t.Error("no error")
		}
	}
}

func TestEveryRequestInAFloodGetsOneReplyAboutItsOwnText(t *testing.T) {
	e, random := start(t, richUTF16, nil), rand.New(rand.NewPCG(1, 2))
	e.open("a.tally", "const B: u32 = A + 1;\nconst A: u32 = 10000;\nfn f() -> u32 { B }\n")
	wanted := map[float64]string{}
	for value := 10001; value <= 11000; value++ {
		e.replace("a.tally", fmt.Sprint(value-1), fmt.Sprint(value))
		for range random.IntN(3) {
			wanted[e.ask("textDocument/hover", e.at("a.tally", 6))] = fmt.Sprint(value + 1)
		}
		if random.IntN(4) == 0 {
			e.notify("$/cancelRequest", object{"id": e.lastID - random.IntN(3)})
		}
		if value%50 == 0 {
			contains(t, e.hover("a.tally", "B"), fmt.Sprint(value+1))
		}
	}
	e.diagnostics("a.tally")
	e.result("shutdown", nil)
	e.notify("exit", nil)
	e.must(e.wait())
	for id, value := range wanted {
		if reply := e.reply(id); reply.Error == nil {
			contains(t, marshal(reply.Result), value)
		} else if code := reply.Error.Code; code != requestCancelled && code != contentModified {
			t.Errorf("request %v: %+v", id, *reply.Error)
		}
	}
	if len(e.replies) > 0 {
		t.Errorf("second replies: %v", e.replies)
	}
	last := 0.0
	for _, list := range e.published("a.tally") {
		if list["version"].(float64) < last {
			t.Errorf("diagnostics of version %v came after those of %v", list["version"], last)
		}
		last = list["version"].(float64)
	}
}

func TestMemoryDoesNotGrowWithEdits(t *testing.T) {
	first, total := 500, 2000
	if *long {
		first, total = 1000, 100_000
	}
	var program strings.Builder
	for i := range 200 {
		fmt.Fprintf(&program, "fn f%d<const N: usize>(a: [u8; N]) -> usize { a.iter().count() + SIZE }\n", i)
	}
	program.WriteString("const SIZE: usize = 1;\n")
	e := start(t, richUTF16, nil)
	e.open("a.tally", program.String())
	var before uint64
	for i := 1; i <= total; i++ {
		// Each edit brings new names, constants and instances, and every third is broken.
		line := fmt.Sprintf("const NEW%d: usize = f%d([0; %d + SIZE]) + %[1]d;", i, i%200, i%500)
		e.edit("a.tally", program.Len(), len(e.text("a.tally")), line[:len(line)-i%3/2*4])
		e.hover("a.tally", "NEW")
		e.mu.Lock()
		e.received = nil
		e.mu.Unlock()
		if i == first {
			before = liveBytes()
		}
	}
	after := liveBytes()
	t.Logf("%d KiB after %d edits, %d KiB after %d", before>>10, first, after>>10, total)
	if after > before*3/2 {
		t.Error("memory grew by more than half")
	}
}

func liveBytes() uint64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
