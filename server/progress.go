package server

import (
	"strconv"
	"sync"
	"time"

	"go.lsp.dev/protocol"
)

// noticeable is how long work goes on before it is shown. Showing every keystroke's would only flicker.
const noticeable = 300 * time.Millisecond

// progress shows the client that the server is at work.
type progress struct {
	conn *connection
	// wanted says that the client can show progress.
	wanted bool

	mu   sync.Mutex
	task *task
	runs int
}

type task struct {
	token          protocol.String
	timer          *time.Timer
	message, shown string // shown is empty until the client has begun to show the task
}

// report starts a task if there is none, and says what it is doing.
func (p *progress) report(message string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.wanted {
		return
	}
	if p.task == nil {
		p.runs++
		t := &task{token: protocol.String("tally/" + strconv.Itoa(p.runs))}
		t.timer = time.AfterFunc(noticeable, func() { p.offer(t) })
		p.task = t
	}
	t := p.task
	if t.message = message; t.shown != "" && t.shown != message {
		t.shown = message
		p.send(t, protocol.WorkDoneProgressReport{Kind: "report", Message: &message})
	}
}

func (p *progress) offer(t *task) {
	p.conn.call(protocol.MethodWindowWorkDoneProgressCreate, protocol.WorkDoneProgressCreateParams{Token: t.token}, func(err error) {
		if err != nil {
			return
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		t.shown = t.message
		p.send(t, protocol.WorkDoneProgressBegin{Kind: "begin", Title: "Tally", Message: &t.message})
		if p.task != t {
			p.send(t, protocol.WorkDoneProgressEnd{Kind: "end"})
		}
	})
}

// dropIfUnseen forgets a task that has not been offered yet, so that a run of short ones is not taken for a long one.
func (p *progress) dropIfUnseen() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.task != nil && p.task.timer.Stop() {
		p.task = nil
	}
}

// finish ends the task, if there is one.
func (p *progress) finish() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if t := p.task; t != nil {
		t.timer.Stop()
		if t.shown != "" {
			p.send(t, protocol.WorkDoneProgressEnd{Kind: "end"})
		}
		p.task = nil
	}
}

func (p *progress) send(t *task, value any) {
	p.conn.notify(protocol.MethodProgress, protocol.ProgressParams{Token: t.token, Value: encode(value)})
}
