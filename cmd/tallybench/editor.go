package main

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const betweenTurns = 5 * time.Millisecond

// editor has everyday code open in a server, with its fault planted.
type editor struct {
	*client
	program *program
	// probe is the document that ends with the probe, and shared the one that declares BASE. They may be the same.
	probe, shared *document
	// pulls means that diagnostics are asked for, as rust-analyzer prefers.
	pulls bool
	// rest is the pause before a scenario, in which a server can begin the work that it has put off.
	rest time.Duration
	// began is when the clock was started.
	began time.Time
	// tokensID names the latest semantic tokens.
	tokensID string
}

// document is an open file. Its text is ASCII, so a column is a byte.
type document struct {
	uri, text string
	version   int
	// lastLine lets a position be counted from the end, near which the probe lies, so that the clock hardly sees it.
	lastLine int
}

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// find returns where the last occurrence of a text starts.
func (d *document) find(text string) position { return d.position(strings.LastIndex(d.text, text)) }

func (d *document) position(offset int) position {
	return position{d.lastLine - strings.Count(d.text[offset:], "\n"), offset - strings.LastIndexByte(d.text[:offset], '\n') - 1}
}

// about returns the parameters of a request on the document, with more given as names and values in turn.
func (d *document) about(more ...any) object {
	params := object{"textDocument": object{"uri": d.uri, "version": d.version}}
	for pair := range slices.Chunk(more, 2) {
		params[pair[0].(string)] = pair[1]
	}
	return params
}

func (d *document) at(text string, more ...any) object {
	return d.about(append(more, "position", d.find(text))...)
}

func (d *document) span(from, to string) object {
	return object{"start": d.find(from), "end": d.find(to)}
}

func uriOf(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }

var capabilities = json.RawMessage(`{
	"textDocument": {
		"publishDiagnostics": {"versionSupport": true},
		"diagnostic": {},
		"hover": {"contentFormat": ["markdown"]},
		"completion": {"completionItem": {"resolveSupport": {"properties": ["documentation", "detail"]}}},
		"documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
		"rename": {"prepareSupport": true},
		"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor"]}}}
	},
	"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}
}`)

// startEditor starts a server on the program at root, and waits for the diagnostic of the planted fault.
func (t *trial) startEditor(root string, settings object, command ...string) (*editor, error) {
	e := &editor{program: t.program, rest: min(time.Duration(t.size)*20*time.Microsecond, 400*time.Millisecond)}
	for name, file := range t.files {
		path := filepath.Join(filepath.Dir(root), name+filepath.Ext(root))
		d := &document{uri: uriOf(path), text: strings.Replace(file.String(), t.fault.right, t.fault.wrong, 1)}
		d.lastLine = strings.Count(d.text, "\n")
		if strings.Contains(d.text, "fn probe") {
			e.probe = d
		}
		if strings.Contains(d.text, "const BASE") {
			e.shared = d
		}
	}
	var err error
	e.began = time.Now()
	if e.client, err = startClient(exec.Command(command[0], command[1:]...), t.Limit); err != nil {
		return nil, err
	}
	offered := e.call("initialize", object{
		"processId": os.Getpid(), "rootUri": uriOf(filepath.Dir(root)), "capabilities": capabilities, "initializationOptions": settings,
	})
	e.pulls = strings.Contains(offered, "diagnosticProvider")
	e.notify("initialized", object{})
	for _, d := range slices.Compact([]*document{e.probe, e.shared}) {
		e.notify("textDocument/didOpen", object{"textDocument": object{"uri": d.uri, "languageId": "", "version": 0, "text": d.text}})
	}
	e.awaitErrors()
	return e, nil
}

// replace types a text over the last occurrence of another, and starts the clock.
func (e *editor) replace(d *document, old, text string) {
	start := strings.LastIndex(d.text, old)
	change := object{"range": object{"start": d.position(start), "end": d.position(start + len(old))}, "text": text}
	d.text, d.version = d.text[:start]+text+d.text[start+len(old):], d.version+1
	d.lastLine += strings.Count(text, "\n") - strings.Count(old, "\n")
	e.began = time.Now()
	e.notify("textDocument/didChange", d.about("contentChanges", []object{change}))
}

// awaitErrors waits for errors on the lines that have these texts, on that of the planted fault, and on no other.
func (e *editor) awaitErrors(texts ...string) {
	var want []int
	for _, text := range append(texts, "let planted") {
		want = append(want, e.probe.find(text).Line)
	}
	slices.Sort(want)
	e.awaitErrorLines(func(lines []int) bool { return slices.Equal(lines, want) })
}

