package server

import (
	"context"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

// lull is how long the files that are not open wait after a change, so that they take nothing from a keystroke.
const lull = 50 * time.Millisecond

// longestUntidy is the most changes for which the workspace goes untidied, even if no lull comes.
const longestUntidy = 256

// publisher keeps the client's diagnostics equal to the workspace's. It starts over at every change, which is cheap
// because the workspace remembers.
type publisher struct {
	*server
	progress progress
	sent     map[string]sentList
	// reaching holds, for each file, the other files whose cycles pass through it.
	reaching map[string]map[string]bool
}

// sentList is what the client has for a file.
type sentList struct {
	uri      uri.URI
	document *document
	params   jsonrpc2.RawMessage
}

func newPublisher(s *server) *publisher {
	wanted := s.state.view().client.Window.WorkDoneProgress
	return &publisher{s, progress{conn: s.conn, wanted: wanted}, map[string]sentList{}, map[string]map[string]bool{}}
}

func (p *publisher) run() {
	defer p.progress.finish()
	for changes := 1; p.working.Err() == nil; changes++ {
		ctx := p.state.untilChange(p.working)
		_ = p.guard("diagnostics", func() error { return p.catchUp(ctx) }) // Only the next change can mend a failure.
		if changes%longestUntidy == 0 {
			p.state.workspace.Tidy()
		}
		<-ctx.Done()
	}
}

// catchUp publishes what is known at once, and again whenever a slow constant has been worked out.
func (p *publisher) catchUp(ctx context.Context) error {
	if err := p.attendToOpenFiles(ctx); err != nil {
		return err
	}
	for {
		p.progress.report("checking")
		if err := p.newRound().publishAll(ctx); err != nil {
			return err
		}
		p.progress.report("evaluating constants")
		if !p.resume(ctx) {
			break
		}
	}
	if ctx.Err() == nil {
		p.progress.finish()
		p.state.workspace.Tidy()
	}
	return nil
}

// attendToOpenFiles publishes for the open files, and spends the lull on their slow constants.
func (p *publisher) attendToOpenFiles(ctx context.Context) error {
	p.progress.report("checking")
	if err := p.newRound().publishOpen(ctx); err != nil {
		return err
	}
	if len(p.state.view().documents) > 0 {
		endWarmUp()
	}
	p.progress.dropIfUnseen()
	p.state.workspace.Settle()
	quiet, cancel := context.WithTimeout(ctx, lull)
	defer cancel()
	for p.resume(quiet) {
		if err := p.newRound().publishOpen(ctx); err != nil {
			return err
		}
	}
	<-quiet.Done()
	return ctx.Err()
}

// resume works on the slow constants, and reports whether one has ended.
func (p *publisher) resume(ctx context.Context) bool {
	ended := p.state.workspace.Resume(ctx)
	if ended {
		p.state.askForRefresh()
	}
	return ended
}
