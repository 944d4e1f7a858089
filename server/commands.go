package server

import (
	"cmp"
	"context"
	"fmt"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"tally/lang/diag"
	"tally/lang/explain"
	"tally/lang/ide"
)

const runCommand = "tally.run"

// Each command takes one argument, a place or a code, and returns a text to show.
var commands = map[string]handler{
	"tally.tree":        aboutFile(constTree),
	"tally.assumptions": aboutFile(assumptions),
	"tally.explain":     explainCode,
	runCommand:          runMain,
}

func executeCommand(s *server, data []byte) (work, error) {
	params, err := decode[protocol.ExecuteCommandParams](data)
	switch {
	case err != nil:
		return nil, err
	case commands[params.Command] == nil:
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "there is no command %q", params.Command)
	case len(params.Arguments) != 1:
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%s takes one argument", params.Command)
	}
	execute, err := commands[params.Command](s, params.Arguments[0])
	if err != nil || s.state.view().settings.ShowsResults {
		return execute, err
	}
	return func(ctx context.Context) (any, error) {
		result, err := execute(ctx)
		if text, ok := result.(string); ok && err == nil {
			s.conn.notify(protocol.MethodWindowShowMessage, protocol.ShowMessageParams{Type: protocol.MessageTypeInfo, Message: text})
		}
		return result, err
	}, nil
}

func constTree(q *query, _ *noParams) (any, error) {
	text, _ := ide.ConstTree(q.snapshot, q.file.Path, q.cursor)
	return cmp.Or(text, "There is no constant under the cursor."), nil
}

func assumptions(q *query, _ *noParams) (any, error) {
	text, _ := ide.Assumptions(q.snapshot, q.file.Path, q.cursor)
	return cmp.Or(text, "Nothing is assumed at the cursor."), nil
}

func explainCode(_ *server, argument []byte) (work, error) {
	code, err := decode[diag.Code](argument)
	return func(context.Context) (any, error) { return explanation(*code) }, err
}

// explanation returns a page of Markdown.
func explanation(code diag.Code) (string, error) {
	e, ok := explain.Of(code)
	if !ok {
		return "", fmt.Errorf("there is no code %q", code)
	}
	return fmt.Sprintf("# %s\n\n%s\n", code, e.Markdown), nil
}

func codeLenses(q *query, _ *noParams) (any, error) {
	name, ok := ide.MainLens(q.snapshot, q.file.Path)
	if !ok {
		return nil, nil
	}
	var file subject
	file.TextDocument.URI = string(q.uri(q.file.Path))
	run := protocol.Command{Title: "▶ Run", Command: runCommand, Arguments: []protocol.LSPAny{encode(file)}}
	return []protocol.CodeLens{{Range: q.rangeOf(name), Command: run}}, nil
}
