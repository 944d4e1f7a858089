package server_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
	"go.uber.org/goleak"

	"tally/server"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience only keeps a failing test from hanging.
const patience = 2 * time.Minute

type object = map[string]any

// The capabilities of three clients: one that claims nothing, and two that claim all.
var (
	plain     = object{}
	richUTF16 = rich("utf-16")
	richUTF8  = rich("utf-8")
)

func rich(encoding string) object {
	var capabilities object
	err := json.Unmarshal([]byte(`{
		"general": {"positionEncodings": ["`+encoding+`"]},
		"window": {"workDoneProgress": true},
		"workspace": {
			"didChangeWatchedFiles": {"dynamicRegistration": true},
			"inlayHint": {"refreshSupport": true},
			"workspaceEdit": {"documentChanges": true, "resourceOperations": ["rename"]}
		},
		"textDocument": {
			"definition": {"linkSupport": true},
			"hover": {"contentFormat": ["markdown"]},
			"documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
			"rename": {"prepareSupport": true},
			"codeAction": {"codeActionLiteralSupport": {}, "isPreferredSupport": true},
			"completion": {"completionItem": {"snippetSupport": true, "labelDetailsSupport": true, "documentationFormat": ["markdown"]}},
			"signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}},
			"publishDiagnostics": {"relatedInformation": true, "codeDescriptionSupport": true, "tagSupport": {"valueSet": [1]}}
		}
	}`), &capabilities)
	if err != nil {
		panic(err)
	}
	return capabilities
}

// message is anything that the server sends.
type message struct {
	ID     any
	Method string
	Params object
	Result any
	Error  *struct {
		Code    int
		Message string
	}
}

// editor is a client with a real server of its own, over pipes, in a folder of its own.
type editor struct {
	t        testing.TB
	root     string
	cache    string
	utf8     bool
	legend   []any             // the types of semantic tokens
	texts    map[string]string // of open files, by URI
	versions map[string]int
	lastID   int

	toServer, toEditor *io.PipeWriter
	// log may be read after a shutdown. A panic in it fails the test.
	log bytes.Buffer
	// wait returns the outcome of Serve.
	wait func() error

	mu       sync.Mutex
	arrived  *sync.Cond
	replies  map[any][]message // by ID
	received []message         // the server's notifications and requests
	overdue  bool
}

// connect starts a server in a folder that holds the files.
func connect(t testing.TB, files map[string]string) *editor {
	return connectWith(t, files, server.Options{})
}

func connectWith(t testing.TB, files map[string]string, options server.Options) *editor {
	e := &editor{t: t, root: filepath.Join(t.TempDir(), "a café"), texts: map[string]string{}, versions: map[string]int{}}
	e.arrived, e.replies = sync.NewCond(&e.mu), map[any][]message{}
	e.must(os.Mkdir(e.root, 0o755))
	for name, text := range files {
		e.save(name, text)
	}
	in, toServer := io.Pipe()
	fromServer, out := io.Pipe()
	e.toServer, e.toEditor = toServer, out
	var running sync.WaitGroup
	var outcome error
	e.cache = t.TempDir()
	options.Log, options.Cache = &e.log, e.cache
	running.Go(func() {
		outcome = server.Serve(context.Background(), in, out, options)
		in.Close()
		out.Close()
	})
	running.Go(func() { e.receive(fromServer) })
	e.wait = func() error { running.Wait(); return outcome }
	t.Cleanup(func() {
		toServer.Close()
		running.Wait()
		if strings.Contains(e.log.String(), "panic") {
			t.Errorf("the server logged a panic:\n%.4000s", &e.log)
		}
	})
	return e
}

// start is connect and the opening handshake.
func start(t testing.TB, capabilities object, files map[string]string) *editor {
	e := connect(t, files)
	e.initialize(object{"capabilities": capabilities, "rootUri": e.uri("")})
	return e
}

func (e *editor) initialize(params object) object {
	offered := e.result("initialize", params).(object)["capabilities"].(object)
	e.utf8 = offered["positionEncoding"] == "utf-8"
	e.legend = offered["semanticTokensProvider"].(object)["legend"].(object)["tokenTypes"].([]any)
	e.notify("initialized", object{})
	return offered
}

func (e *editor) must(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) receive(from io.Reader) {
	stream := jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{Reader: from}).(interface {
		ReadFrame(context.Context) ([]byte, int64, error)
	})
	for {
		frame, _, err := stream.ReadFrame(context.Background())
		if err != nil {
			return
		}
		var m message
		if err := json.Unmarshal(frame, &m); err != nil {
			e.t.Errorf("%v in %s", err, frame)
		}
		e.mu.Lock()
		if m.Method == "" {
			e.replies[m.ID] = append(e.replies[m.ID], m)
		} else {
			e.received = append(e.received, m)
		}
		e.arrived.Broadcast()
		e.mu.Unlock()
	}
}

// await blocks until a condition on what has arrived holds. The condition runs under the lock.
func (e *editor) await(what func() string, condition func() bool) {
	e.t.Helper()
	timer := time.AfterFunc(patience, func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.overdue = true
		e.arrived.Broadcast()
	})
	defer timer.Stop()
	e.mu.Lock()
	defer e.mu.Unlock()
	for !condition() {
		if e.overdue {
			e.t.Fatalf("never received %s", what())
		}
		e.arrived.Wait()
	}
}

