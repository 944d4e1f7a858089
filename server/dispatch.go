package server

import (
	"context"
	"errors"
	"strings"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.uber.org/zap"
)

var (
	errInternal  = jsonrpc2.NewError(jsonrpc2.InternalError, "this is a bug in Tally; the log has the details")
	errCancelled = jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestCancelled), "cancelled")
	errModified  = jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesContentModified), "the text has changed")
)

// A handler takes a request on the reading goroutine, and returns the work that answers it.
type handler func(s *server, params []byte) (work, error)

type work func(context.Context) (any, error)

var handlers = map[string]handler{
	protocol.MethodTextDocumentHover:                   aboutFile(hover),
	protocol.MethodTextDocumentDefinition:              aboutFile(definition),
	protocol.MethodTextDocumentTypeDefinition:          aboutFile(typeDefinition),
	protocol.MethodTextDocumentImplementation:          aboutFile(implementation),
	protocol.MethodTextDocumentReferences:              aboutFile(references),
	protocol.MethodTextDocumentDocumentHighlight:       aboutFile(highlights),
	protocol.MethodTextDocumentPrepareCallHierarchy:    aboutFile(prepareCallHierarchy),
	protocol.MethodCallHierarchyIncomingCalls:          aboutFile(incomingCalls),
	protocol.MethodCallHierarchyOutgoingCalls:          aboutFile(outgoingCalls),
	protocol.MethodTextDocumentDocumentSymbol:          aboutFile(documentSymbols),
	protocol.MethodTextDocumentFoldingRange:            aboutFile(foldingRanges),
	protocol.MethodTextDocumentSelectionRange:          aboutFile(selectionRanges),
	protocol.MethodTextDocumentCompletion:              aboutFile(completion),
	protocol.MethodTextDocumentSignatureHelp:           aboutFile(signatureHelp),
	protocol.MethodTextDocumentInlayHint:               aboutFile(inlayHints),
	protocol.MethodTextDocumentSemanticTokensFull:      aboutFile(allTokens),
	protocol.MethodTextDocumentSemanticTokensFullDelta: aboutFile(changedTokens),
	protocol.MethodTextDocumentSemanticTokensRange:     rangeThenFull,
	protocol.MethodTextDocumentPrepareRename:           aboutFile(prepareRename),
	protocol.MethodTextDocumentRename:                  aboutFile(rename),
	protocol.MethodTextDocumentCodeAction:              aboutFile(codeActions),
	protocol.MethodTextDocumentFormatting:              formatting,
	protocol.MethodTextDocumentCodeLens:                aboutFile(codeLenses),
	protocol.MethodWorkspaceSymbol:                     aboutWorkspace(workspaceSymbols),
	protocol.MethodWorkspaceExecuteCommand:             executeCommand,
}

// Notifications are handled on the reading goroutine.
var notifications = map[string]func(s *server, params []byte) error{
	protocol.MethodInitialized:                        (*server).initialized,
	protocol.MethodCancelRequest:                      decoded((*server).cancelRequest),
	protocol.MethodTextDocumentDidOpen:                decoded((*server).didOpen),
	protocol.MethodTextDocumentDidChange:              decoded((*server).didChange),
	protocol.MethodTextDocumentDidClose:               decoded((*server).didClose),
	protocol.MethodWorkspaceDidChangeWatchedFiles:     decoded((*server).didChangeFiles),
	protocol.MethodWorkspaceDidChangeWorkspaceFolders: decoded((*server).didChangeFolders),
	protocol.MethodWorkspaceDidChangeConfiguration:    decoded((*server).didChangeConfiguration),
}

func decoded[P any](handle func(*server, *P) error) func(*server, []byte) error {
	return func(s *server, data []byte) error {
		params, err := decode[P](data)
		if err != nil {
			return err
		}
		return handle(s, params)
	}
}

func (s *server) dispatch(ctx context.Context, message jsonrpc2.RequestMessage) {
	method := strings.Clone(message.Method()) // The message's own lies in the read buffer.
	if call, ok := message.(*jsonrpc2.Call); ok {
		if err := s.guard(method, func() error { return s.take(ctx, call.ID(), method, call.Params()) }); err != nil {
			s.conn.reply(call.ID(), nil, err)
		}
	} else if handle := notifications[method]; handle != nil && s.phase == serving {
		if err := s.guard(method, func() error { return handle(s, message.Params()) }); err != nil {
			s.log.Warn("ignored "+method, zap.Error(err))
		}
	}
}

// take either sees to it that a request gets its reply, or returns the error to reply with.
func (s *server) take(ctx context.Context, id jsonrpc2.ID, method string, params []byte) error {
	switch {
	case s.phase == starting && method == protocol.MethodInitialize:
		return s.initialize(id, params)
	case s.phase == starting:
		return jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be initialize")
	case s.phase == shutDown:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is shut down")
	case method == protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is initialized already")
	case method == protocol.MethodShutdown:
		s.phase = shutDown
		s.stopWorking()
		s.goroutines.Wait()
		s.conn.reply(id, nil, nil)
		return nil
	case handlers[method] == nil:
		return jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "Tally does not serve %q", method)
	}
	answer, err := handlers[method](s, params)
	if err != nil {
		return err
	}
	ctx = s.requests.begin(ctx, id)
	s.goroutines.Go(func() {
		var result jsonrpc2.RawMessage
		err := s.guard(method, func() error {
			value, err := answer(ctx)
			result = encode(value)
			return err
		})
		if s.requests.cancel(id); errors.Is(err, context.Canceled) {
			err = errCancelled
		}
		s.conn.reply(id, result, err)
	})
	return nil
}

func (s *server) cancelRequest(params *protocol.CancelParams) error {
	switch id := params.ID.(type) {
	case protocol.Integer:
		s.requests.cancel(jsonrpc2.NewNumberID(int64(id)))
	case protocol.String:
		s.requests.cancel(jsonrpc2.NewStringID(string(id)))
	}
	return nil
}

// requests holds the means to cancel those that are under way.
type requests struct{ cancels sync.Map }

func (r *requests) begin(ctx context.Context, id jsonrpc2.ID) context.Context {
	ctx, cancel := context.WithCancel(ctx)
	r.cancels.Store(id, cancel)
	return ctx
}

func (r *requests) cancel(id jsonrpc2.ID) {
	if cancel, ok := r.cancels.LoadAndDelete(id); ok {
		cancel.(context.CancelFunc)()
	}
}
