package server_test

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// A marker asks about the character above its caret, and says what the answer holds (=>) or does not hold (!>).
// It names a request, then perhaps an argument, then perhaps the only kind of client that it is for:
//
//	const AREA: u32 = 64 * 64;
//	//    ^ hover => 4096
//	//    ^ rename SIZE (plain) => {newText:SIZE range:«AREA»}
//
// See editor.draw for how answers are spelled.
var marker = regexp.MustCompile(`^(\s*//\s*)\^ (\S+)(?: ([^\s(]+))?(?: \((rich|plain)\))? (=>|!>) (.*)`)

func TestMarkers(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for client, capabilities := range map[string]object{"plain": plain, "rich-utf-16": richUTF16, "rich-utf-8": richUTF8} {
			t.Run(filepath.Base(path)+"/"+client, func(t *testing.T) {
				files := map[string]string{}
				for _, file := range archive.Files {
					files[file.Name] = string(file.Data)
				}
				e := start(t, capabilities, files)
				e.open(archive.Files[0].Name, files[archive.Files[0].Name])
				for name := range files {
					checkMarkers(e, client, name)
				}
			})
		}
	}
}

func checkMarkers(e *editor, client, name string) {
	offset, codeStart, number := 0, 0, 0
	for line := range strings.Lines(e.text(name)) {
		number++
		switch m := marker.FindStringSubmatch(line); {
		case m == nil && strings.Contains(line, " ^ "):
			e.t.Errorf("%s:%d: a malformed marker", name, number)
		case m == nil:
			codeStart = offset
		case strings.HasPrefix(client, m[4]):
			cursor := codeStart + len(string([]rune(e.text(name)[codeStart:])[:len(m[1])]))
			if answer := e.answer(m[2], m[3], name, cursor); strings.Contains(answer, m[6]) != (m[5] == "=>") {
				e.t.Errorf("%s:%d: %s\nthe answer is: %.1500s", name, number, strings.TrimSpace(line), answer)
			}
		}
		offset += len(line)
	}
}

// answer sends a request about a place and draws the reply, or the refusal.
func (e *editor) answer(request, argument, name string, offset int) string {
	method, params := "textDocument/"+request, e.at(name, offset)
	switch request {
	case "incomingCalls", "outgoingCalls":
		items, _ := e.result("textDocument/prepareCallHierarchy", params).([]any)
		if len(items) == 0 {
			return "no function"
		}
		method, params, name = "callHierarchy/"+request, object{"item": items[0]}, items[0].(object)["uri"].(string)
	case "symbol":
		method, params = "workspace/symbol", object{"query": argument}
	case "tally.tree", "tally.assumptions", "tally.run":
		method, params = "workspace/executeCommand", object{"command": request, "arguments": []any{params}}
	case "tally.explain":
		method, params = "workspace/executeCommand", object{"command": request, "arguments": []any{argument}}
	case "rename":
		params["newName"] = cmp.Or(argument, "renamed")
	case "codeAction":
		params["context"] = object{"only": strings.Fields(argument)}
	case "inlayHint", "semanticTokens/range":
		rest, _, _ := strings.Cut(e.text(name)[offset:], "\n")
		params["range"] = e.span(e.text(name), offset, offset+len(rest))
	}
	reply := e.reply(e.ask(method, params))
	if reply.Error != nil {
		if reply.Error.Code != requestFailed {
			e.t.Fatalf("%s at %d: %+v in:\n%s", method, offset, *reply.Error, e.text(name))
		}
		return "refused: " + reply.Error.Message
	}
	if tokens, ok := reply.Result.(object); ok && tokens["data"] != nil {
		return e.drawTokens(name, tokens["data"].([]any))
	}
	return e.draw(name, reply.Result)
}