// awaitErrorLines waits for diagnostics of the probe's present text whose errors are on lines that it accepts.
func (e *editor) awaitErrorLines(accept func([]int) bool) {
	type diagnostics []struct {
		Severity int
		Range    struct{ Start position }
	}
	accepts := func(text []byte) bool {
		report := struct {
			URI                string
			Version            int
			Items, Diagnostics diagnostics
		}{URI: e.probe.uri, Version: e.probe.version}
		e.fail(json.Unmarshal(text, &report))
		var lines []int
		for _, d := range append(report.Items, report.Diagnostics...) {
			if d.Severity == 1 {
				lines = append(lines, d.Range.Start.Line)
			}
		}
		slices.Sort(lines)
		return report.URI == e.probe.uri && report.Version == e.probe.version && accept(slices.Compact(lines))
	}
	if !e.pulls {
		e.await(func(m message) bool { return m.Method == "textDocument/publishDiagnostics" && accepts(m.Params) })
		return
	}
	// A server that is still loading answers with nothing.
	for deadline := time.Now().Add(e.patience); e.err == nil && !accepts([]byte(e.call("textDocument/diagnostic", e.probe.about()))); {
		if time.Sleep(10 * time.Millisecond); time.Now().After(deadline) {
			e.fail(fmt.Errorf("no right diagnostics in %v", e.patience))
		}
	}
}

// ask makes a request on a document, and starts the clock unless an edit has.
func (e *editor) ask(method string, params object) string {
	if e.began.IsZero() {
		e.began = time.Now()
	}
	if !strings.HasPrefix(method, "workspace/") && !strings.HasPrefix(method, "callHierarchy/") {
		method = "textDocument/" + method
	}
	return e.call(method, params)
}

// expect makes a request whose answer must hold a text at least a number of times.
func (e *editor) expect(method string, params object, text string, times int) string {
	answer := e.ask(method, params)
	if found := strings.Count(answer, text); found < times {
		e.fail(fmt.Errorf("%s gives %q %d times, not %d: %.300s", method, text, found, times, answer))
	}
	return answer
}

// play times the turns of a scenario after two to warm up. Each finds the server idle, and its processor time
// includes what the server goes on to do until it is idle again.
func (e *editor) play(s scenario, turns int) (costs []cost) {
	used := e.settle(e.rest)
	for turn := 0; turn < 2+turns && e.err == nil; turn++ {
		e.began = time.Time{}
		s.turn(e, turn)
		before := used
		used = e.settle(betweenTurns)
		costs = append(costs, cost{Wall: e.arrived.Sub(e.began), CPU: used - before})
	}
	return costs[min(2, len(costs)):]
}

// timeServer plays the scenarios in one server.
func (t *trial) timeServer(tool, root string, settings object, command ...string) {
	var e *editor
	stop := func() {
		if e != nil {
			e.stop()
		}
	}
	defer stop()
	t.record("start to diagnostics", tool, func() (c cost, err error) {
		stop()
		if e, err = t.startEditor(root, settings, command...); err != nil {
			return c, err
		}
		return cost{Wall: e.arrived.Sub(e.began), CPU: e.settle(e.rest), Memory: e.peakMemory()}, e.err
	})
	if e == nil {
		return
	}
	for _, s := range scenarios {
		if e.err == nil && (tool == tally || s.isCompared) && t.Scenario.MatchString(s.name) {
			costs := e.play(s, 2*t.Runs)
			t.enter(s.name, tool, costs, e.err)
		}
	}
	if e.err == nil {
		t.enter("peak memory", tool, []cost{{Memory: e.peakMemory()}}, e.err)
	}
}

// timeServers times Tally's server, and rust-analyzer on the same text.
func timeServers(t *trial, _ string) error {
	root, err := t.write(filepath.Join(t.folder, "faulty"), ".tally", t.fault)
	if err != nil {
		return err
	}
	t.timeServer(tally, root, nil, t.Tally, "lsp")
	if t.Analyzer == "" || t.size > maxPeerLines {
		return nil
	}
	if root, err = t.write(filepath.Join(t.folder, "rust"), ".rs", t.fault); err != nil {
		return err
	}
	t.timeServer("rust-analyzer", root, t.analyzerSettings(root), t.Analyzer)
	return nil
}
