package server

import (
	"encoding/json"
	"slices"

	"go.lsp.dev/protocol"

	"tally/lang/ide"
)

// client is what the server reads of a client's capabilities. Unlike the protocol's own type it has no pointers, so
// all that a client leaves out reads as false or empty.
type client struct {
	General struct {
		PositionEncodings []protocol.PositionEncodingKind
	}
	Window struct{ WorkDoneProgress bool }

	Workspace struct {
		DidChangeWatchedFiles     struct{ DynamicRegistration bool }
		InlayHint, SemanticTokens struct{ RefreshSupport bool }
		WorkspaceEdit             struct {
			DocumentChanges    bool
			ResourceOperations []string
		}
	}

	TextDocument struct {
		Definition, TypeDefinition, Implementation struct{ LinkSupport bool }

		Hover          struct{ ContentFormat formats }
		DocumentSymbol struct{ HierarchicalDocumentSymbolSupport bool }
		FoldingRange   struct{ RangeLimit int }
		Rename         struct{ PrepareSupport bool }
		CodeAction     struct {
			CodeActionLiteralSupport *struct{}
			IsPreferredSupport       bool
		}
		Completion struct {
			CompletionItem struct {
				SnippetSupport, LabelDetailsSupport bool
				DocumentationFormat                 formats
			}
		}
		SignatureHelp struct {
			SignatureInformation struct {
				DocumentationFormat  formats
				ParameterInformation struct{ LabelOffsetSupport bool }
			}
		}
		PublishDiagnostics struct {
			RelatedInformation, CodeDescriptionSupport bool
			TagSupport                                 struct{ ValueSet []protocol.DiagnosticTag }
		}
	}
}

func (c *client) countsBytes() bool {
	return slices.Contains(c.General.PositionEncodings, protocol.PositionEncodingKindUTF8)
}

// formats are the kinds of text that a client can show, the one that it prefers first.
type formats []protocol.MarkupKind

func (f formats) markdown() bool { return len(f) > 0 && f[0] == protocol.MarkupKindMarkdown }

// documentation returns a doc comment, which is written in Markdown and reads well enough as plain text.
func (f formats) documentation(text string) protocol.InlayHintTooltip {
	switch {
	case text == "":
		return nil
	case f.markdown():
		return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text}
	}
	return protocol.String(text)
}

// settings are the user's choices. They come as initialization options, and later under "tally" in a configuration.
type settings struct {
	InlayHints struct{ Values, Arguments, Types, Requirements *bool }
	// ShowsResults says that the client shows the text that a command returns.
	ShowsResults bool
}

// parseSettings keeps the default of each setting that is absent or of the wrong type.
func parseSettings(data []byte) settings {
	var s settings
	_ = json.Unmarshal(data, &s)
	return s
}

func (s settings) hintKinds() ide.HintKinds {
	kinds := ide.AllHints
	for kind, on := range map[ide.HintKinds]*bool{
		ide.ValueHints:       s.InlayHints.Values,
		ide.ArgumentHints:    s.InlayHints.Arguments,
		ide.TypeHints:        s.InlayHints.Types,
		ide.RequirementHints: s.InlayHints.Requirements,
	} {
		if on != nil && !*on {
			kinds &^= kind
		}
	}
	return kinds
}
