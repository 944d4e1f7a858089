package server

import (
	"go.lsp.dev/protocol"

	"tally/lang/ide"
	"tally/lang/source"
)

func hover(q *query, _ *noParams) (any, error) {
	markup, kind := ide.PlainText, protocol.MarkupKindPlainText
	if q.client.TextDocument.Hover.ContentFormat.markdown() {
		markup, kind = ide.Markdown, protocol.MarkupKindMarkdown
	}
	tooltip, ok := ide.Hover(q.snapshot, q.file.Path, q.cursor, markup)
	if !ok {
		return nil, nil
	}
	contents := &protocol.MarkupContent{Kind: kind, Value: tooltip.Text}
	return &protocol.Hover{Contents: contents, Range: new(q.rangeOf(tooltip.Span))}, nil
}

func definition(q *query, _ *noParams) (any, error) {
	return q.links(ide.Definition(q.snapshot, q.file.Path, q.cursor), q.client.TextDocument.Definition.LinkSupport), nil
}

func typeDefinition(q *query, _ *noParams) (any, error) {
	links := ide.TypeDefinition(q.snapshot, q.file.Path, q.cursor)
	return q.links(links, q.client.TextDocument.TypeDefinition.LinkSupport), nil
}

func implementation(q *query, _ *noParams) (any, error) {
	links := ide.Implementations(q.snapshot, q.file.Path, q.cursor)
	return q.links(links, q.client.TextDocument.Implementation.LinkSupport), nil
}

func (q *query) links(links []ide.Link, supported bool) any {
	if !supported {
		return each(links, func(link ide.Link) protocol.Location { return q.location(link.Name) })
	}
	return each(links, func(link ide.Link) protocol.LocationLink {
		return protocol.LocationLink{
			OriginSelectionRange: new(q.rangeOf(link.Origin)),
			TargetURI:            q.uri(link.Name.File.Path),
			TargetRange:          q.rangeOf(link.Full),
			TargetSelectionRange: q.rangeOf(link.Name),
		}
	})
}

func references(q *query, params *protocol.ReferenceParams) (any, error) {
	var locations []protocol.Location
	for _, reference := range ide.References(q.snapshot, q.file.Path, q.cursor) {
		if params.Context.IncludeDeclaration || !reference.Declaration {
			locations = append(locations, q.location(reference.Span))
		}
	}
	return locations, nil
}

func highlights(q *query, _ *noParams) (any, error) {
	return each(ide.Highlights(q.snapshot, q.file.Path, q.cursor), func(r ide.Reference) protocol.DocumentHighlight {
		kind := protocol.DocumentHighlightKindRead
		if r.Write {
			kind = protocol.DocumentHighlightKindWrite
		}
		return protocol.DocumentHighlight{Range: q.rangeOf(r.Span), Kind: kind}
	}), nil
}

func prepareCallHierarchy(q *query, _ *noParams) (any, error) {
	symbol, ok := ide.CallHierarchy(q.snapshot, q.file.Path, q.cursor)
	if !ok {
		return nil, nil
	}
	return []protocol.CallHierarchyItem{q.callItem(symbol)}, nil
}

func incomingCalls(q *query, _ *noParams) (any, error) {
	return each(ide.IncomingCalls(q.snapshot, q.file.Path, q.cursor), func(c ide.Call) protocol.CallHierarchyIncomingCall {
		return protocol.CallHierarchyIncomingCall{From: q.callItem(c.Symbol), FromRanges: each(c.Sites, q.rangeOf)}
	}), nil
}

func outgoingCalls(q *query, _ *noParams) (any, error) {
	return each(ide.OutgoingCalls(q.snapshot, q.file.Path, q.cursor), func(c ide.Call) protocol.CallHierarchyOutgoingCall {
		return protocol.CallHierarchyOutgoingCall{To: q.callItem(c.Symbol), FromRanges: each(c.Sites, q.rangeOf)}
	}), nil
}

func (q *query) callItem(symbol ide.Symbol) protocol.CallHierarchyItem {
	return protocol.CallHierarchyItem{
		Name:           symbol.Name,
		Kind:           kinds[symbol.Kind].symbol,
		Detail:         nonZero(symbol.Detail),
		URI:            q.uri(symbol.Selection.File.Path),
		Range:          q.rangeOf(symbol.Full),
		SelectionRange: q.rangeOf(symbol.Selection),
	}
}

func (q *query) location(span source.Span) protocol.Location {
	return protocol.Location{URI: q.uri(span.File.Path), Range: q.rangeOf(span)}
}
