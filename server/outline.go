package server

import (
	"slices"

	"go.lsp.dev/protocol"

	"tally/lang/ide"
)

// kinds gives the protocol's two names for each kind.
var kinds = [...]struct {
	symbol     protocol.SymbolKind
	completion protocol.CompletionItemKind
}{
	ide.KindModule:         {protocol.SymbolKindModule, protocol.CompletionItemKindModule},
	ide.KindFunction:       {protocol.SymbolKindFunction, protocol.CompletionItemKindFunction},
	ide.KindMethod:         {protocol.SymbolKindMethod, protocol.CompletionItemKindMethod},
	ide.KindConstant:       {protocol.SymbolKindConstant, protocol.CompletionItemKindConstant},
	ide.KindStatic:         {protocol.SymbolKindConstant, protocol.CompletionItemKindConstant},
	ide.KindStruct:         {protocol.SymbolKindStruct, protocol.CompletionItemKindStruct},
	ide.KindEnum:           {protocol.SymbolKindEnum, protocol.CompletionItemKindEnum},
	ide.KindVariant:        {protocol.SymbolKindEnumMember, protocol.CompletionItemKindEnumMember},
	ide.KindAlias:          {protocol.SymbolKindTypeParameter, protocol.CompletionItemKindStruct},
	ide.KindTrait:          {protocol.SymbolKindInterface, protocol.CompletionItemKindInterface},
	ide.KindImpl:           {protocol.SymbolKindObject, protocol.CompletionItemKindStruct},
	ide.KindPrimitive:      {protocol.SymbolKindStruct, protocol.CompletionItemKindStruct},
	ide.KindField:          {protocol.SymbolKindField, protocol.CompletionItemKindField},
	ide.KindVariable:       {protocol.SymbolKindVariable, protocol.CompletionItemKindVariable},
	ide.KindParameter:      {protocol.SymbolKindVariable, protocol.CompletionItemKindVariable},
	ide.KindTypeParameter:  {protocol.SymbolKindTypeParameter, protocol.CompletionItemKindTypeParameter},
	ide.KindConstParameter: {protocol.SymbolKindConstant, protocol.CompletionItemKindConstant},
	ide.KindLabel:          {protocol.SymbolKindKey, protocol.CompletionItemKindReference},
	ide.KindKeyword:        {protocol.SymbolKindKey, protocol.CompletionItemKindKeyword},
	ide.KindSnippet:        {protocol.SymbolKindKey, protocol.CompletionItemKindSnippet},
}

func documentSymbols(q *query, _ *noParams) (any, error) {
	symbols := ide.DocumentSymbols(q.snapshot, q.file.Path)
	if q.client.TextDocument.DocumentSymbol.HierarchicalDocumentSymbolSupport {
		return each(symbols, q.nestedSymbol), nil
	}
	return q.appendFlatSymbols(nil, symbols, ""), nil
}

func workspaceSymbols(q *query, params *protocol.WorkspaceSymbolParams) (any, error) {
	return each(ide.WorkspaceSymbols(q.snapshot, params.Query), q.flatSymbol), nil
}

func (q *query) nestedSymbol(symbol ide.Symbol) protocol.DocumentSymbol {
	return protocol.DocumentSymbol{
		Name:           symbol.Name,
		Detail:         nonZero(symbol.Detail),
		Kind:           kinds[symbol.Kind].symbol,
		Range:          q.rangeOf(symbol.Full),
		SelectionRange: q.rangeOf(symbol.Selection),
		Children:       each(symbol.Children, q.nestedSymbol),
	}
}

func (q *query) appendFlatSymbols(flat []protocol.SymbolInformation, symbols []ide.Symbol, container string) []protocol.SymbolInformation {
	for _, symbol := range symbols {
		symbol.Container = container
		flat = q.appendFlatSymbols(append(flat, q.flatSymbol(symbol)), symbol.Children, symbol.Name)
	}
	return flat
}

func (q *query) flatSymbol(symbol ide.Symbol) protocol.SymbolInformation {
	flat := protocol.SymbolInformation{Location: q.location(symbol.Selection)}
	flat.Name, flat.Kind, flat.ContainerName = symbol.Name, kinds[symbol.Kind].symbol, nonZero(symbol.Container)
	return flat
}

var foldKinds = map[ide.FoldKind]protocol.FoldingRangeKind{
	ide.FoldComment: protocol.FoldingRangeKindComment,
	ide.FoldImports: protocol.FoldingRangeKindImports,
}

func foldingRanges(q *query, _ *noParams) (any, error) {
	folds := ide.Folds(q.snapshot, q.file.Path)
	if limit := q.client.TextDocument.FoldingRange.RangeLimit; limit > 0 && len(folds) > limit {
		slices.SortStableFunc(folds, func(a, b ide.Fold) int { return (b.LastLine - b.FirstLine) - (a.LastLine - a.FirstLine) })
		folds = folds[:limit]
	}
	return each(folds, func(f ide.Fold) protocol.FoldingRange {
		return protocol.FoldingRange{StartLine: uint32(f.FirstLine), EndLine: uint32(f.LastLine), Kind: foldKinds[f.Kind]}
	}), nil
}

// maxSelections bounds the chain of selection ranges, which is nested in JSON. Clients' parsers limit nesting.
const maxSelections = 100

func selectionRanges(q *query, params *protocol.SelectionRangeParams) (any, error) {
	return each(params.Positions, func(at protocol.Position) protocol.SelectionRange {
		offset := q.offset(q.file, at)
		spans := ide.SelectionRanges(q.snapshot, q.file.Path, offset)
		var selection *protocol.SelectionRange
		for _, span := range slices.Backward(spans[:min(len(spans), maxSelections)]) {
			selection = &protocol.SelectionRange{Range: q.rangeOf(span), Parent: selection}
		}
		if selection == nil {
			at = q.position(q.file, offset)
			return protocol.SelectionRange{Range: protocol.Range{Start: at, End: at}}
		}
		return *selection
	}), nil
}
