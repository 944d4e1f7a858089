package server

import (
	"encoding/json"
	"maps"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"tally/lang/ide"
)

type initializeParams struct {
	Capabilities          client
	InitializationOptions json.RawMessage
	RootURI               string
	WorkspaceFolders      []struct{ URI string }
}

func (s *server) initialize(id jsonrpc2.ID, data []byte) error {
	var params initializeParams
	if err := json.Unmarshal(data, &params); err != nil {
		return jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	}
	s.state.change(func(v *view) {
		v.client, v.settings = &params.Capabilities, parseSettings(params.InitializationOptions)
		for _, folder := range params.WorkspaceFolders {
			s.state.addFolder(v, folder.URI)
		}
		if len(params.WorkspaceFolders) == 0 {
			s.state.addFolder(v, params.RootURI)
		}
	})
	s.phase = serving
	s.conn.reply(id, &protocol.InitializeResult{
		Capabilities: capabilities(&params.Capabilities),
		ServerInfo:   protocol.ServerInfo{Name: "tally", Version: protocol.NewOptional(s.version)},
	}, nil)
	s.goroutines.Go(newPublisher(s).run)
	s.goroutines.Go(s.pollDisk)
	s.goroutines.Go(s.refreshClient)
	return nil
}

// capabilities has no provider of diagnostics: they are pushed, and a client that also pulled would show them twice.
func capabilities(c *client) protocol.ServerCapabilities {
	const yes = protocol.Boolean(true)
	offered := protocol.ServerCapabilities{
		PositionEncoding: protocol.PositionEncodingKindUTF16,
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true),
			Change:    new(protocol.TextDocumentSyncKindIncremental),
		},
		HoverProvider:              yes,
		DefinitionProvider:         yes,
		TypeDefinitionProvider:     yes,
		ImplementationProvider:     yes,
		ReferencesProvider:         yes,
		DocumentHighlightProvider:  yes,
		DocumentSymbolProvider:     yes,
		WorkspaceSymbolProvider:    yes,
		CallHierarchyProvider:      yes,
		FoldingRangeProvider:       yes,
		SelectionRangeProvider:     yes,
		InlayHintProvider:          yes,
		DocumentFormattingProvider: yes,
		RenameProvider:             yes,
		CodeLensProvider:           &protocol.CodeLensOptions{},
		CompletionProvider:         &protocol.CompletionOptions{TriggerCharacters: []string{".", ":"}},
		SignatureHelpProvider:      &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", "<", ","}},
		ExecuteCommandProvider:     protocol.ExecuteCommandOptions{Commands: slices.Sorted(maps.Keys(commands))},
		SemanticTokensProvider: &protocol.SemanticTokensOptions{
			Legend: protocol.SemanticTokensLegend{TokenTypes: ide.TokenTypes(), TokenModifiers: ide.TokenModifiers()},
			Range:  yes,
			Full:   &protocol.SemanticTokensFullDelta{Delta: new(true)},
		},
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
		},
	}
	if c.countsBytes() {
		offered.PositionEncoding = protocol.PositionEncodingKindUTF8
	}
	if c.TextDocument.Rename.PrepareSupport {
		offered.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
	}
	if c.TextDocument.CodeAction.CodeActionLiteralSupport != nil {
		offered.CodeActionProvider = &protocol.CodeActionOptions{CodeActionKinds: actionKinds[:]}
	}
	return offered
}

type configurationParams struct {
	Settings struct {
		Tally protocol.LSPAny `json:"tally"`
	} `json:"settings"`
}

func (s *server) didChangeConfiguration(params *configurationParams) error {
	if params.Settings.Tally != nil {
		s.state.change(func(v *view) { v.settings.InlayHints = parseSettings(params.Settings.Tally).InlayHints })
		s.state.askForRefresh()
	}
	return nil
}
