package server

import (
	"context"
	"errors"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tally/internal/heap"
	"tally/lang/ide"
)

// formatting needs only the text. It takes that from a reading and works outside it, where it holds up no edit.
func formatting(s *server, data []byte) (work, error) {
	take, err := aboutFile(func(q *query, _ *noParams) (any, error) { return q, nil })(s, data)
	return func(ctx context.Context) (any, error) {
		taken, err := take(ctx)
		if q, ok := taken.(*query); ok {
			// Formatting makes a hundred times its text in garbage, which the usual pace would collect over and over.
			heap.Follow(func(live int) int { return max(pace(live), heap.Doubling(live)) })
			defer heap.Follow(pace)
			return each(ide.Format(q.file), q.textEdit), nil
		}
		return nil, err
	}, err
}

func prepareRename(q *query, _ *noParams) (any, error) {
	span, err := ide.PrepareRename(q.snapshot, q.file.Path, q.cursor)
	if err != nil {
		return nil, err
	}
	return q.rangeOf(span), nil
}

func rename(q *query, params *protocol.RenameParams) (any, error) {
	renaming, err := ide.Rename(q.snapshot, q.file.Path, q.cursor, params.NewName)
	if err != nil {
		return nil, err
	}
	if len(renaming.Moves) > 0 && !slices.Contains(q.client.Workspace.WorkspaceEdit.ResourceOperations, "rename") {
		return nil, errors.New("renaming this module moves its file, which this editor cannot do")
	}
	return q.workspaceEdit(renaming.Edits, renaming.Moves), nil
}

var actionKinds = [...]protocol.CodeActionKind{
	ide.QuickFix: protocol.CodeActionKindQuickFix,
	ide.Rewrite:  protocol.CodeActionKindRefactorRewrite,
	ide.Extract:  protocol.CodeActionKindRefactorExtract,
}

// codeActionParams leaves out the client's diagnostics: the snapshot's own are never behind them.
type codeActionParams struct {
	Range   protocol.Range `json:"range"`
	Context struct {
		Only []string `json:"only"`
	} `json:"context"`
}

func (p *codeActionParams) wants(kind protocol.CodeActionKind) bool {
	covers := func(wanted string) bool { return strings.HasPrefix(string(kind)+".", wanted+".") }
	return len(p.Context.Only) == 0 || slices.ContainsFunc(p.Context.Only, covers)
}

func codeActions(q *query, params *codeActionParams) (any, error) {
	var actions []protocol.CodeAction
	span := q.span(q.file, params.Range)
	for _, found := range ide.CodeActions(q.snapshot, q.file.Path, span.Start, span.End) {
		kind := actionKinds[found.Kind]
		if !params.wants(kind) {
			continue
		}
		action := protocol.CodeAction{
			Title:       found.Title,
			Kind:        &kind,
			Edit:        q.workspaceEdit(found.Edits, nil),
			IsPreferred: nonZero(found.Preferred && q.client.TextDocument.CodeAction.IsPreferredSupport),
		}
		if found.Fixes != nil {
			action.Diagnostics = []protocol.Diagnostic{q.diagnostic(found.Fixes)}
		}
		actions = append(actions, action)
	}
	return actions, nil
}

func (q *query) textEdit(edit ide.Edit) protocol.TextEdit {
	return protocol.TextEdit{Range: q.rangeOf(edit.Span), NewText: edit.Text}
}

// workspaceEdit ties each file's edits to its version, for a client that can check that.
func (q *query) workspaceEdit(edits []ide.Edit, moves []ide.Move) *protocol.WorkspaceEdit {
	if !q.client.Workspace.WorkspaceEdit.DocumentChanges && len(moves) == 0 {
		changes := map[uri.URI][]protocol.TextEdit{}
		for _, edit := range edits {
			file := q.uri(edit.Span.File.Path)
			changes[file] = append(changes[file], q.textEdit(edit))
		}
		return &protocol.WorkspaceEdit{Changes: changes}
	}
	var changes []protocol.DocumentChange
	var change *protocol.TextDocumentEdit
	for i, edit := range edits {
		if path := edit.Span.File.Path; i == 0 || path != edits[i-1].Span.File.Path {
			change = &protocol.TextDocumentEdit{}
			change.TextDocument.URI = q.uri(path)
			if document := q.documents[path]; document != nil {
				change.TextDocument.Version = &document.version
			}
			changes = append(changes, change)
		}
		change.Edits = append(change.Edits, new(q.textEdit(edit)))
	}
	for _, move := range moves {
		changes = append(changes, &protocol.RenameFile{Kind: "rename", OldURI: q.uri(move.From), NewURI: q.uri(move.To)})
	}
	return &protocol.WorkspaceEdit{DocumentChanges: changes}
}
