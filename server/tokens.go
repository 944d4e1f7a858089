package server

import (
	"strconv"
	"sync"

	"go.lsp.dev/protocol"

	"tally/lang/ide"
)

// tokenSize is how many numbers the protocol spends on a token.
const tokenSize = 5

func allTokens(q *query, _ *noParams) (any, error) {
	sent, _ := q.sendTokens()
	return &protocol.SemanticTokens{ResultID: nonZero(sent.id), Data: sent.data}, nil
}

func changedTokens(q *query, params *protocol.SemanticTokensDeltaParams) (any, error) {
	sent, previous := q.sendTokens()
	if previous.id == "" || previous.id != params.PreviousResultID {
		return &protocol.SemanticTokens{ResultID: nonZero(sent.id), Data: sent.data}, nil
	}
	return &protocol.SemanticTokensDelta{ResultID: nonZero(sent.id), Edits: tokenEdits(previous.data, sent.data)}, nil
}

func tokensInRange(q *query, params *protocol.SemanticTokensRangeParams) (any, error) {
	span := q.span(q.file, params.Range)
	return &protocol.SemanticTokens{Data: q.tokens(span.Start, span.End)}, nil
}

// rangeThenFull serves a range, and has the next delta answered in full. After a refresh, Neovim asks for both at
// once and applies the delta to the tokens of the range.
func rangeThenFull(s *server, data []byte) (work, error) {
	if about, err := decode[subject](data); err == nil {
		v := s.state.view()
		if document := v.documents[v.path(about.TextDocument.URI)]; document != nil {
			document.tokens.swap(nil)
		}
	}
	return aboutFile(tokensInRange)(s, data)
}

// tokens encodes the tokens between two offsets, each relative to the one before.
func (q *query) tokens(start, end int) []uint32 {
	cache := new(ide.TokenCache)
	if document := q.documents[q.file.Path]; document != nil {
		cache = &document.tokens.items
	}
	tokens := ide.SemanticTokens(q.snapshot, q.file.Path, start, end, cache)
	data := make([]uint32, 0, tokenSize*len(tokens))
	var previous protocol.Position
	for _, token := range tokens {
		at := q.position(q.file, int(token.Start))
		if at.Line != previous.Line {
			previous.Character = 0
		}
		width := q.width(q.file.Text[token.Start:token.End])
		data = append(data, at.Line-previous.Line, at.Character-previous.Character, width, uint32(token.Type), uint32(token.Modifiers))
		previous = at
	}
	return data
}

// sendTokens returns the tokens of the whole file, and those that were sent before them.
func (q *query) sendTokens() (sent, previous sentTokens) {
	sent.data = q.tokens(0, len(q.file.Text))
	if document := q.documents[q.file.Path]; document != nil {
		return document.tokens.swap(sent.data)
	}
	return sent, previous
}

// tokenHistory holds the last tokens of an open document, on which the next delta is based.
type tokenHistory struct {
	items ide.TokenCache

	mu    sync.Mutex
	count int
	last  sentTokens
}

type sentTokens struct {
	id   string
	data []uint32
}

func (h *tokenHistory) swap(data []uint32) (sent, previous sentTokens) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.count++
	previous, h.last = h.last, sentTokens{strconv.Itoa(h.count), data}
	return h.last, previous
}

// tokenEdits returns the edit, if any, that replaces the whole tokens between the common start and the common end.
func tokenEdits(before, after []uint32) []protocol.SemanticTokensEdit {
	shorter, start, end := min(len(before), len(after)), 0, 0
	for start < shorter && before[start] == after[start] {
		start++
	}
	if start == len(before) && start == len(after) {
		return nil
	}
	start -= start % tokenSize
	for start+end < shorter && before[len(before)-1-end] == after[len(after)-1-end] {
		end++
	}
	end -= end % tokenSize
	return []protocol.SemanticTokensEdit{{
		Start:       uint32(start),
		DeleteCount: uint32(len(before) - start - end),
		Data:        after[start : len(after)-end],
	}}
}
