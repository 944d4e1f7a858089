package server

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/workspace"
)

// maxDiagnostics bounds what is sent for one file. Editors show no more, and stall on many more.
const maxDiagnostics = 1000

// spareTerms is how many terms may pile up before those of old versions are freed.
const spareTerms = 10_000

// publisher keeps the client's diagnostics equal to the workspace's. It goes over all files after every change, which
// is cheap because the workspace remembers, and sends a file's list only whole and only if it differs.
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
	list     []byte
}

func newPublisher(s *server) *publisher {
	return &publisher{s, progress{conn: s.conn}, map[string]sentList{}, map[string]map[string]bool{}}
}

func (p *publisher) run() {
	defer p.progress.finish()
	for p.working.Err() == nil {
		ctx := p.state.untilChange(p.working)
		_ = p.guard("diagnostics", func() error { return p.catchUp(ctx) }) // Only the next change can mend a failure.
		constexpr.Release(spareTerms)
		<-ctx.Done()
	}
}

// catchUp publishes what is known at once, and again whenever a slow constant has been worked out.
func (p *publisher) catchUp(ctx context.Context) error {
	for {
		p.report("checking")
		if err := p.state.view().read(ctx, p.publishAll); err != nil {
			return err
		}
		p.report("evaluating constants")
		if !p.state.workspace.Resume(ctx) {
			break
		}
		p.state.askForRefresh()
	}
	if ctx.Err() == nil {
		p.progress.finish()
		p.state.workspace.Settle()
	}
	return nil
}

func (p *publisher) report(activity string) {
	if p.state.view().client.Window.WorkDoneProgress {
		p.progress.report(activity)
	}
}

// publishAll does the file that was last edited, then the other open ones, then the rest.
func (p *publisher) publishAll(q *query) {
	r := round{publisher: p, query: q, found: map[string][]*diag.Diagnostic{}, done: map[string]bool{}}
	if q.documents[q.edited] != nil {
		r.publish(q.edited)
	}
	for _, path := range slices.Sorted(maps.Keys(q.documents)) {
		r.publish(path)
	}
	for _, file := range q.snapshot.Files() {
		r.publish(file.Source.Path)
	}
	for path, sent := range p.sent {
		if !r.done[path] {
			p.conn.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: sent.uri})
			delete(p.sent, path)
		}
	}
}

// round is one pass over the files.
type round struct {
	*publisher
	*query
	found map[string][]*diag.Diagnostic
	done  map[string]bool
}

func (r *round) publish(path string) {
	if r.done[path] {
		return
	}
	r.done[path] = true
	own := r.diagnostics(path)
	list := each(capped(own), r.diagnostic)
	list = append(list, r.steps(path, own)...)
	for _, origin := range slices.Sorted(maps.Keys(r.reaching[path])) {
		steps := r.steps(path, r.diagnostics(origin))
		if list = append(list, steps...); len(steps) == 0 {
			delete(r.reaching[path], origin)
		}
	}
	r.send(path, list)

	for _, d := range own {
		for _, step := range cycleSteps(d) {
			if other := step.Place.Span().File.Path; other != path && !r.reaching[other][path] && !workspace.IsLibrary(other) {
				if r.reaching[other] == nil {
					r.reaching[other] = map[string]bool{}
				}
				r.reaching[other][path], r.done[other] = true, false
				defer r.publish(other)
			}
		}
	}
}

func (r *round) diagnostics(path string) []*diag.Diagnostic {
	found, known := r.found[path]
	if !known {
		_ = r.guard(path, func() error {
			found = r.snapshot.Diagnostics(path)
			return nil
		})
		r.found[path] = found
	}
	return found
}

// capped drops what is too much, warnings first.
func capped(all []*diag.Diagnostic) []*diag.Diagnostic {
	if len(all) <= maxDiagnostics {
		return all
	}
	errorsFirst := func(a, b *diag.Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) }
	return slices.SortedStableFunc(slices.Values(all), errorsFirst)[:maxDiagnostics]
}

// steps returns the marks that some diagnostics' cycles leave in a file.
func (r *round) steps(path string, diagnostics []*diag.Diagnostic) (marks []protocol.Diagnostic) {
	for _, d := range diagnostics {
		for _, step := range cycleSteps(d) {
			if step.Place.Span().File.Path == path && len(marks) < maxDiagnostics {
				marks = append(marks, r.render(step, stepSeverity))
			}
		}
	}
	return marks
}

// send answers every version of an open file, even with the same list, since some editors clear theirs at an edit.
func (r *round) send(path string, list []protocol.Diagnostic) {
	before, known := r.sent[path]
	now := sentList{document: r.documents[path]}
	if len(list) == 0 && now.document == nil && !known {
		return
	}
	if now.list = encode(list); known && now.document == before.document && bytes.Equal(now.list, before.list) {
		return
	}
	if r.state.workspace.Latest() != r.query.version {
		return
	}
	now.uri = r.uri(path)
	params := &protocol.PublishDiagnosticsParams{URI: now.uri, Diagnostics: list}
	if now.document != nil {
		params.Version.Set(now.document.version)
	}
	r.conn.notify(protocol.MethodTextDocumentPublishDiagnostics, params)
	r.sent[path] = now
}
