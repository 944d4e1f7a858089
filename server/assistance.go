package server

import (
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"tally/lang/ide"
)

func completion(q *query, _ *noParams) (any, error) {
	found := ide.Complete(q.snapshot, q.file.Path, q.cursor)
	list := &protocol.CompletionList{IsIncomplete: found.Incomplete}
	for rank, c := range found.Items {
		if c.Kind != ide.KindSnippet || q.client.TextDocument.Completion.CompletionItem.SnippetSupport {
			list.Items = append(list.Items, q.completionItem(c, rank, q.rangeOf(found.Span)))
		}
	}
	return list, nil
}

func (q *query) completionItem(c ide.Completion, rank int, replaced protocol.Range) protocol.CompletionItem {
	supported := q.client.TextDocument.Completion.CompletionItem
	edit := &protocol.TextEdit{Range: replaced, NewText: c.Label}
	item := protocol.CompletionItem{
		Label:               c.Label,
		Kind:                kinds[c.Kind].completion,
		Documentation:       supported.DocumentationFormat.documentation(c.Docs),
		SortText:            protocol.NewOptional(fmt.Sprintf("%05d", rank)),
		TextEdit:            edit,
		AdditionalTextEdits: each(c.Edits, q.textEdit),
	}
	if c.Snippet != "" && supported.SnippetSupport {
		edit.NewText, item.InsertTextFormat = c.Snippet, protocol.InsertTextFormatSnippet
	}
	if c.Detail != "" {
		item.Detail.Set(c.Detail)
	}
	switch {
	case supported.LabelDetailsSupport:
		item.LabelDetails = &protocol.CompletionItemLabelDetails{Description: nonZero(brief(c))}
	case c.Import != "":
		item.Detail.Set(brief(c))
	}
	return item
}

// brief returns what stands beside a completion in the list, where there is no room to repeat a function's name.
func brief(c ide.Completion) string {
	if c.Import != "" {
		return "use " + c.Import
	}
	if _, signature, ok := strings.Cut(c.Detail, "fn "+c.Label); ok {
		return "fn" + signature
	}
	return c.Detail
}

func signatureHelp(q *query, _ *noParams) (any, error) {
	found, ok := ide.SignatureHelp(q.snapshot, q.file.Path, q.cursor)
	if !ok {
		return nil, nil
	}
	supported := q.client.TextDocument.SignatureHelp.SignatureInformation
	parameter := func(at [2]int) protocol.ParameterInformation {
		if !supported.ParameterInformation.LabelOffsetSupport {
			return protocol.ParameterInformation{Label: protocol.String(found.Label[at[0]:at[1]])}
		}
		columns := protocol.ParameterInformationLabelTuple{q.width(found.Label[:at[0]]), q.width(found.Label[:at[1]])}
		return protocol.ParameterInformation{Label: columns}
	}
	return &protocol.SignatureHelp{
		Signatures: []protocol.SignatureInformation{{
			Label:         found.Label,
			Documentation: supported.DocumentationFormat.documentation(found.Docs),
			Parameters:    each(found.Parameters, parameter),
		}},
		ActiveParameter: protocol.NewNullable(uint32(found.Active)),
	}, nil
}

func inlayHints(q *query, params *protocol.InlayHintParams) (any, error) {
	span := q.span(q.file, params.Range)
	hints := ide.InlayHints(q.snapshot, q.file.Path, span.Start, span.End, q.settings.hintKinds())
	return each(hints, func(h ide.Hint) protocol.InlayHint {
		hint := protocol.InlayHint{
			Position:    q.position(q.file, h.Offset),
			Label:       protocol.String(h.Label),
			PaddingLeft: nonZero(h.PadLeft),
		}
		if h.Kind == ide.TypeHints {
			hint.Kind = protocol.InlayHintKindType
		}
		return hint
	}), nil
}
