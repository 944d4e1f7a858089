package server

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tally/lang/ide"
	"tally/lang/source"
	"tally/lang/workspace"
)

// document is one version of an open file.
type document struct {
	uri     uri.URI
	version int32
	file    *source.File
	// tokens is shared by all versions.
	tokens *tokenHistory
}

// documentParams serves didOpen, didChange and didClose. The protocol's own types respell the URI, and take a
// malformed range for a change of the whole text.
type documentParams struct {
	TextDocument struct {
		URI     string `json:"uri"`
		Version int32  `json:"version"`
		Text    string `json:"text"`
	} `json:"textDocument"`
	ContentChanges []*contentChange `json:"contentChanges"`
}

// contentChange replaces a range, or the whole text.
type contentChange struct {
	Range *protocol.Range `json:"range"`
	Text  string          `json:"text"`
}

// applyChanges returns a file after changes, each of which refers to the text that those before it leave.
//
// Editors report a replacement in many places from the last place to the first. Such changes do not move each other,
// so they are gathered and cost one copy of the text between them.
func applyChanges(file *source.File, changes []*contentChange, p *positions) *source.File {
	var gathered []ide.Edit
	for _, change := range changes {
		switch {
		case change == nil:
		case change.Range == nil:
			file, gathered = source.NewFile(file.Path, change.Text), nil
		default:
			span := p.span(file, *change.Range)
			// A byte must lie between them, as an edit can change whether a CR before it ends a line.
			if len(gathered) > 0 && span.End+1 >= gathered[len(gathered)-1].Span.Start {
				file, gathered = applyDescending(file, gathered), nil
				span = p.span(file, *change.Range)
			}
			gathered = append(gathered, ide.Edit{Span: span, Text: change.Text})
		}
	}
	return applyDescending(file, gathered)
}

func applyDescending(file *source.File, edits []ide.Edit) *source.File {
	if len(edits) == 0 {
		return file
	}
	slices.Reverse(edits)
	all := source.Span{File: file, Start: edits[0].Span.Start, End: edits[len(edits)-1].Span.End}
	return file.Edit(all.Start, all.End, ide.Edited(all, edits))
}

func (s *server) didOpen(params *documentParams) error {
	opened, v := params.TextDocument, s.state.view()
	if opened.URI == "" {
		return errors.New("the document has no URI")
	}
	if path := v.path(opened.URI); !workspace.IsLibrary(path) {
		s.state.setDocument(path, &document{uri.URI(opened.URI), opened.Version, source.NewFile(path, opened.Text), &tokenHistory{}})
	}
	return nil
}

func (s *server) didChange(params *documentParams) error {
	v := s.state.view()
	path := v.path(params.TextDocument.URI)
	if v.documents[path] == nil {
		return fmt.Errorf("%q is not open for editing", params.TextDocument.URI)
	}
	changed := *v.documents[path]
	changed.version = params.TextDocument.Version
	changed.file = applyChanges(changed.file, params.ContentChanges, &positions{utf8: v.client.countsBytes()})
	s.state.setDocument(path, &changed)
	return nil
}

func (s *server) didClose(params *documentParams) error {
	v := s.state.view()
	if path := v.path(params.TextDocument.URI); v.documents[path] != nil {
		s.state.setDocument(path, nil)
	}
	return nil
}

// setDocument closes the path if d is nil.
func (s *state) setDocument(path string, d *document) {
	s.change(func(v *view) {
		others := make(map[string]*document, len(v.documents)+1)
		maps.Copy(others, v.documents)
		if delete(others, path); len(others) > 0 {
			s.askForRefresh()
		}
		if v.documents = others; d == nil {
			s.workspace.Close(path)
			return
		}
		v.documents[path], v.edited = d, path
		s.workspace.SetText(d.file)
	})
}
