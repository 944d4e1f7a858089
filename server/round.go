package server

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	"go.lsp.dev/protocol"

	"tally/lang/diag"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

// maxDiagnostics bounds what is sent for one file. Editors show no more, and stall on many more.
const maxDiagnostics = 1000

// round is one pass of the publisher over the files of one view. It sends a file's list only whole, and only if it
// differs.
type round struct {
	*publisher
	// query has the snapshot of the reading under way.
	*query
	found map[string][]*diag.Diagnostic
	done  map[string]bool
}

func (p *publisher) newRound() *round {
	return &round{p, &query{view: p.state.view()}, map[string][]*diag.Diagnostic{}, map[string]bool{}}
}

// reading lets the requests that are under way go first, for a few milliseconds at most, and then reads.
func (r *round) reading(ctx context.Context, read func()) error {
	const courtesy = 5
	for waited := 0; waited < courtesy && r.state.asking.Load() > 0; waited++ {
		sleep(ctx, time.Millisecond)
	}
	return r.view.read(ctx, func(q *query) {
		r.query = q
		read()
	})
}

// publishOpen does the file that was last edited, and then the other open ones.
func (r *round) publishOpen(ctx context.Context) error {
	// The first reading applies the changes, which gives a request that comes with them the time to arrive.
	if err := r.reading(ctx, func() {}); err != nil {
		return err
	}
	return r.reading(ctx, func() {
		if r.documents[r.edited] != nil {
			r.publish(r.edited)
		}
		for _, path := range slices.Sorted(maps.Keys(r.documents)) {
			r.publish(path)
		}
	})
}

// publishAll does the open files and then the rest, and withdraws the diagnostics of files that are gone.
func (r *round) publishAll(ctx context.Context) error {
	var paths []string
	list := func() { paths = each(r.snapshot.Files(), func(f *syntax.File) string { return f.Source.Path }) }
	if err := cmp.Or(r.publishOpen(ctx), r.reading(ctx, list)); err != nil {
		return err
	}
	for i, path := range paths {
		r.progress.report("checking, " + strconv.Itoa(100*i/len(paths)) + "% of the files")
		if err := r.reading(ctx, func() { r.publish(path) }); err != nil {
			return err
		}
	}
	for path, sent := range r.sent {
		if !r.done[path] {
			r.conn.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: sent.uri})
			delete(r.sent, path)
		}
	}
	return nil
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
	now.uri = r.uri(path)
	params := &protocol.PublishDiagnosticsParams{URI: now.uri, Diagnostics: list}
	if now.document != nil {
		params.Version.Set(now.document.version)
	}
	now.params = encode(params)
	isNews := now.document != before.document || !bytes.Equal(now.params, before.params)
	if isNews && r.state.workspace.Latest() == r.query.version {
		r.conn.notify(protocol.MethodTextDocumentPublishDiagnostics, now.params)
		r.sent[path] = now
	}
}
