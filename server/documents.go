package server

import (
	"errors"
	"fmt"
	"maps"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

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

func (c contentChange) apply(file *source.File, p *positions) *source.File {
	if c.Range == nil {
		return source.NewFile(file.Path, c.Text)
	}
	start, end := p.offsets(file, *c.Range)
	return file.Edit(start, end, c.Text)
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
	changed, p := *v.documents[path], positions{utf8: v.client.countsBytes()}
	changed.version = params.TextDocument.Version
	for _, change := range params.ContentChanges {
		if change != nil {
			changed.file = change.apply(changed.file, &p)
		}
	}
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
