package server

import (
	"context"
	"errors"

	"go.lsp.dev/protocol"

	"tally/lang/source"
	"tally/lang/workspace"
)

// query is all that a feature needs to answer one request.
type query struct {
	view
	positions
	snapshot *workspace.Snapshot
	// file and cursor are what a request about a file names.
	file   *source.File
	cursor int
}

// noParams is for a feature that needs only the file and the cursor.
type noParams struct{}

// subject is the file and the position of a request, in either of the ways that the protocol gives them.
type subject struct {
	TextDocument struct {
		URI string `json:"uri"`
	} `json:"textDocument"`
	Position protocol.Position `json:"position"`
	Item     *struct {
		URI            string         `json:"uri"`
		SelectionRange protocol.Range `json:"selectionRange"`
	} `json:"item,omitzero"`
}

func (s *subject) place() (address string, at protocol.Position) {
	if s.Item != nil {
		return s.Item.URI, s.Item.SelectionRange.Start
	}
	return s.TextDocument.URI, s.Position
}

// aboutFile makes a handler of a feature. A request about a file that the workspace lacks gets null.
func aboutFile[P any](feature func(*query, *P) (any, error)) handler {
	return func(s *server, data []byte) (work, error) {
		about, err := decode[subject](data)
		params, paramsErr := decode[P](data)
		if err := errors.Join(err, paramsErr); err != nil {
			return nil, err
		}
		address, at := about.place()
		v := s.state.view()
		path := v.path(address)
		return s.state.ask(v, path, func(q *query) (any, error) {
			file := q.snapshot.File(path)
			if file == nil {
				return nil, nil
			}
			q.file, q.cursor = file.Source, q.offset(file.Source, at)
			return feature(q, params)
		}), nil
	}
}

func aboutWorkspace[P any](feature func(*query, *P) (any, error)) handler {
	return func(s *server, data []byte) (work, error) {
		params, err := decode[P](data)
		return s.state.ask(s.state.view(), "", func(q *query) (any, error) { return feature(q, params) }), err
	}
}

// ask returns the work of answering in a view. A change to the document at path makes the request's positions
// meaningless, so it fails; after any other change it is answered in the newer view.
func (s *state) ask(v view, path string, answer func(*query) (any, error)) work {
	return func(ctx context.Context) (result any, failure error) {
		s.asking.Add(1)
		defer s.asking.Add(-1)
		for asked := v.documents[path]; v.documents[path] == asked; v = s.view() {
			err := v.read(ctx, func(q *query) {
				if result, failure = answer(q); q.snapshot.Incomplete() {
					s.republish() // The publisher finishes the constants that were parked.
				}
			})
			if err == nil {
				return result, failure
			} else if !errors.Is(err, workspace.ErrStale) {
				return nil, err
			}
		}
		return nil, errModified
	}
}

func (v view) read(ctx context.Context, read func(*query)) error {
	return v.version.Read(ctx, func(snapshot *workspace.Snapshot) {
		read(&query{view: v, positions: positions{utf8: v.client.countsBytes()}, snapshot: snapshot})
	})
}

// each converts a list.
func each[From, To any](list []From, convert func(From) To) []To {
	if len(list) == 0 {
		return nil
	}
	converted := make([]To, len(list))
	for i, element := range list {
		converted[i] = convert(element)
	}
	return converted
}

// nonZero returns an optional field, which is left out if it has nothing to say.
func nonZero[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}