// expect waits for a notification or request of the server whose parameters, as JSON, hold a text.
func (e *editor) expect(method, text string) (found message) {
	e.t.Helper()
	e.await(func() string { return method + " with " + text }, func() bool {
		for _, found = range e.received {
			if found.Method == method && strings.Contains(marshal(found.Params), text) {
				return true
			}
		}
		return false
	})
	return found
}

func marshal(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return text.String()
}

func (e *editor) sendRaw(body string) {
	e.t.Helper()
	_, err := fmt.Fprintf(e.toServer, "Content-Length: %d\r\n\r\n%s", len(body), body)
	e.must(err)
}

func (e *editor) send(fields object) {
	e.t.Helper()
	fields["jsonrpc"] = "2.0"
	e.sendRaw(marshal(fields))
}

func (e *editor) notify(method string, params any) {
	e.send(object{"method": method, "params": params})
}

// ask sends a request and returns its ID.
func (e *editor) ask(method string, params any) float64 {
	e.lastID++
	e.send(object{"id": e.lastID, "method": method, "params": params})
	return float64(e.lastID)
}

// reply takes the reply to a request.
func (e *editor) reply(id any) (reply message) {
	e.t.Helper()
	e.await(func() string { return fmt.Sprint("the reply to ", id) }, func() bool {
		queue := e.replies[id]
		if len(queue) == 0 {
			return false
		}
		if reply, e.replies[id] = queue[0], queue[1:]; len(queue) == 1 {
			delete(e.replies, id)
		}
		return true
	})
	return reply
}

func (e *editor) result(method string, params any) any {
	e.t.Helper()
	reply := e.reply(e.ask(method, params))
	if reply.Error != nil {
		e.t.Fatalf("%s: %+v", method, *reply.Error)
	}
	return reply.Result
}

// uri returns the URI of a file in the folder. A name that has a scheme is one already.
func (e *editor) uri(name string) string {
	if strings.Contains(name, ":") {
		return name
	}
	return string(uri.File(filepath.Join(e.root, name)))
}

func (e *editor) save(name, text string) {
	path := filepath.Join(e.root, name)
	e.must(os.MkdirAll(filepath.Dir(path), 0o755))
	e.must(os.WriteFile(path, []byte(text), 0o644))
}

// text returns a file as the editor has it, or else as the disk does.
func (e *editor) text(name string) string {
	text, open := e.texts[e.uri(name)]
	if !open {
		data, err := os.ReadFile(uri.MustParse(e.uri(name)).FsPath())
		e.must(err)
		text = string(data)
	}
	return text
}

func (e *editor) open(name, text string) {
	file := e.uri(name)
	e.texts[file], e.versions[file] = text, 1
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": file, "languageId": "tally", "version": 1, "text": text}})
}

func (e *editor) close(name string) {
	delete(e.texts, e.uri(name))
	delete(e.versions, e.uri(name))
	e.notify("textDocument/didClose", object{"textDocument": object{"uri": e.uri(name)}})
}

// edit replaces the bytes from start to end.
func (e *editor) edit(name string, start, end int, replacement string) {
	file, text := e.uri(name), e.text(name)
	e.change(name, object{"range": e.span(text, start, end), "text": replacement})
	e.texts[file] = text[:start] + replacement + text[end:]
}

func (e *editor) change(name string, changes ...any) {
	file := e.uri(name)
	e.versions[file]++
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": file, "version": e.versions[file]}, "contentChanges": changes})
}

// replace edits the first place where a file has the old text.
func (e *editor) replace(name, old, replacement string) {
	start := e.find(name, old)
	e.edit(name, start, start+len(old), replacement)
}

func (e *editor) find(name, text string) int {
	e.t.Helper()
	offset := strings.Index(e.text(name), text)
	if offset < 0 {
		e.t.Fatalf("%s has no %q", name, text)
	}
	return offset
}

// at returns parameters that serve any request about a place.
func (e *editor) at(name string, offset int) object {
	text, file := e.text(name), object{"uri": e.uri(name)}
	cursor := e.span(text, offset, offset)
	return object{
		"textDocument": file, "position": cursor["start"], "positions": []any{cursor["start"]}, "range": cursor,
		"context": object{"includeDeclaration": true},
	}
}

// hover returns the hover at the first place where a file has a text.
func (e *editor) hover(name, text string) string {
	e.t.Helper()
	return e.draw(name, e.result("textDocument/hover", e.at(name, e.find(name, text))))
}

// published returns the lists of diagnostics that have come for a file. Call it under the lock.
func (e *editor) published(name string) (lists []object) {
	for _, m := range e.received {
		if m.Method == "textDocument/publishDiagnostics" && m.Params["uri"] == e.uri(name) {
			lists = append(lists, m.Params)
		}
	}
	return lists
}

// diagnostics waits until the latest diagnostics of a file are for its version and have these codes, and draws them.
func (e *editor) diagnostics(name string, codes ...string) string {
	e.t.Helper()
	var latest object
	e.await(func() string { return fmt.Sprintf("%v for %s; the latest are %v", codes, name, latest) }, func() bool {
		lists := e.published(name)
		if len(lists) == 0 {
			return false
		}
		latest = lists[len(lists)-1]
		var found []string
		for _, d := range latest["diagnostics"].([]any) {
			found = append(found, d.(object)["code"].(string))
		}
		version, _ := latest["version"].(float64)
		return int(version) == e.versions[e.uri(name)] && fmt.Sprint(found) == fmt.Sprint(codes)
	})
	return e.draw(name, latest["diagnostics"])
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}
